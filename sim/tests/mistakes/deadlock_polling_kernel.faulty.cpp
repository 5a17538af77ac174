// A kernel polls a flag, and the kernel that raises it is queued behind it on the same stream.
// Report: deadlock | rank 0 | await_flag
#include "mistakes.h"
#include "kernel_operator.h"

__global__ __aicore__ void await_flag(__gm__ int32_t *flag, __gm__ int32_t *out) {
    do dcci(flag, SINGLE_CACHE_LINE);
    while (*static_cast<volatile __gm__ int32_t *>(flag) == 0);
    for (int at = 0; at < COUNT; at++) out[at] = *flag;
    dcci(out, SINGLE_CACHE_LINE);
}

__global__ __aicore__ void raise_flag(__gm__ int32_t *flag) {
    *static_cast<volatile __gm__ int32_t *>(flag) = 7;
    dcci(flag, SINGLE_CACHE_LINE);
}

int main() {
    start();
    int32_t *flag = filled(0), *out = filled(0);
    aclrtStream side = new_stream();
    await_flag<<<1, nullptr, stream>>>(flag, out);
    raise_flag<<<1, nullptr, stream>>>(flag);
    MUST(aclrtSynchronizeDevice());
    expect_all(out, 7);
    MUST(aclrtDestroyStream(side) || aclrtFree(flag) || aclrtFree(out));
    return finish();
}
