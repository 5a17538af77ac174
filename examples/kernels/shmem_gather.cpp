// An all-gather by MTE: each PE stages its part in the heap and signals the others, which fetch it.
#include "acl/acl.h"
#include "kernel_operator.h"
#include "shmem.h"
#include "slices.h"

using namespace AscendC;

// A block has two vector cores. They wait for each other, so all must run at once: no more than the chip has.
constexpr uint32_t BLOCKS = 2;
// MTE copies through this much of the core's own buffer.
constexpr uint64_t SCRATCH_AT = 1024;
constexpr uint32_t SCRATCH_BYTES = 64 * 1024;
// Each signal has a cache line to itself.
constexpr uint32_t SIGNAL_STRIDE = 16;

extern "C" __global__ __aicore__ void gather_kernel(GM_ADDR input, GM_ADDR output, GM_ADDR halves, GM_ADDR signals,
                                                    uint64_t ffts, uint32_t count, int32_t round) {
    util_set_ffts_config(ffts);
    if ASCEND_IS_AIV {
        const int me = aclshmem_my_pe(), pes = aclshmem_n_pes();
        const CoreSlice slice = slice_of(GetBlockIdx(), GetBlockNum() * GetSubBlockNum(), count);
        __gm__ int32_t *mine = reinterpret_cast<__gm__ int32_t *>(input) + slice.start;
        __gm__ int32_t *all = reinterpret_cast<__gm__ int32_t *>(output) + slice.start;
        __gm__ int32_t *ready = reinterpret_cast<__gm__ int32_t *>(signals);
        __ubuf__ int32_t *scratch = reinterpret_cast<__ubuf__ int32_t *>(SCRATCH_AT);

        // A peer may still be fetching the last round's half. It is done with this one, or it had not signalled that round.
        __gm__ int32_t *staged = reinterpret_cast<__gm__ int32_t *>(halves) + round % 2 * count + slice.start;
        aclshmemx_mte_put_nbi(staged, mine, scratch, SCRATCH_BYTES, slice.length, me, EVENT_ID0);

        // One signal stands for all cores' slices, so each drains its pipes and then they meet.
        aclshmem_quiet();
        SyncAll();
        if (GetBlockIdx() == 0) {
            for (int pe = 0; pe < pes; ++pe) aclshmemx_signal_op(ready + me * SIGNAL_STRIDE, round, ACLSHMEM_SIGNAL_SET, pe);
        }

        // Each PE starts with itself, so that they do not all read from the same one.
        for (int turn = 0; turn < pes; ++turn) {
            const int pe = (me + turn) % pes;
            // The peer may be a round ahead already.
            aclshmem_signal_wait_until(ready + pe * SIGNAL_STRIDE, ACLSHMEM_CMP_GE, round);
            aclshmemx_mte_get_nbi(all + static_cast<uint64_t>(pe) * count, staged, scratch, SCRATCH_BYTES, slice.length, pe,
                                  EVENT_ID0);
            // The last piece is still leaving the scratch.
            PipeBarrier<PIPE_ALL>();
        }
    }
}

extern "C" int all_gather(const int32_t *mine, int32_t *all, int32_t *staged, int32_t *ready, uint64_t ffts, uint32_t count,
                          int32_t round, aclrtStream stream) {
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    gather_kernel<<<BLOCKS, nullptr, stream>>>((uint8_t *)mine, (uint8_t *)all, (uint8_t *)staged, (uint8_t *)ready, ffts,
                                               count, round);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
