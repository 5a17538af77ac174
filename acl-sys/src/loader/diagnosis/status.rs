//! From a failed call to its cause. One code has many, which the vendor's text and the machine tell apart.

use super::visible::{self, VISIBLE};
use super::{Diagnosis, driver, library_path, toolkit};
use crate::*;
use ascend_build::Toolkit;
use ascend_build::text::shown;
use std::env;

const HCCL_E_UNAVAIL: i32 = 7;
const HCCL_E_TCP_CONNECT: i32 = 11;

/// Why a function of the runtime or of HCCL returned `code`. `text` is what `aclGetRecentErrMsg` gave.
pub fn of_status(function: &str, code: i32, text: &str) -> Option<Diagnosis> {
    match (function, code) {
        _ if function.starts_with("Hccl") => of_hccl(function, code, text),
        (_, ACL_ERROR_COMPILING_STUB_MODE) => {
            library_path::stubs().filter(|stubs| stubs.is_fault).or_else(|| {
                let problem = "The runtime library that was loaded is a link-time stub.";
                Some(Diagnosis::new("stub-libraries", problem, library_path::STUB_CURE))
            })
        }
        (_, ACL_ERROR_RT_NO_STREAM_RESOURCE) => Some(no_streams()),
        (_, ACL_ERROR_RT_CONTEXT_NULL) => Some(Diagnosis::new(
            "no-context",
            "This thread has no current context: opening the device failed or was never done here, or another \
             library in this process has reset the device.",
            "Look for an earlier error. A context is not inherited by a new thread, so make raw calls inside \
             `Device::with_current`, or in C after aclrtSetDevice on that thread.",
        )),
        (_, ACL_ERROR_INVALID_PARAM | ACL_ERROR_INVALID_FILE | ACL_ERROR_PARSE_FILE) => None,
        ("aclInit" | "aclrtGetDeviceCount", _) => of_start(code, text, false),
        ("aclrtSetDevice" | "aclrtCreateContext", _) => of_start(code, text, true),
        _ => None,
    }
}

fn no_streams() -> Diagnosis {
    Diagnosis::new(
        "streams-exhausted",
        "The card has no stream left. It has at most 1984 streams for all its processes together; each branch of a \
         live graph takes one, and each communicator several.",
        "Reuse streams, keep fewer graphs and communicators alive, and end other processes on the card, which \
         `npu-smi info` lists.",
    )
}

/// By the vendor's message ids, or by the driver's code 87, "resource occupied", as in `ret:87` or `drvRetCode=87`.
fn busy(text: &str) -> Option<Diagnosis> {
    let is_occupied = text.match_indices("87").any(|(at, _)| {
        let name =
            text[..at].trim_end().strip_suffix([':', '=']).unwrap_or_default().trim_end().to_lowercase();
        ["ret", "retcode", "drverr"].iter().any(|end| name.ends_with(end))
            && !text[at + 2..].starts_with(|next: char| next.is_ascii_alphanumeric())
    });
    (is_occupied || ["EL0005", "EL0015", "E30003", "EJ0001"].iter().any(|id| text.contains(id))).then(|| {
        Diagnosis::new(
            "card-busy",
            "The card is busy: another container holds it, or other processes do, perhaps ones that are still ending.",
            "Run `npu-smi info` on the host to see them. Stop the other container, which holds the card even when \
             idle, or choose another card. After a job is killed, wait 10 s.",
        )
    })
}

/// The surest signs go first. `has_counted` means that the driver has answered already.
fn of_start(code: i32, text: &str, has_counted: bool) -> Option<Diagnosis> {
    let toolkit = Toolkit::find().ok();
    let has_driver = toolkit.as_ref().is_none_or(|toolkit| toolkit.stand_in().is_none());
    let fault = |found: Option<Diagnosis>| found.filter(|found| found.is_fault);
    let list = env::var_os(VISIBLE).filter(|_| code == ACL_ERROR_RT_NO_DEVICE);
    let out_of_range = || {
        let list = shown(list.as_ref()?);
        Some(visible::out_of_range(format!("{VISIBLE} is {list}, and its first card does not exist here.")))
    };
    let not_permitted = || {
        let cure =
            "Join the driver's group, usually HwHiAiUser, and check that no other container holds the card.";
        Diagnosis::new("no-permission", "The driver does not let this user use the card.", cure)
    };
    fault(has_driver.then(driver::forbidden_nodes).flatten())
        .or_else(|| list.as_ref().and_then(|_| visible::visible_devices(None)))
        .or_else(|| text.contains(VISIBLE).then(out_of_range)?)
        .or_else(|| busy(text))
        .or_else(|| (code == ACL_ERROR_RT_NO_PERMISSION).then(not_permitted))
        .or_else(|| (has_driver && !has_counted).then(driver::library_fault)?)
        .or_else(|| fault(library_path::stubs()))
        .or_else(|| (has_driver && (!has_counted || driver::has_nodes())).then(driver::missing_nodes)?)
        .or_else(out_of_range)
        .or_else(|| (code == ACL_ERROR_RT_DEV_SETUP_ERROR).then(|| not_started(text, toolkit.as_ref())))
        .or_else(|| fault(library_path::copies(toolkit.as_ref()?)))
        .or_else(|| toolkit::not_sourced(toolkit.as_ref()?))
}

fn not_started(text: &str, toolkit: Option<&Toolkit>) -> Diagnosis {
    let problem = "The card was found, but the runtime could not start its helper process on it.";
    let cure = match toolkit.and_then(toolkit::not_sourced) {
        Some(unsourced) => format!("{} {}", unsourced.problem, unsourced.cure),
        None if text.contains("E30006") => "The card refused the operator package. Install the one for this chip \
            and toolkit again, and a driver and firmware that this CANN supports."
            .into(),
        None => "Check with `npu-smi info` that the card is healthy and that no other container holds it, and that \
                 driver, firmware and CANN belong together. The reason is in ~/ascend/log and `dmesg`."
            .into(),
    };
    Diagnosis::new("set-device-failed", problem, cure)
}

/// HCCL cannot listen on the host. `problem` says where.
pub fn host_port_taken(problem: impl Into<String>) -> Diagnosis {
    let cure = "End what is left of an earlier job (`ss -ltnp` shows who listens), or give this one other ports with \
                HCCL_HOST_SOCKET_PORT_RANGE, such as 60100-60131 or auto.";
    Diagnosis::new("host-port-taken", problem, cure)
}

/// `EI0019` and `EI0020` are for the host and the card. Older releases have `EJ0003` for both.
fn of_hccl(function: &str, code: i32, text: &str) -> Option<Diagnosis> {
    let card = |certainty| {
        Diagnosis::new(
            "card-port-taken",
            format!(
                "HCCL's port on the card, 16666 by default, is {certainty}taken by another process that uses the \
                 card. It is not a port of the host, so `ss` does not show it."
            ),
            "End that process, which `npu-smi info` lists. To share a card, set HCCL_NPU_SOCKET_PORT_RANGE to auto \
             or to ports of this job's own, or give a device_port in the rank table.",
        )
    };
    let host = |certainty| host_port_taken(format!("HCCL's port on the host is {certainty}taken."));
    let (says, is_root) = (|id| text.contains(id), function == "HcclGetRootInfo");
    Some(match code {
        _ if says("EI0020") || says("EJ0003") && !is_root && !says("host nic") => card(""),
        _ if says("EI0019") || says("EJ0003") => host(""),
        _ if says("EL0009") => no_streams(),
        HCCL_E_UNAVAIL | HCCL_E_TCP_CONNECT if is_root => busy(text).unwrap_or_else(|| host("probably ")),
        HCCL_E_UNAVAIL if function.starts_with("HcclCommInitRootInfo") => {
            busy(text).unwrap_or_else(|| card("probably "))
        }
        _ => return busy(text),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_drivers_87_is_a_busy_card() {
        for text in
            ["failed , ret:87[FUNC", "drvRetCode=87.", "drvErr=87", "ret = 87", "Resource_Busy(EL0005)"]
        {
            assert!(busy(text).is_some(), "{text}");
        }
        for text in ["", "87", "[LINE:87]", "ret=870", "ret=187", "[PID: 87] 卡87"] {
            assert!(busy(text).is_none(), "{text}");
        }
    }

    #[test]
    fn the_hosts_port_is_told_from_the_cards() {
        let (root, join, table) =
            ("HcclGetRootInfo", "HcclCommInitRootInfoConfig", "HcclCommInitClusterInfoConfig");
        for (function, code, text, expected) in [
            (root, 7, "", Some("host-port-taken")),
            (root, 11, "EJ0003", Some("host-port-taken")),
            (join, 7, "Bind_IP_Port(EI0019)", Some("host-port-taken")),
            (join, 11, "EJ0003 host nic listen start failed", Some("host-port-taken")),
            (join, 7, "", Some("card-port-taken")),
            (join, 7, "EJ0003", Some("card-port-taken")),
            (table, 7, "Bind_IP_Port(EI0020)", Some("card-port-taken")),
            (table, 7, "", None),
            (join, 11, "", None),
            (join, 19, "EJ0001", Some("card-busy")),
            ("HcclAllReduce", 15, "EL0009", Some("streams-exhausted")),
        ] {
            assert_eq!(
                of_status(function, code, text).map(|found| found.id),
                expected,
                "{function} {code} {text}"
            );
        }
    }
}
