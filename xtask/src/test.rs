//! Every test, on the simulator.

use crate::install::{self, COMPILER, IPROUTE, LIBCLANG, MPICH, OPEN_MPI};
use anyhow::Result;
use std::env;
use std::process::Command;

const ALL_REDUCE: &str = "-p examples --example all_reduce";
const FUSED: &str = "-p examples --example fused_all_reduce";

fn cargo(arguments: &str) -> Result<()> {
    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    crate::run(Command::new(cargo).args(arguments.split_whitespace()))
}

fn on_simulator(command: &str) -> Result<()> {
    cargo(&format!("ascend sim -- {command}"))
}

pub fn run() -> Result<()> {
    install::ensure(&[COMPILER, OPEN_MPI, MPICH, IPROUTE, LIBCLANG])?;

    // A device test that was built without a toolkit is marked as ignored, and must fail here, not be skipped.
    on_simulator("cargo test --workspace --all-targets --no-fail-fast -- --include-ignored")?;
    on_simulator("cargo test --workspace --doc")?;
    on_simulator("cargo test -p ascend-world --features mpi --test processes -- --include-ignored")?;
    // Linking changes how functions are found, and the slow tests call no others than the rest.
    let slow = "--skip collectives::matrix --skip collectives::deadlines --skip programs::";
    on_simulator(&format!("cargo test -p tests --features link --test device -- --include-ignored {slow}"))?;

    for example in ["vector_add", "overlap", "graph_decode", "async_streams"] {
        on_simulator(&format!("cargo run -p examples --example {example}"))?;
    }
    cargo(&format!("ascend run --sim -n 4 {ALL_REDUCE}"))?;
    cargo(&format!(
        "ascend sim --soc 950 --release 9.2 -- cargo ascend run -n 3 {ALL_REDUCE} -- --count 5001"
    ))?;
    for (machine, ranks, example) in [
        ("--servers 2", 16, "collectives"),
        ("--soc a3", 3, "collectives"),
        ("--soc a3 --release 8.5 --servers 2 --devices 2", 4, "collectives"),
        ("", 4, "hccl_perf -- alltoallv -b 8K -e 64K -f 2 -n 2 -w 1"),
        ("", 3, "ring"),
        ("", 4, "tensor_parallel -- --tensor-parallel 2"),
        ("", 1, "tensor_parallel -- --threads 3"),
        ("--servers 2", 16, "topology"),
        ("", 2, "custom_send_recv"),
        ("", 3, "custom_send_recv"),
        ("", 8, "custom_send_recv"),
        ("", 2, "custom_all_gather"),
        ("", 3, "custom_all_gather"),
        ("", 8, "custom_all_gather -- --count 150000"),
        ("--servers 2 --devices 2", 4, "custom_all_gather -- --count 300000"),
        ("--release 8.5 --servers 2 --devices 2", 4, "custom_send_recv"),
        ("--soc a3 --release 9.0", 3, "custom_all_gather"),
        ("--soc a3 --release 9.0", 2, "fused_all_reduce"),
        ("--soc 950 --release 9.2", 2, "collectives"),
        ("--soc 950 --release 9.2", 8, "custom_all_gather -- --count 150000"),
        ("--soc 950 --release 9.2", 3, "custom_send_recv"),
        ("--soc 950 --release 9.2", 3, "fused_all_reduce"),
        ("--soc 950 --release 9.2", 2, "endpoints"),
        ("--soc 950 --servers 2 --devices 2", 4, "endpoints"),
        ("--soc 950 --servers 2 --devices 2", 4, "topology -- --dot"),
    ] {
        // Kernels are built for the machine's chip.
        let name = example.split(' ').next().unwrap_or_default();
        cargo(&format!("ascend sim {machine} -- cargo build -p examples --example {name}"))?;
        cargo(&format!(
            "ascend sim {machine} -- mpirun -np {ranks} cargo run --quiet -p examples --example {example}"
        ))?;
    }
    for features in ["--features=", "--features=mpi"] {
        for (example, options) in [(ALL_REDUCE, ""), (FUSED, "-- --iters 100")] {
            on_simulator(&format!("cargo build {example} {features}"))?;
            on_simulator(&format!("mpirun -np 8 cargo run --quiet {example} {features} {options}"))?;
        }
    }
    Ok(())
}
