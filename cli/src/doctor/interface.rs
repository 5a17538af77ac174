//! Which of the host's addresses HCCL takes for its start.

use super::network::{Variables, invalid};
use super::report::Finding;
use ascend_build::text::shown;
use std::ffi::CStr;
use std::net::{IpAddr, SocketAddr, SocketAddrV6};
use std::ptr;

/// One address of an interface.
pub struct Interface {
    pub name: String,
    /// With port 0.
    pub address: SocketAddr,
    pub is_up: bool,
}

impl Interface {
    /// Left to itself, HCCL takes the lowest.
    fn class(&self) -> u8 {
        u8::from(self.name.starts_with("docker")) + 2 * u8::from(self.name.starts_with("lo"))
    }

    pub fn is_local(&self) -> bool {
        self.class() > 0
    }
}

/// In the system's order, as HCCL gets them. It does not pass over those that are down.
pub fn all() -> Vec<Interface> {
    let (mut list, mut all) = (ptr::null_mut(), Vec::new());
    // SAFETY: the list is read only until it is freed. Each entry has a name, and its address is null or has the
    // type that its family says.
    unsafe {
        if libc::getifaddrs(&mut list) != 0 {
            return all;
        }
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let address = match entry.ifa_addr.as_ref().map(|address| i32::from(address.sa_family)) {
                Some(libc::AF_INET) => {
                    let address = entry.ifa_addr.cast::<libc::sockaddr_in>().read_unaligned();
                    SocketAddr::from((address.sin_addr.s_addr.to_ne_bytes(), 0))
                }
                Some(libc::AF_INET6) => {
                    let address = entry.ifa_addr.cast::<libc::sockaddr_in6>().read_unaligned();
                    SocketAddrV6::new(address.sin6_addr.s6_addr.into(), 0, 0, address.sin6_scope_id).into()
                }
                _ => continue,
            };
            let name = CStr::from_ptr(entry.ifa_name).to_string_lossy().into();
            all.push(Interface { name, address, is_up: entry.ifa_flags & libc::IFF_UP as u32 != 0 });
        }
        libc::freeifaddrs(list);
    }
    all
}

/// HCCL's choice, and the reason for it.
pub fn choose<'a>(
    all: &'a [Interface],
    var: Variables<'_>,
) -> Result<(&'a Interface, &'static str), Box<Finding>> {
    let absent = |name, value: &str| {
        let there = Vec::from_iter(all.iter().map(|own| format!("{} ({})", own.name, own.address.ip())));
        let message =
            format!("{name}={} selects none of this host's interfaces: {}.", shown(value), there.join(", "));
        Box::new(Finding::fault(
            "interface-not-found",
            message,
            "Select one that all hosts reach, or unset it.",
        ))
    };
    let wants_v6 = match var("HCCL_SOCKET_FAMILY").as_deref() {
        None | Some("AF_INET") => false,
        Some("AF_INET6") => true,
        Some(other) => return Err(invalid("HCCL_SOCKET_FAMILY", other, "Write AF_INET or AF_INET6.")),
    };
    // The other family is taken only if the wanted one has no candidate.
    let family = |own: &Interface| own.address.is_ipv6() != wants_v6;
    let by_name = var("HCCL_SOCKET_IFNAME").map(|text| {
        let (is_negated, names) = text.strip_prefix('^').map_or((false, &*text), |rest| (true, rest));
        let (is_exact, names) = names.strip_prefix('=').map_or((false, names), |rest| (true, rest));
        if names.split(',').any(str::is_empty) {
            let cure = "Write prefixes with commas between, as in eth,enp. In front, ^ excludes and = makes them exact.";
            return Err(invalid("HCCL_SOCKET_IFNAME", &text, cure));
        }
        // HCCL's exact match compares only as many characters as the interface's name has.
        let fits = |own: &str, name: &str| if is_exact { name.starts_with(own) } else { own.starts_with(name) };
        let selected = all.iter().filter(|own| names.split(',').any(|name| fits(&own.name, name)) != is_negated);
        Ok(selected.min_by_key(|own| family(own)).ok_or_else(|| absent("HCCL_SOCKET_IFNAME", &text)))
    });
    let by_name = by_name.transpose()?;
    if let Some(text) = var("HCCL_IF_IP") {
        let address = text.split('%').next().and_then(|address| address.parse::<IpAddr>().ok());
        let address =
            address.ok_or_else(|| invalid("HCCL_IF_IP", &text, "Write one IPv4 or IPv6 address."))?;
        let own =
            all.iter().find(|own| own.address.ip() == address).ok_or_else(|| absent("HCCL_IF_IP", &text))?;
        return Ok((own, "by HCCL_IF_IP"));
    }
    if let Some(own) = by_name {
        return Ok((own?, "by HCCL_SOCKET_IFNAME"));
    }
    let first = all.iter().min_by_key(|own| (family(own), own.class(), &own.name));
    first.map(|own| (own, "the first by name (HCCL_SOCKET_IFNAME chooses another)")).ok_or_else(|| {
        let cure = "HCCL needs one even on a single host: `ip link set lo up`.";
        Box::new(Finding::warning("interface-not-found", "No interface has an address.", cure))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_goes_first_then_the_name_then_the_alphabet() {
        let all = [
            ("lo", "127.0.0.1"),
            ("eth1", "10.0.1.1"),
            ("eth10", "10.0.10.1"),
            ("enp5", "10.0.5.1"),
            ("docker0", "172.17.0.1"),
            ("bond0", "fd00::1"),
        ];
        let all = all.map(|(name, address)| Interface {
            name: name.into(),
            address: SocketAddr::new(address.parse().unwrap(), 0),
            is_up: true,
        });
        let chosen = |all: &[Interface], variables: &str| {
            let set = |name: &str| {
                let start = format!("{}=", name.strip_prefix("HCCL_")?);
                variables.split(' ').find_map(|pair| pair.strip_prefix(&start)).map(String::from)
            };
            choose(all, &set).map_or_else(|finding| finding.id, |(own, _)| own.name.clone())
        };
        for (variables, expected) in [
            ("", "enp5"),
            ("SOCKET_FAMILY=AF_INET6", "bond0"),
            ("SOCKET_IFNAME=enp,eth", "eth1"),
            ("SOCKET_IFNAME=bond", "bond0"),
            ("SOCKET_IFNAME=^eth", "lo"),
            ("SOCKET_IFNAME=^lo,eth", "enp5"),
            ("SOCKET_IFNAME=^=lo,eth1", "eth10"),
            ("SOCKET_IFNAME==enp5", "enp5"),
            ("SOCKET_IFNAME==eth10", "eth1"),
            ("SOCKET_IFNAME=eth10", "eth10"),
            ("SOCKET_IFNAME=ib IF_IP=172.17.0.1", "docker0"),
            ("IF_IP=fd00::1%bond0", "bond0"),
            ("SOCKET_IFNAME==eth", "interface-not-found"),
            ("IF_IP=10.9.9.9", "interface-not-found"),
            ("IF_IP=eth1", "hccl-variable-invalid"),
            ("SOCKET_IFNAME=eth, IF_IP=10.0.1.1", "hccl-variable-invalid"),
            ("SOCKET_IFNAME=^", "hccl-variable-invalid"),
            ("SOCKET_FAMILY=ipv6", "hccl-variable-invalid"),
        ] {
            assert_eq!(chosen(&all, variables), expected, "{variables}");
        }
        let [lo, .., docker, bond] = all;
        let few = [lo, bond, docker];
        assert_eq!(
            [3, 2, 0].map(|count| chosen(&few[..count], "")),
            ["docker0", "lo", "interface-not-found"]
        );
    }
}
