//! Send, Recv and their batches: the checks at the call.

use super::buffer::Buffer;
use super::call::{Call, Kind};
use super::collectives::check_rank;
use super::connect::Link;
use super::transfer::{Message, Transfer};
use super::{complain, elements, group, is_950, issue, not_null};
use crate::hccl::{Comm, NOT_SUPPORT, PARA, comm};
use crate::status::Status;
use std::collections::BTreeSet;
use std::sync::Arc;

const SEND: u32 = 0;
const RECEIVE: u32 = 1;

/// `HcclSendRecvItem`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Item {
    direction: u32,
    address: usize,
    count: u64,
    data_type: u32,
    peer: u32,
}

impl Item {
    fn message(&self, comm: &Comm, kind: Kind) -> Status<Message> {
        let buffer = Buffer::even(comm, self.address, elements::size(self.data_type)?, self.count, 1)?;
        Ok(Message { call: Call::new(kind, self.count, self.data_type), peer: self.peer as usize, buffer })
    }
}

fn single(kind: Kind, item: Item, handle: usize, stream: usize) -> Status {
    if item.count == 0 {
        return Ok(());
    }
    not_null(&[handle, item.address, stream])?;
    elements::check_count(item.count)?;
    let comm = comm(handle)?;
    // Off the 950, a group puts these off too.
    if is_950() || !group::is_open() {
        elements::size(item.data_type)?;
        check_rank(&comm, item.peer)?;
        let code = if is_950() { NOT_SUPPORT } else { PARA };
        require!(item.peer as usize != comm.segment.rank, code, "rank {} is its own peer", item.peer);
    }
    if group::is_open() {
        group::add_item(item, handle, stream);
        return Ok(());
    }
    let (message, mut transfer) = (item.message(&comm, kind)?, Transfer::default());
    let link = (Link::Peer(message.peer), message.call);
    if kind == Kind::Send { &mut transfer.sends } else { &mut transfer.receives }.push(message);
    issue(&comm, stream, &kind.name(), &[link], move |comm, step| transfer.run(comm, step))
}

/// A batch, or the sends and receives of a group.
pub fn batch(comm: &Arc<Comm>, kind: Kind, items: &[Item], stream: usize) -> Status {
    for item in items {
        if is_950() {
            elements::size_for(item.count, item.data_type)?;
        } else if item.address != 0 {
            elements::size(item.data_type)?;
            elements::check_count(item.count)?;
            check_rank(comm, item.peer)?;
        }
    }
    if is_950() {
        items.iter().try_for_each(|item| check_rank(comm, item.peer))?;
    }
    let (mut transfer, mut peers, mut ways) = (Transfer::default(), BTreeSet::new(), BTreeSet::new());
    // Off the 950, an item with no buffer passes the checks above and is refused here, whatever its count.
    for item in items.iter().filter(|item| item.count > 0 || !is_950()) {
        not_null(&[item.address])?;
        require!(item.direction <= RECEIVE, PARA, "{} is neither HCCL_SEND nor HCCL_RECV", item.direction);
        if !ways.insert((item.peer, item.direction)) && kind == Kind::BatchSendRecv {
            complain(&format!("two items have the same direction and the same peer, rank {}", item.peer));
        }
        peers.insert(item.peer as usize);
        if item.direction == SEND { &mut transfer.sends } else { &mut transfer.receives }
            .push(item.message(comm, kind)?);
    }
    peers.remove(&comm.segment.rank);
    let [sent, received] = [&transfer.sends, &transfer.receives].map(|messages| {
        messages.iter().filter(|message| message.peer == comm.segment.rank).map(|message| message.call)
    });
    require!(sent.eq(received), PARA, "what this rank sends to itself is not what it receives from itself");
    if transfer.overlaps() {
        complain("a buffer that it receives into overlaps another");
    }
    let links: Vec<_> = peers.into_iter().map(|peer| (Link::Peer(peer), Call::bare(kind))).collect();
    issue(comm, stream, &kind.name(), &links, move |comm, step| transfer.run(comm, step))
}

api! {
    fn HcclSend(address: usize, count: u64, data_type: u32, peer: u32, handle: usize, stream: usize) {
        single(Kind::Send, Item { direction: SEND, address, count, data_type, peer }, handle, stream)
    }

    fn HcclRecv(address: usize, count: u64, data_type: u32, peer: u32, handle: usize, stream: usize) {
        single(Kind::Recv, Item { direction: RECEIVE, address, count, data_type, peer }, handle, stream)
    }

    fn HcclBatchSendRecv(items: *const Item, count: u32, handle: usize, stream: usize) {
        if count > 0 || !is_950() {
            not_null(&[handle, stream, items as usize])?;
        }
        if count == 0 {
            return Ok(());
        }
        if group::is_open() {
            complain("a group cannot hold a batch, which is launched at once");
        }
        // SAFETY: the vendor's condition on the array.
        let items = unsafe { std::slice::from_raw_parts(items, count as usize) };
        batch(&comm(handle)?, Kind::BatchSendRecv, items, stream)
    }
}
