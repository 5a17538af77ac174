//! Which card is a rank's, and whether two ranks have the same one.

use crate::launcher::{hash, quoted, variable};
use crate::world::Place;
use crate::{Error, ErrorKind, Result, World};
use acl::Device;
use std::collections::HashMap;
use std::fs;
use std::hash::Hash;

const VISIBLE: &str = "ASCEND_RT_VISIBLE_DEVICES";

fn read(path: &str) -> Vec<u8> {
    fs::read(path).unwrap_or_default()
}

/// Containers share it, whatever their names, and machines of one name do not.
fn machine() -> Vec<u8> {
    fs::read("/proc/sys/kernel/random/boot_id").unwrap_or_else(|_| read("/proc/sys/kernel/hostname"))
}

/// What local ranks are counted in: a machine, or a container with a name of its own.
pub fn host() -> u128 {
    hash([machine(), read("/proc/sys/kernel/hostname")])
}

/// Processes that agree on this are shown the same cards. A container, or Slurm's control group, may hide some.
fn view() -> u128 {
    let mounts = fs::read_link("/proc/self/ns/mnt").unwrap_or_default().into_os_string().into_encoded_bytes();
    hash([host().to_le_bytes().into(), mounts, read("/proc/self/cgroup")])
}

/// The card that the variables alone give to device `index`, or zeros if they give none.
pub fn claim(index: usize) -> [u128; 2] {
    let card = match variable(VISIBLE) {
        Some(list) => list.split(',').nth(index).and_then(|card| card.parse().ok()),
        None => Some(index),
    };
    card.map_or([0; 2], |card| [view(), card as u128])
}

/// The first two ranks with the same card.
fn first_pair<T: Hash + Eq>(cards: impl IntoIterator<Item = Option<T>>) -> Option<(usize, usize)> {
    let mut owners = HashMap::new();
    cards.into_iter().enumerate().find_map(|(rank, card)| Some((owners.insert(card?, rank)?, rank)))
}

fn shared((first, second): (usize, usize), card: String) -> Error {
    let problem = format!(
        "ranks {first} and {second} share {card} of one host, and each rank needs a card of its own. Start fewer \
         ranks there, or correct their local ranks, DEVICE_ID or {VISIBLE}"
    );
    Error::new(ErrorKind::InvalidArgument, problem)
}

/// The error of every rank if two of these [`claim`]s are the same.
pub fn clash(claims: &[[u128; 2]]) -> Option<Error> {
    let pair = first_pair(claims.iter().map(|claim| Some(claim).filter(|[view, _]| *view != 0)))?;
    Some(shared(pair, format!("device {}", claims[pair.0][1])))
}

/// The index to open, for a process that sees `count` devices. `named` is `DEVICE_ID`.
fn choose(count: usize, place: Place, named: Option<usize>, visible: Option<&str>) -> Result<usize> {
    let Place { local_rank, local_size, .. } = place;
    let (index, lost) = (named.unwrap_or(local_rank), visible.and_then(|list| list.split(',').nth(count)));
    let problem = match (lost.filter(|item| !item.is_empty()), named) {
        _ if index < count => return Ok(index),
        (Some(item), _) => format!(
            "there is no device {index}: the runtime stops reading {VISIBLE} at {}, which is no card that this \
             container sees, and so finds {count}. Count the cards from 0, as the container has them",
            quoted(item)
        ),
        _ if count == 1 => return Ok(0),
        (_, Some(_)) => format!(
            "DEVICE_ID (or ASCEND_DEVICE_ID) is {index}, and this process sees {count} devices. It counts from 0 \
             among those that {VISIBLE} leaves"
        ),
        (_, None) => format!(
            "this host runs {local_size} ranks and sees {count} devices, so local rank {local_rank} has none. \
             Start fewer ranks on it, or widen {VISIBLE}"
        ),
    };
    Err(Error::new(ErrorKind::NoDevice, problem))
}

/// What makes two open devices one card. The driver need not give a UUID, and without one a card's number is
/// trusted only among processes that are shown the same cards.
fn identity(machine: &[u8], view: u128, card: u32, uuid: Option<[u8; 16]>) -> u128 {
    let mark = uuid.filter(|uuid| *uuid != [0; 16]).unwrap_or(view.to_le_bytes());
    hash([machine, &card.to_le_bytes(), &mark])
}

/// `None` if the release or the driver has none to give.
fn uuid(device: &Device) -> Result<Option<[u8; 16]>> {
    match device.uuid() {
        Err(error) if error.function().is_none_or(|function| function == "aclrtDeviceGetUuid") => Ok(None),
        uuid => uuid.map(Some),
    }
}

impl World {
    /// Opens this rank's device.
    ///
    /// That is the [rank table](Self::rank_table)'s card. With no table it is the only device if the process sees
    /// just one, else number `DEVICE_ID` under msrun or a start script, and else number `local_rank`. If the ranks'
    /// variables already show that two would open the same card, it fails on all ranks and names the two.
    pub fn device(&self) -> Result<Device> {
        let index = || match (self.rank_table().and_then(|table| table.rank(self.rank())), &self.clash) {
            (Some(member), _) => member.physical_id().to_logical().map_err(|error| {
                error.prefixed(format_args!("the rank table gives this rank card {}", member.physical_id()))
            }),
            (None, Some(clash)) => Err(clash.clone()),
            (None, None) => {
                choose(Device::count()?, self.place, self.named_device, variable(VISIBLE).as_deref())
                    .map(Into::into)
            }
        };
        let opened = index().and_then(Device::new).inspect(|device| device.label_with_rank(self.rank()));
        opened.map_err(|error| error.at(Some(self.rank()), None))
    }

    /// Fails on every rank if two have the same card. It is collective.
    #[doc(hidden)]
    pub fn check_cards(&self, device: &Device) -> Result<()> {
        let card = device.physical_id().and_then(|card| Ok((card.get(), uuid(device)?)));
        let record =
            |&(card, uuid): &(u32, _)| [1, identity(&machine(), view(), card, uuid), u128::from(card)];
        let all = self.records("the check of the cards", card.as_ref().map_or([0; 3], record));
        let all = card.and(all)?;
        let error = match all.iter().position(|[is_known, ..]| *is_known == 0) {
            Some(rank) => Some(Error::new(
                ErrorKind::Communication,
                format!("rank {rank} cannot tell its card; see its error"),
            )),
            None => {
                first_pair(all.iter().map(Some)).map(|pair| shared(pair, format!("card {}", all[pair.0][2])))
            }
        };
        error.map_or(Ok(()), |error| Err(error.at(Some(self.rank()), None)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_rank_is_not_always_the_device() {
        let place = Place { rank: 11, size: 16, local_rank: 3, local_size: 4 };
        for (count, named, visible, expected) in [
            (8, None, None, Ok(3)),
            (8, Some(7), None, Ok(7)),
            (1, None, None, Ok(0)),
            (1, Some(7), Some("7"), Ok(0)),
            (1, None, Some("7,"), Ok(0)),
            (4, None, Some("4,5,6,7,8"), Ok(3)),
            (1, None, Some("7,8,9,10"), Err("stops reading ASCEND_RT_VISIBLE_DEVICES at \"8\"")),
            (2, None, Some("0,1"), Err("runs 4 ranks and sees 2 devices")),
            (4, Some(7), Some("4,5,6,7"), Err("is 7, and this process sees 4")),
        ] {
            match (choose(count, place, named, visible), expected) {
                (Ok(index), Ok(expected)) => assert_eq!(index, expected),
                (Err(error), Err(words)) => assert!(error.to_string().contains(words), "{error}"),
                other => panic!("{other:?}"),
            }
        }
    }

    #[test]
    fn only_the_same_card_is_the_same() {
        let (a, b, blank) = (Some([1; 16]), Some([2; 16]), Some([0; 16]));
        for (case, ours, (machine, view, card, uuid), is_same) in [
            ("two processes", a, ("m", 1, 0, a), true),
            ("two containers with one card", a, ("m", 2, 0, a), true),
            ("two processes and no UUID", None, ("m", 1, 0, None), true),
            ("a card each, both numbered 0", a, ("m", 2, 0, b), false),
            ("the same with no UUID", None, ("m", 2, 0, None), false),
            ("the same with a blank one", blank, ("m", 2, 0, blank), false),
            ("two dies with one UUID", a, ("m", 1, 1, a), false),
            ("two machines", a, ("n", 1, 0, a), false),
        ] {
            assert_eq!(
                identity(b"m", 1, 0, ours) == identity(machine.as_bytes(), view, card, uuid),
                is_same,
                "{case}"
            );
        }
    }
}
