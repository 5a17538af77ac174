//! Copies and reductions, within a rank and over a channel.

use super::reduce::Reduction;
use super::{Kind, is_on_ai_cpu, notifies, pair, queue, thread};
use crate::hccl::resources::thread::Thread;
use crate::hccl::topology::descriptions::ROCE;
use crate::hccl::{NOT_SUPPORT, PARA, PTR, is_950, overlap};
use crate::memory::Region;
use crate::order::Use;
use crate::report::misuse;
use crate::status::Status;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Transfer {
    to: usize,
    from: usize,
    length: usize,
    reduction: Option<Reduction>,
}

impl Transfer {
    fn copy(to: usize, from: usize, length: usize) -> Status<Self> {
        require!(to != 0 && from != 0, PTR, "a pointer is null");
        Ok(Self { to, from, length, reduction: None })
    }

    /// Makes the length a count of elements.
    fn reducing(self, data_type: u32, op: u32, is_remote: bool) -> Status<Self> {
        let reduction = Reduction::new(data_type, op, is_remote && is_950() && is_on_ai_cpu())?;
        let element = reduction.element;
        if !(self.to | self.from).is_multiple_of(element) {
            return Err(misuse(PARA, format!("a buffer is not aligned to its {element}-byte elements")));
        }
        let length = self.length.checked_mul(element);
        let length =
            length.ok_or_else(|| misuse(PARA, format!("the bytes of {} elements overflow", self.length)))?;
        Ok(Self { length, reduction: Some(reduction), ..self })
    }

    fn queue(self, thread: &Arc<Thread>, kind: Kind, to: Region, from: Region) -> Status {
        let Self { length, reduction, .. } = self;
        if self.to != self.from && overlap(&(self.to..self.to + length), &(self.from..self.from + length)) {
            return Err(misuse(
                PARA,
                format!("the {length} bytes at {:#x} and at {:#x} overlap", self.to, self.from),
            ));
        }
        queue(thread, kind, 0, move |step, _| {
            let how = if reduction.is_some() { Use::Add } else { Use::Write };
            let (from, to) = (from.access(step, Use::Read)?, to.access(step, how)?);
            // SAFETY: the regions keep that many bytes mapped, and a reduction's are aligned.
            unsafe {
                match reduction {
                    Some(reduction) => reduction.apply(to, from, length),
                    None => to.copy_from(from, length),
                }
            }
            Ok(())
        })
    }

    fn local(self, handle: usize) -> Status {
        let thread = thread(handle)?;
        let side = |address| Region::on_device(address, self.length, thread.stream.device, PARA);
        self.queue(&thread, Kind::Local, side(self.to)?, side(self.from)?)
    }

    fn write(mut self, thread: usize, channel: usize) -> Status {
        let (thread, channel) = pair(thread, channel)?;
        self.to = channel.locate(self.to, self.length)?;
        let (to, from) = (channel.remote(self.to, self.length)?, channel.local(self.from, self.length)?);
        self.queue(&thread, Kind::Channel(&channel, None), to, from)
    }

    fn read(mut self, thread: usize, channel: usize) -> Status {
        let (thread, channel) = pair(thread, channel)?;
        // Off the 950 this is a local reduction from the mapping.
        let is_local = self.reduction.is_some() && !is_950();
        require!(
            !is_local || channel.protocol != ROCE,
            NOT_SUPPORT,
            "this chip cannot reduce as it reads over RoCE"
        );
        self.from = channel.locate(self.from, self.length)?;
        let (to, from) = (channel.local(self.to, self.length)?, channel.remote(self.from, self.length)?);
        self.queue(&thread, if is_local { Kind::Local } else { Kind::Channel(&channel, None) }, to, from)
    }
}

fn write_and_notify(
    thread: usize,
    channel: usize,
    index: u32,
    transfer: impl FnOnce() -> Status<Transfer>,
) -> Status {
    require!(thread != 0, PTR, "the Thread is null");
    require!(is_950() && is_on_ai_cpu(), NOT_SUPPORT, "only the AI CPU of the 950 has this call");
    notifies::check_index(&pair(thread, channel)?.1, index)?;
    transfer()?.write(thread, channel)?;
    notifies::record(thread, channel, index)
}

api! {
    fn HcommLocalCopyOnThread(thread: usize, to: usize, from: usize, length: usize) {
        Transfer::copy(to, from, length)?.local(thread)
    }

    fn HcommLocalReduceOnThread(thread: usize, to: usize, from: usize, count: usize, data_type: u32, op: u32) {
        Transfer::copy(to, from, count)?.reducing(data_type, op, false)?.local(thread)
    }

    fn HcommWriteOnThread(thread: usize, channel: usize, to: usize, from: usize, length: usize) {
        Transfer::copy(to, from, length)?.write(thread, channel)
    }

    fn HcommWriteReduceOnThread(thread: usize, channel: usize, to: usize, from: usize, count: usize, data_type: u32, op: u32) {
        Transfer::copy(to, from, count)?.reducing(data_type, op, true)?.write(thread, channel)
    }

    fn HcommReadOnThread(thread: usize, channel: usize, to: usize, from: usize, length: usize) {
        Transfer::copy(to, from, length)?.read(thread, channel)
    }

    fn HcommReadReduceOnThread(thread: usize, channel: usize, to: usize, from: usize, count: usize, data_type: u32, op: u32) {
        Transfer::copy(to, from, count)?.reducing(data_type, op, true)?.read(thread, channel)
    }

    fn HcommWriteWithNotifyOnThread(thread: usize, channel: usize, to: usize, from: usize, length: usize, index: u32) {
        let transfer = Transfer::copy(to, from, length)?;
        write_and_notify(thread, channel, index, || Ok(transfer))
    }

    fn HcommWriteReduceWithNotifyOnThread(
        thread: usize, channel: usize, to: usize, from: usize, count: usize, data_type: u32, op: u32, index: u32,
    ) {
        let transfer = Transfer::copy(to, from, count)?;
        write_and_notify(thread, channel, index, || transfer.reducing(data_type, op, true))
    }
}
