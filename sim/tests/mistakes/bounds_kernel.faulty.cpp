// A kernel is launched with a block more than there are tiles.
// Report: rank 0 | kernel stamp on stream 0x | 64 bytes at offset 128 | 128 bytes
#include "mistakes.h"
#include "kernel_operator.h"
using namespace AscendC;

__global__ __aicore__ void stamp(__gm__ int32_t *tiles) {
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    GlobalTensor<int32_t> out;
    pipe.InitBuffer(buffer, BYTES);
    out.SetGlobalBuffer(tiles + GetBlockIdx() * COUNT);
    Duplicate(buffer.Get<int32_t>(), 7, COUNT);
    PipeBarrier<PIPE_ALL>();
    DataCopy(out, buffer.Get<int32_t>(), COUNT);
}

int main() {
    start();
    int32_t *tiles = static_cast<int32_t *>(new_memory(2 * BYTES));
    stamp<<<3, nullptr, stream>>>(tiles);
    MUST(aclrtSynchronizeStream(stream));
    expect_all(tiles, 7), expect_all(tiles + COUNT, 7);
    MUST(aclrtFree(tiles));
    return finish();
}
