// On the cube cores: parts = a b, a tile at a time, with a signal after each.
#include "acl/acl.h"
#include "fused.h"

using namespace AscendC;

constexpr uint32_t BLOCKS = 2;
// The cube works on fractals of 16 x 16 elements.
constexpr uint16_t SIDE = 16;
constexpr uint32_t FRACTAL = SIDE * SIDE;

// Brings a row-major matrix through L1, which holds its fractals column by column, to one of the cube's inputs.
template <QuePosition L1, QuePosition L0> class Input {
public:
    __aicore__ inline Input(TPipe &pipe, uint16_t rows, uint16_t columns) : rows_(rows), columns_(columns) {
        pipe.InitBuffer(staged_, 1, rows * columns * sizeof(half));
        pipe.InitBuffer(loaded_, 1, rows * columns * sizeof(half));
    }

    __aicore__ inline LocalTensor<half> load(const GlobalTensor<half> &matrix) {
        LocalTensor<half> from = staged_.template AllocTensor<half>();
        DataCopy(from, matrix, Nd2NzParams{1, rows_, columns_, 0, columns_, rows_, 1, 0});
        staged_.EnQue(from);

        from = staged_.template DeQue<half>();
        LocalTensor<half> to = loaded_.template AllocTensor<half>();
        const uint16_t down = rows_ / SIDE;
        const uint8_t across = columns_ / SIDE;
        // The right input wants its fractals row by row, each one transposed.
        constexpr bool is_right = L0 == QuePosition::B2;
#if defined(__NPU_ARCH__) && __NPU_ARCH__ == 3510
        // The 950's left input is laid out as L1 is.
        const uint16_t stride = is_right ? across : down;
        LoadData(to, from, LoadData2DParamsV2{0, 0, down, across, down, stride, is_right, 0});
#else
        // The left input wants them row by row too.
        for (uint16_t row = 0; row < down; ++row) {
            LoadData(to[row * across * FRACTAL], from[row * FRACTAL], LoadData2DParams{0, across, down, 0, 0, is_right, 0});
        }
#endif
        loaded_.EnQue(to);
        staged_.FreeTensor(from);
        return loaded_.template DeQue<half>();
    }

    __aicore__ inline void release(LocalTensor<half> &tensor) { loaded_.FreeTensor(tensor); }

private:
    TQue<L1, 1> staged_;
    TQue<L0, 1> loaded_;
    uint16_t rows_, columns_;
};

extern "C" __global__ __aicore__ void matmul_kernel(GM_ADDR a, GM_ADDR b, GM_ADDR parts, GM_ADDR matrix, uint32_t tiles,
                                                    uint32_t columns, uint32_t depth) {
    const uint16_t m = TILE_ROWS, n = columns, k = depth;
    GlobalTensor<half> all_a, all_b;
    GlobalTensor<float> all_parts;
    all_a.SetGlobalBuffer(reinterpret_cast<__gm__ half *>(a), tiles * m * k);
    all_b.SetGlobalBuffer(reinterpret_cast<__gm__ half *>(b), k * n);
    all_parts.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(parts), tiles * m * n);
    const ascend_rs::Signals signals(reinterpret_cast<__gm__ int32_t *>(matrix), STAGES);

    TPipe pipe;
    Input<QuePosition::A1, QuePosition::A2> left_input(pipe, m, k);
    Input<QuePosition::B1, QuePosition::B2> right_input(pipe, k, n);
    TQue<QuePosition::CO1, 1> products;
    pipe.InitBuffer(products, 1, m * n * sizeof(float));

    LocalTensor<half> right = right_input.load(all_b);
    for (uint32_t tile = GetBlockIdx(); tile < tiles; tile += GetBlockNum()) {
        LocalTensor<half> left = left_input.load(all_a[tile * m * k]);
        LocalTensor<float> product = products.AllocTensor<float>();
        Mmad(product, left, right, MmadParams{m, n, k, 0, false, true});
        products.EnQue(product);
        left_input.release(left);

        product = products.DeQue<float>();
        Fixpipe(all_parts[tile * m * n], product, FixpipeParamsV220{n, m, m, n, false});
        products.FreeTensor(product);
        signals.set(tile, COMPUTED, 1);
    }
    right_input.release(right);
}

extern "C" int matmul(const aclFloat16 *a, const aclFloat16 *b, float *parts, int32_t *signals, uint32_t tiles,
                      uint32_t columns, uint32_t depth, aclrtStream stream) {
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    matmul_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)a, (uint8_t *)b, (uint8_t *)parts, (uint8_t *)signals, tiles,
                                               columns, depth);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
