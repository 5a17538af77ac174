//! Raw bindings to HCCL and its communication-operator interface (HCOMM), for CANN 8.5 to 9.2.
//!
//! The conventions are those of [`acl_sys`]: each function returns `Result<_, LoadError>`, and an older form
//! has the suffix of the release that it starts in, as [`HcclCommConfig_v9_0`] does. The vendor's header-only
//! initialisers are Rust functions here, and need no library.
//!
//! ```
//! use hccl_sys::{HcclCommConfig, HcclCommConfigInit};
//! use std::mem::MaybeUninit;
//!
//! let mut config = MaybeUninit::<HcclCommConfig>::uninit();
//! // SAFETY: the pointer is valid for writes, and the call fills every byte.
//! let config = unsafe {
//!     HcclCommConfigInit(config.as_mut_ptr());
//!     config.assume_init()
//! };
//! assert_eq!(config.hcclBufferSize, hccl_sys::HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET);
//! ```
#![allow(non_snake_case)]

#[rustfmt::skip]
mod generated;
mod initialisers;

pub use acl_sys::{LoadError, LoadErrorKind, Release};
pub use generated::*;
pub use initialisers::*;

use acl_sys::loader::{Library, Product};
use std::sync::OnceLock;

/// `libhccl.so` goes first: its `HcclBarrier` looks for the next definition, which is `libhcomm.so`'s.
static HCCL: Library = Library::new(
    Product::Cann,
    &["libhccl.so", "libhcomm.so"],
    "HCCL comes with CANN's operator package for your chip; install it.",
);

/// The release of the loaded HCCL, told by the symbols that it exports. It is a package of its own, so that need not
/// be the runtime's. `HcclGetCommConfigCapability` misleads: on an Ascend 950 it is below that of CANN 8.5.
pub fn loaded_release() -> Result<Release, LoadError> {
    static LOADED: OnceLock<Result<Release, LoadError>> = OnceLock::new();
    let probe = || {
        HCCL.find("HcclGetRootInfo", None)?;
        let marks = [
            ("HcclGroupStatusGet", Release::V9_2),
            ("HcclCommGetStatus", Release::V9_1),
            ("HcclGroupStart", Release::V9_0),
        ];
        Ok(marks
            .into_iter()
            .find(|(symbol, _)| HCCL.find(symbol, None).is_ok())
            .map_or(Release::V8_5, |mark| mark.1))
    };
    LOADED.get_or_init(probe).clone()
}

acl_sys::__bind!(
    HCCL, "HcommChannelGetNotifyNum", Some("9.0"),
    "The number of notifies of a channel. Exported from CANN 9.0 on, though no public header declares it.",
    fn HcommChannelGetNotifyNum(channelHandle: ChannelHandle, notifyNum: *mut u32) -> HcommResult
);
