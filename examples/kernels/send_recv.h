// What send_recv.cpp launches send_recv.aicpu with.
#pragma once

#include <stdint.h>

struct Ring;

struct PassOn {
    const Ring *ring;
    const uint32_t *input;
    uint32_t *output;
    uint64_t count;
};
