// Transfers that a vector core posts to its SDMA queue. `core/shmem/sdma.rs` says when they finish.
#pragma once

#include "ascend_sim/shmem/mte.h"

namespace ascend_sim::shmem {

extern "C" {
bool ascend_sim_shmem_sdma_post(Caller caller, uint32_t core, bool is_put, void *to, void *from, size_t bytes, int32_t pe);
bool ascend_sim_shmem_sdma_quiet(Caller caller, uint32_t core);
bool ascend_sim_shmem_sdma_notify(Caller caller, uint32_t core);
}

// The tensor forms take their scratch to be this long.
constexpr uint32_t SDMA_SCRATCH = 64;

// Every call sends words to its queue through the scratch.
inline void use_sdma_scratch(void *buffer, uint32_t bytes, uint32_t sync_id) {
    require(core.vector, "a cube core makes an SDMA call, which spoils a vector core's queue; guard it with ASCEND_IS_AIV");
    require(bytes >= SDMA_SCRATCH, "the scratch of an SDMA call has less than 64 bytes");
    char *start = scratch(static_cast<char *>(buffer), SDMA_SCRATCH);
    require((start - local_buffer()) % 64 == 0, "the scratch of an SDMA call is not 64-byte aligned");
    std::memset(start, 0xCD, sizeof(uint32_t));
    pass_flag(PIPE_MTE3, PIPE_MTE2, sync_id);
}

template <class T> void sdma(Way way, T *to, T *from, void *buffer, uint32_t bytes, uint32_t count, int pe, uint32_t sync_id) {
    if (count == 0) return;
    use_sdma_scratch(buffer, bytes, sync_id);
    call(ascend_sim_shmem_sdma_post, core.index, way == Way::Put, to, from, count * sizeof(T), pe);
}

inline void on_queue(bool (*function)(Caller, uint32_t), void *buffer, uint32_t bytes, uint32_t sync_id) {
    use_sdma_scratch(buffer, bytes, sync_id);
    call(function, core.index);
}

}  // namespace ascend_sim::shmem

#define ASCEND_SIM_SHMEM_SDMA(NAME, WAY)                                                                                    \
    template <class T>                                                                                                     \
    ACLSHMEM_DEVICE void NAME(T *dst, T *src, T *buf, uint32_t ub_size, uint32_t elem_size, int pe, uint32_t sync_id) {    \
        ascend_sim::shmem::sdma(ascend_sim::shmem::Way::WAY, dst, src, buf, ub_size, elem_size, pe, sync_id);              \
    }                                                                                                                      \
    template <class T>                                                                                                     \
    ACLSHMEM_DEVICE void NAME(AscendC::GlobalTensor<T> &dst, AscendC::GlobalTensor<T> &src, AscendC::LocalTensor<T> &buf,  \
                              uint32_t elem_size, int pe, uint32_t sync_id) {                                              \
        using namespace ascend_sim::shmem;                                                                                 \
        sdma(Way::WAY, start_of(dst), start_of(src), start_of(buf), SDMA_SCRATCH, elem_size, pe, sync_id);                 \
    }

#define ASCEND_SIM_SHMEM_ON_QUEUE(NAME, FUNCTION)                                                                           \
    template <class T> ACLSHMEM_DEVICE void NAME(T *buf, uint32_t ub_size, uint32_t sync_id) {                             \
        ascend_sim::shmem::on_queue(ascend_sim::shmem::FUNCTION, buf, ub_size, sync_id);                                   \
    }                                                                                                                      \
    template <class T> ACLSHMEM_DEVICE void NAME(AscendC::LocalTensor<T> &buf, uint32_t sync_id) {                         \
        NAME(ascend_sim::shmem::start_of(buf), ascend_sim::shmem::SDMA_SCRATCH, sync_id);                                  \
    }

ASCEND_SIM_SHMEM_SDMA(aclshmemx_sdma_put_nbi, Put)
ASCEND_SIM_SHMEM_SDMA(aclshmemx_sdma_get_nbi, Get)
#if ASCEND_SHMEM_RELEASE >= 103
ASCEND_SIM_SHMEM_ON_QUEUE(aclshmemx_sdma_quiet, ascend_sim_shmem_sdma_quiet)
ASCEND_SIM_SHMEM_ON_QUEUE(aclshmemx_sdma_notify_record, ascend_sim_shmem_sdma_notify)
#else
// It waits for one transfer, so each needs its own.
ASCEND_SIM_SHMEM_ON_QUEUE(aclshmemi_sdma_quiet, ascend_sim_shmem_sdma_quiet)
#endif
