//! Acquiring channels, and what they tell of the peer's memory.

mod description;

use super::channel::{Channel, Memories};
use super::handshake::{self, Suitor};
use super::registered::{self, CommMem, Registered};
use super::sharing::{DEVICE, Export};
use super::{Engine, is_legacy, refuse_legacy};
use crate::hccl::{
    Comm, INTERNAL, NOT_SUPPORT, PARA, PTR, buffer, comm, current_context, find, is_950, pointer,
};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use description::{Description, Wish};
use std::ffi::CStr;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, TryLockError};

const BUFFER_TAG: &CStr = c"HcclBuffer";

pub struct Acquired {
    end: Suitor,
    /// What else the cache knows it by.
    handles: Vec<usize>,
    /// The peer's blocks, of which the first is its HCCL buffer, and the addresses of their tags.
    blocks: Vec<CommMem>,
    tags: Vec<usize>,
}

impl Acquired {
    fn new(end: Suitor, handles: Vec<usize>) -> Self {
        let describe = |remote: &Arc<super::sharing::Remote>| CommMem {
            kind: remote.kind,
            address: remote.addresses.start,
            size: remote.addresses.len(),
        };
        let blocks = lock(&end.channel.memories.remote).iter().map(describe).collect();
        let tags = end
            .tags
            .iter()
            .flatten()
            .map(|tag| if is_950() { tag } else { BUFFER_TAG }.as_ptr() as usize)
            .collect();
        Self { end, handles, blocks, tags }
    }

    pub fn end(self) {
        end(&self.end);
    }
}

fn end(suitor: &Suitor) {
    suitor.channel.end();
    lock(&suitor.channel.memories.remote).clear();
}

fn cached(comm: &Comm, wish: &Wish) -> Option<usize> {
    let is_it = |it: &&Acquired| {
        (it.end.peer, it.end.key) == (wish.peer, wish.key) && (is_950() || it.handles == wish.handles)
    };
    lock(&comm.resources.channels).iter().find(is_it).map(|it| it.end.channel.handle)
}

fn suitor(comm: &Comm, engine: Engine, wish: &Wish, handles: &[usize]) -> Status<Suitor> {
    let (address, size) = buffer::lend(comm)?;
    let export = Export::new(DEVICE, address, size, "the HCCL buffer")?.into();
    let mut offered = vec![Registered { tag: BUFFER_TAG.into(), export }];
    for (index, handle) in handles.iter().enumerate() {
        if !handles[..index].contains(handle) {
            offered.push(Registered::find(comm, *handle)?);
        }
    }
    let is_allowed = offered.len() == 1 || is_950() || !engine.is_ai_cpu();
    require!(is_allowed, NOT_SUPPORT, "this chip's AI CPU channels carry no registered memory");
    let local = Vec::from_iter(offered.iter().map(|it| it.export.addresses.clone())).into();
    let memories = Arc::new(Memories { local, ..Memories::default() });
    let channel = Channel::create(engine, wish.protocol, comm.device, wish.notifies, memories)?;
    channel.peer_rank.get_or_init(|| wish.peer);
    comm.resources.dispatcher.iter().for_each(|it| _ = channel.dispatcher.set(it.clone()));
    Ok(Suitor { channel, peer: wish.peer, key: wish.key, offered, tags: None })
}

fn acquire(comm: &Comm, engine: Engine, wishes: &[Wish]) -> Status<Vec<usize>> {
    let _alone = match comm.resources.acquiring.try_lock() {
        Err(TryLockError::WouldBlock) => {
            return Err(misuse(
                INTERNAL,
                format!("two threads acquire channels of communicator {:?}", comm.name),
            ));
        }
        guard => guard,
    };
    let (new, mut suitors) =
        (Vec::from_iter(wishes.iter().filter(|wish| cached(comm, wish).is_none())), Vec::new());
    // Off the 950 each new channel carries the memory of all.
    let all: Vec<_> = new.iter().flat_map(|wish| wish.handles.iter().copied()).collect();
    let add = |wish: &&Wish| {
        suitor(comm, engine, wish, if is_950() { &wish.handles } else { &all }).map(|it| suitors.push(it))
    };
    let met = new.iter().try_for_each(add).and_then(|()| handshake::meet(comm, &mut suitors));
    met.inspect_err(|_| suitors.iter().for_each(end))?;
    let acquired = suitors.into_iter().zip(new).map(|(end, wish)| Acquired::new(end, wish.handles.clone()));
    lock(&comm.resources.channels).extend(acquired);
    comm.resources.is_on_ai_cpu.fetch_or(engine.is_ai_cpu(), SeqCst);
    Ok(wishes.iter().filter_map(|wish| cached(comm, wish)).collect())
}

fn with_channel<T>(comm: &Comm, handle: usize, read: impl FnOnce(&Acquired) -> T) -> Status<T> {
    let found = lock(&comm.resources.channels).iter().find(|it| it.end.channel.handle == handle).map(read);
    let text = format!("{handle:#x} is no channel of this communicator");
    // The 950 does not look it up.
    found.ok_or_else(|| if is_950() { misuse(PARA, text) } else { failure(PARA, text) })
}

api! {
    fn HcclChannelAcquire(handle: usize, engine: i32, list: *const Description, count: u32, places: *mut usize) {
        let comm = comm(handle)?;
        require!(!list.is_null() && !places.is_null(), PTR, "a pointer is null");
        require!((1..=1 << 20).contains(&count), PARA, "the count {count} is not in [1, 2^20]");
        refuse_legacy()?;
        if current_context()?.device != comm.device {
            return Err(misuse(PARA, format!("the communicator is on device {}, which is not current", comm.device)));
        }
        let engine = Engine::new(engine)?;
        // SAFETY: the interface takes an array of that many, each with its array of handles.
        let wishes = unsafe { description::read(&comm, engine, std::slice::from_raw_parts(list, count as usize)) }?;
        let handles = acquire(&comm, engine, &wishes)?;
        // SAFETY: the interface takes an array of that many.
        unsafe { places.copy_from(handles.as_ptr(), handles.len()) };
        Ok(())
    }

    fn HcclChannelGetHcclBuffer(handle: usize, channel: usize, address: Out<usize>, size: Out<usize>) {
        if !is_legacy() {
            let (comm, address, size) = (find(handle)?, pointer(address)?, pointer(size)?);
            let block = with_channel(&comm, channel, |it| it.blocks[0])?;
            address.write(block.address);
            size.write(block.size);
        }
        Ok(())
    }

    fn HcclChannelGetRemoteMems(handle: usize, channel: usize, count: Out<u32>, blocks: Out<usize>, tags: Out<usize>) {
        let (comm, count, blocks, tags) = (find(handle)?, pointer(count)?, pointer(blocks)?, pointer(tags)?);
        // SAFETY: in that release the count is an input too.
        require!(MACHINE.release != 900 || unsafe { count.assume_init() } <= 256, PARA, "the count is above 256 on entry");
        if registered::is_available() {
            // Only the 950 lists the HCCL buffer, and only from 9.1.
            let first = usize::from(!is_950() || MACHINE.release < 901);
            with_channel(&comm, channel, |it| {
                let is_empty = *count.write((it.blocks.len() - first) as u32) == 0;
                blocks.write(if is_empty { 0 } else { it.blocks[first..].as_ptr() as usize });
                tags.write(if is_empty { 0 } else { it.tags[first..].as_ptr() as usize });
            })?;
        }
        Ok(())
    }
}
