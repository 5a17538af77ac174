//! Sub-communicators.

use super::{Plan, Source};
use crate::hccl::config::{BUFFER_SIZE, DETERMINISTIC, Fields};
use crate::hccl::roster::Member;
use crate::hccl::{INTERNAL, NOT_FOUND, PARA, PTR, current_context, find, is_950, pointer, twins};
use crate::lock;
use crate::offer;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::slice;

/// It does not wait for the peers.
fn split(handle: usize, ranks: &[u32], id: u64, rank: usize, config: &Fields) -> Status<usize> {
    let parent = find(handle)?;
    // What only 950 refuses is undefined on the others.
    let refuse = |code, text: String| if is_950() { failure(code, text) } else { misuse(code, text) };
    if let Some((index, _)) = twins(ranks) {
        return Err(refuse(PARA, format!("rank {} is listed twice", ranks[index])));
    }
    require!(config.word(BUFFER_SIZE) != Some(0), PARA, "the buffer size is 0");
    if let Source::Split(_) = parent.source {
        return Err(refuse(
            INTERNAL,
            format!("{:?} is a sub-communicator, which cannot be split", parent.name),
        ));
    }
    let (own, size) = (parent.member.rank as u32, parent.member.size);
    require!(ranks.iter().all(|rank| (*rank as usize) < size), PARA, "a listed rank is not in [0, {size})");
    if !ranks.contains(&own) {
        return Err(refuse(NOT_FOUND, format!("rank {own} is not in its own list")));
    } else if ranks[rank] != own {
        return Err(misuse(PARA, format!("rank {own} is not at index {rank} of its list")));
    }
    let context = current_context()?;
    if context.device != parent.device {
        return Err(misuse(PARA, format!("the parent is on device {}, which is not current", parent.device)));
    }
    let plan = Plan::new(&context, config, format!("{}_sub_{id}", parent.name), Source::Split(handle))?;
    // The n-th that a rank makes with a name and a list meets the n-th of each peer.
    let (kind, mut splits) = (offer::name((parent.member.key, &plan.name, ranks)), lock(&parent.splits));
    let made = splits.entry(kind).or_default();
    let member = Member::attach(offer::name((kind, *made)), rank, ranks.len())?;
    let (cards, pods) =
        ranks.iter().map(|&rank| (parent.cards[rank as usize], parent.super_pods[rank as usize])).unzip();
    Plan { graph: parent.graph.select(ranks), ..plan }.finish(member, cards, pods).inspect(|_| *made += 1)
}

api! {
    fn HcclCreateSubCommConfig(
        parent: Option<&usize>, count: u32, ranks: *const u32, id: u64, rank: u32, config: *mut u8, place: Out<usize>,
    ) {
        const NO_ID: u64 = u32::MAX as u64;
        current_context()?;
        let place = pointer(place)?;
        if ranks.is_null() && id == NO_ID {
            return Ok(());
        }
        require!(!ranks.is_null() && id != NO_ID, PARA, "a rank that is no member passes both no list and no id");
        require!(rank < count, PARA, "rank {rank} is not in [0, {count})");
        // SAFETY: the interface takes an array of that many, and a configuration.
        let (ranks, fields) = unsafe { (slice::from_raw_parts(ranks, count as usize), Fields::at(config, PTR)?) };
        place.write(split(*pointer(parent)?, ranks, id, rank as usize, &fields)?);
        // This chip's library changes the caller's configuration, so that it refuses the same one a second time.
        if is_950() {
            for (offset, value) in [(BUFFER_SIZE, fields.word(BUFFER_SIZE).unwrap_or(0)), (DETERMINISTIC, 1)] {
                // SAFETY: there the configuration is whole, and the interface does not take it as constant.
                unsafe { config.add(offset).cast::<u32>().write_unaligned(value) };
            }
        }
        Ok(())
    }
}
