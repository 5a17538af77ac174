//! The bandwidth of copies between pinned memory and the device, and within the device.

use crate::case::{Case, Runner, Size, input, repeated, value, verified, verify};
use acl::{Result, Stream};

type Way = fn(&Stream, usize) -> Result<Runner<'_>>;

pub fn cases(sizes: &[usize]) -> Vec<Case> {
    let ways: [(_, Way); 3] = [("to_device", to_device), ("to_host", to_host), ("on_device", on_device)];
    let case = |(name, way): (_, Way), bytes: usize| {
        Case::new("copy", name, Size::Bytes(bytes), move |rank| way(rank.stream()?, bytes / size_of::<f32>()))
    };
    ways.into_iter().flat_map(|way| sizes.iter().map(move |bytes| case(way, *bytes))).collect()
}

fn to_device(stream: &Stream, len: usize) -> Result<Runner<'_>> {
    let source = stream.device().pinned_from(&input(0, len))?;
    verified(stream, stream.zeros(len)?, |at| value(0, at), move |target| stream.copy(&source, target))
}

fn to_host(stream: &Stream, len: usize) -> Result<Runner<'_>> {
    let (source, mut target) = (stream.upload(&input(0, len))?, stream.device().pinned(len)?);
    stream.copy(&source, &mut target)?;
    verify(target.read()?, |at| value(0, at))?;
    Ok(repeated(move || stream.copy(&source, &mut target)))
}

pub fn on_device(stream: &Stream, len: usize) -> Result<Runner<'_>> {
    let source = stream.upload(&input(0, len))?;
    verified(stream, stream.zeros(len)?, |at| value(0, at), move |target| stream.copy(&source, target))
}
