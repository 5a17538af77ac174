//! The symmetric heap of Huawei Ascend NPUs (SHMEM).
//!
//! It has no safe interface yet. This crate gathers what a program needs to use the raw one: the bindings as
//! [`sys`], and [`World`] for its rank, its device and sharing the unique id. The simulator refuses every
//! SHMEM call.

#[allow(dead_code)]
mod address;
mod release;

pub use acl::{self, Error, ErrorKind, Result};
pub use ascend_world::{self as world, World};
pub use release::Release;

/// The raw bindings.
pub use shmem_sys as sys;
