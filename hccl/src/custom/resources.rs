//! What threads, channels and contexts belong to, and what a communicator remembers of its own.

use super::context::Packed;
use super::dispatcher::Dispatcher;
use super::{End, Extent, Kin, Kind};
use crate::call::Raw;
use crate::status::{invalid, unsupported};
use crate::topology::Protocol;
use crate::{Comm, Error, Result};
use acl::__private::{Gated, Kept, Tracked, check_not_capturing, check_process, lock};
use acl::sys::Release;
use acl::{Chip, Device, Use};
use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// Keeps a handle valid: it is either a communicator, or the one stand-alone object.
pub struct Home {
    kept: Kept,
    alone: Option<(Gated, Tracked<Box<dyn Send>>)>,
    pub device: Device,
}

impl Home {
    /// `owner` is dropped, with the device current, when no handle or queued work uses the object.
    pub fn alone(device: &Device, noun: &'static str, owner: impl Send + 'static) -> Arc<Self> {
        let tracked = Tracked::new(device, noun, Box::new(owner) as Box<dyn Send>);
        // SAFETY: no one else has it yet.
        let gated = unsafe { Gated::new(&tracked.share()) };
        Arc::new(Self { kept: tracked.keep(), alone: Some((gated, tracked)), device: device.clone() })
    }

    /// A use of a stand-alone object, which is ordered with every other. `None` for a communicator.
    pub fn exclusive(&self) -> Option<Use<'_>> {
        self.alone.as_ref().map(|(gated, _)| gated.exclusive())
    }

    pub fn keep(&self) -> Kept {
        self.kept.clone()
    }

    pub fn label(&self, error: Error) -> Error {
        error.at(None, Some(self.device.index()))
    }

    pub fn invalid(&self, problem: String) -> Error {
        self.label(invalid(problem))
    }
}

/// What the vendor uses until a communicator is destroyed.
#[derive(Clone, Default)]
pub struct Remains(Arc<Mutex<Vec<Box<dyn Send>>>>);

impl Remains {
    pub fn add(&self, thing: impl Send + 'static) {
        lock(&self.0).push(Box::new(thing));
    }

    /// For a communicator that lives on.
    pub fn leak(&self) {
        mem::forget(self.take());
    }

    /// For one that has been destroyed. Its device must be current.
    pub fn free(&self) {
        drop(self.take());
    }

    fn take(&self) -> impl Sized {
        mem::take(&mut *lock(&self.0))
    }
}

pub struct Resources {
    pub remains: Remains,
    pub(super) dispatcher: Dispatcher,
    pub(super) staging: OnceLock<Extent>,
    cache: Mutex<Cache>,
    home: OnceLock<Arc<Home>>,
}

impl Resources {
    pub fn new(kin: Arc<Kin>) -> Self {
        let (remains, staging, cache, home) = Default::default();
        Self { remains, dispatcher: Dispatcher::new(kin), staging, cache, home }
    }

    pub fn kin(&self) -> &Arc<Kin> {
        &self.dispatcher.kin
    }
}

/// The vendor has no call to give these back.
#[derive(Default)]
pub struct Cache {
    /// Each handle with its number of notifies.
    pub threads: HashMap<Kind, Vec<(u64, u32)>>,
    /// The same for the thread of each stream, by its address.
    pub streams: HashMap<usize, (u64, u32)>,
    /// A channel is also under no protocol if it is the best to its peer.
    pub channels: HashMap<(Kind, usize, Option<Protocol>), Arc<End>>,
    pub registered: Vec<(String, Raw)>,
    pub contexts: HashMap<(Kind, String), Arc<Packed>>,
}

impl Comm {
    pub(super) fn home(&self) -> &Arc<Home> {
        let new = || Arc::new(Home { kept: self.keep(), alone: None, device: self.device().clone() });
        self.resources.home.get_or_init(new)
    }

    /// Comes first in each call that gives a resource.
    pub(super) fn check_usable(&self, what: &str) -> Result<()> {
        check_process().and_then(|()| check_not_capturing(what)).map_err(|error| self.label(error))?;
        let is_off = || std::env::var_os("HCCL_INDEPENDENT_OP").is_none_or(|value| value.is_empty());
        // Some calls would succeed and do nothing, and the others take the communicator for another type.
        if self.chip == Some(Chip::Ascend950) && hccl_sys::loaded_release()? == Release::V9_0 && is_off() {
            let problem = format!(
                "on an Ascend 950, CANN 9.0 allows {what} only with HCCL_INDEPENDENT_OP=1 set for every rank"
            );
            return Err(self.label(unsupported(problem)));
        }
        self.watch.check()
    }

    pub(super) fn cache(&self, what: &str) -> Result<MutexGuard<'_, Cache>> {
        self.check_usable(what).map(|()| lock(&self.resources.cache))
    }
}

/// For a call that returned success and wrote no result.
pub fn did_nothing(what: &str) -> Error {
    unsupported(format!("HCCL returned success and gave no {what}, so this release lacks that here"))
}
