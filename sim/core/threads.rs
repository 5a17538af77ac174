//! What the process's threads are doing, as `/proc` tells.

use crate::{lock, os};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{io, thread};

/// The name of each thread of the simulator's that only answers other processes or ends a wait in time.
const SERVANT: &str = "sim servant";

/// The calls in which a thread waits for descriptors: `poll`, `select`, `epoll_wait` and their kin.
const POLLS: &[u64] =
    if cfg!(target_arch = "aarch64") { &[22, 72, 73, 441] } else { &[7, 23, 232, 270, 271, 281, 441] };

/// The libraries in which MPI's own threads wait.
const MPI_PARTS: [&str; 4] = ["/libevent", "/libpmix", "/libopen-pal", "/libucs"];

pub fn servant() -> thread::Builder {
    thread::Builder::new().name(SERVANT.into())
}

static CALLERS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

struct Caller(Cell<u32>);

impl Drop for Caller {
    fn drop(&mut self) {
        if !crate::process::is_forked() {
            lock(&CALLERS).remove(&self.0.get());
        }
    }
}

/// This thread calls the vendor.
pub fn note_caller() {
    thread_local!(static CALLER: Caller = const { Caller(Cell::new(0)) });
    // It may be exiting.
    let _ = CALLER.try_with(|Caller(id)| {
        if id.get() == 0 {
            id.set(os::thread_id());
            lock(&CALLERS).insert(id.get());
        }
    });
}

pub struct Thread {
    pub id: u32,
    /// How often it has left a CPU.
    pub sleeps: u64,
    is_servant: bool,
    /// The system call that it sleeps in: the number, six arguments, the stack pointer and the address.
    call: Option<[u64; 9]>,
}

fn one(id: u32) -> Option<Thread> {
    let read = |file| {
        fs::read(format!("/proc/self/task/{id}/{file}")).map(|it| String::from_utf8_lossy(&it).into_owned())
    };
    let (call, status) = (read("syscall").unwrap_or_default(), read("status").ok()?);
    let number =
        |word: &str| word.strip_prefix("0x").map_or(word.parse(), |hex| u64::from_str_radix(hex, 16)).ok();
    let field =
        |name: &str| status.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().trim();
    Some(Thread {
        id,
        sleeps: ["voluntary_ctxt_switches:", "nonvoluntary_ctxt_switches:"]
            .iter()
            .filter_map(|it| number(field(it)))
            .sum(),
        is_servant: field("Name:") == SERVANT,
        call: Vec::from_iter(call.split_whitespace().map_while(number)).try_into().ok(),
    })
}

pub fn all() -> io::Result<Vec<Thread>> {
    let ids =
        fs::read_dir("/proc/self/task")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Ok(ids.filter_map(one).collect())
}

/// Words of this process's memory, which need not be mapped.
fn peek<const N: usize>(address: u64) -> Option<[u64; N]> {
    let mut words = [[0; 8]; N];
    File::open("/proc/self/mem").ok()?.read_at(words.as_flattened_mut(), address).ok()?;
    Some(words.map(u64::from_ne_bytes))
}

impl Thread {
    /// Whether it is the program's, and in a call that another process may end.
    pub fn may_be_listening(&self) -> bool {
        !self.is_servant
            && self.id != os::thread_id()
            && self.call.is_some_and(|call| call[0] != os::SYS_FUTEX as u64)
    }

    fn has_called_vendor(&self) -> bool {
        lock(&CALLERS).contains(&self.id)
    }

    /// Whether it is one of the simulator's servants or of MPI's, which never act for the program.
    pub fn is_bystander(&self, mappings: &[os::Mapped]) -> bool {
        let is_in_mpi = |address: &u64| {
            let holder = mappings.iter().find(|it| it.addresses.contains(&(*address as usize)));
            holder.is_some_and(|it| MPI_PARTS.iter().any(|part| it.name.contains(part)))
        };
        let waits_in_mpi = |[number, .., stack, _]: [u64; 9]| {
            POLLS.contains(&number) && peek::<24>(stack).is_some_and(|words| words.iter().any(is_in_mpi))
        };
        self.is_servant
            || self.id != std::process::id()
                && mappings.iter().any(|it| it.name.contains("/libmpi"))
                && self.call.is_some_and(waits_in_mpi)
                && !self.has_called_vendor()
    }

    /// Whether it sleeps until another thread of this process wakes it: on a lock or a condition, or in a join.
    /// A thread that has never called the vendor may have a timeout, if that is further off than `soon`.
    pub fn waits_for_a_thread(&self, mappings: &[os::Mapped], soon: Duration) -> bool {
        const PRIVATE: u64 = 128;
        const REAL_TIME: u64 = 256;
        const WAIT: u64 = 0;
        let Some([number, word, operation, _, timeout, ..]) = self.call else { return false };
        let is_shared = || mappings.iter().any(|it| it.is_shared && it.addresses.contains(&(word as usize)));
        let is_far_off = |[seconds]: [u64; 1]| {
            let now = match operation & REAL_TIME {
                0 => Duration::from_nanos(os::now()),
                _ => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            };
            // The plain wait's time is relative, and how much of it is left is not known.
            operation & 0x7F != WAIT && Duration::from_secs(seconds) > now + soon
        };
        number == os::SYS_FUTEX as u64
            && (operation & PRIVATE != 0 || !is_shared())
            && (timeout == 0 || !self.has_called_vendor() && peek(timeout).is_some_and(is_far_off))
    }
}
