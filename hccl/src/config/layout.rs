//! A configuration as the loaded HCCL lays it out.

use super::{Config, Determinism, Expansion, invalid};
use crate::{Error, ErrorKind, Result};
use acl::Chip;
use acl::sys::Release;
use hccl_sys::*;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ops::RangeInclusive;

/// Each release's layout is the start of the next one's. So this is the newest, with the loaded one's size and version.
pub struct Layout(Box<HcclCommConfig>);

fn write(field: &mut [c_char], option: &str, text: &Option<String>) -> Result<()> {
    let Some(text) = text else { return Ok(()) };
    if text.is_empty() || text.len() >= field.len() {
        let (most, len) = (field.len() - 1, text.len());
        return Err(invalid(format!("`Config::{option}` takes 1 to {most} bytes, and was given {len}")));
    }
    if text.contains('\0') {
        return Err(invalid(format!("`Config::{option}` was given text with a NUL in it")));
    }
    field.iter_mut().zip(text.bytes()).for_each(|(to, byte)| *to = c_char::from_ne_bytes([byte]));
    Ok(())
}

fn set<T: TryFrom<u64>>(
    field: &mut T,
    option: &str,
    value: Option<impl Into<u64>>,
    range: RangeInclusive<u64>,
) -> Result<()> {
    let Some(value) = value.map(Into::into) else { return Ok(()) };
    let refuse =
        || invalid(format!("`Config::{option}` is from {} to {}, not {value}", range.start(), range.end()));
    *field = T::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(refuse)?;
    Ok(())
}

/// Refuses what the vendor would silently ignore.
fn check_support(config: &Config, chip: Option<Chip>, release: Release) -> Result<()> {
    use {Chip::*, Expansion::*, Release::*};
    const ALL: &[Chip] = &[A2, A3, Ascend950];
    let options: [(_, _, &[Chip], _); 12] = [
        ("determinism(Strict)", config.determinism == Some(Determinism::Strict), &[A2], V8_5),
        ("expansion(Host)", config.expansion == Some(Host), &[A2], V8_5),
        ("expansion(Ccu..)", matches!(config.expansion, Some(CcuMemory | CcuScheduled)), &[Ascend950], V9_0),
        ("qos", config.qos.is_some(), ALL, V9_0),
        ("exec_timeout", config.exec_timeout.is_some(), &[A2, A3], V8_5),
        ("retry", config.retry.is_some(), &[A3], V8_5),
        ("retry_params", config.retry_params.is_some(), &[A3], V8_5),
        ("window_space_gb", config.window_space_gb.is_some(), ALL, V9_0),
        ("channel_depth", config.channel_depth.is_some(), &[Ascend950], V9_2),
        ("load_balancing", config.load_balancing.is_some(), &[A2, A3], V8_5),
        ("shared_buffer", config.shared_buffer.is_some(), &[A2, A3], V9_0),
        ("graph_zero_copy", config.graph_zero_copy, &[A2, A3], V8_5),
    ];
    for (option, _, chips, since) in options.into_iter().filter(|(_, is_set, ..)| *is_set) {
        let problem = match chip.filter(|chip| !chips.contains(chip)) {
            Some(chip) => format!("{chip} lacks `Config::{option}`"),
            None if release < since => {
                format!("`Config::{option}` needs CANN {since}, and this HCCL is older")
            }
            None => continue,
        };
        return Err(Error::new(ErrorKind::Unsupported, problem));
    }
    Ok(())
}

impl Layout {
    /// Loads HCCL.
    pub fn of(config: &Config, chip: Option<Chip>) -> Result<Self> {
        Self::for_release(config, chip, loaded_release()?)
    }

    fn for_release(config: &Config, chip: Option<Chip>, release: Release) -> Result<Self> {
        check_support(config, chip, release)?;
        let mut raw = Box::new(MaybeUninit::<HcclCommConfig>::zeroed());
        // SAFETY: every layout fits the newest, and zero is valid for the fields after it.
        let mut raw = unsafe {
            match release {
                Release::V8_5 => HcclCommConfigInit_v8_5(raw.as_mut_ptr().cast()),
                Release::V9_0 | Release::V9_1 => HcclCommConfigInit_v9_0(raw.as_mut_ptr().cast()),
                _ => HcclCommConfigInit(raw.as_mut_ptr()),
            }
            raw.assume_init()
        };
        write(&mut raw.hcclCommName, "name", &config.name)?;
        write(&mut raw.hcclUdi, "note", &config.note)?;
        write(&mut raw.hcclAlgo, "algorithm", &config.algorithm)?;
        write(&mut raw.hcclRetryEnable, "retry", &config.retry)?;
        write(&mut raw.hcclRetryParams, "retry_params", &config.retry_params)?;
        write(&mut raw.hcclBufferName, "shared_buffer", &config.shared_buffer)?;

        let seconds = config
            .exec_timeout
            .map(|limit| limit.as_secs().saturating_add((limit.subsec_nanos() > 0).into()));
        set(&mut raw.hcclExecTimeOut, "exec_timeout", seconds, 0..=i32::MAX as u64)?;
        set(&mut raw.hcclBufferSize, "buffer_size_mb", config.buffer_size_mb, 1..=1 << 20)?;
        set(&mut raw.hcclRdmaTrafficClass, "rdma_traffic_class", config.rdma_traffic_class, 0..=252)?;
        set(&mut raw.hcclRdmaServiceLevel, "rdma_service_level", config.rdma_service_level, 0..=7)?;
        set(&mut raw.hcclQos, "qos", config.qos, 0..=7)?;
        set(&mut raw.hcclSymWinMaxMemSizePerRank, "window_space_gb", config.window_space_gb, 1..=1 << 20)?;
        set(&mut raw.hcclChannelSqDepth, "channel_depth", config.channel_depth, 1..=1 << 20)?;
        if let Some(class) = config.rdma_traffic_class.filter(|class| !class.is_multiple_of(4)) {
            return Err(invalid(format!("`Config::rdma_traffic_class` is a multiple of 4, not {class}")));
        }
        if let Some(determinism) = config.determinism.filter(|_| chip != Some(Chip::Ascend950)) {
            raw.hcclDeterministic = determinism as u32;
        }
        raw.hcclOpExpansionMode = config.expansion.map_or(0, |mode| mode as u32 + 1);
        (raw.hcclJobID, raw.hcclWorldRankID) = config.load_balancing.unwrap_or_default();
        raw.aclGraphZeroCopyEnable = config.graph_zero_copy.into();
        Ok(Self(raw))
    }

    pub fn name_if_unset(&mut self, name: String) -> Result<()> {
        let name = Some(name).filter(|_| self.0.hcclCommName[0] == 0);
        write(&mut self.0.hcclCommName, "name", &name)
    }

    pub fn as_raw(&mut self) -> *mut HcclCommConfig {
        &mut *self.0
    }
}

#[cfg(test)]
mod tests;
