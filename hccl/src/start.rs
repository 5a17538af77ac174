//! Making a communicator from a world.

use crate::{Error, ErrorKind, Result, World};
use acl::Device;
use hccl_sys::{HcclComm, HcclRootInfo};
use std::hash::{BuildHasher, RandomState};
use std::ptr;
use std::sync::LazyLock;

const INFO_BYTES: usize = size_of::<HcclRootInfo>();

/// The root info, then a byte that is 1 if rank 0 failed. HCCL reads C strings in the info, which came over
/// the network; it is only given info whose next byte is 0.
pub struct Invitation([u8; INFO_BYTES + 1]);

impl Invitation {
    /// Collective. A rank that fails tells the others, so that none waits for HCCL's timeout.
    pub fn share(world: &World, device: &Device) -> Result<Self> {
        // This comes first also because the root info expires: slow ranks are waited for here.
        roll_call(world, device)?;
        let mut bytes = [0; INFO_BYTES + 1];
        let made = match world.rank() {
            // SAFETY: there is room for the info, which is bytes.
            0 => device.with_current(|| unsafe { call!(HcclGetRootInfo(bytes.as_mut_ptr().cast())) }),
            _ => Ok(()),
        };
        bytes[INFO_BYTES] = made.is_err().into();
        made.and(world.broadcast(&mut bytes, 0))?;
        if bytes[INFO_BYTES] == 0 { Ok(Self(bytes)) } else { Err(failed_on(0)) }
    }

    /// Blocks until all ranks have joined. The device must be current.
    pub fn accept(self, world: &World) -> Result<HcclComm> {
        let (size, rank, mut raw) = (world.size() as u32, world.rank() as u32, ptr::null_mut());
        // SAFETY: both pointers are valid.
        unsafe { call!(HcclCommInitRootInfo(size, self.0.as_ptr().cast(), rank, &mut raw)) }?;
        Ok(raw)
    }
}

fn failed_on(rank: usize) -> Error {
    Error::new(ErrorKind::Communication, format!("rank {rank} could not start HCCL; its own error says why"))
}

/// Checks that every rank has HCCL, and that no two threads of a process bring the same device: they would
/// wait for each other's turn.
fn roll_call(world: &World, device: &Device) -> Result<()> {
    static PROCESS: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(std::process::id()));
    // SAFETY: the call takes no pointer.
    let loaded = unsafe { hccl_sys::HcclGetErrorString(hccl_sys::HCCL_SUCCESS) };
    let answers = world.all_gather(&[[loaded.is_ok().into(), *PROCESS, device.index() as u64]]);
    loaded?;
    let mut seats = std::collections::BTreeMap::new();
    for (rank, [has_hccl, process, device]) in answers?.into_iter().enumerate() {
        if has_hccl == 0 {
            return Err(failed_on(rank));
        }
        if let Some(other) = seats.insert((process, device), rank) {
            let problem = format!("ranks {other} and {rank} both use device {device}; each needs its own");
            return Err(Error::new(ErrorKind::InvalidArgument, problem));
        }
    }
    Ok(())
}
