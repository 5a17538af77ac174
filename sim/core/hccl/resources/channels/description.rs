//! `HcclChannelDesc`, and which channels each chip and release makes.

use crate::hccl::resources::channel::HCCS_ONLY;
use crate::hccl::resources::{Engine, registered};
use crate::hccl::topology::descriptions::{HCCS, HOST, ROCE, SIO, UB_CTP, UB_MEM};
use crate::hccl::topology::{self, EndpointDesc, Link};
use crate::hccl::{Comm, NOT_SUPPORT, PARA, PTR, is_950, twins};
use crate::machine::MACHINE;
use crate::offer;
use crate::report::misuse;
use crate::status::Status;
use std::collections::HashMap;

const MAGIC: u32 = 0x0F0F_0F0F;
const CCU_NOTIFIES: u32 = 8;

#[repr(C)]
pub struct Description {
    /// The version, the magic word, the size, and a spare.
    header: [u32; 4],
    peer: u32,
    protocol: i32,
    local: EndpointDesc,
    remote: EndpointDesc,
    notifies: u32,
    handles: *const usize,
    handle_count: u32,
    attributes: [u32; 32],
}

const _: () = assert!(size_of::<Description>() == 496);

/// A description that has passed the checks.
pub struct Wish {
    pub peer: usize,
    pub protocol: i32,
    pub notifies: u32,
    pub handles: Vec<usize>,
    /// Tells the channels between two ranks apart, and is the same at both ends.
    pub key: u64,
}

impl Description {
    /// For A2 and A3, which read no endpoint.
    fn check(&self, comm: &Comm, engine: Engine, links: &[Link]) -> Status {
        let Self { peer, protocol, .. } = *self;
        require!(peer as usize != comm.member.rank, PARA, "rank {peer} is this rank");
        let is_known = match protocol {
            HCCS => true,
            ROCE => engine != Engine::Aiv,
            HCCS_ONLY | SIO => MACHINE.release >= 901,
            _ => false,
        };
        require!(is_known, PARA, "this chip and release have no {engine:?} channel over protocol {protocol}");
        require!(engine != Engine::Ccu, PARA, "this chip has no CCU");
        require!(
            engine != Engine::Aiv || MACHINE.release >= 902,
            PARA,
            "this chip has AIV channels from CANN 9.2; a CPU_TS channel over HCCS maps the same buffer"
        );
        let serves = |link: &Link| if protocol == SIO { link.protocol == SIO } else { link.protocol != ROCE };
        if peer as usize >= comm.member.size || protocol != ROCE && !links.iter().any(serves) {
            return Err(misuse(PARA, format!("no link of protocol {protocol} leads to rank {peer}")));
        }
        Ok(())
    }

    fn check_950(&self, engine: Engine, links: &[Link]) -> Status {
        let Self { peer, protocol, .. } = *self;
        require!((0..=9).contains(&protocol), PARA, "there is no protocol {protocol}");
        let is_it = |link: &&Link| {
            link.protocol == protocol && link.source.is(&self.local) && link.destination.is(&self.remote)
        };
        let unknown =
            || misuse(PARA, format!("the protocol and the endpoints are not those of a link to rank {peer}"));
        let link = links.iter().find(is_it).ok_or_else(unknown)?;
        let is_known = match engine {
            Engine::Cpu => matches!(protocol, ROCE | UB_CTP),
            Engine::CpuTs => false,
            Engine::AiCpu | Engine::AiCpuTs => protocol != UB_MEM,
            Engine::Aiv => true,
            Engine::Ccu => protocol == UB_CTP,
        };
        require!(is_known, NOT_SUPPORT, "this chip has no {engine:?} channel over protocol {protocol}");
        if (link.source.location == HOST) != (engine == Engine::Cpu) {
            return Err(misuse(PARA, "the CPU engine, and no other, drives a host's endpoint".into()));
        }
        Ok(())
    }
}

/// # Safety
///
/// Each description's handles must be null or as many as it says.
pub unsafe fn read(comm: &Comm, engine: Engine, list: &[Description]) -> Status<Vec<Wish>> {
    let (rank, mut seen, mut wishes) = (comm.member.rank as u32, HashMap::<_, u32>::new(), Vec::new());
    for it in list {
        require!(
            it.header[1] == MAGIC,
            PARA,
            "a description lacks the magic word that HcclChannelDescInit writes"
        );
        require!(it.notifies <= 64 || MACHINE.release < 900, PARA, "a channel has at most 64 notifies");
        let links = topology::links(comm, rank, it.peer);
        if is_950() { it.check_950(engine, &links) } else { it.check(comm, engine, &links) }?;
        let count = if registered::is_available() { it.handle_count as usize } else { 0 };
        let is_listed = count == 0 || !it.handles.is_null();
        require!(
            !is_950() || engine != Engine::Aiv || is_listed && count <= 256,
            PARA,
            "the memory handles are null or above 256"
        );
        require!(is_listed || is_950(), PTR, "the memory handles are null");
        // SAFETY: the caller's condition.
        let handles =
            (0..count).filter(|_| is_listed).map(|index| unsafe { it.handles.add(index).read() }).collect();
        let ends = is_950().then_some(if rank < it.peer {
            [&it.local, &it.remote]
        } else {
            [&it.remote, &it.local]
        });
        let kind = offer::name((engine, it.protocol, ends.map(|ends| ends.map(|end| end.address.key()))));
        // On the 950 a description that repeats in one call is one more channel.
        let key =
            offer::name((kind, *seen.entry((it.peer, kind)).and_modify(|count| *count += 1).or_default()));
        let notifies = if engine == Engine::Ccu { CCU_NOTIFIES } else { it.notifies };
        wishes.push(Wish { peer: it.peer as usize, protocol: it.protocol, notifies, handles, key });
    }
    let pairs: Vec<_> = list.iter().map(|it| (it.peer, it.protocol)).collect();
    require!(is_950() || twins(&pairs).is_none(), PARA, "a peer and protocol are listed twice");
    Ok(wishes)
}
