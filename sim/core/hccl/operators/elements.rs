//! Which counts, types and ops each chip takes.

use super::is_950;
use crate::hccl::{NOT_SUPPORT, PARA};
use crate::status::{Status, failure};

const MOST_ELEMENTS: u64 = 0x7_FFFF_FFFF;

pub const I16: u32 = 1;
pub const I64: u32 = 5;
pub const U64: u32 = 6;
pub const F64: u32 = 10;
pub const BF16: u32 = 11;
const I128: u32 = 12;

pub const SUM: u32 = 0;
pub const PROD: u32 = 1;
pub const MAX: u32 = 2;
const MIN: u32 = 3;

fn name_and_size(data_type: u32) -> Option<(&'static str, usize)> {
    Some(match data_type {
        0 => ("int8", 1),
        I16 => ("int16", 2),
        2 => ("int32", 4),
        3 => ("fp16", 2),
        4 => ("fp32", 4),
        I64 => ("int64", 8),
        U64 => ("uint64", 8),
        7 => ("uint8", 1),
        8 => ("uint16", 2),
        9 => ("uint32", 4),
        F64 => ("fp64", 8),
        BF16 => ("bfp16", 2),
        I128 => ("int128", 16),
        14 => ("hif8", 1),
        15 => ("fp8e4m3", 1),
        16 => ("fp8e5m2", 1),
        17 => ("fp8e8m0", 1),
        _ => return None,
    })
}

pub fn type_name(data_type: u32) -> String {
    name_and_size(data_type).map_or(data_type.to_string(), |(name, _)| name.into())
}

pub fn op_name(op: u32) -> String {
    ["sum", "prod", "max", "min"].get(op as usize).map_or(op.to_string(), |name| (*name).into())
}

pub fn check_count(count: u64) -> Status {
    require!(count <= MOST_ELEMENTS, PARA, "the count {count} is above {MOST_ELEMENTS:#x}");
    Ok(())
}

/// The element's size, if this chip moves the type. The A2 and A3 take int128, though no page lists it.
pub fn size(data_type: u32) -> Status<usize> {
    let is_moved = if is_950() { data_type != I128 } else { data_type <= I128 };
    let size = name_and_size(data_type).filter(|_| is_moved).map(|(_, size)| size);
    size.ok_or_else(|| failure(NOT_SUPPORT, format!("this chip cannot move type {}", type_name(data_type))))
}

/// The same after the check of a count.
pub fn size_for(count: u64, data_type: u32) -> Status<usize> {
    check_count(count).and_then(|()| size(data_type))
}

pub fn check_op(data_type: u32, op: u32) -> Status {
    refuse_unless(op <= MIN && !(op == PROD && matches!(data_type, I16 | BF16)), data_type, op)
}

pub fn refuse_unless(is_reduced: bool, data_type: u32, op: u32) -> Status {
    let (data_type, op) = (|| type_name(data_type), || op_name(op));
    require!(is_reduced, NOT_SUPPORT, "this chip cannot reduce type {} with op {}", data_type(), op());
    Ok(())
}
