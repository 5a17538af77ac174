// A kernel is given the host's array instead of its copy on the device.
// Report: rank 0 | kernel twice on stream 0x | is not device memory
#include "mistakes.h"
#include "kernel_operator.h"
using namespace AscendC;

__global__ __aicore__ void twice(__gm__ int32_t *to, __gm__ int32_t *from) {
    GlobalTensor<int32_t> in, out;
    in.SetGlobalBuffer(from), out.SetGlobalBuffer(to);
    for (int at = 0; at < COUNT; at++) out.SetValue(at, 2 * in.GetValue(at));
    DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(out);
}

int main() {
    start();
    int32_t host[COUNT], *input = filled(0), *output = filled(0);
    for (int32_t &value : host) value = 7;
    MUST(aclrtMemcpy(input, BYTES, host, BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
    twice<<<1, nullptr, stream>>>(output, host);
    MUST(aclrtSynchronizeStream(stream));
    expect_all(output, 14);
    MUST(aclrtFree(input) || aclrtFree(output));
    return finish();
}
