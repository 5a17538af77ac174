// What a core knows of its PE, its peers' heaps and its teams. `core/shmem/device.rs` is the other side.
#pragma once

#include "host/shmem_host_def.h"
#include "kernel_operator.h"

#define ACLSHMEM_DEVICE __inline__ ascend_sim_shmem_mark
#define ACLSHMEM_GLOBAL __global__ __aicore__
#if ASCEND_SHMEM_RELEASE >= 103
#define ACLSHMEM_GLOBAL_VECTOR [[bisheng::core_ratio(0, 1)]] __global__ __aicore__
#endif

constexpr uint64_t ACLSHMEM_INTERNAL_UB_BUF_START_ADDR = 188 * 1024;
constexpr uint32_t UB_ALIGN_SIZE = 32;

// `repeat` rows of `length` elements, whose starts are `src_ld` and `dst_ld` elements apart.
struct non_contiguous_copy_param {
    uint32_t repeat, length, src_ld, dst_ld;
};

#define ASCEND_SIM_SHMEM_COMPARABLE(DO)                                                                      \
    DO(float, float) DO(int8, int8_t) DO(int16, int16_t) DO(int32, int32_t) DO(int64, int64_t) DO(char, char) \
    DO(uint8, uint8_t) DO(uint16, uint16_t) DO(uint32, uint32_t) DO(uint64, uint64_t)
#define ASCEND_SIM_SHMEM_TYPES(DO) ASCEND_SIM_SHMEM_COMPARABLE(DO) DO(half, half) DO(double, double) DO(bfloat16, bfloat16_t)
#define ASCEND_SIM_SHMEM_BITS(DO) DO(8) DO(16) DO(32) DO(64) DO(128)

namespace ascend_sim::shmem {

// Otherwise kernels use instance 0, whichever is current on the host.
#if ASCEND_SHMEM_RELEASE >= 105 && defined(MULTI_INSTANCE)
constexpr bool chooses_instance = true;
#else
constexpr bool chooses_instance = false;
#endif

struct Pe {
    int32_t my_pe, n_pes;
    char *heap_base, *first_heap;
    size_t heap_size, stride;
    aclshmem_ub_config_t mte, sdma;
};

struct Team {
    int32_t start, stride, size, my_pe;
};

struct Caller {
    uint64_t release, instance;
};

// Each gives false if the core must end.
extern "C" {
bool ascend_sim_shmem_pe(Caller caller, Pe *pe, uint8_t *topo_list);
bool ascend_sim_shmem_team(Caller caller, int32_t handle, Team *team);
bool ascend_sim_shmem_check_remote(Caller caller, const void *address, size_t bytes, int32_t pe);
bool ascend_sim_shmem_configure(Caller caller, bool is_sdma, aclshmem_ub_config_t config);
}

// The state is the library's, so this is where code that was compiled for another release goes wrong.
template <class... Parameters, class... Arguments> void call(bool (*function)(Caller, Parameters...), Arguments... arguments) {
    require(!chooses_instance || core.registers.has_instance, "with MULTI_INSTANCE each core calls aclshmemx_instance_ctx_set first");
    if (!function({ASCEND_SHMEM_RELEASE, core.registers.instance}, arguments...)) throw Fault{};
}

inline Pe this_pe(uint8_t *topo_list = nullptr) {
    Pe pe{};
    call(ascend_sim_shmem_pe, &pe, topo_list);
    return pe;
}

// Its size is -1 if there is none.
inline Team find_team(int32_t handle) {
    Team team{0, 1, -1, -1};
    call(ascend_sim_shmem_team, handle, &team);
    return team;
}

inline Team live_team(int32_t handle) {
    const Team team = find_team(handle);
    require(team.size > 0, "a team's handle names no team of this PE");
    return team;
}

template <class T> T *translate(T *address, int pe) {
    const Pe own = this_pe();
    const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(own.heap_base);
    return reinterpret_cast<T *>(reinterpret_cast<uintptr_t>(own.first_heap) + pe * own.stride + offset);
}

// The operand of a call that `pe` holds.
template <class T> T *remote(T *address, size_t count, int pe) {
    call(ascend_sim_shmem_check_remote, address, count * sizeof(T), pe);
    return translate(address, pe);
}

template <class T> T *start_of(const AscendC::GlobalTensor<T> &tensor) { return const_cast<T *>(tensor.GetPhyAddr()); }

template <class T> T *start_of(const AscendC::LocalTensor<T> &tensor) { return LocalAddress(tensor.GetPhyAddr()); }

// Null if the pointer is not into the local buffer.
template <class T> T *in_local_buffer(T *pointer, size_t bytes) {
    const bool is_offset = reinterpret_cast<uintptr_t>(pointer) < LOCAL_BYTES;
    const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - (is_offset ? 0 : reinterpret_cast<uintptr_t>(local_buffer()));
    if (offset > LOCAL_BYTES) return nullptr;
    require(offset % 32 == 0, "a __ubuf__ operand is not 32-byte aligned");
    require(bytes <= LOCAL_BYTES - offset, "a __ubuf__ operand reaches past the end of the local buffer");
    return reinterpret_cast<T *>(local_buffer() + offset);
}

template <class T> T *scratch(T *pointer, size_t bytes) {
    T *start = in_local_buffer(pointer, bytes);
    require(start != nullptr, "a __ubuf__ operand is not in the local buffer");
    return start;
}

// The library's calls use their event for this, so the kernel must not hold it.
inline void pass_flag(pipe_t from, pipe_t to, uint32_t sync_id) {
    set_flag(from, to, event_t(sync_id));
    wait_flag(from, to, event_t(sync_id));
}

}  // namespace ascend_sim::shmem

// The vendor's examples read the staging from this. It is a copy, with no pointer but `heap_base`.
ACLSHMEM_DEVICE aclshmem_device_host_state_t *aclshmemi_get_state() {
    static thread_local aclshmem_device_host_state_t state;
    const ascend_sim::shmem::Pe pe = ascend_sim::shmem::this_pe(state.topo_list);
    state.mype = pe.my_pe, state.npes = pe.n_pes, state.heap_base = pe.heap_base, state.heap_size = pe.heap_size;
    state.is_aclshmem_initialized = state.is_aclshmem_created = true;
    state.mte_config = {pe.mte.aclshmem_ub, pe.mte.ub_size, pe.mte.sync_id};
    state.sdma_config = {pe.sdma.aclshmem_ub, pe.sdma.ub_size, pe.sdma.sync_id};
    return &state;
}

#if ASCEND_SHMEM_RELEASE >= 105 && defined(MULTI_INSTANCE)
ACLSHMEM_DEVICE void aclshmemx_instance_ctx_set(uint64_t instance_id) {
    ascend_sim::core.registers.instance = instance_id, ascend_sim::core.registers.has_instance = true;
}
#elif ASCEND_SHMEM_RELEASE >= 105
ACLSHMEM_DEVICE void aclshmemx_instance_ctx_set(uint64_t instance_id) = delete;
#endif

ACLSHMEM_DEVICE int aclshmem_my_pe() { return ascend_sim::shmem::this_pe().my_pe; }
ACLSHMEM_DEVICE int aclshmem_n_pes() { return ascend_sim::shmem::this_pe().n_pes; }
ACLSHMEM_DEVICE void *aclshmem_ptr(void *ptr, int pe) { return ascend_sim::shmem::translate(ptr, pe); }
ACLSHMEM_DEVICE int aclshmem_team_my_pe(aclshmem_team_t team) { return ascend_sim::shmem::find_team(team).my_pe; }
ACLSHMEM_DEVICE int aclshmem_team_n_pes(aclshmem_team_t team) { return ascend_sim::shmem::find_team(team).size; }

ACLSHMEM_DEVICE int aclshmem_team_pe_mapping(aclshmem_team_t team, int pe) {
    if (team == ACLSHMEM_TEAM_INVALID) return -1;
    const ascend_sim::shmem::Team found = ascend_sim::shmem::live_team(team);
    ascend_sim::require(pe >= 0, "a rank in a team is negative");
    return pe < found.size ? found.start + pe * found.stride : -1;
}

ACLSHMEM_DEVICE int aclshmem_team_translate_pe(aclshmem_team_t src_team, int src_pe, aclshmem_team_t dest_team) {
    const int pe = dest_team == ACLSHMEM_TEAM_INVALID ? -1 : aclshmem_team_pe_mapping(src_team, src_pe);
    if (pe < 0) return -1;
    const ascend_sim::shmem::Team to = ascend_sim::shmem::live_team(dest_team);
    const int rank = (pe - to.start) / to.stride;
    ascend_sim::require(pe >= to.start && rank < to.size && to.start + rank * to.stride == pe,
                        "aclshmem_team_translate_pe gives garbage for a PE that is not in the second team");
    return rank;
}

ACLSHMEM_DEVICE void aclshmemx_set_mte_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id) {
    using namespace ascend_sim::shmem;
    call(ascend_sim_shmem_configure, false, aclshmem_ub_config_t{static_cast<int64_t>(offset), ub_size, sync_id});
}

ACLSHMEM_DEVICE void aclshmemx_set_sdma_config(uint64_t offset, uint32_t ub_size, uint32_t sync_id) {
    using namespace ascend_sim::shmem;
    call(ascend_sim_shmem_configure, true, aclshmem_ub_config_t{static_cast<int64_t>(offset), ub_size, sync_id});
}
