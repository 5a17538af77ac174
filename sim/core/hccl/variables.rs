//! The environment variables that configure a communicator.

use super::config::Expansion;
use super::{PARA, is_950};
use crate::machine::{MACHINE, Soc};
use crate::status::{Status, failure};
use std::env;

/// `None` if it is not set.
pub fn read<T>(name: &str, parse: impl Fn(&str) -> Option<T>) -> Status<Option<T>> {
    let text = env::var_os(name).filter(|text| !text.is_empty());
    let bad = || failure(PARA, format!("the value of {name} is invalid"));
    text.map(|text| text.to_str().and_then(parse).ok_or_else(bad)).transpose()
}

pub fn decimal(text: &str) -> Option<u32> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

pub fn deterministic() -> Status<Option<usize>> {
    let level =
        |text: &str| ["false", "true", "strict"].iter().position(|word| text.eq_ignore_ascii_case(word));
    read("HCCL_DETERMINISTIC", level)
}

pub fn buffer() -> Status<usize> {
    let megabytes = read("HCCL_BUFFSIZE", |text| decimal(text).filter(|size| *size > 0))?;
    Ok((megabytes.unwrap_or(200) as usize) << 20)
}

pub fn expansion() -> Status<Expansion> {
    let default = if MACHINE.soc == Soc::A2 { Expansion::Host } else { Expansion::AiCpu };
    let mode = read("HCCL_OP_EXPANSION_MODE", |text| match (text, is_950()) {
        ("AI_CPU" | "AICPU_CacheDisable", _) | ("AICPU_TS", true) => Some(Expansion::AiCpu),
        ("AIV", _) => Some(Expansion::Aiv),
        ("HOST", false) => Some(Expansion::Host),
        ("HOST_TS", false) => Some(default),
        ("CCU_MS", true) => Some(Expansion::CcuMs),
        ("CCU_SCHED", true) => Some(Expansion::CcuSched),
        _ => None,
    });
    Ok(mode?.unwrap_or(default))
}

/// Seconds, with up to two decimals.
pub fn exec_timeout() -> Status<Option<f64>> {
    read("HCCL_EXEC_TIMEOUT", |text| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        decimal(whole).and(decimal(fraction)).filter(|_| fraction.len() <= 2)?;
        text.parse().ok().filter(|seconds| *seconds <= f64::from(i32::MAX))
    })
}
