// Launches send_recv.aicpu.
#include "acl/acl.h"
#include "send_recv.h"

extern "C" __global__ __aicpu__ uint32_t pass_on_kernel(void *arguments);

extern "C" int pass_on(const Ring *ring, const uint32_t *input, uint32_t *output, uint64_t count, aclrtStream stream) {
    PassOn arguments{ring, input, output, count};
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    pass_on_kernel<<<1, nullptr, stream>>>(&arguments, sizeof arguments);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
