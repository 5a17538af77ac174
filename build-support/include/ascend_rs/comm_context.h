// What a kernel needs to reach the other ranks: the table of their windows, and signals in those windows.
//
// `hccl::kernel` makes both. Define ASCEND_RS_NO_COMM_DEVICE_CONTEXT if PTO's own definition of the table
// is included before this file. A compiler for the host alone sees the table and the constants.
#pragma once

#include <cstddef>
#include <cstdint>

#ifndef ASCEND_RS_NO_COMM_DEVICE_CONTEXT
// It lies in device memory, so a launcher only passes its address on.
struct CommDeviceContext {
    uint64_t workSpace;
    uint64_t workSpaceSize;
    uint32_t rankId;
    uint32_t rankNum;
    // In bytes.
    uint64_t winSize;
    // Where each rank's window is mapped on this device.
    uint64_t windowsIn[64];
    uint64_t windowsOut[64];
};
#endif

static_assert(sizeof(CommDeviceContext) == 1056 && offsetof(CommDeviceContext, workSpace) == 0 &&
                  offsetof(CommDeviceContext, workSpaceSize) == 8 && offsetof(CommDeviceContext, rankId) == 16 &&
                  offsetof(CommDeviceContext, rankNum) == 20 && offsetof(CommDeviceContext, winSize) == 24 &&
                  offsetof(CommDeviceContext, windowsIn) == 32 && offsetof(CommDeviceContext, windowsOut) == 544,
              "CommDeviceContext is not laid out as hccl::kernel::Context writes it");

namespace ascend_rs {

// From one signal to the next, in int32_t. A core writes whole 64-byte lines back, so each signal has its own.
constexpr uint32_t SIGNAL_STRIDE = 16;

#if defined(__CCE__) || defined(__CCE_AICORE__) || defined(__NPU_ARCH__) || defined(__aicore__)

// The place in the window of `rank` that `local` has in this rank's window. Neither is checked.
template <class T>
__aicore__ inline __gm__ T *on_rank(const __gm__ CommDeviceContext *context, __gm__ T *local, uint32_t rank) {
    const uint64_t offset = reinterpret_cast<uint64_t>(local) - context->windowsIn[context->rankId];
    return reinterpret_cast<__gm__ T *>(context->windowsIn[rank] + offset);
}

// A view of a `SignalMatrix`, whose signals start at zero and count upwards. Rows and columns are not checked.
//
// A signal announces the copies that its core issued before it. Scalar stores need a dcci of their own first.
class Signals {
public:
    __aicore__ inline Signals(__gm__ int32_t *first, uint32_t columns) : first_(first), columns_(columns) {}

    // The same matrix in the window of `rank`. Call this on the view of this rank's own.
    __aicore__ inline Signals on_rank(const __gm__ CommDeviceContext *context, uint32_t rank) const {
        return Signals(ascend_rs::on_rank(context, first_, rank), columns_);
    }

    // For a signal that one core raises.
    __aicore__ inline void set(uint32_t row, uint32_t column, int32_t value) const {
        __gm__ int32_t *signal = at(row, column);
        drain();
        flush(signal);
        *static_cast<volatile __gm__ int32_t *>(signal) = value;
        flush(signal);
        dsb(DSB_DDR);
        pipe_barrier(PIPE_ALL);
    }

    // For a signal that several cores or ranks raise. It leaves the core's atomic stores set to int32 sums.
    __aicore__ inline void add(uint32_t row, uint32_t column, int32_t value) const {
        __gm__ int32_t *signal = at(row, column);
        drain();
// The compiler's pass for the host need not know the atomic instructions.
#if defined(__CCE_AICORE__) || defined(__NPU_ARCH__)
        set_st_atomic_cfg(ATOMIC_S32, ATOMIC_SUM);
        flush(signal);
        st_atomic<int32_t>(value, signal);
#endif
        flush(signal);
        dsb(DSB_DDR);
        pipe_barrier(PIPE_ALL);
    }

    // Whether the signal has reached `least`. If so, copies that are issued from now on see what it announces.
    __aicore__ inline bool test(uint32_t row, uint32_t column, int32_t least) const {
        __gm__ int32_t *signal = at(row, column);
        flush(signal);
        if (*static_cast<volatile __gm__ int32_t *>(signal) < least) return false;
        drain();
        return true;
    }

    // Spins until then, with no limit: only the host can give up, by aborting the stream.
    __aicore__ inline void wait(uint32_t row, uint32_t column, int32_t least) const {
        for (uint32_t polls = 1; !test(row, column, least); ++polls) {
            if (polls % 64 == 0) pipe_barrier(PIPE_ALL);
        }
    }

private:
    __aicore__ inline __gm__ int32_t *at(uint32_t row, uint32_t column) const {
        return first_ + (static_cast<uint64_t>(row) * columns_ + column) * SIGNAL_STRIDE;
    }

    // Finishes all that the core has issued.
    __aicore__ static inline void drain() {
        pipe_barrier(PIPE_ALL);
        dsb(DSB_DDR);
    }

    // Writes the line back and forgets it: nothing keeps a core's cache coherent. The empty statements keep
    // the compiler from dropping the instruction.
    __aicore__ static inline void flush(__gm__ int32_t *signal) {
        __asm__ __volatile__("");
        dcci(signal, cache_line_t::SINGLE_CACHE_LINE);
        __asm__ __volatile__("");
    }

    __gm__ int32_t *first_;
    uint32_t columns_;
};

#endif

}  // namespace ascend_rs
