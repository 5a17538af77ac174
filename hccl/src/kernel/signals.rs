//! Signals that cannot be stale.

use super::Context;
use super::context::Window;
use crate::{Op, Result};
use acl::__private::{check_not_capturing, check_process};
use acl::kernel::{Argument, Lent, Parameter};
use acl::{DeviceBuffer, Stream, Work};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

const LINE: usize = SignalMatrix::BYTES_PER_SIGNAL;

/// Rows and columns of `i32` signals in every rank's window, from [`Context::signals`].
///
/// Signal (row, column) is at the start of the 64-byte line `row * columns + column`. A kernel sets or adds to a peer's,
/// and waits for its own.
///
/// A kernel that meets the signals of an earlier run goes on too early. So a launch cannot take the matrix itself, only
/// the [`Zeroed`] from a [`reset`](Self::reset), and uses that up.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = hccl::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let comm = hccl::Comm::new(&world, stream.device())?;
/// let context = hccl::kernel::Context::new(&comm, 1 << 20, &stream)?;
/// let mut signals = context.signals(comm.size(), 2, &stream)?;
/// let (for_producer, for_consumer) = signals.reset(&stream)?.split();
/// # let _ = (for_producer, for_consumer);
/// assert_eq!(signals.download(&stream)?, vec![0; 2 * comm.size()]);
/// # Ok::<(), hccl::Error>(())
/// ```
pub struct SignalMatrix {
    /// What the ranks reduce in order to meet. `HcclBarrier` would have no timeout on an A2 or A3.
    token: DeviceBuffer<i32>,
    window: Arc<Window>,
    bytes: Range<usize>,
    shape: [usize; 2],
}

/// A matrix that is zero on all ranks, for the one launch that waits for its signals. That may raise them too.
#[derive(Debug)]
#[must_use = "pass it to a launch"]
pub struct Zeroed<'a>(&'a SignalMatrix);

/// The matrix, for one launch that raises signals and waits for none. From [`Zeroed::split`].
#[derive(Debug)]
#[must_use = "pass it to a launch"]
pub struct Raiser<'a>(&'a SignalMatrix);

impl Context {
    /// Carves the context's one signal matrix from the window, as [`buffer`](Self::buffer) does. It comes after the buffers.
    pub fn signals(&self, rows: usize, columns: usize, stream: &Stream) -> Result<SignalMatrix> {
        let what = format!("{rows} rows of {columns} signals");
        let bytes =
            self.carve(&what, rows.checked_mul(columns).and_then(|len| len.checked_mul(LINE)), true, stream)?;
        Ok(SignalMatrix { token: stream.zeros(1)?, window: self.0.clone(), bytes, shape: [rows, columns] })
    }
}

impl SignalMatrix {
    /// What each signal takes of the window. A core writes a whole cache line back, so two signals in one would lose each
    /// other's updates.
    pub const BYTES_PER_SIGNAL: usize = 64;

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape[0]
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.shape[1]
    }

    /// Queues a new start: the ranks meet, each zeroes its signals, and they meet again. All ranks call it.
    ///
    /// It comes after all that any rank has queued on its window, on any stream, and before all that any rank queues later.
    /// So it also keeps a peer's next kernel away from buffers that are still being read or filled.
    pub fn reset(&mut self, stream: &Stream) -> Result<Zeroed<'_>> {
        let (window, control) = (&*self.window, &self.window.control);
        check_process()
            .and_then(|()| check_not_capturing("resetting signals"))
            .map_err(|error| control.label(error))?;
        control.check_stream(stream)?;
        // SAFETY: nothing is queued.
        let fence = || unsafe { stream.with_raw(&[window.gated.exclusive()], Work::Local, |_| Ok(())) };
        let mut steps = || {
            fence()?;
            control.all_reduce_in_place(&mut self.token, Op::Max, stream)?;
            // SAFETY: these bytes of the window are the matrix's, and this borrow is exclusive.
            stream.fill(&mut unsafe { window.gated.writable(window.part::<u8>(&self.bytes)) }, 0)?;
            control.all_reduce_in_place(&mut self.token, Op::Max, stream)?;
            fence()
        };
        control.watch.check()?;
        // A rank that stops half way would meet its peers at the wrong step.
        steps().map_err(|error| control.fail(error))?;
        Ok(Zeroed(self))
    }

    /// This rank's signals, row by row, once its launches are done.
    pub fn download(&self, stream: &Stream) -> Result<Vec<i32>> {
        let lines = stream.download(&self.window.part::<i32>(&self.bytes))?;
        Ok(lines.into_iter().step_by(LINE / size_of::<i32>()).collect())
    }
}

impl<'a> Zeroed<'a> {
    /// Lets a further launch of this run raise signals, as a compute kernel does for the one that sends its tiles.
    pub fn split(self) -> (Raiser<'a>, Self) {
        (Raiser(self.0), self)
    }
}

macro_rules! arguments {
    ($($name:ident),*) => {$(
        // SAFETY: the use is of the bytes at that address.
        unsafe impl Argument for $name<'_> {
            const PARAMETER: Parameter = Parameter::Write("i32");

            fn lend(&self) -> Lent<'_> {
                self.0.window.lend(&self.0.bytes)
            }
        }
    )*};
}

arguments!(Zeroed, Raiser);

impl fmt::Debug for SignalMatrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SignalMatrix").field("rows", &self.rows()).field("columns", &self.columns()).finish()
    }
}
