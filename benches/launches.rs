//! The latency of a launch, and a graph's replay against the same launches one by one.

use crate::case::{Case, Runner, Size, repeated, verify};
use acl::{DeviceBuffer, Result, Stream};

acl::kernels! {
    mod counter {
        /// Adds 1 to the first element, which must exist.
        unsafe fn count(counter: &mut [u32], stream: &Stream);
    }
}

pub fn cases() -> Vec<Case> {
    let mut cases = vec![
        Case::new("launch", "queued", Size::Launches(1), |rank| eager(rank.stream()?, 1, false)),
        Case::new("launch", "synchronized", Size::Launches(1), |rank| eager(rank.stream()?, 1, true)),
    ];
    for launches in [4, 32, 256] {
        let size = Size::Launches(launches);
        cases.push(Case::new("graph", "eager", size, move |rank| eager(rank.stream()?, launches, false)));
        cases.push(Case::new("graph", "replay", size, move |rank| replayed(rank.stream()?, launches)));
    }
    cases
}

fn launch(counter: &mut DeviceBuffer<u32>, times: usize, stream: &Stream) -> Result<()> {
    // SAFETY: both callers' counters have one element.
    (0..times).try_for_each(|_| unsafe { counter::count(counter, stream) })
}

fn eager(stream: &Stream, launches: usize, waits: bool) -> Result<Runner<'_>> {
    let mut counter = stream.zeros(1)?;
    let step = move |counter: &mut _| {
        launch(counter, launches, stream)?;
        if waits { stream.synchronize() } else { Ok(()) }
    };
    step(&mut counter)?;
    verify(&stream.download(&counter)?, |_| launches as u32)?;
    Ok(repeated(move || step(&mut counter)))
}

fn replayed(stream: &Stream, launches: usize) -> Result<Runner<'_>> {
    let mut counter = stream.zeros(1)?;
    let graph = stream.capture(|| launch(&mut counter, launches, stream))?;
    graph.replay(stream)?;
    verify(&stream.download(&counter)?, |_| launches as u32)?;
    Ok(repeated(move || graph.replay(stream)))
}
