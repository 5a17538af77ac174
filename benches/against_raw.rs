//! Small operations through the safe crates, and through the vendor's call alone.
//!
//! All the raw calls of a run are one tracked operation, so that none of them pays for the tracking.

use crate::case::{Case, Runner, Size, input, sum, value, verify};
use crate::collectives::{self, Collective};
use crate::rank::Rank;
use crate::{copies, puts};
use acl::sys::{self, aclrtStream};
use acl::{DeviceBuffer, Error, Result, Use, Work};
use std::ffi::c_void;

const LEN: usize = 64;
const BYTES: usize = LEN * size_of::<f32>();

pub fn cases() -> Vec<Case> {
    let (group, size) = ("safety", Size::Bytes(BYTES));
    vec![
        Case::new(group, "copy_safe", size, |rank| copies::on_device(rank.stream()?, LEN)),
        Case::new(group, "copy_raw", size, copy),
        Case::new(group, "all_reduce_safe", size, |rank| {
            collectives::prepare(rank, Collective::AllReduce, LEN)
        }),
        Case::new(group, "all_reduce_raw", size, all_reduce),
        Case::new(group, "put_safe", size, |rank| puts::put(rank, LEN)),
        Case::new(group, "put_raw", size, put),
    ]
}

/// # Safety
///
/// `call` queues only work that reads `BYTES` bytes at its first address and writes as many at its second.
unsafe fn between_buffers<'r>(
    rank: &'r Rank,
    work: Work,
    expected: impl Fn(usize) -> f32,
    call: impl Fn(*mut c_void, *mut c_void, aclrtStream) -> Result<()> + 'r,
) -> Result<Runner<'r>> {
    let stream = rank.stream()?;
    let (source, mut target) = (stream.upload(&input(rank.world.rank(), LEN))?, stream.zeros(LEN)?);
    let run = move |target: &mut DeviceBuffer<f32>, iterations| {
        let uses = [Use::read(&source), Use::write(target)];
        let (from, to) = (uses[0].as_raw(), uses[1].as_raw());
        // SAFETY: both buffers have BYTES bytes, and the caller vouches for the rest.
        unsafe { stream.with_raw(&uses, work, |raw| (0..iterations).try_for_each(|_| call(from, to, raw))) }
    };
    run(&mut target, 1)?;
    verify(&stream.download(&target)?, expected)?;
    Ok(Box::new(move |iterations| run(&mut target, iterations)))
}

fn copy(rank: &Rank) -> Result<Runner<'_>> {
    let (kind, expected) = (sys::ACL_MEMCPY_DEVICE_TO_DEVICE, |at| value(rank.world.rank(), at));
    // SAFETY: the call copies BYTES bytes from the one to the other.
    unsafe {
        between_buffers(rank, Work::Local, expected, move |from, to, raw| {
            Error::check("aclrtMemcpyAsync", sys::aclrtMemcpyAsync(to, BYTES, from, BYTES, kind, raw))
        })
    }
}

fn all_reduce(rank: &Rank) -> Result<Runner<'_>> {
    use hccl::sys::{HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, HcclAllReduce};
    let (comm, expected) = (rank.comm()?.as_raw(), |at| sum(rank.world.size(), at));
    // SAFETY: the call reduces LEN floats from the one into the other. The rank's communicator outlives the runner, and
    // has no work on another stream.
    unsafe {
        between_buffers(rank, Work::Communicating, expected, move |from, to, raw| {
            let status = HcclAllReduce(from, to, LEN as u64, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, raw);
            Error::check("HcclAllReduce", status.map(|status| status as i32))
        })
    }
}

fn put(rank: &Rank) -> Result<Runner<'_>> {
    let (stream, next) = (rank.stream()?, rank.neighbours().0 as i32);
    puts::prepare(rank, LEN, move |source, inbox, iterations| {
        let (uses, to) = ([Use::read(source)], inbox.as_raw().cast());
        // SAFETY: both have BYTES bytes, and the next PE is mapped. It reads its inbox only between two barriers, and
        // keeps it until every rank's stream is idle.
        unsafe {
            stream.with_raw(&uses, Work::Communicating, |raw| {
                let put = || shmem::sys::aclshmemx_putmem_on_stream(to, uses[0].as_raw(), BYTES, next, raw);
                Ok((0..iterations).try_for_each(|_| put())?)
            })
        }
    })
}
