//! How each PE is reached. The vendor's transfer to one that no engine reaches does nothing, and says nothing.

use crate::session::Shape;
use crate::status::unsupported;
use crate::{Engine, Release, Result};
use shmem_sys::{ACLSHMEM_TRANSPORT_MTE, ACLSHMEM_TRANSPORT_ROCE};

/// What the vendor's contiguous transfers choose for a PE.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Mte,
    /// SDMA or UDMA.
    Dma,
    Roce,
    /// A plain copy, where the vendor would take `Dma` to this PE itself. UDMA cannot do that.
    Own,
}

impl Route {
    /// Whether the kernel posts to a queue, which goes on by itself.
    #[inline]
    pub fn has_queue(self) -> bool {
        matches!(self, Self::Dma | Self::Roce)
    }

    /// The most bytes of one call. The vendor cuts the count to 32 bits, does not check its DMA queue for room, and gives up
    /// waiting for that in silence.
    pub fn piece(self) -> usize {
        if self.has_queue() { 64 << 20 } else { 2 << 30 }
    }
}

pub struct Routes {
    engines: Vec<u8>,
    release: Release,
    rank: usize,
    /// To a PE whose memory is mapped.
    near: Route,
}

impl Routes {
    pub fn new(engines: Vec<u8>, Shape { release, rank, engine, .. }: Shape) -> Self {
        // Before these releases only the kernels that ask for the engine get it.
        let near = match engine {
            Engine::Sdma if release >= Release::V1_5_1 => Route::Dma,
            Engine::Udma if release >= Release::Master => Route::Dma,
            _ => Route::Mte,
        };
        Self { engines, release, rank, near }
    }

    #[inline]
    fn has(&self, pe: usize, transport: u8) -> bool {
        self.engines.get(pe).is_some_and(|bits| bits & transport != 0)
    }

    #[inline]
    pub fn is_mapped(&self, pe: usize) -> bool {
        self.has(pe, ACLSHMEM_TRANSPORT_MTE)
    }

    #[inline]
    pub fn to(&self, pe: usize) -> Result<Route> {
        match self.near {
            _ if !self.is_mapped(pe) => self.to_unmapped(pe),
            Route::Dma if pe == self.rank => Ok(Route::Own),
            near => Ok(near),
        }
    }

    fn to_unmapped(&self, pe: usize) -> Result<Route> {
        self.release.require(
            Release::V1_3_0,
            format_args!("reaching PE {pe}, whose memory is not mapped here, from a stream"),
        )?;
        match self.has(pe, ACLSHMEM_TRANSPORT_ROCE) {
            true => Ok(Route::Roce),
            false => Err(unsupported(format!(
                "no engine reaches PE {pe}, whose memory is not mapped here. Start SHMEM with `Engine::Roce`"
            ))),
        }
    }
}
