//! A world's collectives.

use super::World;
use crate::channel::{Deadline, failure};
use crate::{Error, ErrorKind, MOST_BYTES, Result};
use acl::__private::bytes_of;
use acl::{Pod, bytemuck};

impl World {
    /// Waits until every rank has called it. It does not wait for any device.
    pub fn barrier(&self) -> Result<()> {
        self.exchange("barrier", &[]).map(drop)
    }

    /// Overwrites `data` with the root's, which has the same length.
    pub fn broadcast<T: Pod>(&self, data: &mut [T], root: usize) -> Result<()> {
        let call = format!("broadcast of {} from rank {root}", describe(data));
        let total = size_of_val(data);
        let all = self
            .exchange(&call, if root == self.rank() && total <= MOST_BYTES { bytes_of(data) } else { &[] })?;
        self.check_limit(&call, total)?;
        let no_root = || {
            self.error(ErrorKind::InvalidArgument, format!("{call}: there are only {} ranks", self.size()))
        };
        self.unpack(all.get(root).ok_or_else(no_root)?, data)
    }

    /// Returns all ranks' `data`, one after another in rank order. All have the same length.
    pub fn all_gather<T: Pod>(&self, data: &[T]) -> Result<Vec<T>> {
        self.gather_as(&format!("all_gather of {}", describe(data)), data)
    }

    /// Each rank's record, for a call of this crate's own.
    pub(crate) fn records<T: Pod>(&self, call: &str, record: T) -> Result<Vec<T>> {
        self.gather_as(call, &[record])
    }

    fn gather_as<T: Pod>(&self, call: &str, data: &[T]) -> Result<Vec<T>> {
        let total = size_of::<T>().max(1).saturating_mul(data.len()).saturating_mul(self.size());
        let all = self.exchange(call, if total <= MOST_BYTES { bytes_of(data) } else { &[] })?;
        self.check_limit(call, total)?;
        let mut gathered = vec![T::zeroed(); data.len() * self.size()];
        all.iter()
            .zip(gathered.chunks_mut(data.len().max(1)))
            .try_for_each(|(bytes, part)| self.unpack(bytes, part))?;
        Ok(gathered)
    }

    /// Each message starts with a line that describes the call. Ranks check their arguments only after the
    /// exchange, so that a mistake on one never leaves the others waiting.
    fn exchange(&self, call: &str, payload: &[u8]) -> Result<Vec<Vec<u8>>> {
        let line = format!("{call}\n");
        let mut all = self.gather(call, &[line.as_bytes(), payload].concat())?;
        for (rank, message) in all.iter_mut().enumerate() {
            if !message.starts_with(line.as_bytes()) {
                let theirs: Vec<_> =
                    message.iter().copied().take_while(|byte| *byte != b'\n').take(100).collect();
                let problem = format!(
                    "the ranks disagree: this one calls {call}, and rank {rank} calls {}",
                    theirs.escape_ascii()
                );
                return Err(self.error(ErrorKind::Communication, problem));
            }
            message.drain(..line.len());
        }
        Ok(all)
    }

    fn gather(&self, call: &str, message: &[u8]) -> Result<Vec<Vec<u8>>> {
        let deadline = Deadline::after(self.limit);
        let describe =
            |error: Error| error.prefixed(format_args!("{call} failed")).at(Some(self.rank()), None);
        self.channel.with(deadline, describe, |channel| match channel.all_gather(message, deadline)? {
            all if all.len() == self.size() => Ok(all),
            all => Err(failure(format!(
                "the transport returned {} messages for {} ranks",
                all.len(),
                self.size()
            ))),
        })
    }

    fn check_limit(&self, call: &str, bytes: usize) -> Result<()> {
        if bytes <= MOST_BYTES {
            return Ok(());
        }
        Err(self.error(
            ErrorKind::InvalidArgument,
            format!("{call} is above the limit of 1 GiB; send it in pieces"),
        ))
    }

    fn unpack<T: Pod>(&self, bytes: &[u8], data: &mut [T]) -> Result<()> {
        if bytes.len() != size_of_val(data) {
            let problem =
                format!("the transport delivered {} bytes instead of {}", bytes.len(), size_of_val(data));
            return Err(self.error(ErrorKind::Communication, problem));
        }
        if !bytes.is_empty() {
            bytemuck::cast_slice_mut(data).copy_from_slice(bytes);
        }
        Ok(())
    }

    fn error(&self, kind: ErrorKind, message: String) -> Error {
        Error::new(kind, message).at(Some(self.rank()), None)
    }
}

fn describe<T>(data: &[T]) -> String {
    format!("{} x {} bytes", data.len(), size_of::<T>())
}
