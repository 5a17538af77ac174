//! The names that communicators are given.

use crate::Result;
use crate::call::Raw;
use crate::status::invalid;
use acl::__private::lock;
use acl::Device;
use std::collections::BTreeSet;
use std::sync::Mutex;

static TAKEN: Mutex<BTreeSet<(usize, String)>> = Mutex::new(BTreeSet::new());

/// Keeps a name from being used twice on a device. HCCL refuses that on one rank, and leaves the others waiting.
pub struct Name((usize, String));

impl Name {
    pub fn take(name: &str, device: &Device) -> Result<Self> {
        let key = (device.index(), name.to_owned());
        if lock(&TAKEN).insert(key.clone()) {
            return Ok(Self(key));
        }
        let problem = format!(
            "a communicator of this device is named {name:?} already. A dropped one keeps its name until its streams \
             are synchronized, and its graphs and the communicators split from it are dropped"
        );
        Err(invalid(problem))
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        lock(&TAKEN).remove(&self.0);
    }
}

/// The name that HCCL knows a communicator by.
///
/// # Safety
///
/// It is alive.
pub unsafe fn of(comm: Raw) -> Result<String> {
    let mut name = [0u8; hccl_sys::COMM_NAME_MAX_LENGTH as usize];
    // SAFETY: the caller's condition, and the array has the room that the vendor asks for.
    unsafe { call!(HcclGetCommName(comm.0, name.as_mut_ptr().cast())) }?;
    Ok(String::from_utf8_lossy(name.split(|byte| *byte == 0).next().unwrap_or_default()).into())
}
