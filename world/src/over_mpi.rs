//! The transport over MPI.

use crate::Result;
use crate::channel::{Channel, Deadline, failure};
use crate::launcher::{Job, invalid};
use mpi::ffi;
use std::ffi::{c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};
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

/// The tag of the empty message that a rank sends to all others when its world has failed.
const LEFT: c_int = 1;
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

fn check_running() -> io::Result<()> {
    let mut finalized = 0;
    // SAFETY: the pointer is valid, and the call is allowed at any time and from any thread.
    unsafe { call!(MPI_Finalized(&mut finalized)) }?;
    if finalized == 0 { Ok(()) } else { Err(io::Error::other("MPI has been finalized")) }
}

/// Finalizing waits for all ranks. A rank that failed skips it, and the launcher then ends the others.
extern "C" fn finalize_after_success(status: c_int, _: *mut c_void) {
    if status == 0 && !HAS_FAILED.load(Ordering::Relaxed) && check_running().is_ok() {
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

impl Mpi {
    pub fn rank(&self) -> usize {
        self.rank as usize
    }

    pub fn size(&self) -> usize {
        self.size as usize
    }

    fn check_usable(&self) -> io::Result<()> {
        if self.only_on.is_some_and(|thread| thread != thread::current().id()) {
            return Err(wrong_thread());
        }
        check_running()
    }

    /// Whether the request is complete, and else a rank that has left.
    fn test(&self, request: &mut ffi::MPI_Request) -> io::Result<(bool, Option<c_int>)> {
        let (mut is_done, mut has_left, mut status) = (0, 0, MaybeUninit::<ffi::MPI_Status>::zeroed());
        // SAFETY: the request is active, the pointers are valid, and a status is plain data.
        unsafe {
            call!(MPI_Test(request, &mut is_done, status.as_mut_ptr()))?;
            if is_done == 0 {
                call!(MPI_Iprobe(ffi::RSMPI_ANY_SOURCE, LEFT, self.raw, &mut has_left, status.as_mut_ptr()))?;
            }
            Ok((is_done != 0, (has_left != 0).then(|| status.assume_init().MPI_SOURCE)))
        }
    }

    /// Runs the collective that `start` begins on the heap memory of `buffers`. A collective cannot be cancelled,
    /// so they are leaked unless it completes.
    fn complete<B>(
        &self,
        mut buffers: B,
        deadline: Deadline,
        start: impl FnOnce(&mut B, &mut ffi::MPI_Request) -> io::Result<()>,
    ) -> Result<B> {
        // SAFETY: the value is a constant.
        let (mut request, began) = (unsafe { ffi::RSMPI_REQUEST_NULL }, Instant::now());
        let outcome = start(&mut buffers, &mut request).map_err(failure).and_then(|()| {
            loop {
                match self.test(&mut request).map_err(failure)? {
                    (true, _) => return Ok(()),
                    _ if deadline.has_passed() => return Err(deadline.expired("not all ranks called it")),
                    (_, Some(rank)) => return Err(failure(format!("rank {rank} has left after a failure"))),
                    // MPI moves data only while it is called, so the pause stays short.
                    _ if began.elapsed() > Duration::from_millis(100) => {
                        thread::sleep(Duration::from_micros(50))
                    }
                    _ => thread::yield_now(),
                }
            }
        });
        match outcome {
            Ok(()) => Ok(buffers),
            Err(error) => {
                mem::forget(buffers);
                Err(error)
            }
        }
    }
}

impl Channel for Mpi {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        self.check_usable().map_err(failure)?;
        let too_long = || failure("the messages are longer than MPI can count");
        let length = c_int::try_from(message.len()).map_err(|_| too_long())?;
        let buffers: (Vec<c_int>, Vec<c_int>) = (vec![length], vec![0; self.size()]);
        // SAFETY: there is room for one number from each rank, and `complete` keeps it while MPI needs it.
        let (_, lengths) = self.complete(buffers, deadline, |(mine, all), request| unsafe {
            let (int, mine, all) = (ffi::RSMPI_INT32_T, mine.as_ptr().cast(), all.as_mut_ptr().cast());
            call!(MPI_Iallgather(mine, 1, int, all, 1, int, self.raw, request))
        })?;
        let mut starts: Vec<c_int> = vec![0];
        for (rank, length) in lengths.iter().enumerate() {
            starts.push(starts[rank].checked_add(*length).filter(|_| *length >= 0).ok_or_else(too_long)?);
        }
        let buffers = (message.to_vec(), vec![0u8; starts[self.size()] as usize], lengths, starts);
        // SAFETY: each rank's range lies in `all` and has the length that it sent; `complete` keeps all four.
        let (_, all, _, starts) =
            self.complete(buffers, deadline, |(mine, all, lengths, starts), request| unsafe {
                let (byte, mine, all) = (ffi::RSMPI_UINT8_T, mine.as_ptr().cast(), all.as_mut_ptr().cast());
                call!(MPI_Iallgatherv(
                    mine,
                    length,
                    byte,
                    all,
                    lengths.as_ptr(),
                    starts.as_ptr(),
                    byte,
                    self.raw,
                    request
                ))
            })?;
        Ok(starts.windows(2).map(|range| all[range[0] as usize..range[1] as usize].to_vec()).collect())
    }

    fn leave(&mut self) {
        HAS_FAILED.store(true, Ordering::Relaxed);
        if self.check_usable().is_err() {
            return;
        }
        for rank in (0..self.size).filter(|rank| *rank != self.rank) {
            // SAFETY: MPI may be called here, and an empty message has no buffer to outlive its request.
            let _ = unsafe {
                let mut request = ffi::RSMPI_REQUEST_NULL;
                call!(MPI_Isend(ptr::null(), 0, ffi::RSMPI_UINT8_T, rank, LEFT, self.raw, &mut request))
                    .and_then(|()| call!(MPI_Request_free(&mut request)))
            };
        }
    }
}
