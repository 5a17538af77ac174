// On the vector cores: sums = the ranks' parts added up, each tile as soon as it has been computed.
//
// Tiles go in rounds of one for each rank, which owns it. Every rank writes its part of a tile to the owner's
// inbox (a reduce-scatter), and the owner adds them and writes the sum to every rank (an all-gather).
#include "acl/acl.h"
#include "fused.h"

using namespace AscendC;
using ascend_rs::on_rank;

// They wait for other ranks' blocks, so all must run at once: no more than the chip has vector cores.
constexpr uint32_t BLOCKS = 2;

// Holds one pipe up until another has finished what it was given.
template <HardEvent pipes> __aicore__ inline void order() {
    SetFlag<pipes>(EVENT_ID0);
    WaitFlag<pipes>(EVENT_ID0);
}

__aicore__ inline GlobalTensor<float> tile_of(__gm__ float *tiles, uint32_t tile, uint32_t length) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(tiles + static_cast<uint64_t>(tile) * length, length);
    return tensor;
}

extern "C" __global__ __aicore__ void reduce_kernel(GM_ADDR table, GM_ADDR all_parts, GM_ADDR all_inbox, GM_ADDR all_sums,
                                                    GM_ADDR matrix, uint32_t tiles, uint32_t columns) {
    const __gm__ CommDeviceContext *context = reinterpret_cast<__gm__ CommDeviceContext *>(table);
    __gm__ float *parts = reinterpret_cast<__gm__ float *>(all_parts);
    __gm__ float *inbox = reinterpret_cast<__gm__ float *>(all_inbox);
    __gm__ float *sums = reinterpret_cast<__gm__ float *>(all_sums);
    const ascend_rs::Signals signals(reinterpret_cast<__gm__ int32_t *>(matrix), STAGES);
    const uint32_t me = context->rankId, ranks = context->rankNum, length = TILE_ROWS * columns;

    TPipe pipe;
    TBuf<TPosition::VECCALC> part_buffer, sum_buffer;
    pipe.InitBuffer(part_buffer, length * sizeof(float));
    pipe.InitBuffer(sum_buffer, length * sizeof(float));
    const LocalTensor<float> part = part_buffer.Get<float>(), sum = sum_buffer.Get<float>();

    // Each use of a signal also finishes the copies before it, which frees both buffers.
    for (uint32_t first = GetBlockIdx() * ranks; first < tiles; first += GetBlockNum() * ranks) {
        for (uint32_t owner = 0; owner < ranks && first + owner < tiles; ++owner) {
            signals.wait(first + owner, COMPUTED, 1);
            DataCopy(part, tile_of(parts, first + owner, length), length);
            order<HardEvent::MTE2_MTE3>();
            DataCopy(tile_of(on_rank(context, inbox, owner), first + me, length), part, length);
            signals.on_rank(context, owner).add(first + owner, ARRIVED, 1);
        }

        const uint32_t mine = first + me;
        if (mine >= tiles) break;
        signals.wait(mine, ARRIVED, ranks);
        Duplicate(sum, 0.0f, length);
        for (uint32_t rank = 0; rank < ranks; ++rank) {
            order<HardEvent::V_MTE2>();
            DataCopy(part, tile_of(inbox, first + rank, length), length);
            order<HardEvent::MTE2_V>();
            Add(sum, sum, part, length);
        }
        order<HardEvent::V_MTE3>();
        for (uint32_t rank = 0; rank < ranks; ++rank) {
            DataCopy(tile_of(on_rank(context, sums, rank), mine, length), sum, length);
        }
        for (uint32_t rank = 0; rank < ranks; ++rank) signals.on_rank(context, rank).set(mine, SUMMED, 1);
    }

    // Later work on the stream may read the sums, so the kernel lasts until the other owners' are here.
    for (uint32_t tile = GetBlockIdx(); tile < tiles; tile += GetBlockNum()) signals.wait(tile, SUMMED, 1);
}

extern "C" int reduce(const CommDeviceContext *context, float *parts, float *inbox, float *sums, int32_t *signals,
                      uint32_t tiles, uint32_t columns, aclrtStream stream) {
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    reduce_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)context, (uint8_t *)parts, (uint8_t *)inbox, (uint8_t *)sums,
                                               (uint8_t *)signals, tiles, columns);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
