//! Mappings, and the files behind them.

use std::ffi::{c_char, c_void};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};

/// How `/proc` starts the name of each [`memory_file`].
pub const MEMORY_FILE: &str = "/memfd:ascend-sim";

unsafe extern "C" {
    fn mmap(
        address: *mut c_void,
        length: usize,
        protection: i32,
        flags: i32,
        fd: i32,
        offset: i64,
    ) -> *mut c_void;
    fn munmap(address: usize, length: usize) -> i32;
    pub fn mincore(address: usize, length: usize, pages: *mut u8) -> i32;
    safe fn getpagesize() -> i32;
    pub fn madvise(address: usize, length: usize, advice: i32) -> i32;
    fn memfd_create(name: *const c_char, flags: u32) -> i32;
}

/// Pages that cost nothing until they are touched.
pub struct Mapping {
    pub address: usize,
    pub length: usize,
}

impl Mapping {
    pub fn private(length: usize) -> io::Result<Self> {
        // SAFETY: the kernel chooses the address, so nothing is replaced.
        Ok(Self { address: unsafe { map(0, length, None) }?, length })
    }

    pub fn shared(file: &File) -> io::Result<Self> {
        Self::part_of(file, 0, file.metadata()?.len() as usize)
    }

    pub fn part_of(file: &File, offset: usize, length: usize) -> io::Result<Self> {
        // SAFETY: the kernel chooses the address, so nothing is replaced.
        Ok(Self { address: unsafe { map(0, length, Some((file, offset))) }?, length })
    }

    /// Shows other pages at `addresses`: those of a file from an offset, or new private ones.
    pub fn replace(&self, addresses: Range<usize>, file: Option<(&File, usize)>) -> io::Result<()> {
        assert!(self.address <= addresses.start && addresses.end <= self.address + self.length);
        // SAFETY: the range is in this mapping, and it stays readable and writable.
        unsafe { map(addresses.start, addresses.len(), file) }.map(drop)
    }

    /// Gives private pages back and keeps the addresses.
    pub fn discard(&self) {
        const DONTNEED: i32 = 4;
        // SAFETY: the range is this mapping, and it stays readable and writable.
        unsafe { madvise(self.address, self.length, DONTNEED) };
    }

    /// Gives a file's pages back, for all who map them, and keeps the addresses.
    pub fn discard_shared(&self) {
        const REMOVE: i32 = 9;
        // SAFETY: the range is this mapping, and it stays readable and writable.
        unsafe { madvise(self.address, self.length, REMOVE) };
    }
}

/// # Safety
///
/// `address` must be 0, for the kernel to choose, or start `length` bytes that the caller may replace.
unsafe fn map(address: usize, length: usize, file: Option<(&File, usize)>) -> io::Result<usize> {
    const READ_WRITE: i32 = 0x1 | 0x2;
    const SHARED: i32 = 0x1;
    const PRIVATE_ANONYMOUS_NORESERVE: i32 = 0x2 | 0x20 | 0x4000;
    const FIXED: i32 = 0x10;
    let (flags, fd, offset) = match file {
        Some((file, offset)) => (SHARED, file.as_raw_fd(), offset as i64),
        None => (PRIVATE_ANONYMOUS_NORESERVE, -1, 0),
    };
    let flags = if address == 0 { flags } else { flags | FIXED };
    // SAFETY: the caller's condition.
    let address = unsafe { mmap(address as *mut c_void, length, READ_WRITE, flags, fd, offset) } as usize;
    if address == usize::MAX { Err(io::Error::last_os_error()) } else { Ok(address) }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping, whose users all hold it.
        unsafe { munmap(self.address, self.length) };
    }
}

/// A file with no name, which the kernel reclaims with its last user.
pub fn memory_file(length: usize) -> io::Result<File> {
    // SAFETY: the name is a C string. The flag is close-on-exec.
    let fd = unsafe { memfd_create(c"ascend-sim".as_ptr(), 1) };
    if fd < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new and ours.
    let file = unsafe { File::from_raw_fd(fd) };
    file.set_len(length as u64)?;
    Ok(file)
}

/// Tells a file from all others, in every process.
pub fn number_of(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| std::os::unix::fs::MetadataExt::ino(&metadata))
}

pub fn is_mapped(address: usize) -> bool {
    let page = page_size();
    // SAFETY: the call writes one byte for one page.
    unsafe { mincore(address / page * page, 1, &mut 0) == 0 }
}

pub fn page_size() -> usize {
    getpagesize() as usize
}

/// One of the process's mappings.
pub struct Mapped {
    pub addresses: Range<usize>,
    pub is_shared: bool,
    pub name: String,
}

pub fn mappings() -> io::Result<Vec<Mapped>> {
    let mapping = |line: &str| {
        let mut fields = line.splitn(6, ' ');
        let (start, end) = fields.next()?.split_once('-')?;
        let addresses = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let is_shared = fields.next()?.ends_with('s');
        Some(Mapped { addresses, is_shared, name: fields.nth(3).unwrap_or_default().trim().into() })
    };
    Ok(String::from_utf8_lossy(&std::fs::read("/proc/self/maps")?).lines().filter_map(mapping).collect())
}
