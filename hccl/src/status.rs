//! HCCL's status codes as errors.

use crate::{Error, ErrorKind, Result};
use hccl_sys::*;

/// Calls a vendor function that returns a status. It must stand in an `unsafe` block.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::status::check(stringify!($function), hccl_sys::$function($($argument),*).map(|code| code as _))
    };
}

pub fn invalid(problem: String) -> Error {
    Error::new(ErrorKind::InvalidArgument, problem)
}

pub fn unsupported(problem: String) -> Error {
    Error::new(ErrorKind::Unsupported, problem)
}

#[inline]
pub fn check(function: &'static str, status: Result<HcclResult, LoadError>) -> Result<()> {
    match status? {
        HCCL_SUCCESS => Ok(()),
        code => Err(error(function, code)),
    }
}

#[cold]
fn error(function: &'static str, code: HcclResult) -> Error {
    let is_resource = ["Hcomm", "HcclThread", "HcclChannel", "HcclEngine", "HcclRankGraph", "HcclCommMemReg"]
        .iter()
        .any(|start| function.starts_with(start));
    let (kind, advice) = match code {
        HCCL_E_TIMEOUT if function == "HcclChannelAcquire" => (
            ErrorKind::Timeout,
            "A peer did not ask for this rank within HCCL_CONNECT_TIMEOUT. Name all peers in one call, on both ends.",
        ),
        HCCL_E_UNAVAIL if function.starts_with("HcclThread") => (
            ErrorKind::OutOfMemory,
            "A communicator has 200 threads, and before CANN 9.1 only 40 with 64 notifies in all. None is given back.",
        ),
        HCCL_E_RUNTIME if function.ends_with("OnThread") => {
            (ErrorKind::Fault, "An earlier task has probably failed, as one does when its peer has exited.")
        }
        HCCL_E_PARA if is_resource => (ErrorKind::InvalidArgument, ""),
        HCCL_E_TIMEOUT if is_resource => (ErrorKind::Timeout, ""),
        HCCL_E_MEMORY | HCCL_E_OOM if is_resource => (ErrorKind::OutOfMemory, ""),
        HCCL_E_PARA => (
            ErrorKind::InvalidArgument,
            "Check that each rank has a card of its own, that all pass the same length, type and operation, and \
             that the HCCL_* variables are valid.",
        ),
        HCCL_E_UNAVAIL if function.contains("ClusterInfo") => (
            ErrorKind::NotAllowed,
            "A device has one communicator from a rank table at a time; split that one for more. A dropped one counts \
             until its streams are synchronized. Check too that no other process has this rank, or \
             HCCL's port on this card (HCCL_NPU_SOCKET_PORT_RANGE moves it).",
        ),
        HCCL_E_PTR => (ErrorKind::InvalidArgument, ""),
        HCCL_E_NOT_SUPPORT => (ErrorKind::Unsupported, ""),
        HCCL_E_MEMORY | HCCL_E_OOM => {
            (ErrorKind::OutOfMemory, "A communicator takes twice HCCL_BUFFSIZE (200 MB) of device memory.")
        }
        HCCL_E_TIMEOUT => (
            ErrorKind::Timeout,
            "A rank did not make this call within HCCL_CONNECT_TIMEOUT. Look for an earlier error on the other ranks, \
             and check that all make their calls in one order, across all their communicators.",
        ),
        HCCL_E_TCP_CONNECT | HCCL_E_TCP_TRANSFER => (
            ErrorKind::Communication,
            "HCCL_SOCKET_IFNAME or HCCL_IF_IP must select an interface that all hosts reach, on ports 60000-60031. \
             `cargo ascend doctor` shows which HCCL chooses.",
        ),
        HCCL_E_ROCE_CONNECT | HCCL_E_ROCE_TRANSFER | HCCL_E_NETWORK | HCCL_E_REMOTE => (
            ErrorKind::Communication,
            "Check the cards' network with `hccn_tool`, and that no rank has exited.",
        ),
        _ => (ErrorKind::Other, ""),
    };
    let error = Error::from_status(function, code as i32, status_name(code), kind, advice);
    if error.diagnosis().is_some_and(|found| found.id.ends_with("port-taken")) {
        return error.of_kind(ErrorKind::Communication);
    }
    // Only the vendor's text tells a mismatch from other internal errors.
    if error.to_string().contains("EI0005") {
        return error
            .of_kind(ErrorKind::Communication)
            .advised("The ranks disagree. ASCEND_HCCL_CHECK=1 compares every call.");
    }
    error
}
