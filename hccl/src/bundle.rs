//! The calls of a batch or a group: collecting them, and the order in which they reach the vendor.

use crate::call::{Call, Operator, Shape};
use crate::check::Claim;
use crate::issue::Job;
use crate::request::{Request, Requests};
use crate::{Comm, Result};
use acl::sys::{Release, aclrtStream};
use acl::{Chip, Stream, Use};
use hccl_sys::HcclComm;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Batch,
    Group,
    /// The batch that the checking mode itself sends.
    Check,
}

pub struct Collected<'a> {
    comm: &'a Comm,
    calls: Result<Vec<Call>>,
    uses: Vec<Use<'a>>,
}

impl<'a> Collected<'a> {
    pub fn new(comm: &'a Comm) -> Self {
        Self { comm, calls: Ok(Vec::new()), uses: Vec::new() }
    }

    /// Keeps the first error.
    pub fn with(mut self, make: impl FnOnce(Requests<'a>) -> Result<Request<'a>>) -> Self {
        self.calls = self.calls.and_then(|mut calls| {
            let Request { call, input, output } = make(Requests(self.comm))?;
            self.uses.extend(input.into_iter().chain(output));
            calls.push(call);
            Ok(calls)
        });
        self
    }

    pub fn submit(self, manner: Manner, stream: &Stream) -> Result<()> {
        let bundle = Bundle::new(self.comm, self.calls?, manner)?;
        let _checked = if manner == Manner::Check { None } else { self.comm.compare(&bundle)? };
        // SAFETY: the uses are those of the requests.
        unsafe {
            self.comm.issue(&bundle, stream, |own, go| {
                let mut uses = self.uses;
                uses.push(own);
                go(&uses)
            })
        }
    }
}

impl fmt::Debug for Collected<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let calls =
            self.calls.as_ref().map(|calls| Vec::from_iter(calls.iter().map(|call| call.shape.to_string())));
        calls.fmt(f)
    }
}

#[derive(Clone)]
struct Bundle {
    name: &'static str,
    /// Each has at most one transfer for a peer and direction, as a vendor's batch must.
    batches: Vec<Vec<Call>>,
    /// For the vendor's own group, which is used where it reports errors.
    grouped: Vec<Call>,
    /// For checking, which also counts the empty transfers.
    transfers: Vec<Call>,
    collectives: Vec<Call>,
}

impl Bundle {
    fn new(comm: &Comm, calls: Vec<Call>, manner: Manner) -> Result<Self> {
        let name = match manner {
            Manner::Batch => "a batch",
            Manner::Group => "a group",
            Manner::Check => "the exchange",
        };
        let (transfers, mut collectives): (Vec<_>, Vec<_>) =
            calls.into_iter().partition(|call| call.route().is_some());
        collectives.sort_by_key(|Call { shape, .. }| match shape.operator {
            Operator::AllToAllV(..) | Operator::AllToAllVc(_) => Reverse(None),
            Operator::AllGatherV(_) | Operator::ReduceScatterV(..) => Reverse(None),
            _ => Reverse(Some(shape.count * shape.element.size as u64)),
        });
        let rank = comm.rank() as u32;
        // The vendor would copy to this rank with the sender's length.
        let own =
            |is_sent| transfers.iter().filter(move |call| call.route() == Some((rank, is_sent))).map(amount);
        if !own(true).eq(own(false)) {
            let [sent, received] = [true, false].map(|is_sent| list(own(is_sent)));
            return Err(
                comm.invalid(format!("{name} sends {sent} to this rank itself, and receives {received}"))
            );
        }
        let has_own_group = manner == Manner::Group
            && comm.chip == Some(Chip::Ascend950)
            && hccl_sys::loaded_release()? > Release::V8_5;
        let (mut batches, mut grouped, mut seen) = (Vec::<Vec<_>>::new(), Vec::new(), BTreeMap::new());
        for (call, (peer, is_sent)) in transfers.iter().filter_map(|call| Some((call, call.route()?))) {
            let round = *seen.entry((peer, is_sent)).and_modify(|round| *round += 1).or_insert(0);
            if round > 0 && manner != Manner::Group {
                let twice = if is_sent { "sends to" } else { "receives from" };
                return Err(
                    comm.invalid(format!("a batch {twice} rank {peer} twice, which only a group can"))
                );
            }
            if has_own_group && peer != rank {
                grouped.extend((!call.shape.is_empty()).then(|| call.clone()));
            } else if !call.shape.is_empty() {
                batches.resize_with(batches.len().max(round + 1), Vec::new);
                batches[round].push(call.clone());
            }
        }
        batches.retain(|batch| !batch.is_empty());
        Ok(Self { name, batches, grouped, transfers, collectives })
    }
}

fn amount(call: &Call) -> (u64, &'static str) {
    (call.shape.count, call.shape.element.name)
}

fn list(amounts: impl Iterator<Item = (u64, &'static str)>) -> String {
    let all = Vec::from_iter(amounts.map(|(count, element)| format!("{count} {element}")));
    if all.is_empty() { "nothing".into() } else { all.join(" and ") }
}

impl Job for Bundle {
    fn name(&self) -> &'static str {
        self.name
    }

    fn shapes(&self) -> Vec<Shape> {
        self.transfers.iter().chain(&self.collectives).map(|call| call.shape.clone()).collect()
    }

    fn claims(&self, rank: usize, size: usize) -> Vec<Claim> {
        let mut routes = BTreeMap::<usize, [Vec<_>; 2]>::new();
        for (call, (peer, is_sent)) in self.transfers.iter().filter_map(|call| Some((call, call.route()?))) {
            let goes_down = is_sent == (rank > peer as usize);
            routes.entry(peer as usize).or_default()[usize::from(goes_down)].push(amount(call));
        }
        let with = |(peer, both): (usize, [Vec<_>; 2])| {
            let ([up, down], low, high) =
                (both.map(|amounts| list(amounts.into_iter())), rank.min(peer), rank.max(peer));
            (peer, format!("{} with {up} from rank {low} to rank {high}, and {down} back", self.name))
        };
        let total = self.collectives.len();
        let each = self.collectives.iter().enumerate().flat_map(|(index, call)| {
            let place = if total > 1 {
                format!(" (number {} of {total} in a group)", index + 1)
            } else {
                String::new()
            };
            call.claims(rank, size).into_iter().map(move |claim| claim.followed_by(&place))
        });
        [Claim::between(routes.into_iter().map(with).collect())].into_iter().chain(each).collect()
    }

    unsafe fn launch(&self, comm: HcclComm, stream: aclrtStream) -> Result<()> {
        // SAFETY: the caller's conditions. The items outlive their call, and the vendor's group, which belongs to this
        // thread, is always ended. Sends and receives give it no pointer to the host.
        unsafe {
            for batch in &self.batches {
                let mut items = Vec::from_iter(batch.iter().filter_map(Call::item));
                call!(HcclBatchSendRecv(items.as_mut_ptr(), items.len() as u32, comm, stream))?;
            }
            if !self.grouped.is_empty() {
                call!(HcclGroupStart())?;
                let added = self.grouped.iter().try_for_each(|call| call.make(comm, stream));
                added.and(call!(HcclGroupEnd()))?;
            }
            self.collectives.iter().try_for_each(|call| call.make(comm, stream))
        }
    }
}
