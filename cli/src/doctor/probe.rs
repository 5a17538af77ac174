//! The child processes that load the vendor's libraries, as a program would.
//!
//! Each writes lines of JSON to its stdout: a `step` before anything that may hang, a `finding`, or a fact.

use super::report::Finding;
use acl::sys::loader::diagnosis::library_path;
use acl::sys::{LoadError, Release};
use acl::{Device, Error, ErrorKind};
use anyhow::Result;
use ascend_build::Toolkit;
use hccl_sys::{HcclResult, HcclRootInfo};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::mpsc;
use std::{mem, ptr, thread};

pub const SEE_THE_LOG: &str = "The vendor's log, under ~/ascend/log, and `dmesg` have the reason.";
/// More than any server has. The simulator may have thousands.
const MOST_OPENED: usize = 64;

#[derive(clap::Args)]
pub struct Probe {
    #[command(subcommand)]
    part: Part,
}

#[derive(clap::Subcommand)]
enum Part {
    /// Gives `release` and `count`.
    Count,
    /// Gives each `device` that works.
    Devices,
    /// Gives `release`, and connects these devices.
    Hccl {
        devices: Vec<usize>,
    },
    Shmem {
        soc: String,
    },
}

struct Parent(File);

impl Parent {
    fn tell(&self, name: &str, value: impl Into<Value>) {
        let _ = (&self.0).write_all(format!("\n{}\n", json!({name: value.into()})).as_bytes());
    }

    fn failed(&self, error: &Error, id: &str, cure: &str) {
        let finding = match error.kind() {
            ErrorKind::NotInstalled | ErrorKind::Unsupported if error.code().is_none() => Finding::of_error(
                error,
                "library-unusable",
                "Install it again, for this CPU, as CANN 8.5 or SHMEM 1.0.1 or later.",
            ),
            _ => Finding::of_error(error, id, cure),
        };
        self.tell("finding", finding.to_json());
    }
}

impl Probe {
    pub fn execute(self) -> Result<u8> {
        let parent = Parent(io::stdout().as_fd().try_clone_to_owned()?.into());
        // What the libraries print goes to stderr.
        // SAFETY: the call takes no pointer.
        unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };
        let (outcome, id) = match self.part {
            Part::Count => (count(&parent).map(drop), "runtime-failed"),
            Part::Devices => (devices(&parent), "runtime-failed"),
            Part::Hccl { devices } => (hccl(&parent, &devices), "hccl-failed"),
            Part::Shmem { soc } => (shmem(&parent, &soc), "shmem-failed"),
        };
        if let Err(error) = &outcome {
            parent.failed(error, id, SEE_THE_LOG);
        }
        // Only now does it show which files were really taken.
        let copies = Toolkit::find().ok().and_then(|toolkit| library_path::copies(&toolkit));
        for found in library_path::stubs().into_iter().chain(copies).filter(|found| found.is_fault) {
            parent.tell("library", Finding::from(found).to_json());
        }
        parent.tell("done", true);
        // Ranks may still wait for one that failed, and the libraries' exit handlers for them.
        // SAFETY: the call takes no pointer, and nothing is left to write.
        unsafe { libc::_exit(0) }
    }
}

fn count(parent: &Parent) -> acl::Result<usize> {
    parent.tell("step", "loading the runtime");
    parent.tell("release", Release::loaded()?.to_string());
    parent.tell("step", "counting the devices");
    Device::count().inspect(|count| parent.tell("count", *count))
}

fn devices(parent: &Parent) -> acl::Result<()> {
    let count = count(parent)?;
    parent.tell("step", "initialising the runtime");
    let _runtime = acl::Runtime::new()?;
    for index in 0..count.min(MOST_OPENED) {
        parent.tell("step", format!("using device {index}"));
        let tried = Device::new(index).and_then(|device| {
            device.stream()?.synchronize()?;
            let (card, memory, soc) = (device.physical_id()?.get(), device.memory()?, device.name());
            Ok(json!({"index": index, "card": card, "soc": soc, "free": memory.free, "total": memory.total}))
        });
        match tried {
            Ok(device) => parent.tell("device", device),
            Err(error) => parent.failed(&error.at(None, Some(index)), "device-failed", SEE_THE_LOG),
        }
    }
    Ok(())
}

fn check(function: &'static str, status: Result<HcclResult, LoadError>) -> acl::Result<()> {
    match status? {
        hccl_sys::HCCL_SUCCESS => Ok(()),
        code => {
            Err(Error::from_status(function, code as i32, hccl_sys::status_name(code), ErrorKind::Other, ""))
        }
    }
}

/// A port on a card cannot be seen from the host, so only making a communicator shows that it is free.
fn hccl(parent: &Parent, indices: &[usize]) -> acl::Result<()> {
    parent.tell("step", "loading HCCL");
    parent.tell("release", hccl_sys::loaded_release()?.to_string());
    let open = |index: &usize| {
        parent.tell("step", format!("opening device {index} for HCCL"));
        Device::new(*index)
    };
    let devices = indices.iter().map(open).collect::<acl::Result<Vec<_>>>()?;
    // After a failure other threads may still be inside HCCL.
    let devices = &*devices.leak();
    let Some(first) = devices.first() else { return Ok(()) };
    parent.tell("step", "making a communicator");
    // SAFETY: the info is bytes, and the call gets room for it.
    let info = unsafe {
        let mut info: HcclRootInfo = mem::zeroed();
        first.with_current(|| check("HcclGetRootInfo", hccl_sys::HcclGetRootInfo(&mut info)))?;
        info
    };
    let (sender, results) = mpsc::channel();
    for (rank, device) in devices.iter().enumerate() {
        let (sender, size) = (sender.clone(), devices.len() as u32);
        let join = move || {
            let mut comm = ptr::null_mut();
            // SAFETY: the pointers are valid, and the info is HCCL's own.
            let status = unsafe { hccl_sys::HcclCommInitRootInfo(size, &info, rank as u32, &mut comm) };
            check("HcclCommInitRootInfo", status).map(|()| (device, comm as usize))
        };
        let spawned = thread::Builder::new().spawn(move || sender.send(device.with_current(join)));
        spawned.map_err(|error| Error::new(ErrorKind::Other, format!("cannot start a thread: {error}")))?;
    }
    drop(sender);
    // The first failure counts: the others would only time out.
    let made = results.iter().collect::<acl::Result<Vec<_>>>()?;
    for (device, comm) in &made {
        parent.tell("step", "destroying the communicator");
        // SAFETY: the communicator is live and has no work.
        device.with_current(|| check("HcclCommDestroy", unsafe { hccl_sys::HcclCommDestroy(*comm as _) }))?;
    }
    parent.tell("ranks", made.len());
    Ok(())
}

fn shmem(parent: &Parent, soc: &str) -> acl::Result<()> {
    parent.tell("step", "loading SHMEM");
    shmem_sys::load_for(soc)?;
    shmem_sys::load_plugin(shmem_sys::Plugin::ConfigStore)?;
    let has_mpi = shmem_sys::load_plugin(shmem_sys::Plugin::Mpi).is_ok();
    let message =
        format!("it loads, {} its plugin for a start by MPI", if has_mpi { "with" } else { "without" });
    parent.tell("finding", Finding::ok("shmem-loads", message).with("mpi_plugin", has_mpi).to_json());
    Ok(())
}
