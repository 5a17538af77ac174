//! The collectives with one count. Pointers are checked at the call, and the rest when it is launched, which
//! in a group is later.

use super::buffer::Buffer;
use super::call::{Call, Kind};
use super::elements;
use super::exchange::Collective;
use super::reduction::Reduction;
use super::{group, is_950, not_null};
use crate::hccl::{Comm, PARA, comm};
use crate::machine::{MACHINE, Soc};
use crate::status::Status;
use crate::stream;

pub fn check_rank(comm: &Comm, rank: u32) -> Status {
    require!((rank as usize) < comm.segment.size, PARA, "rank {rank} is not in [0, {})", comm.segment.size);
    Ok(())
}

/// The element's size. The 950 checks the root first.
fn rooted(comm: &Comm, count: u64, data_type: u32, root: u32) -> Status<usize> {
    if is_950() {
        check_rank(comm, root)?;
    }
    let element = elements::size_for(count, data_type)?;
    check_rank(comm, root).map(|()| element)
}

/// `count` elements that come from `root`.
fn from_root(comm: &Comm, address: usize, element: usize, count: u64, root: u32) -> Status<Buffer> {
    Buffer::new(comm, address, element, (0..=root).map(|rank| (0, if rank == root { count } else { 0 })))
}

fn reduce(
    kind: Kind,
    [send, receive]: [usize; 2],
    count: u64,
    [data_type, op]: [u32; 2],
    root: Option<u32>,
    [handle, stream]: [usize; 2],
) -> Status {
    if count == 0 {
        return Ok(());
    }
    not_null(&[handle, send, receive, stream])?;
    let call = Call { op: Some(op), root, ..Call::new(kind, count, data_type) };
    group::collective(call, handle, stream, move |comm| {
        let element = elements::size_for(count, data_type)?;
        // Off the 950, a type that cannot be reduced is noticed after a bad root.
        if is_950() { Reduction::new(data_type, op).map(drop) } else { elements::check_op(data_type, op) }?;
        root.map_or(Ok(()), |root| check_rank(comm, root))?;
        let reduction = Some(Reduction::new(data_type, op)?);
        let parts = if kind == Kind::ReduceScatter { comm.segment.size } else { 1 };
        let input = Buffer::even(comm, send, element, count, parts)?.aligned(element)?;
        let output = Buffer::even(comm, receive, element, count, 1)?.aligned(element)?;
        Ok(Some(Collective { call, input, output, reduction }))
    })
}

api! {
    fn HcclAllReduce(send: usize, receive: usize, count: u64, data_type: u32, op: u32, handle: usize, stream: usize) {
        reduce(Kind::AllReduce, [send, receive], count, [data_type, op], None, [handle, stream])
    }

    fn HcclReduce(
        send: usize, receive: usize, count: u64, data_type: u32, op: u32, root: u32, handle: usize, stream: usize,
    ) {
        reduce(Kind::Reduce, [send, receive], count, [data_type, op], Some(root), [handle, stream])
    }

    fn HcclReduceScatter(
        send: usize, receive: usize, count: u64, data_type: u32, op: u32, handle: usize, stream: usize,
    ) {
        reduce(Kind::ReduceScatter, [send, receive], count, [data_type, op], None, [handle, stream])
    }

    fn HcclBroadcast(buffer: usize, count: u64, data_type: u32, root: u32, handle: usize, stream: usize) {
        if count == 0 {
            return Ok(());
        }
        not_null(&[handle, buffer, stream])?;
        let call = Call { root: Some(root), ..Call::new(Kind::Broadcast, count, data_type) };
        group::collective(call, handle, stream, move |comm| {
            let element = rooted(comm, count, data_type, root)?;
            let (input, output) = if root as usize == comm.segment.rank {
                (Buffer::even(comm, buffer, element, count, 1)?, Buffer::default())
            } else {
                (Buffer::default(), from_root(comm, buffer, element, count, root)?)
            };
            Ok(Some(Collective { call, input, output, reduction: None }))
        })
    }

    fn HcclAllGather(send: usize, receive: usize, count: u64, data_type: u32, handle: usize, stream: usize) {
        if count == 0 {
            return Ok(());
        }
        not_null(&[handle, send, receive, stream])?;
        let call = Call::new(Kind::AllGather, count, data_type);
        group::collective(call, handle, stream, move |comm| {
            let element = elements::size_for(count, data_type)?;
            let input = Buffer::even(comm, send, element, count, 1)?;
            let output = Buffer::even(comm, receive, element, count, comm.segment.size)?;
            Ok(Some(Collective { call, input, output, reduction: None }))
        })
    }

    fn HcclScatter(send: usize, receive: usize, count: u64, data_type: u32, root: u32, handle: usize, stream: usize) {
        // It asks the communicator for its chips before anything else.
        let comm = comm(handle)?;
        if count == 0 {
            return Ok(());
        }
        not_null(&[receive, stream])?;
        let call = Call { root: Some(root), ..Call::new(Kind::Scatter, count, data_type) };
        let prepare = move |comm: &Comm| {
            let parts = if root as usize == comm.segment.rank { not_null(&[send]).map(|()| comm.segment.size)? } else { 0 };
            let element = rooted(comm, count, data_type, root)?;
            let input = Buffer::even(comm, send, element, count, parts)?;
            Ok(Collective { call, input, output: from_root(comm, receive, element, count, root)?, reduction: None })
        };
        // Since 9.2, and outside a capture, the A3 takes a newer path that knows nothing of groups.
        let is_newer = MACHINE.soc == Soc::A3 && MACHINE.release >= 902;
        if is_newer && !stream::any(stream).is_ok_and(|stream| stream.is_capturing()) {
            return prepare(&comm)?.issue(&comm, stream);
        }
        group::collective(call, handle, stream, move |comm| prepare(comm).map(Some))
    }

    fn HcclAlltoAll(
        send: usize, count: u64, data_type: u32, receive: usize, receive_count: u64, receive_type: u32,
        handle: usize, stream: usize,
    ) {
        if count == 0 && receive_count == 0 {
            return Ok(());
        }
        not_null(&[send, receive])?;
        if is_950() {
            not_null(&[handle])?;
        }
        require!(count == receive_count, PARA, "the counts {count} and {receive_count} differ");
        require!(data_type == receive_type, PARA, "the types {data_type} and {receive_type} differ");
        not_null(&[stream, handle])?;
        require!(send != receive, PARA, "the two buffers are the same");
        let call = Call::new(Kind::AlltoAll, count, data_type);
        group::collective(call, handle, stream, move |comm| {
            // Only the 950 checks this count.
            let element = elements::size_for(if is_950() { count } else { 0 }, data_type)?;
            let buffer = |address| Buffer::even(comm, address, element, count, comm.segment.size);
            Ok(Some(Collective { call, input: buffer(send)?, output: buffer(receive)?, reduction: None }))
        })
    }

    fn HcclBarrier(handle: usize, stream: usize) {
        not_null(&[handle, stream])?;
        // No group holds it back.
        let (input, output) = Default::default();
        Collective { call: Call::bare(Kind::Barrier), input, output, reduction: None }.issue(&comm(handle)?, stream)
    }
}
