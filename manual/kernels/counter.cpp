// kernels/counter.cpp
#include "acl/acl.h"

extern "C" __global__ __aicpu__ uint32_t increment_kernel(void *args);

extern "C" int increment(int32_t *counter, aclrtStream stream) {
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    increment_kernel<<<1, nullptr, stream>>>(&counter, sizeof counter);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
