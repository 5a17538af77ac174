//! A context's events, which are kept to be recorded again.

use super::{Context, Handle};
use crate::Result;
use std::ptr;

impl Context {
    /// The context must be current.
    pub fn take_event(&self, timed: bool) -> Result<Handle> {
        let spare = self.spare_events[usize::from(timed)].lock().pop();
        spare.map_or_else(|| self.new_event(timed), Ok)
    }

    /// The context must be current.
    pub fn new_event(&self, timed: bool) -> Result<Handle> {
        let mut event = ptr::null_mut();
        let flags = acl_sys::ACL_EVENT_SYNC | if timed { acl_sys::ACL_EVENT_TIME_LINE } else { 0 };
        // Of the vendor's three kinds of event, only this one may be captured, or recorded again with no reset.
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtCreateEventExWithFlag(&mut event, flags)) }?;
        Ok(Handle(event))
    }

    pub fn return_event(&self, event: Handle, timed: bool) {
        if !self.is_gone() {
            self.spare_events[usize::from(timed)].lock().push(event);
        }
    }
}
