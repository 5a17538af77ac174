//! `HcommChannelDesc`, and what each engine and protocol asks of it.

use super::memory::{self, Registration};
use super::{Endpoint, UB_RTP, UB_TP, UBOE, check_address};
use crate::hccl::resources::Engine::{self, *};
use crate::hccl::topology::descriptions::{EndpointDesc, HCCS, HOST, PCIE, ROCE, UB_CTP, UB_MEM};
use crate::hccl::{INTERNAL, NOT_SUPPORT, PARA, PTR};
use crate::machine::MACHINE;
use crate::offer;
use crate::report::{misuse, report};
use crate::status::{self, Status, failure};
use std::ffi::c_char;
use std::sync::Arc;

const CLIENT: i32 = 0;
const SERVER: i32 = 1;
const NO_ROLE: i32 = -1;
const DEFAULT_PORT: u16 = 60001;
const MOST_NAME_BYTES: usize = 191;

/// The fields that every release has.
#[repr(C)]
#[derive(Clone, Copy)]
struct Fields {
    version: u32,
    magic: u32,
    size: u32,
    reserved: u32,
    remote: EndpointDesc,
    notifies: u32,
    exchanges_all: u8,
    handles: *const usize,
    handle_count: u32,
    socket: usize,
    role: i32,
    port: u16,
    attributes: [u32; 32],
}

const _: () = assert!(size_of::<Fields>() == 344);

pub struct Description {
    fields: Fields,
    name: Option<String>,
}

/// One end of a channel that the vendor would make.
pub struct Request {
    pub remote: EndpointDesc,
    pub notifies: u32,
    pub memory: Vec<Arc<Registration>>,
    /// The same at both ends, if their sockets meet.
    pub socket: u64,
    pub is_server: bool,
    /// The port that it makes its endpoint listen on.
    pub listens: Option<u16>,
    pub port: u16,
}

impl Description {
    /// # Safety
    ///
    /// `array` must hold more than `index` descriptions of the running release.
    pub unsafe fn at(array: *const u8, index: usize) -> Status<Self> {
        let stride = match MACHINE.release {
            ..=900 => 344,
            901 => 352,
            _ => 360,
        };
        // SAFETY: the caller's condition.
        let (start, fields) = unsafe {
            (array.add(index * stride), array.add(index * stride).cast::<Fields>().read_unaligned())
        };
        require!(
            fields.size >= 16 && fields.magic == 0x0FCF_0F0F,
            PARA,
            "description {index} is not from HcommChannelDescInit of this release"
        );
        let mut name = None;
        if MACHINE.release >= 902 {
            let path_mode = fields.attributes[0].to_ne_bytes()[0];
            require!(
                fields.remote.protocol != UB_MEM || matches!(path_mode, 0..=2 | 0xFF),
                PARA,
                "there is no path mode {path_mode}"
            );
            if fields.version >= 4 {
                // SAFETY: this version ends with a C string, which may be null or all ones.
                name = unsafe {
                    Some(start.add(352).cast::<*const c_char>().read_unaligned())
                        .filter(|it| it.addr() != !0)
                        .and_then(|it| status::text(it))
                };
            }
        }
        require!(
            name.as_ref().is_none_or(|name| name.len() <= MOST_NAME_BYTES),
            PARA,
            "a channel's name has over {MOST_NAME_BYTES} bytes"
        );
        Ok(Self { fields, name })
    }

    /// The remote protocol chooses the kind of channel, which then casts the endpoint's parts to its own types.
    fn check_kind(&self, endpoint: &Endpoint, engine: Engine) -> Status {
        let (protocol, own, release) = (self.fields.remote.protocol, &endpoint.description, MACHINE.release);
        let is_known = match (engine, protocol) {
            (Cpu, ROCE) | (Aiv | Ccu, _) => true,
            (Cpu, UB_CTP | UB_TP) => release >= 901,
            (AiCpu | AiCpuTs, UB_CTP | UB_TP | UBOE | PCIE | ROCE | HCCS) => true,
            (AiCpu | AiCpuTs, _) => release < 901 || (protocol == UB_RTP && release >= 902),
            (Cpu | CpuTs, _) => false,
        };
        require!(is_known, NOT_SUPPORT, "engine {engine:?} has no channel of protocol {protocol}");
        let is_host_roce = (engine, protocol) == (Cpu, ROCE);
        if release < 901 || engine == Ccu || (engine == Aiv && matches!(protocol, UB_MEM | PCIE)) {
            // These connect nothing themselves. A communicator passes them a socket of the library's own class.
            let text = "this channel needs a socket, which no public call makes";
            match self.fields.socket {
                0 if is_host_roce || engine == Ccu => return Err(failure(PTR, text)),
                0 => return Err(misuse(PTR, format!("{text}; the real library crashes"))),
                _ => {}
            }
        }
        if self.fields.socket != 0 {
            report("HcommChannelCreate: the description has a socket, which no public call makes");
        }
        let fits = own.protocol == protocol && (own.location == HOST) == (engine == Cpu);
        require!(fits || !is_host_roce, INTERNAL, "the endpoint is not a host's RoCE endpoint");
        if !fits {
            let text = format!(
                "an endpoint of protocol {} at location {} cannot have a channel of engine {engine:?} and protocol {protocol}",
                own.protocol, own.location
            );
            return Err(misuse(PARA, text));
        }
        Ok(())
    }

    /// # Safety
    ///
    /// The description's memory handles must be an array of its count.
    pub unsafe fn request(&self, endpoint: &Endpoint, engine: Engine) -> Status<Request> {
        self.check_kind(endpoint, engine)?;
        let Fields { remote, notifies, handles, handle_count, role, .. } = self.fields;
        let (exchanges_all, is_roce) =
            (self.fields.exchanges_all != 0 && MACHINE.release >= 901, remote.protocol == ROCE);
        let memory = if exchanges_all {
            memory::all_of(endpoint)
        } else if handles.is_null() && (is_roce || handle_count > 0) {
            let text = "the description neither exchanges all memory nor has memory handles";
            return Err(if is_roce { failure(PTR, text) } else { misuse(PTR, text.into()) });
        } else {
            // SAFETY: the caller's condition.
            let handles = (0..handle_count as usize).map(|index| unsafe { handles.add(index).read() });
            handles.map(|handle| memory::find(endpoint, handle)).collect::<Status<_>>()?
        };
        check_address(&remote)?;
        require!(
            !(is_roce && engine.is_ai_cpu()) || notifies == 3,
            PARA,
            "an AI CPU's RoCE channel has 3 notifies, not {notifies}"
        );

        // Without a role the lower address serves, and a device's UB channel ignores the port.
        let ends = [endpoint.description.address.key(), remote.address.key()];
        let is_server = if role == NO_ROLE { ends[0] < ends[1] } else { role == SERVER };
        let is_default = self.fields.port == 0 || (role == NO_ROLE && engine != Cpu && !is_roce);
        let port = if is_default { DEFAULT_PORT } else { self.fields.port };
        let listens = (role != CLIENT && (exchanges_all || !is_roce)) || self.fields.socket != 0;
        let socket = offer::name((
            "socket",
            ends[usize::from(!is_server)],
            ends[usize::from(is_server)],
            port,
            &self.name,
        ));
        Ok(Request { remote, notifies, memory, socket, is_server, listens: listens.then_some(port), port })
    }
}
