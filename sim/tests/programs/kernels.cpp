// What the bisheng stand-in makes of launches, cores and the rules of Ascend C.
#include "check.h"
#include "kernel_operator.h"

using namespace AscendC;

namespace demo {
template <class T, int scale> __global__ __aicore__ void number(__gm__ T *out) {
    if ASCEND_IS_AIV { out[GetBlockIdx()] = T(GetBlockIdx() * scale + GetBlockNum()); }
}
}  // namespace demo

#define LAUNCH(kernel, blocks, ...) kernel<<<blocks, nullptr, nullptr>>>(__VA_ARGS__)

__global__ __aicore__ void trap() { Trap(); }

__global__ __aicore__ void copy(GM_ADDR data, uint32_t offset, uint32_t bytes) {
    TPipe pipe;
    TBuf<> buffer;
    GlobalTensor<uint8_t> global;
    pipe.InitBuffer(buffer, 64);
    global.SetGlobalBuffer(data);
    DataCopy(buffer.Get<uint8_t>(), global[offset], bytes);
}

static void a_mixed_block_has_two_vector_cores() {
    half values[6];
    half *out = static_cast<half *>(new_memory(sizeof values));
    demo::number<half, 10><<<3, nullptr, nullptr>>>(out);
    MUST(aclrtSynchronizeStream(nullptr));
    MUST(aclrtMemcpy(values, sizeof values, out, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int core = 0; core < 6; ++core) EXPECT(values[core], core * 10 + 3);
}

static void a_refused_launch_is_the_last_error() {
    LAUNCH(trap, 0);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 107000);
    MUST(aclrtSynchronizeStream(nullptr));
}

static void a_fault_is_returned_once() {
    LAUNCH(trap, 1);
    MUST(aclrtGetLastError(ACL_RT_THREAD_LEVEL));
    EXPECT(aclrtSynchronizeStream(nullptr), 507035);
    MUST(aclrtSynchronizeStream(nullptr));
}

static void faulty_copy(uint32_t offset, uint32_t bytes) {
    LAUNCH(copy, 1, static_cast<uint8_t *>(new_memory(256)), offset, bytes);
    EXPECT(aclrtSynchronizeStream(nullptr), 507035);
}

static void odd_length() { faulty_copy(0, 40); }
static void past_the_local_buffer() { faulty_copy(0, 96); }
static void past_the_allocation() { faulty_copy(256, 64); }

int main(int argc, char **argv) {
    MUST(aclrtSetDevice(0));
    RUN(a_mixed_block_has_two_vector_cores);
    RUN(a_refused_launch_is_the_last_error);
    RUN(a_fault_is_returned_once);
    RUN(odd_length);
    RUN(past_the_local_buffer);
    RUN(past_the_allocation);
    return 2;
}
