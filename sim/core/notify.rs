//! Notifies: a bit that a record sets, and that exactly one wait takes.

mod sharing;

use crate::handles::{Id, Ids, Table};
use crate::machine::{MACHINE, Soc};
use crate::memory::DRIVER_REFUSED;
use crate::order::{Clock, History, Step, Use, mail};
use crate::os::{self, Mapping};
use crate::report::{misuse, report, unmodelled};
use crate::stall::{Awaited, Others};
use crate::status::{ACL_INVALID, Failure, Out, RT_INVALID, Status, failure, out};
use crate::stream::wait::{Bell, seconds_from_now};
use crate::stream::{self, Kind, Stream};
use crate::{commons, device, lock};
use sharing::EXPORTS;
use std::fs::File;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::time::Instant;
use std::{io, process};

const NO_NOTIFY_LEFT: i32 = 207009;

const DEVICE_USE_ONLY: u64 = 0x1;
/// How many notifies a process can ever create: an importer may outlive the exporter, so no cell is reused.
const CELLS: usize = 1 << 24;

#[repr(C)]
struct Cell {
    set: AtomicU32,
    bell: Bell,
}

/// One notify, as every handle to it in this process sees it.
struct Bit {
    cells: Arc<Mapping>,
    index: usize,
    card: u32,
    id: u32,
    /// The process that created it.
    owner: u32,
    /// Whether other processes may record it or wait for it.
    is_shared: AtomicBool,
    /// Of this process's records since the last wait.
    clock: Mutex<Clock>,
    /// Makes a record that was promised happen now.
    hurry: Mutex<Option<Arc<dyn Fn() + Send + Sync>>>,
}

impl Bit {
    fn new(cells: Arc<Mapping>, index: usize, [card, id]: [u32; 2], owner: u32) -> Self {
        let (is_shared, (clock, hurry)) = ((owner != process::id()).into(), Default::default());
        Self { cells, index, card, id, owner, is_shared, clock, hurry }
    }

    /// What its clock goes under between processes.
    fn key(&self) -> Option<u64> {
        self.is_shared.load(SeqCst).then(|| mail::key(("notify", self.owner, self.index)))
    }

    fn share(&self) {
        commons::tie(bond(self.owner));
        let clock = lock(&self.clock);
        self.is_shared.store(true, SeqCst);
        self.key().inspect(|key| mail::leave(*key, &clock));
    }

    fn cell(&self) -> &Cell {
        assert!(self.index < self.cells.length / size_of::<Cell>());
        // SAFETY: the cell is mapped and aligned, and is only ever used as these atomics.
        unsafe { &*(self.cells.address as *const Cell).add(self.index) }
    }

    fn record(&self, step: &Step) {
        let mut clock = lock(&self.clock);
        clock.join(&step.clock);
        self.key().inspect(|key| mail::leave(*key, &step.clock));
        self.cell().set.store(1, SeqCst);
        self.cell().bell.ring();
    }

    fn wait(&self, step: &mut Step, deadline: Option<Instant>) -> Status {
        let awaited = || {
            let awaited = Awaited::by(step, format_args!("a record of notify {}", self.id));
            let awaited = awaited.or_for(Others::Nobody, self.key().is_none());
            awaited.or_for(Others::Importer, self.key().is_some() && self.owner == process::id())
        };
        step.clock.join(&self.cell().bell.wait(&step.halt, deadline, awaited, || self.take())?);
        self.key().inspect(|key| mail::take(*key, &mut step.clock));
        Ok(())
    }

    /// Clears the bit. If it was set, gives what its records knew.
    fn take(&self) -> Option<Clock> {
        let hurry = lock(&self.hurry).clone();
        hurry.inspect(|hurry| hurry());
        let mut clock = lock(&self.clock);
        (self.cell().set.swap(0, SeqCst) == 1).then(|| std::mem::take(&mut *clock))
    }
}

struct Notify {
    bit: Arc<Bit>,
    /// `None` if it was imported.
    slot: Option<Id>,
    /// Each queued task holds a clone.
    uses: Arc<History>,
}

static NOTIFIES: Table<Notify> = Table::new("notify");
static IDS: Ids = Ids::new("notifies", NO_NOTIFY_LEFT);

static MEMORY: LazyLock<Status<(File, Arc<Mapping>)>> = LazyLock::new(|| {
    let file = os::memory_file(CELLS * size_of::<Cell>()).map_err(driver)?;
    Mapping::shared(&file).map(|mapping| (file, Arc::new(mapping))).map_err(driver)
});

fn driver(error: io::Error) -> Failure {
    failure(DRIVER_REFUSED, error.to_string())
}

fn bond(exporter: u32) -> u64 {
    mail::key(("notifies", exporter))
}

pub fn count() -> usize {
    NOTIFIES.handles(|_| true).len()
}

impl Notify {
    fn is_shared(&self) -> bool {
        self.slot.is_none() || lock(&EXPORTS).contains_key(&self.bit.index)
    }

    /// Whether the notify is on the stream's device. Only a shared one is reached from another.
    fn is_local_to(&self, stream: &Stream) -> Status<bool> {
        let is_local = device::physical_id(stream.device)? == self.bit.card;
        if !is_local && !self.is_shared() {
            return Err(misuse(RT_INVALID, "the notify is of another device, and was not imported".into()));
        }
        Ok(is_local)
    }

    fn submit(
        &self,
        stream: &Arc<Stream>,
        work: impl Fn(&Bit, &mut Step) -> Status + Send + Sync + 'static,
    ) -> Status {
        let (bit, uses) = (self.bit.clone(), self.uses.clone());
        stream.submit(Kind::Other, move |step| {
            uses.record(step, Use::Hold, 0..1, &format_args!("notify {}", bit.id));
            work(&bit, step)
        })
    }
}

/// Takes one of the device's notifies.
pub fn reserve(device: i32) -> Status<Id> {
    IDS.take(device, if MACHINE.soc == Soc::Ascend950 { 65535 } else { 8192 })
}

/// One of the program's notifies, as a library names it.
pub struct Numbered(Arc<Bit>, Weak<History>);

impl Numbered {
    pub fn find(device: i32, id: u64) -> Option<Self> {
        let is_it = |slot: &Id| slot.device == device && u64::from(slot.number) == id;
        let notify = NOTIFIES.filter(|notify| notify.slot.as_ref().is_some_and(is_it)).pop()?;
        Some(Self(notify.bit.clone(), Arc::downgrade(&notify.uses)))
    }

    fn bit(&self, step: &Step) -> &Bit {
        match self.1.upgrade() {
            Some(uses) => uses.record(step, Use::Hold, 0..1, &format_args!("notify {}", self.0.id)),
            None => report(&format!("{step} uses notify {}, which was destroyed", self.0.id)),
        }
        &self.0
    }

    pub fn record(&self, step: &Step) {
        self.bit(step).record(step);
    }

    pub fn wait(&self, step: &mut Step, deadline: Option<Instant>) -> Status {
        self.bit(step).wait(step, deadline)
    }
}

/// A record that a device has queued, and that may wait until somebody looks at the notify.
pub struct Promised(Arc<Bit>);

impl Promised {
    /// From now on each wait calls `hurry` first. `None` if there is no such notify.
    pub fn new(handle: usize, hurry: impl Fn() + Send + Sync + 'static) -> Option<Self> {
        let bit = NOTIFIES.find(handle)?.bit.clone();
        *lock(&bit.hurry) = Some(Arc::new(hurry));
        bit.cell().bell.ring();
        Some(Self(bit))
    }

    pub fn is_clear(&self) -> bool {
        self.0.cell().set.load(SeqCst) == 0
    }

    pub fn keep(self, step: &Step) {
        self.0.record(step);
    }
}

api! {
    fn aclrtCreateNotify(place: Out<usize>, flags: u64) {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let (place, device) = (out(place)?, device::current()?.device);
        if flags == DEVICE_USE_ONLY {
            return Err(unmodelled("a device-side notify"));
        }
        require!(flags == 0, RT_INVALID, "bad flags {flags:#x}");
        let slot = reserve(device)?;
        let (cells, index) = (MEMORY.as_ref().map_err(Failure::clone)?.1.clone(), NEXT.fetch_add(1, SeqCst));
        if index >= CELLS {
            return Err(unmodelled("creating this many notifies in one process"));
        }
        let bit = Arc::new(Bit::new(cells, index, [device::physical_id(device)?, slot.number], process::id()));
        place.write(NOTIFIES.insert(|_| Notify { bit, slot: Some(slot), uses: Arc::default() }));
        Ok(())
    }

    fn aclrtDestroyNotify(handle: usize) {
        let notify = NOTIFIES.get(handle)?;
        device::current()?;
        let (step, id) = (Step::on_host(), notify.bit.id);
        if Arc::strong_count(&notify.uses) > 1 {
            report(&format!("{step} destroys notify {id}, which queued work or a graph still uses"));
        } else {
            notify.uses.record(&step, Use::Free, 0..1, &format_args!("notify {id}"));
        }
        if notify.slot.is_some() {
            lock(&EXPORTS).remove(&notify.bit.index);
        }
        NOTIFIES.remove(handle);
        Ok(())
    }

    fn aclrtGetNotifyId(notify: usize, id: Out<u32>) {
        out(id)?.write(NOTIFIES.get(notify)?.bit.id);
        Ok(())
    }

    fn aclrtRecordNotify(notify: usize, stream: usize) {
        let (notify, stream) = (NOTIFIES.get(notify)?, stream::owned(stream)?);
        notify.is_local_to(&stream)?;
        notify.submit(&stream, |bit, step| {
            bit.record(step);
            Ok(())
        })
    }

    fn aclrtWaitAndResetNotify(notify: usize, stream: usize, seconds: u32) {
        let (notify, stream) = (NOTIFIES.get(notify)?, stream::owned(stream)?);
        require!(notify.is_local_to(&stream)?, RT_INVALID, "a notify is waited for only on its own device");
        notify.submit(&stream, move |bit, step| bit.wait(step, seconds_from_now(seconds)))
    }

    fn aclrtNotifyBatchReset(notifies: *const usize, count: usize) {
        require!(!notifies.is_null(), ACL_INVALID, "the array is null");
        require!(count > 0, RT_INVALID, "the count is 0");
        let stream = stream::owned(0)?;
        // SAFETY: the interface takes an array of `count` handles.
        for &notify in unsafe { std::slice::from_raw_parts(notifies, count) } {
            let notify = NOTIFIES.get(notify)?;
            if !notify.is_local_to(&stream)? {
                return Err(misuse(RT_INVALID, "the real runtime resets the current device's notify of that id".into()));
            }
            notify.bit.take();
        }
        Ok(())
    }
}
