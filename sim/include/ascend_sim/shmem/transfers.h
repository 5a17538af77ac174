// Puts and gets that choose their engine, and take their scratch from the configuration.
#pragma once

#include "ascend_sim/shmem/sdma.h"

namespace ascend_sim::shmem {

// As `Form` in `core/shmem.rs`.
enum class Form : uint32_t { Blocking, TypedNbi, MemNbi };

extern "C" {
bool ascend_sim_shmem_engine(Caller caller, int32_t pe, Form form, uint32_t *engine);
bool ascend_sim_shmem_post(Caller caller, bool is_roce, bool is_put, void *to, void *from, size_t bytes, int32_t pe, bool waits);
}

template <class T, class Shape> void by_mte(Way way, T *to, T *from, const Shape &shape, int pe) {
    const aclshmem_ub_config_t config = this_pe().mte;
    mte(way, to, from, reinterpret_cast<T *>(config.aclshmem_ub), config.ub_size, shape, pe, config.sync_id);
}

template <class T> void transfer(Way way, Form form, T *to, T *from, uint32_t count, int pe) {
    uint32_t engine = 0;
    call(ascend_sim_shmem_engine, pe, form, &engine);
    if (engine == ACLSHMEM_TRANSPORT_SDMA) {
        const aclshmem_ub_config_t config = this_pe().sdma;
        void *buffer = reinterpret_cast<void *>(config.aclshmem_ub);
        sdma(way, to, from, buffer, config.ub_size, count, pe, config.sync_id);
        if (form == Form::Blocking) on_queue(ascend_sim_shmem_sdma_quiet, buffer, config.ub_size, config.sync_id);
    } else if (engine != ACLSHMEM_TRANSPORT_MTE) {
        const bool is_roce = engine == ACLSHMEM_TRANSPORT_ROCE;
        if (core.vector) call(ascend_sim_shmem_post, is_roce, way == Way::Put, to, from, count * sizeof(T), pe, form == Form::Blocking);
    } else {
        by_mte(way, to, from, count, pe);
        if (form == Form::Blocking) pipe_barrier(PIPE_ALL);
    }
}

// Only the address space of a pointer tells these overloads apart on hardware.
template <class T> void transfer_nbi(Way way, T *to, T *from, uint32_t count, int pe) {
    if (in_local_buffer(way == Way::Put ? from : to, 0) != nullptr) return mte_direct(way, to, from, count, pe);
    transfer(way, Form::TypedNbi, to, from, count, pe);
}

inline void transfer_bytes(Way way, Form form, void *to, void *from, uint32_t bytes, int pe) {
    transfer(way, form, static_cast<char *>(to), static_cast<char *>(from), bytes, pe);
}

// `width` elements count as one.
template <class T> void strided(Way way, T *to, T *from, ptrdiff_t to_stride, ptrdiff_t from_stride, size_t count, uint32_t width, int pe) {
    require(to_stride >= 1 && from_stride >= 1, "a stride is less than 1");
    for (size_t index = 0; index < count; ++index) {
        by_mte(way, to + index * to_stride * width, from + index * from_stride * width, width, pe);
    }
}

template <class T> void put_value(T *address, T value, int pe) {
    T *place = remote(address, 1, pe);
    store(place, &value, sizeof value, ATOMIC_NONE);
    dcci(place, SINGLE_CACHE_LINE);
}

template <class T> T get_value(T *address, int pe) {
    T value, *place = remote(address, 1, pe);
    dcci(place, SINGLE_CACHE_LINE);
    load(&value, place, 1);
    return value;
}

}  // namespace ascend_sim::shmem

// `VERB` is put or get, and `TO` and `FROM` are the tensors of the form that has no scratch.
#define ASCEND_SIM_SHMEM_TYPED(NAME, T, VERB, WAY, TO, FROM)                                                                \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_##VERB(T *dst, T *src, uint32_t elem_size, int32_t pe) {                        \
        using namespace ascend_sim::shmem;                                                                                 \
        transfer(Way::WAY, Form::Blocking, dst, src, elem_size, pe);                                                       \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_i##VERB(T *dest, T *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe) { \
        ascend_sim::shmem::strided(ascend_sim::shmem::Way::WAY, dest, source, dst, sst, nelems, 1, pe);                    \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_##VERB##_nbi(T *dst, T *src, uint32_t elem_size, int32_t pe) {                  \
        ascend_sim::shmem::transfer_nbi(ascend_sim::shmem::Way::WAY, dst, src, elem_size, pe);                             \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_##VERB##_nbi(T *dst, T *src, const non_contiguous_copy_param &rows, int32_t pe) { \
        ascend_sim::shmem::by_mte(ascend_sim::shmem::Way::WAY, dst, src, rows, pe);                                        \
    }                                                                                                                      \
    template <class Shape>                                                                                                 \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_##VERB##_nbi(AscendC::GlobalTensor<T> dst, AscendC::GlobalTensor<T> src,        \
                                                        const Shape &shape, int pe) {                                      \
        aclshmem_##NAME##_##VERB##_nbi(ascend_sim::shmem::start_of(dst), ascend_sim::shmem::start_of(src), shape, pe);     \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_##VERB##_nbi(AscendC::TO<T> dst, AscendC::FROM<T> src, uint32_t elem_size, int pe) { \
        aclshmemx_mte_##VERB##_nbi(dst, src, elem_size, pe, 0);                                                            \
    }

#define ASCEND_SIM_SHMEM_TRANSFERS(NAME, T)                                                                                 \
    ASCEND_SIM_SHMEM_TYPED(NAME, T, put, Put, GlobalTensor, LocalTensor)                                                   \
    ASCEND_SIM_SHMEM_TYPED(NAME, T, get, Get, LocalTensor, GlobalTensor)                                                   \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_p(T *dst, const T value, int pe) { ascend_sim::shmem::put_value(dst, value, pe); } \
    ACLSHMEM_DEVICE T aclshmem_##NAME##_g(T *src, int32_t pe) { return ascend_sim::shmem::get_value(src, pe); }

#define ASCEND_SIM_SHMEM_UNTYPED(NAME, WAY, WIDTH)                                                                          \
    ACLSHMEM_DEVICE void aclshmem_##NAME(void *dst, void *src, uint32_t elem_size, int32_t pe) {                           \
        using namespace ascend_sim::shmem;                                                                                 \
        transfer_bytes(Way::WAY, Form::Blocking, dst, src, elem_size * (WIDTH), pe);                                       \
    }                                                                                                                      \
    ACLSHMEM_DEVICE void aclshmem_##NAME##_nbi(void *dst, void *src, uint32_t elem_size, int32_t pe) {                     \
        using namespace ascend_sim::shmem;                                                                                 \
        transfer_bytes(Way::WAY, Form::MemNbi, dst, src, elem_size * (WIDTH), pe);                                         \
    }

#define ASCEND_SIM_SHMEM_SIZED(NAME, WAY, WIDTH)                                                                            \
    ASCEND_SIM_SHMEM_UNTYPED(NAME, WAY, WIDTH)                                                                             \
    ACLSHMEM_DEVICE void aclshmem_i##NAME(void *dest, void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe) { \
        using namespace ascend_sim::shmem;                                                                                 \
        strided(Way::WAY, static_cast<char *>(dest), static_cast<char *>(source), dst, sst, nelems, WIDTH, pe);            \
    }

#define ASCEND_SIM_SHMEM_BY_BITS(BITS) ASCEND_SIM_SHMEM_SIZED(put##BITS, Put, BITS / 8) ASCEND_SIM_SHMEM_SIZED(get##BITS, Get, BITS / 8)

ASCEND_SIM_SHMEM_TYPES(ASCEND_SIM_SHMEM_TRANSFERS)
ASCEND_SIM_SHMEM_BITS(ASCEND_SIM_SHMEM_BY_BITS)
ASCEND_SIM_SHMEM_UNTYPED(putmem, Put, 1)
ASCEND_SIM_SHMEM_UNTYPED(getmem, Get, 1)
