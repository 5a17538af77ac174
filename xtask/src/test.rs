//! Every test, on the simulator.

use crate::install::{self, COMPILER, IPROUTE, LIBCLANG, MPICH, OPEN_MPI};
use crate::{cargo_command, matrix, sanitize, sweep};
use anyhow::Result;
use std::env;
use std::process::Command;

const ALL_REDUCE: &str = "-p examples --example all_reduce";
const FUSED: &str = "-p examples --example fused_all_reduce";

/// How many ranks, further options of the machine, and an example with its arguments.
type Run<'a> = (u32, &'a str, &'a str);

const TWO_SERVERS: &str = "--servers 2 --devices 2";

const ON_THE_DEFAULT: &[Run] = &[
    (16, "--servers 2", "collectives"),
    (4, "", "hccl_perf alltoallv -b 8K -e 64K -f 2 -n 2 -w 1"),
    (3, "", "ring"),
    (4, "", "tensor_parallel --tensor-parallel 2"),
    (1, "", "tensor_parallel --threads 3"),
    (16, "--servers 2", "topology"),
    (2, "", "custom_send_recv"),
    (3, "", "custom_send_recv"),
    (8, "", "custom_send_recv"),
    (2, "", "custom_all_gather"),
    (3, "", "custom_all_gather"),
    (8, "", "custom_all_gather --count 150000"),
    (4, TWO_SERVERS, "custom_all_gather --count 300000"),
    (2, "", "shmem_all_gather"),
    (8, "", "shmem_all_gather --count 1001"),
    (8, "", "shmem_sdma --complete notify --count 5 --cores 7"),
    (2, "", "moe_dispatch"),
    (8, "", "moe_dispatch --top-k 3"),
    (4, TWO_SERVERS, "moe_dispatch --engine roce"),
];

/// Another chip or release builds the examples' kernels again, so each comes once, and SHMEM's releases share CANN's.
const ON_OTHERS: &[(&str, &[Run])] = &[
    (
        "--soc a3 --release 9.0 --shmem-release 1.0.1",
        &[
            (3, "", "custom_all_gather"),
            (2, "", "fused_all_reduce"),
            (3, "", "shmem_all_gather --count 3"),
            (3, "", "shmem_sdma"),
        ],
    ),
    ("--soc a3 --shmem-release 1.3.0", &[(3, "", "collectives"), (3, "", "shmem_sdma --complete notify")]),
    ("--shmem-release master", &[(3, "", "shmem_sdma --complete notify --op get")]),
    (
        NEWEST,
        &[
            (2, "", "collectives"),
            (8, "", "custom_all_gather --count 150000"),
            (3, "", "custom_send_recv"),
            (3, "", "fused_all_reduce"),
            (4, TWO_SERVERS, "endpoints"),
            (4, TWO_SERVERS, "topology --dot"),
            (3, "", "shmem_all_gather"),
            (3, "", "moe_dispatch --engine udma"),
        ],
    ),
];
const ONLY_IN_FULL: &[(&str, &[Run])] = &[
    ("--release 8.5", &[(4, TWO_SERVERS, "custom_send_recv")]),
    ("--soc a3 --release 8.5", &[(4, TWO_SERVERS, "collectives")]),
    ("--soc 950", &[(2, "", "endpoints"), (4, TWO_SERVERS, "endpoints"), (4, TWO_SERVERS, "topology --dot")]),
];
const NEWEST: &str = "--soc 950 --release 9.2 --shmem-release master";

fn cargo(arguments: &str) -> Result<()> {
    crate::run(&mut cargo_command(arguments))
}

/// These spend their time on waits and on sizes, and call no other functions than the rest.
pub const SLOW: &[&str] = &[
    "collectives::matrix",
    "collectives::deadlines",
    "programs::",
    "above_4_gib",
    "64th_team",
    "leaves_with_a_wait",
];

const SEEDS: [u64; 3] = [1, 2, 3];

fn on_simulator(options: &str, command: &str) -> Result<()> {
    cargo(&format!("ascend sim {options} -- {command}"))
}

/// Without this flag, the documentation's examples that need a device are only compiled.
pub fn running_doctests(mut command: Command) -> Command {
    command.env("RUSTDOCFLAGS", "--cfg ascend_toolkit");
    command
}

pub fn run(full: bool) -> Result<()> {
    install::ensure(&[COMPILER, OPEN_MPI, MPICH, IPROUTE, LIBCLANG])?;

    // A device test that was built without a toolkit is marked as ignored, and must fail here, not be skipped.
    on_simulator("", "cargo test --workspace --all-targets --no-fail-fast -- --include-ignored")?;
    crate::run(&mut running_doctests(cargo_command("ascend sim -- cargo test --workspace --doc")))?;
    on_simulator("", "cargo test -p ascend-world --features mpi --test processes -- --include-ignored")?;
    // Linking changes only how functions are found, so this run may as well have another schedule.
    let slow = String::from_iter(SLOW.iter().map(|name| format!(" --skip {name}")));
    let linked = format!("cargo test -p tests --features link --test device -- --include-ignored{slow}");
    on_simulator("--seed 1", &linked)?;
    matrix::run(full)?;
    sweep::run(full)?;
    crate::npu::sample::check()?;
    examples("", full)?;
    crate::package::run(full)?;
    if full {
        with_seeds(&SEEDS)?;
        sanitize::run(&[])?;
    }
    Ok(())
}

/// Runs all that uses a device under each schedule.
pub fn with_seeds(seeds: &[u64]) -> Result<()> {
    for seed in seeds {
        let (seed, tests) = (format!("--seed {seed}"), "--test device --test c_programs --test hccl_perf");
        on_simulator(&seed, &format!("cargo test --workspace {tests} --no-fail-fast -- --include-ignored"))?;
        examples(&seed, true)?;
    }
    Ok(())
}

/// Builds the examples for `toolkit`, all at once, and starts each run under `mpirun`.
fn under_mpirun(toolkit: &str, runs: &[Run]) -> Result<()> {
    let names = runs.iter().filter_map(|(.., example)| example.split(' ').next());
    let names = String::from_iter(names.map(|name| format!(" --example {name}")));
    cargo(&format!("ascend sim {toolkit} -- cargo build -p examples{names}"))?;
    let built = env::current_exe()?.with_file_name("examples");
    for (ranks, machine, example) in runs {
        let (name, arguments) = example.split_once(' ').unwrap_or((example, ""));
        let mut mpirun = cargo_command(&format!("ascend sim {toolkit} {machine} -- mpirun -np {ranks}"));
        crate::run(mpirun.arg(built.join(name)).args(arguments.split_whitespace()))?;
    }
    Ok(())
}

/// `seed` is empty, or that option of the simulator.
fn examples(seed: &str, full: bool) -> Result<()> {
    let mut sdma = Vec::new();
    for element in ["int", "uint8", "int64", "fp32"] {
        for (op, complete) in [("put", "quiet"), ("put", "notify"), ("get", "quiet"), ("get", "notify")] {
            sdma.push(format!("shmem_sdma --type {element} --op {op} --complete {complete}"));
        }
    }
    let sdma = sdma.iter().map(|example| (2, "", &**example));
    under_mpirun(seed, &Vec::from_iter(ON_THE_DEFAULT.iter().copied().chain(sdma)))?;

    for example in ["vector_add", "overlap", "graph_decode", "async_streams"] {
        on_simulator(seed, &format!("cargo run -p examples --example {example}"))?;
    }
    cargo(&format!("ascend run --sim -n 4 {ALL_REDUCE}"))?;
    for example in ["shmem_all_gather -- --count 1001", "shmem_sdma -- --op get --count 3", "moe_dispatch"] {
        for ranks in [2, 8] {
            cargo(&format!("ascend run --sim -n {ranks} -p examples --example {example}"))?;
        }
    }
    for features in ["--features=", "--features=mpi"] {
        for (example, options) in [(ALL_REDUCE, ""), (FUSED, "-- --iters 100")] {
            on_simulator(seed, &format!("cargo build {example} {features}"))?;
            on_simulator(seed, &format!("mpirun -np 8 cargo run --quiet {example} {features} {options}"))?;
        }
    }

    for (toolkit, runs) in ONLY_IN_FULL.iter().filter(|_| full).chain(ON_OTHERS) {
        under_mpirun(&format!("{toolkit} {seed}"), runs)?;
        // SHMEM's other tests choose their release themselves. These need SDMA, and a build for the release.
        if toolkit.contains("--shmem-release") && *toolkit != NEWEST {
            cargo(&format!(
                "ascend sim {toolkit} {seed} -- cargo test -p tests --test device -- --include-ignored symmetric::kernels"
            ))?;
        }
    }
    cargo(&format!("ascend sim {NEWEST} -- cargo ascend run -n 3 {ALL_REDUCE} -- --count 5001"))
}
