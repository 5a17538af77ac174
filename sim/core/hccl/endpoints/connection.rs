//! A stand-alone channel: its handshake, and the memory that it has exchanged.

use super::Endpoint;
use super::handshake::{Handshake, Stage};
use super::memory::Registration;
use super::request::Request;
use crate::hccl::resources::Engine::{self, Aiv, Cpu};
use crate::hccl::resources::channel::{Channel, Memories};
use crate::hccl::resources::sharing::{Remote, Ticket};
use crate::hccl::topology::descriptions::ROCE;
use crate::hccl::{INTERNAL, PARA};
use crate::lock;
use crate::report::misuse;
use crate::status::Status;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

pub struct Connection {
    pub channel: Arc<Channel>,
    pub endpoint: Arc<Endpoint>,
    pub request: Request,
    pub handshake: Mutex<Handshake>,
    peer: OnceLock<Ticket>,
}

impl Connection {
    pub fn new(endpoint: &Arc<Endpoint>, engine: Engine, request: Request) -> Status<Self> {
        let (protocol, memories) = (request.remote.protocol, Arc::new(Memories::default()));
        lock(&memories.local).extend(request.memory.iter().map(|it| it.addresses.clone()));
        let channel = Channel::create(engine, protocol, endpoint.device, request.notifies, memories)?;
        let [process, place] = channel.ticket();
        let mut words = vec![process, place, kind(engine, protocol), request.notifies.into()];
        let describe = |it: &Arc<Registration>| {
            let [process, place] = lock(&it.export).as_ref()?.ticket();
            Some([process, place, it.addresses.start as u64])
        };
        words.extend(request.memory.iter().filter_map(describe).flatten());
        let handshake = Handshake::new(&request, &words).inspect_err(|_| channel.end())?.into();
        lock(&endpoint.ports).extend(request.listens);
        Ok(Self { channel, endpoint: endpoint.clone(), request, handshake, peer: OnceLock::new() })
    }

    /// Takes a step if it can.
    pub fn poll(&self) -> Stage {
        let (mut handshake, &Request { is_server, port, .. }) = (lock(&self.handshake), &self.request);
        if handshake.stage == Stage::Made && is_server && !lock(&self.endpoint.ports).contains(&port) {
            misuse(
                PARA,
                format!("nothing listens on port {port}: a RoCE server does so only with exchangeAllMems"),
            );
            handshake.enter(Stage::TimedOut);
        }
        handshake.poll(|words| self.accept(words).is_some());
        handshake.stage
    }

    fn accept(&self, words: &[u64]) -> Option<()> {
        let ([process, place, their_kind, notifies], memory) = words.split_first_chunk()?;
        let protocol = self.request.remote.protocol;
        if *their_kind != kind(self.channel.engine, protocol) {
            misuse(PARA, "the two ends differ in engine or protocol".into());
            return None;
        }
        let differ = match protocol {
            ROCE => self.channel.engine != Aiv && *notifies != self.request.notifies.into(),
            _ => self.channel.engine == Aiv && memory.len() / 3 != self.request.memory.len(),
        };
        let open = |words: &[u64]| {
            Remote::open([words[0], words[1]], self.endpoint.device, false).ok().map(Arc::new)
        };
        let remotes: Vec<_> = memory.chunks_exact(3).map(open).collect::<Option<_>>().filter(|_| !differ)?;
        let name = |(words, remote): (&[u64], &Arc<Remote>)| (words[2] as usize, remote.addresses.clone());
        let blocks: Vec<_> = memory.chunks_exact(3).zip(&remotes).map(name).collect();
        *lock(&self.channel.memories.remote) = remotes;
        self.channel.memories.locator.get_or_init(|| Box::new(self.locator(blocks)));
        self.peer.set([*process, *place]).ok()
    }

    /// The program names a peer's memory by the peer's own addresses. `blocks` has each start, and where it is here.
    fn locator(&self, blocks: Vec<(usize, Range<usize>)>) -> impl Fn(usize, usize) -> Status<usize> + use<> {
        let (endpoint, peer, has_keys) =
            (self.endpoint.clone(), self.request.remote, !self.request.memory.is_empty());
        move |address, length| {
            require!(has_keys, INTERNAL, "this end of the channel has no registered memory");
            let found = blocks.iter().find_map(|(start, here)| {
                let offset = address.checked_sub(*start)?;
                (length <= here.len().checked_sub(offset)?).then_some(here.start + offset)
            });
            let bytes = format!("the {length} bytes at {address:#x}");
            let found = found.ok_or_else(|| {
                misuse(INTERNAL, format!("the peer did not give {bytes} to the channel when it made its end"))
            })?;
            if endpoint.imports.has_ended(&peer, &(address..address + length)) {
                misuse(PARA, format!("{bytes} were unimported"));
            }
            Ok(found)
        }
    }

    /// Lets the data plane use it. The handshake is over.
    pub fn open(&self) -> Status {
        self.peer.get().map_or(Ok(()), |peer| self.channel.connect(*peer))
    }
}

/// What both ends must have in common.
fn kind(engine: Engine, protocol: i32) -> u64 {
    (protocol as u64) << 2 | u64::from(engine == Cpu) << 1 | u64::from(engine == Aiv)
}
