//! A communicator, and what it can tell of itself.

mod owner;

use crate::call::Raw;
use crate::custom::{Kin, Resources};
use crate::issue::Connected;
use crate::name::Name;
use crate::split::Family;
use crate::turn::{Turn, Turns};
use crate::window::Windows;
use crate::{Config, Error, Result, status};
use acl::__private::{Light, Tracked, Watch};
use acl::sys::Release;
use acl::{Chip, Device, Stream};
use hccl_sys::{HCCL_SUCCESS, HcclComm};
use owner::Owner;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, ptr};

/// The ranks of a job, connected through their devices.
///
/// All ranks must call the same collectives in the same order, with equal lengths, types and operations.
/// That order spans all the communicators of a device, since HCCL takes one call at a time on it: two threads
/// with a communicator each must agree who goes first.
///
/// A call queues its work and returns, but the first one of each kind and size may wait on the host for the other
/// ranks. So each rank needs a thread of its own. Operators of one communicator run one after another, whichever
/// streams they are on, and can be [captured](Stream::capture).
///
/// An argument that this crate refuses leaves the communicator usable; the other ranks still wait for the
/// call. After any other failure it returns [`ErrorKind::Poisoned`](crate::ErrorKind::Poisoned). HCCL waits half an hour for a rank that has died
/// and does not notice one that disagrees, so see [`Config::deadline`] and [`Config::check`].
///
/// It may be dropped at any time, and is destroyed when its queued work is done. Dropping is not collective.
/// A process that ends without that drop (the `Comm` is in a `static`, or it calls `process::exit`) must
/// synchronize first, or its peers lose its share of the queued collectives.
pub struct Comm {
    pub(crate) raw: Raw,
    rank: usize,
    size: usize,
    is_owned: bool,
    pub(crate) chip: Option<Chip>,
    pub(crate) watch: Arc<Watch>,
    /// The locks are taken in this order: `checker` or `resources`, the turn, `state`.
    pub(crate) checker: Option<Mutex<Stream>>,
    turns: Turns,
    pub(crate) state: Light<State>,
    pub(crate) windows: Arc<Windows>,
    pub(crate) resources: Resources,
    /// `None` unless it was split from another.
    pub(crate) family: Option<Family>,
    pub(crate) config: Config,
    pub(crate) server_sizes: OnceLock<Vec<u32>>,
    device: Device,
}

pub struct State {
    pub tracked: Tracked<Owner>,
    pub connected: Connected,
}

/// A vendor's communicator that has just been made or borrowed.
pub struct Made {
    pub raw: Raw,
    pub rank: usize,
    pub size: usize,
    pub is_owned: bool,
    pub family: Option<Family>,
}

impl Comm {
    /// `config` has been resolved.
    pub(crate) fn around(made: Made, device: &Device, config: Config, name: Option<Name>) -> Result<Self> {
        let (Made { raw, rank, size, is_owned, family }, windows) = (made, Arc::<Windows>::default());
        let resources = Resources::new(Kin::of(raw, device));
        let owner = Owner {
            remains: resources.remains.clone(),
            kin: resources.kin().clone(),
            strand: acl::__private::strander(device),
            raw: is_owned.then_some(raw),
            windows: windows.clone(),
            family: family.clone(),
            _name: name,
        };
        let tracked = Tracked::new(device, "the communicator", owner);
        let checker = (config.check == Some(true)).then(|| device.stream().map(Mutex::new)).transpose()?;
        Ok(Self {
            raw,
            rank,
            size,
            is_owned,
            chip: device.chip(),
            watch: Watch::new("the communicator", config.deadline),
            checker,
            turns: Turns::of(device),
            state: Light::new(State { tracked, connected: Connected::default() }),
            windows,
            resources,
            family,
            config,
            server_sizes: OnceLock::new(),
            device: device.clone(),
        })
    }

    /// Borrows another library's communicator, such as torch_npu's, and never destroys it. Of `config` only the
    /// deadline and the checking mode apply.
    ///
    /// # Safety
    ///
    /// - `raw` is a communicator of `device`'s context. It outlives the result, those split from it, and their queued
    ///   work and graphs.
    /// - The owner makes no HCCL call on the device while this crate does, and the caller orders the owner's operators
    ///   on `raw` with ours, for instance by using one stream.
    /// - No memory that the owner has registered with it, as a window or for zero copy, is passed as an input.
    pub unsafe fn from_raw(device: &Device, raw: HcclComm, config: &Config) -> Result<Self> {
        let (config, mut rank, mut size) = (config.resolved()?, 0, 0);
        // SAFETY: the pointers are valid, and the caller vouches for the handle.
        device.with_current(|| unsafe {
            call!(HcclGetRankId(raw, &mut rank)).and(call!(HcclGetRankSize(raw, &mut size)))
        })?;
        let made =
            Made { raw: Raw(raw), rank: rank as usize, size: size as usize, is_owned: false, family: None };
        Self::around(made, device, config, None)
    }

    /// This member's number, from 0.
    #[inline]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The number of ranks.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// This member's device.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The name that HCCL knows it by, which the vendor's fused operators take as their group.
    #[doc(alias = "HcclGetCommName")]
    pub fn name(&self) -> Result<String> {
        // SAFETY: the handle is alive.
        self.ask(|| unsafe { crate::name::of(self.raw) })
    }

    /// The size in effect for [`Config::buffer_size_mb`], which the vendor's fused operators set a minimum for.
    #[doc(alias = "HcclGetHcclBuffer", alias = "HCCL_BUFFSIZE")]
    pub fn buffer_size_mb(&self) -> Result<u32> {
        // For one rank the vendor's answer ignores the configuration.
        if self.is_owned || self.size == 1 {
            return Ok(self.config.buffer_size_in_effect());
        }
        let (mut start, mut bytes) = (ptr::null_mut(), 0);
        // SAFETY: the handle is alive, and the pointers are valid.
        self.ask(|| unsafe { call!(HcclGetHcclBuffer(self.raw.0, &mut start, &mut bytes)) })?;
        // From 9.0 on it counts both halves.
        Ok((bytes >> if hccl_sys::loaded_release()? == Release::V8_5 { 20 } else { 21 }) as u32)
    }

    /// Returns the failure that has made it unusable, if one is known. It does not wait for queued work.
    ///
    /// It also asks HCCL for errors of the network, which an Ascend 950 does not report.
    #[doc(alias = "HcclGetCommAsyncError")]
    pub fn check_health(&self) -> Result<()> {
        self.watch.check()?;
        // Another thread may be inside an operator for a long time, and this is how a watcher learns why.
        self.state
            .try_lock()
            .map_or(Ok(()), |state| state.tracked.check_health())
            .map_err(|error| self.label(error))?;
        // A 950 succeeds without writing it.
        let mut code = HCCL_SUCCESS;
        // SAFETY: the handle is alive, and the pointer is valid. This call is meant to be made beside operators.
        self.device.with_current(|| unsafe { call!(HcclGetCommAsyncError(self.raw.0, &mut code)) })?;
        status::check("HcclGetCommAsyncError", Ok(code)).map_err(|error| self.fail(error))
    }

    /// The `HcclComm`, which is valid while this handle lives. Work that is queued through it is not tracked.
    #[inline]
    pub fn as_raw(&self) -> HcclComm {
        self.raw.0
    }

    pub(crate) fn ask<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        self.device
            .with_current(|| self.take_turn().and_then(|_turn| call()))
            .map_err(|error| self.label(error))
    }

    #[inline(always)]
    pub(crate) fn take_turn(&self) -> Result<Turn<'_>> {
        self.watch.check()?;
        acl::__private::check_process()?;
        self.turns.take().map_err(|error| self.label(error))
    }

    pub(crate) fn keep(&self) -> acl::__private::Kept {
        self.state.lock().tracked.keep()
    }

    #[cold]
    pub(crate) fn label(&self, error: Error) -> Error {
        error.at(Some(self.rank), Some(self.device.index()))
    }

    /// The peers are out of step after this, so nothing more is tried. Gives the first failure.
    #[cold]
    pub(crate) fn fail(&self, error: Error) -> Error {
        self.watch.fail(self.label(error))
    }

    #[cold]
    pub(crate) fn invalid(&self, problem: String) -> Error {
        self.label(status::invalid(problem))
    }
}

impl fmt::Debug for Comm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let device = self.device.index();
        f.debug_struct("Comm")
            .field("rank", &self.rank)
            .field("size", &self.size)
            .field("device", &device)
            .finish()
    }
}
