//! The device tests and the crates' unit tests, under AddressSanitizer and its leak check.
//!
//! Instrumented are the crates, their dependencies, the tests and the simulator's core. Of `std`, the kernels and the
//! generated C libraries, only the allocations and the calls of libc are checked. Device memory is the checker's job.

use anyhow::{Result, ensure};
use std::process::Command;
use std::{env, fs};

/// The simulator's core is loaded late, and finds the sanitizer's runtime among the executable's exports.
const FLAGS: &str = "-Zsanitizer=address -Cforce-frame-pointers=yes -Clink-arg=-rdynamic";

/// The sanitizer cannot follow the model's threads from stack to stack, and this package has no `unsafe`.
const EXCLUDED: &str = "--exclude model-check --exclude model --exclude xtask";

/// `arguments` go to the test harness.
pub fn run(arguments: &[String]) -> Result<()> {
    let root = env::current_dir()?;
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let target = root.join(target).join("sanitize");
    // Some tests expect a child to die, and would not notice why. So reports go to files.
    let reports = target.join("reports");
    let _ = fs::remove_dir_all(&reports);
    fs::create_dir_all(&reports)?;
    // Tests ask for absurd sizes, and want an error. A suppression may name a test, which is far up the stack.
    let options = format!(
        "log_path='{}':allocator_may_return_null=1:malloc_context_size=100",
        reports.join("report").display()
    );
    let leaks = format!("suppressions='{}':print_suppressions=0", root.join("xtask/leaks.txt").display());

    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    let host = crate::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let tests = format!(
        "test --workspace {EXCLUDED} --lib --bins --test device --example sim_core --example bisheng --no-fail-fast"
    );
    // `cargo ascend` is built in the same way, since it brings the core.
    let mut command = Command::new(&cargo);
    command.args(["ascend", "sim", "--"]).arg(&cargo).args(tests.split(' '));
    command.args(["--", "--include-ignored"]).args(arguments);
    // Stable Rust ships the runtime, but not the flag. Naming the target leaves build scripts and macros plain.
    command.envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTFLAGS", FLAGS), ("CARGO_BUILD_TARGET", &host)]);
    command.env("CARGO_TARGET_DIR", &target).env("ASAN_OPTIONS", options).env("LSAN_OPTIONS", leaks);
    // Open MPI leaks in modules that it has unloaded, which no suppression can name. This reaches only its ranks.
    command.env("OMPI_MCA_mca_base_env_list", "LSAN_OPTIONS=detect_leaks=0");
    // Kernels throw, and the runtime looks for `__cxa_throw` only when it starts.
    command.env("LD_PRELOAD", "libstdc++.so.6");
    let tested = crate::run(command.env_remove("CARGO_ENCODED_RUSTFLAGS").env("CARGO_INCREMENTAL", "0"));

    let mut count = 0;
    for file in fs::read_dir(&reports)? {
        let report = fs::read_to_string(file?.path())?;
        if report.lines().any(|line| !line.is_empty() && !line.contains("failed to allocate")) {
            eprintln!("{report}");
            count += 1;
        }
    }
    ensure!(count == 0, "the sanitizer found faults in {count} processes; see {}", reports.display());
    tested
}
