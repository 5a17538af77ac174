use acl::kernel::Argument;
use acl::{Result, Stream};
use hccl::kernel::{SignalMatrix, Zeroed};

/// Takes what a launcher would.
fn launch(_: impl Argument) {}

fn a_reset_serves_one_launch(signals: &mut SignalMatrix, stream: &Stream) -> Result<()> {
    let zeroed = signals.reset(stream)?;
    launch(zeroed);
    launch(zeroed);
    Ok(())
}

fn a_reset_cannot_be_saved_up(signals: &mut SignalMatrix, stream: &Stream) -> Result<()> {
    let (first, second) = (signals.reset(stream)?, signals.reset(stream)?);
    launch(first);
    launch(second);
    Ok(())
}

fn nothing_else_stands_for_it(signals: &SignalMatrix, zeroed: &Zeroed<'_>) {
    launch(signals);
    launch(zeroed);
}

fn main() {}
