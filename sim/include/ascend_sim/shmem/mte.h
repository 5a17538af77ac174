// Transfers that a vector core makes itself, through its local buffer. A cube core skips them, as on hardware.
#pragma once

#include "ascend_sim/shmem/state.h"

namespace ascend_sim::shmem {

enum class Way { Put, Get };

using Rows = non_contiguous_copy_param;

inline size_t span(const Rows &rows, uint32_t distance) {
    require(rows.repeat < 2 || distance >= rows.length, "the rows of a strided transfer overlap");
    return rows.repeat == 0 ? 0 : size_t{rows.repeat - 1} * distance + rows.length;
}

// Turns the operand that `pe` holds into its address here.
template <class T> void reach(Way way, T *&to, T *&from, const Rows &rows, int pe) {
    T *&operand = way == Way::Put ? to : from;
    operand = remote(operand, span(rows, way == Way::Put ? rows.dst_ld : rows.src_ld), pe);
}

inline Rows one_row(uint32_t count) { return {1, count, count, count}; }

template <class T> void load(T *to, const T *from, size_t count) {
    if (count == 0) return;
    touch(from, count * sizeof(T), false);
    std::memcpy(to, from, count * sizeof(T));
}

template <class T> void unload(T *to, const T *from, size_t count) { store(to, from, count * sizeof(T), core.registers.copy_sum); }

template <class T> void mte(Way way, T *to, T *from, T *buffer, uint32_t bytes, uint32_t count, int pe, uint32_t sync_id) {
    if (!core.vector) return;
    require(bytes >= sizeof(T), "the scratch of an MTE transfer holds no element, so the vendor divides by zero");
    reach(way, to, from, one_row(count), pe);
    const size_t chunk = bytes / sizeof(T);
    buffer = scratch(buffer, (count < chunk ? count : chunk) * sizeof(T));
    for (size_t done = 0; done < count; done += chunk) {
        if (done != 0) pass_flag(PIPE_MTE3, PIPE_MTE2, sync_id);
        const size_t part = count - done < chunk ? count - done : chunk;
        load(buffer, from + done, part);
        pass_flag(PIPE_MTE2, PIPE_MTE3, sync_id);
        unload(to + done, buffer, part);
    }
}

// All rows are staged at once, each on a line of its own, whatever the size of the scratch.
template <class T> void mte(Way way, T *to, T *from, T *buffer, uint32_t bytes, const Rows &rows, int pe, uint32_t sync_id) {
    if (!core.vector) return;
    const size_t pitch = round_to_line(rows.length * sizeof(T)) / sizeof(T);
    require(rows.repeat <= 4095, "a strided transfer has more than 4095 rows");
    require(rows.repeat * pitch * sizeof(T) <= round_to_line(bytes), "the rows of a strided transfer do not fit its scratch");
    reach(way, to, from, rows, pe);
    buffer = scratch(buffer, rows.repeat * pitch * sizeof(T));
    for (size_t row = 0; row < rows.repeat; ++row) load(buffer + row * pitch, from + row * rows.src_ld, rows.length);
    pass_flag(PIPE_MTE2, PIPE_MTE3, sync_id);
    for (size_t row = 0; row < rows.repeat; ++row) unload(to + row * rows.dst_ld, buffer + row * pitch, rows.length);
}

// Between a peer and the local buffer itself.
template <class T> void mte_direct(Way way, T *to, T *from, uint32_t count, int pe) {
    if (!core.vector) return;
    if (way == Way::Put) return unload(remote(to, count, pe), scratch(from, count * sizeof(T)), count);
    T *local = scratch(to, count * sizeof(T)), *source = remote(from, count, pe);
    // A kernel may poll this way.
    if (count != 0 && count * sizeof(T) <= 8) dcci(source, SINGLE_CACHE_LINE);
    load(local, source, count);
}

}  // namespace ascend_sim::shmem

// `SHAPE` is a count of elements, or rows.
#define ASCEND_SIM_SHMEM_STAGED(NAME, WAY, SHAPE)                                                                           \
    template <class T>                                                                                                     \
    ACLSHMEM_DEVICE void NAME(T *dst, T *src, T *buf, uint32_t ub_size, SHAPE shape, int pe, uint32_t sync_id) {           \
        ascend_sim::shmem::mte(ascend_sim::shmem::Way::WAY, dst, src, buf, ub_size, shape, pe, sync_id);                   \
    }                                                                                                                      \
    template <class T>                                                                                                     \
    ACLSHMEM_DEVICE void NAME(AscendC::GlobalTensor<T> dst, AscendC::GlobalTensor<T> src, AscendC::LocalTensor<T> buf,     \
                              SHAPE shape, int pe, uint32_t sync_id) {                                                     \
        using namespace ascend_sim::shmem;                                                                                 \
        mte(Way::WAY, start_of(dst), start_of(src), start_of(buf), buf.GetSize() * sizeof(T), shape, pe, sync_id);         \
    }

#define ASCEND_SIM_SHMEM_MTE(NAME, WAY, TO, FROM)                                                                           \
    ASCEND_SIM_SHMEM_STAGED(NAME, WAY, uint32_t)                                                                           \
    ASCEND_SIM_SHMEM_STAGED(NAME, WAY, const non_contiguous_copy_param &)                                                  \
    template <class T> ACLSHMEM_DEVICE void NAME(T *dst, T *src, uint32_t elem_size, int pe, uint32_t /* sync_id */) {     \
        ascend_sim::shmem::mte_direct(ascend_sim::shmem::Way::WAY, dst, src, elem_size, pe);                               \
    }                                                                                                                      \
    template <class T>                                                                                                     \
    ACLSHMEM_DEVICE void NAME(AscendC::TO<T> dst, AscendC::FROM<T> src, uint32_t elem_size, int pe, uint32_t /* sync_id */) { \
        using namespace ascend_sim::shmem;                                                                                 \
        mte_direct(Way::WAY, start_of(dst), start_of(src), elem_size, pe);                                                 \
    }

ASCEND_SIM_SHMEM_MTE(aclshmemx_mte_put_nbi, Put, GlobalTensor, LocalTensor)
ASCEND_SIM_SHMEM_MTE(aclshmemx_mte_get_nbi, Get, LocalTensor, GlobalTensor)

// None of these completes SDMA.
ACLSHMEM_DEVICE void aclshmem_quiet() { pipe_barrier(PIPE_ALL); }
ACLSHMEM_DEVICE void aclshmem_fence() { aclshmem_quiet(); }
#if ASCEND_SHMEM_RELEASE >= 105
ACLSHMEM_DEVICE void aclshmemx_mte_quiet() { aclshmem_quiet(); }
#endif
