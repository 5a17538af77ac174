//! How each release reads `ip_port`, `SHMEM_UID_SESSION_ID` and `SHMEM_UID_SOCK_IFNAME`.

use super::{INNER_ERROR, INVALID_PARAM, MASTER, NOT_INITED, V1_5, release, socket};
use crate::report::misuse;
use crate::status::{Status, failure};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

/// What `std::stoi` reads, and the rest.
fn leading_number(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_ascii_start();
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

pub fn strict_port(text: &str) -> Option<u16> {
    leading_number(text).filter(|(_, rest)| rest.is_empty())?.0.try_into().ok()
}

/// Of a name's addresses, IPv4 is preferred.
fn resolve(host: &str, is_wanted: fn(&IpAddr) -> bool) -> Option<IpAddr> {
    if release() < V1_5 {
        return host.parse().ok().filter(is_wanted);
    }
    (host, 0)
        .to_socket_addrs()
        .ok()?
        .map(|address| address.ip())
        .filter(is_wanted)
        .min_by_key(IpAddr::is_ipv6)
}

/// The host and the port of an `ip_port` that passes the first check.
fn split_url(url: &str) -> Option<(&str, u16)> {
    let (host, port) = match url.strip_prefix("tcp://") {
        Some(rest) => rest.rsplit_once(':')?,
        None => url.strip_prefix("tcp6://[")?.split_once("]:")?,
    };
    let is_name = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    let is_valid = host.parse::<IpAddr>().is_ok() || is_name && release() >= V1_5;
    Some((host, strict_port(port).filter(|port| is_valid && *port > 1024)?))
}

pub fn is_url(url: &str) -> bool {
    split_url(url).is_some()
}

/// Where the plugin listens or connects.
pub fn of_url(url: &str) -> Status<SocketAddr> {
    let fits = |host: &str| host.parse().map_or(true, |ip: IpAddr| ip.is_ipv6() == url.starts_with("tcp6"));
    let parts = split_url(url).filter(|(host, _)| fits(host));
    let address = parts.and_then(|(host, port)| Some((resolve(host, |_| true)?, port).into()));
    address.ok_or_else(|| failure(INNER_ERROR, format!("{url:?} is no usable address")))
}

pub fn of_session(text: &str) -> Status<SocketAddr> {
    let bad = |code| failure(code, format!("SHMEM_UID_SESSION_ID={text:?} is invalid"));
    let bracketed = text.strip_prefix('[');
    let parts = bracketed.map_or_else(|| text.rsplit_once(':'), |rest| rest.rsplit_once("]:"));
    let (host, port) = parts.filter(|(_, port)| !port.is_empty()).ok_or_else(|| bad(INVALID_PARAM))?;
    let port = if release() >= V1_5 {
        strict_port(port).ok_or_else(|| bad(INVALID_PARAM))?
    } else {
        let aborts =
            || misuse(INVALID_PARAM, format!("the port {port:?} is no number; the real library aborts"));
        leading_number(port).ok_or_else(aborts)?.0 as u16
    };
    let ip = match bracketed {
        Some(_) => resolve(host, IpAddr::is_ipv6).ok_or_else(|| bad(NOT_INITED)),
        None if release() < V1_5 => resolve(host, IpAddr::is_ipv4).ok_or_else(|| bad(NOT_INITED)),
        None => resolve(host, |_| true).ok_or_else(|| bad(INVALID_PARAM)),
    }?;
    require!(port >= 1024, INVALID_PARAM, "the port {port} is below 1024");
    Ok((ip, port).into())
}

/// The address for a unique id without a session.
pub fn of_interface(choice: Option<&str>) -> Status<IpAddr> {
    choose(release(), choice, socket::interfaces()).ok_or_else(|| {
        failure(INVALID_PARAM, format!("no interface but loopback fits SHMEM_UID_SOCK_IFNAME={choice:?}"))
    })
}

fn choose(release: u32, choice: Option<&str>, mut all: Vec<(String, IpAddr)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 7] = ["lo", "docker", "veth", "br-", "virbr", "tun", "tap"];
    all.retain(|(_, ip)| !matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local()));
    let named = |prefix: &str, is_v6: bool| {
        let fits = |(name, ip): &&(String, IpAddr)| name.starts_with(prefix) && ip.is_ipv6() == is_v6;
        all.iter().find(fits).filter(|_| (1..22).contains(&prefix.len())).map(|(_, ip)| *ip)
    };
    let either = |prefix| named(prefix, false).or_else(|| named(prefix, true));
    let is_real = |(name, ip): &&(String, IpAddr)| {
        let is_local = ip.is_loopback() || matches!(ip, IpAddr::V4(ip) if ip.is_link_local());
        !is_local && !VIRTUAL.iter().any(|prefix| name.starts_with(prefix))
    };
    match (choice, choice.and_then(|choice| choice.split_once(':'))) {
        (None | Some(""), _) if release >= V1_5 => all.iter().find(is_real).map(|(_, ip)| *ip),
        (None, _) => either("eth"),
        (_, Some((name, "inet6"))) => named(name, true),
        (_, Some((name, family))) if family == "inet4" || release < MASTER => named(name, false),
        (_, Some((name, _))) => either(name),
        (Some(name), None) if release == MASTER => either(name),
        // Before 1.5.1 a bare name is not copied, and whatever the stack held is compared instead.
        (Some(_), None) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn each_release_chooses_its_own_interface() {
        let all = [
            ("docker0", "10.0.0.1"),
            ("ens3", "10.0.0.2"),
            ("eth1", "10.0.0.3"),
            ("ens3", "fe80::1"),
            ("ens3", "fd00::2"),
        ];
        for (release, choice, expected) in [
            (103, None, Some("10.0.0.3")),
            (105, None, Some("10.0.0.2")),
            (105, Some("ens"), None),
            (199, Some("ens"), Some("10.0.0.2")),
            (100, Some("ens3:inet6"), Some("fd00::2")),
            (199, Some("eth1:inet6"), None),
            (105, Some("docker0:other"), Some("10.0.0.1")),
            (199, Some(":inet4"), None),
        ] {
            let all = all.map(|(name, ip)| (name.into(), ip.parse().unwrap())).into();
            assert_eq!(
                choose(release, choice, all),
                expected.map(|ip| ip.parse().unwrap()),
                "{release} {choice:?}"
            );
        }
    }
}
