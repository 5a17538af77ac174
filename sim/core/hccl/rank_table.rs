//! Rank tables.

mod servers;

use super::topology::{Address, Interface, Level, Listed, descriptions::EID};
use super::{INTERNAL, NOT_FOUND, NOT_SUPPORT, PARA, UNAVAIL, is_950, twins, unmodelled};
use crate::init::json::{self, Value};
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Status, failure};
use std::io::Read;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

const MOST_BYTES: u64 = 64 << 20;
/// How often an unready table is read, a second apart. The vendor goes on for 30 minutes.
const READINGS: usize = 4;

#[derive(Hash)]
pub struct Rank {
    id: u32,
    server: String,
    device: u32,
    pub super_pod: usize,
    pub listed: Listed,
}

/// A table's objects.
impl Value {
    fn field<'a, T>(&'a self, key: &str, kind: &str, read: impl Fn(&'a Value) -> Option<T>) -> Status<T> {
        let code = if is_950() { PARA } else { NOT_FOUND };
        let value = self.get(key).ok_or_else(|| failure(code, format!("the rank table lacks {key}")))?;
        read(value).ok_or_else(|| failure(PARA, format!("the rank table's {key} is not {kind}")))
    }

    fn text(&self, key: &str) -> Status<&str> {
        self.field(key, "a string", |value| if let Value::Text(text) = value { Some(&**text) } else { None })
    }

    fn list(&self, key: &str) -> Status<&[Value]> {
        self.field(key, "a list", |value| if let Value::List(items) = value { Some(&**items) } else { None })
    }

    fn number(&self, key: &str, most: u32) -> Status<u32> {
        let read = |value: &Value| if let Value::Number(text) = value { text.parse().ok() } else { None };
        self.field(key, &format!("a number up to {most}"), |value| read(value).filter(|it| *it <= most))
    }

    fn quoted(&self, key: &str) -> Status<u32> {
        self.text(key)?
            .trim()
            .parse()
            .map_err(|_| failure(PARA, format!("the rank table's {key} is no number")))
    }

    fn optional<'a, T>(&'a self, key: &str, read: impl Fn(&'a Self, &str) -> Status<T>) -> Status<Option<T>> {
        self.get(key).map(|_| read(self, key)).transpose()
    }
}

fn short(text: &str) -> String {
    text.chars().take(64).collect()
}

fn parse(path: &Path) -> Result<Value, String> {
    let mut text = String::new();
    let read = fs::File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text));
    read.map_err(|error| format!("the rank table cannot be read: {error}"))?;
    let parsed = json::parse(text.strip_prefix('\u{feff}').unwrap_or(&text));
    parsed.map_err(|offset| format!("the rank table is not JSON, at byte {offset}"))
}

/// On A2 and A3 every failure to load is the same to the caller.
fn load(path: &Path) -> Status<Value> {
    let name = path.to_string_lossy();
    require!(
        name.find(".json").is_some_and(|at| at + 5 == name.len()),
        INTERNAL,
        "the first .json in {name:?} is not its end"
    );
    for reading in 0..READINGS {
        thread::sleep(Duration::from_secs((reading > 0).into()));
        let table = parse(path).map_err(|text| failure(INTERNAL, text))?;
        if table.text("status").map_err(|error| failure(INTERNAL, error.text))? == "completed" {
            return Ok(table);
        }
    }
    Err(failure(INTERNAL, "the rank table's status is not completed, for which HCCL would wait 30 minutes"))
}

fn interface(entry: &Value) -> Status<Interface> {
    let (kind, text) = (entry.text("addr_type")?, entry.text("addr")?);
    let address = match kind {
        "EID" if text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            u128::from_str_radix(text, 16).ok().map(|eid| Address::new(EID, &eid.to_be_bytes()))
        }
        "IPV4" => text.parse().ok().map(IpAddr::V4).map(Address::ip),
        "IPV6" => text.parse().ok().map(IpAddr::V6).map(Address::ip),
        _ => None,
    };
    let address = address.ok_or_else(|| {
        failure(PARA, format!("{:?} is not an address of type {:?}", short(text), short(kind)))
    })?;
    // A port is `die/number`, or `d2h` for the host's card.
    let ports = entry.list("ports")?;
    let first = if let Some(Value::Text(port)) = ports.first() { port } else { "" };
    let die = first.split('/').next().and_then(|die| die.parse().ok()).unwrap_or(0);
    let plane = entry.text("plane_id").unwrap_or("0").into();
    Ok(Interface { address, plane, is_host: first == "d2h", die, ports: ports.len() as u32 })
}

fn level(level: &Value) -> Status<Level> {
    let (instance, addresses) = (level.text("net_instance_id")?, level.list("rank_addr_list")?);
    require!(
        !instance.is_empty() && addresses.len() <= 24,
        PARA,
        "a level has no instance or over 24 addresses"
    );
    let (kind, interfaces) =
        (level.optional("net_type", Value::text)?, addresses.iter().map(interface).collect::<Status<_>>()?);
    let layer = level.number("net_layer", 7)?;
    Ok(Level {
        layer,
        instance: instance.into(),
        is_clos: kind.map_or(layer > 0, |kind| kind == "CLOS"),
        interfaces,
    })
}

/// Version 2.0. A server is an instance of the lowest layer.
fn rank_list(table: &Value) -> Status<Vec<Rank>> {
    require!(table.text("version")? == "2.0", PARA, "this chip takes only rank tables of version 2.0");
    let (count, list) = (table.number("rank_count", 65536)?, table.list("rank_list")?);
    require!(
        count as usize == list.len(),
        PARA,
        "rank_count is {count}, and {} ranks are listed",
        list.len()
    );
    let rank = |rank: &Value| {
        rank.number("local_id", 64)?;
        for key in ["device_port", "host_port"] {
            rank.optional(key, |rank, key| rank.number(key, 65535))?;
        }
        let levels = rank.list("level_list")?.iter().map(level).collect::<Status<Vec<_>>>()?;
        require!(
            !levels.is_empty() && levels.is_sorted_by(|a, b| a.layer < b.layer),
            PARA,
            "a rank's layers do not ascend"
        );
        let (id, device) = (rank.number("rank_id", u32::MAX)?, rank.number("device_id", 4095)?);
        Ok(Rank {
            id,
            server: levels[0].instance.clone(),
            device,
            super_pod: 0,
            listed: Listed { levels, ..Listed::default() },
        })
    };
    list.iter().map(rank).collect()
}

/// Server i's device d is card `i * cards_per_server + d`. Servers count in the order of their first ranks, and a
/// device beyond a server's cards is the machine's card of that number.
fn cards(ranks: &[Rank]) -> Vec<u32> {
    let mut servers = std::collections::HashMap::new();
    let card = |rank: &Rank| {
        let count = servers.len() as u32;
        let server = *servers.entry(rank.server.clone()).or_insert(count);
        if rank.device < MACHINE.cards_per_server {
            server * MACHINE.cards_per_server + rank.device
        } else {
            rank.device
        }
    };
    ranks.iter().map(card).collect()
}

/// Gives the caller's rank, and all ranks in order with their cards. The caller may hold its device of any server.
pub fn read(path: &Path, rank: u32, card: u32, has_config: bool) -> Status<(usize, Vec<Rank>, Vec<u32>)> {
    let code = if is_950() { PARA } else { INTERNAL };
    let path =
        path.canonicalize().map_err(|error| failure(code, format!("the rank table's path: {error}")))?;
    let holds = |device| device == card || device == card % MACHINE.cards_per_server;
    let (rank, mut ranks) = if is_950() {
        (
            rank,
            rank_list(
                &parse(&path).map_err(|text| failure(if has_config { INTERNAL } else { PARA }, text))?,
            )?,
        )
    } else {
        let table = load(&path)?;
        match table.optional("version", Value::text)? {
            Some(version @ ("1.0" | "1.2")) => (rank, servers::server_list(&table, version == "1.2")?),
            None if table.get("deploy_mode").is_none() => {
                servers::group_list(&table, &rank.to_string(), holds)?
            }
            None | Some("1.1") => return Err(unmodelled("this form of rank table")),
            Some(other) => {
                return Err(failure(
                    NOT_SUPPORT,
                    format!("this chip takes no rank table of version {:?}", short(other)),
                ));
            }
        }
    };
    ranks.sort_by_key(|rank| rank.id);
    let mine =
        ranks.get(rank as usize).ok_or_else(|| failure(PARA, format!("the table has no rank {rank}")))?;
    if !is_950() {
        require!(mine.id == rank, UNAVAIL, "the table's ranks repeat or have gaps");
        require!(
            holds(mine.device),
            UNAVAIL,
            "rank {rank} has device {} in the table, and runs on {card}",
            mine.device
        );
    }
    require!(
        ranks.iter().zip(0..).all(|(rank, id)| rank.id == id),
        PARA,
        "the table's ranks repeat or have gaps"
    );
    // The vendor's parsers let the rest pass, and its guide forbids it.
    if !holds(mine.device) {
        return Err(misuse(
            PARA,
            format!("rank {rank} has device {} in the table, and runs on {card}", mine.device),
        ));
    }
    let cards = cards(&ranks);
    if let Some((a, b)) = twins(&cards) {
        return Err(misuse(PARA, format!("the table puts ranks {a} and {b} on one device")));
    }
    let runs: Vec<_> = ranks.chunk_by(|a, b| a.server == b.server).map(|run| &run[0].server).collect();
    if let Some((run, _)) = twins(&runs).filter(|_| !is_950()) {
        misuse(PARA, format!("the ranks of server {:?} are not consecutive", runs[run]));
    }
    Ok((rank as usize, ranks, cards))
}
