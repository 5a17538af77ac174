// out[i] = i % 1024 + i / 1024 % 7 + offset
#include "acl/acl.h"
#include "tiles.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void fill_kernel(GM_ADDR out, int32_t offset, uint64_t count) {
    GlobalTensor<float> all_out;
    all_out.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(out), count);

    TPipe pipe;
    TBuf<TPosition::VECCALC> scratch;
    TQue<QuePosition::VECOUT, 1> tiles;
    pipe.InitBuffer(scratch, TILE * sizeof(float));
    pipe.InitBuffer(tiles, 2, TILE * sizeof(float));

    LocalTensor<float> ramp = scratch.Get<float>();
    for (int32_t index = 0; index < static_cast<int32_t>(TILE); ++index) ramp.SetValue(index, static_cast<float>(index));
    PipeBarrier<PIPE_ALL>();

    for (uint64_t start = GetBlockIdx() * TILE; start < count; start += GetBlockNum() * TILE) {
        const uint32_t length = tile_length(start, count);
        LocalTensor<float> tile = tiles.AllocTensor<float>();
        Adds(tile, ramp, static_cast<float>(static_cast<int32_t>(start / TILE % 7) + offset), length);
        tiles.EnQue(tile);

        tile = tiles.DeQue<float>();
        DataCopyPad(all_out[start], tile, floats(length));
        tiles.FreeTensor(tile);
    }
}

extern "C" int fill(float *out, int32_t offset, uint64_t count, aclrtStream stream) {
    // A launch reports nothing itself, so clear the thread's last error before it and read that after.
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    fill_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)out, offset, count);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
