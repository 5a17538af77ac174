//! The host's side of HCCL's start: its interface, and a port on that.

use super::interface::{self, Interface};
use super::ports;
use super::report::{Finding, Report};
use ascend_build::text::shown;
use std::env;

/// Gives one of HCCL's variables, unless it is empty.
pub type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

/// For a variable that HCCL cannot read.
pub fn invalid(name: &str, value: &str, cure: &str) -> Box<Finding> {
    Box::new(Finding::fault("hccl-variable-invalid", format!("HCCL refuses {name}={}.", shown(value)), cure))
}

/// `cards` are those that work.
pub fn check(report: &mut Report, cards: &[u64]) {
    let var = |name: &str| {
        Some(env::var_os(name)?.to_string_lossy().into()).filter(|text: &String| !text.is_empty())
    };
    let all = interface::all();
    let chosen = interface::choose(&all, &var);
    let address = chosen.as_ref().ok().map(|(interface, _)| interface.address);
    report
        .add("network", chosen.map_or_else(|finding| *finding, |(interface, why)| describe(interface, why)));
    report.add_all("network", ports::check(address, cards, &var));
}

fn describe(interface: &Interface, why: &str) -> Finding {
    let (name, address) = (&interface.name, interface.address.ip());
    let message = format!("HCCL will use {name} ({address}), {why}");
    let finding = if !interface.is_up {
        let cure = "Bring it up, or name another in HCCL_SOCKET_IFNAME.";
        Finding::warning("interface-down", format!("{message}, but it is down."), cure)
    } else if interface.is_local() {
        Finding::note("interface", format!("{message}; other hosts cannot reach it"))
    } else {
        Finding::ok("interface", message)
    };
    finding.with("name", &**name).with("address", address.to_string())
}
