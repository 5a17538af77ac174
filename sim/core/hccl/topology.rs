//! What a communicator reports of the network.

use super::{find, is_950, pointer, unmodelled};
use crate::lock;
use crate::status::Out;
use std::collections::BTreeSet;
use std::sync::Mutex;

/// The caller only borrows a list, so each is kept.
static LISTS: Mutex<BTreeSet<Box<[u32]>>> = Mutex::new(BTreeSet::new());

api! {
    fn HcclRankGraphGetInstSizeListByLayer(handle: usize, layer: u32, list: Out<usize>, length: Out<u32>) {
        let (comm, list, length) = (find(handle)?, pointer(list)?, pointer(length)?);
        if layer > 0 || is_950() {
            return Err(unmodelled("a layer other than the servers of an A2 or A3"));
        }
        let (sizes, mut lists) = (comm.server_sizes().into_boxed_slice(), lock(&LISTS));
        lists.insert(sizes.clone());
        list.write(lists.get(&sizes).map_or(0, |kept| kept.as_ptr().addr()));
        length.write(sizes.len() as u32);
        Ok(())
    }
}
