//! The host's ports that HCCL may listen on.

use super::network::{Variables, invalid};
use super::report::Finding;
use acl::sys::loader::diagnosis::host_port_taken;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::ops::RangeInclusive;

const HOST_RANGE: &str = "HCCL_HOST_SOCKET_PORT_RANGE";
const BASE: &str = "HCCL_IF_BASE_PORT";

#[derive(Debug, PartialEq)]
enum Ports {
    /// The system chooses.
    Any,
    /// The first that is free.
    OneOf(Vec<RangeInclusive<u16>>),
    /// This, plus the number of the first rank's card.
    Base(u16),
}

fn number(text: &str) -> Option<u16> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn ranges(name: &str, var: Variables<'_>) -> Result<Option<Ports>, Box<Finding>> {
    let Some(text) = var(name).filter(|text| !text.trim_matches(' ').is_empty()) else { return Ok(None) };
    if text == "auto" {
        return Ok(Some(Ports::Any));
    }
    let range = |item: &str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some(number(first)?..=number(last)?).filter(|range| !range.is_empty() && *range.start() > 0)
    };
    let ranges = text.replace(' ', "").split(',').map(range).collect::<Option<Vec<_>>>().filter(|ranges| {
        let mut sorted = ranges.clone();
        sorted.sort_by_key(|range| *range.start());
        sorted.is_sorted_by(|a, b| a.end() < b.start())
    });
    let cure = "Write auto, or ports from 1 to 65535 that do not overlap, as in 60100-60131,60200.";
    ranges.map(|ranges| Some(Ports::OneOf(ranges))).ok_or_else(|| invalid(name, &text, cure))
}

fn configured(var: Variables<'_>) -> Result<Ports, Box<Finding>> {
    ranges("HCCL_NPU_SOCKET_PORT_RANGE", var)?;
    let base = var(BASE).map(|text| {
        let base = number(&text).filter(|base| (1024..=65520).contains(base));
        base.map(Ports::Base).ok_or_else(|| invalid(BASE, &text, "Write a port from 1024 to 65520."))
    });
    Ok(ranges(HOST_RANGE, var)?.or(base.transpose()?).unwrap_or(Ports::OneOf(vec![60000..=60031])))
}

/// Listens for an instant, with `SO_REUSEADDR`, as HCCL does.
fn is_taken(mut address: SocketAddr, port: u16) -> bool {
    address.set_port(port);
    TcpListener::bind(address).is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse)
}

fn listed(ports: &[u16]) -> String {
    let first = Vec::from_iter(ports.iter().take(8).map(u16::to_string)).join(", ");
    if ports.len() > 8 { format!("{first} and {} more", ports.len() - 8) } else { first }
}

/// `address` is HCCL's, if it has one.
pub fn check(address: Option<SocketAddr>, cards: &[u64], var: Variables<'_>) -> Option<Finding> {
    let ports = match configured(var) {
        Ok(ports) => ports,
        Err(finding) => return Some(*finding),
    };
    let address = address?;
    let (taken, free) = match ports {
        Ports::Any => return Some(Finding::ok("host-port", "the system will choose HCCL's port")),
        Ports::OneOf(ranges) => {
            let ports = Vec::from_iter(ranges.into_iter().flatten());
            let count = ports.iter().take_while(|port| is_taken(address, **port)).count();
            (ports[..count].to_vec(), ports.get(count).copied())
        }
        // Any card's rank may be the first of some communicator.
        Ports::Base(base) => {
            let cards = if cards.is_empty() { &[0] } else { cards };
            let ports =
                Vec::from_iter(cards.iter().filter_map(|card| (u64::from(base) + card).try_into().ok()));
            let taken = Vec::from_iter(ports.iter().copied().filter(|port| is_taken(address, *port)));
            let free = ports.first().copied().filter(|_| taken.is_empty());
            (taken, free)
        }
    };
    let problem = format!("On {}, these ports of HCCL's are taken: {}.", address.ip(), listed(&taken));
    let finding = match free {
        Some(port) if taken.is_empty() => Finding::ok("host-port", format!("HCCL's port {port} is free")),
        Some(port) => {
            let mut finding = Finding::from(host_port_taken(format!("{problem} It will go on to {port}.")));
            finding.at_most_a_warning();
            finding
        }
        None => host_port_taken(problem).into(),
    };
    Some(finding.with("free", free).with("taken", taken))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_overrides_the_base_and_both_must_be_valid() {
        for (range, base, expected) in [
            (None, None, Some(Ports::OneOf(vec![60000..=60031]))),
            (None, Some("50000"), Some(Ports::Base(50000))),
            (Some("auto"), Some("50000"), Some(Ports::Any)),
            (Some("7, 10 - 12"), None, Some(Ports::OneOf(vec![7..=7, 10..=12]))),
            (Some("auto"), Some("1023"), None),
            (None, Some("65521"), None),
            (Some("12-10"), None, None),
            (Some("12,10-12"), None, None),
            (Some("65536"), None, None),
            (Some("10,"), None, None),
        ] {
            let set = [(HOST_RANGE, range), (BASE, base)];
            let var = |name: &str| set.iter().find(|pair| pair.0 == name)?.1.map(String::from);
            assert_eq!(configured(&var).ok(), expected, "{range:?} {base:?}");
        }
    }
}
