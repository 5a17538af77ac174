// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

use acl_sys::aclrtStream;

pub const ACLSHMEMI_SYNCBIT_SIZE: u32 = 64;
pub const ACLSHMEM_BARRIER_TG_DISSEM_KVAL: u32 = 8;
pub const ACLSHMEM_CORE_SYNC_COUNTER_SIZE: u32 = 64;
pub const ACLSHMEM_CORE_SYNC_POOL_SIZE: u32 = 18432;
pub const ACLSHMEM_CYCLE_PROF_FRAME_CNT: u32 = 1024;
pub const ACLSHMEM_CYCLE_PROF_MAX_BLOCK: u32 = 64;
pub const ACLSHMEM_EXTRA_SIZE: u32 = 6291456;
pub const ACLSHMEM_EXTRA_SIZE_UNALIGHED: u32 = 5242880;
pub const ACLSHMEM_EXTRA_SIZE_UNALIGNED: u32 = 5242880;
pub const ACLSHMEM_HEAP_ALIGNMENT_SIZE: u32 = 1073741824;
pub const ACLSHMEM_LOG_MAX_AIV_PER_NPU: u32 = 6;
pub const ACLSHMEM_MAX_AIV_PER_NPU: u32 = 48;
pub const ACLSHMEM_MAX_LOCAL_SIZE: u64 = 42949672960;
pub const ACLSHMEM_MAX_PES: u32 = 16384;
pub const ACLSHMEM_MAX_TEAMS: u32 = 2048;
pub const ACLSHMEM_PAGE_SIZE: u32 = 2097152;
pub const ACLSHMEM_RDMA_MTE_STAGING_UB_SIZE: u32 = 128;
pub const ACLSHMEM_SDMA_FLAG_LENGTH: u32 = 64;
pub const ACLSHMEM_SDMA_MAX_CHAN: u32 = 40;
pub const ACLSHMEM_SIGNAL_SIZE: u32 = 8;
pub const ACLSHMEM_STARS_NOTIFY_ADDR_OFFSET: u32 = 14336;
pub const ACLSHMEM_SYNCBIT_SIZE: u32 = 64;
pub const ACLSHMEM_UDMA_MTE_STAGING_UB_SIZE: u32 = 128;
pub const GLOBAL_STATE_SIZE: u32 = 4194304;
pub const L2_CACHELINE_SIZE: u32 = 512;
pub const SCALAR_DATA_CACHELINE_SIZE: u32 = 64;
pub const SVM_END_ADDR: u64 = 26387205324800;
pub const SVM_START_ADDR: u64 = 17592186044416;
pub const SYNC_ARRAY_SIZE: u32 = 2560;
pub const SYNC_COUNTERS_SIZE: u32 = 131072;
pub const SYNC_COUNTER_SIZE: u32 = 64;
pub const SYNC_LOG_MAX_PES: u32 = 5;
pub const SYNC_POOL_SIZE: u32 = 5242880;
pub const TEAM_CONFIG_PADDING: u32 = 48;
pub const ACLSHMEM_MAJOR_VERSION: u32 = 1;
pub const ACLSHMEM_MAX_IP_PORT_LEN: u32 = 64;
pub const ACLSHMEM_MAX_NAME_LEN: u32 = 256;
pub const ACLSHMEM_MINOR_VERSION: u32 = 1;
pub const ACLSHMEM_UNIQUEID_VERSION: u32 = 65672;
pub const ACLSHMEM_UNIQUE_ID_INNER_LEN: u32 = 124;
pub const ACLSHMEM_VENDOR_MAJOR_VER: u32 = 1;
pub const ACLSHMEM_VENDOR_MINOR_VER: u32 = 1;
pub const ACLSHMEM_VENDOR_PATCH_VER: u32 = 1;
pub const DEFAULT_TIMEOUT: u32 = 120;
pub type aclshmem_team_t = ::core::ffi::c_int;
pub type aclshmemi_sync_bit = [i32; 16usize];
pub type aclshmemx_sync_bit = [i32; 16usize];
pub type aclshmemx_team_uniqueid_t = u64;
pub const ACLSHMEM_CMP_EQ: aclshmem_cmp_op_type_t = 0;
pub const ACLSHMEM_CMP_NE: aclshmem_cmp_op_type_t = 1;
pub const ACLSHMEM_CMP_GT: aclshmem_cmp_op_type_t = 2;
pub const ACLSHMEM_CMP_GE: aclshmem_cmp_op_type_t = 3;
pub const ACLSHMEM_CMP_LT: aclshmem_cmp_op_type_t = 4;
pub const ACLSHMEM_CMP_LE: aclshmem_cmp_op_type_t = 5;
pub type aclshmem_cmp_op_type_t = ::core::ffi::c_uint;
pub const HOST_SIDE: aclshmem_mem_type_t = 0;
pub const DEVICE_SIDE: aclshmem_mem_type_t = 1;
pub type aclshmem_mem_type_t = ::core::ffi::c_uint;
pub const ACLSHMEM_SIGNAL_SET: aclshmem_signal_op_type_t = 0;
pub const ACLSHMEM_SIGNAL_ADD: aclshmem_signal_op_type_t = 1;
pub type aclshmem_signal_op_type_t = ::core::ffi::c_uint;
pub const ACLSHMEM_TEAM_INVALID: aclshmem_team_index_t = -1;
pub const ACLSHMEM_TEAM_WORLD: aclshmem_team_index_t = 0;
pub type aclshmem_team_index_t = ::core::ffi::c_int;
pub const ACLSHMEMI_OP_PUT: aclshmemi_op_t = 0;
pub const ACLSHMEMI_OP_P: aclshmemi_op_t = 1;
pub const ACLSHMEMI_OP_PUT_SIGNAL: aclshmemi_op_t = 2;
pub const ACLSHMEMI_OP_GET: aclshmemi_op_t = 3;
pub const ACLSHMEMI_OP_G: aclshmemi_op_t = 4;
pub type aclshmemi_op_t = ::core::ffi::c_uint;
pub const ACLSHMEM_DATA_OP_MTE: data_op_engine_type_t = 1;
pub const ACLSHMEM_DATA_OP_SDMA: data_op_engine_type_t = 2;
pub const ACLSHMEM_DATA_OP_ROCE: data_op_engine_type_t = 4;
pub const ACLSHMEM_DATA_OP_MAX: data_op_engine_type_t = 8;
pub const ACLSHMEM_DATA_OP_UDMA: data_op_engine_type_t = 8;
pub type data_op_engine_type_t = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_mte_config_t {
    pub aclshmem_ub: i64,
    pub ub_size: u32,
    pub sync_id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_mte_config_t",
    ][::core::mem::size_of::<aclshmem_mte_config_t>() - 16usize];
    [
        "Alignment of aclshmem_mte_config_t",
    ][::core::mem::align_of::<aclshmem_mte_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_mte_config_t::aclshmem_ub",
    ][::core::mem::offset_of!(aclshmem_mte_config_t, aclshmem_ub) - 0usize];
    [
        "Offset of field: aclshmem_mte_config_t::ub_size",
    ][::core::mem::offset_of!(aclshmem_mte_config_t, ub_size) - 8usize];
    [
        "Offset of field: aclshmem_mte_config_t::sync_id",
    ][::core::mem::offset_of!(aclshmem_mte_config_t, sync_id) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_prof_block_t {
    pub ccount: [i64; 1024usize],
    pub cycles: [i64; 1024usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_prof_block_t",
    ][::core::mem::size_of::<aclshmem_prof_block_t>() - 16384usize];
    [
        "Alignment of aclshmem_prof_block_t",
    ][::core::mem::align_of::<aclshmem_prof_block_t>() - 8usize];
    [
        "Offset of field: aclshmem_prof_block_t::ccount",
    ][::core::mem::offset_of!(aclshmem_prof_block_t, ccount) - 0usize];
    [
        "Offset of field: aclshmem_prof_block_t::cycles",
    ][::core::mem::offset_of!(aclshmem_prof_block_t, cycles) - 8192usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_prof_pe_t {
    pub pe_id: i32,
    pub block_prof: [aclshmem_prof_block_t; 64usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_prof_pe_t",
    ][::core::mem::size_of::<aclshmem_prof_pe_t>() - 1048584usize];
    [
        "Alignment of aclshmem_prof_pe_t",
    ][::core::mem::align_of::<aclshmem_prof_pe_t>() - 8usize];
    [
        "Offset of field: aclshmem_prof_pe_t::pe_id",
    ][::core::mem::offset_of!(aclshmem_prof_pe_t, pe_id) - 0usize];
    [
        "Offset of field: aclshmem_prof_pe_t::block_prof",
    ][::core::mem::offset_of!(aclshmem_prof_pe_t, block_prof) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_rdma_config_t {
    pub aclshmem_ub: i64,
    pub ub_size: u32,
    pub sync_id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_rdma_config_t",
    ][::core::mem::size_of::<aclshmem_rdma_config_t>() - 16usize];
    [
        "Alignment of aclshmem_rdma_config_t",
    ][::core::mem::align_of::<aclshmem_rdma_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_rdma_config_t::aclshmem_ub",
    ][::core::mem::offset_of!(aclshmem_rdma_config_t, aclshmem_ub) - 0usize];
    [
        "Offset of field: aclshmem_rdma_config_t::ub_size",
    ][::core::mem::offset_of!(aclshmem_rdma_config_t, ub_size) - 8usize];
    [
        "Offset of field: aclshmem_rdma_config_t::sync_id",
    ][::core::mem::offset_of!(aclshmem_rdma_config_t, sync_id) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_sdma_config_t {
    pub aclshmem_ub: i64,
    pub ub_size: u32,
    pub sync_id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_sdma_config_t",
    ][::core::mem::size_of::<aclshmem_sdma_config_t>() - 16usize];
    [
        "Alignment of aclshmem_sdma_config_t",
    ][::core::mem::align_of::<aclshmem_sdma_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_sdma_config_t::aclshmem_ub",
    ][::core::mem::offset_of!(aclshmem_sdma_config_t, aclshmem_ub) - 0usize];
    [
        "Offset of field: aclshmem_sdma_config_t::ub_size",
    ][::core::mem::offset_of!(aclshmem_sdma_config_t, ub_size) - 8usize];
    [
        "Offset of field: aclshmem_sdma_config_t::sync_id",
    ][::core::mem::offset_of!(aclshmem_sdma_config_t, sync_id) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_udma_config_t {
    pub aclshmem_ub: i64,
    pub ub_size: u32,
    pub sync_id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_udma_config_t",
    ][::core::mem::size_of::<aclshmem_udma_config_t>() - 16usize];
    [
        "Alignment of aclshmem_udma_config_t",
    ][::core::mem::align_of::<aclshmem_udma_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_udma_config_t::aclshmem_ub",
    ][::core::mem::offset_of!(aclshmem_udma_config_t, aclshmem_ub) - 0usize];
    [
        "Offset of field: aclshmem_udma_config_t::ub_size",
    ][::core::mem::offset_of!(aclshmem_udma_config_t, ub_size) - 8usize];
    [
        "Offset of field: aclshmem_udma_config_t::sync_id",
    ][::core::mem::offset_of!(aclshmem_udma_config_t, sync_id) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_team_config_t {
    pub version: i32,
    pub num_contexts: i32,
    pub uniqueid: aclshmemx_team_uniqueid_t,
    pub padding: [::core::ffi::c_char; 48usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_team_config_t",
    ][::core::mem::size_of::<aclshmem_team_config_t>() - 64usize];
    [
        "Alignment of aclshmem_team_config_t",
    ][::core::mem::align_of::<aclshmem_team_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_team_config_t::version",
    ][::core::mem::offset_of!(aclshmem_team_config_t, version) - 0usize];
    [
        "Offset of field: aclshmem_team_config_t::num_contexts",
    ][::core::mem::offset_of!(aclshmem_team_config_t, num_contexts) - 4usize];
    [
        "Offset of field: aclshmem_team_config_t::uniqueid",
    ][::core::mem::offset_of!(aclshmem_team_config_t, uniqueid) - 8usize];
    [
        "Offset of field: aclshmem_team_config_t::padding",
    ][::core::mem::offset_of!(aclshmem_team_config_t, padding) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmemx_team_t {
    pub mype: ::core::ffi::c_int,
    pub start: ::core::ffi::c_int,
    pub stride: ::core::ffi::c_int,
    pub size: ::core::ffi::c_int,
    pub team_idx: ::core::ffi::c_int,
    pub config: aclshmem_team_config_t,
    pub pe_mapping: [i32; 32768usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmemx_team_t",
    ][::core::mem::size_of::<aclshmemx_team_t>() - 131160usize];
    [
        "Alignment of aclshmemx_team_t",
    ][::core::mem::align_of::<aclshmemx_team_t>() - 8usize];
    [
        "Offset of field: aclshmemx_team_t::mype",
    ][::core::mem::offset_of!(aclshmemx_team_t, mype) - 0usize];
    [
        "Offset of field: aclshmemx_team_t::start",
    ][::core::mem::offset_of!(aclshmemx_team_t, start) - 4usize];
    [
        "Offset of field: aclshmemx_team_t::stride",
    ][::core::mem::offset_of!(aclshmemx_team_t, stride) - 8usize];
    [
        "Offset of field: aclshmemx_team_t::size",
    ][::core::mem::offset_of!(aclshmemx_team_t, size) - 12usize];
    [
        "Offset of field: aclshmemx_team_t::team_idx",
    ][::core::mem::offset_of!(aclshmemx_team_t, team_idx) - 16usize];
    [
        "Offset of field: aclshmemx_team_t::config",
    ][::core::mem::offset_of!(aclshmemx_team_t, config) - 24usize];
    [
        "Offset of field: aclshmemx_team_t::pe_mapping",
    ][::core::mem::offset_of!(aclshmemx_team_t, pe_mapping) - 88usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_device_host_state_t {
    pub version: ::core::ffi::c_int,
    pub mype: ::core::ffi::c_int,
    pub npes: ::core::ffi::c_int,
    pub heap_base: *mut ::core::ffi::c_void,
    pub host_heap_base: *mut ::core::ffi::c_void,
    pub p2p_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub p2p_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub topo_list: [u8; 16384usize],
    pub heap_size: usize,
    pub team_pools: [*mut aclshmemx_team_t; 2048usize],
    pub sync_pool: u64,
    pub sync_counter: u64,
    pub core_sync_pool: u64,
    pub core_sync_counter: u64,
    pub is_aclshmem_initialized: bool,
    pub is_aclshmem_created: bool,
    pub mte_config: aclshmem_mte_config_t,
    pub sdma_config: aclshmem_sdma_config_t,
    pub rdma_config: aclshmem_rdma_config_t,
    pub udma_config: aclshmem_udma_config_t,
    pub qp_info: u64,
    pub sdma_workspace_addr: u64,
    pub profs: *mut aclshmem_prof_pe_t,
    pub signal_addr: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_device_host_state_t",
    ][::core::mem::size_of::<aclshmem_device_host_state_t>() - 32992usize];
    [
        "Alignment of aclshmem_device_host_state_t",
    ][::core::mem::align_of::<aclshmem_device_host_state_t>() - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::version",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, version) - 0usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mype",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, mype) - 4usize];
    [
        "Offset of field: aclshmem_device_host_state_t::npes",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, npes) - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, heap_base) - 16usize];
    [
        "Offset of field: aclshmem_device_host_state_t::host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, host_heap_base) - 24usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, p2p_device_heap_base)
        - 32usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, rdma_device_heap_base)
        - 40usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sdma_device_heap_base)
        - 48usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, p2p_host_heap_base)
        - 56usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, rdma_host_heap_base)
        - 64usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sdma_host_heap_base)
        - 72usize];
    [
        "Offset of field: aclshmem_device_host_state_t::topo_list",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, topo_list) - 80usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_size",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, heap_size) - 16464usize];
    [
        "Offset of field: aclshmem_device_host_state_t::team_pools",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, team_pools) - 16472usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sync_pool) - 32856usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sync_counter) - 32864usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, core_sync_pool)
        - 32872usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, core_sync_counter)
        - 32880usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_initialized",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, is_aclshmem_initialized)
        - 32888usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_created",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, is_aclshmem_created)
        - 32889usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mte_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, mte_config) - 32896usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sdma_config) - 32912usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, rdma_config) - 32928usize];
    [
        "Offset of field: aclshmem_device_host_state_t::udma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, udma_config) - 32944usize];
    [
        "Offset of field: aclshmem_device_host_state_t::qp_info",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, qp_info) - 32960usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_workspace_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, sdma_workspace_addr)
        - 32968usize];
    [
        "Offset of field: aclshmem_device_host_state_t::profs",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, profs) - 32976usize];
    [
        "Offset of field: aclshmem_device_host_state_t::signal_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t, signal_addr) - 32984usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_handle_t {
    pub team_id: aclshmem_team_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclshmem_handle_t"][::core::mem::size_of::<aclshmem_handle_t>() - 4usize];
    [
        "Alignment of aclshmem_handle_t",
    ][::core::mem::align_of::<aclshmem_handle_t>() - 4usize];
    [
        "Offset of field: aclshmem_handle_t::team_id",
    ][::core::mem::offset_of!(aclshmem_handle_t, team_id) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_host_state_t {
    pub default_stream: *mut ::core::ffi::c_void,
    pub default_event_id: i8,
    pub default_block_num: u32,
    pub notify_arr: [*mut ::core::ffi::c_void; 48usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_host_state_t",
    ][::core::mem::size_of::<aclshmem_host_state_t>() - 400usize];
    [
        "Alignment of aclshmem_host_state_t",
    ][::core::mem::align_of::<aclshmem_host_state_t>() - 8usize];
    [
        "Offset of field: aclshmem_host_state_t::default_stream",
    ][::core::mem::offset_of!(aclshmem_host_state_t, default_stream) - 0usize];
    [
        "Offset of field: aclshmem_host_state_t::default_event_id",
    ][::core::mem::offset_of!(aclshmem_host_state_t, default_event_id) - 8usize];
    [
        "Offset of field: aclshmem_host_state_t::default_block_num",
    ][::core::mem::offset_of!(aclshmem_host_state_t, default_block_num) - 12usize];
    [
        "Offset of field: aclshmem_host_state_t::notify_arr",
    ][::core::mem::offset_of!(aclshmem_host_state_t, notify_arr) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_instance_ctx {
    pub id: u64,
    pub instance: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_instance_ctx",
    ][::core::mem::size_of::<aclshmem_instance_ctx>() - 16usize];
    [
        "Alignment of aclshmem_instance_ctx",
    ][::core::mem::align_of::<aclshmem_instance_ctx>() - 8usize];
    [
        "Offset of field: aclshmem_instance_ctx::id",
    ][::core::mem::offset_of!(aclshmem_instance_ctx, id) - 0usize];
    [
        "Offset of field: aclshmem_instance_ctx::instance",
    ][::core::mem::offset_of!(aclshmem_instance_ctx, instance) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_ub_config_t {
    pub aclshmem_ub: i64,
    pub ub_size: u32,
    pub sync_id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_ub_config_t",
    ][::core::mem::size_of::<aclshmem_ub_config_t>() - 16usize];
    [
        "Alignment of aclshmem_ub_config_t",
    ][::core::mem::align_of::<aclshmem_ub_config_t>() - 8usize];
    [
        "Offset of field: aclshmem_ub_config_t::aclshmem_ub",
    ][::core::mem::offset_of!(aclshmem_ub_config_t, aclshmem_ub) - 0usize];
    [
        "Offset of field: aclshmem_ub_config_t::ub_size",
    ][::core::mem::offset_of!(aclshmem_ub_config_t, ub_size) - 8usize];
    [
        "Offset of field: aclshmem_ub_config_t::sync_id",
    ][::core::mem::offset_of!(aclshmem_ub_config_t, sync_id) - 12usize];
};
pub const NO_NBI: aclshmem_block_mode_t = 0;
pub const NBI: aclshmem_block_mode_t = 1;
pub type aclshmem_block_mode_t = ::core::ffi::c_uint;
pub type Result = i32;
pub type aclshmem_decrypt_handler = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: *const ::core::ffi::c_char,
        arg2: usize,
        arg3: *mut ::core::ffi::c_char,
        arg4: *mut usize,
    ) -> ::core::ffi::c_int,
>;
pub const ACLSHMEM_NOT_SUPPORTED: aclshmem_error_code_t = -100;
pub const ACLSHMEM_UNDER_API_UNLOAD: aclshmem_error_code_t = -11;
pub const ACLSHMEM_INNER_TIMEOUT: aclshmem_error_code_t = -10;
pub const ACLSHMEM_DL_FUNC_FAILED: aclshmem_error_code_t = -9;
pub const ACLSHMEM_MALLOC_FAILED: aclshmem_error_code_t = -8;
pub const ACLSHMEM_TIMEOUT_ERROR: aclshmem_error_code_t = -7;
pub const ACLSHMEM_BOOTSTRAP_ERROR: aclshmem_error_code_t = -6;
pub const ACLSHMEM_NOT_INITED: aclshmem_error_code_t = -5;
pub const ACLSHMEM_INNER_ERROR: aclshmem_error_code_t = -4;
pub const ACLSHMEM_SMEM_ERROR: aclshmem_error_code_t = -3;
pub const ACLSHMEM_INVALID_VALUE: aclshmem_error_code_t = -2;
pub const ACLSHMEM_INVALID_PARAM: aclshmem_error_code_t = -1;
pub const ACLSHMEM_SUCCESS: aclshmem_error_code_t = 0;
pub type aclshmem_error_code_t = ::core::ffi::c_int;
pub const ACLSHMEM_TRANSPORT_MTE: aclshmem_transport_t = 1;
pub const ACLSHMEM_TRANSPORT_ROCE: aclshmem_transport_t = 2;
pub const ACLSHMEM_TRANSPORT_SDMA: aclshmem_transport_t = 4;
pub const ACLSHMEM_TRANSPORT_UDMA: aclshmem_transport_t = 8;
pub type aclshmem_transport_t = ::core::ffi::c_uchar;
pub const ACLSHMEMX_INIT_WITH_DEFAULT: aclshmemx_bootstrap_t = 1;
pub const ACLSHMEMX_INIT_WITH_MPI: aclshmemx_bootstrap_t = 2;
pub const ACLSHMEMX_INIT_WITH_UNIQUEID: aclshmemx_bootstrap_t = 8;
pub const ACLSHMEMX_INIT_MAX: aclshmemx_bootstrap_t = -2147483648;
pub type aclshmemx_bootstrap_t = ::core::ffi::c_int;
pub const ACLSHMEM_STATUS_NOT_INITIALIZED: aclshmemx_init_status_t = 0;
pub const ACLSHMEM_STATUS_SHM_CREATED: aclshmemx_init_status_t = 1;
pub const ACLSHMEM_STATUS_IS_INITIALIZED: aclshmemx_init_status_t = 2;
pub const ACLSHMEM_STATUS_INVALID: aclshmemx_init_status_t = 2147483647;
pub type aclshmemx_init_status_t = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_init_optional_attr_t {
    pub version: ::core::ffi::c_int,
    pub data_op_engine_type: data_op_engine_type_t,
    pub shm_init_timeout: u32,
    pub shm_create_timeout: u32,
    pub control_operation_timeout: u32,
    pub sockFd: i32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_init_optional_attr_t",
    ][::core::mem::size_of::<aclshmem_init_optional_attr_t>() - 24usize];
    [
        "Alignment of aclshmem_init_optional_attr_t",
    ][::core::mem::align_of::<aclshmem_init_optional_attr_t>() - 4usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::version",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, version) - 0usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::data_op_engine_type",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, data_op_engine_type)
        - 4usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::shm_init_timeout",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, shm_init_timeout) - 8usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::shm_create_timeout",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, shm_create_timeout)
        - 12usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::control_operation_timeout",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, control_operation_timeout)
        - 16usize];
    [
        "Offset of field: aclshmem_init_optional_attr_t::sockFd",
    ][::core::mem::offset_of!(aclshmem_init_optional_attr_t, sockFd) - 20usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmemx_init_attr_t {
    pub my_pe: ::core::ffi::c_int,
    pub n_pes: ::core::ffi::c_int,
    pub ip_port: [::core::ffi::c_char; 64usize],
    pub local_mem_size: u64,
    pub option_attr: aclshmem_init_optional_attr_t,
    pub comm_args: *mut ::core::ffi::c_void,
    pub instance_id: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmemx_init_attr_t",
    ][::core::mem::size_of::<aclshmemx_init_attr_t>() - 120usize];
    [
        "Alignment of aclshmemx_init_attr_t",
    ][::core::mem::align_of::<aclshmemx_init_attr_t>() - 8usize];
    [
        "Offset of field: aclshmemx_init_attr_t::my_pe",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, my_pe) - 0usize];
    [
        "Offset of field: aclshmemx_init_attr_t::n_pes",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, n_pes) - 4usize];
    [
        "Offset of field: aclshmemx_init_attr_t::ip_port",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, ip_port) - 8usize];
    [
        "Offset of field: aclshmemx_init_attr_t::local_mem_size",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, local_mem_size) - 72usize];
    [
        "Offset of field: aclshmemx_init_attr_t::option_attr",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, option_attr) - 80usize];
    [
        "Offset of field: aclshmemx_init_attr_t::comm_args",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, comm_args) - 104usize];
    [
        "Offset of field: aclshmemx_init_attr_t::instance_id",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t, instance_id) - 112usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmemx_uniqueid_t {
    pub version: i32,
    pub my_pe: ::core::ffi::c_int,
    pub n_pes: ::core::ffi::c_int,
    pub internal: [::core::ffi::c_char; 124usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmemx_uniqueid_t",
    ][::core::mem::size_of::<aclshmemx_uniqueid_t>() - 136usize];
    [
        "Alignment of aclshmemx_uniqueid_t",
    ][::core::mem::align_of::<aclshmemx_uniqueid_t>() - 4usize];
    [
        "Offset of field: aclshmemx_uniqueid_t::version",
    ][::core::mem::offset_of!(aclshmemx_uniqueid_t, version) - 0usize];
    [
        "Offset of field: aclshmemx_uniqueid_t::my_pe",
    ][::core::mem::offset_of!(aclshmemx_uniqueid_t, my_pe) - 4usize];
    [
        "Offset of field: aclshmemx_uniqueid_t::n_pes",
    ][::core::mem::offset_of!(aclshmemx_uniqueid_t, n_pes) - 8usize];
    [
        "Offset of field: aclshmemx_uniqueid_t::internal",
    ][::core::mem::offset_of!(aclshmemx_uniqueid_t, internal) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmemx_init_attr_t_v1_0 {
    pub my_pe: ::core::ffi::c_int,
    pub n_pes: ::core::ffi::c_int,
    pub ip_port: [::core::ffi::c_char; 64usize],
    pub local_mem_size: u64,
    pub option_attr: aclshmem_init_optional_attr_t,
    pub comm_args: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmemx_init_attr_t",
    ][::core::mem::size_of::<aclshmemx_init_attr_t_v1_0>() - 112usize];
    [
        "Alignment of aclshmemx_init_attr_t",
    ][::core::mem::align_of::<aclshmemx_init_attr_t_v1_0>() - 8usize];
    [
        "Offset of field: aclshmemx_init_attr_t::my_pe",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, my_pe) - 0usize];
    [
        "Offset of field: aclshmemx_init_attr_t::n_pes",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, n_pes) - 4usize];
    [
        "Offset of field: aclshmemx_init_attr_t::ip_port",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, ip_port) - 8usize];
    [
        "Offset of field: aclshmemx_init_attr_t::local_mem_size",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, local_mem_size) - 72usize];
    [
        "Offset of field: aclshmemx_init_attr_t::option_attr",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, option_attr) - 80usize];
    [
        "Offset of field: aclshmemx_init_attr_t::comm_args",
    ][::core::mem::offset_of!(aclshmemx_init_attr_t_v1_0, comm_args) - 104usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_device_host_state_t_v1_0 {
    pub version: ::core::ffi::c_int,
    pub mype: ::core::ffi::c_int,
    pub npes: ::core::ffi::c_int,
    pub heap_base: *mut ::core::ffi::c_void,
    pub host_heap_base: *mut ::core::ffi::c_void,
    pub p2p_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub p2p_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub topo_list: [u8; 16384usize],
    pub heap_size: usize,
    pub team_pools: [*mut aclshmemx_team_t; 2048usize],
    pub sync_pool: u64,
    pub sync_counter: u64,
    pub core_sync_pool: u64,
    pub core_sync_counter: u64,
    pub is_aclshmem_initialized: bool,
    pub is_aclshmem_created: bool,
    pub mte_config: aclshmem_mte_config_t,
    pub sdma_config: aclshmem_sdma_config_t,
    pub qp_info: u64,
    pub sdma_workspace_addr: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_device_host_state_t",
    ][::core::mem::size_of::<aclshmem_device_host_state_t_v1_0>() - 32944usize];
    [
        "Alignment of aclshmem_device_host_state_t",
    ][::core::mem::align_of::<aclshmem_device_host_state_t_v1_0>() - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::version",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, version) - 0usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mype",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, mype) - 4usize];
    [
        "Offset of field: aclshmem_device_host_state_t::npes",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, npes) - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, heap_base) - 16usize];
    [
        "Offset of field: aclshmem_device_host_state_t::host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, host_heap_base)
        - 24usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, p2p_device_heap_base)
        - 32usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, rdma_device_heap_base)
        - 40usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sdma_device_heap_base)
        - 48usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, p2p_host_heap_base)
        - 56usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, rdma_host_heap_base)
        - 64usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sdma_host_heap_base)
        - 72usize];
    [
        "Offset of field: aclshmem_device_host_state_t::topo_list",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, topo_list) - 80usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_size",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, heap_size)
        - 16464usize];
    [
        "Offset of field: aclshmem_device_host_state_t::team_pools",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, team_pools)
        - 16472usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sync_pool)
        - 32856usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sync_counter)
        - 32864usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, core_sync_pool)
        - 32872usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, core_sync_counter)
        - 32880usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_initialized",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, is_aclshmem_initialized)
        - 32888usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_created",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, is_aclshmem_created)
        - 32889usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mte_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, mte_config)
        - 32896usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sdma_config)
        - 32912usize];
    [
        "Offset of field: aclshmem_device_host_state_t::qp_info",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, qp_info) - 32928usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_workspace_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_0, sdma_workspace_addr)
        - 32936usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_host_state_t_v1_0 {
    pub default_stream: *mut ::core::ffi::c_void,
    pub default_event_id: i8,
    pub default_block_num: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_host_state_t",
    ][::core::mem::size_of::<aclshmem_host_state_t_v1_0>() - 16usize];
    [
        "Alignment of aclshmem_host_state_t",
    ][::core::mem::align_of::<aclshmem_host_state_t_v1_0>() - 8usize];
    [
        "Offset of field: aclshmem_host_state_t::default_stream",
    ][::core::mem::offset_of!(aclshmem_host_state_t_v1_0, default_stream) - 0usize];
    [
        "Offset of field: aclshmem_host_state_t::default_event_id",
    ][::core::mem::offset_of!(aclshmem_host_state_t_v1_0, default_event_id) - 8usize];
    [
        "Offset of field: aclshmem_host_state_t::default_block_num",
    ][::core::mem::offset_of!(aclshmem_host_state_t_v1_0, default_block_num) - 12usize];
};
pub const ACLSHMEM_CYCLE_PROF_FRAME_CNT_v1_3: u32 = 32;
pub const ACLSHMEM_CYCLE_PROF_MAX_BLOCK_v1_3: u32 = 32;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_prof_block_t_v1_3 {
    pub ccount: [i64; 32usize],
    pub cycles: [i64; 32usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_prof_block_t",
    ][::core::mem::size_of::<aclshmem_prof_block_t_v1_3>() - 512usize];
    [
        "Alignment of aclshmem_prof_block_t",
    ][::core::mem::align_of::<aclshmem_prof_block_t_v1_3>() - 8usize];
    [
        "Offset of field: aclshmem_prof_block_t::ccount",
    ][::core::mem::offset_of!(aclshmem_prof_block_t_v1_3, ccount) - 0usize];
    [
        "Offset of field: aclshmem_prof_block_t::cycles",
    ][::core::mem::offset_of!(aclshmem_prof_block_t_v1_3, cycles) - 256usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_prof_pe_t_v1_3 {
    pub pe_id: i32,
    pub block_prof: [aclshmem_prof_block_t_v1_3; 32usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_prof_pe_t",
    ][::core::mem::size_of::<aclshmem_prof_pe_t_v1_3>() - 16392usize];
    [
        "Alignment of aclshmem_prof_pe_t",
    ][::core::mem::align_of::<aclshmem_prof_pe_t_v1_3>() - 8usize];
    [
        "Offset of field: aclshmem_prof_pe_t::pe_id",
    ][::core::mem::offset_of!(aclshmem_prof_pe_t_v1_3, pe_id) - 0usize];
    [
        "Offset of field: aclshmem_prof_pe_t::block_prof",
    ][::core::mem::offset_of!(aclshmem_prof_pe_t_v1_3, block_prof) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_device_host_state_t_v1_3 {
    pub version: ::core::ffi::c_int,
    pub mype: ::core::ffi::c_int,
    pub npes: ::core::ffi::c_int,
    pub heap_base: *mut ::core::ffi::c_void,
    pub host_heap_base: *mut ::core::ffi::c_void,
    pub p2p_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub p2p_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub topo_list: [u8; 16384usize],
    pub heap_size: usize,
    pub team_pools: [*mut aclshmemx_team_t; 2048usize],
    pub sync_pool: u64,
    pub sync_counter: u64,
    pub core_sync_pool: u64,
    pub core_sync_counter: u64,
    pub is_aclshmem_initialized: bool,
    pub is_aclshmem_created: bool,
    pub mte_config: aclshmem_mte_config_t,
    pub sdma_config: aclshmem_sdma_config_t,
    pub rdma_config: aclshmem_rdma_config_t,
    pub qp_info: u64,
    pub sdma_workspace_addr: u64,
    pub profs: *mut aclshmem_prof_pe_t_v1_3,
    pub signal_addr: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_device_host_state_t",
    ][::core::mem::size_of::<aclshmem_device_host_state_t_v1_3>() - 32976usize];
    [
        "Alignment of aclshmem_device_host_state_t",
    ][::core::mem::align_of::<aclshmem_device_host_state_t_v1_3>() - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::version",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, version) - 0usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mype",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, mype) - 4usize];
    [
        "Offset of field: aclshmem_device_host_state_t::npes",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, npes) - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, heap_base) - 16usize];
    [
        "Offset of field: aclshmem_device_host_state_t::host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, host_heap_base)
        - 24usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, p2p_device_heap_base)
        - 32usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, rdma_device_heap_base)
        - 40usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sdma_device_heap_base)
        - 48usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, p2p_host_heap_base)
        - 56usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, rdma_host_heap_base)
        - 64usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sdma_host_heap_base)
        - 72usize];
    [
        "Offset of field: aclshmem_device_host_state_t::topo_list",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, topo_list) - 80usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_size",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, heap_size)
        - 16464usize];
    [
        "Offset of field: aclshmem_device_host_state_t::team_pools",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, team_pools)
        - 16472usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sync_pool)
        - 32856usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sync_counter)
        - 32864usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, core_sync_pool)
        - 32872usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, core_sync_counter)
        - 32880usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_initialized",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, is_aclshmem_initialized)
        - 32888usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_created",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, is_aclshmem_created)
        - 32889usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mte_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, mte_config)
        - 32896usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sdma_config)
        - 32912usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, rdma_config)
        - 32928usize];
    [
        "Offset of field: aclshmem_device_host_state_t::qp_info",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, qp_info) - 32944usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_workspace_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, sdma_workspace_addr)
        - 32952usize];
    [
        "Offset of field: aclshmem_device_host_state_t::profs",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, profs) - 32960usize];
    [
        "Offset of field: aclshmem_device_host_state_t::signal_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_3, signal_addr)
        - 32968usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclshmem_device_host_state_t_v1_5 {
    pub version: ::core::ffi::c_int,
    pub mype: ::core::ffi::c_int,
    pub npes: ::core::ffi::c_int,
    pub heap_base: *mut ::core::ffi::c_void,
    pub host_heap_base: *mut ::core::ffi::c_void,
    pub p2p_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_device_heap_base: *mut *mut ::core::ffi::c_void,
    pub p2p_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub rdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub sdma_host_heap_base: *mut *mut ::core::ffi::c_void,
    pub topo_list: [u8; 16384usize],
    pub heap_size: usize,
    pub team_pools: [*mut aclshmemx_team_t; 2048usize],
    pub sync_pool: u64,
    pub sync_counter: u64,
    pub core_sync_pool: u64,
    pub core_sync_counter: u64,
    pub is_aclshmem_initialized: bool,
    pub is_aclshmem_created: bool,
    pub mte_config: aclshmem_mte_config_t,
    pub sdma_config: aclshmem_sdma_config_t,
    pub rdma_config: aclshmem_rdma_config_t,
    pub qp_info: u64,
    pub sdma_workspace_addr: u64,
    pub profs: *mut aclshmem_prof_pe_t,
    pub signal_addr: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclshmem_device_host_state_t",
    ][::core::mem::size_of::<aclshmem_device_host_state_t_v1_5>() - 32976usize];
    [
        "Alignment of aclshmem_device_host_state_t",
    ][::core::mem::align_of::<aclshmem_device_host_state_t_v1_5>() - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::version",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, version) - 0usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mype",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, mype) - 4usize];
    [
        "Offset of field: aclshmem_device_host_state_t::npes",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, npes) - 8usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, heap_base) - 16usize];
    [
        "Offset of field: aclshmem_device_host_state_t::host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, host_heap_base)
        - 24usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, p2p_device_heap_base)
        - 32usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, rdma_device_heap_base)
        - 40usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_device_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sdma_device_heap_base)
        - 48usize];
    [
        "Offset of field: aclshmem_device_host_state_t::p2p_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, p2p_host_heap_base)
        - 56usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, rdma_host_heap_base)
        - 64usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_host_heap_base",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sdma_host_heap_base)
        - 72usize];
    [
        "Offset of field: aclshmem_device_host_state_t::topo_list",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, topo_list) - 80usize];
    [
        "Offset of field: aclshmem_device_host_state_t::heap_size",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, heap_size)
        - 16464usize];
    [
        "Offset of field: aclshmem_device_host_state_t::team_pools",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, team_pools)
        - 16472usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sync_pool)
        - 32856usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sync_counter)
        - 32864usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_pool",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, core_sync_pool)
        - 32872usize];
    [
        "Offset of field: aclshmem_device_host_state_t::core_sync_counter",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, core_sync_counter)
        - 32880usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_initialized",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, is_aclshmem_initialized)
        - 32888usize];
    [
        "Offset of field: aclshmem_device_host_state_t::is_aclshmem_created",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, is_aclshmem_created)
        - 32889usize];
    [
        "Offset of field: aclshmem_device_host_state_t::mte_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, mte_config)
        - 32896usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sdma_config)
        - 32912usize];
    [
        "Offset of field: aclshmem_device_host_state_t::rdma_config",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, rdma_config)
        - 32928usize];
    [
        "Offset of field: aclshmem_device_host_state_t::qp_info",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, qp_info) - 32944usize];
    [
        "Offset of field: aclshmem_device_host_state_t::sdma_workspace_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, sdma_workspace_addr)
        - 32952usize];
    [
        "Offset of field: aclshmem_device_host_state_t::profs",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, profs) - 32960usize];
    [
        "Offset of field: aclshmem_device_host_state_t::signal_addr",
    ][::core::mem::offset_of!(aclshmem_device_host_state_t_v1_5, signal_addr)
        - 32968usize];
};
