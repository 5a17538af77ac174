//! Reads what a shared library needs and names, without loading it. Not a public interface.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// 64-bit and little-endian, as both kinds of host are.
const MAGIC: &[u8] = b"\x7fELF\x02\x01";
const SECTION_SIZE: usize = 64;
const SHT_DYNAMIC: u64 = 6;
const DT_NEEDED: u64 = 1;

/// A library's dynamic section.
#[derive(Debug)]
pub struct Dynamic {
    /// The file names of the libraries that it links.
    pub needed: Vec<String>,
    /// The names of its dynamic symbols, among others.
    strings: String,
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<u64> {
    Some(bytes.get(at..at + size)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

impl Dynamic {
    /// Gives `None` for a file that cannot be read or is no such library.
    pub fn read(library: &Path) -> Option<Self> {
        let mut file = File::open(library).ok()?;
        let mut part = |start: u64, size: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(start))
                .and_then(|_| (&file).take(size).read_to_end(&mut bytes))
                .ok()?;
            Some(bytes)
        };
        let header = part(0, 64).filter(|header| header.starts_with(MAGIC))?;
        let sections = part(number(&header, 40, 8)?, number(&header, 60, 2)? * SECTION_SIZE as u64)?;
        let mut sections = sections.chunks_exact(SECTION_SIZE);
        let dynamic = sections.clone().find(|section| number(section, 4, 4) == Some(SHT_DYNAMIC))?;
        let strings = sections.nth(number(dynamic, 40, 4)? as usize)?;
        let mut contents = |section| part(number(section, 24, 8)?, number(section, 32, 8)?);
        let (entries, strings) = (contents(dynamic)?, contents(strings)?);
        let name = |entry| {
            let name = strings.get(number(entry, 8, 8)? as usize..)?.split(|&byte| byte == 0).next()?;
            String::from_utf8(name.into()).ok()
        };
        let needed = entries.chunks_exact(16).filter(|entry| number(entry, 0, 8) == Some(DT_NEEDED));
        Some(Self {
            needed: needed.filter_map(name).collect(),
            strings: String::from_utf8_lossy(&strings).into(),
        })
    }

    /// Whether `text` is part of a symbol's name.
    pub(crate) fn mentions(&self, text: &str) -> bool {
        self.strings.contains(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{env, fs};

    #[test]
    fn a_program_needs_the_c_library_and_a_damaged_one_gives_nothing() {
        let program = env::current_exe().unwrap();
        assert!(Dynamic::read(&program).unwrap().needed.iter().any(|name| name.starts_with("libc.so")));
        let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), fs::read(program).unwrap());
        for damaged in [&bytes[..0], &bytes[..50], &bytes[..4096], &[MAGIC, &[0xff; 200]].concat()] {
            fs::write(&file, damaged).unwrap();
            assert!(Dynamic::read(file.path()).is_none());
        }
    }
}
