//! How each of the vendor's functions fails.

use crate::declaration::{Declaration, Returns, UNDECLARED};
use crate::toolkit::FILES;

const RT_INTERNAL: i32 = 507000;
const NO_MEMORY: i32 = 207001;
const SHMEM_INNER: i32 = -4;

/// Each with the usual code.
#[derive(Clone, Copy)]
pub enum Failing {
    /// It returns the code.
    Status(i32),
    /// It returns null.
    Null(i32),
    /// It drops the runtime's code, which stays behind as the thread's last error.
    LastError(i32),
    Never,
}

/// Their results look like statuses or new objects, and are answers.
const ANSWERS: &[&str] = &[
    "aclGetDataBufferAddr",
    "aclGetRecentErrMsg",
    "aclrtGetLastError",
    "aclrtPeekAtLastError",
    "HcclGetErrorString",
    "aclshmem_my_pe",
    "aclshmem_n_pes",
    "aclshmem_team_my_pe",
    "aclshmem_team_n_pes",
    "aclshmem_team_translate_pe",
    "aclshmemx_init_status",
];

/// Parts of the names of SHMEM's calls that launch a kernel or copy, and return no status.
const DATA_PLANE: &[&str] =
    &["_put", "_get", "_iput", "_iget", "_signal", "_wait", "_test", "_quiet", "_barrier", "_sync"];

/// The start of a function's name, and its code. The first that matches counts.
const RUNTIME_CODES: &[(&str, i32)] = &[
    ("aclrtMalloc", NO_MEMORY),
    ("aclrtReserveMemAddress", NO_MEMORY),
    ("aclrtCreateEvent", 207007),
    ("aclrtCreateStream", 207008),
    ("aclrtCreateNotify", 207009),
    ("aclrtSetDevice", 507033),
    ("aclrt", RT_INTERNAL),
    ("aclmdlRI", RT_INTERNAL),
    ("aclprof", 500005),
];

pub fn failing(function: &Declaration<'_>) -> Failing {
    let (name, is_shmem) = (function.name, function.is_of_shmem());
    let runtime_code =
        || RUNTIME_CODES.iter().find(|(start, _)| name.starts_with(start)).map(|(_, code)| *code);
    match function.returns() {
        _ if ANSWERS.contains(&name) => Failing::Never,
        Returns::AclStatus => Failing::Status(runtime_code().unwrap_or(500000)),
        Returns::AclnnStatus => Failing::Status(561000),
        Returns::HcclStatus => Failing::Status(4),
        Returns::Element => Failing::LastError(RT_INTERNAL),
        Returns::Nothing if is_shmem && is_data_plane(name) => Failing::LastError(RT_INTERNAL),
        Returns::Integer => Failing::Status(if is_shmem { SHMEM_INNER } else { 4 }),
        Returns::Pointer | Returns::Handle => Failing::Null(if is_shmem { SHMEM_INNER } else { 500000 }),
        Returns::Nothing | Returns::Other => Failing::Never,
    }
}

fn is_data_plane(name: &str) -> bool {
    let is_local = name.contains("_info_") || name.ends_with("_prof");
    !is_local && (name.ends_with("_p") || DATA_PLANE.iter().any(|part| name.contains(part)))
}

/// Each function that some release has.
fn declared() -> impl Iterator<Item = Declaration<'static>> {
    let headers = FILES.iter().filter(|(file, _)| file.ends_with(".h") && !file.contains("ascend_sim/"));
    let lines = headers.flat_map(|(_, bytes)| str::from_utf8(bytes).unwrap_or_default().lines());
    lines.filter_map(Declaration::parse).chain([UNDECLARED])
}

pub fn find(name: &str) -> Result<Failing, String> {
    if let Some(function) = declared().find(|known| known.name == name) {
        return Ok(failing(&function));
    }
    let alike = declared().find(|known| known.name.eq_ignore_ascii_case(name));
    let hint = alike.map(|known| format!(" (did you mean {}?)", known.name)).unwrap_or_default();
    Err(format!("no library has a function {name:?}{hint}"))
}
