//! Destroying a communicator, once its work is done.

use crate::Error;
use crate::call::Raw;
use crate::custom::{Kin, Remains};
use crate::name::Name;
use crate::split::Family;
use crate::window::Windows;
use acl::__private::warn;
use hccl_sys::HCCL_E_AGAIN;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub struct Owner {
    /// `None` if it is borrowed.
    pub raw: Option<Raw>,
    pub windows: Arc<Windows>,
    /// A parent must outlast its children.
    pub family: Option<Family>,
    pub remains: Remains,
    pub kin: Arc<Kin>,
    pub strand: Box<dyn Fn(&Error) + Send>,
    pub _name: Option<Name>,
}

/// How long a destroy is repeated while another thread is in a raw call on the communicator.
const PAUSES: [Duration; 100] = [Duration::from_millis(10); 100];

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: `Tracked` drops this with the device current, when no call or queued work of ours uses the handle.
        unsafe { self.windows.close_all() };
        let Some(raw) = self.raw else { return self.remains.leak() };
        // SAFETY: as above, and `AGAIN` frees nothing.
        let destroy = || unsafe { call!(HcclCommDestroy(raw.0)) };
        let mut outcome = self.kin.end().and_then(|()| destroy());
        for pause in PAUSES {
            if outcome.as_ref().is_err_and(|error| error.code() == Some(HCCL_E_AGAIN as i32)) {
                thread::sleep(pause);
                outcome = destroy();
            }
        }
        if let Err(error) = outcome {
            // Closing the device would free its staging buffer, and the streams that its ancestors keep.
            (self.strand)(&error);
            warn(&error.prefixed("a dropped communicator leaks"));
            std::mem::forget(self.family.take());
            self.remains.leak();
        }
        self.remains.free();
    }
}
