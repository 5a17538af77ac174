// Kernels that call SHMEM. The build is mixed, so a block has two vector cores.
#include "acl/acl.h"
#include "kernel_operator.h"
// After the compiler's own.
#include "shmem.h"

using Words = __gm__ int32_t *;

constexpr uint32_t SIGNAL_STRIDE = 16;

// Sends `x` to the next PE, and waits for the previous one's.
extern "C" __global__ __aicore__ void shift_kernel(GM_ADDR x, GM_ADDR inbox, GM_ADDR signals, uint32_t count, int32_t step) {
    if ASCEND_IS_AIV {
        if (AscendC::GetBlockIdx() != 0) return;
        const int next = (aclshmem_my_pe() + 1) % aclshmem_n_pes();
        const Words signal = reinterpret_cast<Words>(signals) + SIGNAL_STRIDE;
        aclshmemx_mte_put_nbi(reinterpret_cast<Words>(inbox), reinterpret_cast<Words>(x), reinterpret_cast<__ubuf__ int32_t *>(0), 256,
                              count, next, EVENT_ID0);
        aclshmem_quiet();
        aclshmemx_signal_op(signal, step, ACLSHMEM_SIGNAL_SET, next);
        aclshmem_signal_wait_until(signal, ACLSHMEM_CMP_GE, step);
    }
}

// Stores this PE's rank in the team, meets the team, and reads that of PE `peer`.
extern "C" __global__ __aicore__ void meet_kernel(GM_ADDR slot, GM_ADDR out, uint64_t ffts, int32_t team, int32_t peer) {
    util_set_ffts_config(ffts);
    bool leads = false;
    if ASCEND_IS_AIV {
        leads = AscendC::GetBlockIdx() == 0;
    }
    if (leads) aclshmem_int32_p(reinterpret_cast<Words>(slot), 100 + aclshmem_team_my_pe(team), aclshmem_my_pe());
    aclshmem_barrier(team);
    if (leads) aclshmem_int32_get(reinterpret_cast<Words>(out), reinterpret_cast<Words>(slot), 1, peer);
}

// Each core moves `each` words between `near` here and `far` on the next PE. Those below `recording` record their notify;
// with none, each waits for its own transfer.
extern "C" __global__ __aicore__ void sdma_kernel(GM_ADDR near, GM_ADDR far, uint32_t each, bool is_put, uint32_t recording) {
    if ASCEND_IS_AIV {
        const uint32_t core = AscendC::GetBlockIdx();
        const int next = (aclshmem_my_pe() + 1) % aclshmem_n_pes();
        const Words here = reinterpret_cast<Words>(near) + core * each, there = reinterpret_cast<Words>(far) + core * each;
        __ubuf__ int32_t *scratch = reinterpret_cast<__ubuf__ int32_t *>(1024);
        if (is_put) {
            aclshmemx_sdma_put_nbi(there, here, scratch, 64, each, next, EVENT_ID0);
        } else {
            aclshmemx_sdma_get_nbi(here, there, scratch, 64, each, next, EVENT_ID0);
        }
#ifdef ACLSHMEM_GLOBAL_VECTOR
        if (recording == 0) aclshmemx_sdma_quiet(scratch, 64, EVENT_ID0);
        if (core < recording) aclshmemx_sdma_notify_record(scratch, 64, EVENT_ID0);
#else
        aclshmemi_sdma_quiet(scratch, 64, EVENT_ID0);
#endif
    }
}

extern "C" {

int shift(const int32_t *x, int32_t *inbox, int32_t *signals, uint32_t count, int32_t step, aclrtStream stream) {
    shift_kernel<<<1, nullptr, stream>>>((uint8_t *)x, (uint8_t *)inbox, (uint8_t *)signals, count, step);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int meet(int32_t *slot, int32_t *out, uint64_t ffts, int32_t team, int32_t peer, aclrtStream stream) {
    meet_kernel<<<2, nullptr, stream>>>((uint8_t *)slot, (uint8_t *)out, ffts, team, peer);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int put_quietly(const int32_t *x, void *inbox, uint32_t each, uint32_t cores, uint32_t engine, aclrtStream stream) {
    if (engine != ACLSHMEM_DATA_OP_SDMA) return ACL_ERROR_INVALID_PARAM;
    sdma_kernel<<<cores / 2, nullptr, stream>>>((uint8_t *)x, (uint8_t *)inbox, each, true, 0);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int put_and_record(const int32_t *x, int32_t *inbox, uint32_t each, uint64_t cores, uint32_t forgetful, aclrtStream stream) {
    sdma_kernel<<<cores / 2, nullptr, stream>>>((uint8_t *)x, (uint8_t *)inbox, each, true, cores - forgetful);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

int get_and_record(int32_t *out, int32_t *outbox, uint32_t each, uint64_t cores, aclrtStream stream) {
    sdma_kernel<<<cores / 2, nullptr, stream>>>((uint8_t *)out, (uint8_t *)outbox, each, false, cores);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}
}
