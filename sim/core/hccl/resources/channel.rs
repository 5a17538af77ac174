//! One end of a connection: its notifies, the peer's, and the memory that it reaches.

use super::Engine;
use super::sharing::{Lease, Remote, Ticket, Words};
use super::thread::runtime;
use crate::handles::{Id, Table};
use crate::hccl::primitives::Dispatcher;
use crate::hccl::topology::descriptions::{HCCS, PCIE, ROCE, SIO, UB_MEM};
use crate::hccl::{AGAIN, INTERNAL, NETWORK, PARA, PTR, TIMEOUT, is_950, unmodelled};
use crate::machine::MACHINE;
use crate::memory::Region;
use crate::memory::remote::Fate;
use crate::order::{Step, mail};
use crate::report::{misuse, report};
use crate::stall::Awaited;
use crate::status::{Status, failure};
use crate::stream::wait::Halt;
use crate::{lock, notify, order};
use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

pub const HCCS_ONLY: i32 = 8;

/// How many notifies may be on their way to a host's card.
const BACKLOG: u64 = 1024;

/// Whether a peer's memory is plain device memory over this protocol.
pub fn maps(protocol: i32) -> bool {
    matches!(protocol, HCCS | HCCS_ONLY | SIO | PCIE | UB_MEM)
}

/// Several channels may share these, and they may change while a channel lives.
#[derive(Default)]
pub struct Memories {
    /// What is registered at this end.
    pub local: Mutex<Vec<Range<usize>>>,
    pub remote: Mutex<Vec<Arc<Remote>>>,
    /// Set if the program names the peer's memory by other addresses than those of `remote`.
    pub locator: OnceLock<Box<Locator>>,
}

/// Takes an address and a length, and gives the address in this process.
pub type Locator = dyn Fn(usize, usize) -> Status<usize> + Send + Sync;

pub struct Channel {
    pub handle: usize,
    pub engine: Engine,
    pub protocol: i32,
    pub device: i32,
    pub notifies: u32,
    pub memories: Arc<Memories>,
    /// Its communicator's, through which an A2 or A3 queues its tasks.
    pub dispatcher: OnceLock<Arc<Dispatcher>>,
    /// A flag for each notify. A host's card has two counts and a queue of indices instead.
    own: Lease,
    peer: OnceLock<Words>,
    /// If it is a communicator's.
    pub peer_rank: OnceLock<usize>,
    slots: Mutex<Vec<Id>>,
}

static CHANNELS: Table<Channel> = Table::new("channel");

fn holds(range: &Range<usize>, address: usize, length: usize) -> bool {
    range.start <= address && address <= range.end && length <= range.end - address
}

impl Channel {
    /// It takes no work before [`Self::connect`].
    pub fn create(
        engine: Engine,
        protocol: i32,
        device: i32,
        notifies: u32,
        memories: Arc<Memories>,
    ) -> Status<Arc<Self>> {
        let is_queue = engine == Engine::Cpu && is_950();
        let slots: Status<Vec<_>> =
            (0..notifies).filter(|_| !is_queue).map(|_| notify::reserve(device)).collect();
        let slots = slots.map_err(runtime)?.into();
        let own = Lease::new(if is_queue { 2 + BACKLOG as usize } else { notifies as usize })?;
        let (dispatcher, peer, peer_rank) = Default::default();
        Self::find(CHANNELS.insert(|handle| Self {
            handle,
            engine,
            protocol,
            device,
            notifies,
            memories,
            dispatcher,
            own,
            peer,
            peer_rank,
            slots,
        }))
    }

    pub fn find(handle: usize) -> Status<Arc<Self>> {
        require!(handle != 0, PTR, "the channel is null");
        CHANNELS.find(handle).ok_or_else(|| misuse(PARA, format!("channel {handle:#x} does not exist")))
    }

    /// For the peer to connect with.
    pub fn ticket(&self) -> Ticket {
        self.own.words.ticket()
    }

    pub fn connect(&self, peer: Ticket) -> Status {
        let words = Words::open(peer).ok_or_else(|| failure(INTERNAL, "the peer has ended"))?;
        self.peer.get_or_init(|| words);
        Ok(())
    }

    pub fn peer(&self) -> Status<&Words> {
        self.peer
            .get()
            .ok_or_else(|| misuse(INTERNAL, format!("channel {:#x} is not connected yet", self.handle)))
    }

    /// The peer is not told.
    pub fn end(&self) {
        CHANNELS.remove(self.handle);
        self.own.end();
        lock(&self.slots).clear();
    }

    pub fn locate(&self, address: usize, length: usize) -> Status<usize> {
        self.memories.locator.get().map_or(Ok(address), |locate| locate(address, length))
    }

    /// The peer's side of a transfer, once it is located.
    pub fn remote(&self, address: usize, length: usize) -> Status<Region> {
        let found =
            lock(&self.memories.remote).iter().find(|it| holds(&it.addresses, address, length)).cloned();
        let outside = || {
            let ranges =
                Vec::from_iter(lock(&self.memories.remote).iter().map(|it| format!("{:#x?}", it.addresses)));
            let text = format!(
                "{length} bytes at {address:#x} are outside the remote memory of channel {:#x}: {} has [{}]",
                self.handle,
                self.peer_name(),
                ranges.join(", ")
            );
            // Only that chip looks, since it needs the block's key.
            if is_950() { failure(INTERNAL, text) } else { misuse(PARA, text) }
        };
        if !found.ok_or_else(outside)?.is_shared {
            return Err(unmodelled("a transfer to or from host memory that is not pinned"));
        }
        Ok(Region::argument(address, length, PARA)?.ok_or_else(outside)?.by_channel())
    }

    /// This side of a transfer.
    pub fn local(&self, address: usize, length: usize) -> Status<Region> {
        if lock(&self.memories.local).iter().any(|range| holds(range, address, length)) {
            let region = Region::argument(address, length, PARA)?;
            return region.ok_or_else(|| unmodelled("a transfer to or from host memory that is not pinned"));
        }
        if self.protocol == ROCE {
            return Err(misuse(
                PARA,
                format!("{length} bytes at {address:#x} are not registered, which RoCE needs"),
            ));
        }
        Region::on_device(address, length, self.device, PARA)
    }

    /// The peer's words, unless it can no longer be signalled.
    fn signalled(&self, step: &Step, index: u32) -> Option<&Words> {
        let peer = self.peer.get()?;
        mail::leave(mail::key((peer.ticket(), index)), &step.clock);
        let fate = peer.fate();
        if fate == Fate::Released {
            report(&format!(
                "{step} signals on channel {:#x}, whose peer has destroyed its end",
                self.handle
            ));
        }
        (fate == Fate::Alive).then_some(peer)
    }

    pub fn record(&self, step: &Step, index: u32) {
        let Some(peer) = self.signalled(step, index) else { return };
        match peer.data().get(index as usize) {
            Some(flag) => flag.store(1, SeqCst),
            None => report(&format!("{step}: the peer of channel {:#x} has no notify {index}", self.handle)),
        }
        peer.bell().ring();
    }

    /// `index` is below the count of notifies.
    pub fn wait(&self, step: &mut Step, index: u32, deadline: Option<Instant>) -> Status {
        if self.own.words.fate() != Fate::Alive {
            report(&format!("{step} waits on channel {:#x}, which was destroyed", self.handle));
        }
        let (words, awaited) = (&self.own.words, || Awaited::by(step, self.name(index)));
        let take = || (words.data()[index as usize].swap(0, SeqCst) == 1).then_some(());
        words.bell().wait(&step.halt, deadline, awaited, take)?;
        mail::take(mail::key((words.ticket(), index)), &mut step.clock);
        Ok(())
    }

    fn name(&self, index: u32) -> String {
        format!("{} to record notify {index} of channel {:#x}", self.peer_name(), self.handle)
    }

    fn peer_name(&self) -> String {
        self.peer_rank.get().map_or("its peer".into(), |rank| format!("rank {rank}"))
    }

    /// A host's card sends the index as a message.
    pub fn record_now(&self, index: u32) -> Status {
        require!(index < self.notifies, PARA, "the channel has no notify {index}");
        self.peer()?;
        let Some(peer) = self.signalled(&Step::on_host(), index) else { return Ok(()) };
        let [sent, taken, queue @ ..] = peer.data() else {
            return Err(misuse(PARA, "the peer is no host".into()));
        };
        let count = sent.load(SeqCst);
        let place = queue
            .get((count % BACKLOG) as usize)
            .filter(|_| count.wrapping_sub(taken.load(SeqCst)) < BACKLOG);
        place.ok_or_else(|| failure(AGAIN, "the queue to the peer is full"))?.store(index.into(), SeqCst);
        sent.fetch_add(1, SeqCst);
        peer.bell().ring();
        Ok(())
    }

    /// Blocks the caller until the next message, which should be `index`.
    pub fn wait_now(&self, index: u32, timeout: u32) -> Status {
        require!(index < self.notifies, PARA, "the channel has no notify {index}");
        self.peer()?;
        let limit =
            if MACHINE.release < 902 { Duration::from_millis } else { Duration::from_secs }(timeout.into());
        let (words, deadline) = (&self.own.words, Some(Instant::now() + limit));
        let (sent, taken, queue) = (&words.data()[0], &words.data()[1], &words.data()[2..]);
        let next = || {
            let count = Some(taken.load(SeqCst)).filter(|count| *count < sent.load(SeqCst))?;
            Some(queue[(count % BACKLOG) as usize].load(SeqCst)).inspect(|_| taken.store(count + 1, SeqCst))
        };
        loop {
            let came =
                words.bell().wait(&Halt::default(), deadline, || Awaited::by_host(self.name(index)), next);
            let came =
                came.map_err(|_| failure(TIMEOUT, format!("notify {index} did not come within {limit:?}")))?;
            if came == index.into() {
                order::host_takes(mail::key((words.ticket(), index)));
                return Ok(());
            }
            let text = format!("notify {came} came first, and is lost");
            require!(MACHINE.release < 901, NETWORK, "{text}");
            misuse(NETWORK, text);
        }
    }
}
