// Launches the kernel of exchange.aicpu.
#include <aicpu_api.h>

#include "acl/acl.h"
#include "exchange.h"

extern "C" __global__ __aicpu__ uint32_t exchange_kernel(void *args);

extern "C" int exchange(const Pair *pair, const int32_t *in, int32_t *out, int32_t *scratch, uint32_t count, uint32_t way, aclrtStream stream) {
    Exchange call{pair, in, out, scratch, count, way};
    exchange_kernel<<<1, nullptr, stream>>>(&call, sizeof call);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
