#include "acl/acl.h"

// CANN 8.5 lacks it.
extern "C" aclError aclrtMemGetAddressRange(void *address, void **base, size_t *size);

extern "C" int ask_for_a_range(aclrtStream) { return aclrtMemGetAddressRange(nullptr, nullptr, nullptr); }
