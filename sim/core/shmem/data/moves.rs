//! The host's puts, gets and signal operations.

use super::signal::{self, Signal, Unsent};
use super::transfer::{Direction, Ends, Transfer, check_staging};
use super::{Launcher, call, complain, fault, operand, posted};
use crate::order::{Step, Use};
use crate::report::misuse;
use crate::shmem::{Engine, Form, INVALID_PARAM, State, sdma};
use crate::status::Status;
use crate::stream::Work;
use crate::{device, graph};
use Direction::{Get, Put};
use std::ffi::c_char;
use std::sync::Arc;

/// A put or a get, as it was called.
#[derive(Clone, Copy)]
struct Move {
    direction: Direction,
    to: usize,
    from: usize,
    count: usize,
    width: usize,
    pe: i32,
}

/// A signal's address, value and operation.
type Flag = (usize, i32, i32);

impl Move {
    fn new(direction: Direction, to: usize, from: usize, count: usize, width: usize, pe: i32) -> Self {
        Self { direction, to, from, count, width, pe }
    }

    fn ends(self, state: &State) -> Result<Ends, String> {
        Ok(Ends { direction: self.direction, to: self.to, from: self.from, pe: operand::pe(state, self.pe)? })
    }

    /// The kernel takes the size as 32 bits.
    fn whole(self, state: &State, ends: Ends, engine: Engine) -> Result<Transfer, String> {
        let asked = self.count as u128 * self.width as u128;
        let bytes = asked as u32;
        if asked != bytes.into() {
            complain(format_args!("the size of {asked} bytes is cut to 32 bits, which leaves {bytes}"));
        }
        if engine == Engine::Mte {
            check_staging(state, 1)?;
        }
        Transfer::contiguous(state, ends, bytes as usize, engine)
    }

    fn by_any_engine(self, state: Arc<State>, is_nbi: bool) -> Result<impl Work, String> {
        let ends = self.ends(&state)?;
        // The host's calls of every type and size go through the kernel for bytes.
        let form = if is_nbi { Form::TypedNbi } else { Form::Blocking };
        let route = match state.engine(ends.pe, form) {
            Some(engine) => Some((engine, Arc::new(self.whole(&state, ends, engine)?))),
            None => {
                complain(format_args!("no engine reaches PE {}, so nothing is copied", ends.pe));
                None
            }
        };
        Ok(move |step: &mut Step| match &route {
            None => Ok(()),
            Some((Engine::Mte, transfer)) => transfer.run(step),
            Some((Engine::Sdma, transfer)) => {
                by_sdma(&state, step, transfer, is_nbi).map_err(|text| fault(step, text))
            }
            Some((engine, transfer)) if is_nbi => {
                posted::post(&state, step, *engine, ends.pe, transfer.clone());
                Ok(())
            }
            Some((engine, transfer)) => {
                posted::quiet(&state, step, *engine, ends.pe);
                transfer.run(step)
            }
        })
    }

    fn on(self, on: Launcher, is_nbi: bool) -> Status {
        on.launch(self.by_any_engine(on.state.clone(), is_nbi))
    }

    fn plain(self) -> Status {
        self.on(Launcher::library()?, false)
    }

    fn nbi(self) -> Status {
        self.on(Launcher::library()?, true)
    }

    fn strided(self, strides: [isize; 2]) -> Status {
        if strides == [1, 1] {
            return self.plain();
        }
        let on = Launcher::library()?;
        let count = self.count as u32 as usize;
        if count != self.count {
            complain(format_args!("the count of {} is cut to 32 bits, which leaves {count}", self.count));
        }
        on.launch(self.ends(&on.state).and_then(|ends| {
            let (transfer, is_exact) = Transfer::strided(&on.state, ends, strides, self.width, count);
            if strides.iter().any(|stride| *stride < 1) {
                complain(format_args!("the strides {strides:?} must be at least 1"));
            } else if !is_exact {
                complain(format_args!("the offsets that the strides {strides:?} give are cut to 32 bits"));
            }
            transfer.map(|transfer| move |step: &mut Step| transfer.run(step))
        }))
    }

    /// Both forms copy by MTE, and finish that before they signal.
    fn with_signal(self, flag: Flag) -> Status {
        let on = Launcher::library()?;
        on.launch(self.ends(&on.state).and_then(|ends| {
            let transfer = self.whole(&on.state, ends, Engine::Mte)?;
            let signal = signal_kernel(on.state.clone(), flag, self.pe)?;
            Ok(move |step: &mut Step| transfer.run(step).and_then(|()| signal(step)))
        }))
    }
}

fn by_sdma(state: &Arc<State>, step: &mut Step, transfer: &Transfer, is_nbi: bool) -> Result<(), String> {
    if let Some([to, from]) = transfer.regions() {
        sdma::post(state, step, 0, to, from)?;
    }
    if is_nbi { Ok(()) } else { sdma::quiet(state, step, 0) }
}

fn signal_kernel(state: Arc<State>, (address, value, operation): Flag, pe: i32) -> Result<impl Work, String> {
    let signal = match Signal::new(&state, address, value, operation, operand::pe(&state, pe)?) {
        Ok(signal) => Some(signal),
        Err(Unsent::Faults(text)) => return Err(text),
        Err(Unsent::Ignored(text)) => {
            complain(text);
            None
        }
    };
    Ok(move |step: &mut Step| signal.as_ref().map_or(Ok(()), |signal| signal.run(&state, step)))
}

/// A core's own store, which needs the peer mapped.
fn put_value(address: usize, value: &[u8], pe: i32) -> Status {
    let (on, value, role) = (Launcher::library()?, value.to_vec(), "the destination");
    on.launch(operand::pe(&on.state, pe).and_then(|pe| {
        operand::aligned(role, address, value.len())?;
        let region = operand::remote(&on.state, role, address, value.len(), pe, Engine::Mte)?;
        Ok(move |step: &mut Step| {
            let place = region.access(step, Use::Write)?;
            // SAFETY: the region has the value's length, and keeps its bytes mapped.
            unsafe {
                signal::publish(step, region.line(0), place, || place.copy_from(value.as_ptr(), value.len()))
            };
            Ok(())
        })
    }))
}

/// A blocking copy, which no stream's work is ordered with. An error leaves `value` alone.
fn get_value(address: usize, value: &mut [u8], pe: i32) -> Status {
    let state = super::state()?;
    let region = operand::pe(&state, pe)
        .and_then(|pe| operand::remote(&state, "the source", address, value.len(), pe, Engine::Mte))
        .map_err(|text| misuse(INVALID_PARAM, text))?;
    device::current()?;
    graph::allow_blocking()?;
    let place = region.access(&Step::on_host(), Use::Read)?;
    // SAFETY: the region has the value's length, and keeps its bytes mapped.
    unsafe { place.copy_to(value.as_mut_ptr(), value.len()) };
    Ok(())
}

/// The calls that every element has. Each group is the parts of a name.
macro_rules! families {
    ($width:expr, $count:ty, [$($put:literal)+], [$($get:literal)+]) => {
        exports! {
            fn [$($put)+](to: usize, from: usize, count: $count, pe: i32) {
                Move::new(Put, to, from, count as usize, $width, pe).plain()
            }

            fn [$($get)+](to: usize, from: usize, count: $count, pe: i32) {
                Move::new(Get, to, from, count as usize, $width, pe).plain()
            }

            fn [$($put)+ "_nbi"](to: usize, from: usize, count: $count, pe: i32) {
                Move::new(Put, to, from, count as usize, $width, pe).nbi()
            }

            fn [$($get)+ "_nbi"](to: usize, from: usize, count: $count, pe: i32) {
                Move::new(Get, to, from, count as usize, $width, pe).nbi()
            }
        }
    };
    ($width:expr, signal [$($put:literal)+]) => {
        exports! {
            fn [$($put)+ "_signal"](
                to: usize, from: usize, count: usize, word: usize, value: i32, op: i32, pe: i32,
            ) {
                Move::new(Put, to, from, count, $width, pe).with_signal((word, value, op))
            }

            fn [$($put)+ "_signal_nbi"](
                to: usize, from: usize, count: usize, word: usize, value: i32, op: i32, pe: i32,
            ) {
                Move::new(Put, to, from, count, $width, pe).with_signal((word, value, op))
            }
        }
    };
    ($width:expr, strided [$($put:literal)+], [$($get:literal)+]) => {
        exports! {
            fn [$($put)+](
                to: usize, from: usize, to_stride: isize, from_stride: isize, count: usize, pe: i32,
            ) {
                Move::new(Put, to, from, count, $width, pe).strided([to_stride, from_stride])
            }

            fn [$($get)+](
                to: usize, from: usize, to_stride: isize, from_stride: isize, count: usize, pe: i32,
            ) {
                Move::new(Get, to, from, count, $width, pe).strided([to_stride, from_stride])
            }
        }
    };
}

macro_rules! sized {
    ($($bits:literal)*) => {$(
        families!($bits / 8, u32, ["_put" $bits], ["_get" $bits]);
        families!($bits / 8, signal ["_put" $bits]);
        families!($bits / 8, strided ["_iput" $bits], ["_iget" $bits]);
    )*};
}

macro_rules! typed {
    ($($name:literal $ty:ty),*) => {$(
        families!(size_of::<$ty>(), usize, [$name "_put"], [$name "_get"]);
        families!(size_of::<$ty>(), signal [$name "_put"]);
        families!(size_of::<$ty>(), strided [$name "_iput"], [$name "_iget"]);
        exports! {
            fn [$name "_p"](address: usize, value: $ty, pe: i32) {
                put_value(address, &value.to_ne_bytes(), pe)
            }
        }
        const _: () = {
            #[unsafe(export_name = concat!("sim_aclshmem", $name, "_g"))]
            extern "C" fn export(address: usize, pe: i32) -> $ty {
                let mut value = [0; size_of::<$ty>()];
                call(concat!("aclshmem", $name, "_g"), &mut || get_value(address, &mut value, pe));
                <$ty>::from_ne_bytes(value)
            }
        };
    )*};
}

sized!(8 16 32 64 128);
typed!("_float" f32, "_double" f64, "_char" c_char);
typed!("_int8" i8, "_int16" i16, "_int32" i32, "_int64" i64);
typed!("_uint8" u8, "_uint16" u16, "_uint32" u32, "_uint64" u64);
families!(1, usize, ["_putmem"], ["_getmem"]);
families!(1, signal["x_putmem"]);

exports! {
    fn ["x_putmem_on_stream"](to: usize, from: usize, bytes: usize, pe: i32, stream: usize) {
        Move::new(Put, to, from, bytes, 1, pe).on(Launcher::or_library(stream)?, false)
    }

    fn ["x_getmem_on_stream"](to: usize, from: usize, bytes: usize, pe: i32, stream: usize) {
        Move::new(Get, to, from, bytes, 1, pe).on(Launcher::or_library(stream)?, false)
    }

    fn ["x_signal_op_on_stream"](word: usize, value: i32, operation: i32, pe: i32, stream: usize) {
        let on = Launcher::or_library(stream)?;
        on.launch(signal_kernel(on.state.clone(), (word, value, operation), pe))
    }

    // It drains the pipes of a core that has done nothing, and waits for no engine.
    fn ["x_quiet_on_stream"](stream: usize) {
        Launcher::or_library(stream)?.launch(Ok(|_: &mut Step| Ok(())))
    }
}
