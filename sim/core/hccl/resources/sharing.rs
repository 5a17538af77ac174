//! What a process lends to its peers: words for them to signal on, and its memory.
//!
//! It offers two files under a token: its arena, and a board of words that are never used twice.

use crate::hccl::{INTERNAL, PARA, internal, unmodelled};
use crate::memory::remote::{self, Fate};
use crate::memory::{self, Block, Origin, Region, pages};
use crate::offer::{self, Claim, Files, Offer};
use crate::os::{self, Mapping};
use crate::report::misuse;
use crate::status::{Failure, Status, failure};
use crate::stream::wait::Bell;
use crate::{commons, lock};
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::time::SystemTime;

const WORDS: usize = 1 << 28;
/// Each lease starts with whether it stands, its length, and a bell.
const HEAD: usize = 3;

/// `CommMemType`.
pub const DEVICE: u32 = 0;
pub const HOST: u32 = 1;

struct Process {
    token: u64,
    files: Files,
    board: Mapping,
    /// Only this process's own has them.
    offer: Option<(Offer, Option<Claim>)>,
}

static OWN: LazyLock<Status<Arc<Process>>> = LazyLock::new(|| {
    let make = || -> io::Result<_> {
        let token = offer::name((std::process::id(), SystemTime::now()));
        commons::tie(token);
        let files = Arc::new([pages::arena()?.try_clone()?, os::memory_file(WORDS * 8)?]);
        let offer = Some((Offer::new(token, files.clone())?, Claim::take(token)?));
        Ok(Arc::new(Process { token, board: Mapping::shared(&files[1])?, files, offer }))
    };
    make().map_err(internal)
});

fn own() -> Status<&'static Arc<Process>> {
    OWN.as_ref().map_err(Failure::clone)
}

impl Process {
    fn find(token: u64) -> Option<Arc<Self>> {
        static PEERS: Mutex<BTreeMap<u64, Weak<Process>>> = Mutex::new(BTreeMap::new());
        let mut peers = lock(&PEERS);
        let known = own().ok().filter(|own| own.token == token).cloned();
        known.or_else(|| peers.get(&token)?.upgrade()).or_else(|| {
            let files = offer::fetch(token)?;
            commons::tie(token);
            let process =
                Arc::new(Self { token, board: Mapping::shared(&files[1]).ok()?, files, offer: None });
            peers.insert(token, Arc::downgrade(&process));
            Some(process)
        })
    }

    fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned, and is only ever used as atomics.
        unsafe { std::slice::from_raw_parts(self.board.address as *const AtomicU64, self.board.length / 8) }
    }
}

/// Names a lease to any process of the machine.
pub type Ticket = [u64; 2];

/// A lease's words, as its owner or a peer sees them.
#[derive(Clone)]
pub struct Words {
    process: Arc<Process>,
    range: Range<usize>,
}

impl Words {
    /// `None` if the process has ended or the ticket is none.
    pub fn open([token, start]: Ticket) -> Option<Self> {
        let (process, start) = (Process::find(token)?, start as usize);
        let length = process.words().get(start.checked_add(1)?)?.load(SeqCst) as usize;
        let range =
            start..start.checked_add(length).filter(|end| length >= HEAD && *end <= process.words().len())?;
        Some(Self { process, range })
    }

    pub fn ticket(&self) -> Ticket {
        [self.process.token, self.range.start as u64]
    }

    pub fn data(&self) -> &[AtomicU64] {
        &self.process.words()[self.range.clone()][HEAD..]
    }

    pub fn bell(&self) -> &Bell {
        // SAFETY: a bell is a smaller atomic, and this word is used as nothing else.
        unsafe { &*self.process.words()[self.range.start + 2].as_ptr().cast() }
    }

    pub fn fate(&self) -> Fate {
        let Process { token, offer, .. } = &*self.process;
        match self.process.words()[self.range.start].load(SeqCst) {
            0 => Fate::Released,
            _ if offer.is_none() && !Claim::is_held(*token) => Fate::Dead,
            _ => Fate::Alive,
        }
    }
}

/// Words of this process, which start as zeros. Peers see when it is dropped.
pub struct Lease {
    pub words: Words,
    stands: &'static AtomicU64,
}

impl Lease {
    pub fn new(count: usize) -> Status<Self> {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        let (process, length) = (own()?, HEAD + count);
        let start = NEXT.fetch_add(length, SeqCst);
        let words = process.words().get(start..start + length);
        let words = words.ok_or_else(|| unmodelled("making this many channels in one process"))?;
        words[1].store(length as u64, SeqCst);
        words[0].store(1, SeqCst);
        Ok(Self {
            words: Words { process: process.clone(), range: start..start + length },
            stands: &words[0],
        })
    }

    pub fn end(&self) {
        self.stands.store(0, SeqCst);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.end();
    }
}

/// Memory that peers may reach until this is dropped. Freeing it before that is reported.
pub struct Export {
    pub addresses: Range<usize>,
    /// The kind, the address, the size, and whether the bytes are in the arena.
    lease: Lease,
    _roles: Vec<Arc<String>>,
}

impl Export {
    /// `role` ends the sentence "frees the bytes, which are".
    pub fn new(kind: u32, address: usize, size: usize, role: &str) -> Status<Self> {
        let (region, lease) = (Region::argument(address, size, PARA)?, Lease::new(4)?);
        let is_on_device = region.as_ref().is_some_and(|region| region.device().is_some());
        if is_on_device != (kind == DEVICE) || address.checked_add(size).is_none() {
            return Err(misuse(
                PARA,
                format!("the {size} bytes at {address:#x} are not memory of type {kind}"),
            ));
        }
        if region.as_ref().is_some_and(|region| !matches!(region.origin(), Origin::Allocated(_))) {
            return Err(unmodelled("registering virtual or imported memory"));
        }
        let values = [kind as usize, address, size, region.is_some().into()];
        lease.words.data().iter().zip(values).for_each(|(word, value)| word.store(value as u64, SeqCst));
        if let Some(block) = memory::block_at(address) {
            lock(&block.leases).push(lease.stands);
            block.share(address..address + size);
        }
        let _roles = region.map(|region| region.reserve_for(role)).unwrap_or_default();
        Ok(Self { addresses: address..address + size, lease, _roles })
    }

    pub fn ticket(&self) -> Ticket {
        self.lease.words.ticket()
    }
}

/// A peer's memory, at addresses of this process.
pub struct Remote {
    pub kind: u32,
    pub addresses: Range<usize>,
    /// False for ordinary host memory, which the simulator cannot share.
    pub is_shared: bool,
    block: Weak<Block>,
}

impl Remote {
    /// Unless `is_mapped`, only a channel reaches it.
    pub fn open(ticket: Ticket, device: i32, is_mapped: bool) -> Status<Self> {
        let words = Words::open(ticket).filter(|words| words.data().len() == 4);
        let words = words.ok_or_else(|| failure(INTERNAL, "the owner of the memory has ended"))?;
        let [kind, address, size, is_shared] =
            [0, 1, 2, 3].map(|index| words.data()[index].load(SeqCst) as usize);
        let (process, kind, is_shared) = (words.process.clone(), kind as u32, is_shared == 1);
        let (bytes, fate) = (address..address.saturating_add(size), Box::new(move || words.fate()));
        let start = remote::add(&process.files[0], bytes, device, is_mapped && kind == DEVICE, fate)
            .map_err(internal)?;
        let block = memory::block_at(start).as_ref().map_or(Weak::new(), Arc::downgrade);
        Ok(Self { kind, addresses: start..start + size, is_shared, block })
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.block.upgrade().filter(|block| !block.is_freed()).into_iter().for_each(Block::free);
    }
}
