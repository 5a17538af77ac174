//! The safe crates on a device. Each test runs in a process of its own, and fails on a checker report.

mod buffers;
mod collectives;
mod errors;
mod faults;
mod kernels;
mod ownership;
mod programs;
mod support;
mod teardown;
