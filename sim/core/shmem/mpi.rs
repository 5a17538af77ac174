//! The process's real MPI, which is Open MPI or one with MPICH's interface.

use super::exports::NOW;
use super::{INNER_ERROR, INVALID_VALUE};
use crate::os::{dlopen, dlsym};
use crate::report::misuse;
use crate::status::{Status, failure};
use std::ffi::{CStr, c_void};

const GLOBAL: i32 = 0x100;
const NO_LOAD: i32 = 4;
const FILES: [&CStr; 3] = [c"libmpi.so.40", c"libmpi.so.12", c"libmpich.so.12"];

/// MPICH's handles are `int`s. On both processors those are passed like the low half of a word.
const MPICH_WORLD: usize = 0x4400_0000;
const MPICH_BYTE: usize = 0x4c00_010d;

/// A handle from `dlopen`, or 0 for all that the process has loaded globally.
#[derive(Clone, Copy)]
struct Library(usize);

impl Library {
    /// One that is loaded already wins. Otherwise one is loaded, as it is by the vendor's plugin.
    fn find() -> Option<Self> {
        // The real plugin is built for one MPI. This one takes MPICH first under MPICH's launcher.
        let mut files = FILES;
        files.rotate_left(std::env::var_os("PMI_RANK").is_some().into());
        let open = |flags| {
            // SAFETY: the names are C strings.
            files
                .into_iter()
                .map(move |file| unsafe { dlopen(file.as_ptr(), flags) } as usize)
                .filter(|it| *it != 0)
        };
        let all = [0].into_iter().chain(open(NOW | NO_LOAD)).chain(open(NOW | GLOBAL));
        all.map(Self).find(|library| library.symbol(c"MPI_Comm_dup").is_some())
    }

    fn symbol(self, name: &CStr) -> Option<usize> {
        // SAFETY: the handle is the default one or is never closed, and the name is a C string.
        Some(unsafe { dlsym(self.0 as *mut c_void, name.as_ptr()) } as usize).filter(|address| *address != 0)
    }

    /// An object of Open MPI. The program's copy of it, if it has one, is the one in use.
    fn object(self, name: &CStr) -> Option<usize> {
        self.symbol(name).map(|own| Self(0).symbol(name).unwrap_or(own))
    }

    /// # Safety
    ///
    /// `arguments` must be valid for the function, which takes at most five integers or pointers.
    unsafe fn call(self, name: &CStr, arguments: &[usize]) -> Status {
        type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize) -> i32;
        let address = self.symbol(name).ok_or_else(|| failure(INNER_ERROR, format!("MPI lacks {name:?}")))?;
        let [a, b, c, d, e] = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
        // SAFETY: the caller's condition. All five go in registers, where spare ones are ignored.
        let code = unsafe { std::mem::transmute::<usize, Function>(address)(a, b, c, d, e) };
        require!(code == 0, INNER_ERROR, "{name:?} failed with {code}");
        Ok(())
    }

    /// `MPI_Initialized` or `MPI_Finalized`.
    fn is(self, name: &CStr) -> Status<bool> {
        let mut flag = 0i32;
        // SAFETY: both take a pointer to an `int`.
        unsafe { self.call(name, &[&raw mut flag as usize]) }.map(|()| flag != 0)
    }
}

/// A duplicate of the program's communicator.
pub struct Mpi {
    library: Library,
    comm: usize,
    /// The plugin initialised MPI, and so finalises it.
    is_owner: bool,
    pub rank: i32,
    pub size: i32,
}

impl Mpi {
    /// # Safety
    ///
    /// `comm` must be 0 or the address of an `MPI_Comm`.
    pub unsafe fn start(comm: usize) -> Status<Self> {
        let library =
            Library::find().ok_or_else(|| failure(INVALID_VALUE, "the MPI plugin finds no MPI library"))?;
        if library.is(c"MPI_Finalized")? {
            return Err(misuse(INNER_ERROR, "MPI was finalised; the real library aborts".into()));
        }
        let is_owner = !library.is(c"MPI_Initialized")?;
        let (mut copy, mut rank, mut size) = (0usize, 0i32, 0i32);
        // SAFETY: the caller's condition, and each call has the arguments that MPI documents.
        unsafe {
            let source = match (comm, library.object(c"ompi_mpi_comm_world")) {
                (0, world) => world.unwrap_or(MPICH_WORLD),
                (_, Some(_)) => *(comm as *const usize),
                (_, None) => *(comm as *const u32) as usize,
            };
            if is_owner {
                library.call(c"MPI_Init", &[0, 0])?;
            }
            library.call(c"MPI_Comm_dup", &[source, &raw mut copy as usize])?;
            library.call(c"MPI_Comm_rank", &[copy, &raw mut rank as usize])?;
            library.call(c"MPI_Comm_size", &[copy, &raw mut size as usize])?;
        }
        Ok(Self { library, comm: copy, is_owner, rank, size })
    }

    /// Gives every rank the word of rank 0.
    pub fn broadcast(&self, mut word: u64) -> Status<u64> {
        let byte = self.library.object(c"ompi_mpi_byte").unwrap_or(MPICH_BYTE);
        // SAFETY: the buffer has 8 bytes, and the communicator is live.
        unsafe { self.library.call(c"MPI_Bcast", &[&raw mut word as usize, 8, byte, 0, self.comm]) }?;
        Ok(word)
    }

    pub fn barrier(&self) -> Status {
        if self.library.is(c"MPI_Finalized")? {
            return Err(misuse(
                INNER_ERROR,
                "MPI was finalised before SHMEM; the real library aborts".into(),
            ));
        }
        // SAFETY: the communicator is live.
        unsafe { self.library.call(c"MPI_Barrier", &[self.comm]) }
    }

    pub fn abort(&self, status: i32) -> Status {
        // SAFETY: it takes a communicator and an `int`.
        unsafe { self.library.call(c"MPI_Abort", &[self.comm, status as usize]) }
    }

    /// Unless the plugin initialised MPI, the duplicate is leaked, as the vendor's is.
    pub fn finish(&self) -> Status {
        if !self.is_owner || self.library.is(c"MPI_Finalized")? {
            return Ok(());
        }
        let mut comm = self.comm;
        // SAFETY: the communicator is live, and is not used once MPI is finalised.
        unsafe {
            self.library.call(c"MPI_Comm_free", &[&raw mut comm as usize])?;
            self.library.call(c"MPI_Finalize", &[])
        }
    }
}
