//! The operators.

use super::segment::{Call, Patience, SLOT, Segment, Side};
use super::{
    AGAIN, Comm, NOT_SUPPORT, PARA, PTR, RUNTIME, TIMEOUT, comm, connect_timeout, current_context, seconds,
};
use crate::machine::{MACHINE, Soc};
use crate::memory::Region;
use crate::number::{Bf16, F16, Number};
use crate::order::{History, Step, Use};
use crate::report::{misuse, report};
use crate::status::{Failure, Status, failure};
use crate::stream::wait::Halt;
use crate::{lock, stream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const MOST_ELEMENTS: u64 = 0x7_FFFF_FFFF;
/// What a stream reports when a peer never came.
const NOTIFY_TIMEOUT: i32 = 507048;

const SUM: u32 = 0;
const PROD: u32 = 1;
const MAX: u32 = 2;
const MIN: u32 = 3;

#[derive(Default)]
pub struct State {
    /// Held by a host thread while it is inside an operator.
    issuing: Mutex<()>,
    /// Held by the stream that runs an operator.
    running: Mutex<()>,
    connected: AtomicBool,
    /// Operators must not overlap, so each counts as a write.
    history: History,
    /// Each queued operator holds a clone.
    queued: Arc<()>,
}

impl Comm {
    fn record(&self, step: &Step, how: Use) {
        self.operators.history.record(step, how, 0..1, &format_args!("communicator {}", self.name));
    }
}

/// Comes before a communicator is destroyed.
pub(super) fn end(comm: &Comm) -> Status<()> {
    require!(comm.operators.issuing.try_lock().is_ok(), AGAIN, "another thread is inside an operator");
    let step = Step::on_host();
    if Arc::strong_count(&comm.operators.queued) > 1 {
        report(&format!(
            "{step} destroys communicator {}, which a queued operator or a graph still uses",
            comm.name
        ));
    } else {
        drop(lock(&comm.operators.running));
        comm.record(&step, Use::Free);
    }
    Ok(())
}

type Exchange = unsafe fn(&Segment, *const u8, *mut u8, usize, u32, Patience) -> Option<()>;

/// The element's size and its exchange, if this chip reduces that type in that way.
fn reduction(data_type: u32, op: u32) -> Option<(usize, Exchange)> {
    fn of<T: Number>() -> Option<(usize, Exchange)> {
        Some((size_of::<T>(), exchange::<T>))
    }
    let wide = MACHINE.soc == Soc::Ascend950;
    match data_type {
        _ if op > MIN => None,
        0 => of::<i8>(),
        1 if op != PROD => of::<i16>(),
        2 => of::<i32>(),
        3 => of::<F16>(),
        4 => of::<f32>(),
        5 => of::<i64>(),
        6 if wide => of::<u64>(),
        10 if wide => of::<f64>(),
        11 if op != PROD => of::<Bf16>(),
        _ => None,
    }
}

/// Piece by piece: each rank stages its input, reduces its share of all the slots, and copies the result out.
///
/// # Safety
///
/// `send` and `receive` must be valid and aligned for `count` elements, and all ranks must pass the same
/// count, type and op.
unsafe fn exchange<T: Number>(
    segment: &Segment,
    send: *const u8,
    receive: *mut u8,
    count: usize,
    op: u32,
    limit: Patience,
) -> Option<()> {
    let (piece, &Segment { rank, size, .. }) = (SLOT / size_of::<T>(), segment);
    let slot = |index| segment.slot(index).cast::<T>();
    for start in (0..count).step_by(piece) {
        let length = piece.min(count - start);
        let (first, share) = (length * rank / size, length * (rank + 1) / size - length * rank / size);
        // SAFETY: a piece fits a slot. Between two barriers each byte of the slots is either written by one
        // rank or only read.
        unsafe {
            slot(rank).copy_from(send.cast::<T>().add(start), length);
            segment.barrier(Side::Stream, limit).then_some(())?;
            slot(size).add(first).copy_from(slot(0).add(first), share);
            let result = std::slice::from_raw_parts_mut(slot(size).add(first), share);
            for peer in 1..size {
                let pairs = result.iter_mut().zip(std::slice::from_raw_parts(slot(peer).add(first), share));
                match op {
                    SUM => pairs.for_each(|(a, b)| *a = a.sum(*b)),
                    PROD => pairs.for_each(|(a, b)| *a = a.product(*b)),
                    MAX => pairs.filter(|(a, b)| a.less(**b)).for_each(|(a, b)| *a = *b),
                    _ => pairs.filter(|(a, b)| b.less(**a)).for_each(|(a, b)| *a = *b),
                }
            }
            segment.barrier(Side::Stream, limit).then_some(())?;
            receive.cast::<T>().add(start).copy_from(slot(size), length);
        }
    }
    Some(())
}

fn disagreement(rank: usize, mine: Call, (peer, theirs): (usize, Call)) -> String {
    let show = |[count, data_type, op]: Call| format!("count {count}, type {data_type}, op {op}");
    format!("rank {rank} passes {} but rank {peer} passes {}", show(mine), show(theirs))
}

fn execution_timeout() -> Status<Duration> {
    let limit = seconds("HCCL_EXEC_TIMEOUT", 1836, 0..=i32::MAX as u64)?;
    Ok(if limit.is_zero() { Duration::from_secs(u32::MAX.into()) } else { limit })
}

fn peer_is_missing() -> Failure {
    failure(NOTIFY_TIMEOUT, "EI0002: a peer did not take part within HCCL_EXEC_TIMEOUT")
}

api! {
    fn HcclAllReduce(send: usize, receive: usize, count: u64, data_type: u32, op: u32, handle: usize, stream: usize) {
        if count == 0 {
            return Ok(());
        }
        require!(send != 0 && receive != 0 && stream != 0, PTR, "a buffer or the stream is null");
        let comm = comm(handle)?;
        require!(count <= MOST_ELEMENTS, PARA, "the count {count} is above {MOST_ELEMENTS:#x}");
        let unsupported = || failure(NOT_SUPPORT, format!("this chip cannot reduce type {data_type} with op {op}"));
        let (element, exchange) = reduction(data_type, op).ok_or_else(unsupported)?;
        require!(current_context()?.handle == comm.context, RUNTIME, "the communicator is of another context");
        let stream = stream::owned(stream).map_err(|error| failure(RUNTIME, error.text))?;
        if !send.is_multiple_of(element) || !receive.is_multiple_of(element) {
            return Err(misuse(PARA, format!("a buffer is not aligned to its {element}-byte elements")));
        }
        let region = |address| Region::on_device(address, count as usize * element, comm.device, PARA);
        let (send, receive, limit) = (region(send)?, region(receive)?, execution_timeout()?);
        let (call, rank) = ([count, data_type.into(), op.into()], comm.segment.rank);

        let _issuing = lock(&comm.operators.issuing);
        // The first operator connects: it blocks the host, and is the only one whose arguments HCCL compares.
        if !comm.operators.connected.load(Ordering::Relaxed) {
            let met = comm.segment.compare(Side::Host, call, Patience(connect_timeout()?, &Halt::default()));
            let differing = met.ok_or_else(|| failure(TIMEOUT, "a peer did not call within HCCL_CONNECT_TIMEOUT"))?;
            if let Some(peer) = differing {
                return Err(failure(PARA, format!("EI0005: {}", disagreement(rank, call, peer))));
            }
            comm.operators.connected.store(true, Ordering::Relaxed);
        }
        let (comm, queued) = (comm.clone(), comm.operators.queued.clone());
        stream.submit(move |step| {
            let (_queued, _running) = (&queued, lock(&comm.operators.running));
            let limit = Patience(limit, &step.halt);
            comm.record(step, Use::Write);
            let (send, receive) = (send.access(step, Use::Read)?, receive.access(step, Use::Write)?);
            if let Some(peer) = comm.segment.compare(Side::Stream, call, limit).ok_or_else(peer_is_missing)? {
                report(&format!("{step}: {}", disagreement(rank, call, peer)));
                return Err(peer_is_missing());
            }
            // SAFETY: both regions were checked for `count` aligned elements, and the ranks just agreed.
            unsafe { exchange(&comm.segment, send, receive, count as usize, op, limit) }.ok_or_else(peer_is_missing)
        })
    }
}
