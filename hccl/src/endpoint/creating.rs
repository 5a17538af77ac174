//! The vendor's call that makes a channel between endpoints, which differs in each release.

use super::Role;
use super::memory::Registered;
use crate::Result;
use crate::call::Raw;
use crate::custom::{Home, Kind, did_nothing};
use crate::topology::{Port, Protocol};
use acl::__private::{Kept, warn};
use acl::Device;
use acl::sys::Release;
use hccl_sys::*;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Arc;

/// It keeps all that the call needs, so any thread can make that.
pub struct Request {
    pub endpoint: Raw,
    pub kind: Kind,
    pub peer: Port,
    pub role: Role,
    pub tcp_port: u16,
    pub notifies: u32,
    pub needs: Needs,
}

/// What a channel keeps: the registrations that its peer was told of, its endpoint, and its place there.
pub type Needs = (Vec<Arc<Registered>>, Kept, Arc<(Port, u16)>);

struct Owner {
    raw: u64,
    needs: Needs,
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: it came from `HcommChannelCreate`, and no work uses it. One at a time, a failure stops no other.
        if let Err(error) = unsafe { call!(HcommChannelDestroy(&self.raw, 1)) } {
            warn(&error.prefixed("a channel leaks, with its endpoint"));
            std::mem::forget(self.needs.clone());
        }
    }
}

impl Request {
    /// `device` is the endpoint's, and is current. The release is 9.1 or later.
    pub fn create(self, device: &Device) -> Result<(u64, Arc<Home>)> {
        let (mut memories, mut raw) = (Vec::from_iter(self.needs.0.iter().map(|memory| memory.handle.0)), 0);
        let role =
            if self.role == Role::Server { HCOMM_SOCKET_ROLE_SERVER } else { HCOMM_SOCKET_ROLE_CLIENT };
        // A RoCE server listens only if it is told to exchange all.
        let is_all = memories.is_empty() || self.peer.protocol() == Protocol::Roce;
        macro_rules! create {
            ($initialise:ident, $create:ident) => {{
                let mut blank = MaybeUninit::uninit();
                // SAFETY: the call fills every byte of the one description, with valid values.
                let mut wanted = unsafe { ($initialise(blank.as_mut_ptr(), 1), blank.assume_init()).1 };
                (wanted.remoteEndpoint, wanted.notifyNum) = (*self.peer.raw(), self.notifies);
                (wanted.role, wanted.port, wanted.exchangeAllMems) = (role, self.tcp_port, is_all);
                wanted.memHandles = if is_all { ptr::null_mut() } else { memories.as_mut_ptr() };
                wanted.memHandleNum = if is_all { 0 } else { memories.len() as u32 };
                // SAFETY: the handles are kept, the description is this release's, and the pointers are valid.
                let status = unsafe { $create(self.endpoint.0, self.kind.code(), &mut wanted, 1, &mut raw) };
                crate::status::check("HcommChannelCreate", status.map(|code| code as HcclResult))
            }};
        }
        match loaded_release()? {
            Release::V9_1 => create!(HcommChannelDescInit_v9_1, HcommChannelCreate_v9_1),
            _ => create!(HcommChannelDescInit, HcommChannelCreate),
        }?;
        match raw {
            0 => Err(did_nothing("channel")),
            _ => Ok((raw, Home::alone(device, "the channel", Owner { raw, needs: self.needs }))),
        }
    }
}
