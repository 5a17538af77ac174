// As little work as still shows that a launch has run.
#include "acl/acl.h"
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void count_kernel(GM_ADDR address) {
    GlobalTensor<uint32_t> counter;
    counter.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t *>(address), 1);
    // The last launch may have run on another core.
    DataCacheCleanAndInvalid<uint32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(counter);
    counter.SetValue(0, counter.GetValue(0) + 1);
    DataCacheCleanAndInvalid<uint32_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_OUT>(counter);
}

extern "C" int count(uint32_t *counter, aclrtStream stream) {
    count_kernel<<<1, nullptr, stream>>>((uint8_t *)counter);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
