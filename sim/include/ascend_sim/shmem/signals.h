// Signals, puts that end with one, and atomic adds.
#pragma once

#include "ascend_sim/shmem/transfers.h"

namespace ascend_sim::shmem {

extern "C" bool ascend_sim_shmem_signal(Caller caller, void *address, int32_t value, int32_t operation, int32_t pe);

// An add is a copy from the start of MTE's scratch.
template <class T> T *stage_addend(T value, bool is_signal) {
    const bool is_fixed = is_signal && ASCEND_SHMEM_RELEASE < 103;
    T *place = scratch(reinterpret_cast<T *>(is_fixed ? ACLSHMEM_INTERNAL_UB_BUF_START_ADDR : this_pe().mte.aclshmem_ub), sizeof value);
    *place = value;
    core.registers.copy_sum = ATOMIC_NONE;
    return place;
}

inline void send_signal(int32_t *address, int32_t value, int operation, int pe) {
    if (operation == ACLSHMEM_SIGNAL_ADD) {
        if (!core.vector) return;
        if (ASCEND_SHMEM_RELEASE < 103 && core.index != 0) {
            return ascend_sim_misuse("in SHMEM 1.0.1 only core 0 adds to a signal, and the others' adds are lost");
        }
        stage_addend(value, true);
    }
    call(ascend_sim_shmem_signal, address, value, operation, pe);
}

// The data goes by MTE, whatever the engine.
template <class T, class Shape>
void put_signal(T *to, T *from, const Shape &shape, int32_t *address, int32_t value, int operation, int pe) {
    require(core.vector || operation != ACLSHMEM_SIGNAL_SET,
            "a cube core skips a put's data and still sets its signal; guard it with ASCEND_IS_AIV");
    by_mte(Way::Put, to, from, shape, pe);
    pipe_barrier(PIPE_ALL);
    send_signal(address, value, operation, pe);
}

template <class T> void atomic_add(T *address, T value, int pe) {
    if (core.vector) store(remote(address, 1, pe), stage_addend(value, false), sizeof value, atomic_type<T>());
}

}  // namespace ascend_sim::shmem

ACLSHMEM_DEVICE void aclshmemx_signal_op(int32_t *sig_addr, int32_t signal, int sig_op, int pe) {
    ascend_sim::shmem::send_signal(sig_addr, signal, sig_op, pe);
}

#define ASCEND_SIM_SHMEM_TYPED_SIGNAL(FUNCTION, T, SHAPE)                                                                   \
    ACLSHMEM_DEVICE void FUNCTION(T *dst, T *src, SHAPE shape, int32_t *sig_addr, int32_t signal, int sig_op, int pe) {    \
        ascend_sim::shmem::put_signal(dst, src, shape, sig_addr, signal, sig_op, pe);                                      \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void FUNCTION(AscendC::GlobalTensor<T> dst, AscendC::GlobalTensor<T> src, SHAPE shape,                 \
                                  int32_t *sig_addr, int32_t signal, int sig_op, int pe) {                                 \
        FUNCTION(ascend_sim::shmem::start_of(dst), ascend_sim::shmem::start_of(src), shape, sig_addr, signal, sig_op, pe); \
    }

#define ASCEND_SIM_SHMEM_UNTYPED_SIGNAL(FUNCTION, WIDTH)                                                                    \
    ACLSHMEM_DEVICE void FUNCTION(void *dst, void *src, size_t nelems, int32_t *sig_addr, int32_t signal, int sig_op, int pe) { \
        aclshmem_char_put_signal(static_cast<char *>(dst), static_cast<char *>(src), nelems * (WIDTH), sig_addr, signal, sig_op, pe); \
    }

#define ASCEND_SIM_SHMEM_SIGNALS(NAME, T)                                                                                   \
    ASCEND_SIM_SHMEM_TYPED_SIGNAL(aclshmem_##NAME##_put_signal, T, size_t)                                                 \
    ASCEND_SIM_SHMEM_TYPED_SIGNAL(aclshmem_##NAME##_put_signal_nbi, T, size_t)                                             \
    ASCEND_SIM_SHMEM_TYPED_SIGNAL(aclshmem_##NAME##_put_signal, T, const non_contiguous_copy_param &)                      \
    ASCEND_SIM_SHMEM_TYPED_SIGNAL(aclshmem_##NAME##_put_signal_nbi, T, const non_contiguous_copy_param &)

#define ASCEND_SIM_SHMEM_SIZED_SIGNALS(BITS)                               \
    ASCEND_SIM_SHMEM_UNTYPED_SIGNAL(aclshmem_put##BITS##_signal, BITS / 8) \
    ASCEND_SIM_SHMEM_UNTYPED_SIGNAL(aclshmem_put##BITS##_signal_nbi, BITS / 8)

#define ASCEND_SIM_SHMEM_ATOMIC_ADD(NAME, T) \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_atomic_add(T *dst, T value, int32_t pe) { ascend_sim::shmem::atomic_add(dst, value, pe); }

ASCEND_SIM_SHMEM_TYPES(ASCEND_SIM_SHMEM_SIGNALS)
ASCEND_SIM_SHMEM_BITS(ASCEND_SIM_SHMEM_SIZED_SIGNALS)
ASCEND_SIM_SHMEM_UNTYPED_SIGNAL(aclshmem_putmem_signal, 1)
ASCEND_SIM_SHMEM_UNTYPED_SIGNAL(aclshmem_putmem_signal_nbi, 1)
ASCEND_SIM_SHMEM_ATOMIC_ADD(int8, int8_t)
ASCEND_SIM_SHMEM_ATOMIC_ADD(int16, int16_t)
ASCEND_SIM_SHMEM_ATOMIC_ADD(int32, int32_t)
ASCEND_SIM_SHMEM_ATOMIC_ADD(half, half)
ASCEND_SIM_SHMEM_ATOMIC_ADD(float, float)
