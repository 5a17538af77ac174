//! What a communicator reports of the network.

use super::{NOT_SUPPORT, find, is_950, pointer};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::unmodelled;
use crate::status::{Failure, Out};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

/// The caller only borrows a list, so each is kept.
static LISTS: Mutex<BTreeSet<Box<[u32]>>> = Mutex::new(BTreeSet::new());

api! {
    fn HcclRankGraphGetInstSizeListByLayer(handle: usize, layer: u32, list: Out<usize>, length: Out<u32>) {
        let (comm, list, length) = (find(handle)?, pointer(list)?, pointer(length)?);
        if layer > 0 || is_950() {
            return Err(Failure { code: NOT_SUPPORT, ..unmodelled("a layer other than the servers of an A2 or A3") });
        }
        let mut servers = BTreeMap::<u32, u32>::new();
        comm.cards.iter().for_each(|card| *servers.entry(card / MACHINE.cards_per_server).or_default() += 1);
        let (sizes, mut lists) = (Box::from_iter(servers.into_values()), lock(&LISTS));
        lists.insert(sizes.clone());
        list.write(lists.get(&sizes).map_or(0, |kept| kept.as_ptr().addr()));
        length.write(sizes.len() as u32);
        Ok(())
    }
}
