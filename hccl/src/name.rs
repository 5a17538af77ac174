//! The names that communicators are given.

use crate::check::digest;
use crate::{Error, ErrorKind, RankTable, Result};
use acl::__private::lock;
use acl::Device;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

static TAKEN: Mutex<BTreeSet<(usize, String)>> = Mutex::new(BTreeSet::new());

/// Keeps a name from being used twice on a device. HCCL refuses that on one rank, and leaves the others waiting.
pub struct Name((usize, String));

impl Name {
    pub fn take(name: &str, device: &Device) -> Result<Self> {
        let key = (device.index(), name.to_owned());
        if lock(&TAKEN).insert(key.clone()) {
            return Ok(Self(key));
        }
        let problem = format!(
            "a communicator of this device is named {name:?} already. A dropped one keeps its name until its streams \
             are synchronized, and its graphs and the communicators split from it are dropped"
        );
        Err(Error::new(ErrorKind::InvalidArgument, problem))
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        lock(&TAKEN).remove(&self.0);
    }
}

/// HCCL gives all communicators from tables one name. This is the same on all ranks too, since they make a table's
/// communicators in one order.
pub fn for_table(table: &RankTable, device: &Device) -> String {
    static MADE: Mutex<BTreeMap<(u64, usize), u64>> = Mutex::new(BTreeMap::new());
    let cards = table.ranks().iter().map(|member| format!("{}/{} ", member.server_id(), member.device()));
    let table = digest(&String::from_iter(cards));
    let number = *lock(&MADE).entry((table, device.index())).and_modify(|made| *made += 1).or_default();
    format!("table_{table:016x}_{number}")
}
