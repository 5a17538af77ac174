//! What the runtime's and aclnn's status codes mean.

use super::ErrorKind;
use acl_sys::*;

/// aclnn's codes, which are in none of the headers that the bindings cover.
macro_rules! aclnn_codes {
    ($($name:ident = $code:literal,)*) => {
        $(const $name: i32 = $code;)*

        pub fn name(code: i32) -> Option<&'static str> {
            match code {
                $($name => Some(stringify!($name)),)*
                _ => status_name(code),
            }
        }
    };
}

aclnn_codes! {
    ACLNN_ERR_PARAM_NULLPTR = 161001,
    ACLNN_ERR_PARAM_INVALID = 161002,
    ACLNN_ERR_RUNTIME_ERROR = 361001,
    ACLNN_ERR_INNER = 561000,
    ACLNN_ERR_INNER_INFERSHAPE_ERROR = 561001,
    ACLNN_ERR_INNER_TILING_ERROR = 561002,
    ACLNN_ERR_INNER_FIND_KERNEL_ERROR = 561003,
    ACLNN_ERR_INNER_CREATE_EXECUTOR = 561101,
    ACLNN_ERR_INNER_NOT_TRANS_EXECUTOR = 561102,
    ACLNN_ERR_INNER_NULLPTR = 561103,
    ACLNN_ERR_INNER_WRONG_ATTR_INFO_SIZE = 561104,
    ACLNN_ERR_INNER_KEY_CONFLICT = 561105,
    ACLNN_ERR_INNER_INVALID_IMPL_MODE = 561106,
    ACLNN_ERR_INNER_OPP_PATH_NOT_FOUND = 561107,
    ACLNN_ERR_INNER_LOAD_JSON_FAILED = 561108,
    ACLNN_ERR_INNER_JSON_VALUE_NOT_FOUND = 561109,
    ACLNN_ERR_INNER_JSON_FORMAT_INVALID = 561110,
    ACLNN_ERR_INNER_JSON_DTYPE_INVALID = 561111,
    ACLNN_ERR_INNER_OPP_KERNEL_PKG_NOT_FOUND = 561112,
    ACLNN_ERR_INNER_OP_FILE_INVALID = 561113,
    ACLNN_ERR_INNER_ATTR_NUM_OUT_OF_BOUND = 561114,
    ACLNN_ERR_INNER_ATTR_LEN_NOT_ENOUGH = 561115,
    ACLNN_ERR_INNER_INPUT_NUM_IN_JSON_TOO_LARGE = 561116,
    ACLNN_ERR_INNER_INPUT_JSON_IS_NULL = 561117,
    ACLNN_ERR_INNER_STATIC_WORKSPACE_INVALID = 561118,
    ACLNN_ERR_INNER_STATIC_BLOCK_DIM_INVALID = 561119,
}

/// The kind, and the usual cause if there is one. Faults of the machine have theirs in the loader's diagnoses.
pub fn explain(code: i32) -> (ErrorKind, &'static str) {
    use ErrorKind::*;
    match code {
        ACL_ERROR_RT_INVALID_DEVICEID => {
            (NoDevice, "Devices count from 0 among those that ASCEND_RT_VISIBLE_DEVICES leaves.")
        }
        ACL_ERROR_RT_NO_DEVICE | ACL_ERROR_RT_DEV_SETUP_ERROR => {
            (NoDevice, "Check `npu-smi info` and `cargo ascend doctor`.")
        }
        ACL_ERROR_COMPILING_STUB_MODE => (NotInstalled, ""),
        ACL_ERROR_RT_DRV_INTERNAL_ERROR => {
            (Other, "The driver refused. Its reasons are in `dmesg` and ~/ascend/log.")
        }
        ACL_ERROR_RT_MEMORY_ALLOCATION | ACL_ERROR_RT_DEVICE_OOM | ACL_ERROR_BAD_ALLOC => (OutOfMemory, ""),
        ACL_ERROR_RT_STREAM_ABORT | ACL_ERROR_RT_DEVICE_TASK_ABORT => (Aborted, ""),
        ACL_ERROR_RT_STREAM_CONTEXT => {
            (InvalidArgument, "A borrowed stream needs the `Device` of the context that it was made in.")
        }
        ACL_ERROR_RT_TASK_TYPE_NOT_SUPPORT => (Unsupported, "A task group holds only kernels and operators."),
        ACL_ERROR_INVALID_FILE | ACL_ERROR_PARSE_FILE => (InvalidArgument, ""),
        ACL_ERROR_RT_STREAM_SYNC_TIMEOUT | ACL_ERROR_RT_EVENT_SYNC_TIMEOUT => {
            (Timeout, "The work is still queued, and the wait may be tried again.")
        }
        ACL_ERROR_RT_AICORE_TIMEOUT..=ACL_ERROR_RT_AICPU_EXCEPTION
        | ACL_ERROR_RT_VECTOR_CORE_TIMEOUT..=ACL_ERROR_RT_VECTOR_CORE_TRAP_EXCEPTION
        | ACL_ERROR_RT_AICORE_TRAP_READ_OVERFLOW..=ACL_ERROR_RT_VECTOR_CORE_TRAP_WRITE_OVERFLOW => (
            Fault,
            "A kernel that was queued earlier failed, most often by going out of bounds or by a misaligned \
             address. The device's log is under ~/ascend/log.",
        ),
        ACL_ERROR_RT_FFTS_PLUS_TIMEOUT | ACL_ERROR_RT_WAIT_TIMEOUT | ACL_ERROR_RT_TASK_TIMEOUT => (
            Fault,
            "Queued work waited too long. If it was a collective, check that every rank made the same calls, \
             and that none has exited. If it was a notify, check that it is recorded once for each wait.",
        ),
        ACL_ERROR_RT_SYS_DMA | ACL_ERROR_RT_FFTS_PLUS_EXCEPTION..=ACL_ERROR_RT_SUSPECT_REMOTE_ERROR => {
            (Fault, "If the work was a collective, a rank may have exited: look for an earlier error there.")
        }
        ACL_ERROR_RT_MODEL_EXECUTE => {
            (Fault, "A task of a replayed graph failed. Run its work without a graph to learn which.")
        }
        ACL_ERROR_RT_INVALID_HANDLE => (Other, "Another library in this process may have reset the device."),
        ACL_ERROR_RT_FEATURE_NOT_SUPPORT | ACL_ERROR_FEATURE_UNSUPPORTED => (Unsupported, ""),
        ACL_ERROR_INVALID_PARAM
        | ACL_ERROR_RT_PARAM_INVALID
        | ACLNN_ERR_PARAM_NULLPTR
        | ACLNN_ERR_PARAM_INVALID => (InvalidArgument, ""),
        ACLNN_ERR_INNER_INFERSHAPE_ERROR | ACLNN_ERR_INNER_TILING_ERROR | ACLNN_ERR_INNER_NULLPTR => (
            InvalidArgument,
            "A step inside the operator refused. Most often a shape, type or format does not suit it, the output's \
             included; otherwise the operator package may lack its kernel for this chip.",
        ),
        ACLNN_ERR_INNER_FIND_KERNEL_ERROR => (
            Unsupported,
            "The operator has no kernel for these types and formats. Check that the operator package is this chip's.",
        ),
        ACLNN_ERR_INNER_OPP_PATH_NOT_FOUND | ACLNN_ERR_INNER_OPP_KERNEL_PKG_NOT_FOUND => {
            (NotInstalled, "Install CANN's operator package for your chip, and `source` set_env.sh.")
        }
        ACLNN_ERR_INNER_LOAD_JSON_FAILED..=ACLNN_ERR_INNER_JSON_DTYPE_INVALID
        | ACLNN_ERR_INNER_OP_FILE_INVALID => (
            NotInstalled,
            "A file of the operator's package is missing or damaged, or is of another CANN release.",
        ),
        ACLNN_ERR_RUNTIME_ERROR => (Other, "The runtime refused a call of the operator's. See ~/ascend/log."),
        _ => (Other, ""),
    }
}
