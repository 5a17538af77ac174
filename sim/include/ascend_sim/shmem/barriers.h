// The barrier of a team's kernels: the cores meet, one of them meets the other PEs, and the cores meet again.
#pragma once

#include "ascend_sim/shmem/state.h"

namespace ascend_sim::shmem {

extern "C" bool ascend_sim_shmem_barrier(Caller caller, int32_t team);

template <bool vectors_only> void meet_cores() {
#ifdef __CCE_AICORE_ENABLE_MIX__
    AscendC::SyncAll<vectors_only>();
#else
    // In a build for vector cores the library has a barrier of its own, which needs no FFTS.
    require(core.vector, "a SHMEM barrier does nothing in a kernel that has no vector core");
    meet(false);
#endif
}

template <bool vectors_only> void barrier(aclshmem_team_t team) {
    if (team == ACLSHMEM_TEAM_INVALID) return;
    live_team(team);
    meet_cores<vectors_only>();
    if (core.vector && core.index == 0) call(ascend_sim_shmem_barrier, team);
    meet_cores<vectors_only>();
}

}  // namespace ascend_sim::shmem

__aicore__ inline void util_set_ffts_config(uint64_t config) { AscendC::SetSyncBaseAddr(config); }

// The vector cores of this kernel meet, with no FFTS. It is internal, and the vendor's older examples call it.
ACLSHMEM_DEVICE void aclshmemi_barrier_core_soft() {
    ascend_sim::shmem::this_pe();
    ascend_sim::meet(false);
}

ACLSHMEM_DEVICE void aclshmem_barrier(aclshmem_team_t team) { ascend_sim::shmem::barrier<false>(team); }
ACLSHMEM_DEVICE void aclshmem_barrier_all() { aclshmem_barrier(ACLSHMEM_TEAM_WORLD); }
ACLSHMEM_DEVICE void aclshmemx_barrier_vec(aclshmem_team_t team) { ascend_sim::shmem::barrier<true>(team); }
ACLSHMEM_DEVICE void aclshmemx_barrier_all_vec() { aclshmemx_barrier_vec(ACLSHMEM_TEAM_WORLD); }

// Every release declares these for kernels, and none defines them.
ACLSHMEM_DEVICE void aclshmem_sync(aclshmem_team_t team) = delete;
ACLSHMEM_DEVICE void aclshmem_sync_all() = delete;
