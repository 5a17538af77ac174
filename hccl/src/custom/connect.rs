//! Making a communicator's channels.

use super::registered::check_can_register;
use super::resources::{Cache, did_nothing};
use super::thread::is_before_9_1;
use super::{Channel, End, Engine, Extent, Kind, check_notifies};
use crate::call::Raw;
use crate::status::unsupported;
use crate::topology::{Link, Location, Protocol};
use crate::{Comm, Result};
use hccl_sys::{HcclChannelDesc, HcclChannelDescInit};
use std::collections::HashSet;
use std::ffi::CStr;
use std::mem::{self, MaybeUninit};
use std::sync::{Arc, Mutex};
use std::{ptr, slice};

/// Built-in operators may later be handed the same channel, and use this many.
const FEWEST_NOTIFIES: u32 = 3;

impl Comm {
    /// A channel to each of `peers`, in their order, over the nearest link that the engine can use.
    ///
    /// It waits until each peer that has no channel yet asks for this rank, with as many notifies. So name all peers in
    /// one call: ranks that ask one at a time, in different orders, wait for each other. A channel has 3 to 64 notifies,
    /// and cannot get more later.
    #[doc(alias = "HcclChannelAcquire", alias = "HcclChannelDescInit")]
    pub fn channels<E: Engine>(&self, peers: &[usize], notifies: u32) -> Result<Vec<Channel<E>>> {
        Ok(self.connect(E::KIND, None, peers, notifies)?.into_iter().map(Channel::around).collect())
    }

    /// Like [`channels`](Self::channels), over [links](Self::links) of one protocol.
    pub fn channels_over<E: Engine>(
        &self,
        protocol: Protocol,
        peers: &[usize],
        notifies: u32,
    ) -> Result<Vec<Channel<E>>> {
        Ok(self.connect(E::KIND, Some(protocol), peers, notifies)?.into_iter().map(Channel::around).collect())
    }

    /// The link that [`channels`](Self::channels) takes to `peer`. Its ports suit an [`Endpoint`](crate::endpoint::Endpoint).
    pub fn link_for<E: Engine>(&self, peer: usize) -> Result<Link> {
        self.check_peers(&[peer]).and_then(|()| self.best_link(E::KIND, None, peer))
    }

    pub(crate) fn connect(
        &self,
        kind: Kind,
        protocol: Option<Protocol>,
        peers: &[usize],
        notifies: u32,
    ) -> Result<Vec<Arc<End>>> {
        let mut cache = self.cache("asking for channels")?;
        kind.protocols(self.chip).map_err(|error| self.label(error))?;
        check_notifies(notifies).map_err(|error| self.label(error))?;
        self.check_peers(peers)?;
        let mut new = Vec::new();
        for &peer in peers {
            let old = match cache.channels.get(&(kind, peer, protocol)) {
                Some(old) => old.clone(),
                None => {
                    let link = self.best_link(kind, protocol, peer)?;
                    let Some(old) = cache.channels.get(&(kind, peer, Some(link.protocol()))).cloned() else {
                        new.push((peer, link));
                        continue;
                    };
                    cache.channels.entry((kind, peer, protocol)).or_insert(old).clone()
                }
            };
            if old.notifies < notifies {
                return Err(self.invalid(format!(
                    "the channel to rank {peer} was made with {} notifies, and cannot get {notifies}. Ask for the most first",
                    old.notifies
                )));
            }
        }
        let notifies = notifies.max(FEWEST_NOTIFIES);
        for (raw, (peer, link)) in self.acquire(kind, &new, notifies, &cache)?.into_iter().zip(new) {
            // A channel can do without either, so their errors wait until they are asked for.
            let (staging, registered) =
                self.ask(|| Ok((self.staging_behind(raw), self.registered_behind(raw))))?;
            let end = Arc::new(End {
                raw,
                peer: Some(peer),
                endpoint: None,
                protocol: link.protocol(),
                notifies,
                staging: staging.map_err(|error| self.label(error)),
                registered: registered.map_err(|error| self.label(error)),
                turn: Mutex::default(),
                home: self.home().clone(),
            });
            cache
                .channels
                .extend([protocol, Some(end.protocol)].map(|protocol| ((kind, peer, protocol), end.clone())));
        }
        Ok(peers.iter().map(|peer| cache.channels[&(kind, *peer, protocol)].clone()).collect())
    }

    fn check_peers(&self, peers: &[usize]) -> Result<()> {
        let mut seen = HashSet::new();
        let problem = peers.iter().find_map(|&peer| match peer {
            _ if peer >= self.size() => {
                Some(format!("there is no rank {peer}: the communicator has {}", self.size()))
            }
            _ if peer == self.rank() => Some("a rank has no channel to itself; use a local copy".into()),
            _ => (!seen.insert(peer))
                .then(|| format!("rank {peer} is named twice, and there is one channel to it")),
        });
        problem.map_or(Ok(()), |problem| Err(self.invalid(problem)))
    }

    pub(crate) fn best_link(&self, kind: Kind, protocol: Option<Protocol>, peer: usize) -> Result<Link> {
        let usable = kind.protocols(self.chip).map_err(|error| self.label(error))?;
        let links = self.links(self.rank(), peer)?;
        let order = |link: &Link| {
            let is_in_place = (link.source().location() == Location::Host) == (kind == Kind::Cpu);
            let is_wanted = is_in_place && protocol.is_none_or(|wanted| wanted == link.protocol());
            Some((link.layer(), usable.iter().position(|other| is_wanted && *other == link.protocol())?))
        };
        let best = links.iter().filter_map(|link| Some((order(link)?, link))).min_by_key(|(order, _)| *order);
        best.map(|(_, link)| link.clone()).ok_or_else(|| {
            let present = Vec::from_iter(links.iter().map(|link| link.protocol().to_string())).join(", ");
            self.label(unsupported(format!(
                "no {}link to rank {peer} suits the `{kind:?}` engine, which takes {}. The links are [{present}]",
                protocol.map(|wanted| format!("{wanted} ")).unwrap_or_default(),
                kind.describe_ports(usable),
            )))
        })
    }

    fn acquire(&self, kind: Kind, new: &[(usize, Link)], notifies: u32, cache: &Cache) -> Result<Vec<u64>> {
        if new.is_empty() {
            return Ok(Vec::new());
        }
        // They would be given the dispatcher. A peer may wait to be destroyed, so that is not held up.
        drop(self.resources.kin().enter().map_err(|error| self.label(error))?);
        let (comm, kept, new) = (self.raw, self.keep(), new.to_vec());
        let memories = Vec::from_iter(cache.registered.iter().map(|(_, handle)| *handle));
        // Before CANN 9.1 SIO is refused by name, and a channel between two dies is asked for as HCCS.
        let is_old = is_before_9_1()?;
        let name =
            move |protocol| if is_old && protocol == Protocol::Sio { Protocol::Hccs } else { protocol };
        let calls = move || {
            let mut memories = Vec::from_iter(memories.iter().map(|Raw(handle)| *handle));
            let mut describe = |(peer, link): &(usize, Link)| {
                let mut blank = MaybeUninit::uninit();
                // SAFETY: the call fills every byte of the one description.
                let blank = unsafe { (HcclChannelDescInit(blank.as_mut_ptr(), 1), blank.assume_init()).1 };
                HcclChannelDesc {
                    remoteRank: *peer as u32,
                    channelProtocol: name(link.protocol()).code(),
                    localEndpoint: *link.source().raw(),
                    remoteEndpoint: *link.target().raw(),
                    notifyNum: notifies,
                    memHandles: if memories.is_empty() { ptr::null_mut() } else { memories.as_mut_ptr() },
                    memHandleNum: memories.len() as u32,
                    ..blank
                }
            };
            let (all, mut raw) = (Vec::from_iter(new.iter().map(&mut describe)), vec![0; new.len()]);
            // SAFETY: the communicator stays while this runs, and both lists are as long as is stated.
            unsafe {
                call!(HcclChannelAcquire(
                    { comm }.0,
                    kind.code(),
                    all.as_ptr(),
                    all.len() as u32,
                    raw.as_mut_ptr()
                ))
            }?;
            if raw.contains(&0) { Err(did_nothing("channel")) } else { Ok(raw) }
        };
        let mut turn = self.take_turn()?;
        turn.block(self.device(), "making channels", self.watch.limit(), || Ok(true), calls).map_err(
            |error| {
                if turn.is_overdue() {
                    mem::forget(kept);
                }
                self.fail(error)
            },
        )
    }

    fn staging_behind(&self, channel: u64) -> Result<Extent> {
        let (mut start, mut bytes) = (ptr::null_mut(), 0);
        // SAFETY: both handles are alive, and the pointers are valid.
        unsafe { call!(HcclChannelGetHcclBuffer(self.raw.0, channel, &mut start, &mut bytes)) }?;
        Extent::reported(start, bytes, "staging buffer of the peer")
    }

    /// The caller has the turn, so the lists stay while they are copied.
    fn registered_behind(&self, channel: u64) -> Result<Vec<(Vec<u8>, Extent)>> {
        check_can_register(self.chip)?;
        let (mut len, mut blocks, mut tags) = (0, ptr::null_mut(), ptr::null_mut());
        // SAFETY: both handles are alive, and the pointers are valid.
        unsafe { call!(HcclChannelGetRemoteMems(self.raw.0, channel, &mut len, &mut blocks, &mut tags)) }?;
        if blocks.is_null() || tags.is_null() {
            return Err(did_nothing("list of the peer's memory"));
        }
        // SAFETY: HCCL gave two lists of that length.
        let (blocks, tags) = unsafe {
            (slice::from_raw_parts(blocks, len as usize), slice::from_raw_parts(tags, len as usize))
        };
        let named = tags.iter().zip(blocks).filter(|(tag, _)| !tag.is_null()).filter_map(|(tag, block)| {
            // SAFETY: a tag is a C string.
            let tag = unsafe { CStr::from_ptr(*tag) }.to_bytes().to_vec();
            Some((tag, Extent::reported(block.addr, block.size, "memory").ok()?))
        });
        Ok(named.collect())
    }
}
