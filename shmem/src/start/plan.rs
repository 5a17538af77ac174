//! All that is checked before a start, since the vendor cannot try one again.

use super::mpi;
use crate::builder::Meeting;
use crate::session::{Shape, staging};
use crate::status::{invalid, unsupported};
use crate::{Builder, Engine, Error, ErrorKind, Release, Result, World, address};
use acl::{Chip, Device};
use shmem_sys::*;
use std::ffi::{CString, c_char};
use std::net::TcpListener;
use std::{fmt, ptr};

const PAGE: usize = ACLSHMEM_PAGE_SIZE as usize;
const MOST_BYTES: usize = ACLSHMEM_MAX_LOCAL_SIZE as usize;

/// The vendor's parser takes no more.
const MOST_TLS_BYTES: usize = 10 << 10;

pub struct Plan {
    pub shape: Shape,
    pub tls_info: CString,
    pub meeting: Meeting,
    /// On PE 0, a port to meet at if all PEs are on this host and it has no interface for a unique id. Otherwise 0.
    pub loopback: u16,
    ip_port: [c_char; 64],
    seconds: u32,
}

impl Plan {
    pub fn new(options: &Builder, world: &World, device: &Device) -> Result<Self> {
        shmem_sys::load_for(device.name())?;
        let (release, rank, size) = (Release::loaded()?, world.rank(), world.size());
        // SAFETY: the call takes no argument.
        if unsafe { aclshmemx_init_status() }? == ACLSHMEM_STATUS_IS_INITIALIZED as i32 {
            let problem = "other code has started SHMEM in this process, which can be one PE only";
            return Err(Error::new(ErrorKind::NotAllowed, problem));
        }
        if size > ACLSHMEM_MAX_PES as usize {
            return Err(invalid(format!("SHMEM takes at most {ACLSHMEM_MAX_PES} PEs, not {size}")));
        }
        if options.timeout.is_zero() || options.deadline.is_some_and(|limit| limit.is_zero()) {
            return Err(invalid("a timeout or deadline of zero could never be met".into()));
        }
        check_engine(options.engine, release, device)?;
        // The vendor would open nothing, and still send transfers there.
        let engine = if size == 1 { Engine::Mte } else { options.engine };
        let shape =
            Shape { release, rank, size, engine, heap_size: heap_size(options.heap_size, engine, device)? };

        address::check_toolkit(release)?;
        address::check_log_level()?;
        load_plugin(if options.meeting == Meeting::Mpi { Plugin::Mpi } else { Plugin::ConfigStore })?;
        load_engine_libraries(engine.bit());
        let (mut ip_port, mut loopback) = ([0; 64], 0);
        match &options.meeting {
            Meeting::UniqueId if rank == 0 => match address::check_environment(release) {
                Err(error) if world.local_size() == size && !address::is_chosen() => {
                    loopback = free_port().ok_or(error)?
                }
                checked => checked?,
            },
            Meeting::UniqueId => {}
            Meeting::Address(text) => {
                ip_port = address::ip_port(text, release)?;
                if rank == 0 {
                    address::check_listener(text)?;
                }
            }
            Meeting::Mpi => mpi::check(world)?,
        }
        let tls_info =
            CString::new(&*options.tls_info).ok().filter(|info| info.count_bytes() <= MOST_TLS_BYTES);
        Ok(Self {
            shape,
            tls_info: tls_info
                .ok_or_else(|| invalid("the TLS information has a NUL, or is longer than 10 KiB".into()))?,
            meeting: options.meeting.clone(),
            ip_port,
            loopback,
            // The vendor turns it into 32 bits of milliseconds.
            seconds: options.timeout.as_nanos().div_ceil(1_000_000_000).min(2_000_000) as u32,
        })
    }

    /// Takes on PE 0's [`loopback`](Self::loopback).
    pub fn follow(&mut self, port: u16) -> Result<()> {
        if port != 0 {
            let text = format!("127.0.0.1:{port}");
            (self.ip_port, self.meeting) =
                (address::ip_port(&text, self.shape.release)?, Meeting::Address(text));
        }
        Ok(())
    }

    pub fn mode(&self) -> aclshmemx_bootstrap_t {
        match self.meeting {
            Meeting::UniqueId => ACLSHMEMX_INIT_WITH_UNIQUEID,
            Meeting::Address(_) => ACLSHMEMX_INIT_WITH_DEFAULT,
            Meeting::Mpi => ACLSHMEMX_INIT_WITH_MPI,
        }
    }

    pub fn attributes(&self, id: Option<*mut aclshmemx_uniqueid_t>) -> aclshmemx_init_attr_t {
        let Shape { rank, size, engine, heap_size, .. } = self.shape;
        let option_attr = aclshmem_init_optional_attr_t {
            // 1.0.1 takes only one bit. MTE is on whichever it is.
            data_op_engine_type: engine.bit(),
            shm_init_timeout: self.seconds,
            shm_create_timeout: self.seconds,
            control_operation_timeout: self.seconds,
            ..Default::default()
        };
        aclshmemx_init_attr_t {
            my_pe: rank as i32,
            n_pes: size as i32,
            ip_port: self.ip_port,
            local_mem_size: (heap_size + staging(engine)) as u64,
            option_attr,
            comm_args: id.map_or(ptr::null_mut(), |id| id.cast()),
            ..Default::default()
        }
    }
}

/// What must be the same on all PEs.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { release, engine, heap_size, .. } = self.shape;
        write!(f, "the start of SHMEM {release} with {} MiB and {engine}, ", heap_size >> 20)?;
        match &self.meeting {
            Meeting::UniqueId => f.write_str("by unique id"),
            // PE 0 may know its host by another name.
            Meeting::Address(text) => write!(f, "at port {}", text.rsplit(':').next().unwrap_or(text).trim()),
            Meeting::Mpi => f.write_str("over MPI"),
        }
    }
}

fn free_port() -> Option<u16> {
    Some(TcpListener::bind("127.0.0.1:0").ok()?.local_addr().ok()?.port())
}

fn heap_size(wanted: usize, engine: Engine, device: &Device) -> Result<usize> {
    let most = MOST_BYTES - staging(engine);
    if wanted == 0 || wanted > most {
        return Err(invalid(format!("the heap's size is from 1 to {most} bytes, not {wanted}")));
    }
    let (rounded, free) = (wanted.next_multiple_of(PAGE), device.memory()?.free);
    if rounded + staging(engine) + ACLSHMEM_EXTRA_SIZE as usize > free {
        let problem = format!(
            "a heap of {} MiB does not fit the {} MiB that are free on the device",
            rounded >> 20,
            free >> 20
        );
        return Err(Error::new(ErrorKind::OutOfMemory, problem));
    }
    Ok(rounded)
}

fn check_engine(engine: Engine, release: Release, device: &Device) -> Result<()> {
    let needs = |what: &str| Err(unsupported(format!("{engine} needs {what}")));
    match (engine, device.chip()) {
        (Engine::Sdma, Some(Chip::Ascend950)) => needs("an Atlas A2 or A3. An Ascend 950 has UDMA"),
        (Engine::Sdma, _) if acl::sys::Release::loaded()? < acl::sys::Release::V9_0 => {
            needs("CANN 9.0 or later")
        }
        (Engine::Udma, Some(Chip::A2 | Chip::A3)) => needs("an Ascend 950. An Atlas A2 or A3 has SDMA"),
        (Engine::Udma, _) if acl::sys::Release::loaded()? < acl::sys::Release::V9_1 => {
            needs("CANN 9.1 or later")
        }
        (Engine::Udma, _) => release.require(Release::V1_5_1, "UDMA"),
        _ => Ok(()),
    }
}
