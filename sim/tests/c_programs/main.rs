//! C and C++ programs against the simulator's `include/` and `lib64/`, with no Rust wrapper between.

mod aicpu;
mod collectives;
mod communicators;
mod devices;
mod endpoints;
mod faults;
mod graphs;
mod kernels;
mod memory;
mod mistakes;
mod operators;
mod profiler;
mod releases;
mod resources;
mod runtime;
mod scale;
mod schedules;
mod shmem_control;
mod shmem_data;
mod shmem_device;
mod shmem_jobs;
mod streams;
mod support;
mod topology;
mod vocabulary;
