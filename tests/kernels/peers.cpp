// Kernels that talk to other ranks.
#include "acl/acl.h"
#include "kernel_operator.h"
// After the compiler's own.
#include "ascend_rs/comm_context.h"

using namespace AscendC;
using Table = const __gm__ CommDeviceContext *;

__aicore__ inline void copy(__gm__ int32_t *to, __gm__ int32_t *from, uint32_t count) {
    GlobalTensor<int32_t> source, target;
    source.SetGlobalBuffer(from, count);
    target.SetGlobalBuffer(to, count);
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(source);
    for (uint32_t index = 0; index < count; ++index) target.SetValue(index, source.GetValue(index));
    DataCacheCleanAndInvalid<int32_t, CacheLine::ENTIRE_DATA_CACHE, DcciDst::CACHELINE_OUT>(target);
}

extern "C" __global__ __aicore__ void produce_kernel(GM_ADDR in, GM_ADDR outbox, GM_ADDR matrix, uint32_t count) {
    copy(reinterpret_cast<__gm__ int32_t *>(outbox), reinterpret_cast<__gm__ int32_t *>(in), count);
    ascend_rs::Signals(reinterpret_cast<__gm__ int32_t *>(matrix), 2).set(0, 0, 1);
}

extern "C" __global__ __aicore__ void shift_kernel(GM_ADDR table, GM_ADDR outbox, GM_ADDR inbox, GM_ADDR matrix, uint32_t count) {
    const Table context = reinterpret_cast<Table>(table);
    const ascend_rs::Signals signals(reinterpret_cast<__gm__ int32_t *>(matrix), 2);
    const uint32_t next = (context->rankId + 1) % context->rankNum;
    signals.wait(0, 0, 1);
    copy(ascend_rs::on_rank(context, reinterpret_cast<__gm__ int32_t *>(inbox), next), reinterpret_cast<__gm__ int32_t *>(outbox), count);
    signals.on_rank(context, next).add(0, 1, 5);
    signals.wait(0, 1, 5);
}

extern "C" __global__ __aicore__ void words_kernel(GM_ADDR context, GM_ADDR out, uint32_t count) {
    copy(reinterpret_cast<__gm__ int32_t *>(out), reinterpret_cast<__gm__ int32_t *>(context), count);
}

extern "C" {

int produce(const int32_t *in, int32_t *outbox, int32_t *matrix, uint32_t count, aclrtStream stream) {
    produce_kernel<<<1, nullptr, stream>>>((uint8_t *)in, (uint8_t *)outbox, (uint8_t *)matrix, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int shift(const CommDeviceContext *context, int32_t *outbox, int32_t *inbox, int32_t *matrix, uint32_t count, aclrtStream stream) {
    shift_kernel<<<1, nullptr, stream>>>((uint8_t *)context, (uint8_t *)outbox, (uint8_t *)inbox, (uint8_t *)matrix, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int table_words(const CommDeviceContext *context, int32_t *out, uint32_t count, aclrtStream stream) {
    words_kernel<<<1, nullptr, stream>>>((uint8_t *)context, (uint8_t *)out, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int pack_words(const void *context, int32_t *out, uint32_t count, aclrtStream stream) {
    words_kernel<<<1, nullptr, stream>>>((uint8_t *)context, (uint8_t *)out, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
}
