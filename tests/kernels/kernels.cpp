#include "acl/acl.h"
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void increment_kernel(GM_ADDR in, GM_ADDR out, uint32_t count) {
    GlobalTensor<int32_t> from, to;
    from.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(in), count);
    to.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t *>(out), count);
    for (uint32_t index = 0; index < count; ++index) to.SetValue(index, from.GetValue(index) + 1);
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(to);
}

extern "C" __global__ __aicore__ void trap_kernel(GM_ADDR) { Trap(); }

extern "C" __global__ __aicore__ void store_kernel(GM_ADDR out, int64_t a, int64_t b, int64_t c, int64_t d) {
    GlobalTensor<int64_t> to;
    to.SetGlobalBuffer(reinterpret_cast<__gm__ int64_t *>(out), 4);
    to.SetValue(0, a), to.SetValue(1, b), to.SetValue(2, c), to.SetValue(3, d);
    DataCacheCleanAndInvalid<int64_t, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(to);
}

// These do not clear the last error first: the crate must leave none behind.
extern "C" {

int increment(const int32_t *in, int32_t *out, uint32_t count, uint32_t blocks, aclrtStream stream) {
    increment_kernel<<<blocks, nullptr, stream>>>((uint8_t *)in, (uint8_t *)out, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int trap(void *out, void *stream) {
    trap_kernel<<<1, nullptr, stream>>>((uint8_t *)out);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int store(aclrtStream stream, int8_t a, double b, bool c, uint64_t d, void *out) {
    store_kernel<<<1, nullptr, stream>>>((uint8_t *)out, a, int64_t(b), c, int64_t(d));
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int status(int32_t code, aclrtStream) { return code; }

int undefined(aclrtStream stream);
}
