//! The two 16-bit floats.

use super::{Number, Value};

/// A 16-bit float with `E` exponent bits.
#[derive(Clone, Copy)]
pub struct Short<const E: i32>(pub u16);

pub type F16 = Short<5>;
pub type Bf16 = Short<8>;

impl<const E: i32> Short<E> {
    const FRACTION: i32 = 15 - E;
    const BIAS: i32 = (1 << (E - 1)) - 1;
    const INFINITY: u16 = ((1 << E) - 1) << Self::FRACTION;

    /// How many more bits of fraction an `f32` has, and how much larger its bias is.
    const EXTRA: i32 = 23 - Self::FRACTION;
    const REBIAS: u32 = (127 - Self::BIAS as u32) << 23;
    /// The least normal value, as an `f32`'s bits.
    const LEAST: u32 = Self::REBIAS + (1 << 23);
    /// The `f32` whose last bit is worth as much as a subnormal value's.
    const ANCHOR: f32 = f32::from_bits(Self::LEAST + ((Self::EXTRA as u32) << 23));

    /// As [`Self::widen`], in steps that vectors have.
    fn to_f32(self) -> f32 {
        let magnitude = u32::from(self.0 & 0x7FFF);
        let bits = if E == 8 {
            magnitude << Self::EXTRA
        } else if magnitude >> Self::FRACTION == 0 {
            (f32::from_bits(Self::ANCHOR.to_bits() + magnitude) - Self::ANCHOR).to_bits()
        } else {
            (magnitude << Self::EXTRA) + Self::REBIAS * if magnitude < Self::INFINITY.into() { 1 } else { 2 }
        };
        f32::from_bits(bits | u32::from(self.0 & 0x8000) << 16)
    }

    /// As [`Self::narrow`], likewise.
    fn from_f32(value: f32) -> Self {
        let bits = value.abs().to_bits();
        let magnitude = if E != 8 && bits < Self::LEAST {
            (value.abs() + Self::ANCHOR).to_bits() - Self::ANCHOR.to_bits()
        } else {
            let half = (1 << (Self::EXTRA - 1)) - 1 + (bits >> Self::EXTRA & 1);
            ((bits - Self::REBIAS + half) >> Self::EXTRA).min(Self::INFINITY.into())
        };
        Self(if value.is_nan() { 0x7FFF } else { magnitude | value.to_bits() >> 16 & 0x8000 } as u16)
    }

    pub fn widen(self) -> f64 {
        let magnitude = self.0 & 0x7FFF;
        let (exponent, fraction) =
            (i32::from(magnitude >> Self::FRACTION), magnitude & ((1 << Self::FRACTION) - 1));
        let significand = f64::from(fraction | u16::from(exponent > 0) << Self::FRACTION);
        let value = match magnitude.cmp(&Self::INFINITY) {
            std::cmp::Ordering::Less => {
                significand * power_of_two(exponent.max(1) - Self::BIAS - Self::FRACTION)
            }
            std::cmp::Ordering::Equal => f64::INFINITY,
            std::cmp::Ordering::Greater => f64::NAN,
        };
        if self.0 >> 15 == 1 { -value } else { value }
    }

    /// Rounds to nearest, ties to even.
    pub fn narrow(value: f64) -> Self {
        if value.is_nan() {
            return Self(0x7FFF);
        }
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(1 - Self::BIAS, Self::BIAS + 1);
        let significand = (value.abs() * power_of_two(Self::FRACTION - exponent)).round_ties_even();
        // A significand's leading one adds the last step of the exponent, and a carry adds another.
        let magnitude = f64::from((exponent + Self::BIAS - 1) << Self::FRACTION) + significand;
        Self(magnitude.min(Self::INFINITY.into()) as u16 | u16::from(value.is_sign_negative()) << 15)
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// An `f32` has over twice as many digits, so rounding to it first changes no sum or product.
impl<const E: i32> Number for Short<E> {
    fn sum(self, other: Self) -> Self {
        Self::from_f32(self.to_f32() + other.to_f32())
    }
    fn product(self, other: Self) -> Self {
        Self::from_f32(self.to_f32() * other.to_f32())
    }
    fn less(self, other: Self) -> bool {
        self.to_f32() < other.to_f32()
    }
    fn value(self) -> Value {
        Value::Float(self.widen())
    }
    fn from_value(value: Value) -> Self {
        Self::narrow(f64::from_value(value))
    }
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclFloat16ToFloat(value: u16) -> f32 {
    Short::<5>(value).widen() as f32
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclFloatToFloat16(value: f32) -> u16 {
    F16::narrow(value.into()).0
}

#[cfg(test)]
mod tests {
    use super::*;
    use half::{bf16, f16};

    #[test]
    fn every_short_float_and_every_midpoint_agrees_with_the_half_crate() {
        for bits in (0..=u16::MAX).filter(|bits| f16::from_bits(*bits).is_finite()) {
            let (value, next) = (f16::from_bits(bits).to_f32(), f16::from_bits(bits + 1).to_f32());
            assert_eq!(Short::<5>(bits).widen().to_bits(), f64::from(value).to_bits());
            for probe in [value, value.midpoint(next), value.midpoint(next).next_up(), value * 3.0] {
                assert!(
                    probe.is_nan() || F16::narrow(probe.into()).0 == f16::from_f32(probe).to_bits(),
                    "{probe}"
                );
            }
        }
        for bits in (0..=u16::MAX).filter(|bits| bf16::from_bits(*bits).is_finite()) {
            assert_eq!(Short::<8>(bits).widen(), bf16::from_bits(bits).to_f64());
            for probe in [0, 0x7FFF, 0x8000, 0x8001].map(|low| f32::from_bits(u32::from(bits) << 16 | low)) {
                assert_eq!(Bf16::narrow(probe.into()).0, bf16::from_f32(probe).to_bits(), "{probe}");
            }
        }
    }

    fn computes_as_by_f64<const E: i32>() {
        let one = (Short::<E>::BIAS as u16) << Short::<E>::FRACTION;
        let infinity = Short::<E>::INFINITY;
        for a in (0..=u16::MAX).map(Short::<E>) {
            let others =
                [0, 1, one, infinity - 1, infinity, a.0 ^ 0x8000, a.0 ^ 0x1401, a.0.wrapping_mul(40503)];
            for b in others.map(Short::<E>) {
                let (x, y) = (a.widen(), b.widen());
                let expected = (Short::<E>::narrow(x + y).0, Short::<E>::narrow(x * y).0, x < y);
                assert_eq!((a.sum(b).0, a.product(b).0, a.less(b)), expected, "{:#x} {:#x}", a.0, b.0);
            }
        }
    }

    #[test]
    fn arithmetic_rounds_as_if_only_once() {
        computes_as_by_f64::<5>();
        computes_as_by_f64::<8>();
    }
}
