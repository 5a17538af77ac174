//! Element-wise operators.

use super::*;
use crate::support::*;
use acl::ErrorKind::InvalidArgument;
use acl::nn::{self, Bool, Rounding};
use ascend_sim::Soc;

fn every_form<T: Real>() -> acl::Result<()> {
    let [stream] = streams();
    let (xs, ys) = (samples(6, 1), [0.5, -2.0, 1.25]);
    let (x, y) = (upload::<T>(&stream, &xs), upload::<T>(&stream, &ys));
    let x = x.view(&[2, 3])?;
    macro_rules! check {
        ($tensor:ident $scalar:ident $in_place:ident $scalar_in_place:ident, [$($a:expr)?], [$($b:expr)?], $host:expr, $factor:expr) => {
            let host: fn(f64, f64) -> f64 = $host;
            let by_row: Vec<_> = xs.iter().zip(ys.iter().cycle()).map(|(x, y)| host(*x, $factor * y)).collect();
            let by_scalar: Vec<_> = xs.iter().map(|x| host(*x, -0.75)).collect();
            let mut outs = [dirty(&stream, 6), upload(&stream, &xs), dirty(&stream, 6), upload::<T>(&stream, &xs)];
            nn::$tensor(&x, &y, $($a,)? &mut outs[0].view_mut(&[2, 3])?, &stream)?;
            nn::$in_place(&mut outs[1].view_mut(&[2, 3])?, &y, $($a,)? &stream)?;
            nn::$scalar(&x, -0.75, $($b,)? &mut outs[2].view_mut(&[2, 3])?, &stream)?;
            nn::$scalar_in_place(&mut outs[3], -0.75f32, $($b,)? &stream)?;
            for (out, expected) in outs.iter().zip([&by_row, &by_row, &by_scalar, &by_scalar]) {
                assert_close(&stream, out, expected);
            }
        };
    }
    check!(add add_scalar add_in_place add_scalar_in_place, [3], [], |x, y| x + y, 3.0);
    check!(sub sub_scalar sub_in_place sub_scalar_in_place, [0.5], [], |x, y| x - y, 0.5);
    check!(mul mul_scalar mul_in_place mul_scalar_in_place, [], [], |x, y| x * y, 1.0);
    check!(div div_scalar div_in_place div_scalar_in_place, [], [], |x, y| x / y, 1.0);
    check!(div_rounded div_rounded_scalar div_rounded_in_place div_rounded_scalar_in_place,
        [Rounding::Floor], [Rounding::Floor], |x, y| (x / y).floor(), 1.0);
    check!(div_rounded div_rounded_scalar div_rounded_in_place div_rounded_scalar_in_place,
        [Rounding::Trunc], [Rounding::Trunc], |x, y| (x / y).trunc(), 1.0);
    Ok(())
}

fn every_float() -> acl::Result<()> {
    every_form::<f32>().and(every_form::<f16>()).and(every_form::<bf16>())
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn each_form_of_each_operation_agrees_with_the_host() {
    isolated(|| every_float().unwrap());
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_950_promotes_by_other_rules_to_the_same_results() {
    Run { machine: Some(this_pair().soc(Soc::Ascend950)), ..Run::default() }.go(|| {
        every_float().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn integers_wrap_and_round_as_asked() {
    isolated(|| {
        let [stream] = streams();
        let (x, y) =
            (stream.upload(&[7, -7, 7, -7, i32::MAX]).unwrap(), stream.upload(&[2, 2, -2, -2, 1]).unwrap());
        let mut out = stream.zeros(5).unwrap();
        nn::div_rounded(&x, &y, Rounding::Trunc, &mut out, &stream).unwrap();
        assert_holds(&stream, &out, &[3, -3, -3, 3, i32::MAX]);
        nn::div_rounded(&x, &y, Rounding::Floor, &mut out, &stream).unwrap();
        assert_holds(&stream, &out, &[3, -4, -4, 3, i32::MAX]);
        nn::add(&x, &y, 1, &mut out, &stream).unwrap();
        assert_holds(&stream, &out, &[9, -5, 5, -9, i32::MIN]);
        let mut large = stream.upload(&[(1i64 << 60) + 1]).unwrap();
        nn::mul_scalar_in_place(&mut large, 3, &stream).unwrap();
        assert_holds(&stream, &large, &[(3 << 60) + 3]);

        fails(nn::div(&x, &y, &mut out, &stream), InvalidArgument, "use `div_rounded`");
        fails(nn::mul_scalar(&x, 0.5, &mut out, &stream), InvalidArgument, "i32 needs an integer scalar");
        fails(nn::add(&x, &y, 0.5, &mut out, &stream), InvalidArgument, "i32 needs an integer scalar");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn both_operands_broadcast() {
    isolated(|| {
        let [stream] = streams();
        let (x, y) = (stream.upload(&[1, 10]).unwrap(), stream.upload(&[1, 2, 3]).unwrap());
        let (column, mut out) = (x.view(&[2, 1]).unwrap(), stream.zeros(6).unwrap());
        nn::mul(&column, &y, &mut out.view_mut(&[2, 3]).unwrap(), &stream).unwrap();
        assert_holds(&stream, &out, &[1, 2, 3, 10, 20, 30]);
        fails(
            nn::mul(&column, &y, &mut out, &stream),
            InvalidArgument,
            "mul: the result has the shape [2, 3], and the output [6]",
        );
        fails(nn::mul(&x, &y, &mut out, &stream), InvalidArgument, "[2] and [3] do not broadcast");
        fails(
            nn::mul_in_place(&mut out, &column, &stream),
            InvalidArgument,
            "[2, 1] does not broadcast to [6]",
        );
        fails(nn::mul_scalar(&x, 2, &mut out, &stream), InvalidArgument, "[2], and the output [6]");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn casts_convert_and_copies_keep_every_bit() {
    isolated(|| {
        let [stream] = streams();
        macro_rules! casts {
            ($($from:expr => $to:expr;)*) => {$(
                let mut out = stream.zeros($to.len()).unwrap();
                nn::cast(&stream.upload(&$from).unwrap(), &mut out, &stream).unwrap();
                assert_holds(&stream, &out, &$to);
            )*};
        }
        casts! {
            [1.9f32, -1.9, 0.2] => [1i32, -1, 0];
            [0.1f32, 65504.0, 1e6] => [0.1, 65504.0, 1e6].map(f16::from_f32);
            [257i32, -3] => [257.0, -3.0].map(bf16::from_f32);
            [0.0f32, -0.0, 0.25] => [false, false, true].map(Bool::from);
            [0i32, 256] => [false, true].map(Bool::from);
            [0u8, 1, 200].map(acl::bytemuck::cast::<u8, Bool>) => [0i64, 1, 1];
            [u64::MAX] => [u64::MAX as f64];
            [u32::MAX] => [i64::from(u32::MAX)];
            [u16::MAX] => [65535.0f32];
        }
        let (row, mut flat) = (stream.upload(&[1, 2, 3, 4]).unwrap(), stream.zeros(4).unwrap());
        nn::copy(&row.view(&[1, 1, 4]).unwrap(), &mut flat, &stream).unwrap();
        assert_holds(&stream, &flat, &[1, 2, 3, 4]);
        fails(
            nn::copy(&row.view(&[4, 1]).unwrap(), &mut flat, &stream),
            InvalidArgument,
            "does not broadcast",
        );
        let (odd_nan, mut out) =
            (stream.upload(&[f16::from_bits(0xFC01)]).unwrap(), stream.zeros(2).unwrap());
        nn::copy(&odd_nan, &mut out, &stream).unwrap();
        assert!(stream.download(&out).unwrap().iter().all(|copy| copy.to_bits() == 0xFC01));
        fails(nn::cast(&odd_nan, &mut out, &stream), InvalidArgument, "[1], and the output [2]");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn fill_and_zero_set_just_their_view_in_each_type() {
    fn check<T: Element + PartialEq + std::fmt::Debug>(value: T) {
        let ([stream], zero) = (streams(), T::zeroed());
        let mut x = stream.zeros(6).unwrap();
        nn::fill(&mut x.view_mut(&[2, 3]).unwrap().narrow(1, 1, 2).unwrap(), value, &stream).unwrap();
        nn::zero(&mut x.view_strided_mut(&[], &[], 4).unwrap(), &stream).unwrap();
        assert_holds(&stream, &x, &[zero, value, value, zero, zero, value]);
    }
    isolated(|| {
        check(0.1f64);
        check(bf16::from_f32(-2.5));
        check(i8::MIN);
        check(u16::MAX);
        check(u32::MAX);
        check(u64::MAX - 1);
        check(Bool::from(true));
    });
}

/// What must be the same on every chip.
fn scalars_at_the_edges() {
    let [stream] = streams();
    macro_rules! check {
        ($($x:expr, $operator:ident($($y:expr),*) => $outcome:expr;)*) => {$(
            let mut x = stream.upload(&[$x]).unwrap();
            let result = nn::$operator(&mut x, $($y,)* &stream).map(|()| stream.download(&x).unwrap()[0]);
            let outcome: Result<_, &str> = $outcome;
            match outcome {
                Ok(expected) => assert_eq!([result.unwrap()], [$x, expected][1..]),
                Err(words) => drop(fails(result, InvalidArgument, words)),
            }
        )*};
    }
    let (half, threes) = (f16::from_f32, stream.upload(&[3u8]).unwrap());
    check! {
        100i32, div_rounded_scalar_in_place((1i64 << 32) + 2, Rounding::Floor) => Err("4294967298 does not fit i32");
        200u8, div_rounded_scalar_in_place(258, Rounding::Floor) => Err("258 does not fit u8");
        200u8, div_rounded_scalar_in_place(-2, Rounding::Floor) => Err("-2 does not fit u8");
        1i16, div_rounded_scalar_in_place(0, Rounding::Trunc) => Err("divided by zero");
        16777217i32, div_rounded_scalar_in_place(1i64, Rounding::Trunc) => Ok(16777217);
        -7i8, div_rounded_scalar_in_place(2u64, Rounding::Floor) => Ok(-4);
        1i64, add_scalar_in_place(u64::MAX) => Err("does not fit i64");
        1i8, mul_scalar_in_place(128) => Err("does not fit i8");
        1i32, sub_scalar_in_place(true) => Ok(0);
        9u8, add_scalar_in_place(-2) => Ok(7);
        9u8, add_scalar_in_place(-256) => Err("does not fit u8");
        9u8, add_in_place(&threes, -1) => Ok(6);
        9u8, sub_in_place(&threes, -2) => Ok(15);
        0i32, add_in_place(&stream.upload(&[1]).unwrap(), 16777217) => Err("round the alpha");
        half(1e-3), mul_scalar_in_place(1e5) => Err("1e5 does not fit f16");
        half(6e4), mul_scalar_in_place(1e-7) => Err("1e-7 does not fit f16");
        half(-6e4), add_scalar_in_place(100_000) => Err("does not fit f16");
        half(1.0), add_scalar_in_place(1e-9) => Ok(half(1.0));
        half(1.0), add_scalar_in_place(f64::NEG_INFINITY) => Ok(f16::NEG_INFINITY);
        half(1.0), mul_scalar_in_place(0) => Ok(half(0.0));
        half(32768.0), div_scalar_in_place(131072) => Ok(half(0.25));
        half(0.0), add_in_place(&stream.upload(&[half(0.25)]).unwrap(), 131072) => Ok(half(32768.0));
        1f32, div_scalar_in_place(1e-60) => Err("does not fit f32");
        1f64, mul_scalar_in_place(1e300) => Ok(1e300);
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_scalar_gives_one_result_or_an_error() {
    isolated(|| {
        scalars_at_the_edges();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_scalar_gives_the_same_on_the_950() {
    Run { machine: Some(this_pair().soc(Soc::Ascend950)), ..Run::default() }.go(|| {
        scalars_at_the_edges();
    });
}
