//! From a path to bytes, and from bytes to text.

use super::report::Refusal;
use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;

const MOST_BYTES: u64 = 256 << 20;

fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes > MOST_BYTES {
        return Err(Refusal::Faulty(format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20)));
    }
    Ok(())
}

fn check_file(metadata: Metadata) -> Result<(), Refusal> {
    let what = match metadata.file_type() {
        kind if kind.is_file() => return check_size(metadata.len()),
        kind if kind.is_dir() => "a directory",
        kind if kind.is_fifo() => "a pipe",
        kind if kind.is_socket() => "a socket",
        _ => "a device",
    };
    Err(Refusal::Faulty(format!("it is {what}: name a regular file, such as hccl.json")))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Refusal> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound if !path.as_os_str().is_empty() => {
            Refusal::Unfinished("there is no such file".into())
        }
        io::ErrorKind::StaleNetworkFileHandle => Refusal::Unfinished("it is being replaced".into()),
        _ => Refusal::Faulty(format!("it cannot be read: {error}")),
    };
    // Opening a device may have effects, and opening a pipe that has just taken the file's place would block.
    check_file(fs::metadata(path).map_err(failed)?)?;
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).map_err(failed)?;
    check_file(file.metadata().map_err(failed)?)?;
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// UTF-8 stays as it is, with its byte-order mark, which HCCL skips and the 950's checksum counts.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    check_size(bytes.len() as u64)?;
    let cut = || Refusal::Unfinished("it ends in the middle of a character".into());
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => (rest, u16::from_be_bytes),
        [0xFE | 0xFF] => return Err(cut()),
        _ => {
            return str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
                let line = 1 + bytes[..error.valid_up_to()].iter().filter(|byte| **byte == b'\n').count();
                let faulty = |_| Refusal::Faulty(format!("line {line} is not UTF-8: save the file as UTF-8"));
                error.error_len().map_or_else(cut, faulty)
            });
        }
    };
    let (units, []) = rest.as_chunks() else { return Err(cut()) };
    if units.last().is_some_and(|last| (0xD800..0xDC00).contains(&unit(*last))) {
        return Err(cut());
    }
    let text = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.map(Cow::Owned).map_err(|_| Refusal::Faulty("it is not valid UTF-16: save the file as UTF-8".into()))
}
