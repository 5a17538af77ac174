// Ascend C's names for the instructions that order pipes, flush the cache and make stores atomic.
#pragma once

#include "ascend_sim/tensors.h"

namespace AscendC {

using TEventID = int8_t;

// The pipe that sets the flag, and the one that waits for it.
#define ASCEND_SIM_EVENT(from, to) from##_##to = PIPE_##from * 16 + PIPE_##to
#define ASCEND_SIM_EVENTS(one, other) ASCEND_SIM_EVENT(one, other), ASCEND_SIM_EVENT(other, one)
enum class HardEvent : uint8_t {
    ASCEND_SIM_EVENTS(S, V),
    ASCEND_SIM_EVENTS(S, MTE2),
    ASCEND_SIM_EVENTS(S, MTE3),
    ASCEND_SIM_EVENTS(V, M),
    ASCEND_SIM_EVENTS(V, MTE1),
    ASCEND_SIM_EVENTS(V, MTE2),
    ASCEND_SIM_EVENTS(V, MTE3),
    ASCEND_SIM_EVENTS(M, MTE1),
    ASCEND_SIM_EVENTS(M, MTE2),
    ASCEND_SIM_EVENTS(M, FIX),
    ASCEND_SIM_EVENTS(MTE1, MTE2),
    ASCEND_SIM_EVENTS(MTE1, MTE3),
    ASCEND_SIM_EVENTS(MTE1, FIX),
    ASCEND_SIM_EVENTS(MTE2, MTE3),
    ASCEND_SIM_EVENTS(MTE2, FIX),
    ASCEND_SIM_EVENT(V, V),
    ASCEND_SIM_EVENT(M, S),
    ASCEND_SIM_EVENT(FIX, S),
    ASCEND_SIM_EVENT(FIX, MTE3),
    ASCEND_SIM_EVENT(FIX, FIX),
};
#undef ASCEND_SIM_EVENTS
#undef ASCEND_SIM_EVENT

template <HardEvent event> void SetFlag(int32_t id) {
    set_flag(pipe_t(int(event) / 16), pipe_t(int(event) % 16), event_t(id));
}

template <HardEvent event> void WaitFlag(int32_t id) {
    wait_flag(pipe_t(int(event) / 16), pipe_t(int(event) % 16), event_t(id));
}

template <pipe_t pipe> void PipeBarrier() { pipe_barrier(pipe); }

enum class MemDsbT { ALL, DDR, UB, SEQ };
template <MemDsbT memory> void DataSyncBarrier() { dsb(mem_dsb_t(memory)); }

enum class CacheLine { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine lines, DcciDst target = DcciDst::CACHELINE_ALL>
void DataCacheCleanAndInvalid(const GlobalTensor<T> &tensor) {
    dcci(tensor.GetPhyAddr(), cache_line_t(lines), dcci_dst_t(target));
}

// From now on this core's copies to device memory add to what is there.
template <class T> void SetAtomicAdd() {
    static_assert(ascend_sim::atomic_type<T>() != ATOMIC_NONE, "atomic adds are simulated for float, half and int8 to int32");
    ascend_sim::core.registers.copy_sum = ascend_sim::atomic_type<T>();
}

inline void SetAtomicNone() { ascend_sim::core.registers.copy_sum = ATOMIC_NONE; }

enum class AtomicDtype { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8 };
enum class AtomicOp { ATOMIC_SUM };
template <AtomicDtype type, AtomicOp op> void SetStoreAtomicConfig() { set_st_atomic_cfg(atomic_type_t(type), atomic_op_t(op)); }

}  // namespace AscendC
