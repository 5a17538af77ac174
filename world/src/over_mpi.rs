//! The transport over MPI.

use crate::launcher::{Job, invalid};
use crate::{Error, ErrorKind, Result, Transport};
use mpi::ffi;
use std::ffi::{c_int, c_void};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::{io, ptr};

unsafe extern "C" {
    /// glibc's `atexit`, which also passes the exit status.
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
}

/// A private communicator. It is never freed, since freeing is collective and a drop must not be.
pub struct Mpi {
    raw: ffi::MPI_Comm,
    rank: c_int,
    size: c_int,
    /// The one thread that may call, if MPI is not thread-safe.
    only_on: Option<ThreadId>,
}

// SAFETY: the handle is used only where `only_on` allows.
unsafe impl Send for Mpi {}

fn check(function: &str, status: c_int) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::other(format!("{function} failed with code {status}"))) }
}

/// Calls an MPI function. It must stand in an `unsafe` block.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        check(stringify!($function), ffi::$function($($argument),*))
    };
}

fn failure(error: io::Error) -> Error {
    Error::new(ErrorKind::Communication, error.to_string())
}

fn check_running() -> io::Result<()> {
    let mut finalized = 0;
    // SAFETY: the pointer is valid, and the call is allowed at any time and from any thread.
    unsafe { call!(MPI_Finalized(&mut finalized)) }?;
    if finalized == 0 { Ok(()) } else { Err(io::Error::other("MPI has been finalized")) }
}

/// Finalizing waits for all ranks. A rank that failed skips it, and the launcher then ends the others.
extern "C" fn finalize_after_success(status: c_int, _: *mut c_void) {
    if status == 0 && check_running().is_ok() {
        // SAFETY: this crate initialised MPI, and it is still running.
        unsafe { ffi::MPI_Finalize() };
    }
}

fn initialize() -> io::Result<()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _guard = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut initialized, mut level) = (0, 0);
    // SAFETY: the pointers are valid or may be null, and MPI is initialised only if nobody has done it.
    unsafe {
        call!(MPI_Initialized(&mut initialized))?;
        if initialized == 0 {
            call!(MPI_Init_thread(ptr::null_mut(), ptr::null_mut(), ffi::RSMPI_THREAD_MULTIPLE, &mut level))?;
            on_exit(finalize_after_success, ptr::null_mut());
        }
    }
    Ok(())
}

impl Mpi {
    /// Starts MPI unless the program has, and checks that it sees the launcher's job.
    pub fn of_launcher(job: &Job) -> Result<Self> {
        initialize().map_err(failure)?;
        // SAFETY: the value is a constant.
        let mpi = Self::duplicate(unsafe { ffi::RSMPI_COMM_WORLD })?;
        if (mpi.rank(), mpi.size()) == (job.place.rank, job.place.size) {
            return Ok(mpi);
        }
        Err(invalid(format!(
            "{} started {} ranks, but MPI sees {}: this program was built with another MPI. Use that one's mpirun, or \
             build without the `mpi` feature",
            job.launcher.name, job.place.size, mpi.size
        )))
    }

    /// MPI has been initialised, and `original` is one of its communicators.
    pub fn duplicate(original: ffi::MPI_Comm) -> Result<Self> {
        let (mut raw, [mut rank, mut size, mut level, mut is_main, mut is_inter]) = (original, [0; 5]);
        // SAFETY: MPI is running, the pointers are valid, and the first two calls are allowed on any thread.
        let mut ask = || unsafe {
            check_running()?;
            call!(MPI_Query_thread(&mut level))?;
            call!(MPI_Is_thread_main(&mut is_main))?;
            let thread_safe = level == ffi::RSMPI_THREAD_MULTIPLE;
            if !thread_safe && is_main == 0 {
                return Err(wrong_thread());
            }
            call!(MPI_Comm_test_inter(original, &mut is_inter))?;
            if is_inter != 0 {
                return Err(io::Error::other("an inter-communicator cannot be a world; merge it first"));
            }
            call!(MPI_Comm_dup(original, &mut raw))?;
            call!(MPI_Comm_set_errhandler(raw, ffi::RSMPI_ERRORS_RETURN))?;
            call!(MPI_Comm_rank(raw, &mut rank))?;
            call!(MPI_Comm_size(raw, &mut size))?;
            Ok((!thread_safe).then(|| thread::current().id()))
        };
        let only_on = ask().map_err(failure)?;
        Ok(Self { raw, rank, size, only_on })
    }
}

fn wrong_thread() -> io::Error {
    io::Error::other("MPI runs without MPI_THREAD_MULTIPLE, so only the thread that initialised it may call")
}

impl Transport for Mpi {
    fn rank(&self) -> usize {
        self.rank as usize
    }

    fn size(&self) -> usize {
        self.size as usize
    }

    fn all_gather(&mut self, message: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        if self.only_on.is_some_and(|thread| thread != thread::current().id()) {
            return Err(wrong_thread());
        }
        check_running()?;
        let too_long = || io::Error::other("the messages are longer than MPI can count");
        let length = c_int::try_from(message.len()).map_err(|_| too_long())?;
        let mut lengths: Vec<c_int> = vec![0; self.size()];
        // SAFETY: there is room for one number from each rank.
        unsafe {
            let int = ffi::RSMPI_INT32_T;
            call!(MPI_Allgather(
                (&raw const length).cast(),
                1,
                int,
                lengths.as_mut_ptr().cast(),
                1,
                int,
                self.raw
            ))
        }?;
        let mut starts: Vec<c_int> = vec![0];
        for (rank, length) in lengths.iter().enumerate() {
            starts.push(starts[rank].checked_add(*length).filter(|_| *length >= 0).ok_or_else(too_long)?);
        }
        let mut all = vec![0u8; starts[self.size()] as usize];
        // SAFETY: each rank's range lies in `all`, and has the length that it sent.
        unsafe {
            let (byte, mine, all) = (ffi::RSMPI_UINT8_T, message.as_ptr().cast(), all.as_mut_ptr().cast());
            call!(MPI_Allgatherv(mine, length, byte, all, lengths.as_ptr(), starts.as_ptr(), byte, self.raw))
        }?;
        Ok(starts.windows(2).map(|range| all[range[0] as usize..range[1] as usize].to_vec()).collect())
    }
}
