// out = x + alpha * y
#include "acl/acl.h"
#include "tiles.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void axpy_kernel(GM_ADDR x, GM_ADDR y, float alpha, GM_ADDR out, uint64_t count) {
    GlobalTensor<float> all_x, all_y, all_out;
    all_x.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x), count);
    all_y.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y), count);
    all_out.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(out), count);

    TPipe pipe;
    TQue<QuePosition::VECIN, 1> xs, ys;
    TQue<QuePosition::VECOUT, 1> sums;
    pipe.InitBuffer(xs, 2, TILE * sizeof(float));
    pipe.InitBuffer(ys, 2, TILE * sizeof(float));
    pipe.InitBuffer(sums, 2, TILE * sizeof(float));
    const DataCopyPadExtParams<float> no_padding{false, 0, 0, 0.0f};

    for (uint64_t start = GetBlockIdx() * TILE; start < count; start += GetBlockNum() * TILE) {
        const uint32_t length = tile_length(start, count);

        LocalTensor<float> a = xs.AllocTensor<float>(), b = ys.AllocTensor<float>();
        DataCopyPad(a, all_x[start], floats(length), no_padding);
        DataCopyPad(b, all_y[start], floats(length), no_padding);
        xs.EnQue(a);
        ys.EnQue(b);

        a = xs.DeQue<float>();
        b = ys.DeQue<float>();
        LocalTensor<float> sum = sums.AllocTensor<float>();
        Muls(sum, b, alpha, length);
        PipeBarrier<PIPE_V>();
        Add(sum, a, sum, length);
        sums.EnQue(sum);
        xs.FreeTensor(a);
        ys.FreeTensor(b);

        sum = sums.DeQue<float>();
        DataCopyPad(all_out[start], sum, floats(length));
        sums.FreeTensor(sum);
    }
}

extern "C" int axpy(const float *x, const float *y, float alpha, float *out, uint64_t count, aclrtStream stream) {
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    axpy_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)x, (uint8_t *)y, alpha, (uint8_t *)out, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
