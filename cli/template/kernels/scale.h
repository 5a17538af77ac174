// The launcher. The build checks its declaration in src/main.rs against this one.
#pragma once

#include "acl/acl.h"

// Queues out[i] = factor * x[i] for each i below count.
extern "C" int scale(const float *x, float factor, float *out, uint64_t count, aclrtStream stream);
