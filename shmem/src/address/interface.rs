//! `SHMEM_UID_SOCK_IFNAME`, and the search that SHMEM makes without it.

use super::endpoint::{EXAMPLE_PORT, has_unreadable_gap};
use super::network::{Address, Network};
use super::{IFNAME, SESSION_ID, refusal, tidy};
use crate::{Release, Result};
use std::net::{IpAddr, SocketAddr};

/// How the names start that the search passes over, from 1.5.1.
const VIRTUAL: &[&str] = &["lo", "docker", "veth", "br-", "virbr", "tun", "tap"];

pub(super) fn check(value: Option<&str>, network: &Network, release: Release) -> Result<()> {
    let (subject, chosen) = match value.filter(|value| !value.is_empty() || release < Release::V1_5_1) {
        Some(value) => (format!("{IFNAME}={value:?}"), named(value, network, release)),
        None => {
            (format!("neither {SESSION_ID} nor {IFNAME} is set, and the search"), search(network, release))
        }
    };
    let (problem, cure) = match chosen {
        Ok(address) if has_unreadable_gap(address.ip, release) => Refused::new(format!(
            "gives {}. An IPv6 address with a run of zeros needs SHMEM 1.5.1 or later, and this is {release}",
            address.ip
        )),
        Ok(_) => return Ok(()),
        Err(refused) => refused,
    }
    .into_parts(network, release);
    Err(refusal(format_args!("{subject} {problem}"), cure))
}

struct Refused {
    problem: String,
    /// The assignment that was meant, where that can be told.
    meant: Option<String>,
}

impl Refused {
    fn new(problem: impl Into<String>) -> Self {
        Self { problem: problem.into(), meant: None }
    }

    fn into_parts(self, network: &Network, release: Release) -> (String, String) {
        let example = network.usable().find(|address| !has_unreadable_gap(address.ip, release));
        let (offers, alone) = (network.offers(), format!("{SESSION_ID}=127.0.0.1:{EXAMPLE_PORT}"));
        let cure = match (self.meant, example) {
            (Some(meant), _) => format!("Write {meant}"),
            (None, Some(address)) => {
                format!(
                    "{offers} Write for instance {IFNAME}={}, or for one host {alone}",
                    address.selector()
                )
            }
            (None, None) => format!("{offers} For one host, write {alone}"),
        };
        (self.problem, cure)
    }
}

fn search(network: &Network, release: Release) -> Result<&Address, Refused> {
    if release < Release::V1_5_1 {
        let mut running =
            network.addresses.iter().filter(|address| address.is_running && !address.is_loopback);
        // It does not pass over a link-local address, and then fails to bind it.
        let first = running.find(|address| address.interface.starts_with("eth"));
        return first.filter(|address| address.is_usable()).ok_or_else(|| {
            Refused::new(format!(
                "of SHMEM {release} finds no address: it tries only interfaces named eth…, and 1.5.1 tries others"
            ))
        });
    }
    let is_real = |address: &&Address| {
        let is_local = matches!(address.ip, IpAddr::V4(ip) if ip.is_link_local());
        let is_virtual = VIRTUAL.iter().any(|start| address.interface.starts_with(start));
        !(is_local || is_virtual || address.ip.is_loopback() || address.ip.is_unspecified())
    };
    network.usable().find(is_real).ok_or_else(|| {
        Refused::new(format!("finds no address: it passes over interfaces named {}…", VIRTUAL.join("…, ")))
    })
}

fn named<'a>(value: &str, network: &'a Network, release: Release) -> Result<&'a Address, Refused> {
    let text = tidy(value);
    let (name, family) = text.split_once(':').map_or((&*text, None), |(name, family)| (name, Some(family)));
    if text.is_empty() {
        return Err(Refused::new("is empty. Unset it to have SHMEM search"));
    }
    if name.is_empty() {
        return Err(Refused::new("names no interface"));
    }
    let chosen = choose(name, family.map(|family| family.contains('6')), network)?;
    let problem = match family {
        _ if text != value => "has stray blanks or quotes".into(),
        None if release < Release::Master => {
            format!("has no family, which only SHMEM master can do without, and this is {release}")
        }
        None | Some("inet4" | "inet6") => return Ok(chosen),
        Some(family) => format!("has the family {family:?}, which is neither inet4 nor inet6"),
    };
    Err(Refused { problem, meant: Some(format!("{IFNAME}={}", chosen.selector())) })
}

/// SHMEM takes the first address of any interface whose name starts with `name`.
fn choose<'a>(name: &str, is_ipv6: Option<bool>, network: &'a Network) -> Result<&'a Address, Refused> {
    let alike = || network.addresses.iter().filter(|address| address.interface.starts_with(name));
    let first = |is_ipv6| alike().find(|address| address.is_usable() && address.ip.is_ipv6() == is_ipv6);
    let Some(chosen) = is_ipv6.map_or_else(|| first(false).or(first(true)), first) else {
        return Err(Refused::new(match is_ipv6 {
            _ if alike().next().is_none() => "names no interface that has an address",
            _ if alike().all(|address| address.is_loopback) => "names the loopback, which SHMEM passes over",
            _ if !alike().any(|address| address.is_running) => "names an interface that is down",
            Some(false) => "names an interface that has no IPv4 address",
            Some(true) => "names an interface that has no IPv6 address, or only a link-local one",
            None => "names an interface that has only a link-local address",
        }));
    };
    if chosen.device() == name || !alike().any(|address| address.device() == name) {
        return Ok(chosen);
    }
    let own = network.usable().find(|address| address.device() == name);
    Err(Refused {
        problem: format!("would give {chosen}, since SHMEM takes the first name that starts with {name:?}"),
        meant: own.map(|address| format!("{SESSION_ID}={}", SocketAddr::new(address.ip, EXAMPLE_PORT))),
    })
}
