//! The element types. Only the calls themselves are generic; the rest of the program works on bytes.

use crate::collective::Collective::{self, *};
use crate::invalid;
use crate::options::name;
use acl::{DeviceSliceMut, Stream, bf16, f16};
use clap::ValueEnum;
use hccl::{Comm, Movable, Op, Parts, Reducible, Result, fp8};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[value(rename_all = "lower")]
pub enum DataType {
    Int8,
    Int16,
    Int32,
    Int64,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Fp16,
    Bfp16,
    Fp32,
    Fp64,
    Hif8,
    Fp8e4m3,
    Fp8e5m2,
    Fp8e8m0,
    #[value(hide = true)]
    Int128,
}

/// The arguments of a collective, apart from its buffers.
pub struct Call<'a> {
    pub comm: &'a Comm,
    pub stream: &'a Stream,
    pub collective: Collective,
    pub op: Op,
    pub root: usize,
    /// As in the vendor's program, the variable-count collectives get equal counts.
    pub parts: Parts,
    pub matrix: Vec<usize>,
}

/// Makes a call some number of times, from an input into an output. With no output it works in place.
type Repeat = fn(&Call, u32, DeviceSliceMut<u8>, Option<DeviceSliceMut<u8>>) -> Result<()>;

/// The whole numbers that a type reduces exactly.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub largest: i64,
    pub is_signed: bool,
    pub bits: fn(i64) -> u64,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub size: usize,
    /// Only for a reduction.
    pub numbers: Option<Numbers>,
    pub repeat: Repeat,
}

impl Element {
    fn moved<T: Movable>() -> Self {
        Self { size: size_of::<T>(), numbers: None, repeat: moving::<T> }
    }

    fn reduced<T: Reducible>(largest: i64, is_signed: bool, bits: fn(i64) -> u64) -> Self {
        Self {
            size: size_of::<T>(),
            numbers: Some(Numbers { largest, is_signed, bits }),
            repeat: reducing::<T>,
        }
    }

    /// Refuses what no chip has. `Comm` refuses what this one lacks.
    pub fn of(datatype: DataType, collective: Collective) -> Result<Self> {
        use DataType::*;
        let whole = |number| number as u64;
        Ok(match datatype {
            Int128 => {
                return Err(invalid("-d int128: HCCL has a name for this type, but no chip supports it"));
            }
            _ if collective.reduces() => match datatype {
                Int8 => Self::reduced::<i8>(i8::MAX.into(), true, whole),
                Int16 => Self::reduced::<i16>(i16::MAX.into(), true, whole),
                Int32 => Self::reduced::<i32>(i32::MAX.into(), true, whole),
                Int64 => Self::reduced::<i64>(1 << 62, true, whole),
                Uint64 => Self::reduced::<u64>(1 << 62, false, whole),
                Fp16 => Self::reduced::<f16>(1 << 11, true, |it| f16::from_f32(it as f32).to_bits().into()),
                Bfp16 => Self::reduced::<bf16>(1 << 8, true, |it| bf16::from_f32(it as f32).to_bits().into()),
                Fp32 => Self::reduced::<f32>(1 << 24, true, |it| (it as f32).to_bits().into()),
                Fp64 => Self::reduced::<f64>(1 << 53, true, |it| (it as f64).to_bits()),
                _ => {
                    return Err(invalid(format!(
                        "-d {}: no chip reduces this type. {} takes int8, int16, int32, int64, fp16, bfp16 or fp32, \
                         and on an Ascend 950 also uint64 or fp64",
                        name(datatype),
                        name(collective)
                    )));
                }
            },
            Int8 => Self::moved::<i8>(),
            Int16 => Self::moved::<i16>(),
            Int32 => Self::moved::<i32>(),
            Int64 => Self::moved::<i64>(),
            Uint8 => Self::moved::<u8>(),
            Uint16 => Self::moved::<u16>(),
            Uint32 => Self::moved::<u32>(),
            Uint64 => Self::moved::<u64>(),
            Fp16 => Self::moved::<f16>(),
            Bfp16 => Self::moved::<bf16>(),
            Fp32 => Self::moved::<f32>(),
            Fp64 => Self::moved::<f64>(),
            Hif8 => Self::moved::<fp8::HiF8>(),
            Fp8e4m3 => Self::moved::<fp8::E4M3>(),
            Fp8e5m2 => Self::moved::<fp8::E5M2>(),
            Fp8e8m0 => Self::moved::<fp8::E8M0>(),
        })
    }
}

fn repeat(times: u32, call: &mut dyn FnMut() -> Result<()>) -> Result<()> {
    (0..times).try_for_each(|_| call())
}

fn moving<T: Movable>(
    &Call { comm, stream, collective, root, ref parts, ref matrix, .. }: &Call,
    times: u32,
    mut input: DeviceSliceMut<u8>,
    output: Option<DeviceSliceMut<u8>>,
) -> Result<()> {
    let input = &mut input.cast_mut::<T>()?;
    let Some(mut output) = output else { return repeat(times, &mut || comm.broadcast(input, root, stream)) };
    let output = &mut output.cast_mut::<T>()?;
    repeat(times, &mut || match collective {
        AllGather => comm.all_gather(input, output, stream),
        AllGatherV => comm.all_gather_v(input, output, parts, stream),
        Scatter => comm.scatter(input, output, root, stream),
        AllToAll => comm.all_to_all(input, output, stream),
        AllToAllV => comm.all_to_all_v(input, parts, output, parts, stream),
        AllToAllVc => comm.all_to_all_vc(input, output, matrix, stream),
        _ => unreachable!("it reduces, or has one buffer"),
    })
}

fn reducing<T: Reducible>(
    &Call { comm, stream, collective, op, root, ref parts, .. }: &Call,
    times: u32,
    mut input: DeviceSliceMut<u8>,
    mut output: Option<DeviceSliceMut<u8>>,
) -> Result<()> {
    let input = &mut input.cast_mut::<T>()?;
    let mut output = match &mut output {
        Some(output) => Some(output.cast_mut::<T>()?),
        None => None,
    };
    repeat(times, &mut || match (collective, &mut output) {
        (AllReduce, Some(output)) => comm.all_reduce(input, output, op, stream),
        (AllReduce, None) => comm.all_reduce_in_place(input, op, stream),
        (Reduce, Some(output)) => comm.reduce(input, output, op, root, stream),
        (ReduceScatter, Some(output)) => comm.reduce_scatter(input, output, op, stream),
        (ReduceScatter, None) => comm.reduce_scatter_in_place(input, op, stream),
        (ReduceScatterV, Some(output)) => comm.reduce_scatter_v(input, parts, output, op, stream),
        _ => unreachable!("it only moves, or is never run in place"),
    })
}
