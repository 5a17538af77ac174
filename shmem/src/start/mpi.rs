//! What a start over MPI needs. The vendor's plugin calls MPI, which aborts the job at any mistake.

use crate::status::invalid;
use crate::{Error, ErrorKind, Result, World};
use std::env;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, ThreadId};

static WAS_USED: AtomicBool = AtomicBool::new(false);

/// The rank and the size under Open MPI, and under MPICH or Slurm.
const VARIABLES: [[&str; 2]; 3] = [
    ["OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"],
    ["PMI_RANK", "PMI_SIZE"],
    ["PMIX_RANK", "SLURM_NTASKS"],
];

/// The vendor takes the PE's number and the count from us, and does not compare them with MPI's.
pub fn check(world: &World) -> Result<()> {
    if WAS_USED.load(Relaxed) {
        let problem = "SHMEM can be started over MPI only once in a process, since its finalize may end MPI";
        return Err(Error::new(ErrorKind::NotAllowed, problem));
    }
    let number = |name| env::var(name).ok()?.trim().parse::<usize>().ok();
    let found = VARIABLES.iter().find_map(|[rank, size]| number(rank).zip(number(size)));
    let ours = format!("the `World` has this process as rank {} of {}", world.rank(), world.size());
    match found {
        _ if found.unwrap_or((0, 1)) == (world.rank(), world.size()) => check_running(),
        Some((rank, size)) => Err(invalid(format!("{ours}, and MPI_COMM_WORLD as {rank} of {size}"))),
        None => Err(invalid(format!("{ours}, but no MPI launcher started it"))),
    }
    .map_err(|error| error.advised("Leave `Builder::mpi` out: a start by unique id works with any `World`."))
}

/// Gives the one thread that may make the calls.
pub fn claim() -> ThreadId {
    WAS_USED.store(true, Relaxed);
    thread::current().id()
}

/// Comes before each call that meets the other PEs, if they meet over MPI.
pub fn check_thread(starter: ThreadId) -> Result<()> {
    if thread::current().id() != starter {
        let problem =
            "SHMEM was started over MPI, so only the thread that started it may allocate, free or finalize";
        return Err(Error::new(ErrorKind::NotAllowed, problem));
    }
    check_running()
}

fn check_running() -> Result<()> {
    let mut is_finalized = 0;
    // SAFETY: a function of that name has this signature, and may be called at any time.
    unsafe {
        let function = libc::dlsym(libc::RTLD_DEFAULT, c"MPI_Finalized".as_ptr());
        if !function.is_null() {
            std::mem::transmute::<*mut libc::c_void, unsafe extern "C" fn(*mut c_int) -> c_int>(function)(
                &mut is_finalized,
            );
        }
    }
    if is_finalized == 0 {
        Ok(())
    } else {
        Err(Error::new(ErrorKind::NotAllowed, "MPI has been finalized, and SHMEM needs it"))
    }
}
