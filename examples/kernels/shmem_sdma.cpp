// Row p of a symmetric table is PE p's. Each vector core has SDMA move its slice of a row to or from every other PE.
#include "acl/acl.h"
#include "kernel_operator.h"
#include "shmem.h"
#include "slices.h"

using namespace AscendC;

// The data does not pass through the core. This is only for the words that go to its queue.
constexpr uint64_t SCRATCH_AT = 1024;
constexpr uint32_t SCRATCH_BYTES = 64;

template <class T>
__global__ __aicore__ void exchange_kernel(GM_ADDR table, uint32_t count, bool is_put, uint32_t cores, bool notifies) {
    if ASCEND_IS_AIV {
        if (static_cast<uint32_t>(GetBlockIdx()) >= cores) return;
        const int me = aclshmem_my_pe(), pes = aclshmem_n_pes();
        const CoreSlice slice = slice_of(GetBlockIdx(), cores, count);
        __ubuf__ T *scratch = reinterpret_cast<__ubuf__ T *>(SCRATCH_AT);

        for (int turn = 1; turn < pes && slice.length != 0; ++turn) {
            const int pe = (me + turn) % pes;
            // The library moves one of the two addresses to the other PE's heap.
            __gm__ T *part = reinterpret_cast<__gm__ T *>(table) + static_cast<uint64_t>(is_put ? me : pe) * count + slice.start;
            if (is_put) {
                aclshmemx_sdma_put_nbi(part, part, scratch, SCRATCH_BYTES, slice.length, pe, EVENT_ID0);
            } else {
                aclshmemx_sdma_get_nbi(part, part, scratch, SCRATCH_BYTES, slice.length, pe, EVENT_ID0);
            }
            // All releases have the same version macros, but this macro came in 1.3.0, with the public quiet and the notifies.
#ifndef ACLSHMEM_GLOBAL_VECTOR
            aclshmemi_sdma_quiet(scratch, SCRATCH_BYTES, EVENT_ID0);  // That of 1.0.1 waits for one transfer.
#endif
        }

#ifdef ACLSHMEM_GLOBAL_VECTOR
        if (notifies) {
            // The host waits for every core, so one with no data records too.
            aclshmemx_sdma_notify_record(scratch, SCRATCH_BYTES, EVENT_ID0);
        } else if (slice.length != 0) {
            aclshmemx_sdma_quiet(scratch, SCRATCH_BYTES, EVENT_ID0);
        }
#else
        (void)notifies;  // `Shmem::notifies` refuses this release.
#endif
    }
}

template <class T> static int launch(T *table, uint32_t count, bool is_put, uint32_t cores, bool notifies, aclrtStream stream) {
    // A block has two vector cores, or one if the compiler sees that the kernel needs no cube. The spare ones do nothing.
    const uint32_t blocks = cores;
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
    exchange_kernel<T><<<blocks, nullptr, stream>>>((uint8_t *)table, count, is_put, cores, notifies);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}

extern "C" int quiet_int(int32_t *table, uint32_t count, bool is_put, uint32_t cores, uint32_t /* engine */, aclrtStream stream) {
    return launch(table, count, is_put, cores, false, stream);
}

extern "C" int notify_int(int32_t *table, uint32_t count, bool is_put, uint64_t cores, aclrtStream stream) {
    return launch(table, count, is_put, cores, true, stream);
}

extern "C" int quiet_uint8(uint8_t *table, uint32_t count, bool is_put, uint32_t cores, uint32_t /* engine */, aclrtStream stream) {
    return launch(table, count, is_put, cores, false, stream);
}

extern "C" int notify_uint8(uint8_t *table, uint32_t count, bool is_put, uint64_t cores, aclrtStream stream) {
    return launch(table, count, is_put, cores, true, stream);
}

extern "C" int quiet_int64(int64_t *table, uint32_t count, bool is_put, uint32_t cores, uint32_t /* engine */, aclrtStream stream) {
    return launch(table, count, is_put, cores, false, stream);
}

extern "C" int notify_int64(int64_t *table, uint32_t count, bool is_put, uint64_t cores, aclrtStream stream) {
    return launch(table, count, is_put, cores, true, stream);
}

extern "C" int quiet_fp32(float *table, uint32_t count, bool is_put, uint32_t cores, uint32_t /* engine */, aclrtStream stream) {
    return launch(table, count, is_put, cores, false, stream);
}

extern "C" int notify_fp32(float *table, uint32_t count, bool is_put, uint64_t cores, aclrtStream stream) {
    return launch(table, count, is_put, cores, true, stream);
}
