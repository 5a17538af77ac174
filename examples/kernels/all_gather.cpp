// Launches all_gather.aicpu.
#include "acl/acl.h"
#include "all_gather.h"

extern "C" __global__ __aicpu__ uint32_t gather_kernel(void *arguments);

extern "C" int gather(const Mesh *mesh, const uint32_t *input, uint32_t *output, uint64_t count, aclrtStream stream) {
    Gather arguments{mesh, input, output, count};
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    gather_kernel<<<1, nullptr, stream>>>(&arguments, sizeof arguments);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
