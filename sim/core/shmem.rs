//! SHMEM: what a PE knows between init and finalize.
//!
//! Addresses in any PE's heap are device memory to [`Region`](crate::memory::Region), which checks them against
//! the live allocations. A heap that is not mapped is reached only by a region that is `by_channel`, as RoCE does.

mod address;
mod allocator;
mod attributes;
mod bootstrap;
mod data;
mod device;
mod engines;
mod exports;
mod heap;
mod info;
mod instance;
mod log;
mod meeting;
mod mpi;
mod sdma;

mod socket;
mod start;
mod teams;
mod tls;
mod unique_id;

pub use sdma::has_transfers;

use crate::handles::Id;
pub use engines::FFTS_ADDRESS;

use crate::lock;
use crate::machine::MACHINE;
use crate::memory::symmetric::Window;
use crate::stream::Stream;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub const INVALID_PARAM: i32 = -1;
pub const INVALID_VALUE: i32 = -2;
pub const SMEM_ERROR: i32 = -3;
pub const INNER_ERROR: i32 = -4;
pub const NOT_INITED: i32 = -5;
pub const NOT_SUPPORTED: i32 = -100;

const MOST_PES: usize = 16384;

/// The values of [`release`].
pub const V1_0: u32 = 100;
pub const V1_3: u32 = 103;
pub const V1_5: u32 = 105;
pub const MASTER: u32 = 199;

/// The bytes of each team in the sync pool, and in the counters.
pub const SYNC_ARRAY_BYTES: usize = 2560;
pub const SYNC_COUNTER_BYTES: usize = 64;

pub fn release() -> u32 {
    MACHINE.shmem_release
}

/// The values are the bits of the vendor's `topo_list`. Those of the attributes differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    Mte = 1,
    Roce = 2,
    Sdma = 4,
    Udma = 8,
}

impl Engine {
    fn index(self) -> usize {
        (self as u8).ilog2() as usize
    }
}

/// The device function that a contiguous put or get goes through. Before 1.5.1 each chooses its own engine.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `putmem`, `T_put` and `putN`.
    Blocking,
    /// `T_put_nbi`.
    TypedNbi,
    /// `putmem_nbi` and `putN_nbi`.
    MemNbi,
}

/// Where an engine stages data in a core's local buffer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Staging {
    pub offset: u64,
    pub size: u32,
    pub sync_id: u32,
}

/// Its members are the PEs `start`, `start + stride` and so on.
#[derive(Clone, Copy)]
pub struct Team {
    pub start: usize,
    pub stride: usize,
    pub size: usize,
    /// This PE's rank. After a nested split it may be another member's.
    pub my_pe: usize,
}

impl Team {
    /// The PE that has `rank`.
    pub fn member(&self, rank: usize) -> usize {
        self.start + rank * self.stride
    }
}

pub struct State {
    pub release: u32,
    pub my_pe: usize,
    pub n_pes: usize,
    pub device: i32,
    /// Of this PE's heap.
    pub heap_base: usize,
    /// With what the library adds for itself.
    pub heap_size: usize,
    /// From one PE's heap to the next.
    pub stride: usize,
    /// Each PE's [`Engine`] bits.
    pub topo_list: Vec<u8>,
    /// The one transport besides MTE that init opened. `topo_list` may name others.
    pub transport: Option<Engine>,
    /// The library stream.
    pub stream: Arc<Stream>,
    /// The handles in `g_state_host`, one for each vector core. Only an open SDMA has them, from 1.3.0.
    pub notifies: Vec<usize>,
    /// Zeroed at init, in this PE's heap: [`SYNC_ARRAY_BYTES`] for each team's index.
    pub sync_pool: usize,
    /// The same with [`SYNC_COUNTER_BYTES`].
    pub sync_counter: usize,
    window: Window,
    heap: Mutex<heap::Heap>,
    teams: Mutex<BTreeMap<i32, Team>>,
    /// For MTE, RoCE, SDMA and UDMA.
    staging: Arc<Mutex<[Staging; 4]>>,
    meeting: Arc<meeting::Meeting>,
    /// The address of the program's attributes.
    attributes: usize,
    sdma_streams: Mutex<Vec<Id>>,
}

/// The current instance. There is none before init and after finalize.
pub fn state() -> Option<Arc<State>> {
    instance::read(|instance| instance.state.clone())
}

impl State {
    /// Whether `address` is in this PE's heap.
    pub fn is_symmetric(&self, address: usize) -> bool {
        address.wrapping_sub(self.heap_base) < self.heap_size
    }

    /// The place in `pe`'s heap that `address` has in this PE's. Like the vendor's kernels, it checks nothing.
    pub fn translate(&self, address: usize, pe: usize) -> usize {
        let base = self.window.start.wrapping_add(pe.wrapping_mul(self.stride));
        base.wrapping_add(address.wrapping_sub(self.heap_base))
    }

    /// The PE whose heap holds `address`, and the offset there.
    pub fn locate(&self, address: usize) -> Option<(usize, usize)> {
        let distance = address.wrapping_sub(self.window.start);
        Some((distance / self.stride, distance % self.stride))
            .filter(|&(pe, offset)| pe < self.n_pes && offset < self.heap_size)
    }

    /// Whether `topo_list` names `engine` for `pe`. False if there is no such PE.
    pub fn reaches(&self, pe: usize, engine: Engine) -> bool {
        self.topo_list.get(pe).is_some_and(|bits| bits & engine as u8 != 0)
    }

    /// Whether loads and stores reach `pe`'s heap.
    pub fn is_mapped(&self, pe: usize) -> bool {
        self.reaches(pe, Engine::Mte)
    }

    /// What a contiguous put or get takes to `pe`. With `None` it does nothing.
    pub fn engine(&self, pe: usize, form: Form) -> Option<Engine> {
        use Engine::*;
        let order: &[Engine] = match (self.release, form) {
            (V1_0, Form::Blocking) | (V1_0 | V1_3, Form::MemNbi) => return Some(Mte),
            (V1_3, Form::Blocking) => &[Mte, Roce],
            (MASTER, _) => &[Sdma, Udma, Mte, Roce],
            // In 1.5.1 UDMA comes last, and its peers all have MTE.
            _ => &[Sdma, Mte, Roce],
        };
        order.iter().copied().find(|engine| self.reaches(pe, *engine))
    }

    /// Whether kernels have what `engine` needs.
    pub fn is_open(&self, engine: Engine) -> bool {
        engine == Engine::Mte || self.transport == Some(engine)
    }

    /// As the `set_*_config` calls left it.
    pub fn staging(&self, engine: Engine) -> Staging {
        lock(&self.staging)[engine.index()]
    }

    /// The team that kernels find under `handle`.
    pub fn team(&self, handle: i32) -> Option<Team> {
        lock(&self.teams).get(&handle).copied()
    }
}
