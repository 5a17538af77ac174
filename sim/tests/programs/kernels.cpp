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

struct Pair {
    int first, second;
};

__global__ __aicore__ void sum(__gm__ int *out, GM_ADDR unused, Pair pair, int more = 100) {
    *out = (unused != nullptr) + pair.first + pair.second + more;
}

template <class T> __global__ __aicore__ void deduced(__gm__ T *out, T value) { *out = value; }

static void arguments_convert_as_in_a_call() {
    int values[4];
    int *out = static_cast<int *>(new_memory(sizeof values));
    sum<<<1, NULL, NULL>>>(out, NULL, {1, 2}, 10);
    sum<<<1, nullptr, nullptr>>>(out + 1, nullptr, Pair{1, 2});
    deduced<<<1, nullptr, nullptr>>>(out + 2, 7);
    deduced<signed int><<<1, nullptr, nullptr>>>(out + 3, {8});
    MUST(aclrtSynchronizeStream(nullptr));
    MUST(aclrtMemcpy(values, sizeof values, out, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST));
    const int expected[] = {13, 103, 7, 8};
    for (int at = 0; at < 4; ++at) EXPECT(values[at], expected[at]);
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
    RUN(arguments_convert_as_in_a_call);
    RUN(a_refused_launch_is_the_last_error);
    RUN(a_fault_is_returned_once);
    RUN(odd_length);
    RUN(past_the_local_buffer);
    RUN(past_the_allocation);
    return 2;
}
