//! The ports that HCCL would listen on, and the variables that choose them.

use super::variables::{self, decimal};
use super::{UNAVAIL, internal};
use crate::machine::MACHINE;
use crate::offer::{self, Claim};
use crate::status::{Status, failure};
use std::net::IpAddr;
use std::ops::RangeInclusive;

type Ranges = Vec<RangeInclusive<u32>>;

/// Spaces count for nothing, and no port may be named twice. A blank text names none.
fn ranges(text: &str) -> Option<Ranges> {
    if text == "auto" {
        return Some(vec![32768..=60999]);
    }
    let port = |text: &str| decimal(text).filter(|port| (1..=65535).contains(port));
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(port(first)?..=port(last)?).filter(|range| !range.is_empty())
    };
    let ranges: Ranges = match &*text.replace(' ', "") {
        "" => Vec::new(),
        list => list.split(',').map(range).collect::<Option<_>>()?,
    };
    let mut sorted = ranges.clone();
    sorted.sort_by_key(|range| *range.start());
    sorted.is_sorted_by(|a, b| a.end() < b.start()).then_some(ranges)
}

/// The host's ranges and its base port. Making any communicator reads all three variables, and refuses a bad one.
pub fn configured() -> Status<(Option<Ranges>, Option<u32>)> {
    let base = variables::read("HCCL_IF_BASE_PORT", |text| {
        decimal(text).filter(|base| (1024..=65520).contains(base))
    })?;
    let host = variables::read("HCCL_HOST_SOCKET_PORT_RANGE", ranges)?;
    variables::read("HCCL_NPU_SOCKET_PORT_RANGE", ranges)?;
    Ok((host.filter(|ranges| !ranges.is_empty()), base))
}

/// Those that the real listener would try.
fn ports(card: u32) -> Status<impl Iterator<Item = u32>> {
    let (ranges, base) = configured()?;
    let own = base.map(|base| base + card % MACHINE.cards_per_server).map(|port| port..=port);
    Ok(ranges.unwrap_or_else(|| vec![own.unwrap_or(60000..=60031)]).into_iter().flatten())
}

/// No real port is opened, but each simulated server has only one of each.
pub fn claim(address: IpAddr, card: u32) -> Status<(u32, Claim)> {
    for port in ports(card)? {
        let name = offer::name((address, card / MACHINE.cards_per_server, port));
        if let Some(claim) = Claim::take(name).map_err(internal)? {
            return Ok((port, claim));
        }
    }
    Err(failure(UNAVAIL, "root infos that are not yet used hold all the ports"))
}
