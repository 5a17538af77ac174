//! What the flags and variables come to on this device. All that is refused here is refused before HCCL starts.

use crate::collective::Collective::*;
use crate::element::Element;
use crate::options::{Accelerator, Operation, Options, name, quoted};
use crate::{invalid, simulator, sizes};
use acl::sys::Release;
use acl::{Chip, Device};
use hccl::{Config, Expansion, Result, World};
use std::env;
use std::ops::Range;

pub const HUGE_PAGE: usize = 2 << 20;

pub struct Plan {
    /// With the accelerator and the timing that are in effect.
    pub options: Options,
    pub sizes: Vec<usize>,
    pub element: Element,
    pub ranks: usize,
    pub device: Device,
    pub release: Release,
    /// Where a flag does less than it seems to.
    pub notes: Vec<String>,
}

/// `None` if it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|text| !text.is_empty()).map(|text| text.to_string_lossy().into())
}

fn require(condition: bool, problem: impl Into<String>) -> Result<()> {
    if condition { Ok(()) } else { Err(invalid(problem)) }
}

fn open_device(npus: Option<usize>, world: &World, notes: &mut Vec<String>) -> Result<Device> {
    let (count, listed) = (Device::count()?, variable("HCCL_TEST_USE_DEVS"));
    if let Some(npus) = npus {
        require(
            (1..=count).contains(&npus),
            format!("-p is {npus}; expected 1 to the {count} devices here"),
        )?;
        notes.extend(listed.is_some().then(|| "-p has no effect, since HCCL_TEST_USE_DEVS is set".into()));
    }
    let mut devices = match listed {
        None if npus.is_none() && (count == 0 || world.rank_table().is_some()) => return world.device(),
        None => Vec::from_iter(0..npus.unwrap_or(count)),
        Some(list) => {
            let devices = list.split(',').map(|item| item.trim().parse().ok().filter(|index| *index < count));
            devices.collect::<Option<_>>().ok_or_else(|| {
                let list = quoted(&list);
                invalid(format!("HCCL_TEST_USE_DEVS is {list}; expected numbers below {count}, such as 0,1"))
            })?
        }
    };
    devices.sort();
    Device::new(devices[world.rank() % devices.len()])
}

impl Plan {
    pub fn new(options: Options, world: &World) -> Result<Self> {
        let (ranks, root, mut notes) = (world.size(), options.root, Vec::new());
        let sizes = sizes::sweep(&options, ranks)?;
        let element = Element::of(options.datatype, options.collective)?;
        require(root < ranks, format!("-r is {root}, and the ranks are 0 to {}", ranks - 1))?;
        let device = open_device(options.npus, world, &mut notes)?;
        let mut plan = Self { options, sizes, element, ranks, device, release: Release::loaded()?, notes };
        plan.check_modes()?;
        plan.settle();
        let (needed, free) = (plan.memory(), plan.device.memory()?.free);
        let problem =
            format!("the largest size needs {needed} bytes on each device, and {free} are free. Lower -e");
        require(needed <= free, problem)?;
        if simulator::is_loaded() {
            simulator::check_room(needed * ranks)?;
        }
        Ok(plan)
    }

    fn check_modes(&self) -> Result<()> {
        use {Accelerator::*, Chip::*};
        let (options, mode) = (&self.options, self.options.accelerator);
        let is_short = options.iters.max(options.warmup_iters) <= 100;
        require(!options.onlydevicetime || is_short, "with -t 1, -n and -w are at most 100 each")?;
        require(!options.onlydevicetime || mode != Some(AicpuTs), "-t 1 does not work with -a aicpu_ts")?;
        require(!options.zero_copy || !options.symmetric_memory, "-z 1 and -m 1 exclude each other")?;
        require(mode != Some(Aicpu), "-a aicpu is a mode that HCCL refuses on every chip; use aicpu_ts")?;
        let windows = if self.device.chip() == Some(Ascend950) { Release::V9_1 } else { Release::V9_0 };
        let modes: [(_, _, &[Chip], _); 6] = [
            ("-z 1", options.zero_copy, &[A3], Release::V8_5),
            ("-m 1", options.symmetric_memory, &[A3, Ascend950], windows),
            ("-s 1", options.nslb, &[A2, A3], Release::V8_5),
            ("-a host_ts", mode == Some(HostTs), &[A2], Release::V8_5),
            ("-a ccu_ms", mode == Some(CcuMs), &[Ascend950], Release::V9_0),
            ("-a ccu_sched", mode == Some(CcuSched), &[Ascend950], Release::V9_0),
        ];
        for (flag, _, chips, since) in modes.into_iter().filter(|(_, is_set, ..)| *is_set) {
            if let Some(chip) = self.device.chip().filter(|chip| !chips.contains(chip)) {
                let chips = Vec::from_iter(chips.iter().map(Chip::to_string)).join(" or ");
                return Err(invalid(format!("{flag} needs an {chips}, and this is an {chip}")));
            }
            require(
                self.release >= since,
                format!("{flag} needs CANN {since}, and this is {}", self.release),
            )?;
        }
        Ok(())
    }

    /// Applies the vendor's defaults and exceptions, and notes each flag that HCCL or its program would pass over.
    fn settle(&mut self) {
        let (is_950, mode) =
            (self.device.chip() == Some(Chip::Ascend950), variable("HCCL_OP_EXPANSION_MODE"));
        if is_950 && mode.is_none() && self.release >= Release::V9_0 {
            self.options.accelerator.get_or_insert(Accelerator::CcuSched);
        }
        let buffer = variable("HCCL_BUFFSIZE").and_then(|text| text.parse::<u64>().ok());
        let is_cramped = self.options.onlydevicetime && buffer.is_some_and(|megabytes| megabytes <= 100);
        self.options.onlydevicetime &= !is_cramped;

        let Options { collective, op, stepbytes, stepfactor, accelerator, .. } = self.options;
        let Options { onlydevicetime, symmetric_memory, zero_copy, .. } = self.options;
        let is_on_ai_cpu = match accelerator {
            None | Some(Accelerator::Default) => mode.is_none_or(|mode| mode.contains("CPU")),
            Some(chosen) => chosen == Accelerator::AicpuTs,
        };
        let is_direct = match collective {
            AllGather => true,
            AllReduce | ReduceScatter => !is_950,
            AllToAll => symmetric_memory && !is_950,
            Broadcast => zero_copy,
            _ => false,
        };
        let (flag, collective_name) = (if zero_copy { "-z 1" } else { "-m 1" }, name(collective));
        let ungated = self.sizes.iter().find(|size| onlydevicetime && !self.is_gated(**size));
        let notes = [
            (stepbytes.is_some() && stepfactor.is_some(), "-i has no effect, since -f is given".into()),
            (op.is_some() && !collective.reduces(), format!("-o has no effect on {collective_name}")),
            (is_cramped, "-t 1 has no effect, since HCCL_BUFFSIZE is at most 100".into()),
            (
                ungated.is_some(),
                format!("with ccu_sched, -t 1 has no effect from {} bytes on", ungated.unwrap_or(&0)),
            ),
            (
                onlydevicetime && variable("ASCEND_HCCL_CHECK").is_some_and(|value| value != "0"),
                "-t 1 turns ASCEND_HCCL_CHECK off, since that waits for each call".into(),
            ),
            (
                (symmetric_memory || zero_copy) && !is_direct,
                format!(
                    "{flag} registers the buffers, but on this chip {collective_name} makes no use of that"
                ),
            ),
            (
                (symmetric_memory || zero_copy) && is_direct && !is_on_ai_cpu,
                format!("{flag} registers the buffers, but HCCL makes use of that only with -a aicpu_ts"),
            ),
            (
                self.is_in_place() && collective.reduces(),
                format!(
                    "with -m 1 {collective_name} runs in place, since HCCL overwrites an input in a window"
                ),
            ),
        ];
        self.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note));
    }

    pub fn config(&self) -> Config {
        let mut config = Config::new();
        if self.options.onlydevicetime {
            config = config.check(false);
        }
        let gigabytes = self.memory().div_ceil(1 << 30) as u32;
        if self.options.symmetric_memory && gigabytes > hccl::sys::HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE {
            config = config.window_space_gb(gigabytes);
        }
        match self.options.accelerator {
            Some(Accelerator::HostTs) => config.expansion(Expansion::Host),
            Some(Accelerator::AicpuTs) => config.expansion(Expansion::AiCpu),
            Some(Accelerator::Aiv) => config.expansion(Expansion::Vector),
            Some(Accelerator::AivOnly) => config.expansion(Expansion::VectorOnly),
            Some(Accelerator::CcuMs) => config.expansion(Expansion::CcuMemory),
            Some(Accelerator::CcuSched) => config.expansion(Expansion::CcuScheduled),
            None | Some(Accelerator::Default | Accelerator::Aicpu) => config,
        }
    }

    pub fn operation(&self) -> Operation {
        self.options.op.unwrap_or(Operation::Sum)
    }

    /// Whether the stream is held until all of a row's calls are queued. The vendor warns that the CCU may hang if
    /// those are large.
    pub fn is_gated(&self, size: usize) -> bool {
        let limit = if self.options.collective == AllToAllVc { 128 << 20 } else { 16 << 20 };
        self.options.onlydevicetime
            && (self.options.accelerator != Some(Accelerator::CcuSched) || size < limit)
    }

    pub fn is_in_place(&self) -> bool {
        let reduces_in_windows = self.options.symmetric_memory && self.device.chip() != Some(Chip::Ascend950);
        match self.options.collective {
            AllReduce | ReduceScatter => reduces_in_windows,
            collective => collective == Broadcast,
        }
    }

    /// The elements in one share.
    pub fn count(&self, size: usize) -> usize {
        self.options.collective.count(size, self.element.size, self.ranks, self.options.zero_copy)
    }

    /// Where a rank's input and output lie in its memory.
    pub fn places(&self, count: usize, rank: usize) -> [Range<usize>; 2] {
        let [input, output] =
            self.options.collective.shares(self.ranks).map(|it| it * count * self.element.size);
        let start = match self.options.collective {
            ReduceScatter if self.is_in_place() => rank * output,
            _ if self.is_in_place() => 0,
            _ if self.options.symmetric_memory => input,
            _ => input.next_multiple_of(HUGE_PAGE),
        };
        [0..input, start..start + output]
    }

    /// The bytes that the largest row needs.
    pub fn memory(&self) -> usize {
        let [input, output] = self.places(self.count(self.sizes[self.sizes.len() - 1]), 0);
        input.end.max(output.end)
    }
}
