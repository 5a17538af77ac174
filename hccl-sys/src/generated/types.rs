// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

use acl_sys::{aclrtDrvMemHandle, aclrtStream};
use libc::{in6_addr, in_addr};

pub const BUFFER_NAME_MAX_LENGTH: u32 = 128;
pub const COMM_NAME_MAX_LENGTH: u32 = 128;
pub const HCCL_COMM_ALGO_MAX_LENGTH: u32 = 1600;
pub const HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_COMM_CONFIG_INFO_BYTES: u32 = 24;
pub const HCCL_COMM_CONFIG_MAGIC_WORD: u32 = 4042322160;
pub const HCCL_COMM_CONFIG_VERSION: u32 = 11;
pub const HCCL_COMM_DEFAULT_BUFFSIZE: u32 = 200;
pub const HCCL_COMM_DEFAULT_DETERMINISTIC: u32 = 0;
pub const HCCL_COMM_DEFAULT_OP_EXPANSION_MODE: u32 = 0;
pub const HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_COMM_EXECTIMEOUT_CONFIG_NOT_SET: i32 = -1;
pub const HCCL_COMM_QOS_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_COMM_RETRY_ENABLE_MAX_LENGTH: u32 = 50;
pub const HCCL_COMM_RETRY_PARAMS_MAX_LENGTH: u32 = 128;
pub const HCCL_COMM_SERVICE_LEVEL_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_COMM_SQ_DEPTH_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_COMM_TRAFFIC_CLASS_CONFIG_NOT_SET: u32 = 4294967295;
pub const HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE: u32 = 16;
pub const HCCL_ROOT_INFO_BYTES: u32 = 4108;
pub const UDI_MAX_LENGTH: u32 = 128;
pub const COMM_ADDR_EID_LEN: u32 = 16;
pub const HCOMM_THREAD_CONFIG_MAGIC_WORD: u32 = 252645167;
pub const HCOMM_THREAD_CONFIG_VERSION: u32 = 1;
pub const HCCL_KERNEL_FUNC_NAME_MAX_LEN: u32 = 256;
pub const HCCL_KERNEL_LAUNCH_CFG_MAGIC_WORD: u32 = 252645135;
pub const HCCL_KERNEL_LAUNCH_CFG_VERSION: u32 = 1;
pub const HCCL_KERNEL_SO_NAME_MAX_LEN: u32 = 256;
pub const HCCL_OPDESC_MAGIC_WORD: u32 = 252645135;
pub const HCCL_OPDESC_VERSION: u32 = 1;
pub const HCCL_OP_DESC_OP_NAME_MAX_LEN: u32 = 256;
pub const P2P_MAX_ARG_SIZE: u32 = 8192;
pub const HCOMM_CHANNEL_DESC_ABI_V1_SIZE: u32 = 344;
pub const HCOMM_CHANNEL_DESC_RAW_MAX_LEN: u32 = 128;
pub const HCOMM_CHANNEL_MAGIC_WORD: u32 = 265228047;
pub const HCOMM_CHANNEL_NAME_MAX_LEN: u32 = 191;
pub const HCOMM_CHANNEL_VERSION: u32 = 4;
pub const HCOMM_CHANNEL_VERSION_ONE: u32 = 1;
pub const HCCL_CHANNEL_CONFIG_SHARED_QUEUE_TAG_MAX_LEN: u32 = 255;
pub const HCCL_CHANNEL_DESC_RAW_MAX_LEN: u32 = 128;
pub const HCCL_CHANNEL_MAGIC_WORD: u32 = 252645135;
pub const HCCL_CHANNEL_VERSION: u32 = 1;
pub const HCCL_RES_TAG_MAX_LEN: u32 = 255;
pub const COMM_LINK_MAGIC_WORD: u32 = 252579599;
pub const COMM_LINK_VERSION: u32 = 1;
pub const HCCL_TEAM_CREATE_CHANNELS_DESC_MAGIC_WORD: u32 = 265228053;
pub const HCCL_TEAM_CREATE_CHANNELS_DESC_VERSION: u32 = 1;
pub const HCCL_TEAM_CREATE_DESC_MAGIC_WORD: u32 = 265228052;
pub const HCCL_TEAM_CREATE_DESC_VERSION: u32 = 1;
pub const HCOMM_TIMEOUT_FLOAT_TYPE: u32 = 1;
pub type HcclComm = *mut ::core::ffi::c_void;
pub type HcclCommSymWindow = *mut ::core::ffi::c_void;
pub type HcclConn = *mut ::core::ffi::c_void;
pub const HCCL_CMD_INVALID: HcclCMDType = 0;
pub const HCCL_CMD_BROADCAST: HcclCMDType = 1;
pub const HCCL_CMD_ALLREDUCE: HcclCMDType = 2;
pub const HCCL_CMD_REDUCE: HcclCMDType = 3;
pub const HCCL_CMD_SEND: HcclCMDType = 4;
pub const HCCL_CMD_RECEIVE: HcclCMDType = 5;
pub const HCCL_CMD_ALLGATHER: HcclCMDType = 6;
pub const HCCL_CMD_REDUCE_SCATTER: HcclCMDType = 7;
pub const HCCL_CMD_ALLTOALLV: HcclCMDType = 8;
pub const HCCL_CMD_ALLTOALLVC: HcclCMDType = 9;
pub const HCCL_CMD_ALLTOALL: HcclCMDType = 10;
pub const HCCL_CMD_GATHER: HcclCMDType = 11;
pub const HCCL_CMD_SCATTER: HcclCMDType = 12;
pub const HCCL_CMD_BATCH_SEND_RECV: HcclCMDType = 13;
pub const HCCL_CMD_BATCH_PUT: HcclCMDType = 14;
pub const HCCL_CMD_BATCH_GET: HcclCMDType = 15;
pub const HCCL_CMD_ALLGATHER_V: HcclCMDType = 16;
pub const HCCL_CMD_REDUCE_SCATTER_V: HcclCMDType = 17;
pub const HCCL_CMD_BATCH_WRITE: HcclCMDType = 18;
pub const HCCL_CMD_HALF_ALLTOALLV: HcclCMDType = 20;
pub const HCCL_CMD_ALL: HcclCMDType = 21;
pub const HCCL_CMD_FINALIZE: HcclCMDType = 100;
pub const HCCL_CMD_INTER_GROUP_SYNC: HcclCMDType = 101;
pub const HCCL_CMD_INIT: HcclCMDType = 102;
pub const HCCL_CMD_BARRIER: HcclCMDType = 103;
pub const HCCL_CMD_MAX: HcclCMDType = 104;
pub type HcclCMDType = ::core::ffi::c_uint;
pub const HCCL_COMM_CONFIG_BUFFER_SIZE: HcclCommConfigCapability = 0;
pub const HCCL_COMM_CONFIG_DETERMINISTIC: HcclCommConfigCapability = 1;
pub const HCCL_COMM_CONFIG_COMM_NAME: HcclCommConfigCapability = 2;
pub const HCCL_COMM_CONFIG_OP_EXPANSION_MODE: HcclCommConfigCapability = 3;
pub const HCCL_COMM_CONFIG_SUPPORT_INIT_BY_ENV: HcclCommConfigCapability = 4;
pub const HCCL_COMM_CONFIG_WORLD_RANKID: HcclCommConfigCapability = 5;
pub const HCCL_COMM_CONFIG_JOBID: HcclCommConfigCapability = 6;
pub const HCCL_COMM_CONFIG_ACLGRAPH_ZEROCOPY_ENABLE: HcclCommConfigCapability = 7;
pub const HCCL_COMM_CONFIG_EXEC_TIMEOUT: HcclCommConfigCapability = 8;
pub const HCCL_COMM_CONFIG_ALGO: HcclCommConfigCapability = 9;
pub const HCCL_COMM_CONFIG_RETRY: HcclCommConfigCapability = 10;
pub const HCCL_COMM_CONFIG_BUFFER_NAME: HcclCommConfigCapability = 11;
pub const HCCL_COMM_CONFIG_RESERVED: HcclCommConfigCapability = 12;
pub type HcclCommConfigCapability = ::core::ffi::c_uint;
pub const HCCL_COMM_STATE_PHASE_INVALID: HcclCommStatePhase = -1;
pub const HCCL_COMM_STATE_PHASE_DESTROY_PRE: HcclCommStatePhase = 0;
pub const HCCL_COMM_STATE_PHASE_DESTROY_POST: HcclCommStatePhase = 1;
pub const HCCL_COMM_STATE_PHASE_RESUME_PRE: HcclCommStatePhase = 2;
pub const HCCL_COMM_STATE_PHASE_RESUME_POST: HcclCommStatePhase = 3;
pub type HcclCommStatePhase = ::core::ffi::c_int;
pub const HCCL_COMM_STATUS_READY: HcclCommStatus = 0;
pub const HCCL_COMM_STATUS_SUSPENDING: HcclCommStatus = 1;
pub const HCCL_COMM_STATUS_INVALID: HcclCommStatus = 254;
pub const HCCL_COMM_STATUS_RESERVED: HcclCommStatus = 255;
pub type HcclCommStatus = ::core::ffi::c_uint;
pub const HCCL_DETERMINISTIC: HcclConfig = 0;
pub const HCCL_ACCELERATOR: HcclConfig = 1;
pub const HCCL_CONFIG_RESERVED: HcclConfig = 1;
pub type HcclConfig = ::core::ffi::c_uint;
pub const HCCL_DATA_TYPE_INT8: HcclDataType = 0;
pub const HCCL_DATA_TYPE_INT16: HcclDataType = 1;
pub const HCCL_DATA_TYPE_INT32: HcclDataType = 2;
pub const HCCL_DATA_TYPE_FP16: HcclDataType = 3;
pub const HCCL_DATA_TYPE_FP32: HcclDataType = 4;
pub const HCCL_DATA_TYPE_INT64: HcclDataType = 5;
pub const HCCL_DATA_TYPE_UINT64: HcclDataType = 6;
pub const HCCL_DATA_TYPE_UINT8: HcclDataType = 7;
pub const HCCL_DATA_TYPE_UINT16: HcclDataType = 8;
pub const HCCL_DATA_TYPE_UINT32: HcclDataType = 9;
pub const HCCL_DATA_TYPE_FP64: HcclDataType = 10;
pub const HCCL_DATA_TYPE_BFP16: HcclDataType = 11;
pub const HCCL_DATA_TYPE_INT128: HcclDataType = 12;
pub const HCCL_DATA_TYPE_HIF8: HcclDataType = 14;
pub const HCCL_DATA_TYPE_FP8E4M3: HcclDataType = 15;
pub const HCCL_DATA_TYPE_FP8E5M2: HcclDataType = 16;
pub const HCCL_DATA_TYPE_FP8E8M0: HcclDataType = 17;
pub const HCCL_DATA_TYPE_RESERVED: HcclDataType = 255;
pub type HcclDataType = ::core::ffi::c_uint;
pub const HCCL_REDUCE_SUM: HcclReduceOp = 0;
pub const HCCL_REDUCE_PROD: HcclReduceOp = 1;
pub const HCCL_REDUCE_MAX: HcclReduceOp = 2;
pub const HCCL_REDUCE_MIN: HcclReduceOp = 3;
pub const HCCL_REDUCE_RESERVED: HcclReduceOp = 255;
pub type HcclReduceOp = ::core::ffi::c_uint;
pub const HCCL_SUCCESS: HcclResult = 0;
pub const HCCL_E_PARA: HcclResult = 1;
pub const HCCL_E_PTR: HcclResult = 2;
pub const HCCL_E_MEMORY: HcclResult = 3;
pub const HCCL_E_INTERNAL: HcclResult = 4;
pub const HCCL_E_NOT_SUPPORT: HcclResult = 5;
pub const HCCL_E_NOT_FOUND: HcclResult = 6;
pub const HCCL_E_UNAVAIL: HcclResult = 7;
pub const HCCL_E_SYSCALL: HcclResult = 8;
pub const HCCL_E_TIMEOUT: HcclResult = 9;
pub const HCCL_E_OPEN_FILE_FAILURE: HcclResult = 10;
pub const HCCL_E_TCP_CONNECT: HcclResult = 11;
pub const HCCL_E_ROCE_CONNECT: HcclResult = 12;
pub const HCCL_E_TCP_TRANSFER: HcclResult = 13;
pub const HCCL_E_ROCE_TRANSFER: HcclResult = 14;
pub const HCCL_E_RUNTIME: HcclResult = 15;
pub const HCCL_E_DRV: HcclResult = 16;
pub const HCCL_E_PROFILING: HcclResult = 17;
pub const HCCL_E_CCE: HcclResult = 18;
pub const HCCL_E_NETWORK: HcclResult = 19;
pub const HCCL_E_AGAIN: HcclResult = 20;
pub const HCCL_E_REMOTE: HcclResult = 21;
pub const HCCL_E_SUSPENDING: HcclResult = 22;
pub const HCCL_E_OPRETRY_FAIL: HcclResult = 23;
pub const HCCL_E_OOM: HcclResult = 24;
pub const HCCL_E_IN_STATUS: HcclResult = 1041;
pub const HCCL_E_RESERVED: HcclResult = 1042;
pub type HcclResult = ::core::ffi::c_uint;
pub const HCCL_SEND: HcclSendRecvType = 0;
pub const HCCL_RECV: HcclSendRecvType = 1;
pub const HCCL_SEND_RECV_RESERVED: HcclSendRecvType = 2;
pub type HcclSendRecvType = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclCommConfigDef {
    pub reserved: [::core::ffi::c_char; 24usize],
    pub hcclBufferSize: u32,
    pub hcclDeterministic: u32,
    pub hcclCommName: [::core::ffi::c_char; 128usize],
    pub hcclUdi: [::core::ffi::c_char; 128usize],
    pub hcclOpExpansionMode: u32,
    pub hcclRdmaTrafficClass: u32,
    pub hcclRdmaServiceLevel: u32,
    pub hcclWorldRankID: u32,
    pub hcclJobID: u64,
    pub aclGraphZeroCopyEnable: u8,
    pub hcclExecTimeOut: i32,
    pub hcclAlgo: [::core::ffi::c_char; 1600usize],
    pub hcclRetryEnable: [::core::ffi::c_char; 50usize],
    pub hcclRetryParams: [::core::ffi::c_char; 128usize],
    pub hcclBufferName: [::core::ffi::c_char; 128usize],
    pub hcclQos: u32,
    pub hcclSymWinMaxMemSizePerRank: u64,
    pub hcclChannelSqDepth: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclCommConfigDef",
    ][::core::mem::size_of::<HcclCommConfigDef>() - 2248usize];
    [
        "Alignment of HcclCommConfigDef",
    ][::core::mem::align_of::<HcclCommConfigDef>() - 8usize];
    [
        "Offset of field: HcclCommConfigDef::reserved",
    ][::core::mem::offset_of!(HcclCommConfigDef, reserved) - 0usize];
    [
        "Offset of field: HcclCommConfigDef::hcclBufferSize",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclBufferSize) - 24usize];
    [
        "Offset of field: HcclCommConfigDef::hcclDeterministic",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclDeterministic) - 28usize];
    [
        "Offset of field: HcclCommConfigDef::hcclCommName",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclCommName) - 32usize];
    [
        "Offset of field: HcclCommConfigDef::hcclUdi",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclUdi) - 160usize];
    [
        "Offset of field: HcclCommConfigDef::hcclOpExpansionMode",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclOpExpansionMode) - 288usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaTrafficClass",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclRdmaTrafficClass) - 292usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaServiceLevel",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclRdmaServiceLevel) - 296usize];
    [
        "Offset of field: HcclCommConfigDef::hcclWorldRankID",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclWorldRankID) - 300usize];
    [
        "Offset of field: HcclCommConfigDef::hcclJobID",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclJobID) - 304usize];
    [
        "Offset of field: HcclCommConfigDef::aclGraphZeroCopyEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef, aclGraphZeroCopyEnable) - 312usize];
    [
        "Offset of field: HcclCommConfigDef::hcclExecTimeOut",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclExecTimeOut) - 316usize];
    [
        "Offset of field: HcclCommConfigDef::hcclAlgo",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclAlgo) - 320usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclRetryEnable) - 1920usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryParams",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclRetryParams) - 1970usize];
    [
        "Offset of field: HcclCommConfigDef::hcclBufferName",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclBufferName) - 2098usize];
    [
        "Offset of field: HcclCommConfigDef::hcclQos",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclQos) - 2228usize];
    [
        "Offset of field: HcclCommConfigDef::hcclSymWinMaxMemSizePerRank",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclSymWinMaxMemSizePerRank)
        - 2232usize];
    [
        "Offset of field: HcclCommConfigDef::hcclChannelSqDepth",
    ][::core::mem::offset_of!(HcclCommConfigDef, hcclChannelSqDepth) - 2240usize];
};
pub type HcclCommConfig = HcclCommConfigDef;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclConfigValue {
    pub value: i32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcclConfigValue"][::core::mem::size_of::<HcclConfigValue>() - 4usize];
    [
        "Alignment of HcclConfigValue",
    ][::core::mem::align_of::<HcclConfigValue>() - 4usize];
    [
        "Offset of field: HcclConfigValue::value",
    ][::core::mem::offset_of!(HcclConfigValue, value) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclRootInfoDef {
    pub internal: [::core::ffi::c_char; 4108usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcclRootInfoDef"][::core::mem::size_of::<HcclRootInfoDef>() - 4108usize];
    [
        "Alignment of HcclRootInfoDef",
    ][::core::mem::align_of::<HcclRootInfoDef>() - 1usize];
    [
        "Offset of field: HcclRootInfoDef::internal",
    ][::core::mem::offset_of!(HcclRootInfoDef, internal) - 0usize];
};
pub type HcclRootInfo = HcclRootInfoDef;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclSendRecvItemDef {
    pub sendRecvType: HcclSendRecvType,
    pub buf: *mut ::core::ffi::c_void,
    pub count: u64,
    pub dataType: HcclDataType,
    pub remoteRank: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclSendRecvItemDef",
    ][::core::mem::size_of::<HcclSendRecvItemDef>() - 32usize];
    [
        "Alignment of HcclSendRecvItemDef",
    ][::core::mem::align_of::<HcclSendRecvItemDef>() - 8usize];
    [
        "Offset of field: HcclSendRecvItemDef::sendRecvType",
    ][::core::mem::offset_of!(HcclSendRecvItemDef, sendRecvType) - 0usize];
    [
        "Offset of field: HcclSendRecvItemDef::buf",
    ][::core::mem::offset_of!(HcclSendRecvItemDef, buf) - 8usize];
    [
        "Offset of field: HcclSendRecvItemDef::count",
    ][::core::mem::offset_of!(HcclSendRecvItemDef, count) - 16usize];
    [
        "Offset of field: HcclSendRecvItemDef::dataType",
    ][::core::mem::offset_of!(HcclSendRecvItemDef, dataType) - 24usize];
    [
        "Offset of field: HcclSendRecvItemDef::remoteRank",
    ][::core::mem::offset_of!(HcclSendRecvItemDef, remoteRank) - 28usize];
};
pub type HcclSendRecvItem = HcclSendRecvItemDef;
pub type ChannelHandle = u64;
pub type EndpointHandle = *mut ::core::ffi::c_void;
pub type HcommMemHandle = *mut ::core::ffi::c_void;
pub type HcommResult = i32;
pub type HcommSocket = *mut ::core::ffi::c_void;
pub type ThreadHandle = u64;
pub const COMM_ADDR_TYPE_RESERVED: CommAddrType = -1;
pub const COMM_ADDR_TYPE_IP_V4: CommAddrType = 0;
pub const COMM_ADDR_TYPE_IP_V6: CommAddrType = 1;
pub const COMM_ADDR_TYPE_ID: CommAddrType = 2;
pub const COMM_ADDR_TYPE_EID: CommAddrType = 3;
pub type CommAddrType = ::core::ffi::c_int;
pub const COMM_ENGINE_RESERVED: CommEngine = -1;
pub const COMM_ENGINE_CPU: CommEngine = 0;
pub const COMM_ENGINE_CPU_TS: CommEngine = 1;
pub const COMM_ENGINE_AICPU: CommEngine = 2;
pub const COMM_ENGINE_AICPU_TS: CommEngine = 3;
pub const COMM_ENGINE_AIV: CommEngine = 4;
pub const COMM_ENGINE_CCU: CommEngine = 5;
pub type CommEngine = ::core::ffi::c_int;
pub const COMM_MEM_TYPE_INVALID: CommMemType = -1;
pub const COMM_MEM_TYPE_DEVICE: CommMemType = 0;
pub const COMM_MEM_TYPE_HOST: CommMemType = 1;
pub type CommMemType = ::core::ffi::c_int;
pub const COMM_PROTOCOL_RESERVED: CommProtocol = -1;
pub const COMM_PROTOCOL_HCCS: CommProtocol = 0;
pub const COMM_PROTOCOL_ROCE: CommProtocol = 1;
pub const COMM_PROTOCOL_PCIE: CommProtocol = 2;
pub const COMM_PROTOCOL_SIO: CommProtocol = 3;
pub const COMM_PROTOCOL_UBC_CTP: CommProtocol = 4;
pub const COMM_PROTOCOL_UB_CTP: CommProtocol = 4;
pub const COMM_PROTOCOL_UBC_TP: CommProtocol = 5;
pub const COMM_PROTOCOL_UB_MEM: CommProtocol = 6;
pub const COMM_PROTOCOL_UBOE: CommProtocol = 7;
pub const COMM_PROTOCOL_HCCS_ONLY: CommProtocol = 8;
pub const COMM_PROTOCOL_UBG: CommProtocol = 9;
pub const COMM_PROTOCOL_UB_RTP: CommProtocol = 9;
pub type CommProtocol = ::core::ffi::c_int;
pub const ENDPOINT_LOC_TYPE_RESERVED: EndpointLocType = -1;
pub const ENDPOINT_LOC_TYPE_DEVICE: EndpointLocType = 0;
pub const ENDPOINT_LOC_TYPE_HOST: EndpointLocType = 1;
pub type EndpointLocType = ::core::ffi::c_int;
pub const HCOMM_ENDPOINT_FEATURE_INVALID: HcommEndpointFeatureType = -1;
pub const HCOMM_ENDPOINT_FEATURE_NDA: HcommEndpointFeatureType = 0;
pub type HcommEndpointFeatureType = ::core::ffi::c_int;
pub const HCOMM_SOCKET_ROLE_RESERVED: HcommSocketRole = -1;
pub const HCOMM_SOCKET_ROLE_CLIENT: HcommSocketRole = 0;
pub const HCOMM_SOCKET_ROLE_SERVER: HcommSocketRole = 1;
pub type HcommSocketRole = ::core::ffi::c_int;
pub const THREAD_RES_TYPE_INVALID: ThreadResType = -1;
pub const THREAD_RES_TYPE_STREAM: ThreadResType = 0;
pub type ThreadResType = ::core::ffi::c_int;
pub const THREAD_TYPE_INVALID: ThreadType = -1;
pub const THREAD_TYPE_TS: ThreadType = 0;
pub type ThreadType = ::core::ffi::c_int;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct CommAbiHeader {
    pub version: u32,
    pub magicWord: u32,
    pub size: u32,
    pub reserved: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of CommAbiHeader"][::core::mem::size_of::<CommAbiHeader>() - 16usize];
    ["Alignment of CommAbiHeader"][::core::mem::align_of::<CommAbiHeader>() - 4usize];
    [
        "Offset of field: CommAbiHeader::version",
    ][::core::mem::offset_of!(CommAbiHeader, version) - 0usize];
    [
        "Offset of field: CommAbiHeader::magicWord",
    ][::core::mem::offset_of!(CommAbiHeader, magicWord) - 4usize];
    [
        "Offset of field: CommAbiHeader::size",
    ][::core::mem::offset_of!(CommAbiHeader, size) - 8usize];
    [
        "Offset of field: CommAbiHeader::reserved",
    ][::core::mem::offset_of!(CommAbiHeader, reserved) - 12usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct CommAddr {
    pub type_: CommAddrType,
    pub __bindgen_anon_1: CommAddr__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union CommAddr__bindgen_ty_1 {
    pub raws: [u8; 36usize],
    pub addr: in_addr,
    pub addr6: in6_addr,
    pub id: u32,
    pub eid: [u8; 16usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of CommAddr__bindgen_ty_1",
    ][::core::mem::size_of::<CommAddr__bindgen_ty_1>() - 36usize];
    [
        "Alignment of CommAddr__bindgen_ty_1",
    ][::core::mem::align_of::<CommAddr__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: CommAddr__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(CommAddr__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: CommAddr__bindgen_ty_1::addr",
    ][::core::mem::offset_of!(CommAddr__bindgen_ty_1, addr) - 0usize];
    [
        "Offset of field: CommAddr__bindgen_ty_1::addr6",
    ][::core::mem::offset_of!(CommAddr__bindgen_ty_1, addr6) - 0usize];
    [
        "Offset of field: CommAddr__bindgen_ty_1::id",
    ][::core::mem::offset_of!(CommAddr__bindgen_ty_1, id) - 0usize];
    [
        "Offset of field: CommAddr__bindgen_ty_1::eid",
    ][::core::mem::offset_of!(CommAddr__bindgen_ty_1, eid) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of CommAddr"][::core::mem::size_of::<CommAddr>() - 40usize];
    ["Alignment of CommAddr"][::core::mem::align_of::<CommAddr>() - 4usize];
    [
        "Offset of field: CommAddr::type_",
    ][::core::mem::offset_of!(CommAddr, type_) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct CommMem {
    pub type_: CommMemType,
    pub addr: *mut ::core::ffi::c_void,
    pub size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of CommMem"][::core::mem::size_of::<CommMem>() - 24usize];
    ["Alignment of CommMem"][::core::mem::align_of::<CommMem>() - 8usize];
    [
        "Offset of field: CommMem::type_",
    ][::core::mem::offset_of!(CommMem, type_) - 0usize];
    ["Offset of field: CommMem::addr"][::core::mem::offset_of!(CommMem, addr) - 8usize];
    ["Offset of field: CommMem::size"][::core::mem::offset_of!(CommMem, size) - 16usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct EndpointLoc {
    pub locType: EndpointLocType,
    pub __bindgen_anon_1: EndpointLoc__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union EndpointLoc__bindgen_ty_1 {
    pub raws: [u8; 60usize],
    pub device: EndpointLoc__bindgen_ty_1__bindgen_ty_1,
    pub host: EndpointLoc__bindgen_ty_1__bindgen_ty_2,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct EndpointLoc__bindgen_ty_1__bindgen_ty_1 {
    pub devPhyId: u32,
    pub superDevId: u32,
    pub serverIdx: u32,
    pub superPodIdx: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of EndpointLoc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<EndpointLoc__bindgen_ty_1__bindgen_ty_1>() - 16usize];
    [
        "Alignment of EndpointLoc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<EndpointLoc__bindgen_ty_1__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1__bindgen_ty_1::devPhyId",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1__bindgen_ty_1, devPhyId)
        - 0usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1__bindgen_ty_1::superDevId",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1__bindgen_ty_1, superDevId)
        - 4usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1__bindgen_ty_1::serverIdx",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1__bindgen_ty_1, serverIdx)
        - 8usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1__bindgen_ty_1::superPodIdx",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1__bindgen_ty_1, superPodIdx)
        - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct EndpointLoc__bindgen_ty_1__bindgen_ty_2 {
    pub id: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of EndpointLoc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<EndpointLoc__bindgen_ty_1__bindgen_ty_2>() - 4usize];
    [
        "Alignment of EndpointLoc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<EndpointLoc__bindgen_ty_1__bindgen_ty_2>() - 4usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1__bindgen_ty_2::id",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1__bindgen_ty_2, id) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of EndpointLoc__bindgen_ty_1",
    ][::core::mem::size_of::<EndpointLoc__bindgen_ty_1>() - 60usize];
    [
        "Alignment of EndpointLoc__bindgen_ty_1",
    ][::core::mem::align_of::<EndpointLoc__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1::device",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1, device) - 0usize];
    [
        "Offset of field: EndpointLoc__bindgen_ty_1::host",
    ][::core::mem::offset_of!(EndpointLoc__bindgen_ty_1, host) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of EndpointLoc"][::core::mem::size_of::<EndpointLoc>() - 64usize];
    ["Alignment of EndpointLoc"][::core::mem::align_of::<EndpointLoc>() - 4usize];
    [
        "Offset of field: EndpointLoc::locType",
    ][::core::mem::offset_of!(EndpointLoc, locType) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct EndpointDesc {
    pub protocol: CommProtocol,
    pub commAddr: CommAddr,
    pub loc: EndpointLoc,
    pub raws: [u8; 52usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of EndpointDesc"][::core::mem::size_of::<EndpointDesc>() - 160usize];
    ["Alignment of EndpointDesc"][::core::mem::align_of::<EndpointDesc>() - 4usize];
    [
        "Offset of field: EndpointDesc::protocol",
    ][::core::mem::offset_of!(EndpointDesc, protocol) - 0usize];
    [
        "Offset of field: EndpointDesc::commAddr",
    ][::core::mem::offset_of!(EndpointDesc, commAddr) - 4usize];
    [
        "Offset of field: EndpointDesc::loc",
    ][::core::mem::offset_of!(EndpointDesc, loc) - 44usize];
    [
        "Offset of field: EndpointDesc::raws",
    ][::core::mem::offset_of!(EndpointDesc, raws) - 108usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct ThreadConfig {
    pub header: CommAbiHeader,
    pub notifyNumPerThread: u16,
    pub reserved: [u8; 14usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of ThreadConfig"][::core::mem::size_of::<ThreadConfig>() - 32usize];
    ["Alignment of ThreadConfig"][::core::mem::align_of::<ThreadConfig>() - 4usize];
    [
        "Offset of field: ThreadConfig::header",
    ][::core::mem::offset_of!(ThreadConfig, header) - 0usize];
    [
        "Offset of field: ThreadConfig::notifyNumPerThread",
    ][::core::mem::offset_of!(ThreadConfig, notifyNumPerThread) - 16usize];
    [
        "Offset of field: ThreadConfig::reserved",
    ][::core::mem::offset_of!(ThreadConfig, reserved) - 18usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclKernelFuncInfo {
    pub kernelSoName: [::core::ffi::c_char; 256usize],
    pub kernelFuncName: [::core::ffi::c_char; 256usize],
    pub args: *mut ::core::ffi::c_void,
    pub argSize: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclKernelFuncInfo",
    ][::core::mem::size_of::<HcclKernelFuncInfo>() - 528usize];
    [
        "Alignment of HcclKernelFuncInfo",
    ][::core::mem::align_of::<HcclKernelFuncInfo>() - 8usize];
    [
        "Offset of field: HcclKernelFuncInfo::kernelSoName",
    ][::core::mem::offset_of!(HcclKernelFuncInfo, kernelSoName) - 0usize];
    [
        "Offset of field: HcclKernelFuncInfo::kernelFuncName",
    ][::core::mem::offset_of!(HcclKernelFuncInfo, kernelFuncName) - 256usize];
    [
        "Offset of field: HcclKernelFuncInfo::args",
    ][::core::mem::offset_of!(HcclKernelFuncInfo, args) - 512usize];
    [
        "Offset of field: HcclKernelFuncInfo::argSize",
    ][::core::mem::offset_of!(HcclKernelFuncInfo, argSize) - 520usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclKernelLaunchCfg {
    pub header: CommAbiHeader,
    pub timeOut: u64,
    pub reserved: [u8; 104usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclKernelLaunchCfg",
    ][::core::mem::size_of::<HcclKernelLaunchCfg>() - 128usize];
    [
        "Alignment of HcclKernelLaunchCfg",
    ][::core::mem::align_of::<HcclKernelLaunchCfg>() - 8usize];
    [
        "Offset of field: HcclKernelLaunchCfg::header",
    ][::core::mem::offset_of!(HcclKernelLaunchCfg, header) - 0usize];
    [
        "Offset of field: HcclKernelLaunchCfg::timeOut",
    ][::core::mem::offset_of!(HcclKernelLaunchCfg, timeOut) - 16usize];
    [
        "Offset of field: HcclKernelLaunchCfg::reserved",
    ][::core::mem::offset_of!(HcclKernelLaunchCfg, reserved) - 24usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclOpP2pDesc {
    pub buffer: *mut ::core::ffi::c_void,
    pub reserved: [u8; 8usize],
    pub cmdType: HcclCMDType,
    pub dataType: HcclDataType,
    pub count: u64,
    pub remoteRank: u32,
    pub unfoldStream: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcclOpP2pDesc"][::core::mem::size_of::<HcclOpP2pDesc>() - 48usize];
    ["Alignment of HcclOpP2pDesc"][::core::mem::align_of::<HcclOpP2pDesc>() - 8usize];
    [
        "Offset of field: HcclOpP2pDesc::buffer",
    ][::core::mem::offset_of!(HcclOpP2pDesc, buffer) - 0usize];
    [
        "Offset of field: HcclOpP2pDesc::reserved",
    ][::core::mem::offset_of!(HcclOpP2pDesc, reserved) - 8usize];
    [
        "Offset of field: HcclOpP2pDesc::cmdType",
    ][::core::mem::offset_of!(HcclOpP2pDesc, cmdType) - 16usize];
    [
        "Offset of field: HcclOpP2pDesc::dataType",
    ][::core::mem::offset_of!(HcclOpP2pDesc, dataType) - 20usize];
    [
        "Offset of field: HcclOpP2pDesc::count",
    ][::core::mem::offset_of!(HcclOpP2pDesc, count) - 24usize];
    [
        "Offset of field: HcclOpP2pDesc::remoteRank",
    ][::core::mem::offset_of!(HcclOpP2pDesc, remoteRank) - 32usize];
    [
        "Offset of field: HcclOpP2pDesc::unfoldStream",
    ][::core::mem::offset_of!(HcclOpP2pDesc, unfoldStream) - 40usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcclOpDesc {
    pub header: CommAbiHeader,
    pub opDescType: u32,
    pub opName: [::core::ffi::c_char; 256usize],
    pub __bindgen_anon_1: HcclOpDesc__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcclOpDesc__bindgen_ty_1 {
    pub raws: [u8; 76usize],
    pub p2p: HcclOpP2pDesc,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclOpDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcclOpDesc__bindgen_ty_1>() - 80usize];
    [
        "Alignment of HcclOpDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcclOpDesc__bindgen_ty_1>() - 8usize];
    [
        "Offset of field: HcclOpDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcclOpDesc__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcclOpDesc__bindgen_ty_1::p2p",
    ][::core::mem::offset_of!(HcclOpDesc__bindgen_ty_1, p2p) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcclOpDesc"][::core::mem::size_of::<HcclOpDesc>() - 360usize];
    ["Alignment of HcclOpDesc"][::core::mem::align_of::<HcclOpDesc>() - 8usize];
    [
        "Offset of field: HcclOpDesc::header",
    ][::core::mem::offset_of!(HcclOpDesc, header) - 0usize];
    [
        "Offset of field: HcclOpDesc::opDescType",
    ][::core::mem::offset_of!(HcclOpDesc, opDescType) - 16usize];
    [
        "Offset of field: HcclOpDesc::opName",
    ][::core::mem::offset_of!(HcclOpDesc, opName) - 20usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclP2pKernelParam {
    pub sendRecvThread: ThreadHandle,
    pub opParams: [u8; 8192usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclP2pKernelParam",
    ][::core::mem::size_of::<HcclP2pKernelParam>() - 8200usize];
    [
        "Alignment of HcclP2pKernelParam",
    ][::core::mem::align_of::<HcclP2pKernelParam>() - 8usize];
    [
        "Offset of field: HcclP2pKernelParam::sendRecvThread",
    ][::core::mem::offset_of!(HcclP2pKernelParam, sendRecvThread) - 0usize];
    [
        "Offset of field: HcclP2pKernelParam::opParams",
    ][::core::mem::offset_of!(HcclP2pKernelParam, opParams) - 8usize];
};
pub type HcommChannelConfig = *mut ::core::ffi::c_void;
pub const HCOMM_CHANNEL_CONFIG_TYPE_INVALID: HcommChannelConfigType = -1;
pub const HCOMM_CHANNEL_CONFIG_TYPE_IS_SHARED_QUEUE: HcommChannelConfigType = 0;
pub type HcommChannelConfigType = ::core::ffi::c_int;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcommChannelDesc {
    pub header: CommAbiHeader,
    pub remoteEndpoint: EndpointDesc,
    pub notifyNum: u32,
    pub exchangeAllMems: bool,
    pub memHandles: *mut HcommMemHandle,
    pub memHandleNum: u32,
    pub socket: HcommSocket,
    pub role: HcommSocketRole,
    pub port: u16,
    pub __bindgen_anon_1: HcommChannelDesc__bindgen_ty_1,
    pub qos: u32,
    pub channelName: *const ::core::ffi::c_char,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcommChannelDesc__bindgen_ty_1 {
    pub raws: [u8; 128usize],
    pub roceAttr: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1,
    pub hccsAttr: HcommChannelDesc__bindgen_ty_1__bindgen_ty_2,
    pub ubAttr: HcommChannelDesc__bindgen_ty_1__bindgen_ty_3,
    pub ubMemAttr: HcommChannelDesc__bindgen_ty_1__bindgen_ty_4,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc__bindgen_ty_1__bindgen_ty_1 {
    pub queueNum: u32,
    pub retryCnt: u32,
    pub retryInterval: u32,
    pub tc: u8,
    pub sl: u8,
    pub qpThreshold: u32,
    pub cqAttrFlags: u32,
    pub srcPortList: *mut u16,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_1>() - 32usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_1>() - 8usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::queueNum",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, queueNum)
        - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryCnt",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, retryCnt)
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryInterval",
    ][::core::mem::offset_of!(
        HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, retryInterval
    ) - 8usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::tc",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, tc)
        - 12usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::sl",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, sl)
        - 13usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::qpThreshold",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, qpThreshold)
        - 16usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::cqAttrFlags",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, cqAttrFlags)
        - 20usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::srcPortList",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_1, srcPortList)
        - 24usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc__bindgen_ty_1__bindgen_ty_2 {
    pub qos: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_2>() - 4usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_2>() - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_2::qos",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_2, qos)
        - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc__bindgen_ty_1__bindgen_ty_3 {
    pub sqDepth: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::size_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_3>() - 4usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::align_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_3>() - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_3::sqDepth",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_3, sqDepth)
        - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc__bindgen_ty_1__bindgen_ty_4 {
    pub pathMode: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_4",
    ][::core::mem::size_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_4>() - 1usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_4",
    ][::core::mem::align_of::<HcommChannelDesc__bindgen_ty_1__bindgen_ty_4>() - 1usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_4::pathMode",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1__bindgen_ty_4, pathMode)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc__bindgen_ty_1>() - 128usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc__bindgen_ty_1>() - 8usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::roceAttr",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1, roceAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::hccsAttr",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1, hccsAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::ubAttr",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1, ubAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::ubMemAttr",
    ][::core::mem::offset_of!(HcommChannelDesc__bindgen_ty_1, ubMemAttr) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcommChannelDesc"][::core::mem::size_of::<HcommChannelDesc>() - 360usize];
    [
        "Alignment of HcommChannelDesc",
    ][::core::mem::align_of::<HcommChannelDesc>() - 8usize];
    [
        "Offset of field: HcommChannelDesc::header",
    ][::core::mem::offset_of!(HcommChannelDesc, header) - 0usize];
    [
        "Offset of field: HcommChannelDesc::remoteEndpoint",
    ][::core::mem::offset_of!(HcommChannelDesc, remoteEndpoint) - 16usize];
    [
        "Offset of field: HcommChannelDesc::notifyNum",
    ][::core::mem::offset_of!(HcommChannelDesc, notifyNum) - 176usize];
    [
        "Offset of field: HcommChannelDesc::exchangeAllMems",
    ][::core::mem::offset_of!(HcommChannelDesc, exchangeAllMems) - 180usize];
    [
        "Offset of field: HcommChannelDesc::memHandles",
    ][::core::mem::offset_of!(HcommChannelDesc, memHandles) - 184usize];
    [
        "Offset of field: HcommChannelDesc::memHandleNum",
    ][::core::mem::offset_of!(HcommChannelDesc, memHandleNum) - 192usize];
    [
        "Offset of field: HcommChannelDesc::socket",
    ][::core::mem::offset_of!(HcommChannelDesc, socket) - 200usize];
    [
        "Offset of field: HcommChannelDesc::role",
    ][::core::mem::offset_of!(HcommChannelDesc, role) - 208usize];
    [
        "Offset of field: HcommChannelDesc::port",
    ][::core::mem::offset_of!(HcommChannelDesc, port) - 212usize];
    [
        "Offset of field: HcommChannelDesc::qos",
    ][::core::mem::offset_of!(HcommChannelDesc, qos) - 344usize];
    [
        "Offset of field: HcommChannelDesc::channelName",
    ][::core::mem::offset_of!(HcommChannelDesc, channelName) - 352usize];
};
pub type HcclChannelConfig = *mut ::core::ffi::c_void;
pub type HcclMemHandle = *mut ::core::ffi::c_void;
pub const HCCL_CHANNEL_CONFIG_TYPE_INVALID: HcclChannelConfigType = -1;
pub const HCCL_CHANNEL_CONFIG_TYPE_IS_SHARED_QUEUE: HcclChannelConfigType = 0;
pub const HCCL_CHANNEL_CONFIG_TYPE_SHARED_QUEUE_TAG: HcclChannelConfigType = 1;
pub type HcclChannelConfigType = ::core::ffi::c_int;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcclChannelDesc {
    pub header: CommAbiHeader,
    pub remoteRank: u32,
    pub channelProtocol: CommProtocol,
    pub localEndpoint: EndpointDesc,
    pub remoteEndpoint: EndpointDesc,
    pub notifyNum: u32,
    pub memHandles: *mut HcclMemHandle,
    pub memHandleNum: u32,
    pub __bindgen_anon_1: HcclChannelDesc__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcclChannelDesc__bindgen_ty_1 {
    pub raws: [u8; 128usize],
    pub roceAttr: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1,
    pub ubMemAttr: HcclChannelDesc__bindgen_ty_1__bindgen_ty_2,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclChannelDesc__bindgen_ty_1__bindgen_ty_1 {
    pub queueNum: u32,
    pub retryCnt: u32,
    pub retryInterval: u32,
    pub tc: u8,
    pub sl: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<HcclChannelDesc__bindgen_ty_1__bindgen_ty_1>() - 16usize];
    [
        "Alignment of HcclChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<HcclChannelDesc__bindgen_ty_1__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1::queueNum",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_1, queueNum)
        - 0usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1::retryCnt",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_1, retryCnt)
        - 4usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1::retryInterval",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_1, retryInterval)
        - 8usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1::tc",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_1, tc)
        - 12usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_1::sl",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_1, sl)
        - 13usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclChannelDesc__bindgen_ty_1__bindgen_ty_2 {
    pub pathMode: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<HcclChannelDesc__bindgen_ty_1__bindgen_ty_2>() - 1usize];
    [
        "Alignment of HcclChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<HcclChannelDesc__bindgen_ty_1__bindgen_ty_2>() - 1usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1__bindgen_ty_2::pathMode",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1__bindgen_ty_2, pathMode)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclChannelDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcclChannelDesc__bindgen_ty_1>() - 128usize];
    [
        "Alignment of HcclChannelDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcclChannelDesc__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1::roceAttr",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1, roceAttr) - 0usize];
    [
        "Offset of field: HcclChannelDesc__bindgen_ty_1::ubMemAttr",
    ][::core::mem::offset_of!(HcclChannelDesc__bindgen_ty_1, ubMemAttr) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of HcclChannelDesc"][::core::mem::size_of::<HcclChannelDesc>() - 496usize];
    [
        "Alignment of HcclChannelDesc",
    ][::core::mem::align_of::<HcclChannelDesc>() - 8usize];
    [
        "Offset of field: HcclChannelDesc::header",
    ][::core::mem::offset_of!(HcclChannelDesc, header) - 0usize];
    [
        "Offset of field: HcclChannelDesc::remoteRank",
    ][::core::mem::offset_of!(HcclChannelDesc, remoteRank) - 16usize];
    [
        "Offset of field: HcclChannelDesc::channelProtocol",
    ][::core::mem::offset_of!(HcclChannelDesc, channelProtocol) - 20usize];
    [
        "Offset of field: HcclChannelDesc::localEndpoint",
    ][::core::mem::offset_of!(HcclChannelDesc, localEndpoint) - 24usize];
    [
        "Offset of field: HcclChannelDesc::remoteEndpoint",
    ][::core::mem::offset_of!(HcclChannelDesc, remoteEndpoint) - 184usize];
    [
        "Offset of field: HcclChannelDesc::notifyNum",
    ][::core::mem::offset_of!(HcclChannelDesc, notifyNum) - 344usize];
    [
        "Offset of field: HcclChannelDesc::memHandles",
    ][::core::mem::offset_of!(HcclChannelDesc, memHandles) - 352usize];
    [
        "Offset of field: HcclChannelDesc::memHandleNum",
    ][::core::mem::offset_of!(HcclChannelDesc, memHandleNum) - 360usize];
};
pub type ThreadResTypeStream = aclrtStream;
pub const HCCL_DED_THREAD_TYPE_INVALID: HcclDedicatedThreadType = -1;
pub const HCCL_DED_THREAD_TYPE_AICPU_LAUNCH: HcclDedicatedThreadType = 0;
pub const HCCL_DED_THREAD_TYPE_AICPU_LAUNCH_GE: HcclDedicatedThreadType = 1;
pub const HCCL_DED_THREAD_TYPE_AICPU_ORDER_LAUNCH_OPBASE: HcclDedicatedThreadType = 2;
pub const HCCL_DED_THREAD_TYPE_AICPU_ORDER_LAUNCH_ACLGRAPH: HcclDedicatedThreadType = 3;
pub const HCCL_DED_THREAD_TYPE_AICPU_ORDER_LAUNCH_GE: HcclDedicatedThreadType = 4;
pub const HCCL_DED_THREAD_TYPE_AICPU_ORDER_LAUNCH_DEVICE: HcclDedicatedThreadType = 5;
pub type HcclDedicatedThreadType = ::core::ffi::c_int;
pub type HcclCommStateCallback = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: HcclComm,
        arg2: HcclCommStatePhase,
        arg3: *mut ::core::ffi::c_void,
    ) -> HcclResult,
>;
pub const HCCL_OP_EXPANSION_MODE_INVALID: HcclOpExpansionMode = -1;
pub const HCCL_OP_EXPANSION_MODE_AI_CPU: HcclOpExpansionMode = 0;
pub const HCCL_OP_EXPANSION_MODE_AIV: HcclOpExpansionMode = 1;
pub const HCCL_OP_EXPANSION_MODE_HOST: HcclOpExpansionMode = 2;
pub const HCCL_OP_EXPANSION_MODE_HOST_TS: HcclOpExpansionMode = 3;
pub const HCCL_OP_EXPANSION_CCU_MS: HcclOpExpansionMode = 4;
pub const HCCL_OP_EXPANSION_MODE_CCU_MS: HcclOpExpansionMode = 4;
pub const HCCL_OP_EXPANSION_CCU_SCHED: HcclOpExpansionMode = 5;
pub const HCCL_OP_EXPANSION_MODE_CCU_SCHED: HcclOpExpansionMode = 5;
pub const HCCL_OP_EXPANSION_AIV_ONLY: HcclOpExpansionMode = 6;
pub type HcclOpExpansionMode = ::core::ffi::c_int;
pub use self::HcclOpExpansionMode as HcclConfigTypeOpExpansionMode;
pub const HCCL_CONFIG_TYPE_INVALID: HcclConfigType = -1;
pub const HCCL_CONFIG_TYPE_OP_EXPANSION_MODE: HcclConfigType = 0;
pub const HCCL_CONFIG_TYPE_HCCL_ALGO: HcclConfigType = 1;
pub type HcclConfigType = ::core::ffi::c_int;
pub type EndpointAttrBwCoeff = u32;
pub type EndpointAttrDieId = u32;
pub type EndpointAttrLocation = u32;
pub const COMM_TOPO_RESERVED: CommTopo = -1;
pub const COMM_TOPO_CLOS: CommTopo = 0;
pub const COMM_TOPO_1DMESH: CommTopo = 1;
pub const COMM_TOPO_910_93: CommTopo = 2;
pub const COMM_TOPO_310P: CommTopo = 3;
pub const COMM_TOPO_A2AXSERVER: CommTopo = 4;
pub const COMM_TOPO_CUSTOM: CommTopo = 5;
pub type CommTopo = ::core::ffi::c_int;
pub const ENDPOINT_ATTR_INVALID: EndpointAttr = -1;
pub const ENDPOINT_ATTR_BW_COEFF: EndpointAttr = 0;
pub const ENDPOINT_ATTR_DIE_ID: EndpointAttr = 1;
pub const ENDPOINT_ATTR_LOCATION: EndpointAttr = 2;
pub type EndpointAttr = ::core::ffi::c_int;
pub const HCCL_HETEROG_MODE_INVALID: HcclHeterogMode = -1;
pub const HCCL_HETEROG_MODE_HOMOGENEOUS: HcclHeterogMode = 0;
pub const HCCL_HETEROG_MODE_MIX_A2_A3: HcclHeterogMode = 1;
pub type HcclHeterogMode = ::core::ffi::c_int;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct CommLink {
    pub header: CommAbiHeader,
    pub srcEndpointDesc: EndpointDesc,
    pub dstEndpointDesc: EndpointDesc,
    pub linkAttr: CommLink__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union CommLink__bindgen_ty_1 {
    pub raws: [u8; 128usize],
    pub __bindgen_anon_1: CommLink__bindgen_ty_1__bindgen_ty_1,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct CommLink__bindgen_ty_1__bindgen_ty_1 {
    pub linkProtocol: CommProtocol,
    pub hop: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of CommLink__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<CommLink__bindgen_ty_1__bindgen_ty_1>() - 8usize];
    [
        "Alignment of CommLink__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<CommLink__bindgen_ty_1__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: CommLink__bindgen_ty_1__bindgen_ty_1::linkProtocol",
    ][::core::mem::offset_of!(CommLink__bindgen_ty_1__bindgen_ty_1, linkProtocol)
        - 0usize];
    [
        "Offset of field: CommLink__bindgen_ty_1__bindgen_ty_1::hop",
    ][::core::mem::offset_of!(CommLink__bindgen_ty_1__bindgen_ty_1, hop) - 4usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of CommLink__bindgen_ty_1",
    ][::core::mem::size_of::<CommLink__bindgen_ty_1>() - 128usize];
    [
        "Alignment of CommLink__bindgen_ty_1",
    ][::core::mem::align_of::<CommLink__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: CommLink__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(CommLink__bindgen_ty_1, raws) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of CommLink"][::core::mem::size_of::<CommLink>() - 464usize];
    ["Alignment of CommLink"][::core::mem::align_of::<CommLink>() - 4usize];
    [
        "Offset of field: CommLink::header",
    ][::core::mem::offset_of!(CommLink, header) - 0usize];
    [
        "Offset of field: CommLink::srcEndpointDesc",
    ][::core::mem::offset_of!(CommLink, srcEndpointDesc) - 16usize];
    [
        "Offset of field: CommLink::dstEndpointDesc",
    ][::core::mem::offset_of!(CommLink, dstEndpointDesc) - 176usize];
    [
        "Offset of field: CommLink::linkAttr",
    ][::core::mem::offset_of!(CommLink, linkAttr) - 336usize];
};
pub type HcommTeamHandle = *mut u64;
pub type HcommWindowHandle = *mut u64;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommTeamSyncMemRequirement {
    pub signalCount: u32,
    pub counterCount: u32,
    pub barrierCount: u32,
    pub reserved: [u32; 5usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommTeamSyncMemRequirement",
    ][::core::mem::size_of::<HcommTeamSyncMemRequirement>() - 32usize];
    [
        "Alignment of HcommTeamSyncMemRequirement",
    ][::core::mem::align_of::<HcommTeamSyncMemRequirement>() - 4usize];
    [
        "Offset of field: HcommTeamSyncMemRequirement::signalCount",
    ][::core::mem::offset_of!(HcommTeamSyncMemRequirement, signalCount) - 0usize];
    [
        "Offset of field: HcommTeamSyncMemRequirement::counterCount",
    ][::core::mem::offset_of!(HcommTeamSyncMemRequirement, counterCount) - 4usize];
    [
        "Offset of field: HcommTeamSyncMemRequirement::barrierCount",
    ][::core::mem::offset_of!(HcommTeamSyncMemRequirement, barrierCount) - 8usize];
    [
        "Offset of field: HcommTeamSyncMemRequirement::reserved",
    ][::core::mem::offset_of!(HcommTeamSyncMemRequirement, reserved) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclTeamCreateChannelsDesc {
    pub header: CommAbiHeader,
    pub engine: CommEngine,
    pub notifyNum: u32,
    pub protocol: CommProtocol,
    pub channelCnt: u32,
    pub reserved: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclTeamCreateChannelsDesc",
    ][::core::mem::size_of::<HcclTeamCreateChannelsDesc>() - 48usize];
    [
        "Alignment of HcclTeamCreateChannelsDesc",
    ][::core::mem::align_of::<HcclTeamCreateChannelsDesc>() - 4usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::header",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, header) - 0usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::engine",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, engine) - 16usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::notifyNum",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, notifyNum) - 20usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::protocol",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, protocol) - 24usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::channelCnt",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, channelCnt) - 28usize];
    [
        "Offset of field: HcclTeamCreateChannelsDesc::reserved",
    ][::core::mem::offset_of!(HcclTeamCreateChannelsDesc, reserved) - 32usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclTeamCreateDesc {
    pub header: CommAbiHeader,
    pub rankIds: *const u32,
    pub rankNum: u32,
    pub selfRankId: u32,
    pub netLayer: u32,
    pub protocol: CommProtocol,
    pub requirement: HcommTeamSyncMemRequirement,
    pub reserved: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclTeamCreateDesc",
    ][::core::mem::size_of::<HcclTeamCreateDesc>() - 88usize];
    [
        "Alignment of HcclTeamCreateDesc",
    ][::core::mem::align_of::<HcclTeamCreateDesc>() - 8usize];
    [
        "Offset of field: HcclTeamCreateDesc::header",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, header) - 0usize];
    [
        "Offset of field: HcclTeamCreateDesc::rankIds",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, rankIds) - 16usize];
    [
        "Offset of field: HcclTeamCreateDesc::rankNum",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, rankNum) - 24usize];
    [
        "Offset of field: HcclTeamCreateDesc::selfRankId",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, selfRankId) - 28usize];
    [
        "Offset of field: HcclTeamCreateDesc::netLayer",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, netLayer) - 32usize];
    [
        "Offset of field: HcclTeamCreateDesc::protocol",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, protocol) - 36usize];
    [
        "Offset of field: HcclTeamCreateDesc::requirement",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, requirement) - 40usize];
    [
        "Offset of field: HcclTeamCreateDesc::reserved",
    ][::core::mem::offset_of!(HcclTeamCreateDesc, reserved) - 72usize];
};
pub const HCOMM_DATA_TYPE_INT8: HcommDataType = 0;
pub const HCOMM_DATA_TYPE_INT16: HcommDataType = 1;
pub const HCOMM_DATA_TYPE_INT32: HcommDataType = 2;
pub const HCOMM_DATA_TYPE_FP16: HcommDataType = 3;
pub const HCOMM_DATA_TYPE_FP32: HcommDataType = 4;
pub const HCOMM_DATA_TYPE_INT64: HcommDataType = 5;
pub const HCOMM_DATA_TYPE_UINT64: HcommDataType = 6;
pub const HCOMM_DATA_TYPE_UINT8: HcommDataType = 7;
pub const HCOMM_DATA_TYPE_UINT16: HcommDataType = 8;
pub const HCOMM_DATA_TYPE_UINT32: HcommDataType = 9;
pub const HCOMM_DATA_TYPE_FP64: HcommDataType = 10;
pub const HCOMM_DATA_TYPE_BFP16: HcommDataType = 11;
pub const HCOMM_DATA_TYPE_INT128: HcommDataType = 12;
pub const HCOMM_DATA_TYPE_HIF8: HcommDataType = 14;
pub const HCOMM_DATA_TYPE_FP8E4M3: HcommDataType = 15;
pub const HCOMM_DATA_TYPE_FP8E5M2: HcommDataType = 16;
pub const HCOMM_DATA_TYPE_FP8E8M0: HcommDataType = 17;
pub const HCOMM_DATA_TYPE_RESERVED: HcommDataType = 255;
pub type HcommDataType = ::core::ffi::c_uint;
pub const HCOMM_REDUCE_SUM: HcommReduceOp = 0;
pub const HCOMM_REDUCE_PROD: HcommReduceOp = 1;
pub const HCOMM_REDUCE_MAX: HcommReduceOp = 2;
pub const HCOMM_REDUCE_MIN: HcommReduceOp = 3;
pub const HCOMM_REDUCE_RESERVED: HcommReduceOp = 255;
pub type HcommReduceOp = ::core::ffi::c_uint;
pub const HCOMM_TRANSFER_TYPE_INVALID: HcommTransferType = -1;
pub const HCOMM_TRANSFER_TYPE_WRITE: HcommTransferType = 0;
pub const HCOMM_TRANSFER_TYPE_WRITE_REDUCE: HcommTransferType = 1;
pub const HCOMM_TRANSFER_TYPE_WRITE_WITH_NOTIFY: HcommTransferType = 2;
pub const HCOMM_TRANSFER_TYPE_WRITE_REDUCE_WITH_NOTIFY: HcommTransferType = 3;
pub const HCOMM_TRANSFER_TYPE_READ: HcommTransferType = 4;
pub const HCOMM_TRANSFER_TYPE_READ_REDUCE: HcommTransferType = 5;
pub const HCOMM_TRANSFER_TYPE_NOTIFY_RECORD: HcommTransferType = 6;
pub type HcommTransferType = ::core::ffi::c_int;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcommBatchTransferDesc {
    pub transType: HcommTransferType,
    pub reserved: [u8; 4usize],
    pub transferInfo: HcommBatchTransferDesc__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcommBatchTransferDesc__bindgen_ty_1 {
    pub raws: [u8; 56usize],
    pub write: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1,
    pub read: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2,
    pub reduce: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3,
    pub notifyRecord: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4,
    pub writeWithNotify: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5,
    pub writeReduceWithNotify: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1 {
    pub len: u64,
    pub dst: *mut ::core::ffi::c_void,
    pub src: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1>()
        - 24usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1>()
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1::len",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1, len)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1::dst",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1, dst)
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1::src",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_1, src)
        - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2 {
    pub len: u64,
    pub dst: *mut ::core::ffi::c_void,
    pub src: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2>()
        - 24usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2>()
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2::len",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2, len)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2::dst",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2, dst)
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2::src",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_2, src)
        - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3 {
    pub count: u64,
    pub dst: *mut ::core::ffi::c_void,
    pub src: *mut ::core::ffi::c_void,
    pub reduceOp: HcommReduceOp,
    pub dataType: HcommDataType,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3>()
        - 32usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3>()
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3::count",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3, count)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3::dst",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3, dst)
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3::src",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3, src)
        - 16usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3::reduceOp",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3, reduceOp
    ) - 24usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3::dataType",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_3, dataType
    ) - 28usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4 {
    pub notifyIdx: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4>()
        - 4usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4>()
        - 4usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4::notifyIdx",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_4, notifyIdx
    ) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5 {
    pub len: u64,
    pub dst: *mut ::core::ffi::c_void,
    pub src: *mut ::core::ffi::c_void,
    pub notifyIdx: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5>()
        - 32usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5>()
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5::len",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5, len)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5::dst",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5, dst)
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5::src",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5, src)
        - 16usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5::notifyIdx",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_5, notifyIdx
    ) - 24usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6 {
    pub count: u64,
    pub dst: *mut ::core::ffi::c_void,
    pub src: *mut ::core::ffi::c_void,
    pub reduceOp: HcommReduceOp,
    pub dataType: HcommDataType,
    pub notifyIdx: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6>()
        - 40usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6>()
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::count",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, count)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::dst",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, dst)
        - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::src",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, src)
        - 16usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::reduceOp",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, reduceOp
    ) - 24usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::dataType",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, dataType
    ) - 28usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6::notifyIdx",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1__bindgen_ty_6, notifyIdx
    ) - 32usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcommBatchTransferDesc__bindgen_ty_1>() - 56usize];
    [
        "Alignment of HcommBatchTransferDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcommBatchTransferDesc__bindgen_ty_1>() - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::write",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, write) - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::read",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, read) - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::reduce",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, reduce) - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::notifyRecord",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, notifyRecord)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::writeWithNotify",
    ][::core::mem::offset_of!(HcommBatchTransferDesc__bindgen_ty_1, writeWithNotify)
        - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc__bindgen_ty_1::writeReduceWithNotify",
    ][::core::mem::offset_of!(
        HcommBatchTransferDesc__bindgen_ty_1, writeReduceWithNotify
    ) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommBatchTransferDesc",
    ][::core::mem::size_of::<HcommBatchTransferDesc>() - 64usize];
    [
        "Alignment of HcommBatchTransferDesc",
    ][::core::mem::align_of::<HcommBatchTransferDesc>() - 8usize];
    [
        "Offset of field: HcommBatchTransferDesc::transType",
    ][::core::mem::offset_of!(HcommBatchTransferDesc, transType) - 0usize];
    [
        "Offset of field: HcommBatchTransferDesc::reserved",
    ][::core::mem::offset_of!(HcommBatchTransferDesc, reserved) - 4usize];
    [
        "Offset of field: HcommBatchTransferDesc::transferInfo",
    ][::core::mem::offset_of!(HcommBatchTransferDesc, transferInfo) - 8usize];
};
pub const HCCL_COMM_CONFIG_VERSION_v8_5: u32 = 8;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclCommConfigDef_v8_5 {
    pub reserved: [::core::ffi::c_char; 24usize],
    pub hcclBufferSize: u32,
    pub hcclDeterministic: u32,
    pub hcclCommName: [::core::ffi::c_char; 128usize],
    pub hcclUdi: [::core::ffi::c_char; 128usize],
    pub hcclOpExpansionMode: u32,
    pub hcclRdmaTrafficClass: u32,
    pub hcclRdmaServiceLevel: u32,
    pub hcclWorldRankID: u32,
    pub hcclJobID: u64,
    pub aclGraphZeroCopyEnable: u8,
    pub hcclExecTimeOut: i32,
    pub hcclAlgo: [::core::ffi::c_char; 1600usize],
    pub hcclRetryEnable: [::core::ffi::c_char; 50usize],
    pub hcclRetryParams: [::core::ffi::c_char; 128usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclCommConfigDef",
    ][::core::mem::size_of::<HcclCommConfigDef_v8_5>() - 2104usize];
    [
        "Alignment of HcclCommConfigDef",
    ][::core::mem::align_of::<HcclCommConfigDef_v8_5>() - 8usize];
    [
        "Offset of field: HcclCommConfigDef::reserved",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, reserved) - 0usize];
    [
        "Offset of field: HcclCommConfigDef::hcclBufferSize",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclBufferSize) - 24usize];
    [
        "Offset of field: HcclCommConfigDef::hcclDeterministic",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclDeterministic) - 28usize];
    [
        "Offset of field: HcclCommConfigDef::hcclCommName",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclCommName) - 32usize];
    [
        "Offset of field: HcclCommConfigDef::hcclUdi",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclUdi) - 160usize];
    [
        "Offset of field: HcclCommConfigDef::hcclOpExpansionMode",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclOpExpansionMode) - 288usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaTrafficClass",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclRdmaTrafficClass) - 292usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaServiceLevel",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclRdmaServiceLevel) - 296usize];
    [
        "Offset of field: HcclCommConfigDef::hcclWorldRankID",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclWorldRankID) - 300usize];
    [
        "Offset of field: HcclCommConfigDef::hcclJobID",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclJobID) - 304usize];
    [
        "Offset of field: HcclCommConfigDef::aclGraphZeroCopyEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, aclGraphZeroCopyEnable)
        - 312usize];
    [
        "Offset of field: HcclCommConfigDef::hcclExecTimeOut",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclExecTimeOut) - 316usize];
    [
        "Offset of field: HcclCommConfigDef::hcclAlgo",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclAlgo) - 320usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclRetryEnable) - 1920usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryParams",
    ][::core::mem::offset_of!(HcclCommConfigDef_v8_5, hcclRetryParams) - 1970usize];
};
pub type HcclCommConfig_v8_5 = HcclCommConfigDef_v8_5;
pub const HCCL_COMM_CONFIG_VERSION_v9_0: u32 = 10;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcclCommConfigDef_v9_0 {
    pub reserved: [::core::ffi::c_char; 24usize],
    pub hcclBufferSize: u32,
    pub hcclDeterministic: u32,
    pub hcclCommName: [::core::ffi::c_char; 128usize],
    pub hcclUdi: [::core::ffi::c_char; 128usize],
    pub hcclOpExpansionMode: u32,
    pub hcclRdmaTrafficClass: u32,
    pub hcclRdmaServiceLevel: u32,
    pub hcclWorldRankID: u32,
    pub hcclJobID: u64,
    pub aclGraphZeroCopyEnable: u8,
    pub hcclExecTimeOut: i32,
    pub hcclAlgo: [::core::ffi::c_char; 1600usize],
    pub hcclRetryEnable: [::core::ffi::c_char; 50usize],
    pub hcclRetryParams: [::core::ffi::c_char; 128usize],
    pub hcclBufferName: [::core::ffi::c_char; 128usize],
    pub hcclQos: u32,
    pub hcclSymWinMaxMemSizePerRank: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcclCommConfigDef",
    ][::core::mem::size_of::<HcclCommConfigDef_v9_0>() - 2240usize];
    [
        "Alignment of HcclCommConfigDef",
    ][::core::mem::align_of::<HcclCommConfigDef_v9_0>() - 8usize];
    [
        "Offset of field: HcclCommConfigDef::reserved",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, reserved) - 0usize];
    [
        "Offset of field: HcclCommConfigDef::hcclBufferSize",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclBufferSize) - 24usize];
    [
        "Offset of field: HcclCommConfigDef::hcclDeterministic",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclDeterministic) - 28usize];
    [
        "Offset of field: HcclCommConfigDef::hcclCommName",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclCommName) - 32usize];
    [
        "Offset of field: HcclCommConfigDef::hcclUdi",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclUdi) - 160usize];
    [
        "Offset of field: HcclCommConfigDef::hcclOpExpansionMode",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclOpExpansionMode) - 288usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaTrafficClass",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclRdmaTrafficClass) - 292usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRdmaServiceLevel",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclRdmaServiceLevel) - 296usize];
    [
        "Offset of field: HcclCommConfigDef::hcclWorldRankID",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclWorldRankID) - 300usize];
    [
        "Offset of field: HcclCommConfigDef::hcclJobID",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclJobID) - 304usize];
    [
        "Offset of field: HcclCommConfigDef::aclGraphZeroCopyEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, aclGraphZeroCopyEnable)
        - 312usize];
    [
        "Offset of field: HcclCommConfigDef::hcclExecTimeOut",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclExecTimeOut) - 316usize];
    [
        "Offset of field: HcclCommConfigDef::hcclAlgo",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclAlgo) - 320usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryEnable",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclRetryEnable) - 1920usize];
    [
        "Offset of field: HcclCommConfigDef::hcclRetryParams",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclRetryParams) - 1970usize];
    [
        "Offset of field: HcclCommConfigDef::hcclBufferName",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclBufferName) - 2098usize];
    [
        "Offset of field: HcclCommConfigDef::hcclQos",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclQos) - 2228usize];
    [
        "Offset of field: HcclCommConfigDef::hcclSymWinMaxMemSizePerRank",
    ][::core::mem::offset_of!(HcclCommConfigDef_v9_0, hcclSymWinMaxMemSizePerRank)
        - 2232usize];
};
pub type HcclCommConfig_v9_0 = HcclCommConfigDef_v9_0;
pub const HCOMM_CHANNEL_VERSION_v9_0: u32 = 1;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcommChannelDesc_v9_0 {
    pub header: CommAbiHeader,
    pub remoteEndpoint: EndpointDesc,
    pub notifyNum: u32,
    pub exchangeAllMems: bool,
    pub memHandles: *mut HcommMemHandle,
    pub memHandleNum: u32,
    pub socket: HcommSocket,
    pub role: HcommSocketRole,
    pub port: u16,
    pub __bindgen_anon_1: HcommChannelDesc_v9_0__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcommChannelDesc_v9_0__bindgen_ty_1 {
    pub raws: [u8; 128usize],
    pub roceAttr: HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1,
    pub hccsAttr: HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_2,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1 {
    pub queueNum: u32,
    pub retryCnt: u32,
    pub retryInterval: u32,
    pub tc: u8,
    pub sl: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1>()
        - 16usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1>()
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::queueNum",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1, queueNum
    ) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryCnt",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1, retryCnt
    ) - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryInterval",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1, retryInterval
    ) - 8usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::tc",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1, tc)
        - 12usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::sl",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_1, sl)
        - 13usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_2 {
    pub qos: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_2>()
        - 4usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_2>()
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_2::qos",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1__bindgen_ty_2, qos)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc_v9_0__bindgen_ty_1>() - 128usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc_v9_0__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::roceAttr",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1, roceAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::hccsAttr",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0__bindgen_ty_1, hccsAttr) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc",
    ][::core::mem::size_of::<HcommChannelDesc_v9_0>() - 344usize];
    [
        "Alignment of HcommChannelDesc",
    ][::core::mem::align_of::<HcommChannelDesc_v9_0>() - 8usize];
    [
        "Offset of field: HcommChannelDesc::header",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, header) - 0usize];
    [
        "Offset of field: HcommChannelDesc::remoteEndpoint",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, remoteEndpoint) - 16usize];
    [
        "Offset of field: HcommChannelDesc::notifyNum",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, notifyNum) - 176usize];
    [
        "Offset of field: HcommChannelDesc::exchangeAllMems",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, exchangeAllMems) - 180usize];
    [
        "Offset of field: HcommChannelDesc::memHandles",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, memHandles) - 184usize];
    [
        "Offset of field: HcommChannelDesc::memHandleNum",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, memHandleNum) - 192usize];
    [
        "Offset of field: HcommChannelDesc::socket",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, socket) - 200usize];
    [
        "Offset of field: HcommChannelDesc::role",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, role) - 208usize];
    [
        "Offset of field: HcommChannelDesc::port",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_0, port) - 212usize];
};
pub const HCOMM_CHANNEL_VERSION_v9_1: u32 = 2;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct HcommChannelDesc_v9_1 {
    pub header: CommAbiHeader,
    pub remoteEndpoint: EndpointDesc,
    pub notifyNum: u32,
    pub exchangeAllMems: bool,
    pub memHandles: *mut HcommMemHandle,
    pub memHandleNum: u32,
    pub socket: HcommSocket,
    pub role: HcommSocketRole,
    pub port: u16,
    pub __bindgen_anon_1: HcommChannelDesc_v9_1__bindgen_ty_1,
    pub qos: u32,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union HcommChannelDesc_v9_1__bindgen_ty_1 {
    pub raws: [u8; 128usize],
    pub roceAttr: HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1,
    pub hccsAttr: HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_2,
    pub ubAttr: HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_3,
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1 {
    pub queueNum: u32,
    pub retryCnt: u32,
    pub retryInterval: u32,
    pub tc: u8,
    pub sl: u8,
    pub qpThreshold: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1>()
        - 20usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1>()
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::queueNum",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, queueNum
    ) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryCnt",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, retryCnt
    ) - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::retryInterval",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, retryInterval
    ) - 8usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::tc",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, tc)
        - 12usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::sl",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, sl)
        - 13usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_1::qpThreshold",
    ][::core::mem::offset_of!(
        HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_1, qpThreshold
    ) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_2 {
    pub qos: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::size_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_2>()
        - 4usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_2",
    ][::core::mem::align_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_2>()
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_2::qos",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_2, qos)
        - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_3 {
    pub sqDepth: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::size_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_3>()
        - 4usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1__bindgen_ty_3",
    ][::core::mem::align_of::<HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_3>()
        - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1__bindgen_ty_3::sqDepth",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1__bindgen_ty_3, sqDepth)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::size_of::<HcommChannelDesc_v9_1__bindgen_ty_1>() - 128usize];
    [
        "Alignment of HcommChannelDesc__bindgen_ty_1",
    ][::core::mem::align_of::<HcommChannelDesc_v9_1__bindgen_ty_1>() - 4usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::raws",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1, raws) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::roceAttr",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1, roceAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::hccsAttr",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1, hccsAttr) - 0usize];
    [
        "Offset of field: HcommChannelDesc__bindgen_ty_1::ubAttr",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1__bindgen_ty_1, ubAttr) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of HcommChannelDesc",
    ][::core::mem::size_of::<HcommChannelDesc_v9_1>() - 352usize];
    [
        "Alignment of HcommChannelDesc",
    ][::core::mem::align_of::<HcommChannelDesc_v9_1>() - 8usize];
    [
        "Offset of field: HcommChannelDesc::header",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, header) - 0usize];
    [
        "Offset of field: HcommChannelDesc::remoteEndpoint",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, remoteEndpoint) - 16usize];
    [
        "Offset of field: HcommChannelDesc::notifyNum",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, notifyNum) - 176usize];
    [
        "Offset of field: HcommChannelDesc::exchangeAllMems",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, exchangeAllMems) - 180usize];
    [
        "Offset of field: HcommChannelDesc::memHandles",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, memHandles) - 184usize];
    [
        "Offset of field: HcommChannelDesc::memHandleNum",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, memHandleNum) - 192usize];
    [
        "Offset of field: HcommChannelDesc::socket",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, socket) - 200usize];
    [
        "Offset of field: HcommChannelDesc::role",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, role) - 208usize];
    [
        "Offset of field: HcommChannelDesc::port",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, port) - 212usize];
    [
        "Offset of field: HcommChannelDesc::qos",
    ][::core::mem::offset_of!(HcommChannelDesc_v9_1, qos) - 344usize];
};
