//! The safe crates on a device. Each test runs in a process of its own, and fails on a checker report.

mod allocator;
mod binaries;
mod buffers;
mod callbacks;
mod collectives;
mod custom;
mod devices;
mod diagnoses;
mod dlpack;
mod errors;
mod faults;
mod foreign;
mod graphs;
mod ipc;
mod kernels;
mod operators;
mod ownership;
mod profiler;
mod programs;
mod streams;
mod support;
mod symmetric;
mod teardown;
mod transfers;
mod virtual_memory;
