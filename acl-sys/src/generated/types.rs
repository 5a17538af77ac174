// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.



pub const ACL_ERROR_GE_PARAM_INVALID: i32 = 145000;
pub const ACL_ERROR_GE_EXEC_NOT_INIT: i32 = 145001;
pub const ACL_ERROR_GE_EXEC_MODEL_PATH_INVALID: i32 = 145002;
pub const ACL_ERROR_GE_EXEC_MODEL_ID_INVALID: i32 = 145003;
pub const ACL_ERROR_GE_EXEC_MODEL_DATA_SIZE_INVALID: i32 = 145006;
pub const ACL_ERROR_GE_EXEC_MODEL_ADDR_INVALID: i32 = 145007;
pub const ACL_ERROR_GE_EXEC_MODEL_QUEUE_ID_INVALID: i32 = 145008;
pub const ACL_ERROR_GE_EXEC_LOAD_MODEL_REPEATED: i32 = 145009;
pub const ACL_ERROR_GE_DYNAMIC_INPUT_ADDR_INVALID: i32 = 145011;
pub const ACL_ERROR_GE_DYNAMIC_INPUT_LENGTH_INVALID: i32 = 145012;
pub const ACL_ERROR_GE_DYNAMIC_BATCH_SIZE_INVALID: i32 = 145013;
pub const ACL_ERROR_GE_AIPP_BATCH_EMPTY: i32 = 145014;
pub const ACL_ERROR_GE_AIPP_NOT_EXIST: i32 = 145015;
pub const ACL_ERROR_GE_AIPP_MODE_INVALID: i32 = 145016;
pub const ACL_ERROR_GE_OP_TASK_TYPE_INVALID: i32 = 145017;
pub const ACL_ERROR_GE_OP_KERNEL_TYPE_INVALID: i32 = 145018;
pub const ACL_ERROR_GE_PLGMGR_PATH_INVALID: i32 = 145019;
pub const ACL_ERROR_GE_FORMAT_INVALID: i32 = 145020;
pub const ACL_ERROR_GE_SHAPE_INVALID: i32 = 145021;
pub const ACL_ERROR_GE_DATATYPE_INVALID: i32 = 145022;
pub const ACL_ERROR_GE_MEMORY_ALLOCATION: i32 = 245000;
pub const ACL_ERROR_GE_MEMORY_OPERATE_FAILED: i32 = 245001;
pub const ACL_ERROR_GE_DEVICE_MEMORY_OPERATE_FAILED: i32 = 245002;
pub const ACL_ERROR_GE_SUBHEALTHY: i32 = 345102;
pub const ACL_ERROR_GE_USER_RAISE_EXCEPTION: i32 = 345103;
pub const ACL_ERROR_GE_DATA_NOT_ALIGNED: i32 = 345104;
pub const ACL_ERROR_GE_INTERNAL_ERROR: i32 = 545000;
pub const ACL_ERROR_GE_LOAD_MODEL: i32 = 545001;
pub const ACL_ERROR_GE_EXEC_LOAD_MODEL_PARTITION_FAILED: i32 = 545002;
pub const ACL_ERROR_GE_EXEC_LOAD_WEIGHT_PARTITION_FAILED: i32 = 545003;
pub const ACL_ERROR_GE_EXEC_LOAD_TASK_PARTITION_FAILED: i32 = 545004;
pub const ACL_ERROR_GE_EXEC_LOAD_KERNEL_PARTITION_FAILED: i32 = 545005;
pub const ACL_ERROR_GE_EXEC_RELEASE_MODEL_DATA: i32 = 545006;
pub const ACL_ERROR_GE_COMMAND_HANDLE: i32 = 545007;
pub const ACL_ERROR_GE_GET_TENSOR_INFO: i32 = 545008;
pub const ACL_ERROR_GE_UNLOAD_MODEL: i32 = 545009;
pub const ACL_ERROR_GE_MODEL_EXECUTE_TIMEOUT: i32 = 545601;
pub const ACL_ERROR_GE_REDEPLOYING: i32 = 545602;
pub const ACL_RT_SUCCESS: i32 = 0;
pub const ACL_ERROR_RT_PARAM_INVALID: i32 = 107000;
pub const ACL_ERROR_RT_INVALID_DEVICEID: i32 = 107001;
pub const ACL_ERROR_RT_CONTEXT_NULL: i32 = 107002;
pub const ACL_ERROR_RT_STREAM_CONTEXT: i32 = 107003;
pub const ACL_ERROR_RT_MODEL_CONTEXT: i32 = 107004;
pub const ACL_ERROR_RT_STREAM_MODEL: i32 = 107005;
pub const ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID: i32 = 107006;
pub const ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL: i32 = 107007;
pub const ACL_ERROR_RT_ADDR_UNALIGNED: i32 = 107008;
pub const ACL_ERROR_RT_FILE_OPEN: i32 = 107009;
pub const ACL_ERROR_RT_FILE_WRITE: i32 = 107010;
pub const ACL_ERROR_RT_STREAM_SUBSCRIBE: i32 = 107011;
pub const ACL_ERROR_RT_THREAD_SUBSCRIBE: i32 = 107012;
pub const ACL_ERROR_RT_GROUP_NOT_SET: i32 = 107013;
pub const ACL_ERROR_RT_GROUP_NOT_CREATE: i32 = 107014;
pub const ACL_ERROR_RT_STREAM_NO_CB_REG: i32 = 107015;
pub const ACL_ERROR_RT_INVALID_MEMORY_TYPE: i32 = 107016;
pub const ACL_ERROR_RT_INVALID_HANDLE: i32 = 107017;
pub const ACL_ERROR_RT_INVALID_MALLOC_TYPE: i32 = 107018;
pub const ACL_ERROR_RT_WAIT_TIMEOUT: i32 = 107019;
pub const ACL_ERROR_RT_TASK_TIMEOUT: i32 = 107020;
pub const ACL_ERROR_RT_SYSPARAMOPT_NOT_SET: i32 = 107021;
pub const ACL_ERROR_RT_DEVICE_TASK_ABORT: i32 = 107022;
pub const ACL_ERROR_RT_STREAM_ABORT: i32 = 107023;
pub const ACL_ERROR_RT_CAPTURE_DEPENDENCY: i32 = 107024;
pub const ACL_ERROR_RT_STREAM_UNJOINED: i32 = 107025;
pub const ACL_ERROR_RT_MODEL_CAPTURED: i32 = 107026;
pub const ACL_ERROR_RT_STREAM_CAPTURED: i32 = 107027;
pub const ACL_ERROR_RT_EVENT_CAPTURED: i32 = 107028;
pub const ACL_ERROR_RT_STREAM_NOT_CAPTURED: i32 = 107029;
pub const ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT: i32 = 107030;
pub const ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT: i32 = 107031;
pub const ACL_ERROR_STREAM_CAPTURE_CONFLICT: i32 = 107032;
pub const ACL_ERROR_STREAM_TASK_GROUP_STATUS: i32 = 107033;
pub const ACL_ERROR_STREAM_TASK_GROUP_INTR: i32 = 107034;
pub const ACL_ERROR_RT_TASK_ABORT_STOP: i32 = 107035;
pub const ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED: i32 = 107036;
pub const ACL_ERROR_RT_MODEL_RUNNING: i32 = 107037;
pub const ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD: i32 = 107038;
pub const ACL_ERROR_RT_INSUFFICIENT_INPUT_ARRAY: i32 = 107039;
pub const ACL_ERROR_RT_MODEL_UPDATE_FAILED: i32 = 107040;
pub const ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC: i32 = 107041;
pub const ACL_ERROR_RT_SYMBOL_NOT_FOUND: i32 = 107042;
pub const ACL_ERROR_RT_INVALID_SYMBOL: i32 = 107043;
pub const ACL_ERROR_RT_INVALID_DEVICE_FUNCTION: i32 = 107044;
pub const ACL_ERROR_RT_SUB_ACLGRAPH_IS_CAPTURING: i32 = 107045;
pub const ACL_ERROR_RT_FEATURE_NOT_SUPPORT: i32 = 207000;
pub const ACL_ERROR_RT_MEMORY_ALLOCATION: i32 = 207001;
pub const ACL_ERROR_RT_MEMORY_FREE: i32 = 207002;
pub const ACL_ERROR_RT_AICORE_OVER_FLOW: i32 = 207003;
pub const ACL_ERROR_RT_NO_DEVICE: i32 = 207004;
pub const ACL_ERROR_RT_RESOURCE_ALLOC_FAIL: i32 = 207005;
pub const ACL_ERROR_RT_NO_PERMISSION: i32 = 207006;
pub const ACL_ERROR_RT_NO_EVENT_RESOURCE: i32 = 207007;
pub const ACL_ERROR_RT_NO_STREAM_RESOURCE: i32 = 207008;
pub const ACL_ERROR_RT_NO_NOTIFY_RESOURCE: i32 = 207009;
pub const ACL_ERROR_RT_NO_MODEL_RESOURCE: i32 = 207010;
pub const ACL_ERROR_RT_NO_CDQ_RESOURCE: i32 = 207011;
pub const ACL_ERROR_RT_OVER_LIMIT: i32 = 207012;
pub const ACL_ERROR_RT_QUEUE_EMPTY: i32 = 207013;
pub const ACL_ERROR_RT_QUEUE_FULL: i32 = 207014;
pub const ACL_ERROR_RT_REPEATED_INIT: i32 = 207015;
pub const ACL_ERROR_RT_AIVEC_OVER_FLOW: i32 = 207016;
pub const ACL_ERROR_RT_OVER_FLOW: i32 = 207017;
pub const ACL_ERROR_RT_DEVICE_OOM: i32 = 207018;
pub const ACL_ERROR_RT_FEATURE_NOT_SUPPORT_UPDATE_OP: i32 = 207019;
pub const ACL_ERROR_RT_TIMEOUT: i32 = 207020;
pub const ACL_ERROR_RT_LINK_TYPE_NOT_SUPPORTED: i32 = 207021;
pub const ACL_ERROR_RT_INTERNAL_ERROR: i32 = 507000;
pub const ACL_ERROR_RT_TS_ERROR: i32 = 507001;
pub const ACL_ERROR_RT_STREAM_TASK_FULL: i32 = 507002;
pub const ACL_ERROR_RT_STREAM_TASK_EMPTY: i32 = 507003;
pub const ACL_ERROR_RT_STREAM_NOT_COMPLETE: i32 = 507004;
pub const ACL_ERROR_RT_END_OF_SEQUENCE: i32 = 507005;
pub const ACL_ERROR_RT_EVENT_NOT_COMPLETE: i32 = 507006;
pub const ACL_ERROR_RT_CONTEXT_RELEASE_ERROR: i32 = 507007;
pub const ACL_ERROR_RT_SOC_VERSION: i32 = 507008;
pub const ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT: i32 = 507009;
pub const ACL_ERROR_RT_LOST_HEARTBEAT: i32 = 507010;
pub const ACL_ERROR_RT_MODEL_EXECUTE: i32 = 507011;
pub const ACL_ERROR_RT_REPORT_TIMEOUT: i32 = 507012;
pub const ACL_ERROR_RT_SYS_DMA: i32 = 507013;
pub const ACL_ERROR_RT_AICORE_TIMEOUT: i32 = 507014;
pub const ACL_ERROR_RT_AICORE_EXCEPTION: i32 = 507015;
pub const ACL_ERROR_RT_AICORE_TRAP_EXCEPTION: i32 = 507016;
pub const ACL_ERROR_RT_AICPU_TIMEOUT: i32 = 507017;
pub const ACL_ERROR_RT_AICPU_EXCEPTION: i32 = 507018;
pub const ACL_ERROR_RT_AICPU_DATADUMP_RSP_ERR: i32 = 507019;
pub const ACL_ERROR_RT_AICPU_MODEL_RSP_ERR: i32 = 507020;
pub const ACL_ERROR_RT_PROFILING_ERROR: i32 = 507021;
pub const ACL_ERROR_RT_IPC_ERROR: i32 = 507022;
pub const ACL_ERROR_RT_MODEL_ABORT_NORMAL: i32 = 507023;
pub const ACL_ERROR_RT_KERNEL_UNREGISTERING: i32 = 507024;
pub const ACL_ERROR_RT_RINGBUFFER_NOT_INIT: i32 = 507025;
pub const ACL_ERROR_RT_RINGBUFFER_NO_DATA: i32 = 507026;
pub const ACL_ERROR_RT_KERNEL_LOOKUP: i32 = 507027;
pub const ACL_ERROR_RT_KERNEL_DUPLICATE: i32 = 507028;
pub const ACL_ERROR_RT_DEBUG_REGISTER_FAIL: i32 = 507029;
pub const ACL_ERROR_RT_DEBUG_UNREGISTER_FAIL: i32 = 507030;
pub const ACL_ERROR_RT_LABEL_CONTEXT: i32 = 507031;
pub const ACL_ERROR_RT_PROGRAM_USE_OUT: i32 = 507032;
pub const ACL_ERROR_RT_DEV_SETUP_ERROR: i32 = 507033;
pub const ACL_ERROR_RT_VECTOR_CORE_TIMEOUT: i32 = 507034;
pub const ACL_ERROR_RT_VECTOR_CORE_EXCEPTION: i32 = 507035;
pub const ACL_ERROR_RT_VECTOR_CORE_TRAP_EXCEPTION: i32 = 507036;
pub const ACL_ERROR_RT_CDQ_BATCH_ABNORMAL: i32 = 507037;
pub const ACL_ERROR_RT_DIE_MODE_CHANGE_ERROR: i32 = 507038;
pub const ACL_ERROR_RT_DIE_SET_ERROR: i32 = 507039;
pub const ACL_ERROR_RT_INVALID_DIEID: i32 = 507040;
pub const ACL_ERROR_RT_DIE_MODE_NOT_SET: i32 = 507041;
pub const ACL_ERROR_RT_AICORE_TRAP_READ_OVERFLOW: i32 = 507042;
pub const ACL_ERROR_RT_AICORE_TRAP_WRITE_OVERFLOW: i32 = 507043;
pub const ACL_ERROR_RT_VECTOR_CORE_TRAP_READ_OVERFLOW: i32 = 507044;
pub const ACL_ERROR_RT_VECTOR_CORE_TRAP_WRITE_OVERFLOW: i32 = 507045;
pub const ACL_ERROR_RT_STREAM_SYNC_TIMEOUT: i32 = 507046;
pub const ACL_ERROR_RT_EVENT_SYNC_TIMEOUT: i32 = 507047;
pub const ACL_ERROR_RT_FFTS_PLUS_TIMEOUT: i32 = 507048;
pub const ACL_ERROR_RT_FFTS_PLUS_EXCEPTION: i32 = 507049;
pub const ACL_ERROR_RT_FFTS_PLUS_TRAP_EXCEPTION: i32 = 507050;
pub const ACL_ERROR_RT_SEND_MSG: i32 = 507051;
pub const ACL_ERROR_RT_COPY_DATA: i32 = 507052;
pub const ACL_ERROR_RT_DEVICE_MEM_ERROR: i32 = 507053;
pub const ACL_ERROR_RT_HBM_MULTI_BIT_ECC_ERROR: i32 = 507054;
pub const ACL_ERROR_RT_SUSPECT_DEVICE_MEM_ERROR: i32 = 507055;
pub const ACL_ERROR_RT_LINK_ERROR: i32 = 507056;
pub const ACL_ERROR_RT_SUSPECT_REMOTE_ERROR: i32 = 507057;
pub const ACL_ERROR_RT_DRV_INTERNAL_ERROR: i32 = 507899;
pub const ACL_ERROR_RT_AICPU_INTERNAL_ERROR: i32 = 507900;
pub const ACL_ERROR_RT_SOCKET_CLOSE: i32 = 507901;
pub const ACL_ERROR_RT_AICPU_INFO_LOAD_RSP_ERR: i32 = 507902;
pub const ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED: i32 = 507903;
pub const ACL_ERROR_RT_COMM_OP_RETRY_FAIL: i32 = 507904;
pub const ACL_ERROR_SNAPSHOT_LOCK_TIMEOUT: i32 = 507905;
pub const ACL_ERROR_SNAPSHOT_LOCK_FAILED: i32 = 507906;
pub const ACL_ERROR_SNAPSHOT_UNLOCK_FAILED: i32 = 507907;
pub const ACL_ERROR_SNAPSHOT_BACKUP_FAILED: i32 = 507908;
pub const ACL_ERROR_SNAPSHOT_RESTORE_FAILED: i32 = 507909;
pub const ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED: i32 = 507910;
pub const ACL_ERROR_HOST_MEMORY_NOT_REGISTERED: i32 = 507911;
pub const ACL_ERROR_SNAPSHOT_CALLBACK_FAILED: i32 = 507912;
pub const ACL_ERROR_SNAPSHOT_REGISTER_CALLBACK_FAILED: i32 = 507913;
pub const ACL_ERROR_RT_L3_PORT_ERROR: i32 = 507914;
pub const ACL_ERROR_RT_CCU_TIMEOUT: i32 = 507915;
pub const ACL_ERROR_RT_CCU_EXCEPTION: i32 = 507916;
pub const ACL_ERROR_NONE: i32 = 0;
pub const ACL_SUCCESS: i32 = 0;
pub const ACL_ERROR_INVALID_PARAM: i32 = 100000;
pub const ACL_ERROR_UNINITIALIZE: i32 = 100001;
pub const ACL_ERROR_REPEAT_INITIALIZE: i32 = 100002;
pub const ACL_ERROR_INVALID_FILE: i32 = 100003;
pub const ACL_ERROR_WRITE_FILE: i32 = 100004;
pub const ACL_ERROR_INVALID_FILE_SIZE: i32 = 100005;
pub const ACL_ERROR_PARSE_FILE: i32 = 100006;
pub const ACL_ERROR_FILE_MISSING_ATTR: i32 = 100007;
pub const ACL_ERROR_FILE_ATTR_INVALID: i32 = 100008;
pub const ACL_ERROR_INVALID_DUMP_CONFIG: i32 = 100009;
pub const ACL_ERROR_INVALID_PROFILING_CONFIG: i32 = 100010;
pub const ACL_ERROR_INVALID_MODEL_ID: i32 = 100011;
pub const ACL_ERROR_DESERIALIZE_MODEL: i32 = 100012;
pub const ACL_ERROR_PARSE_MODEL: i32 = 100013;
pub const ACL_ERROR_READ_MODEL_FAILURE: i32 = 100014;
pub const ACL_ERROR_MODEL_SIZE_INVALID: i32 = 100015;
pub const ACL_ERROR_MODEL_MISSING_ATTR: i32 = 100016;
pub const ACL_ERROR_MODEL_INPUT_NOT_MATCH: i32 = 100017;
pub const ACL_ERROR_MODEL_OUTPUT_NOT_MATCH: i32 = 100018;
pub const ACL_ERROR_MODEL_NOT_DYNAMIC: i32 = 100019;
pub const ACL_ERROR_OP_TYPE_NOT_MATCH: i32 = 100020;
pub const ACL_ERROR_OP_INPUT_NOT_MATCH: i32 = 100021;
pub const ACL_ERROR_OP_OUTPUT_NOT_MATCH: i32 = 100022;
pub const ACL_ERROR_OP_ATTR_NOT_MATCH: i32 = 100023;
pub const ACL_ERROR_OP_NOT_FOUND: i32 = 100024;
pub const ACL_ERROR_OP_LOAD_FAILED: i32 = 100025;
pub const ACL_ERROR_UNSUPPORTED_DATA_TYPE: i32 = 100026;
pub const ACL_ERROR_FORMAT_NOT_MATCH: i32 = 100027;
pub const ACL_ERROR_BIN_SELECTOR_NOT_REGISTERED: i32 = 100028;
pub const ACL_ERROR_KERNEL_NOT_FOUND: i32 = 100029;
pub const ACL_ERROR_BIN_SELECTOR_ALREADY_REGISTERED: i32 = 100030;
pub const ACL_ERROR_KERNEL_ALREADY_REGISTERED: i32 = 100031;
pub const ACL_ERROR_INVALID_QUEUE_ID: i32 = 100032;
pub const ACL_ERROR_REPEAT_SUBSCRIBE: i32 = 100033;
pub const ACL_ERROR_STREAM_NOT_SUBSCRIBE: i32 = 100034;
pub const ACL_ERROR_THREAD_NOT_SUBSCRIBE: i32 = 100035;
pub const ACL_ERROR_WAIT_CALLBACK_TIMEOUT: i32 = 100036;
pub const ACL_ERROR_REPEAT_FINALIZE: i32 = 100037;
pub const ACL_ERROR_NOT_STATIC_AIPP: i32 = 100038;
pub const ACL_ERROR_COMPILING_STUB_MODE: i32 = 100039;
pub const ACL_ERROR_GROUP_NOT_SET: i32 = 100040;
pub const ACL_ERROR_GROUP_NOT_CREATE: i32 = 100041;
pub const ACL_ERROR_PROF_ALREADY_RUN: i32 = 100042;
pub const ACL_ERROR_PROF_NOT_RUN: i32 = 100043;
pub const ACL_ERROR_DUMP_ALREADY_RUN: i32 = 100044;
pub const ACL_ERROR_DUMP_NOT_RUN: i32 = 100045;
pub const ACL_ERROR_PROF_REPEAT_SUBSCRIBE: i32 = 148046;
pub const ACL_ERROR_PROF_API_CONFLICT: i32 = 148047;
pub const ACL_ERROR_INVALID_MAX_OPQUEUE_NUM_CONFIG: i32 = 148048;
pub const ACL_ERROR_INVALID_OPP_PATH: i32 = 148049;
pub const ACL_ERROR_OP_UNSUPPORTED_DYNAMIC: i32 = 148050;
pub const ACL_ERROR_RELATIVE_RESOURCE_NOT_CLEARED: i32 = 148051;
pub const ACL_ERROR_UNSUPPORTED_JPEG: i32 = 148052;
pub const ACL_ERROR_INVALID_BUNDLE_MODEL_ID: i32 = 148053;
pub const ACL_ERROR_BAD_ALLOC: i32 = 200000;
pub const ACL_ERROR_API_NOT_SUPPORT: i32 = 200001;
pub const ACL_ERROR_INVALID_DEVICE: i32 = 200002;
pub const ACL_ERROR_MEMORY_ADDRESS_UNALIGNED: i32 = 200003;
pub const ACL_ERROR_RESOURCE_NOT_MATCH: i32 = 200004;
pub const ACL_ERROR_INVALID_RESOURCE_HANDLE: i32 = 200005;
pub const ACL_ERROR_FEATURE_UNSUPPORTED: i32 = 200006;
pub const ACL_ERROR_PROF_MODULES_UNSUPPORTED: i32 = 200007;
pub const ACL_ERROR_STORAGE_OVER_LIMIT: i32 = 300000;
pub const ACL_ERROR_INTERNAL_ERROR: i32 = 500000;
pub const ACL_ERROR_FAILURE: i32 = 500001;
pub const ACL_ERROR_GE_FAILURE: i32 = 500002;
pub const ACL_ERROR_RT_FAILURE: i32 = 500003;
pub const ACL_ERROR_DRV_FAILURE: i32 = 500004;
pub const ACL_ERROR_PROFILING_FAILURE: i32 = 500005;
pub const ACL_CONTINUE_ON_FAILURE: u32 = 0;
pub const ACL_DEVICE_FORM_FACTOR_A_K: u32 = 1;
pub const ACL_DEVICE_FORM_FACTOR_A_X: u32 = 2;
pub const ACL_DEVICE_FORM_FACTOR_PCIE_CARD: u32 = 3;
pub const ACL_DEVICE_FORM_FACTOR_POD: u32 = 0;
pub const ACL_DEV_FEATURE_NOT_SUPPORT: u32 = 0;
pub const ACL_DEV_FEATURE_SUPPORT: u32 = 1;
pub const ACL_EVENT_CAPTURE_STREAM_PROGRESS: u32 = 2;
pub const ACL_EVENT_DEVICE_USE_ONLY: u32 = 16;
pub const ACL_EVENT_EXTERNAL: u32 = 32;
pub const ACL_EVENT_IPC: u32 = 64;
pub const ACL_EVENT_RECORD_DEFAULT: u32 = 0;
pub const ACL_EVENT_RECORD_EXTERNAL: u32 = 1;
pub const ACL_EVENT_SYNC: u32 = 1;
pub const ACL_EVENT_TIME_LINE: u32 = 8;
pub const ACL_EVENT_WAIT_DEFAULT: u32 = 0;
pub const ACL_EVENT_WAIT_EXTERNAL: u32 = 1;
pub const ACL_HOST_DEVICE_CONNECT_TYPE_HCCS: u32 = 1;
pub const ACL_HOST_DEVICE_CONNECT_TYPE_PCIE: u32 = 0;
pub const ACL_HOST_DEVICE_CONNECT_TYPE_UB: u32 = 2;
pub const ACL_HOST_REG_IOMEMORY: u32 = 4;
pub const ACL_HOST_REG_MAPPED: u32 = 2;
pub const ACL_HOST_REG_PINNED: u32 = 268435456;
pub const ACL_HOST_REG_READONLY: u32 = 8;
pub const ACL_IPC_EVENT_HANDLE_SIZE: u32 = 64;
pub const ACL_MAJOR_VERSION: u32 = 1;
pub const ACL_MDLRI_DEBUG_JSON_PRINT_SUMMARY: u32 = 0;
pub const ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE: u32 = 1;
pub const ACL_MINOR_VERSION: u32 = 17;
pub const ACL_NOTIFY_DEFAULT: u32 = 0;
pub const ACL_NOTIFY_DEVICE_USE_ONLY: u32 = 1;
pub const ACL_PATCH_VERSION: u32 = 0;
pub const ACL_PKG_VERSION_MAX_SIZE: u32 = 128;
pub const ACL_PKG_VERSION_PARTS_MAX_SIZE: u32 = 64;
pub const ACL_RT_BINARY_MAGIC_ELF_AICORE: u32 = 1129660997;
pub const ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE: u32 = 1095320387;
pub const ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE: u32 = 1094799942;
pub const ACL_RT_CMO_MAX_BARRIER_NUM: u32 = 6;
pub const ACL_RT_DEVS_TOPOLOGY_HCCS: u32 = 1;
pub const ACL_RT_DEVS_TOPOLOGY_HCCS_SW: u32 = 64;
pub const ACL_RT_DEVS_TOPOLOGY_PHB: u32 = 8;
pub const ACL_RT_DEVS_TOPOLOGY_PIB: u32 = 4;
pub const ACL_RT_DEVS_TOPOLOGY_PIX: u32 = 2;
pub const ACL_RT_DEVS_TOPOLOGY_SIO: u32 = 32;
pub const ACL_RT_DEVS_TOPOLOGY_SYS: u32 = 16;
pub const ACL_RT_IPC_MEM_ATTR_ACCESS_LINK_HCCS: u32 = 1;
pub const ACL_RT_IPC_MEM_ATTR_ACCESS_LINK_SIO: u32 = 0;
pub const ACL_RT_IPC_MEM_ATTR_ACCESS_LINK_UB_MULTI_PORT_PATH: u32 = 3;
pub const ACL_RT_IPC_MEM_ATTR_ACCESS_LINK_UB_ONE_PORT_PATH: u32 = 2;
pub const ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT: u32 = 0;
pub const ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION: u32 = 1;
pub const ACL_RT_IPC_MEM_IMPORT_FLAG_DEFAULT: u32 = 0;
pub const ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS: u32 = 1;
pub const ACL_RT_MAX_RECORD_PA_NUM_PER_DEV: u32 = 20;
pub const ACL_RT_MEM_ATTACH_GLOBAL: u32 = 1;
pub const ACL_RT_MEM_LINK_IDX_0: u32 = 0;
pub const ACL_RT_MEM_LINK_IDX_1: u32 = 1;
pub const ACL_RT_MEM_TYPE_DEV: u32 = 2;
pub const ACL_RT_MEM_TYPE_DVPP: u32 = 8;
pub const ACL_RT_MEM_TYPE_RSVD: u32 = 16;
pub const ACL_RT_MEM_UCE_INFO_MAX_NUM: u32 = 20;
pub const ACL_RT_NOTIFY_EXPORT_FLAG_DEFAULT: u32 = 0;
pub const ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION: u32 = 2;
pub const ACL_RT_NOTIFY_IMPORT_FLAG_DEFAULT: u32 = 0;
pub const ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS: u32 = 2;
pub const ACL_RT_VMM_EXPORT_FLAG_DEFAULT: u32 = 0;
pub const ACL_RT_VMM_EXPORT_FLAG_DISABLE_PID_VALIDATION: u32 = 1;
pub const ACL_STOP_ON_FAILURE: u32 = 1;
pub const ACL_STREAM_CPU_SCHEDULE: u32 = 16;
pub const ACL_STREAM_DEVICE_USE_ONLY: u32 = 32;
pub const ACL_STREAM_FAST_LAUNCH: u32 = 1;
pub const ACL_STREAM_FAST_SYNC: u32 = 2;
pub const ACL_STREAM_HUGE: u32 = 8;
pub const ACL_STREAM_PERSISTENT: u32 = 4;
pub const ACL_STREAM_WAIT_VALUE_AND: u32 = 2;
pub const ACL_STREAM_WAIT_VALUE_EQ: u32 = 1;
pub const ACL_STREAM_WAIT_VALUE_GEQ: u32 = 0;
pub const ACL_STREAM_WAIT_VALUE_NOR: u32 = 3;
pub const MAX_MEM_UCE_INFO_ARRAY_SIZE: u32 = 128;
pub const UCE_INFO_RESERVED_SIZE: u32 = 14;
pub const ACL_PROF_ACL_API: u32 = 1;
pub const ACL_PROF_AICORE_METRICS: u32 = 4;
pub const ACL_PROF_AICORE_SHAPE: u64 = 34359738368;
pub const ACL_PROF_AICPU: u32 = 8;
pub const ACL_PROF_API_STATS: u64 = 17179869184;
pub const ACL_PROF_EVENT_ATTR_VERSION: u32 = 1;
pub const ACL_PROF_GE_API_L0: u32 = 512;
pub const ACL_PROF_GE_API_L1: u32 = 16777216;
pub const ACL_PROF_HCCL_TRACE: u32 = 32;
pub const ACL_PROF_L2CACHE: u32 = 16;
pub const ACL_PROF_MAX_OP_NAME_LEN: u32 = 257;
pub const ACL_PROF_MAX_OP_TYPE_LEN: u32 = 65;
pub const ACL_PROF_MSPROFTX: u32 = 128;
pub const ACL_PROF_OP_ATTR: u32 = 16384;
pub const ACL_PROF_RUNTIME_API: u32 = 256;
pub const ACL_PROF_TASK_MEMORY: u32 = 4096;
pub const ACL_PROF_TASK_TIME: u32 = 2;
pub const ACL_PROF_TASK_TIME_L0: u32 = 2048;
pub const ACL_PROF_TASK_TIME_L2: u32 = 8192;
pub const ACL_PROF_TASK_TIME_L3: u32 = 32768;
pub const ACL_PROF_TENSOR_DATA_SHAPE_LEN: u32 = 8;
pub const ACL_PROF_TRAINING_TRACE: u32 = 64;
pub const OK: i32 = 0;
#[repr(C)]
#[derive(Debug)]
pub struct aclDataBuffer {
    _unused: [u8; 0],
}
pub type aclError = ::core::ffi::c_int;
pub type aclFloat16 = u16;
pub type aclmdlRITask = *mut ::core::ffi::c_void;
pub type aclrtAllocator = *mut ::core::ffi::c_void;
pub type aclrtAllocatorAddr = *mut ::core::ffi::c_void;
pub type aclrtAllocatorBlock = *mut ::core::ffi::c_void;
pub type aclrtAllocatorDesc = *mut ::core::ffi::c_void;
pub type aclrtCntNotify = *mut ::core::ffi::c_void;
pub type aclrtContext = *mut ::core::ffi::c_void;
pub type aclrtEvent = *mut ::core::ffi::c_void;
pub type aclrtLabel = *mut ::core::ffi::c_void;
pub type aclrtLabelList = *mut ::core::ffi::c_void;
pub type aclrtMbuf = *mut ::core::ffi::c_void;
pub type aclrtNotify = *mut ::core::ffi::c_void;
pub type aclrtStream = *mut ::core::ffi::c_void;
pub type aclrtTaskGrp = *mut ::core::ffi::c_void;
pub const ACL_CANN_ATTR_UNDEFINED: aclCannAttr = -1;
pub const ACL_CANN_ATTR_INF_NAN: aclCannAttr = 0;
pub const ACL_CANN_ATTR_BF16: aclCannAttr = 1;
pub const ACL_CANN_ATTR_JIT_COMPILE: aclCannAttr = 2;
pub type aclCannAttr = ::core::ffi::c_int;
pub const ACL_DT_UNDEFINED: aclDataType = -1;
pub const ACL_FLOAT: aclDataType = 0;
pub const ACL_FLOAT16: aclDataType = 1;
pub const ACL_INT8: aclDataType = 2;
pub const ACL_INT32: aclDataType = 3;
pub const ACL_UINT8: aclDataType = 4;
pub const ACL_INT16: aclDataType = 6;
pub const ACL_UINT16: aclDataType = 7;
pub const ACL_UINT32: aclDataType = 8;
pub const ACL_INT64: aclDataType = 9;
pub const ACL_UINT64: aclDataType = 10;
pub const ACL_DOUBLE: aclDataType = 11;
pub const ACL_BOOL: aclDataType = 12;
pub const ACL_STRING: aclDataType = 13;
pub const ACL_COMPLEX64: aclDataType = 16;
pub const ACL_COMPLEX128: aclDataType = 17;
pub const ACL_BF16: aclDataType = 27;
pub const ACL_INT4: aclDataType = 29;
pub const ACL_UINT1: aclDataType = 30;
pub const ACL_COMPLEX32: aclDataType = 33;
pub const ACL_HIFLOAT8: aclDataType = 34;
pub const ACL_FLOAT8_E5M2: aclDataType = 35;
pub const ACL_FLOAT8_E4M3FN: aclDataType = 36;
pub const ACL_FLOAT8_E8M0: aclDataType = 37;
pub const ACL_FLOAT6_E3M2: aclDataType = 38;
pub const ACL_FLOAT6_E2M3: aclDataType = 39;
pub const ACL_FLOAT4_E2M1: aclDataType = 40;
pub const ACL_FLOAT4_E1M2: aclDataType = 41;
pub const ACL_HIFLOAT4: aclDataType = 42;
pub type aclDataType = ::core::ffi::c_int;
pub const ACL_DEVICE_INFO_UNDEFINED: aclDeviceInfo = -1;
pub const ACL_DEVICE_INFO_AI_CORE_NUM: aclDeviceInfo = 0;
pub const ACL_DEVICE_INFO_VECTOR_CORE_NUM: aclDeviceInfo = 1;
pub const ACL_DEVICE_INFO_L2_SIZE: aclDeviceInfo = 2;
pub type aclDeviceInfo = ::core::ffi::c_int;
pub const ACL_FORMAT_UNDEFINED: aclFormat = -1;
pub const ACL_FORMAT_NCHW: aclFormat = 0;
pub const ACL_FORMAT_NHWC: aclFormat = 1;
pub const ACL_FORMAT_ND: aclFormat = 2;
pub const ACL_FORMAT_NC1HWC0: aclFormat = 3;
pub const ACL_FORMAT_FRACTAL_Z: aclFormat = 4;
pub const ACL_FORMAT_NC1HWC0_C04: aclFormat = 12;
pub const ACL_FORMAT_HWCN: aclFormat = 16;
pub const ACL_FORMAT_NDHWC: aclFormat = 27;
pub const ACL_FORMAT_FRACTAL_NZ: aclFormat = 29;
pub const ACL_FORMAT_NCDHW: aclFormat = 30;
pub const ACL_FORMAT_NDC1HWC0: aclFormat = 32;
pub const ACL_FRACTAL_Z_3D: aclFormat = 33;
pub const ACL_FORMAT_NC: aclFormat = 35;
pub const ACL_FORMAT_NCL: aclFormat = 47;
pub const ACL_FORMAT_FRACTAL_NZ_C0_16: aclFormat = 50;
pub const ACL_FORMAT_FRACTAL_NZ_C0_32: aclFormat = 51;
pub const ACL_FORMAT_FRACTAL_NZ_C0_2: aclFormat = 52;
pub const ACL_FORMAT_FRACTAL_NZ_C0_4: aclFormat = 53;
pub const ACL_FORMAT_FRACTAL_NZ_C0_8: aclFormat = 54;
pub type aclFormat = ::core::ffi::c_int;
pub const ACL_DEBUG: aclLogLevel = 0;
pub const ACL_INFO: aclLogLevel = 1;
pub const ACL_WARNING: aclLogLevel = 2;
pub const ACL_ERROR: aclLogLevel = 3;
pub type aclLogLevel = ::core::ffi::c_uint;
pub const ACL_MEMTYPE_DEVICE: aclMemType = 0;
pub const ACL_MEMTYPE_HOST: aclMemType = 1;
pub const ACL_MEMTYPE_HOST_COMPILE_INDEPENDENT: aclMemType = 2;
pub type aclMemType = ::core::ffi::c_uint;
pub const ACL_OPT_DETERMINISTIC: aclSysParamOpt = 0;
pub const ACL_OPT_ENABLE_DEBUG_KERNEL: aclSysParamOpt = 1;
pub const ACL_OPT_STRONG_CONSISTENCY: aclSysParamOpt = 2;
pub const ACL_OPT_EARLY_START: aclSysParamOpt = 3;
pub const ACL_OPT_ENABLE_KERNEL_EARLY_START: aclSysParamOpt = 3;
pub type aclSysParamOpt = ::core::ffi::c_uint;
pub type aclFinalizeCallbackFunc = ::core::option::Option<
    unsafe extern "C" fn(arg1: *mut ::core::ffi::c_void) -> aclError,
>;
pub type aclInitCallbackFunc = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: *const ::core::ffi::c_char,
        arg2: usize,
        arg3: *mut ::core::ffi::c_void,
    ) -> aclError,
>;
pub type aclmdlRI = *mut ::core::ffi::c_void;
pub type aclmdlRICondHandle = *mut ::core::ffi::c_void;
pub type aclrtArgsHandle = *mut ::core::ffi::c_void;
pub type aclrtBinHandle = *mut ::core::ffi::c_void;
pub type aclrtBinary = *mut ::core::ffi::c_void;
pub type aclrtCallback = ::core::option::Option<
    unsafe extern "C" fn(arg1: *mut ::core::ffi::c_void),
>;
pub const ACL_RT_DEVICE_STATE_SET_PRE: aclrtDeviceState = 0;
pub const ACL_RT_DEVICE_STATE_SET_POST: aclrtDeviceState = 1;
pub const ACL_RT_DEVICE_STATE_RESET_PRE: aclrtDeviceState = 2;
pub const ACL_RT_DEVICE_STATE_RESET_POST: aclrtDeviceState = 3;
pub type aclrtDeviceState = ::core::ffi::c_uint;
pub type aclrtDeviceStateCallback = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: i32,
        arg2: aclrtDeviceState,
        arg3: *mut ::core::ffi::c_void,
    ),
>;
pub const ACL_RT_DEVICE_TASK_ABORT_PRE: aclrtDeviceTaskAbortStage = 0;
pub const ACL_RT_DEVICE_TASK_ABORT_POST: aclrtDeviceTaskAbortStage = 1;
pub type aclrtDeviceTaskAbortStage = ::core::ffi::c_uint;
pub type aclrtDeviceTaskAbortCallback = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: i32,
        arg2: aclrtDeviceTaskAbortStage,
        arg3: u32,
        arg4: *mut ::core::ffi::c_void,
    ) -> i32,
>;
pub type aclrtDrvMemHandle = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct rtExceptionInfo {
    _unused: [u8; 0],
}
pub type aclrtExceptionInfo = rtExceptionInfo;
pub type aclrtExceptionInfoCallback = ::core::option::Option<
    unsafe extern "C" fn(arg1: *mut aclrtExceptionInfo),
>;
pub type aclrtFuncHandle = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct tagRtGroupInfo {
    _unused: [u8; 0],
}
pub type aclrtGroupInfo = tagRtGroupInfo;
pub type aclrtHostFunc = ::core::option::Option<
    unsafe extern "C" fn(arg1: *mut ::core::ffi::c_void),
>;
pub type aclrtOpExceptionCallback = ::core::option::Option<
    unsafe extern "C" fn(arg1: *mut aclrtExceptionInfo, arg2: *mut ::core::ffi::c_void),
>;
pub type aclrtParamHandle = *mut ::core::ffi::c_void;
pub type aclrtSnapShotCallBack = ::core::option::Option<
    unsafe extern "C" fn(arg1: i32, arg2: *mut ::core::ffi::c_void) -> u32,
>;
pub const ACL_RT_STREAM_STATE_CREATE_POST: aclrtStreamState = 1;
pub const ACL_RT_STREAM_STATE_DESTROY_PRE: aclrtStreamState = 2;
pub type aclrtStreamState = ::core::ffi::c_uint;
pub type aclrtStreamStateCallback = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: aclrtStream,
        arg2: aclrtStreamState,
        arg3: *mut ::core::ffi::c_void,
    ),
>;
#[repr(C)]
#[derive(Debug)]
pub struct aclrtUtilizationExtendInfo {
    _unused: [u8; 0],
}
pub const ACL_PKG_NAME_CANN: aclCANNPackageName = 0;
pub const ACL_PKG_NAME_RUNTIME: aclCANNPackageName = 1;
pub const ACL_PKG_NAME_COMPILER: aclCANNPackageName = 2;
pub const ACL_PKG_NAME_HCCL: aclCANNPackageName = 3;
pub const ACL_PKG_NAME_TOOLKIT: aclCANNPackageName = 4;
pub const ACL_PKG_NAME_OPP: aclCANNPackageName = 5;
pub const ACL_PKG_NAME_OPP_KERNEL: aclCANNPackageName = 6;
pub const ACL_PKG_NAME_DRIVER: aclCANNPackageName = 7;
pub type aclCANNPackageName = ::core::ffi::c_uint;
pub const ACL_REG_TYPE_ACL_MODEL: aclRegisterCallbackType = 0;
pub const ACL_REG_TYPE_ACL_OP_EXECUTOR: aclRegisterCallbackType = 1;
pub const ACL_REG_TYPE_ACL_OP_CBLAS: aclRegisterCallbackType = 2;
pub const ACL_REG_TYPE_ACL_OP_COMPILER: aclRegisterCallbackType = 3;
pub const ACL_REG_TYPE_ACL_TDT_CHANNEL: aclRegisterCallbackType = 4;
pub const ACL_REG_TYPE_ACL_TDT_QUEUE: aclRegisterCallbackType = 5;
pub const ACL_REG_TYPE_ACL_DVPP: aclRegisterCallbackType = 6;
pub const ACL_REG_TYPE_ACL_RETR: aclRegisterCallbackType = 7;
pub const ACL_REG_TYPE_OTHER: aclRegisterCallbackType = 65535;
pub type aclRegisterCallbackType = ::core::ffi::c_uint;
pub const ACL_MODEL_RI_CAPTURE_MODE_GLOBAL: aclmdlRICaptureMode = 0;
pub const ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL: aclmdlRICaptureMode = 1;
pub const ACL_MODEL_RI_CAPTURE_MODE_RELAXED: aclmdlRICaptureMode = 2;
pub type aclmdlRICaptureMode = ::core::ffi::c_uint;
pub const ACL_MODEL_RI_CAPTURE_STATUS_NONE: aclmdlRICaptureStatus = 0;
pub const ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE: aclmdlRICaptureStatus = 1;
pub const ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED: aclmdlRICaptureStatus = 2;
pub type aclmdlRICaptureStatus = ::core::ffi::c_uint;
pub const ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT: aclmdlRICondHandleFlag = 1;
pub type aclmdlRICondHandleFlag = ::core::ffi::c_uint;
pub const ACL_MODEL_RI_COND_TYPE_IF: aclmdlRICondTaskType = 0;
pub const ACL_MODEL_RI_COND_TYPE_WHILE: aclmdlRICondTaskType = 1;
pub const ACL_MODEL_RI_COND_TYPE_SWITCH: aclmdlRICondTaskType = 2;
pub type aclmdlRICondTaskType = ::core::ffi::c_uint;
pub const ACL_MODEL_RI_TASK_DEFAULT: aclmdlRITaskType = 0;
pub const ACL_MODEL_RI_TASK_KERNEL: aclmdlRITaskType = 1;
pub const ACL_MODEL_RI_TASK_EVENT_RECORD: aclmdlRITaskType = 2;
pub const ACL_MODEL_RI_TASK_EVENT_WAIT: aclmdlRITaskType = 3;
pub const ACL_MODEL_RI_TASK_EVENT_RESET: aclmdlRITaskType = 4;
pub const ACL_MODEL_RI_TASK_VALUE_WRITE: aclmdlRITaskType = 5;
pub const ACL_MODEL_RI_TASK_VALUE_WAIT: aclmdlRITaskType = 6;
pub type aclmdlRITaskType = ::core::ffi::c_uint;
pub const ACL_RT_AICORE_ERROR_UNKNOWN: aclrtAicoreErrorType = 0;
pub const ACL_RT_AICORE_ERROR_SW: aclrtAicoreErrorType = 1;
pub const ACL_RT_AICORE_ERROR_HW_LOCAL: aclrtAicoreErrorType = 2;
pub type aclrtAicoreErrorType = ::core::ffi::c_uint;
pub const ACL_RT_ATOMIC_OPERATION_INTEGER_ADD: aclrtAtomicOperation = 0;
pub const ACL_RT_ATOMIC_OPERATION_INTEGER_MIN: aclrtAtomicOperation = 1;
pub const ACL_RT_ATOMIC_OPERATION_INTEGER_MAX: aclrtAtomicOperation = 2;
pub const ACL_RT_ATOMIC_OPERATION_INTEGER_INCREMENT: aclrtAtomicOperation = 3;
pub const ACL_RT_ATOMIC_OPERATION_INTEGER_DECREMENT: aclrtAtomicOperation = 4;
pub const ACL_RT_ATOMIC_OPERATION_AND: aclrtAtomicOperation = 5;
pub const ACL_RT_ATOMIC_OPERATION_OR: aclrtAtomicOperation = 6;
pub const ACL_RT_ATOMIC_OPERATION_XOR: aclrtAtomicOperation = 7;
pub const ACL_RT_ATOMIC_OPERATION_EXCHANGE: aclrtAtomicOperation = 8;
pub const ACL_RT_ATOMIC_OPERATION_CAS: aclrtAtomicOperation = 9;
pub const ACL_RT_ATOMIC_OPERATION_FLOAT_ADD: aclrtAtomicOperation = 10;
pub const ACL_RT_ATOMIC_OPERATION_FLOAT_MIN: aclrtAtomicOperation = 11;
pub const ACL_RT_ATOMIC_OPERATION_FLOAT_MAX: aclrtAtomicOperation = 12;
pub const ACL_RT_ATOMIC_OPERATION_DMA_ADD: aclrtAtomicOperation = 30;
pub const ACL_RT_ATOMIC_OPERATION_DMA_MIN: aclrtAtomicOperation = 31;
pub const ACL_RT_ATOMIC_OPERATION_DMA_MAX: aclrtAtomicOperation = 32;
pub const ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_ADD: aclrtAtomicOperation = 40;
pub const ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_MIN: aclrtAtomicOperation = 41;
pub const ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_MAX: aclrtAtomicOperation = 42;
pub const ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_CAS: aclrtAtomicOperation = 43;
pub const ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_EXCH: aclrtAtomicOperation = 44;
pub type aclrtAtomicOperation = ::core::ffi::c_uint;
pub const ACL_RT_ATOMIC_CAPABILITY_SIGNED: aclrtAtomicOperationCapability = 1;
pub const ACL_RT_ATOMIC_CAPABILITY_UNSIGNED: aclrtAtomicOperationCapability = 2;
pub const ACL_RT_ATOMIC_CAPABILITY_REDUCATION: aclrtAtomicOperationCapability = 4;
pub const ACL_RT_ATOMIC_CAPABILITY_REDUCTION: aclrtAtomicOperationCapability = 4;
pub const ACL_RT_ATOMIC_CAPABILITY_SCALAR8: aclrtAtomicOperationCapability = 8;
pub const ACL_RT_ATOMIC_CAPABILITY_SCALAR16: aclrtAtomicOperationCapability = 16;
pub const ACL_RT_ATOMIC_CAPABILITY_SCALAR32: aclrtAtomicOperationCapability = 32;
pub const ACL_RT_ATOMIC_CAPABILITY_SCALAR64: aclrtAtomicOperationCapability = 64;
pub const ACL_RT_ATOMIC_CAPABILITY_SCALAR128: aclrtAtomicOperationCapability = 128;
pub const ACL_RT_ATOMIC_CAPABILITY_VECTOR32X4: aclrtAtomicOperationCapability = 256;
pub type aclrtAtomicOperationCapability = ::core::ffi::c_uint;
pub const ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD: aclrtBinaryLoadOptionType = 1;
pub const ACL_RT_BINARY_LOAD_OPT_LAZY_MAGIC: aclrtBinaryLoadOptionType = 2;
pub const ACL_RT_BINARY_LOAD_OPT_MAGIC: aclrtBinaryLoadOptionType = 2;
pub const ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE: aclrtBinaryLoadOptionType = 3;
pub type aclrtBinaryLoadOptionType = ::core::ffi::c_uint;
pub const ACL_CALLBACK_NO_BLOCK: aclrtCallbackBlockType = 0;
pub const ACL_CALLBACK_BLOCK: aclrtCallbackBlockType = 1;
pub type aclrtCallbackBlockType = ::core::ffi::c_uint;
pub const ACL_RT_CMO_TYPE_PREFETCH: aclrtCmoType = 0;
pub const ACL_RT_CMO_TYPE_WRITEBACK: aclrtCmoType = 1;
pub const ACL_RT_CMO_TYPE_INVALID: aclrtCmoType = 2;
pub const ACL_RT_CMO_TYPE_FLUSH: aclrtCmoType = 3;
pub type aclrtCmoType = ::core::ffi::c_uint;
pub const ACL_RT_CNT_NOTIFY_RECORD_SET_VALUE_MODE: aclrtCntNotifyRecordMode = 0;
pub const ACL_RT_CNT_NOTIFY_RECORD_ADD_MODE: aclrtCntNotifyRecordMode = 1;
pub const ACL_RT_CNT_NOTIFY_RECORD_BIT_OR_MODE: aclrtCntNotifyRecordMode = 2;
pub const ACL_RT_CNT_NOTIFY_RECORD_BIT_AND_MODE: aclrtCntNotifyRecordMode = 4;
pub type aclrtCntNotifyRecordMode = ::core::ffi::c_uint;
pub const ACL_RT_CNT_NOTIFY_WAIT_LESS_MODE: aclrtCntNotifyWaitMode = 0;
pub const ACL_RT_CNT_NOTIFY_WAIT_EQUAL_MODE: aclrtCntNotifyWaitMode = 1;
pub const ACL_RT_CNT_NOTIFY_WAIT_BIGGER_MODE: aclrtCntNotifyWaitMode = 2;
pub const ACL_RT_CNT_NOTIFY_WAIT_BIGGER_OR_EQUAL_MODE: aclrtCntNotifyWaitMode = 3;
pub const ACL_RT_CNT_NOTIFY_WAIT_EQUAL_WITH_BITMASK_MODE: aclrtCntNotifyWaitMode = 4;
pub type aclrtCntNotifyWaitMode = ::core::ffi::c_uint;
pub const ACL_RT_SWITCH_INT32: aclrtCompareDataType = 0;
pub const ACL_RT_SWITCH_INT64: aclrtCompareDataType = 1;
pub type aclrtCompareDataType = ::core::ffi::c_uint;
pub const ACL_RT_EQUAL: aclrtCondition = 0;
pub const ACL_RT_NOT_EQUAL: aclrtCondition = 1;
pub const ACL_RT_GREATER: aclrtCondition = 2;
pub const ACL_RT_GREATER_OR_EQUAL: aclrtCondition = 3;
pub const ACL_RT_LESS: aclrtCondition = 4;
pub const ACL_RT_LESS_OR_EQUAL: aclrtCondition = 5;
pub type aclrtCondition = ::core::ffi::c_uint;
pub const ACL_DEV_ATTR_AICPU_CORE_NUM: aclrtDevAttr = 1;
pub const ACL_DEV_ATTR_AICORE_CORE_NUM: aclrtDevAttr = 101;
pub const ACL_DEV_ATTR_CUBE_CORE_NUM: aclrtDevAttr = 102;
pub const ACL_DEV_ATTR_VECTOR_CORE_NUM: aclrtDevAttr = 201;
pub const ACL_DEV_ATTR_WARP_SIZE: aclrtDevAttr = 202;
pub const ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE: aclrtDevAttr = 203;
pub const ACL_DEV_ATTR_LOCAL_MEM_PER_VECTOR_CORE: aclrtDevAttr = 204;
pub const ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE: aclrtDevAttr = 204;
pub const ACL_DEV_ATTR_MAX_GRID_DIM_X: aclrtDevAttr = 205;
pub const ACL_DEV_ATTR_MAX_GRID_DIM_Y: aclrtDevAttr = 206;
pub const ACL_DEV_ATTR_MAX_GRID_DIM_Z: aclrtDevAttr = 207;
pub const ACL_DEV_ATTR_MAX_BLOCK_PER_GRID: aclrtDevAttr = 208;
pub const ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK: aclrtDevAttr = 209;
pub const ACL_DEV_ATTR_MAX_BLOCK_DIM_X: aclrtDevAttr = 210;
pub const ACL_DEV_ATTR_MAX_BLOCK_DIM_Y: aclrtDevAttr = 211;
pub const ACL_DEV_ATTR_MAX_BLOCK_DIM_Z: aclrtDevAttr = 212;
pub const ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: aclrtDevAttr = 301;
pub const ACL_DEV_ATTR_L2_CACHE_SIZE: aclrtDevAttr = 302;
pub const ACL_DEV_ATTR_SMP_ID: aclrtDevAttr = 401;
pub const ACL_DEV_ATTR_PHY_CHIP_ID: aclrtDevAttr = 402;
pub const ACL_DEV_ATTR_SUPER_POD_DEVICE_ID: aclrtDevAttr = 403;
pub const ACL_DEV_ATTR_SUPER_POD_DEVIDE_ID: aclrtDevAttr = 403;
pub const ACL_DEV_ATTR_SUPER_POD_SERVER_ID: aclrtDevAttr = 404;
pub const ACL_DEV_ATTR_SUPER_POD_ID: aclrtDevAttr = 405;
pub const ACL_DEV_ATTR_CUST_OP_PRIVILEGE: aclrtDevAttr = 406;
pub const ACL_DEV_ATTR_MAINBOARD_ID: aclrtDevAttr = 407;
pub const ACL_DEV_ATTR_HD_CONNECT_TYPE: aclrtDevAttr = 408;
pub const ACL_DEV_ATTR_DEVICE_FORM_FACTOR: aclrtDevAttr = 409;
pub const ACL_DEV_ATTR_IS_VIRTUAL: aclrtDevAttr = 501;
pub const ACL_DEV_ATTR_NPU_ARCH: aclrtDevAttr = 601;
pub type aclrtDevAttr = ::core::ffi::c_uint;
pub const ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV: aclrtDevFeatureType = 1;
pub const ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV: aclrtDevFeatureType = 21;
pub type aclrtDevFeatureType = ::core::ffi::c_uint;
pub const ACL_RT_DEV_RES_CUBE_CORE: aclrtDevResLimitType = 0;
pub const ACL_RT_DEV_RES_VECTOR_CORE: aclrtDevResLimitType = 1;
pub type aclrtDevResLimitType = ::core::ffi::c_uint;
pub const ACL_RT_DEV_LIMIT_SIMT_STACK_SIZE: aclrtDeviceLimit = 0;
pub const ACL_RT_DEV_LIMIT_SIMT_DVG_WARP_STACK_SIZE: aclrtDeviceLimit = 1;
pub const ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE: aclrtDeviceLimit = 2;
pub const ACL_RT_DEV_LIMIT_SIMD_PRINTF_FIFO_SIZE_PER_CORE: aclrtDeviceLimit = 3;
pub const ACL_RT_DEV_LIMIT_SIMT_PRINTF_FIFO_SIZE: aclrtDeviceLimit = 4;
pub type aclrtDeviceLimit = ::core::ffi::c_uint;
pub const ACL_RT_DEVICE_STATUS_NORMAL: aclrtDeviceStatus = 0;
pub const ACL_RT_DEVICE_STATUS_ABNORMAL: aclrtDeviceStatus = 1;
pub const ACL_RT_DEVICE_STATUS_END: aclrtDeviceStatus = 65535;
pub type aclrtDeviceStatus = ::core::ffi::c_uint;
pub const ACL_RT_ENGINE_TYPE_AIC: aclrtEngineType = 0;
pub const ACL_RT_ENGINE_TYPE_AIV: aclrtEngineType = 1;
pub type aclrtEngineType = ::core::ffi::c_uint;
pub const ACL_RT_NO_ERROR: aclrtErrorType = 0;
pub const ACL_RT_ERROR_MEMORY: aclrtErrorType = 1;
pub const ACL_RT_ERROR_L2: aclrtErrorType = 2;
pub const ACL_RT_ERROR_AICORE: aclrtErrorType = 3;
pub const ACL_RT_ERROR_LINK: aclrtErrorType = 4;
pub const ACL_RT_ERROR_L3_PORT: aclrtErrorType = 5;
pub const ACL_RT_ERROR_OTHERS: aclrtErrorType = 65535;
pub type aclrtErrorType = ::core::ffi::c_uint;
pub const ACL_EVENT_RECORDED_STATUS_NOT_READY: aclrtEventRecordedStatus = 0;
pub const ACL_EVENT_RECORDED_STATUS_COMPLETE: aclrtEventRecordedStatus = 1;
pub type aclrtEventRecordedStatus = ::core::ffi::c_uint;
pub const ACL_EVENT_STATUS_COMPLETE: aclrtEventStatus = 0;
pub const ACL_EVENT_STATUS_NOT_READY: aclrtEventStatus = 1;
pub const ACL_EVENT_STATUS_RESERVED: aclrtEventStatus = 2;
pub type aclrtEventStatus = ::core::ffi::c_uint;
pub const ACL_EVENT_WAIT_STATUS_COMPLETE: aclrtEventWaitStatus = 0;
pub const ACL_EVENT_WAIT_STATUS_NOT_READY: aclrtEventWaitStatus = 1;
pub const ACL_EVENT_WAIT_STATUS_RESERVED: aclrtEventWaitStatus = 65535;
pub type aclrtEventWaitStatus = ::core::ffi::c_uint;
pub const ACL_RT_OVERFLOW_MODE_SATURATION: aclrtFloatOverflowMode = 0;
pub const ACL_RT_OVERFLOW_MODE_INFNAN: aclrtFloatOverflowMode = 1;
pub const ACL_RT_OVERFLOW_MODE_UNDEF: aclrtFloatOverflowMode = 2;
pub type aclrtFloatOverflowMode = ::core::ffi::c_uint;
pub const ACL_FUNC_ATTR_KERNEL_TYPE: aclrtFuncAttribute = 1;
pub const ACL_FUNC_ATTR_KERNEL_RATIO: aclrtFuncAttribute = 2;
pub const ACL_FUNC_ATTR_KERNEL_SCHED_MODE: aclrtFuncAttribute = 3;
pub type aclrtFuncAttribute = ::core::ffi::c_uint;
pub const ACL_GROUP_AICORE_INT: aclrtGroupAttr = 0;
pub const ACL_GROUP_AIV_INT: aclrtGroupAttr = 1;
pub const ACL_GROUP_AIC_INT: aclrtGroupAttr = 2;
pub const ACL_GROUP_SDMANUM_INT: aclrtGroupAttr = 3;
pub const ACL_GROUP_ASQNUM_INT: aclrtGroupAttr = 4;
pub const ACL_GROUP_GROUPID_INT: aclrtGroupAttr = 5;
pub type aclrtGroupAttr = ::core::ffi::c_uint;
pub const ACL_RT_HAC_TYPE_STARS: aclrtHacType = 0;
pub const ACL_RT_HAC_TYPE_AICPU: aclrtHacType = 1;
pub const ACL_RT_HAC_TYPE_AIC: aclrtHacType = 2;
pub const ACL_RT_HAC_TYPE_AIV: aclrtHacType = 3;
pub const ACL_RT_HAC_TYPE_PCIEDMA: aclrtHacType = 4;
pub const ACL_RT_HAC_TYPE_RDMA: aclrtHacType = 5;
pub const ACL_RT_HAC_TYPE_SDMA: aclrtHacType = 6;
pub const ACL_RT_HAC_TYPE_DVPP: aclrtHacType = 7;
pub const ACL_RT_HAC_TYPE_UDMA: aclrtHacType = 8;
pub const ACL_RT_HAC_TYPE_CCU: aclrtHacType = 9;
pub type aclrtHacType = ::core::ffi::c_uint;
pub const ACL_RT_HOST_MEM_MAP_NOT_SUPPORTED: aclrtHostMemMapCapability = 0;
pub const ACL_RT_HOST_MEM_MAP_SUPPORTED: aclrtHostMemMapCapability = 1;
pub type aclrtHostMemMapCapability = ::core::ffi::c_uint;
pub const ACL_HOST_REGISTER_MAPPED: aclrtHostRegisterType = 0;
pub const ACL_HOST_REGISTER_IOMEMORY: aclrtHostRegisterType = 4;
pub const ACL_HOST_REGISTER_READONLY: aclrtHostRegisterType = 8;
pub type aclrtHostRegisterType = ::core::ffi::c_uint;
pub const ACL_RT_IPC_MEM_ATTR_ACCESS_LINK: aclrtIpcMemAttrType = 0;
pub type aclrtIpcMemAttrType = ::core::ffi::c_uint;
pub const ACL_KERNEL_TYPE_AICORE: aclrtKernelType = 0;
pub const ACL_KERNEL_TYPE_CUBE: aclrtKernelType = 1;
pub const ACL_KERNEL_TYPE_VECTOR: aclrtKernelType = 2;
pub const ACL_KERNEL_TYPE_MIX: aclrtKernelType = 3;
pub const ACL_KERNEL_TYPE_AICPU: aclrtKernelType = 100;
pub type aclrtKernelType = ::core::ffi::c_uint;
pub const ACL_RT_THREAD_LEVEL: aclrtLastErrLevel = 0;
pub type aclrtLastErrLevel = ::core::ffi::c_uint;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE: aclrtLaunchKernelAttrId = 1;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE: aclrtLaunchKernelAttrId = 2;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_LOCAL_MEMORY_SIZE: aclrtLaunchKernelAttrId = 2;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE: aclrtLaunchKernelAttrId = 3;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET: aclrtLaunchKernelAttrId = 4;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH: aclrtLaunchKernelAttrId = 5;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP: aclrtLaunchKernelAttrId = 6;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT: aclrtLaunchKernelAttrId = 7;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US: aclrtLaunchKernelAttrId = 8;
pub const ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING: aclrtLaunchKernelAttrId = 9;
pub type aclrtLaunchKernelAttrId = ::core::ffi::c_uint;
pub const ACL_RT_MEM_ATTR_RSV: aclrtMallocAttrType = 0;
pub const ACL_RT_MEM_ATTR_MODULE_ID: aclrtMallocAttrType = 1;
pub const ACL_RT_MEM_ATTR_DEVICE_ID: aclrtMallocAttrType = 2;
pub const ACL_RT_MEM_ATTR_VA_FLAG: aclrtMallocAttrType = 3;
pub type aclrtMallocAttrType = ::core::ffi::c_uint;
pub const ACL_RT_MEM_ACCESS_FLAGS_NONE: aclrtMemAccessFlags = 0;
pub const ACL_RT_MEM_ACCESS_FLAGS_READ: aclrtMemAccessFlags = 1;
pub const ACL_RT_MEM_ACCESS_FLAGS_READWRITE: aclrtMemAccessFlags = 3;
pub type aclrtMemAccessFlags = ::core::ffi::c_uint;
pub const ACL_MEM_ALLOCATION_TYPE_PINNED: aclrtMemAllocationType = 0;
pub type aclrtMemAllocationType = ::core::ffi::c_uint;
pub const ACL_DDR_MEM: aclrtMemAttr = 0;
pub const ACL_HBM_MEM: aclrtMemAttr = 1;
pub const ACL_DDR_MEM_HUGE: aclrtMemAttr = 2;
pub const ACL_DDR_MEM_NORMAL: aclrtMemAttr = 3;
pub const ACL_HBM_MEM_HUGE: aclrtMemAttr = 4;
pub const ACL_HBM_MEM_NORMAL: aclrtMemAttr = 5;
pub const ACL_DDR_MEM_P2P_HUGE: aclrtMemAttr = 6;
pub const ACL_DDR_MEM_P2P_NORMAL: aclrtMemAttr = 7;
pub const ACL_HBM_MEM_P2P_HUGE: aclrtMemAttr = 8;
pub const ACL_HBM_MEM_P2P_NORMAL: aclrtMemAttr = 9;
pub const ACL_HBM_MEM_HUGE1G: aclrtMemAttr = 10;
pub const ACL_HBM_MEM_P2P_HUGE1G: aclrtMemAttr = 11;
pub const ACL_MEM_NORMAL: aclrtMemAttr = 12;
pub const ACL_MEM_HUGE: aclrtMemAttr = 13;
pub const ACL_MEM_HUGE1G: aclrtMemAttr = 14;
pub const ACL_MEM_P2P_NORMAL: aclrtMemAttr = 15;
pub const ACL_MEM_P2P_HUGE: aclrtMemAttr = 16;
pub const ACL_MEM_P2P_HUGE1G: aclrtMemAttr = 17;
pub type aclrtMemAttr = ::core::ffi::c_uint;
pub const ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM: aclrtMemGranularityOptions = 0;
pub const ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED: aclrtMemGranularityOptions = 1;
pub const ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF: aclrtMemGranularityOptions = 65535;
pub type aclrtMemGranularityOptions = ::core::ffi::c_uint;
pub const ACL_MEM_HANDLE_TYPE_NONE: aclrtMemHandleType = 0;
pub const ACL_MEM_HANDLE_TYPE_POSIX: aclrtMemHandleType = 2;
pub type aclrtMemHandleType = ::core::ffi::c_uint;
pub const ACL_RT_MEM_ACCESS_LINK_SIO: aclrtMemLinkType = 0;
pub const ACL_RT_MEM_ACCESS_LINK_HCCS: aclrtMemLinkType = 1;
pub const ACL_RT_MEM_ACCESS_UB_ONE_PORT_PATH: aclrtMemLinkType = 2;
pub const ACL_RT_MEM_ACCESS_UB_MULTI_PORT_PATH: aclrtMemLinkType = 3;
pub type aclrtMemLinkType = ::core::ffi::c_uint;
pub const ACL_MEM_LOCATION_TYPE_HOST: aclrtMemLocationType = 0;
pub const ACL_MEM_LOCATION_TYPE_DEVICE: aclrtMemLocationType = 1;
pub const ACL_MEM_LOCATION_TYPE_UNREGISTERED: aclrtMemLocationType = 2;
pub const ACL_MEM_LOCATION_TYPE_MANAGED: aclrtMemLocationType = 3;
pub const ACL_MEM_LOCATION_TYPE_HOST_NUMA: aclrtMemLocationType = 4;
pub type aclrtMemLocationType = ::core::ffi::c_uint;
pub const ACL_MEM_MALLOC_HUGE_FIRST: aclrtMemMallocPolicy = 0;
pub const ACL_MEM_MALLOC_HUGE_ONLY: aclrtMemMallocPolicy = 1;
pub const ACL_MEM_MALLOC_NORMAL_ONLY: aclrtMemMallocPolicy = 2;
pub const ACL_MEM_MALLOC_HUGE_FIRST_P2P: aclrtMemMallocPolicy = 3;
pub const ACL_MEM_MALLOC_HUGE_ONLY_P2P: aclrtMemMallocPolicy = 4;
pub const ACL_MEM_MALLOC_NORMAL_ONLY_P2P: aclrtMemMallocPolicy = 5;
pub const ACL_MEM_MALLOC_HUGE1G_ONLY: aclrtMemMallocPolicy = 6;
pub const ACL_MEM_MALLOC_HUGE1G_ONLY_P2P: aclrtMemMallocPolicy = 7;
pub const ACL_MEM_TYPE_LOW_BAND_WIDTH: aclrtMemMallocPolicy = 256;
pub const ACL_MEM_TYPE_HIGH_BAND_WIDTH: aclrtMemMallocPolicy = 4096;
pub const ACL_MEM_ACCESS_USER_SPACE_READONLY: aclrtMemMallocPolicy = 1048576;
pub type aclrtMemMallocPolicy = ::core::ffi::c_uint;
pub const ACL_MEM_ADVISE_SET_READ_MOSTLY: aclrtMemManagedAdviseType = 0;
pub const ACL_MEM_ADVISE_UNSET_READ_MOSTLY: aclrtMemManagedAdviseType = 1;
pub const ACL_MEM_ADVISE_SET_PREFERRED_LOCATION: aclrtMemManagedAdviseType = 2;
pub const ACL_MEM_ADVISE_UNSET_PREFERRED_LOCATION: aclrtMemManagedAdviseType = 3;
pub const ACL_MEM_ADVISE_SET_ACCESSED_BY: aclrtMemManagedAdviseType = 4;
pub const ACL_MEM_ADVISE_UNSET_ACCESSED_BY: aclrtMemManagedAdviseType = 5;
pub type aclrtMemManagedAdviseType = ::core::ffi::c_uint;
pub const ACL_MEM_LOCATIONTYPE_INVALID: aclrtMemManagedLocationType = 0;
pub const ACL_MEM_LOCATIONTYPE_DEVICE: aclrtMemManagedLocationType = 1;
pub const ACL_MEM_LOCATIONTYPE_HOST: aclrtMemManagedLocationType = 2;
pub const ACL_MEM_LOCATIONTYPE_HOST_NUMA: aclrtMemManagedLocationType = 3;
pub const ACL_MEM_LOCATIONTYPE_HOST_NUMA_CURRENT: aclrtMemManagedLocationType = 4;
pub type aclrtMemManagedLocationType = ::core::ffi::c_uint;
pub const ACL_MEM_RANGE_ATTRIBUTE_READ_MOSTLY: aclrtMemManagedRangeAttribute = 1;
pub const ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION: aclrtMemManagedRangeAttribute = 2;
pub const ACL_MEM_RANGE_ATTRIBUTE_ACCESSED_BY: aclrtMemManagedRangeAttribute = 3;
pub const ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_TYPE: aclrtMemManagedRangeAttribute = 4;
pub const ACL_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_ID: aclrtMemManagedRangeAttribute = 5;
pub const ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION: aclrtMemManagedRangeAttribute = 6;
pub const ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE: aclrtMemManagedRangeAttribute = 7;
pub const ACL_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID: aclrtMemManagedRangeAttribute = 8;
pub type aclrtMemManagedRangeAttribute = ::core::ffi::c_uint;
pub const NORMAL_PAGE_TYPE: aclrtMemPgType = 0;
pub const HUGE_PAGE_TYPE: aclrtMemPgType = 1;
pub const HUGE1G_PAGE_TYPE: aclrtMemPgType = 2;
pub type aclrtMemPgType = ::core::ffi::c_uint;
pub const ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT: aclrtMemSharedHandleType = 1;
pub const ACL_MEM_SHARE_HANDLE_TYPE_FABRIC: aclrtMemSharedHandleType = 2;
pub type aclrtMemSharedHandleType = ::core::ffi::c_uint;
pub const HBM_TYPE: aclrtMemType = 0;
pub const DDR_TYPE: aclrtMemType = 1;
pub const P2P_HBM_TYPE: aclrtMemType = 2;
pub const P2P_DDR_TYPE: aclrtMemType = 3;
pub type aclrtMemType = ::core::ffi::c_uint;
pub const ACL_MEMCPY_HOST_TO_HOST: aclrtMemcpyKind = 0;
pub const ACL_MEMCPY_HOST_TO_DEVICE: aclrtMemcpyKind = 1;
pub const ACL_MEMCPY_DEVICE_TO_HOST: aclrtMemcpyKind = 2;
pub const ACL_MEMCPY_DEVICE_TO_DEVICE: aclrtMemcpyKind = 3;
pub const ACL_MEMCPY_DEFAULT: aclrtMemcpyKind = 4;
pub const ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE: aclrtMemcpyKind = 5;
pub const ACL_MEMCPY_INNER_DEVICE_TO_DEVICE: aclrtMemcpyKind = 6;
pub const ACL_MEMCPY_INTER_DEVICE_TO_DEVICE: aclrtMemcpyKind = 7;
pub type aclrtMemcpyKind = ::core::ffi::c_uint;
pub const ACL_RT_PROCESS_STATE_RUNNING: aclrtProcessState = 0;
pub const ACL_RT_PROCESS_STATE_LOCKED: aclrtProcessState = 1;
pub type aclrtProcessState = ::core::ffi::c_uint;
pub const ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK: aclrtRandomNumFuncType = 0;
pub const ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS: aclrtRandomNumFuncType = 1;
pub const ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS: aclrtRandomNumFuncType = 2;
pub const ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS: aclrtRandomNumFuncType = 3;
pub type aclrtRandomNumFuncType = ::core::ffi::c_uint;
pub const ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM: aclrtReduceKind = 10;
pub const ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX: aclrtReduceKind = 11;
pub const ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN: aclrtReduceKind = 12;
pub const ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL: aclrtReduceKind = 13;
pub type aclrtReduceKind = ::core::ffi::c_uint;
pub const ACL_DEVICE: aclrtRunMode = 0;
pub const ACL_HOST: aclrtRunMode = 1;
pub type aclrtRunMode = ::core::ffi::c_uint;
pub const ACL_RT_SNAPSHOT_LOCK_PRE: aclrtSnapShotStage = 0;
pub const ACL_RT_SNAPSHOT_BACKUP_PRE: aclrtSnapShotStage = 1;
pub const ACL_RT_SNAPSHOT_BACKUP_POST: aclrtSnapShotStage = 2;
pub const ACL_RT_SNAPSHOT_RESTORE_PRE: aclrtSnapShotStage = 3;
pub const ACL_RT_SNAPSHOT_RESTORE_POST: aclrtSnapShotStage = 4;
pub const ACL_RT_SNAPSHOT_UNLOCK_POST: aclrtSnapShotStage = 5;
pub type aclrtSnapShotStage = ::core::ffi::c_uint;
pub const ACL_STREAM_ATTR_FAILURE_MODE: aclrtStreamAttr = 1;
pub const ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK: aclrtStreamAttr = 2;
pub const ACL_STREAM_ATTR_USER_CUSTOM_TAG: aclrtStreamAttr = 3;
pub const ACL_STREAM_ATTR_CACHE_OP_INFO: aclrtStreamAttr = 4;
pub const ACL_STREAM_ATTR_PRIORITY: aclrtStreamAttr = 5;
pub type aclrtStreamAttr = ::core::ffi::c_uint;
pub const ACL_RT_STREAM_WORK_ADDR_PTR: aclrtStreamConfigAttr = 0;
pub const ACL_RT_STREAM_WORK_SIZE: aclrtStreamConfigAttr = 1;
pub const ACL_RT_STREAM_FLAG: aclrtStreamConfigAttr = 2;
pub const ACL_RT_STREAM_PRIORITY: aclrtStreamConfigAttr = 3;
pub type aclrtStreamConfigAttr = ::core::ffi::c_uint;
pub const ACL_STREAM_STATUS_COMPLETE: aclrtStreamStatus = 0;
pub const ACL_STREAM_STATUS_NOT_READY: aclrtStreamStatus = 1;
pub const ACL_STREAM_STATUS_RESERVED: aclrtStreamStatus = 65535;
pub type aclrtStreamStatus = ::core::ffi::c_uint;
pub const ACL_TS_ID_AICORE: aclrtTsId = 0;
pub const ACL_TS_ID_AIVECTOR: aclrtTsId = 1;
pub const ACL_TS_ID_RESERVED: aclrtTsId = 2;
pub type aclrtTsId = ::core::ffi::c_uint;
pub const ACL_RT_UPDATE_RANDOM_TASK: aclrtUpdateTaskAttrId = 1;
pub const ACL_RT_UPDATE_AIC_AIV_TASK: aclrtUpdateTaskAttrId = 2;
pub type aclrtUpdateTaskAttrId = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct MemAttrMapping {
    pub pgType: u32,
    pub memType: u32,
    pub isHostAlloc: bool,
    pub memAttr: aclrtMemAttr,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of MemAttrMapping"][::core::mem::size_of::<MemAttrMapping>() - 16usize];
    ["Alignment of MemAttrMapping"][::core::mem::align_of::<MemAttrMapping>() - 4usize];
    [
        "Offset of field: MemAttrMapping::pgType",
    ][::core::mem::offset_of!(MemAttrMapping, pgType) - 0usize];
    [
        "Offset of field: MemAttrMapping::memType",
    ][::core::mem::offset_of!(MemAttrMapping, memType) - 4usize];
    [
        "Offset of field: MemAttrMapping::isHostAlloc",
    ][::core::mem::offset_of!(MemAttrMapping, isHostAlloc) - 8usize];
    [
        "Offset of field: MemAttrMapping::memAttr",
    ][::core::mem::offset_of!(MemAttrMapping, memAttr) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclCANNPackageVersion {
    pub version: [::core::ffi::c_char; 128usize],
    pub majorVersion: [::core::ffi::c_char; 64usize],
    pub minorVersion: [::core::ffi::c_char; 64usize],
    pub releaseVersion: [::core::ffi::c_char; 64usize],
    pub patchVersion: [::core::ffi::c_char; 64usize],
    pub reserved: [::core::ffi::c_char; 128usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclCANNPackageVersion",
    ][::core::mem::size_of::<aclCANNPackageVersion>() - 512usize];
    [
        "Alignment of aclCANNPackageVersion",
    ][::core::mem::align_of::<aclCANNPackageVersion>() - 1usize];
    [
        "Offset of field: aclCANNPackageVersion::version",
    ][::core::mem::offset_of!(aclCANNPackageVersion, version) - 0usize];
    [
        "Offset of field: aclCANNPackageVersion::majorVersion",
    ][::core::mem::offset_of!(aclCANNPackageVersion, majorVersion) - 128usize];
    [
        "Offset of field: aclCANNPackageVersion::minorVersion",
    ][::core::mem::offset_of!(aclCANNPackageVersion, minorVersion) - 192usize];
    [
        "Offset of field: aclCANNPackageVersion::releaseVersion",
    ][::core::mem::offset_of!(aclCANNPackageVersion, releaseVersion) - 256usize];
    [
        "Offset of field: aclCANNPackageVersion::patchVersion",
    ][::core::mem::offset_of!(aclCANNPackageVersion, patchVersion) - 320usize];
    [
        "Offset of field: aclCANNPackageVersion::reserved",
    ][::core::mem::offset_of!(aclCANNPackageVersion, reserved) - 384usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct tagAclmdlRICondTaskParams {
    pub handle: aclmdlRICondHandle,
    pub type_: aclmdlRICondTaskType,
    pub size: u32,
    pub modelRIArray: *mut aclmdlRI,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of tagAclmdlRICondTaskParams",
    ][::core::mem::size_of::<tagAclmdlRICondTaskParams>() - 24usize];
    [
        "Alignment of tagAclmdlRICondTaskParams",
    ][::core::mem::align_of::<tagAclmdlRICondTaskParams>() - 8usize];
    [
        "Offset of field: tagAclmdlRICondTaskParams::handle",
    ][::core::mem::offset_of!(tagAclmdlRICondTaskParams, handle) - 0usize];
    [
        "Offset of field: tagAclmdlRICondTaskParams::type_",
    ][::core::mem::offset_of!(tagAclmdlRICondTaskParams, type_) - 8usize];
    [
        "Offset of field: tagAclmdlRICondTaskParams::size",
    ][::core::mem::offset_of!(tagAclmdlRICondTaskParams, size) - 12usize];
    [
        "Offset of field: tagAclmdlRICondTaskParams::modelRIArray",
    ][::core::mem::offset_of!(tagAclmdlRICondTaskParams, modelRIArray) - 16usize];
};
pub type aclmdlRICondTaskParams = tagAclmdlRICondTaskParams;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIEventRecordTaskParams {
    pub event: aclrtEvent,
    pub eventFlag: u32,
    pub recordFlag: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIEventRecordTaskParams",
    ][::core::mem::size_of::<aclmdlRIEventRecordTaskParams>() - 16usize];
    [
        "Alignment of aclmdlRIEventRecordTaskParams",
    ][::core::mem::align_of::<aclmdlRIEventRecordTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIEventRecordTaskParams::event",
    ][::core::mem::offset_of!(aclmdlRIEventRecordTaskParams, event) - 0usize];
    [
        "Offset of field: aclmdlRIEventRecordTaskParams::eventFlag",
    ][::core::mem::offset_of!(aclmdlRIEventRecordTaskParams, eventFlag) - 8usize];
    [
        "Offset of field: aclmdlRIEventRecordTaskParams::recordFlag",
    ][::core::mem::offset_of!(aclmdlRIEventRecordTaskParams, recordFlag) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIEventResetTaskParams {
    pub event: aclrtEvent,
    pub eventFlag: u32,
    pub resetFlag: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIEventResetTaskParams",
    ][::core::mem::size_of::<aclmdlRIEventResetTaskParams>() - 16usize];
    [
        "Alignment of aclmdlRIEventResetTaskParams",
    ][::core::mem::align_of::<aclmdlRIEventResetTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIEventResetTaskParams::event",
    ][::core::mem::offset_of!(aclmdlRIEventResetTaskParams, event) - 0usize];
    [
        "Offset of field: aclmdlRIEventResetTaskParams::eventFlag",
    ][::core::mem::offset_of!(aclmdlRIEventResetTaskParams, eventFlag) - 8usize];
    [
        "Offset of field: aclmdlRIEventResetTaskParams::resetFlag",
    ][::core::mem::offset_of!(aclmdlRIEventResetTaskParams, resetFlag) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIEventWaitTaskParams {
    pub event: aclrtEvent,
    pub eventFlag: u32,
    pub waitFlag: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIEventWaitTaskParams",
    ][::core::mem::size_of::<aclmdlRIEventWaitTaskParams>() - 16usize];
    [
        "Alignment of aclmdlRIEventWaitTaskParams",
    ][::core::mem::align_of::<aclmdlRIEventWaitTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIEventWaitTaskParams::event",
    ][::core::mem::offset_of!(aclmdlRIEventWaitTaskParams, event) - 0usize];
    [
        "Offset of field: aclmdlRIEventWaitTaskParams::eventFlag",
    ][::core::mem::offset_of!(aclmdlRIEventWaitTaskParams, eventFlag) - 8usize];
    [
        "Offset of field: aclmdlRIEventWaitTaskParams::waitFlag",
    ][::core::mem::offset_of!(aclmdlRIEventWaitTaskParams, waitFlag) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtTimeoutUs {
    pub timeoutLow: u32,
    pub timeoutHigh: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtTimeoutUs"][::core::mem::size_of::<aclrtTimeoutUs>() - 8usize];
    ["Alignment of aclrtTimeoutUs"][::core::mem::align_of::<aclrtTimeoutUs>() - 4usize];
    [
        "Offset of field: aclrtTimeoutUs::timeoutLow",
    ][::core::mem::offset_of!(aclrtTimeoutUs, timeoutLow) - 0usize];
    [
        "Offset of field: aclrtTimeoutUs::timeoutHigh",
    ][::core::mem::offset_of!(aclrtTimeoutUs, timeoutHigh) - 4usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtLaunchKernelAttrValue {
    pub schemMode: u8,
    pub localMemorySize: u32,
    pub dynUBufSize: u32,
    pub engineType: aclrtEngineType,
    pub blockDimOffset: u32,
    pub isBlockTaskPrefetch: u8,
    pub isDataDump: u8,
    pub timeout: u16,
    pub timeoutUs: aclrtTimeoutUs,
    pub enableProfiling: u8,
    pub rsv: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtLaunchKernelAttrValue",
    ][::core::mem::size_of::<aclrtLaunchKernelAttrValue>() - 16usize];
    [
        "Alignment of aclrtLaunchKernelAttrValue",
    ][::core::mem::align_of::<aclrtLaunchKernelAttrValue>() - 4usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::schemMode",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, schemMode) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::localMemorySize",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, localMemorySize) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::dynUBufSize",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, dynUBufSize) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::engineType",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, engineType) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::blockDimOffset",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, blockDimOffset) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::isBlockTaskPrefetch",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, isBlockTaskPrefetch) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::isDataDump",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, isDataDump) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::timeout",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, timeout) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::timeoutUs",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, timeoutUs) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::enableProfiling",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, enableProfiling) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttrValue::rsv",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttrValue, rsv) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtLaunchKernelAttr {
    pub id: aclrtLaunchKernelAttrId,
    pub value: aclrtLaunchKernelAttrValue,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtLaunchKernelAttr",
    ][::core::mem::size_of::<aclrtLaunchKernelAttr>() - 20usize];
    [
        "Alignment of aclrtLaunchKernelAttr",
    ][::core::mem::align_of::<aclrtLaunchKernelAttr>() - 4usize];
    [
        "Offset of field: aclrtLaunchKernelAttr::id",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttr, id) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelAttr::value",
    ][::core::mem::offset_of!(aclrtLaunchKernelAttr, value) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtLaunchKernelCfg {
    pub attrs: *mut aclrtLaunchKernelAttr,
    pub numAttrs: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtLaunchKernelCfg",
    ][::core::mem::size_of::<aclrtLaunchKernelCfg>() - 16usize];
    [
        "Alignment of aclrtLaunchKernelCfg",
    ][::core::mem::align_of::<aclrtLaunchKernelCfg>() - 8usize];
    [
        "Offset of field: aclrtLaunchKernelCfg::attrs",
    ][::core::mem::offset_of!(aclrtLaunchKernelCfg, attrs) - 0usize];
    [
        "Offset of field: aclrtLaunchKernelCfg::numAttrs",
    ][::core::mem::offset_of!(aclrtLaunchKernelCfg, numAttrs) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIKernelTaskParams {
    pub funcHandle: aclrtFuncHandle,
    pub cfg: *mut aclrtLaunchKernelCfg,
    pub args: *mut ::core::ffi::c_void,
    pub isHostArgs: u32,
    pub argsSize: usize,
    pub numBlocks: u32,
    pub rsv: [u32; 10usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIKernelTaskParams",
    ][::core::mem::size_of::<aclmdlRIKernelTaskParams>() - 88usize];
    [
        "Alignment of aclmdlRIKernelTaskParams",
    ][::core::mem::align_of::<aclmdlRIKernelTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::funcHandle",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, funcHandle) - 0usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::cfg",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, cfg) - 8usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::args",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, args) - 16usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::isHostArgs",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, isHostArgs) - 24usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::argsSize",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, argsSize) - 32usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::numBlocks",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, numBlocks) - 40usize];
    [
        "Offset of field: aclmdlRIKernelTaskParams::rsv",
    ][::core::mem::offset_of!(aclmdlRIKernelTaskParams, rsv) - 44usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIValueWaitTaskParams {
    pub devAddr: *mut ::core::ffi::c_void,
    pub value: u64,
    pub flag: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIValueWaitTaskParams",
    ][::core::mem::size_of::<aclmdlRIValueWaitTaskParams>() - 24usize];
    [
        "Alignment of aclmdlRIValueWaitTaskParams",
    ][::core::mem::align_of::<aclmdlRIValueWaitTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIValueWaitTaskParams::devAddr",
    ][::core::mem::offset_of!(aclmdlRIValueWaitTaskParams, devAddr) - 0usize];
    [
        "Offset of field: aclmdlRIValueWaitTaskParams::value",
    ][::core::mem::offset_of!(aclmdlRIValueWaitTaskParams, value) - 8usize];
    [
        "Offset of field: aclmdlRIValueWaitTaskParams::flag",
    ][::core::mem::offset_of!(aclmdlRIValueWaitTaskParams, flag) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclmdlRIValueWriteTaskParams {
    pub devAddr: *mut ::core::ffi::c_void,
    pub value: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRIValueWriteTaskParams",
    ][::core::mem::size_of::<aclmdlRIValueWriteTaskParams>() - 16usize];
    [
        "Alignment of aclmdlRIValueWriteTaskParams",
    ][::core::mem::align_of::<aclmdlRIValueWriteTaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRIValueWriteTaskParams::devAddr",
    ][::core::mem::offset_of!(aclmdlRIValueWriteTaskParams, devAddr) - 0usize];
    [
        "Offset of field: aclmdlRIValueWriteTaskParams::value",
    ][::core::mem::offset_of!(aclmdlRIValueWriteTaskParams, value) - 8usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclmdlRITaskParams {
    pub type_: aclmdlRITaskType,
    pub rsv0: [u32; 3usize],
    pub taskGrp: aclrtTaskGrp,
    pub opInfoPtr: *mut ::core::ffi::c_void,
    pub opInfoSize: usize,
    pub rsv1: [u8; 32usize],
    pub __bindgen_anon_1: aclmdlRITaskParams__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclmdlRITaskParams__bindgen_ty_1 {
    pub rsv2: [u8; 128usize],
    pub kernelTaskParams: aclmdlRIKernelTaskParams,
    pub eventRecordTaskParams: aclmdlRIEventRecordTaskParams,
    pub eventWaitTaskParams: aclmdlRIEventWaitTaskParams,
    pub eventResetTaskParams: aclmdlRIEventResetTaskParams,
    pub valueWriteTaskParams: aclmdlRIValueWriteTaskParams,
    pub valueWaitTaskParams: aclmdlRIValueWaitTaskParams,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRITaskParams__bindgen_ty_1",
    ][::core::mem::size_of::<aclmdlRITaskParams__bindgen_ty_1>() - 128usize];
    [
        "Alignment of aclmdlRITaskParams__bindgen_ty_1",
    ][::core::mem::align_of::<aclmdlRITaskParams__bindgen_ty_1>() - 8usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::rsv2",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, rsv2) - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::kernelTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, kernelTaskParams)
        - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::eventRecordTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, eventRecordTaskParams)
        - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::eventWaitTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, eventWaitTaskParams)
        - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::eventResetTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, eventResetTaskParams)
        - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::valueWriteTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, valueWriteTaskParams)
        - 0usize];
    [
        "Offset of field: aclmdlRITaskParams__bindgen_ty_1::valueWaitTaskParams",
    ][::core::mem::offset_of!(aclmdlRITaskParams__bindgen_ty_1, valueWaitTaskParams)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclmdlRITaskParams",
    ][::core::mem::size_of::<aclmdlRITaskParams>() - 200usize];
    [
        "Alignment of aclmdlRITaskParams",
    ][::core::mem::align_of::<aclmdlRITaskParams>() - 8usize];
    [
        "Offset of field: aclmdlRITaskParams::type_",
    ][::core::mem::offset_of!(aclmdlRITaskParams, type_) - 0usize];
    [
        "Offset of field: aclmdlRITaskParams::rsv0",
    ][::core::mem::offset_of!(aclmdlRITaskParams, rsv0) - 4usize];
    [
        "Offset of field: aclmdlRITaskParams::taskGrp",
    ][::core::mem::offset_of!(aclmdlRITaskParams, taskGrp) - 16usize];
    [
        "Offset of field: aclmdlRITaskParams::opInfoPtr",
    ][::core::mem::offset_of!(aclmdlRITaskParams, opInfoPtr) - 24usize];
    [
        "Offset of field: aclmdlRITaskParams::opInfoSize",
    ][::core::mem::offset_of!(aclmdlRITaskParams, opInfoSize) - 32usize];
    [
        "Offset of field: aclmdlRITaskParams::rsv1",
    ][::core::mem::offset_of!(aclmdlRITaskParams, rsv1) - 40usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtAicAivTaskUpdateAttr {
    pub binHandle: *mut ::core::ffi::c_void,
    pub funcEntryAddr: *mut ::core::ffi::c_void,
    pub blockDimAddr: *mut ::core::ffi::c_void,
    pub rsv: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtAicAivTaskUpdateAttr",
    ][::core::mem::size_of::<aclrtAicAivTaskUpdateAttr>() - 40usize];
    [
        "Alignment of aclrtAicAivTaskUpdateAttr",
    ][::core::mem::align_of::<aclrtAicAivTaskUpdateAttr>() - 8usize];
    [
        "Offset of field: aclrtAicAivTaskUpdateAttr::binHandle",
    ][::core::mem::offset_of!(aclrtAicAivTaskUpdateAttr, binHandle) - 0usize];
    [
        "Offset of field: aclrtAicAivTaskUpdateAttr::funcEntryAddr",
    ][::core::mem::offset_of!(aclrtAicAivTaskUpdateAttr, funcEntryAddr) - 8usize];
    [
        "Offset of field: aclrtAicAivTaskUpdateAttr::blockDimAddr",
    ][::core::mem::offset_of!(aclrtAicAivTaskUpdateAttr, blockDimAddr) - 16usize];
    [
        "Offset of field: aclrtAicAivTaskUpdateAttr::rsv",
    ][::core::mem::offset_of!(aclrtAicAivTaskUpdateAttr, rsv) - 24usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtBarrierCmoInfo {
    pub cmoType: aclrtCmoType,
    pub barrierId: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtBarrierCmoInfo",
    ][::core::mem::size_of::<aclrtBarrierCmoInfo>() - 8usize];
    [
        "Alignment of aclrtBarrierCmoInfo",
    ][::core::mem::align_of::<aclrtBarrierCmoInfo>() - 4usize];
    [
        "Offset of field: aclrtBarrierCmoInfo::cmoType",
    ][::core::mem::offset_of!(aclrtBarrierCmoInfo, cmoType) - 0usize];
    [
        "Offset of field: aclrtBarrierCmoInfo::barrierId",
    ][::core::mem::offset_of!(aclrtBarrierCmoInfo, barrierId) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtBarrierTaskInfo {
    pub barrierNum: usize,
    pub cmoInfo: [aclrtBarrierCmoInfo; 6usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtBarrierTaskInfo",
    ][::core::mem::size_of::<aclrtBarrierTaskInfo>() - 56usize];
    [
        "Alignment of aclrtBarrierTaskInfo",
    ][::core::mem::align_of::<aclrtBarrierTaskInfo>() - 8usize];
    [
        "Offset of field: aclrtBarrierTaskInfo::barrierNum",
    ][::core::mem::offset_of!(aclrtBarrierTaskInfo, barrierNum) - 0usize];
    [
        "Offset of field: aclrtBarrierTaskInfo::cmoInfo",
    ][::core::mem::offset_of!(aclrtBarrierTaskInfo, cmoInfo) - 8usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtBinaryLoadOptionValue {
    pub isLazyLoad: u32,
    pub magic: u32,
    pub cpuKernelMode: i32,
    pub rsv: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtBinaryLoadOptionValue",
    ][::core::mem::size_of::<aclrtBinaryLoadOptionValue>() - 16usize];
    [
        "Alignment of aclrtBinaryLoadOptionValue",
    ][::core::mem::align_of::<aclrtBinaryLoadOptionValue>() - 4usize];
    [
        "Offset of field: aclrtBinaryLoadOptionValue::isLazyLoad",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptionValue, isLazyLoad) - 0usize];
    [
        "Offset of field: aclrtBinaryLoadOptionValue::magic",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptionValue, magic) - 0usize];
    [
        "Offset of field: aclrtBinaryLoadOptionValue::cpuKernelMode",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptionValue, cpuKernelMode) - 0usize];
    [
        "Offset of field: aclrtBinaryLoadOptionValue::rsv",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptionValue, rsv) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtBinaryLoadOption {
    pub type_: aclrtBinaryLoadOptionType,
    pub value: aclrtBinaryLoadOptionValue,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtBinaryLoadOption",
    ][::core::mem::size_of::<aclrtBinaryLoadOption>() - 20usize];
    [
        "Alignment of aclrtBinaryLoadOption",
    ][::core::mem::align_of::<aclrtBinaryLoadOption>() - 4usize];
    [
        "Offset of field: aclrtBinaryLoadOption::type_",
    ][::core::mem::offset_of!(aclrtBinaryLoadOption, type_) - 0usize];
    [
        "Offset of field: aclrtBinaryLoadOption::value",
    ][::core::mem::offset_of!(aclrtBinaryLoadOption, value) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtBinaryLoadOptions {
    pub options: *mut aclrtBinaryLoadOption,
    pub numOpt: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtBinaryLoadOptions",
    ][::core::mem::size_of::<aclrtBinaryLoadOptions>() - 16usize];
    [
        "Alignment of aclrtBinaryLoadOptions",
    ][::core::mem::align_of::<aclrtBinaryLoadOptions>() - 8usize];
    [
        "Offset of field: aclrtBinaryLoadOptions::options",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptions, options) - 0usize];
    [
        "Offset of field: aclrtBinaryLoadOptions::numOpt",
    ][::core::mem::offset_of!(aclrtBinaryLoadOptions, numOpt) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtCntNotifyRecordInfo {
    pub mode: aclrtCntNotifyRecordMode,
    pub value: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtCntNotifyRecordInfo",
    ][::core::mem::size_of::<aclrtCntNotifyRecordInfo>() - 8usize];
    [
        "Alignment of aclrtCntNotifyRecordInfo",
    ][::core::mem::align_of::<aclrtCntNotifyRecordInfo>() - 4usize];
    [
        "Offset of field: aclrtCntNotifyRecordInfo::mode",
    ][::core::mem::offset_of!(aclrtCntNotifyRecordInfo, mode) - 0usize];
    [
        "Offset of field: aclrtCntNotifyRecordInfo::value",
    ][::core::mem::offset_of!(aclrtCntNotifyRecordInfo, value) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtCntNotifyWaitInfo {
    pub mode: aclrtCntNotifyWaitMode,
    pub value: u32,
    pub timeout: u32,
    pub isClear: u8,
    pub rsv: [u8; 3usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtCntNotifyWaitInfo",
    ][::core::mem::size_of::<aclrtCntNotifyWaitInfo>() - 16usize];
    [
        "Alignment of aclrtCntNotifyWaitInfo",
    ][::core::mem::align_of::<aclrtCntNotifyWaitInfo>() - 4usize];
    [
        "Offset of field: aclrtCntNotifyWaitInfo::mode",
    ][::core::mem::offset_of!(aclrtCntNotifyWaitInfo, mode) - 0usize];
    [
        "Offset of field: aclrtCntNotifyWaitInfo::value",
    ][::core::mem::offset_of!(aclrtCntNotifyWaitInfo, value) - 4usize];
    [
        "Offset of field: aclrtCntNotifyWaitInfo::timeout",
    ][::core::mem::offset_of!(aclrtCntNotifyWaitInfo, timeout) - 8usize];
    [
        "Offset of field: aclrtCntNotifyWaitInfo::isClear",
    ][::core::mem::offset_of!(aclrtCntNotifyWaitInfo, isClear) - 12usize];
    [
        "Offset of field: aclrtCntNotifyWaitInfo::rsv",
    ][::core::mem::offset_of!(aclrtCntNotifyWaitInfo, rsv) - 13usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtRandomParaInfo {
    pub isAddr: u8,
    pub valueOrAddr: [u8; 8usize],
    pub size: u8,
    pub rsv: [u8; 6usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtRandomParaInfo",
    ][::core::mem::size_of::<aclrtRandomParaInfo>() - 16usize];
    [
        "Alignment of aclrtRandomParaInfo",
    ][::core::mem::align_of::<aclrtRandomParaInfo>() - 1usize];
    [
        "Offset of field: aclrtRandomParaInfo::isAddr",
    ][::core::mem::offset_of!(aclrtRandomParaInfo, isAddr) - 0usize];
    [
        "Offset of field: aclrtRandomParaInfo::valueOrAddr",
    ][::core::mem::offset_of!(aclrtRandomParaInfo, valueOrAddr) - 1usize];
    [
        "Offset of field: aclrtRandomParaInfo::size",
    ][::core::mem::offset_of!(aclrtRandomParaInfo, size) - 9usize];
    [
        "Offset of field: aclrtRandomParaInfo::rsv",
    ][::core::mem::offset_of!(aclrtRandomParaInfo, rsv) - 10usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtDropoutBitmaskInfo {
    pub dropoutRation: aclrtRandomParaInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtDropoutBitmaskInfo",
    ][::core::mem::size_of::<aclrtDropoutBitmaskInfo>() - 16usize];
    [
        "Alignment of aclrtDropoutBitmaskInfo",
    ][::core::mem::align_of::<aclrtDropoutBitmaskInfo>() - 1usize];
    [
        "Offset of field: aclrtDropoutBitmaskInfo::dropoutRation",
    ][::core::mem::offset_of!(aclrtDropoutBitmaskInfo, dropoutRation) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemUceInfo {
    pub addr: *mut ::core::ffi::c_void,
    pub len: usize,
    pub reserved: [usize; 14usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtMemUceInfo"][::core::mem::size_of::<aclrtMemUceInfo>() - 128usize];
    [
        "Alignment of aclrtMemUceInfo",
    ][::core::mem::align_of::<aclrtMemUceInfo>() - 8usize];
    [
        "Offset of field: aclrtMemUceInfo::addr",
    ][::core::mem::offset_of!(aclrtMemUceInfo, addr) - 0usize];
    [
        "Offset of field: aclrtMemUceInfo::len",
    ][::core::mem::offset_of!(aclrtMemUceInfo, len) - 8usize];
    [
        "Offset of field: aclrtMemUceInfo::reserved",
    ][::core::mem::offset_of!(aclrtMemUceInfo, reserved) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemUceInfoArray {
    pub arraySize: usize,
    pub memUceInfoArray: [aclrtMemUceInfo; 20usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemUceInfoArray",
    ][::core::mem::size_of::<aclrtMemUceInfoArray>() - 2568usize];
    [
        "Alignment of aclrtMemUceInfoArray",
    ][::core::mem::align_of::<aclrtMemUceInfoArray>() - 8usize];
    [
        "Offset of field: aclrtMemUceInfoArray::arraySize",
    ][::core::mem::offset_of!(aclrtMemUceInfoArray, arraySize) - 0usize];
    [
        "Offset of field: aclrtMemUceInfoArray::memUceInfoArray",
    ][::core::mem::offset_of!(aclrtMemUceInfoArray, memUceInfoArray) - 8usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtErrorInfoDetail {
    pub uceInfo: aclrtMemUceInfoArray,
    pub aicoreErrType: aclrtAicoreErrorType,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtErrorInfoDetail",
    ][::core::mem::size_of::<aclrtErrorInfoDetail>() - 2568usize];
    [
        "Alignment of aclrtErrorInfoDetail",
    ][::core::mem::align_of::<aclrtErrorInfoDetail>() - 8usize];
    [
        "Offset of field: aclrtErrorInfoDetail::uceInfo",
    ][::core::mem::offset_of!(aclrtErrorInfoDetail, uceInfo) - 0usize];
    [
        "Offset of field: aclrtErrorInfoDetail::aicoreErrType",
    ][::core::mem::offset_of!(aclrtErrorInfoDetail, aicoreErrType) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtErrorInfo {
    pub tryRepair: u8,
    pub hasDetail: u8,
    pub reserved: [u8; 2usize],
    pub errorType: aclrtErrorType,
    pub detail: aclrtErrorInfoDetail,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtErrorInfo"][::core::mem::size_of::<aclrtErrorInfo>() - 2576usize];
    ["Alignment of aclrtErrorInfo"][::core::mem::align_of::<aclrtErrorInfo>() - 8usize];
    [
        "Offset of field: aclrtErrorInfo::tryRepair",
    ][::core::mem::offset_of!(aclrtErrorInfo, tryRepair) - 0usize];
    [
        "Offset of field: aclrtErrorInfo::hasDetail",
    ][::core::mem::offset_of!(aclrtErrorInfo, hasDetail) - 1usize];
    [
        "Offset of field: aclrtErrorInfo::reserved",
    ][::core::mem::offset_of!(aclrtErrorInfo, reserved) - 2usize];
    [
        "Offset of field: aclrtErrorInfo::errorType",
    ][::core::mem::offset_of!(aclrtErrorInfo, errorType) - 4usize];
    [
        "Offset of field: aclrtErrorInfo::detail",
    ][::core::mem::offset_of!(aclrtErrorInfo, detail) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtIpcEventHandle {
    pub reserved: [::core::ffi::c_char; 64usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtIpcEventHandle",
    ][::core::mem::size_of::<aclrtIpcEventHandle>() - 64usize];
    [
        "Alignment of aclrtIpcEventHandle",
    ][::core::mem::align_of::<aclrtIpcEventHandle>() - 1usize];
    [
        "Offset of field: aclrtIpcEventHandle::reserved",
    ][::core::mem::offset_of!(aclrtIpcEventHandle, reserved) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtMallocAttrValue {
    pub moduleId: u16,
    pub deviceId: u32,
    pub vaFlag: u32,
    pub rsv: [u8; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMallocAttrValue",
    ][::core::mem::size_of::<aclrtMallocAttrValue>() - 8usize];
    [
        "Alignment of aclrtMallocAttrValue",
    ][::core::mem::align_of::<aclrtMallocAttrValue>() - 4usize];
    [
        "Offset of field: aclrtMallocAttrValue::moduleId",
    ][::core::mem::offset_of!(aclrtMallocAttrValue, moduleId) - 0usize];
    [
        "Offset of field: aclrtMallocAttrValue::deviceId",
    ][::core::mem::offset_of!(aclrtMallocAttrValue, deviceId) - 0usize];
    [
        "Offset of field: aclrtMallocAttrValue::vaFlag",
    ][::core::mem::offset_of!(aclrtMallocAttrValue, vaFlag) - 0usize];
    [
        "Offset of field: aclrtMallocAttrValue::rsv",
    ][::core::mem::offset_of!(aclrtMallocAttrValue, rsv) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtMallocAttribute {
    pub attr: aclrtMallocAttrType,
    pub value: aclrtMallocAttrValue,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMallocAttribute",
    ][::core::mem::size_of::<aclrtMallocAttribute>() - 12usize];
    [
        "Alignment of aclrtMallocAttribute",
    ][::core::mem::align_of::<aclrtMallocAttribute>() - 4usize];
    [
        "Offset of field: aclrtMallocAttribute::attr",
    ][::core::mem::offset_of!(aclrtMallocAttribute, attr) - 0usize];
    [
        "Offset of field: aclrtMallocAttribute::value",
    ][::core::mem::offset_of!(aclrtMallocAttribute, value) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMallocConfig {
    pub attrs: *mut aclrtMallocAttribute,
    pub numAttrs: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtMallocConfig"][::core::mem::size_of::<aclrtMallocConfig>() - 16usize];
    [
        "Alignment of aclrtMallocConfig",
    ][::core::mem::align_of::<aclrtMallocConfig>() - 8usize];
    [
        "Offset of field: aclrtMallocConfig::attrs",
    ][::core::mem::offset_of!(aclrtMallocConfig, attrs) - 0usize];
    [
        "Offset of field: aclrtMallocConfig::numAttrs",
    ][::core::mem::offset_of!(aclrtMallocConfig, numAttrs) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemLocation {
    pub id: u32,
    pub type_: aclrtMemLocationType,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtMemLocation"][::core::mem::size_of::<aclrtMemLocation>() - 8usize];
    [
        "Alignment of aclrtMemLocation",
    ][::core::mem::align_of::<aclrtMemLocation>() - 4usize];
    [
        "Offset of field: aclrtMemLocation::id",
    ][::core::mem::offset_of!(aclrtMemLocation, id) - 0usize];
    [
        "Offset of field: aclrtMemLocation::type_",
    ][::core::mem::offset_of!(aclrtMemLocation, type_) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemAccessDesc {
    pub flags: aclrtMemAccessFlags,
    pub location: aclrtMemLocation,
    pub rsv: [u8; 12usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemAccessDesc",
    ][::core::mem::size_of::<aclrtMemAccessDesc>() - 24usize];
    [
        "Alignment of aclrtMemAccessDesc",
    ][::core::mem::align_of::<aclrtMemAccessDesc>() - 4usize];
    [
        "Offset of field: aclrtMemAccessDesc::flags",
    ][::core::mem::offset_of!(aclrtMemAccessDesc, flags) - 0usize];
    [
        "Offset of field: aclrtMemAccessDesc::location",
    ][::core::mem::offset_of!(aclrtMemAccessDesc, location) - 4usize];
    [
        "Offset of field: aclrtMemAccessDesc::rsv",
    ][::core::mem::offset_of!(aclrtMemAccessDesc, rsv) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemFabricHandle {
    pub data: [u8; 128usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemFabricHandle",
    ][::core::mem::size_of::<aclrtMemFabricHandle>() - 128usize];
    [
        "Alignment of aclrtMemFabricHandle",
    ][::core::mem::align_of::<aclrtMemFabricHandle>() - 1usize];
    [
        "Offset of field: aclrtMemFabricHandle::data",
    ][::core::mem::offset_of!(aclrtMemFabricHandle, data) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemManagedLocation {
    pub type_: aclrtMemManagedLocationType,
    pub id: i32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemManagedLocation",
    ][::core::mem::size_of::<aclrtMemManagedLocation>() - 8usize];
    [
        "Alignment of aclrtMemManagedLocation",
    ][::core::mem::align_of::<aclrtMemManagedLocation>() - 4usize];
    [
        "Offset of field: aclrtMemManagedLocation::type_",
    ][::core::mem::offset_of!(aclrtMemManagedLocation, type_) - 0usize];
    [
        "Offset of field: aclrtMemManagedLocation::id",
    ][::core::mem::offset_of!(aclrtMemManagedLocation, id) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemUsageInfo {
    pub name: [::core::ffi::c_char; 32usize],
    pub curMemSize: u64,
    pub memPeakSize: u64,
    pub reserved: [usize; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemUsageInfo",
    ][::core::mem::size_of::<aclrtMemUsageInfo>() - 112usize];
    [
        "Alignment of aclrtMemUsageInfo",
    ][::core::mem::align_of::<aclrtMemUsageInfo>() - 8usize];
    [
        "Offset of field: aclrtMemUsageInfo::name",
    ][::core::mem::offset_of!(aclrtMemUsageInfo, name) - 0usize];
    [
        "Offset of field: aclrtMemUsageInfo::curMemSize",
    ][::core::mem::offset_of!(aclrtMemUsageInfo, curMemSize) - 32usize];
    [
        "Offset of field: aclrtMemUsageInfo::memPeakSize",
    ][::core::mem::offset_of!(aclrtMemUsageInfo, memPeakSize) - 40usize];
    [
        "Offset of field: aclrtMemUsageInfo::reserved",
    ][::core::mem::offset_of!(aclrtMemUsageInfo, reserved) - 48usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemcpyBatchAttr {
    pub dstLoc: aclrtMemLocation,
    pub srcLoc: aclrtMemLocation,
    pub rsv: [u8; 16usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtMemcpyBatchAttr",
    ][::core::mem::size_of::<aclrtMemcpyBatchAttr>() - 32usize];
    [
        "Alignment of aclrtMemcpyBatchAttr",
    ][::core::mem::align_of::<aclrtMemcpyBatchAttr>() - 4usize];
    [
        "Offset of field: aclrtMemcpyBatchAttr::dstLoc",
    ][::core::mem::offset_of!(aclrtMemcpyBatchAttr, dstLoc) - 0usize];
    [
        "Offset of field: aclrtMemcpyBatchAttr::srcLoc",
    ][::core::mem::offset_of!(aclrtMemcpyBatchAttr, srcLoc) - 8usize];
    [
        "Offset of field: aclrtMemcpyBatchAttr::rsv",
    ][::core::mem::offset_of!(aclrtMemcpyBatchAttr, rsv) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtNormalDisInfo {
    pub mean: aclrtRandomParaInfo,
    pub stddev: aclrtRandomParaInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtNormalDisInfo",
    ][::core::mem::size_of::<aclrtNormalDisInfo>() - 32usize];
    [
        "Alignment of aclrtNormalDisInfo",
    ][::core::mem::align_of::<aclrtNormalDisInfo>() - 1usize];
    [
        "Offset of field: aclrtNormalDisInfo::mean",
    ][::core::mem::offset_of!(aclrtNormalDisInfo, mean) - 0usize];
    [
        "Offset of field: aclrtNormalDisInfo::stddev",
    ][::core::mem::offset_of!(aclrtNormalDisInfo, stddev) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtPhysicalMemProp {
    pub handleType: aclrtMemHandleType,
    pub allocationType: aclrtMemAllocationType,
    pub memAttr: aclrtMemAttr,
    pub location: aclrtMemLocation,
    pub reserve: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtPhysicalMemProp",
    ][::core::mem::size_of::<aclrtPhysicalMemProp>() - 32usize];
    [
        "Alignment of aclrtPhysicalMemProp",
    ][::core::mem::align_of::<aclrtPhysicalMemProp>() - 8usize];
    [
        "Offset of field: aclrtPhysicalMemProp::handleType",
    ][::core::mem::offset_of!(aclrtPhysicalMemProp, handleType) - 0usize];
    [
        "Offset of field: aclrtPhysicalMemProp::allocationType",
    ][::core::mem::offset_of!(aclrtPhysicalMemProp, allocationType) - 4usize];
    [
        "Offset of field: aclrtPhysicalMemProp::memAttr",
    ][::core::mem::offset_of!(aclrtPhysicalMemProp, memAttr) - 8usize];
    [
        "Offset of field: aclrtPhysicalMemProp::location",
    ][::core::mem::offset_of!(aclrtPhysicalMemProp, location) - 12usize];
    [
        "Offset of field: aclrtPhysicalMemProp::reserve",
    ][::core::mem::offset_of!(aclrtPhysicalMemProp, reserve) - 24usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtPlaceHolderInfo {
    pub addrOffset: u32,
    pub dataOffset: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtPlaceHolderInfo",
    ][::core::mem::size_of::<aclrtPlaceHolderInfo>() - 8usize];
    [
        "Alignment of aclrtPlaceHolderInfo",
    ][::core::mem::align_of::<aclrtPlaceHolderInfo>() - 4usize];
    [
        "Offset of field: aclrtPlaceHolderInfo::addrOffset",
    ][::core::mem::offset_of!(aclrtPlaceHolderInfo, addrOffset) - 0usize];
    [
        "Offset of field: aclrtPlaceHolderInfo::dataOffset",
    ][::core::mem::offset_of!(aclrtPlaceHolderInfo, dataOffset) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtPtrAttributes {
    pub location: aclrtMemLocation,
    pub pageSize: u32,
    pub rsv: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtPtrAttributes",
    ][::core::mem::size_of::<aclrtPtrAttributes>() - 28usize];
    [
        "Alignment of aclrtPtrAttributes",
    ][::core::mem::align_of::<aclrtPtrAttributes>() - 4usize];
    [
        "Offset of field: aclrtPtrAttributes::location",
    ][::core::mem::offset_of!(aclrtPtrAttributes, location) - 0usize];
    [
        "Offset of field: aclrtPtrAttributes::pageSize",
    ][::core::mem::offset_of!(aclrtPtrAttributes, pageSize) - 8usize];
    [
        "Offset of field: aclrtPtrAttributes::rsv",
    ][::core::mem::offset_of!(aclrtPtrAttributes, rsv) - 12usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtUniformDisInfo {
    pub min: aclrtRandomParaInfo,
    pub max: aclrtRandomParaInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtUniformDisInfo",
    ][::core::mem::size_of::<aclrtUniformDisInfo>() - 32usize];
    [
        "Alignment of aclrtUniformDisInfo",
    ][::core::mem::align_of::<aclrtUniformDisInfo>() - 1usize];
    [
        "Offset of field: aclrtUniformDisInfo::min",
    ][::core::mem::offset_of!(aclrtUniformDisInfo, min) - 0usize];
    [
        "Offset of field: aclrtUniformDisInfo::max",
    ][::core::mem::offset_of!(aclrtUniformDisInfo, max) - 16usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtRandomNumFuncParaInfo {
    pub funcType: aclrtRandomNumFuncType,
    pub paramInfo: aclrtRandomNumFuncParaInfo__bindgen_ty_1,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtRandomNumFuncParaInfo__bindgen_ty_1 {
    pub dropoutBitmaskInfo: aclrtDropoutBitmaskInfo,
    pub uniformDisInfo: aclrtUniformDisInfo,
    pub normalDisInfo: aclrtNormalDisInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtRandomNumFuncParaInfo__bindgen_ty_1",
    ][::core::mem::size_of::<aclrtRandomNumFuncParaInfo__bindgen_ty_1>() - 32usize];
    [
        "Alignment of aclrtRandomNumFuncParaInfo__bindgen_ty_1",
    ][::core::mem::align_of::<aclrtRandomNumFuncParaInfo__bindgen_ty_1>() - 1usize];
    [
        "Offset of field: aclrtRandomNumFuncParaInfo__bindgen_ty_1::dropoutBitmaskInfo",
    ][::core::mem::offset_of!(
        aclrtRandomNumFuncParaInfo__bindgen_ty_1, dropoutBitmaskInfo
    ) - 0usize];
    [
        "Offset of field: aclrtRandomNumFuncParaInfo__bindgen_ty_1::uniformDisInfo",
    ][::core::mem::offset_of!(aclrtRandomNumFuncParaInfo__bindgen_ty_1, uniformDisInfo)
        - 0usize];
    [
        "Offset of field: aclrtRandomNumFuncParaInfo__bindgen_ty_1::normalDisInfo",
    ][::core::mem::offset_of!(aclrtRandomNumFuncParaInfo__bindgen_ty_1, normalDisInfo)
        - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtRandomNumFuncParaInfo",
    ][::core::mem::size_of::<aclrtRandomNumFuncParaInfo>() - 36usize];
    [
        "Alignment of aclrtRandomNumFuncParaInfo",
    ][::core::mem::align_of::<aclrtRandomNumFuncParaInfo>() - 4usize];
    [
        "Offset of field: aclrtRandomNumFuncParaInfo::funcType",
    ][::core::mem::offset_of!(aclrtRandomNumFuncParaInfo, funcType) - 0usize];
    [
        "Offset of field: aclrtRandomNumFuncParaInfo::paramInfo",
    ][::core::mem::offset_of!(aclrtRandomNumFuncParaInfo, paramInfo) - 4usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtRandomNumTaskInfo {
    pub dataType: aclDataType,
    pub randomNumFuncParaInfo: aclrtRandomNumFuncParaInfo,
    pub randomParaAddr: *mut ::core::ffi::c_void,
    pub randomResultAddr: *mut ::core::ffi::c_void,
    pub randomCounterAddr: *mut ::core::ffi::c_void,
    pub randomSeed: aclrtRandomParaInfo,
    pub randomNum: aclrtRandomParaInfo,
    pub rsv: [u8; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtRandomNumTaskInfo",
    ][::core::mem::size_of::<aclrtRandomNumTaskInfo>() - 104usize];
    [
        "Alignment of aclrtRandomNumTaskInfo",
    ][::core::mem::align_of::<aclrtRandomNumTaskInfo>() - 8usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::dataType",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, dataType) - 0usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomNumFuncParaInfo",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomNumFuncParaInfo) - 4usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomParaAddr",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomParaAddr) - 40usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomResultAddr",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomResultAddr) - 48usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomCounterAddr",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomCounterAddr) - 56usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomSeed",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomSeed) - 64usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::randomNum",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, randomNum) - 80usize];
    [
        "Offset of field: aclrtRandomNumTaskInfo::rsv",
    ][::core::mem::offset_of!(aclrtRandomNumTaskInfo, rsv) - 96usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtRandomTaskUpdateAttr {
    pub srcAddr: *mut ::core::ffi::c_void,
    pub size: usize,
    pub rsv: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtRandomTaskUpdateAttr",
    ][::core::mem::size_of::<aclrtRandomTaskUpdateAttr>() - 32usize];
    [
        "Alignment of aclrtRandomTaskUpdateAttr",
    ][::core::mem::align_of::<aclrtRandomTaskUpdateAttr>() - 8usize];
    [
        "Offset of field: aclrtRandomTaskUpdateAttr::srcAddr",
    ][::core::mem::offset_of!(aclrtRandomTaskUpdateAttr, srcAddr) - 0usize];
    [
        "Offset of field: aclrtRandomTaskUpdateAttr::size",
    ][::core::mem::offset_of!(aclrtRandomTaskUpdateAttr, size) - 8usize];
    [
        "Offset of field: aclrtRandomTaskUpdateAttr::rsv",
    ][::core::mem::offset_of!(aclrtRandomTaskUpdateAttr, rsv) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtServerPid {
    pub sdid: u32,
    pub pid: *mut i32,
    pub num: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtServerPid"][::core::mem::size_of::<aclrtServerPid>() - 24usize];
    ["Alignment of aclrtServerPid"][::core::mem::align_of::<aclrtServerPid>() - 8usize];
    [
        "Offset of field: aclrtServerPid::sdid",
    ][::core::mem::offset_of!(aclrtServerPid, sdid) - 0usize];
    [
        "Offset of field: aclrtServerPid::pid",
    ][::core::mem::offset_of!(aclrtServerPid, pid) - 8usize];
    [
        "Offset of field: aclrtServerPid::num",
    ][::core::mem::offset_of!(aclrtServerPid, num) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtSnapShotBackupArgs {
    pub backupFlags: u32,
    pub reserved: [::core::ffi::c_char; 60usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtSnapShotBackupArgs",
    ][::core::mem::size_of::<aclrtSnapShotBackupArgs>() - 64usize];
    [
        "Alignment of aclrtSnapShotBackupArgs",
    ][::core::mem::align_of::<aclrtSnapShotBackupArgs>() - 4usize];
    [
        "Offset of field: aclrtSnapShotBackupArgs::backupFlags",
    ][::core::mem::offset_of!(aclrtSnapShotBackupArgs, backupFlags) - 0usize];
    [
        "Offset of field: aclrtSnapShotBackupArgs::reserved",
    ][::core::mem::offset_of!(aclrtSnapShotBackupArgs, reserved) - 4usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtSnapShotRestoreArgs {
    pub restoreFlags: u32,
    pub reserved: [::core::ffi::c_char; 60usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtSnapShotRestoreArgs",
    ][::core::mem::size_of::<aclrtSnapShotRestoreArgs>() - 64usize];
    [
        "Alignment of aclrtSnapShotRestoreArgs",
    ][::core::mem::align_of::<aclrtSnapShotRestoreArgs>() - 4usize];
    [
        "Offset of field: aclrtSnapShotRestoreArgs::restoreFlags",
    ][::core::mem::offset_of!(aclrtSnapShotRestoreArgs, restoreFlags) - 0usize];
    [
        "Offset of field: aclrtSnapShotRestoreArgs::reserved",
    ][::core::mem::offset_of!(aclrtSnapShotRestoreArgs, reserved) - 4usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtStreamAttrValue {
    pub failureMode: u64,
    pub overflowSwitch: u32,
    pub userCustomTag: u32,
    pub cacheOpInfoSwitch: u32,
    pub streamPriority: u32,
    pub reserve: [u32; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtStreamAttrValue",
    ][::core::mem::size_of::<aclrtStreamAttrValue>() - 16usize];
    [
        "Alignment of aclrtStreamAttrValue",
    ][::core::mem::align_of::<aclrtStreamAttrValue>() - 8usize];
    [
        "Offset of field: aclrtStreamAttrValue::failureMode",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, failureMode) - 0usize];
    [
        "Offset of field: aclrtStreamAttrValue::overflowSwitch",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, overflowSwitch) - 0usize];
    [
        "Offset of field: aclrtStreamAttrValue::userCustomTag",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, userCustomTag) - 0usize];
    [
        "Offset of field: aclrtStreamAttrValue::cacheOpInfoSwitch",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, cacheOpInfoSwitch) - 0usize];
    [
        "Offset of field: aclrtStreamAttrValue::streamPriority",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, streamPriority) - 0usize];
    [
        "Offset of field: aclrtStreamAttrValue::reserve",
    ][::core::mem::offset_of!(aclrtStreamAttrValue, reserve) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtStreamConfigHandle {
    pub workptr: *mut ::core::ffi::c_void,
    pub workSize: usize,
    pub flag: usize,
    pub priority: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtStreamConfigHandle",
    ][::core::mem::size_of::<aclrtStreamConfigHandle>() - 32usize];
    [
        "Alignment of aclrtStreamConfigHandle",
    ][::core::mem::align_of::<aclrtStreamConfigHandle>() - 8usize];
    [
        "Offset of field: aclrtStreamConfigHandle::workptr",
    ][::core::mem::offset_of!(aclrtStreamConfigHandle, workptr) - 0usize];
    [
        "Offset of field: aclrtStreamConfigHandle::workSize",
    ][::core::mem::offset_of!(aclrtStreamConfigHandle, workSize) - 8usize];
    [
        "Offset of field: aclrtStreamConfigHandle::flag",
    ][::core::mem::offset_of!(aclrtStreamConfigHandle, flag) - 16usize];
    [
        "Offset of field: aclrtStreamConfigHandle::priority",
    ][::core::mem::offset_of!(aclrtStreamConfigHandle, priority) - 24usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclrtUpdateTaskAttrVal {
    pub randomTaskAttr: aclrtRandomTaskUpdateAttr,
    pub aicAivTaskAttr: aclrtAicAivTaskUpdateAttr,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtUpdateTaskAttrVal",
    ][::core::mem::size_of::<aclrtUpdateTaskAttrVal>() - 40usize];
    [
        "Alignment of aclrtUpdateTaskAttrVal",
    ][::core::mem::align_of::<aclrtUpdateTaskAttrVal>() - 8usize];
    [
        "Offset of field: aclrtUpdateTaskAttrVal::randomTaskAttr",
    ][::core::mem::offset_of!(aclrtUpdateTaskAttrVal, randomTaskAttr) - 0usize];
    [
        "Offset of field: aclrtUpdateTaskAttrVal::aicAivTaskAttr",
    ][::core::mem::offset_of!(aclrtUpdateTaskAttrVal, aicAivTaskAttr) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclrtTaskUpdateInfo {
    pub id: aclrtUpdateTaskAttrId,
    pub val: aclrtUpdateTaskAttrVal,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtTaskUpdateInfo",
    ][::core::mem::size_of::<aclrtTaskUpdateInfo>() - 48usize];
    [
        "Alignment of aclrtTaskUpdateInfo",
    ][::core::mem::align_of::<aclrtTaskUpdateInfo>() - 8usize];
    [
        "Offset of field: aclrtTaskUpdateInfo::id",
    ][::core::mem::offset_of!(aclrtTaskUpdateInfo, id) - 0usize];
    [
        "Offset of field: aclrtTaskUpdateInfo::val",
    ][::core::mem::offset_of!(aclrtTaskUpdateInfo, val) - 8usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtUtilizationInfo {
    pub cubeUtilization: i32,
    pub vectorUtilization: i32,
    pub aicpuUtilization: i32,
    pub memoryUtilization: i32,
    pub utilizationExtend: *mut aclrtUtilizationExtendInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclrtUtilizationInfo",
    ][::core::mem::size_of::<aclrtUtilizationInfo>() - 24usize];
    [
        "Alignment of aclrtUtilizationInfo",
    ][::core::mem::align_of::<aclrtUtilizationInfo>() - 8usize];
    [
        "Offset of field: aclrtUtilizationInfo::cubeUtilization",
    ][::core::mem::offset_of!(aclrtUtilizationInfo, cubeUtilization) - 0usize];
    [
        "Offset of field: aclrtUtilizationInfo::vectorUtilization",
    ][::core::mem::offset_of!(aclrtUtilizationInfo, vectorUtilization) - 4usize];
    [
        "Offset of field: aclrtUtilizationInfo::aicpuUtilization",
    ][::core::mem::offset_of!(aclrtUtilizationInfo, aicpuUtilization) - 8usize];
    [
        "Offset of field: aclrtUtilizationInfo::memoryUtilization",
    ][::core::mem::offset_of!(aclrtUtilizationInfo, memoryUtilization) - 12usize];
    [
        "Offset of field: aclrtUtilizationInfo::utilizationExtend",
    ][::core::mem::offset_of!(aclrtUtilizationInfo, utilizationExtend) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtUuid {
    pub bytes: [::core::ffi::c_char; 16usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtUuid"][::core::mem::size_of::<aclrtUuid>() - 16usize];
    ["Alignment of aclrtUuid"][::core::mem::align_of::<aclrtUuid>() - 1usize];
    [
        "Offset of field: aclrtUuid::bytes",
    ][::core::mem::offset_of!(aclrtUuid, bytes) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct dim3 {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of dim3"][::core::mem::size_of::<dim3>() - 12usize];
    ["Alignment of dim3"][::core::mem::align_of::<dim3>() - 4usize];
    ["Offset of field: dim3::x"][::core::mem::offset_of!(dim3, x) - 0usize];
    ["Offset of field: dim3::y"][::core::mem::offset_of!(dim3, y) - 4usize];
    ["Offset of field: dim3::z"][::core::mem::offset_of!(dim3, z) - 8usize];
};
pub type aclrtAllocatorAllocAdviseFunc = ::core::option::Option<
    unsafe extern "C" fn(
        arg1: aclrtAllocator,
        arg2: usize,
        arg3: aclrtAllocatorAddr,
    ) -> *mut ::core::ffi::c_void,
>;
pub type aclrtAllocatorAllocFunc = ::core::option::Option<
    unsafe extern "C" fn(arg1: aclrtAllocator, arg2: usize) -> *mut ::core::ffi::c_void,
>;
pub type aclrtAllocatorFreeFunc = ::core::option::Option<
    unsafe extern "C" fn(arg1: aclrtAllocator, arg2: aclrtAllocatorBlock),
>;
pub type aclrtAllocatorGetAddrFromBlockFunc = ::core::option::Option<
    unsafe extern "C" fn(arg1: aclrtAllocatorBlock) -> *mut ::core::ffi::c_void,
>;
pub type aclrtMemPool = *mut ::core::ffi::c_void;
pub const ACL_RT_MEM_POOL_REUSE_FOLLOW_EVENT_DEPENDENCIES: aclrtMemPoolAttr = 1;
pub const ACL_RT_MEM_POOL_REUSE_ALLOW_OPPORTUNISTIC: aclrtMemPoolAttr = 2;
pub const ACL_RT_MEM_POOL_REUSE_ALLOW_INTERNAL_DEPENDENCIES: aclrtMemPoolAttr = 3;
pub const ACL_RT_MEM_POOL_ATTR_RELEASE_THRESHOLD: aclrtMemPoolAttr = 4;
pub const ACL_RT_MEM_POOL_ATTR_RESERVED_MEM_CURRENT: aclrtMemPoolAttr = 5;
pub const ACL_RT_MEM_POOL_ATTR_RESERVED_MEM_HIGH: aclrtMemPoolAttr = 6;
pub const ACL_RT_MEM_POOL_ATTR_USED_MEM_CURRENT: aclrtMemPoolAttr = 7;
pub const ACL_RT_MEM_POOL_ATTR_USED_MEM_HIGH: aclrtMemPoolAttr = 8;
pub type aclrtMemPoolAttr = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclrtMemPoolProps {
    pub allocType: aclrtMemAllocationType,
    pub handleType: aclrtMemHandleType,
    pub location: aclrtMemLocation,
    pub maxSize: usize,
    pub reserved: [::core::ffi::c_uchar; 32usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclrtMemPoolProps"][::core::mem::size_of::<aclrtMemPoolProps>() - 56usize];
    [
        "Alignment of aclrtMemPoolProps",
    ][::core::mem::align_of::<aclrtMemPoolProps>() - 8usize];
    [
        "Offset of field: aclrtMemPoolProps::allocType",
    ][::core::mem::offset_of!(aclrtMemPoolProps, allocType) - 0usize];
    [
        "Offset of field: aclrtMemPoolProps::handleType",
    ][::core::mem::offset_of!(aclrtMemPoolProps, handleType) - 4usize];
    [
        "Offset of field: aclrtMemPoolProps::location",
    ][::core::mem::offset_of!(aclrtMemPoolProps, location) - 8usize];
    [
        "Offset of field: aclrtMemPoolProps::maxSize",
    ][::core::mem::offset_of!(aclrtMemPoolProps, maxSize) - 16usize];
    [
        "Offset of field: aclrtMemPoolProps::reserved",
    ][::core::mem::offset_of!(aclrtMemPoolProps, reserved) - 24usize];
};
pub const ACL_PLATFORM_CORE_TYPE_AI_CORE: aclplatformCoreType = 0;
pub const ACL_PLATFORM_CORE_TYPE_VECTOR_CORE: aclplatformCoreType = 1;
pub type aclplatformCoreType = ::core::ffi::c_uint;
pub const ACL_PLATFORM_AICORE_CNT: aclplatformDevInfo = 0;
pub const ACL_PLATFORM_AICORE_UB_SIZE: aclplatformDevInfo = 1;
pub const ACL_PLATFORM_CUBE_CORE_CNT: aclplatformDevInfo = 2;
pub const ACL_PLATFORM_VECTOR_CORE_CNT: aclplatformDevInfo = 3;
pub const ACL_PLATFORM_L2_SIZE: aclplatformDevInfo = 4;
pub const ACL_PLATFORM_MEMORY_SIZE: aclplatformDevInfo = 5;
pub const ACL_PLATFORM_CUBE_FREQ: aclplatformDevInfo = 6;
pub const ACL_PLATFORM_VEC_FREQ: aclplatformDevInfo = 7;
pub const ACL_PLATFORM_BT_SIZE: aclplatformDevInfo = 8;
pub const ACL_PLATFORM_L0_A_SIZE: aclplatformDevInfo = 9;
pub const ACL_PLATFORM_L0_B_SIZE: aclplatformDevInfo = 10;
pub const ACL_PLATFORM_L0_C_SIZE: aclplatformDevInfo = 11;
pub const ACL_PLATFORM_L1_SIZE: aclplatformDevInfo = 12;
pub const ACL_PLATFORM_SOC_VERSION: aclplatformDevInfo = 13;
pub const ACL_PLATFORM_AIC_VERSION: aclplatformDevInfo = 14;
pub const ACL_PLATFORM_NPU_ARCH: aclplatformDevInfo = 15;
pub const ACL_PLATFORM_MEMORY_TYPE: aclplatformDevInfo = 16;
pub type aclplatformDevInfo = ::core::ffi::c_uint;
pub const L0_A: aclplatformLocalMemType = 0;
pub const L0_B: aclplatformLocalMemType = 1;
pub const L0_C: aclplatformLocalMemType = 2;
pub const L1: aclplatformLocalMemType = 3;
pub const L2: aclplatformLocalMemType = 4;
pub const UB: aclplatformLocalMemType = 5;
pub const HBM: aclplatformLocalMemType = 6;
pub type aclplatformLocalMemType = ::core::ffi::c_uint;
pub const DAV_1001: aclplatformNpuArch = 1001;
pub const DAV_2002: aclplatformNpuArch = 2002;
pub const DAV_2102: aclplatformNpuArch = 2102;
pub const DAV_2201: aclplatformNpuArch = 2201;
pub const DAV_3002: aclplatformNpuArch = 3002;
pub const DAV_3003: aclplatformNpuArch = 3003;
pub const DAV_3004: aclplatformNpuArch = 3004;
pub const DAV_3102: aclplatformNpuArch = 3102;
pub const DAV_3113: aclplatformNpuArch = 3113;
pub const DAV_3505: aclplatformNpuArch = 3505;
pub const DAV_3510: aclplatformNpuArch = 3510;
pub const DAV_5102: aclplatformNpuArch = 5102;
pub const DAV_5162: aclplatformNpuArch = 5162;
pub const DAV_RESV: aclplatformNpuArch = 65535;
pub type aclplatformNpuArch = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug)]
pub struct aclprofAicoreEvents {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclprofConfig {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclprofStepInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclprofStopConfig {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclprofSubscribeConfig {
    _unused: [u8; 0],
}
pub const ACL_AICORE_ARITHMETIC_UTILIZATION: aclprofAicoreMetrics = 0;
pub const ACL_AICORE_PIPE_UTILIZATION: aclprofAicoreMetrics = 1;
pub const ACL_AICORE_MEMORY_BANDWIDTH: aclprofAicoreMetrics = 2;
pub const ACL_AICORE_L0B_AND_WIDTH: aclprofAicoreMetrics = 3;
pub const ACL_AICORE_RESOURCE_CONFLICT_RATIO: aclprofAicoreMetrics = 4;
pub const ACL_AICORE_MEMORY_UB: aclprofAicoreMetrics = 5;
pub const ACL_AICORE_L2_CACHE: aclprofAicoreMetrics = 6;
pub const ACL_AICORE_PIPE_EXECUTE_UTILIZATION: aclprofAicoreMetrics = 7;
pub const ACL_AICORE_MEMORY_ACCESS: aclprofAicoreMetrics = 8;
pub const ACL_AICORE_NONE: aclprofAicoreMetrics = 255;
pub type aclprofAicoreMetrics = ::core::ffi::c_uint;
pub const ACL_PROF_ARGS_MIN: aclprofConfigType = 0;
pub const ACL_PROF_STORAGE_LIMIT: aclprofConfigType = 1;
pub const ACL_PROF_SYS_HARDWARE_MEM_FREQ: aclprofConfigType = 3;
pub const ACL_PROF_LLC_MODE: aclprofConfigType = 4;
pub const ACL_PROF_SYS_IO_FREQ: aclprofConfigType = 5;
pub const ACL_PROF_SYS_INTERCONNECTION_FREQ: aclprofConfigType = 6;
pub const ACL_PROF_DVPP_FREQ: aclprofConfigType = 7;
pub const ACL_PROF_HOST_SYS: aclprofConfigType = 8;
pub const ACL_PROF_HOST_SYS_USAGE: aclprofConfigType = 9;
pub const ACL_PROF_HOST_SYS_USAGE_FREQ: aclprofConfigType = 10;
pub const ACL_PROF_LOW_POWER_FREQ: aclprofConfigType = 11;
pub const ACL_PROF_SYS_MEM_SERVICEFLOW: aclprofConfigType = 12;
pub const ACL_PROF_SYS_CPU_FREQ: aclprofConfigType = 13;
pub const ACL_PROF_OPTYPE: aclprofConfigType = 14;
pub const ACL_PROF_SCALE: aclprofConfigType = 14;
pub const ACL_PROF_NTS_METRICS: aclprofConfigType = 15;
pub const ACL_PROF_PATH: aclprofConfigType = 16;
pub const ACL_PROF_ARGS_MAX: aclprofConfigType = 17;
pub type aclprofConfigType = ::core::ffi::c_uint;
pub const ACL_PROF_MESSAGE_TYPE_TENSOR_INFO: aclprofMessageType = 0;
pub type aclprofMessageType = ::core::ffi::c_uint;
pub const ACL_STEP_START: aclprofStepTag = 0;
pub const ACL_STEP_END: aclprofStepTag = 1;
pub type aclprofStepTag = ::core::ffi::c_uint;
pub const ACL_SUBSCRIBE_ATTRI_THREADID: aclprofSubscribeOpAttri = 0;
pub const ACL_SUBSCRIBE_ATTRI_NONE: aclprofSubscribeOpAttri = 1;
pub type aclprofSubscribeOpAttri = ::core::ffi::c_uint;
pub const ACL_SUBSCRIBE_OP: aclprofSubscribeOpFlag = 0;
pub const ACL_SUBSCRIBE_SUBGRAPH: aclprofSubscribeOpFlag = 1;
pub const ACL_SUBSCRIBE_OP_THREAD: aclprofSubscribeOpFlag = 2;
pub const ACL_SUBSCRIBE_NONE: aclprofSubscribeOpFlag = 255;
pub type aclprofSubscribeOpFlag = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclprofTensor {
    pub type_: u32,
    pub format: u32,
    pub dataType: u32,
    pub shapeDim: u32,
    pub shape: [u32; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclprofTensor"][::core::mem::size_of::<aclprofTensor>() - 48usize];
    ["Alignment of aclprofTensor"][::core::mem::align_of::<aclprofTensor>() - 4usize];
    [
        "Offset of field: aclprofTensor::type_",
    ][::core::mem::offset_of!(aclprofTensor, type_) - 0usize];
    [
        "Offset of field: aclprofTensor::format",
    ][::core::mem::offset_of!(aclprofTensor, format) - 4usize];
    [
        "Offset of field: aclprofTensor::dataType",
    ][::core::mem::offset_of!(aclprofTensor, dataType) - 8usize];
    [
        "Offset of field: aclprofTensor::shapeDim",
    ][::core::mem::offset_of!(aclprofTensor, shapeDim) - 12usize];
    [
        "Offset of field: aclprofTensor::shape",
    ][::core::mem::offset_of!(aclprofTensor, shape) - 16usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aclprofTensorInfo {
    pub opNameId: u64,
    pub opTypeId: u64,
    pub resv: u32,
    pub tensorNum: u32,
    pub kernelType: u32,
    pub blockNums: u32,
    pub stream: *mut ::core::ffi::c_void,
    pub tensors: *mut aclprofTensor,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of aclprofTensorInfo"][::core::mem::size_of::<aclprofTensorInfo>() - 48usize];
    [
        "Alignment of aclprofTensorInfo",
    ][::core::mem::align_of::<aclprofTensorInfo>() - 8usize];
    [
        "Offset of field: aclprofTensorInfo::opNameId",
    ][::core::mem::offset_of!(aclprofTensorInfo, opNameId) - 0usize];
    [
        "Offset of field: aclprofTensorInfo::opTypeId",
    ][::core::mem::offset_of!(aclprofTensorInfo, opTypeId) - 8usize];
    [
        "Offset of field: aclprofTensorInfo::resv",
    ][::core::mem::offset_of!(aclprofTensorInfo, resv) - 16usize];
    [
        "Offset of field: aclprofTensorInfo::tensorNum",
    ][::core::mem::offset_of!(aclprofTensorInfo, tensorNum) - 20usize];
    [
        "Offset of field: aclprofTensorInfo::kernelType",
    ][::core::mem::offset_of!(aclprofTensorInfo, kernelType) - 24usize];
    [
        "Offset of field: aclprofTensorInfo::blockNums",
    ][::core::mem::offset_of!(aclprofTensorInfo, blockNums) - 28usize];
    [
        "Offset of field: aclprofTensorInfo::stream",
    ][::core::mem::offset_of!(aclprofTensorInfo, stream) - 32usize];
    [
        "Offset of field: aclprofTensorInfo::tensors",
    ][::core::mem::offset_of!(aclprofTensorInfo, tensors) - 40usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct aclprofEventAttributes {
    pub version: u16,
    pub size: u16,
    pub messageType: u32,
    pub message: aclprofEventAttributes_Message,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union aclprofEventAttributes_Message {
    pub tensorInfo: *mut aclprofTensorInfo,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclprofEventAttributes_Message",
    ][::core::mem::size_of::<aclprofEventAttributes_Message>() - 8usize];
    [
        "Alignment of aclprofEventAttributes_Message",
    ][::core::mem::align_of::<aclprofEventAttributes_Message>() - 8usize];
    [
        "Offset of field: aclprofEventAttributes_Message::tensorInfo",
    ][::core::mem::offset_of!(aclprofEventAttributes_Message, tensorInfo) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    [
        "Size of aclprofEventAttributes",
    ][::core::mem::size_of::<aclprofEventAttributes>() - 16usize];
    [
        "Alignment of aclprofEventAttributes",
    ][::core::mem::align_of::<aclprofEventAttributes>() - 8usize];
    [
        "Offset of field: aclprofEventAttributes::version",
    ][::core::mem::offset_of!(aclprofEventAttributes, version) - 0usize];
    [
        "Offset of field: aclprofEventAttributes::size",
    ][::core::mem::offset_of!(aclprofEventAttributes, size) - 2usize];
    [
        "Offset of field: aclprofEventAttributes::messageType",
    ][::core::mem::offset_of!(aclprofEventAttributes, messageType) - 4usize];
    [
        "Offset of field: aclprofEventAttributes::message",
    ][::core::mem::offset_of!(aclprofEventAttributes, message) - 8usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct aclBoolArray {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclFloatArray {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclIntArray {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclOpExecutor {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclScalar {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclScalarList {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclTensor {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct aclTensorList {
    _unused: [u8; 0],
}
pub type aclnnStatus = i32;
