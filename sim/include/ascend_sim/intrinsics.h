// The instructions that the compiler itself declares: a core's place, its pipes, its cache and atomic stores.
//
// A CPU's caches are coherent and its copies finish at once, so few of them move anything. They tell the
// checker what kernels order, and let a core that polls sleep. `core/kernel/signals.rs` is the other side.
// launch.h includes this at its end.
#pragma once

enum pipe_t { PIPE_S, PIPE_V, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_ALL, PIPE_FIX = 10 };
enum event_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };
enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
enum atomic_type_t { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8 };
enum atomic_op_t { ATOMIC_SUM };

namespace ascend_sim {

extern "C" {
bool ascend_sim_flush(const volatile void *address, bool whole_cache);
bool ascend_sim_store(const void *address, size_t bytes, bool atomic);
void ascend_sim_drain();
}

template <class T> constexpr atomic_type_t atomic_type() {
    if (std::is_same_v<T, float>) return ATOMIC_F32;
    if (std::is_same_v<T, half>) return ATOMIC_F16;
    if (std::is_same_v<T, int16_t>) return ATOMIC_S16;
    if (std::is_same_v<T, int32_t>) return ATOMIC_S32;
    return std::is_same_v<T, int8_t> ? ATOMIC_S8 : ATOMIC_NONE;
}

// Other threads and processes may add to the same elements.
template <class T> void add_atomically(T *to, const T *from, size_t count) {
    for (size_t index = 0; index < count; ++index) {
        if constexpr (std::is_integral_v<T>) {
            __atomic_fetch_add(to + index, from[index], __ATOMIC_SEQ_CST);
        } else {
            T old{}, sum{};
            do sum = old + from[index];
            while (!__atomic_compare_exchange(to + index, &old, &sum, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
        }
    }
}

// Writes to device memory, or adds to it if `sum` is a type.
template <class T> void store(T *to, const T *from, size_t bytes, int sum) {
    if (bytes == 0) return;
    if (sum != ATOMIC_NONE) {
        require(sum == atomic_type<T>(), "atomic adds are set up for another type than is stored");
        require((reinterpret_cast<uintptr_t>(to) | bytes) % sizeof(T) == 0, "an atomic add splits an element");
    }
    if (!ascend_sim_store(to, bytes, sum != ATOMIC_NONE)) throw Fault{};
    if constexpr (atomic_type<T>() != ATOMIC_NONE) {
        if (sum != ATOMIC_NONE) return add_atomically(to, from, bytes / sizeof(T));
    }
    std::memcpy(to, from, bytes);
}

// Sets or takes a flag. False if it already was that way.
inline bool turn_flag(pipe_t from, pipe_t to, event_t event, bool on) {
    const auto is_one = [](unsigned pipe) { return pipe < PIPE_ALL || pipe == PIPE_FIX; };
    require(is_one(from) && is_one(to) && static_cast<unsigned>(event) < 8, "a flag needs two pipes and an event below 8");
    uint8_t &flags = core.registers.flags[from][to];
    const bool was_on = (flags >> event & 1) != 0;
    flags ^= 1 << event;
    return was_on != on;
}

}  // namespace ascend_sim

// Unlike GetBlockIdx, this gives the three cores of a mixed block one number.
inline int64_t get_block_idx() { return ascend_sim::core.index / ascend_sim::core.sub_blocks; }
inline int64_t get_block_num() { return ascend_sim::core.blocks; }
inline int64_t get_subblockid() { return ascend_sim::core.sub_index; }
inline int64_t get_subblockdim() { return ascend_sim::core.sub_blocks; }

namespace ascend_sim {

// Not a macro, since programs give variables of their own the same names.
template <int64_t (*read)()> struct Builtin {
    operator int64_t() const { return read(); }
};

}  // namespace ascend_sim

inline constexpr ascend_sim::Builtin<get_block_idx> block_idx;
inline constexpr ascend_sim::Builtin<get_block_num> block_num;

inline void pipe_barrier(pipe_t pipe) {
    if (pipe == PIPE_ALL) ascend_sim::ascend_sim_drain();
}

inline void dsb(mem_dsb_t) { ascend_sim::ascend_sim_drain(); }

inline void set_flag(pipe_t from, pipe_t to, event_t event) {
    ascend_sim::require(ascend_sim::turn_flag(from, to, event, true), "a flag is set twice with no wait between");
}

inline void wait_flag(pipe_t from, pipe_t to, event_t event) {
    ascend_sim::require(ascend_sim::turn_flag(from, to, event, false), "a pipe waits for a flag that was not set");
    if (to == PIPE_S) ascend_sim::ascend_sim_drain();
}

inline void dcci(const volatile void *address, cache_line_t lines, dcci_dst_t target = CACHELINE_ALL) {
    if (target == CACHELINE_UB) return;
    if (!ascend_sim::ascend_sim_flush(address, lines == ENTIRE_DATA_CACHE)) throw ascend_sim::Fault{};
}

inline void set_st_atomic_cfg(atomic_type_t type, atomic_op_t) { ascend_sim::core.registers.store_sum = type; }

template <class T> void st_atomic(T value, T *address) {
    const int type = ascend_sim::core.registers.store_sum;
    ascend_sim::require(type != ATOMIC_NONE, "st_atomic needs set_st_atomic_cfg first");
    ascend_sim::store(address, &value, sizeof value, type);
}
