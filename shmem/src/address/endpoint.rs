//! A host and a port, in `SHMEM_UID_SESSION_ID` and in the attribute `ip_port`.

use super::network::{Network, needs_zone};
use super::{SESSION_ID, refusal, tidy};
use crate::{Error, Release, Result};
use std::fmt::Display;
use std::io;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// Stands in for a missing or bad port in a corrected value.
pub(super) const EXAMPLE_PORT: u16 = 8666;
const FORMS: &str = "IPV4:PORT, [IPV6]:PORT or HOST:PORT, with a port from 1025 to 65535";

/// The parts of a value, read so leniently that a wrong one can be corrected.
struct Endpoint<'a> {
    /// How an error names the value.
    subject: String,
    /// What an error writes before a corrected value.
    assignment: &'a str,
    scheme: Option<&'a str>,
    has_brackets: bool,
    host: &'a str,
    zone: Option<&'a str>,
    /// All that follows the host, with the colon.
    rest: &'a str,
}

fn port_in(rest: &str) -> Option<u16> {
    rest.strip_prefix(':').unwrap_or(rest).parse().ok().filter(|&port| port > 1024)
}

fn is_ipv6(text: &str) -> bool {
    text.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok())
}

impl<'a> Endpoint<'a> {
    fn new(text: &'a str, subject: String, assignment: &'a str) -> Self {
        let (scheme, text) =
            text.split_once("://").map_or((None, text), |(scheme, text)| (Some(scheme), text));
        let in_brackets = text.strip_prefix('[').and_then(|text| text.rsplit_once(']'));
        let (host, rest) = in_brackets.unwrap_or_else(|| {
            let (host, rest) = text.split_at(text.rfind(':').unwrap_or(text.len()));
            let has_port = is_ipv6(host) && (host.contains('%') || port_in(rest).is_some());
            if is_ipv6(text) && !has_port { (text, "") } else { (host, rest) }
        });
        let (host, zone) = host.split_once('%').map_or((host, None), |(host, zone)| (host, Some(zone)));
        Self { subject, assignment, scheme, has_brackets: in_brackets.is_some(), host, zone, rest }
    }

    fn literal(&self) -> Option<IpAddr> {
        self.host.parse().ok()
    }

    /// Digits and dots are no name: the resolver would read `10.1` as 10.0.0.1, and `010` as 8.
    fn is_name(&self) -> bool {
        let is_made_of = |fits: fn(char) -> bool| self.host.chars().all(fits);
        is_made_of(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
            && !is_made_of(|c| c.is_ascii_digit() || c == '.')
            && self.host.len() <= 253
    }

    fn refuse(&self, problem: impl Display, cure: impl Display) -> Error {
        refusal(format_args!("{} {problem}", self.subject), cure)
    }

    /// The value with `host` and all else put right.
    fn with_host(&self, host: impl Display) -> String {
        let (host, port) = (host.to_string(), port_in(self.rest).unwrap_or(EXAMPLE_PORT));
        let host = if host.contains(':') { format!("[{host}]") } else { host };
        format!("{}{host}:{port}", self.assignment)
    }

    fn correct(&self, problem: impl Display) -> Error {
        self.refuse(problem, format_args!("Write {}", self.with_host(self.host)))
    }

    /// Checks what no release takes, and gives the port. The host comes first, since corrections repeat it.
    fn check_form(&self, is_tidy: bool, network: &Network) -> Result<u16> {
        if self.literal().is_none() && !self.is_name() {
            let problem = match self.host {
                "" => "has no host".into(),
                host => format!("has {host:?}, which is neither an IP address nor a host name"),
            };
            return Err(self.refuse(problem, format_args!("Write {}{FORMS}", self.assignment)));
        }
        self.literal().into_iter().try_for_each(|ip| self.check_scope(ip, network))?;
        let problem: String = match port_in(self.rest) {
            _ if !is_tidy => "has stray blanks or quotes".into(),
            _ if self.has_brackets && self.literal().is_some_and(|ip| ip.is_ipv4()) => {
                "has brackets, which are for IPv6".into()
            }
            _ if self.zone.is_some() && !is_ipv6(self.host) => "has a zone, which is for IPv6".into(),
            _ if matches!(self.rest, "" | ":") => "has no port".into(),
            _ if !self.rest.starts_with(':') => "has no colon after the bracket".into(),
            None => format!("has the port {:?}, which is not a number from 1025 to 65535", &self.rest[1..]),
            Some(port) => return Ok(port),
        };
        Err(self.correct(problem))
    }

    fn check_scope(&self, ip: IpAddr, network: &Network) -> Result<()> {
        if !needs_zone(ip) {
            return Ok(());
        }
        let problem = "is a link-local address. Such an address needs its zone, and SHMEM drops a zone in every \
                       release";
        let cure = format!("Take a global or unique local address of PE 0's host. {}", network.offers());
        Err(self.refuse(problem, cure))
    }

    /// A name gives its first IPv4 address, else its first, as in SHMEM. In brackets it asks for IPv6.
    fn resolve(&self, network: &Network) -> Result<IpAddr> {
        if let Some(ip) = self.literal() {
            return Ok(ip);
        }
        let unknown = |why: &dyn Display| {
            let problem = format!("names a host whose address was not found: {why}");
            self.refuse(problem, format_args!("Check the name, or write {}", self.with_host("IPV4")))
        };
        let found = (network.resolve)(self.host).map_err(|error| unknown(&error))?;
        let ip = match self.has_brackets || self.scheme == Some("tcp6") {
            true => found.iter().find(|ip| ip.is_ipv6()),
            false => found.iter().find(|ip| ip.is_ipv4()).or(found.first()),
        };
        let &ip = ip.ok_or_else(|| self.correct("asks for an IPv6 address, and the host has none"))?;
        self.check_scope(ip, network).map(|()| ip)
    }

    fn check_bind(&self, address: SocketAddr, network: &Network) -> Result<()> {
        (network.bind)(address).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => self.refuse(
                format_args!("names a port that is in use ({address})"),
                "Choose another port, or end the job that holds this one",
            ),
            io::ErrorKind::AddrNotAvailable => self.refuse(
                format_args!("names {}, which is not an address of this host", address.ip()),
                format_args!("PE 0 listens there, so it must be one of its own. {}", network.offers()),
            ),
            _ => self.refuse(format_args!("cannot be bound: {error}"), network.offers()),
        })
    }
}

/// Before 1.5.1 a PE connects to no address that is written with `::`. SHMEM writes a unique id's so wherever it can.
pub(super) fn has_unreadable_gap(ip: IpAddr, release: Release) -> bool {
    release < Release::V1_5_1 && ip.to_string().contains("::")
}

pub(super) fn check_session_id(value: &str, network: &Network, release: Release) -> Result<()> {
    let (text, assignment, is_old) = (tidy(value), format!("{SESSION_ID}="), release < Release::V1_5_1);
    let endpoint = Endpoint::new(&text, format!("{SESSION_ID}={value:?}"), &assignment);
    if text.is_empty() {
        let cure = format!("Unset it, or write {assignment}{FORMS}");
        return Err(endpoint.refuse("is empty, which SHMEM does not take as unset", cure));
    }
    // SHMEM skips blanks before the port's digits, and before 1.5.1 those after them.
    let (front, digits) = value.split_at(value.rfind(':').map_or(value.len(), |colon| colon + 1));
    let digits = if is_old { digits.trim_ascii() } else { digits.trim_ascii_start() };
    let port = endpoint.check_form(text == [front, digits].concat(), network)?;
    if endpoint.scheme.is_some() {
        return Err(endpoint.correct("has a scheme, which this variable does not take"));
    }
    // The resolver takes a zone's name only for a link-local address, and a number for any.
    if endpoint.zone.is_some_and(|zone| is_old || zone.parse::<u32>().is_err()) {
        return Err(endpoint.correct("has a zone, which SHMEM refuses and this address does not need"));
    }
    if is_old && is_ipv6(endpoint.host) && !endpoint.has_brackets {
        return Err(
            endpoint.correct("has an IPv6 address without brackets, which needs SHMEM 1.5.1 or later")
        );
    }
    let ip = endpoint.resolve(network)?;
    if is_old && endpoint.literal().is_none() {
        let problem = format!("has a host name, which needs SHMEM 1.5.1 or later, and this is {release}");
        return Err(endpoint.refuse(problem, format_args!("Write {}", endpoint.with_host(ip))));
    }
    if has_unreadable_gap(ip, release) {
        let problem = format!(
            "has an IPv6 address with a run of zeros, which needs SHMEM 1.5.1 or later, and this is {release}"
        );
        let cure = "Take an IPv4 address, or start by address and port instead of by unique id.";
        return Err(endpoint.refuse(problem, format_args!("{cure} {}", network.offers())));
    }
    endpoint.check_bind(SocketAddr::new(ip, port), network)
}

/// Reads a user's address, and gives what `then` makes of it.
///
/// Names are resolved here for every release: the older ones cannot, and the newer take `db` or `a1` for IPv6.
fn with_address<T>(
    address: &str,
    network: &Network,
    then: impl FnOnce(&Endpoint<'_>, SocketAddr) -> Result<T>,
) -> Result<T> {
    let text = tidy(address);
    let endpoint = Endpoint::new(&text, format!("the address {address:?}"), "");
    let port = endpoint.check_form(text == address, network)?;
    if endpoint.scheme.is_some_and(|scheme| !["tcp", "tcp6"].contains(&scheme)) {
        return Err(endpoint.correct("has a scheme other than tcp:// and tcp6://"));
    }
    if is_ipv6(endpoint.host) && !endpoint.has_brackets {
        return Err(endpoint.correct("has an IPv6 address without brackets"));
    }
    // The zone is left out: SHMEM takes none, and an address that needs one has been refused.
    then(&endpoint, SocketAddr::new(endpoint.resolve(network)?.to_canonical(), port))
}

pub(super) fn url(address: &str, network: &Network, release: Release) -> Result<String> {
    let address = with_address(address, network, |_, address| Ok(address))?;
    Ok(match address.ip() {
        IpAddr::V4(_) => format!("tcp://{address}"),
        IpAddr::V6(ip) if has_unreadable_gap(ip.into(), release) => {
            format!(
                "tcp6://[{}]:{}",
                ip.segments().map(|group| format!("{group:x}")).join(":"),
                address.port()
            )
        }
        IpAddr::V6(_) => format!("tcp6://{address}"),
    })
}

pub(super) fn check_listener(address: &str, network: &Network) -> Result<()> {
    with_address(address, network, |endpoint, address| endpoint.check_bind(address, network))
}
