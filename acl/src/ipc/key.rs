//! What names shared memory, and who may open it.

use crate::{Device, Error, PhysicalId, Result};
use ascend_build::hash::digest;
use std::ffi::c_char;
use std::fmt;
use std::str::FromStr;

/// The vendor's key: a C string, and zeros after it.
pub(super) type Name = [u8; NAME_BYTES];
pub(super) const NAME_BYTES: usize = 65;

/// Marks this layout of a key's bytes.
const MARK: [u8; 3] = *b"ak1";

/// Names an [exported](super::export) buffer to other processes.
///
/// Send it by any means, as [bytes](Self::to_bytes) or as text (`to_string` and `parse`). It carries the buffer's
/// size and a checksum, so a key that was cut short or mixed up with other data is refused. It does not carry the
/// element type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub(super) name: Name,
    pub(super) bytes: usize,
    pub(super) card: PhysicalId,
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    digest(bytes).to_le_bytes()
}

fn no_key(reason: impl fmt::Display) -> Error {
    Error::invalid(format!("this is no key of shared memory: {reason}"))
}

impl Key {
    /// The length of [`to_bytes`](Self::to_bytes).
    pub const BYTES: usize = MARK.len() + NAME_BYTES + 4 + 8 + 8;

    /// The size of the buffer's elements together.
    pub fn size_in_bytes(&self) -> usize {
        self.bytes
    }

    /// The card that the memory is on.
    pub fn physical_id(&self) -> PhysicalId {
        self.card
    }

    /// The key, for [`from_bytes`](Self::from_bytes) in another process.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let (card, size) = (self.card.get().to_le_bytes(), (self.bytes as u64).to_le_bytes());
        let body = [&MARK[..], &self.name, &card, &size].concat();
        let mut bytes = [0; Self::BYTES];
        bytes.copy_from_slice(&[&body[..], &checksum(&body)].concat());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. Anything else is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() != Self::BYTES {
            return Err(no_key(format_args!("it has {} bytes, not {}", bytes.len(), Self::BYTES)));
        }
        let read = || {
            let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
            let (name, rest) = body.strip_prefix(&MARK)?.split_first_chunk::<NAME_BYTES>()?;
            let (card, size) = rest.split_first_chunk()?;
            let size = isize::try_from(u64::from_le_bytes(size.try_into().ok()?)).ok()?;
            let card = PhysicalId::new(u32::from_le_bytes(*card));
            name.ends_with(&[0]).then_some(Self { name: *name, bytes: size as usize, card })
        };
        read().ok_or_else(|| no_key("it is damaged, or did not come from `Key::to_bytes`"))
    }

    /// The vendor's own key, a C string that lives as long as this does.
    pub fn as_raw(&self) -> *const c_char {
        self.name.as_ptr().cast()
    }
}

/// Hexadecimal digits, which are safe in an argument, a variable or a line of a file.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Space around the key is ignored.
impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits: Option<Vec<u32>> = text.trim().chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 2 * Self::BYTES);
        let digits =
            digits.ok_or_else(|| no_key(format_args!("it is not {} hexadecimal digits", 2 * Self::BYTES)))?;
        Self::from_bytes(&digits.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect::<Vec<_>>())
    }
}

/// It leaves out what opens the memory, so that logs do not hand it on.
impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key")
            .field("bytes", &self.bytes)
            .field("card", &self.card.get())
            .finish_non_exhaustive()
    }
}

/// A process as the driver knows it. In a container that is not what [`std::process::id`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProcessId(i32);

impl ProcessId {
    /// This process, which has `device` open.
    #[doc(alias = "aclrtDeviceGetBareTgid")]
    pub fn current(device: &Device) -> Result<Self> {
        let mut id = 0;
        // SAFETY: the pointer is valid.
        device.with_current(|| unsafe { call!(aclrtDeviceGetBareTgid(&mut id)) })?;
        Ok(Self(id))
    }

    /// The number to send to an exporter.
    pub const fn as_raw(self) -> i32 {
        self.0
    }

    /// From what [`as_raw`](Self::as_raw), or `aclrtDeviceGetBareTgid`, gave in another process.
    pub const fn from_raw(id: i32) -> Self {
        Self(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key() -> Key {
        let mut name = [0; NAME_BYTES];
        name[..64].fill(b'k');
        Key { name, bytes: 5 << 32, card: PhysicalId::new(7) }
    }

    #[test]
    fn a_key_survives_as_bytes_and_as_text() {
        assert_eq!(Key::from_bytes(&key().to_bytes()).unwrap(), key());
        assert_eq!(format!(" {}\n", key()).parse::<Key>().unwrap(), key());
    }

    #[test]
    fn every_damage_is_noticed() {
        for bit in 0..Key::BYTES * 8 {
            let mut bytes = key().to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Key::from_bytes(&bytes).unwrap_err().to_string().contains("damaged"), "{bit}");
        }
        assert!(Key::from_bytes(&[0; 65]).unwrap_err().to_string().contains("65 bytes"));
        for text in ["", "é", &key().to_string()[1..]] {
            assert!(text.parse::<Key>().unwrap_err().to_string().contains("hexadecimal"), "{text}");
        }
    }

    #[test]
    fn a_good_checksum_does_not_excuse_an_endless_name_or_size() {
        for forged in [Key { name: [b'k'; NAME_BYTES], ..key() }, Key { bytes: usize::MAX, ..key() }] {
            assert!(Key::from_bytes(&forged.to_bytes()).is_err());
        }
    }
}
