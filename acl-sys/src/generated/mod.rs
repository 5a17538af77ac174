// Written by `cargo xtask bindgen` from the headers in include/. Do not edit.

#![allow(missing_docs, missing_debug_implementations, nonstandard_style, unused_imports)]
#![allow(clippy::too_many_arguments, clippy::unused_unit, clippy::missing_transmute_annotations)]
#![allow(clippy::identity_op)]

mod functions;
mod status;
mod types;

pub use functions::*;
pub use status::*;
pub use types::*;
