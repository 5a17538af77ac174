//! Channels that need no communicator, on an Ascend 950 with CANN 9.1 or later.
//!
//! Each side opens an [`Endpoint`] on one of its [ports](Port), and registers memory with it. Your program carries the
//! ports and the memory's descriptions across, for instance with a [`World`](crate::World). Data then moves in an AI CPU
//! kernel, which gets the handles in a [`Pack`](crate::custom::Pack).
//!
//! ```no_run
//! use hccl::custom::{AiCpuTs, EngineContext, Pack, Thread};
//! use hccl::endpoint::{Endpoint, Role};
//! use std::time::Duration;
//! # fn swap<T>(mine: T) -> T { mine }
//! # fn pair(stream: &acl::Stream, port: hccl::topology::Port, role: Role) -> hccl::Result<()> {
//!
//! let endpoint = Endpoint::new(stream.device(), &port)?;
//! // Both sides of a transfer are registered before the channel is made.
//! let outbox = endpoint.register::<f32>("outbox", 1024, stream)?;
//! let inbox = endpoint.register::<f32>("inbox", 1024, stream)?;
//! let (their_port, description) = swap((port, inbox.export()?));
//! // SAFETY: the peer's `export` wrote the description, and the peer keeps its inbox until the kernel is done.
//! let import = unsafe { endpoint.import(&description) }?;
//! let channel = endpoint.connect::<AiCpuTs>(&their_port, role, 16666, 2)?.wait(Duration::from_secs(60))?;
//! let thread = Thread::new(stream.device(), 0)?;
//!
//! let pack = Pack::new().thread(&thread).channel(&channel).remote(import.over::<f32, _>(&channel)?);
//! let context = EngineContext::new(pack, stream)?;
//! # Ok(()) }
//! ```
//!
//! All of these may be dropped in any order. Each is released when nothing that was made from it, and no queued work,
//! needs it. The peer is not told.

mod connecting;
mod creating;
mod memory;

pub use connecting::{Connecting, Role};
pub use memory::{Imported, Registration};

use crate::Result;
use crate::call::Raw;
use crate::custom::{Extent, Home, did_nothing};
use crate::status::{invalid, unsupported};
use crate::topology::{Location, Port};
use acl::__private::{check_not_capturing, lock, warn};
use acl::{Chip, Device};
use std::sync::{Arc, Mutex, Weak};
use std::{fmt, ptr};

/// An open port of a device, or of its host. The [module](self) has an example.
#[doc(alias = "EndpointHandle")]
pub struct Endpoint {
    raw: Raw,
    port: Port,
    /// Held through each call on the endpoint.
    book: Mutex<Book>,
    home: Arc<Home>,
}

/// What has been made from an endpoint, and may still be alive.
#[derive(Default)]
struct Book {
    registered: Vec<Weak<memory::Registered>>,
    /// The peer and the TCP port of each channel.
    connected: Vec<Weak<(Port, u16)>>,
    /// Each description lives until it has been unimported.
    imported: Vec<(Weak<[u8]>, Extent, Weak<Home>)>,
}

struct Owner(Raw);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: its channels, registrations and imports each kept it, and are gone.
        unsafe { call!(HcommEndpointDestroy(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

impl Endpoint {
    /// Opens `port`, which is one of `device`'s or of its host's. A communicator's [links](crate::Comm::links) name them.
    #[doc(alias = "HcommEndpointCreate", alias = "HcommEndpointDestroy")]
    pub fn new(device: &Device, port: &Port) -> Result<Self> {
        let open = || {
            check_not_capturing("opening an endpoint")?;
            if device.chip() != Some(Chip::Ascend950) {
                return Err(unsupported(
                    "endpoints need an Ascend 950; on other chips a communicator makes the channels".into(),
                ));
            }
            if let Location::Device { card: Some(card), .. } = port.location()
                && card != device.physical_id()?
            {
                return Err(invalid(format!(
                    "{port} is on another card than this device's, {}",
                    device.physical_id()?
                )));
            }
            let mut raw = ptr::null_mut();
            // SAFETY: the pointers are valid.
            unsafe { call!(HcommEndpointCreate(port.raw(), &mut raw)) }
                .map_err(|error| error.prefixed(format_args!("cannot open {port}")))?;
            if raw.is_null() {
                return Err(did_nothing("endpoint"));
            }
            let home = Home::alone(device, "the endpoint", Owner(Raw(raw)));
            Ok(Self { raw: Raw(raw), port: *port, book: Mutex::default(), home })
        };
        device.with_current(open)
    }

    /// The port, which the peer needs in order to connect.
    pub fn port(&self) -> &Port {
        &self.port
    }

    /// The `EndpointHandle`, which is valid while this lives.
    pub fn as_raw(&self) -> hccl_sys::EndpointHandle {
        self.raw.0
    }

    fn ask<R>(&self, what: &str, calls: impl FnOnce(&mut Book) -> Result<R>) -> Result<R> {
        let asked = self
            .home
            .device
            .with_current(|| check_not_capturing(what).and_then(|()| calls(&mut lock(&self.book))));
        asked.map_err(|error| self.home.label(error))
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint")
            .field("port", &self.port)
            .field("device", &self.home.device.index())
            .finish()
    }
}
