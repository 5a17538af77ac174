//! Wrappers that note each return from a library function that may bring a message from another process.

use super::{barriers, hear, pages};
use crate::order::mail;
use crate::os::dlsym;
use crate::stall::mpi;
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

unsafe extern "C" {
    #[link_name = "__errno_location"]
    safe fn errno() -> &'static Cell<i32>;
}

type Word = usize;

/// Stands for any function of at most 12 integers or pointers. A thread may be cancelled inside it.
type Function = unsafe extern "C-unwind" fn(
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
    Word,
) -> Word;

pub struct Hook {
    pub name: &'static str,
    pub wrapper: Function,
    /// The function itself, or 0.
    pub target: &'static AtomicUsize,
}

/// Each group is what to do around the call, and the functions' names.
macro_rules! hooks {
    ($($around:ident: $($name:literal)*;)*) => {[$($({
        static TARGET: AtomicUsize = AtomicUsize::new(0);
        unsafe extern "C-unwind" fn wrapper(
            a: Word, b: Word, c: Word, d: Word, e: Word, f: Word, g: Word, h: Word, i: Word, j: Word, k: Word, l: Word,
        ) -> Word {
            // SAFETY: the target is set before any table points here, and it ignores the words that it does not take.
            $around([a, b, c, d], || unsafe {
                std::mem::transmute::<usize, Function>(TARGET.load(SeqCst))(a, b, c, d, e, f, g, h, i, j, k, l)
            })
        }
        Hook { name: $name, wrapper, target: &TARGET }
    },)*)*]};
}

pub static HOOKS: &[Hook] = &hooks! {
    receives: "read" "__read_chk" "readv" "pread" "pread64" "eventfd_read" "recv" "__recv_chk" "recvfrom"
        "__recvfrom_chk" "recvmsg" "recvmmsg" "accept" "accept4" "connect"
        "epoll_wait" "epoll_pwait" "fread" "__fread_chk" "fgets" "__fgets_chk" "getline" "getdelim"
        "__getdelim" "fgetc" "getc" "getchar" "__uflow" "__isoc99_fscanf" "__isoc99_scanf" "__isoc23_fscanf"
        "__isoc23_scanf" "open" "open64" "__open_2" "__open64_2" "openat" "openat64" "fopen" "fopen64" "shm_open"
        "access" "faccessat" "stat" "stat64" "lstat" "lstat64" "fstat" "fstat64" "fstatat" "fstatat64" "statx"
        "__xstat" "__xstat64" "__lxstat" "__lxstat64" "__fxstat" "__fxstat64" "readdir" "readdir64" "readlink" "realpath" "__realpath_chk" "opendir" "scandir" "scandir64" "glob"
        "glob64" "lseek" "lseek64" "fseek" "ftell" "ioctl" "mkdir"
        "rmdir" "rename" "link" "unlink" "remove" "flock" "lockf" "lockf64" "fcntl" "fcntl64" "wait" "waitpid" "wait4"
        "waitid" "system" "pclose" "kill" "pause" "sigsuspend" "sigwait" "sigwaitinfo" "sigtimedwait" "msgrcv"
        "semop" "semtimedop" "mq_receive" "mq_timedreceive";
    polls: "poll" "__poll_chk" "ppoll";
    selects: "select" "pselect";
    semaphore: "sem_wait";
    sleeps: "sleep" "usleep" "nanosleep" "clock_nanosleep";
    meets: "MPI_Bcast" "MPI_Allreduce" "MPI_Allgather" "MPI_Recv" "MPI_Sendrecv" "MPI_Wait" "MPI_Waitall";
    thread_barrier: "pthread_barrier_wait";
    mpi_barrier: "MPI_Barrier";
    mpi_end: "MPI_Finalize";
    maps: "mmap" "mmap64";
    attaches: "shmat" "sem_open";
    unmaps: "munmap" "mremap" "shmdt" "sem_close";
};

/// A call's first arguments.
type Words = [Word; 4];

/// Gives `around` the call, and leaves `errno` as that set it.
fn keeping_errno(call: impl FnOnce() -> Word, around: impl FnOnce(&mut dyn FnMut())) -> Word {
    let (mut call, mut outcome) = (Some(call), (0, errno().get()));
    around(&mut || {
        errno().set(outcome.1);
        outcome = (call.take().map_or(0, |call| call()), errno().get());
    });
    errno().set(outcome.1);
    outcome.0
}

fn receives(_: Words, call: impl FnOnce() -> Word) -> Word {
    let result = call();
    if !barriers::is_inside() {
        hear();
    }
    result
}

/// A page that was touched before it tells nothing of what happens during it.
fn sleeps(_: Words, call: impl FnOnce() -> Word) -> Word {
    keeping_errno(call, |call| {
        if !barriers::is_inside() && pages::were_touched() {
            hear();
        }
        call();
    })
}

/// With no descriptors it is a sleep.
fn polls(words: Words, call: impl FnOnce() -> Word) -> Word {
    if words[1] == 0 { sleeps(words, call) } else { receives(words, call) }
}

fn selects(words: Words, call: impl FnOnce() -> Word) -> Word {
    if words[0] as i32 == 0 { sleeps(words, call) } else { receives(words, call) }
}

/// One that is private touches no shared page. Python's locks are such.
fn semaphore(_: Words, call: impl FnOnce() -> Word) -> Word {
    keeping_errno(call, |call| {
        call();
        if pages::were_touched() {
            hear();
        }
    })
}

/// The pages that these touch would tell of them too, but only at the next vendor call.
fn meets(_: Words, call: impl FnOnce() -> Word) -> Word {
    keeping_errno(call, |call| {
        call();
        pages::were_touched();
        hear();
    })
}

fn thread_barrier(words: Words, call: impl FnOnce() -> Word) -> Word {
    // SAFETY: the call takes a barrier, whose third and fourth words the C library sets once.
    let [size, is_shared] = unsafe { (words[0] as *const [u32; 2]).add(1).read() };
    if is_shared == 0 {
        call()
    } else {
        keeping_errno(call, |call| barriers::pass(mail::key(words[0]), size.into(), call))
    }
}

fn mpi_barrier(words: Words, call: impl FnOnce() -> Word) -> Word {
    const WORLD_OF_MPICH: Word = 0x4400_0000;
    // SAFETY: the name is a C string, and null is the global scope.
    let world: *mut c_void = unsafe { dlsym(std::ptr::null_mut(), c"ompi_mpi_comm_world".as_ptr()) };
    let is_world = words[0] == world.addr() || words[0] as u32 as Word == WORLD_OF_MPICH;
    let call = || keeping_errno(call, |call| mpi::wait_in("MPI_Barrier", call));
    let Some(size) = mpi::world_size().filter(|_| is_world) else { return meets(words, call) };
    let job = std::env::var_os("PMIX_NAMESPACE").ok_or_else(std::os::unix::process::parent_id);
    keeping_errno(call, |call| barriers::pass(mail::key(job), size as u64, call))
}

fn mpi_end(words: Words, call: impl FnOnce() -> Word) -> Word {
    receives(words, || keeping_errno(call, |call| mpi::wait_in("MPI_Finalize", call)))
}

fn maps(words: Words, call: impl FnOnce() -> Word) -> Word {
    const SHARED: Word = 0x1;
    if words[3] & SHARED == 0 { call() } else { attaches(words, call) }
}

fn attaches(_: Words, call: impl FnOnce() -> Word) -> Word {
    let result = call();
    pages::note_new();
    result
}

fn unmaps(words: Words, call: impl FnOnce() -> Word) -> Word {
    keeping_errno(call, |call| pages::while_unmapping(words[0], call))
}
