//! The blocks of device and pinned memory that exist.

mod allocate;
mod capacity;
pub mod pages;
mod query;
mod region;
pub mod remote;
pub mod symmetric;
pub mod user;

pub use allocate::allocate;
pub use capacity::{charge, refund};
pub use region::{Padding, Region};

use crate::ipc::{self, Import};
use crate::order::shared::{Shared, Spot};
use crate::order::{History, Step, Use};
use crate::report::report;
use crate::status::{Failure, failure};
use crate::{lock, os, virtual_memory};
use pages::Pages;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::{fmt, io};
use user::User;

pub const OUT_OF_MEMORY: i32 = 207001;
/// What the runtime makes of most refusals by the kernel's driver.
pub const DRIVER_REFUSED: i32 = 507899;
pub const DMA_FAULT: i32 = 507013;

pub const PAGE: usize = 4096;
pub const HUGE_PAGE: usize = 2 << 20;
pub const GIANT_PAGE: usize = 1 << 30;

/// Freed blocks keep their addresses for a while, so that a late use is recognised.
const REMEMBERED_FREES: usize = 256;

/// Where a block's bytes come from.
pub enum Origin {
    Allocated(Pages),
    /// Physical memory at reserved addresses.
    Mapped(Arc<virtual_memory::Addresses>),
    /// Another process's memory.
    Imported(Import),
    /// A peer's memory, as a channel gives it.
    Remote(remote::View),
    /// A PE's symmetric heap, or one allocation in it.
    Symmetric(symmetric::Share),
}

pub struct Block {
    pub origin: Origin,
    pub start: usize,
    pub size: usize,
    /// With the spare bytes that kernels may touch.
    pub padded: usize,
    pub page: usize,
    /// `None` for pinned host memory.
    pub device: Option<i32>,
    freed: AtomicBool,
    /// The last call that took it, and where its work went.
    user: Mutex<User>,
    history: History,
    /// Its ranges that other ranks reach too.
    shared: Mutex<Vec<Shared>>,
    /// What a library uses it as.
    roles: Mutex<Vec<Weak<String>>>,
    /// Words that tell peers that it exists, and are cleared when it ends.
    pub leases: Mutex<Vec<&'static AtomicU64>>,
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.origin, self.device) {
            (Origin::Symmetric(share), _) => format!("in the symmetric heap of PE {}", share.pe()),
            (Origin::Imported(_) | Origin::Remote(_), Some(device)) => {
                format!("of a peer's, as device {device} maps them")
            }
            (_, Some(device)) => format!("on device {device}"),
            (_, None) => "pinned on the host".into(),
        };
        write!(f, "the {} bytes at {:#x} {place}", self.size, self.start)
    }
}

struct Heap {
    /// By the start of their extent.
    blocks: BTreeMap<usize, Arc<Block>>,
    freed: VecDeque<usize>,
}

static HEAP: Mutex<Heap> = Mutex::new(Heap { blocks: BTreeMap::new(), freed: VecDeque::new() });

/// The block whose extent holds `address`, even if it was freed. In a symmetric heap it is the allocation, if any.
pub fn block_at(address: usize) -> Option<Arc<Block>> {
    let heap = lock(&HEAP);
    let (_, block) = heap.blocks.range(..=address).next_back()?;
    let inner =
        if let Origin::Symmetric(share) = &block.origin { share.allocation_at(address) } else { None };
    inner.or_else(|| block.extent().contains(&address).then(|| block.clone()))
}

/// Whether `address` is ordinary memory of the host.
pub fn is_pageable(address: usize) -> bool {
    block_at(address).is_none() && !virtual_memory::is_reserved(address) && os::is_mapped(address)
}

impl Block {
    /// Makes the bytes at `start` known.
    pub fn add(origin: Origin, start: usize, sizes: [usize; 2], page: usize, device: Option<i32>) {
        let block = Self::new(origin, start, sizes, page, device);
        lock(&HEAP).blocks.insert(block.extent().start, Arc::new(block));
    }

    fn new(
        origin: Origin,
        start: usize,
        [size, padded]: [usize; 2],
        page: usize,
        device: Option<i32>,
    ) -> Self {
        let (freed, user, history, roles, leases) = Default::default();
        let mut block = Self {
            origin,
            start,
            size,
            padded,
            page,
            device,
            freed,
            user,
            history,
            shared: Mutex::default(),
            roles,
            leases,
        };
        let life = match &block.origin {
            Origin::Imported(_) | Origin::Remote(_) => Some(0),
            Origin::Symmetric(share) => share.number.filter(|number| *number > 0),
            _ => None,
        };
        block.shared =
            Vec::from_iter(life.map(|life| Shared::new(block.spot(start), life, 0..padded, start))).into();
        block
    }

    /// Where the byte at `address` is, whoever reaches it.
    fn spot(&self, address: usize) -> Spot {
        let offset = address.wrapping_sub(self.start);
        match &self.origin {
            Origin::Allocated(_) => Spot(pages::arena_number(), address),
            // It may be mapped at other addresses too, but only at the same place in a huge page.
            Origin::Mapped(_) => Spot(0, address % HUGE_PAGE),
            Origin::Imported(Import { first: Spot(file, first), .. })
            | Origin::Remote(remote::View { first: Spot(file, first), .. }) => {
                Spot(*file, first.wrapping_add(offset))
            }
            Origin::Symmetric(share) => share.spot(address),
        }
    }

    /// Its owner lets other ranks reach `addresses`.
    pub fn share(&self, addresses: Range<usize>) {
        let part = addresses.start - self.start..addresses.end - self.start;
        let (new, mut all) =
            (Shared::new(self.spot(addresses.start), 0, part, self.start), lock(&self.shared));
        if !all.iter().any(|old| old.is_same(&new)) {
            new.open(&self.history);
            all.push(new);
        }
    }

    fn record(&self, step: &Step, how: Use, bytes: Range<usize>) {
        let is_view = match &self.origin {
            Origin::Symmetric(share) => !share.is_own(),
            origin => matches!(origin, Origin::Imported(_) | Origin::Remote(_)),
        };
        let shared = lock(&self.shared);
        self.history.record(step, how, bytes.clone(), self);
        // Closing a view frees nothing of its owner's.
        if !(how == Use::Free && is_view) {
            shared.iter().for_each(|shared| shared.record(step, how, bytes.clone(), self));
        }
    }

    /// Its bytes, and the slack around them that tells an overrun from a host pointer.
    fn extent(&self) -> Range<usize> {
        match &self.origin {
            Origin::Allocated(pages) => pages.extent(),
            Origin::Mapped(_) => self.start..self.start + self.size,
            Origin::Imported(import) => import.extent(),
            Origin::Remote(view) => view.extent(),
            Origin::Symmetric(share) => share.extent(),
        }
    }

    pub fn is_freed(&self) -> bool {
        self.freed.load(Ordering::Acquire)
    }

    /// Freeing the block is reported for as long as the result lives.
    pub fn reserve_for(&self, role: String) -> Arc<String> {
        let (role, mut roles) = (Arc::new(role), lock(&self.roles));
        roles.retain(|role| role.strong_count() > 0);
        roles.push(Arc::downgrade(&role));
        role
    }

    /// Ends the block at once in the name of the current call, and reports work that may still use it.
    pub fn free(self: Arc<Self>) {
        let step = Step::on_host();
        if let Some(role) = lock(&self.roles).iter().find_map(Weak::upgrade) {
            report(&format!("{step} frees {self}, which are {role}"));
        } else if Arc::strong_count(&self) > 2 {
            // The heap and this call hold it; any other holder is a task.
            report(&format!("{step} frees {self}, which work queued by {} still uses", lock(&self.user)));
        } else {
            self.record(&step, Use::Free, 0..self.padded);
        }
        self.release();
    }

    fn release(&self) {
        if self.freed.swap(true, Ordering::AcqRel) {
            return;
        }
        lock(&self.leases).drain(..).for_each(|lease| lease.store(0, Ordering::SeqCst));
        match &self.origin {
            Origin::Allocated(pages) => {
                pages.discard();
                refund(self.device, self.padded);
            }
            Origin::Imported(import) => import.close(),
            Origin::Remote(view) => view.close(self),
            Origin::Symmetric(share) => {
                share.close(self);
                if !share.is_whole() {
                    return;
                }
            }
            Origin::Mapped(addresses) => {
                // The addresses may be mapped again, so they are not remembered.
                addresses.clear(self.extent());
                lock(&HEAP).blocks.remove(&self.start);
                return;
            }
        }
        let mut heap = lock(&HEAP);
        heap.freed.push_back(self.extent().start);
        if heap.freed.len() > REMEMBERED_FREES
            && let Some(oldest) = heap.freed.pop_front()
        {
            heap.blocks.remove(&oldest);
        }
    }
}

/// The simulator's own host is short of something.
pub fn exhausted(error: io::Error) -> Failure {
    failure(OUT_OF_MEMORY, error.to_string())
}

/// The size and description of each allocation that the program has not freed, on the devices that `of` accepts.
pub fn unfreed(of: impl Fn(Option<i32>) -> bool) -> Vec<(usize, String)> {
    let is_own = |block: &Block| lock(&block.roles).iter().all(|role| role.strong_count() == 0);
    let is_left = |block: &&Arc<Block>| {
        matches!(block.origin, Origin::Allocated(_)) && !block.is_freed() && of(block.device) && is_own(block)
    };
    lock(&HEAP).blocks.values().filter(is_left).map(|block| (block.size, block.to_string())).collect()
}

/// Closing a device frees what is left on it.
pub fn free_all_of(device: i32) {
    ipc::close_all_of(device);
    let blocks: Vec<_> =
        lock(&HEAP).blocks.values().filter(|block| block.device == Some(device)).cloned().collect();
    blocks.iter().for_each(|block| block.release());
    virtual_memory::free_all_of(device);
}
