// The barrier of a kernel's cores. `core/kernel/crew.rs` is the other side.
#pragma once

#include "ascend_sim/launch.h"

namespace ascend_sim {

extern "C" bool ascend_sim_meet(uint32_t blocks, bool is_mixed, bool is_vector, bool with_cubes);
extern "C" bool ascend_sim_check_ffts(uint64_t address);

// The 950 needs no address.
#ifdef ASCEND_SIM_SETS_FFTS
constexpr bool needs_ffts = false;
#else
constexpr bool needs_ffts = chip != 3510;
#endif

inline void meet(bool with_cubes) {
    if (!core.vector && !with_cubes) return;
    if (!ascend_sim_meet(core.blocks, core.mixed, core.vector, with_cubes)) throw Fault{};
    ascend_sim_drain();
}

}  // namespace ascend_sim

inline void set_ffts_base_addr(uint64_t address) { ascend_sim::core.registers.ffts = address; }

namespace AscendC {

inline void SetSyncBaseAddr(uint64_t address) { set_ffts_base_addr(address); }

template <bool isAIVOnly = true> void SyncAll() {
    if (isAIVOnly && !ascend_sim::core.vector) return;
    if (ascend_sim::needs_ffts && !ascend_sim::ascend_sim_check_ffts(ascend_sim::core.registers.ffts)) throw ascend_sim::Fault{};
    ascend_sim::require(isAIVOnly || ascend_sim::core.mixed,
                        "SyncAll<false> and aclshmem_barrier wait for both kinds of core, and this kernel is not mixed");
    ascend_sim::meet(!isAIVOnly);
}

}  // namespace AscendC
