//! Getting the ranks' windows from public calls, and keeping the ranks in step meanwhile.

use crate::custom::{Extent, Kind};
use crate::status::{invalid, unsupported};
use crate::topology::Protocol;
use crate::{Comm, Config, Error, ErrorKind, Result};
use acl::__private::digest;
use acl::sys::Release;
use acl::{DeviceBuffer, Stream};
use std::ptr;

const LARGEST: usize = 1 << 40;

/// One for each rank.
pub struct Windows {
    /// For the context's own collectives, which no call of the user's can then be taken for.
    pub control: Comm,
    pub own: DeviceBuffer<u8>,
    /// Where each rank's is on this device.
    pub starts: Vec<u64>,
}

impl Windows {
    /// Each has `whole` bytes. The user asked for `bytes`.
    pub fn new(comm: &Comm, bytes: usize, whole: usize, stream: &Stream) -> Result<Self> {
        let (peers, what) = (
            Vec::from_iter((0..comm.size()).filter(|peer| *peer != comm.rank())),
            format!("a window of {bytes} bytes"),
        );
        let too_large = || invalid(format!("{what} is more than a device has"));
        let possible =
            (bytes <= LARGEST).then_some(()).ok_or_else(too_large).and_then(|()| check_mapped(comm, &peers));
        agree(comm, &what, possible, stream)?;

        let private = |megabytes: usize| {
            let config = Config { name: None, shared_buffer: None, ..comm.config.clone() };
            let made = comm.split_with(Some(0), comm.rank(), &config.buffer_size_mb(megabytes as u32));
            let made =
                made.and_then(|made| made.ok_or_else(|| invalid("a split gave no communicator".into())));
            agree(
                comm,
                &what,
                made.map_err(|error| error.prefixed(format_args!("cannot make {what}"))),
                stream,
            )
        };
        let control = private(1)?;
        if peers.is_empty() {
            let own = stream.zeros::<u8>(whole)?;
            return Ok(Self { control, starts: vec![own.as_raw().expose_provenance() as u64], own });
        }
        // From 9.0 on, the buffer is both of HCCL's halves.
        let unit = if hccl_sys::loaded_release()? == Release::V8_5 { 1 << 20 } else { 2 << 20 };
        let (own, starts) = map_windows(&private(whole.div_ceil(unit))?, &peers, whole, stream)?;
        Ok(Self { control, own, starts })
    }
}

/// Refuses links whose remote addresses mean nothing to a kernel.
fn check_mapped(comm: &Comm, peers: &[usize]) -> Result<()> {
    use Protocol::*;
    let kind = Kind::for_windows(comm.chip)?;
    peers.iter().try_for_each(|&peer| match comm.best_link(kind, None, peer).map(|link| link.protocol()) {
        Ok(Hccs | HccsOnly | Sio | UbMem) => Ok(()),
        Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
        _ => Err(unsupported(format!(
            "a kernel cannot address the memory of rank {peer}: that takes a link of HCCS, SIO or UB memory, as within a \
             server. Split the communicator by server"
        ))),
    })
}

/// Gives the first `bytes` of the HCCL buffer of `holder`, which they keep alive, and where each rank's starts.
fn map_windows(
    holder: &Comm,
    peers: &[usize],
    bytes: usize,
    stream: &Stream,
) -> Result<(DeviceBuffer<u8>, Vec<u64>)> {
    let own = holder.staging_extent()?;
    let channels = holder.connect(Kind::for_windows(holder.chip)?, None, peers, 0)?;
    let mut all = channels.iter().map(|channel| channel.staging.clone()).collect::<Result<Vec<Extent>>>()?;
    all.insert(holder.rank(), own);
    if let Some(rank) = all.iter().position(|window| window.bytes < bytes) {
        let problem = format!(
            "HCCL gave rank {rank} a buffer of {} bytes, and {bytes} were asked for",
            all[rank].bytes
        );
        return Err(holder.label(Error::new(ErrorKind::Other, problem)));
    }
    let start = ptr::with_exposed_provenance_mut(own.address as usize);
    // SAFETY: the buffer has the bytes, and lives as long as the communicator, on which no operator ever runs. Each part
    // is zeroed when it is given out.
    let memory = unsafe { DeviceBuffer::from_raw(stream, start, bytes, holder.keep()) }?;
    Ok((memory, all.iter().map(|window| window.address).collect()))
}

/// Succeeds on all ranks or on none. `what` describes what this one asks for.
pub fn agree<T>(comm: &Comm, what: &str, outcome: Result<T>, stream: &Stream) -> Result<T> {
    let asked = digest(what);
    let all = comm.tell_all(what, [asked, outcome.is_ok().into()], stream);
    let (outcome, all) = (outcome.map_err(|error| comm.label(error))?, all?);
    if let Some(rank) = all.iter().position(|words| words[0] != asked) {
        return Err(comm.invalid(format!(
            "the ranks disagree: this one asks for {what}, and rank {rank} for something else"
        )));
    }
    all.iter().position(|words| words[1] == 0).map_or(Ok(outcome), |rank| {
        let problem = format!("rank {rank} cannot have {what}; its own error says why");
        Err(comm.label(Error::new(ErrorKind::Communication, problem)))
    })
}
