//! `HcclCommConfig`, and the variables that it overrides.

use super::seconds;
use crate::status::Status;
use std::time::Duration;

#[derive(Clone)]
pub struct Settings {
    /// A communicator takes twice this.
    pub buffer_bytes: usize,
    /// How long a stream waits for its peers. "For ever" is 136 years.
    pub exec_timeout: Duration,
}

pub fn settings() -> Status<Settings> {
    let limit = seconds("HCCL_EXEC_TIMEOUT", 1836, 0..=i32::MAX as u64)?;
    let megabytes = seconds("HCCL_BUFFSIZE", 200, 1..=u32::MAX.into())?.as_secs() as usize;
    let exec_timeout = if limit.is_zero() { Duration::from_secs(u32::MAX.into()) } else { limit };
    Ok(Settings { buffer_bytes: megabytes << 20, exec_timeout })
}
