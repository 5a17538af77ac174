// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

use super::types::*;

/// The name of a status code, or `None` for one that no supported release has.
pub fn status_name(code: aclshmem_error_code_t) -> Option<&'static str> {
    Some(match code {
        ACLSHMEM_NOT_SUPPORTED => "ACLSHMEM_NOT_SUPPORTED",
        ACLSHMEM_UNDER_API_UNLOAD => "ACLSHMEM_UNDER_API_UNLOAD",
        ACLSHMEM_INNER_TIMEOUT => "ACLSHMEM_INNER_TIMEOUT",
        ACLSHMEM_DL_FUNC_FAILED => "ACLSHMEM_DL_FUNC_FAILED",
        ACLSHMEM_MALLOC_FAILED => "ACLSHMEM_MALLOC_FAILED",
        ACLSHMEM_TIMEOUT_ERROR => "ACLSHMEM_TIMEOUT_ERROR",
        ACLSHMEM_BOOTSTRAP_ERROR => "ACLSHMEM_BOOTSTRAP_ERROR",
        ACLSHMEM_NOT_INITED => "ACLSHMEM_NOT_INITED",
        ACLSHMEM_INNER_ERROR => "ACLSHMEM_INNER_ERROR",
        ACLSHMEM_SMEM_ERROR => "ACLSHMEM_SMEM_ERROR",
        ACLSHMEM_INVALID_VALUE => "ACLSHMEM_INVALID_VALUE",
        ACLSHMEM_INVALID_PARAM => "ACLSHMEM_INVALID_PARAM",
        ACLSHMEM_SUCCESS => "ACLSHMEM_SUCCESS",
        _ => return None,
    })
}
