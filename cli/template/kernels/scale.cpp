#include "scale.h"

#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t BLOCKS = 8;
constexpr uint32_t TILE = 1024;

// Core b takes tiles b, b + BLOCKS, and so on.
extern "C" __global__ __aicore__ void scale_kernel(GM_ADDR x, float factor, GM_ADDR out, uint64_t count) {
    GlobalTensor<float> all_x, all_out;
    all_x.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x), count);
    all_out.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(out), count);

    TPipe pipe;
    TQue<QuePosition::VECIN, 1> inputs;
    TQue<QuePosition::VECOUT, 1> outputs;
    pipe.InitBuffer(inputs, 2, TILE * sizeof(float));
    pipe.InitBuffer(outputs, 2, TILE * sizeof(float));
    const DataCopyPadExtParams<float> no_padding{false, 0, 0, 0.0f};

    for (uint64_t start = GetBlockIdx() * TILE; start < count; start += GetBlockNum() * TILE) {
        // Unlike DataCopy, DataCopyPad moves a last tile of any length.
        const uint32_t length = count - start < TILE ? static_cast<uint32_t>(count - start) : TILE;
        const DataCopyExtParams extent{1, static_cast<uint32_t>(length * sizeof(float)), 0, 0, 0};

        LocalTensor<float> input = inputs.AllocTensor<float>();
        DataCopyPad(input, all_x[start], extent, no_padding);
        inputs.EnQue(input);

        input = inputs.DeQue<float>();
        LocalTensor<float> output = outputs.AllocTensor<float>();
        Muls(output, input, factor, length);
        outputs.EnQue(output);
        inputs.FreeTensor(input);

        output = outputs.DeQue<float>();
        DataCopyPad(all_out[start], output, extent);
        outputs.FreeTensor(output);
    }
}

extern "C" int scale(const float *x, float factor, float *out, uint64_t count, aclrtStream stream) {
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    scale_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)x, factor, (uint8_t *)out, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
