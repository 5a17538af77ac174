//! One copy: rows of equal width, and the rules on where they may go.

use super::{BY_POINTERS, DEVICE_TO_DEVICE, DEVICE_TO_HOST, HOST_TO_DEVICE};
use crate::machine::MACHINE;
use crate::memory::{DMA_FAULT, DRIVER_REFUSED, Origin, Region};
use crate::order::{Step, Use};
use crate::report::{misuse, report};
use crate::status::{RT_INVALID, Status, UNSUPPORTED, failure};
use crate::stream::{Kind, Stream};
use crate::{graph, peer};
use std::sync::Arc;

const BLOCKING_IN_CAPTURE: i32 = 107030;
const BECAME_BLOCKING_IN_CAPTURE: i32 = 107041;

pub struct Side {
    pub address: usize,
    /// From the start of one row to the next.
    pub pitch: usize,
    /// `None` is ordinary host memory.
    region: Option<Region>,
}

impl Side {
    pub fn new(address: usize, pitch: usize) -> Self {
        Self { address, pitch, region: None }
    }

    fn checked(self, width: usize, height: usize) -> Status<Self> {
        let span = self.pitch.checked_mul(height - 1).and_then(|rows| rows.checked_add(width));
        let span = span.filter(|span| self.address.checked_add(*span).is_some());
        let span = span.ok_or_else(|| failure(RT_INVALID, "the copy reaches past the last address"))?;
        Ok(Self { region: Region::argument(self.address, span, RT_INVALID)?, ..self })
    }

    fn device(&self) -> Option<i32> {
        self.region.as_ref().and_then(Region::device)
    }

    fn row(&self, step: &Step, how: Use, index: usize, width: usize) -> Status<*mut u8> {
        let start = index * self.pitch;
        match &self.region {
            Some(region) => region.access_part(step, how, start..start + width),
            None => Ok((self.address + start) as *mut u8),
        }
    }
}

pub struct Transfer {
    to: Side,
    from: Side,
    width: usize,
    height: usize,
    kind: u32,
}

impl Transfer {
    /// The direction comes from the pointers, whatever `kind` says.
    pub fn new(to: Side, from: Side, width: usize, height: usize, kind: u32) -> Status<Self> {
        let gapless = to.pitch == width && from.pitch == width;
        let (width, height) = if gapless { (width * height, 1) } else { (width, height) };
        Ok(Self { to: to.checked(width, height)?, from: from.checked(width, height)?, width, height, kind })
    }

    /// The device of each side that is on one.
    pub fn devices(&self) -> impl Iterator<Item = i32> {
        self.to.device().into_iter().chain(self.from.device())
    }

    fn has_side(&self, like: impl Fn(&Origin) -> bool) -> bool {
        self.to.region.iter().chain(&self.from.region).any(|region| like(region.origin()))
    }

    fn is_pageable(&self) -> bool {
        self.to.region.is_none() || self.from.region.is_none()
    }

    /// A wrong kind is corrected only between memory that the runtime allocated.
    pub fn check_kind(&self) -> Status {
        let direction = if self.to.device().is_some() { HOST_TO_DEVICE } else { DEVICE_TO_HOST };
        let fits = [direction, DEVICE_TO_DEVICE, BY_POINTERS].contains(&self.kind);
        require!(fits || !self.is_pageable(), RT_INVALID, "the kind {} contradicts the pointers", self.kind);
        Ok(())
    }

    fn check_imports(&self, blocking: bool) -> Status {
        let far = self.has_side(|origin| matches!(origin, Origin::Imported(import) if import.is_far()));
        require!(
            !far || !blocking && self.kind != BY_POINTERS && self.devices().count() == 2,
            UNSUPPORTED,
            "memory that was imported from another device takes only asynchronous device-to-device copies"
        );
        Ok(())
    }

    /// Whether `engine`, the device that copies, reaches both sides.
    fn check_peers(&self, engine: i32) -> Result<(), String> {
        self.devices().try_for_each(|device| peer::require_access(engine, device))
    }

    pub fn run_now(self) -> Status {
        graph::allow_blocking()?;
        self.check_imports(true)?;
        if let Some((to, from)) = self.to.device().zip(self.from.device()).filter(|(to, from)| to != from) {
            self.check_peers(to).map_err(|text| misuse(DRIVER_REFUSED, text))?;
            let mapped = self.has_side(|origin| matches!(origin, Origin::Mapped(_)));
            require!(
                !mapped,
                UNSUPPORTED,
                "virtual memory goes from device {from} to {to} only asynchronously"
            );
        }
        self.run(&Step::on_host())
    }

    pub fn queue(self, stream: &Arc<Stream>) -> Status {
        self.check_imports(false)?;
        if self.is_pageable() {
            // Pageable memory turns this into a synchronize and a blocking copy.
            // Before 9.1 a capture shows only as their errors.
            let is_old = MACHINE.release < 901;
            require!(
                is_old || !stream.is_capturing(),
                RT_INVALID,
                "a copy of pageable memory cannot be captured"
            );
            stream.synchronize(None)?;
            return self.run_now().map_err(|error| match error.code {
                BLOCKING_IN_CAPTURE if !is_old => failure(BECAME_BLOCKING_IN_CAPTURE, error.text),
                _ => error,
            });
        }
        let engine = stream.device;
        self.check_peers(engine).map_err(|text| misuse(DRIVER_REFUSED, text))?;
        stream.submit(Kind::Other, move |step| {
            let disabled = self.check_peers(engine).inspect_err(|text| report(&format!("{step}: {text}")));
            disabled.map_err(|text| failure(DMA_FAULT, text))?;
            self.run(step)
        })
    }

    fn run(&self, step: &Step) -> Status {
        if self.height == 1 && self.to.address == self.from.address {
            return Ok(());
        }
        for index in 0..self.height {
            let from = self.from.row(step, Use::Read, index, self.width)?;
            let to = self.to.row(step, Use::Write, index, self.width)?;
            // SAFETY: a side is a checked range that its region keeps mapped, or host memory that the caller
            // of a blocking copy vouches for.
            unsafe { to.copy_from(from, self.width) };
        }
        Ok(())
    }
}
