// Launches swap.aicpu.
#include "acl/acl.h"
#include "swap.h"

extern "C" __global__ __aicpu__ uint32_t swap_kernel(void *arguments);

// It is the peer that writes the inbox. Naming it here makes later work on it wait for this launch.
extern "C" int swap_boxes(const Pair *pair, const uint32_t *outbox, uint32_t * /* inbox */, aclrtStream stream) {
    Swap arguments{pair, outbox};
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    swap_kernel<<<1, nullptr, stream>>>(&arguments, sizeof arguments);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
