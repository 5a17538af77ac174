//! Runs the measured program under callgrind.

use anyhow::{Context, Result, bail, ensure};
use std::process::Command;
use std::{fmt, fs};

const TARGET: &str = "target/overhead";

/// For one operation.
#[derive(Clone, Copy)]
pub struct Cost {
    pub instructions: f64,
    pub calls: f64,
    pub allocations: f64,
    /// The bytes that the process has on the heap after the last.
    pub heap: usize,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [calls, allocations] = [self.calls, self.allocations].map(|mean| (mean * 100.0).round() / 100.0);
        write!(f, "{:.0} / {calls} / {allocations}", self.instructions)
    }
}

pub struct Program(());

impl Program {
    pub fn build() -> Result<Self> {
        let has_valgrind = crate::install::answers("valgrind", "--version");
        ensure!(has_valgrind, "instructions are counted by valgrind; install it and run this again");
        let build = ["build", "--release", "--manifest-path", "overhead/Cargo.toml", "--target-dir", TARGET];
        crate::run(Command::new(env!("CARGO")).args(build)).map(Self)
    }

    /// The difference between a run of `operations` and one of none, which starts and warms up alike.
    pub fn measure(&self, subject: &str, case: &str, operations: usize, live: usize) -> Result<Cost> {
        let (start, _) = self.count(subject, case, 0, live)?;
        let (all, [calls, allocations, heap]) = self.count(subject, case, operations, live)?;
        let each = |count: usize| count as f64 / operations as f64;
        let instructions = each(all.checked_sub(start).context("the longer run took fewer instructions")?);
        Ok(Cost { instructions, calls: each(calls), allocations: each(allocations), heap })
    }

    /// Gives the instructions of the whole process, and the numbers that it prints.
    fn count(
        &self,
        subject: &str,
        case: &str,
        operations: usize,
        live: usize,
    ) -> Result<(usize, [usize; 3])> {
        let profile = format!("{TARGET}/{subject}-{case}-{operations}-{live}.callgrind");
        let mut command = Command::new("valgrind");
        command.args(["--quiet", "--tool=callgrind", &format!("--callgrind-out-file={profile}")]);
        command.args([&format!("{TARGET}/release/overhead"), subject, case]);
        // A real toolkit on the path would be loaded in place of the counting one.
        command.args([operations, live].map(|number| number.to_string())).env_remove("LD_LIBRARY_PATH");
        let output = command.output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let numbers = Vec::from_iter(printed.split_whitespace().map_while(|word| word.parse().ok()));
        let (true, Ok(numbers)) = (output.status.success(), numbers.try_into()) else {
            bail!(
                "{command:?} failed ({}): {printed}{}",
                output.status,
                String::from_utf8_lossy(&output.stderr)
            );
        };
        let text = fs::read_to_string(&profile)?;
        let total = text.lines().find_map(|line| line.strip_prefix("summary: ")?.trim().parse().ok());
        Ok((total.with_context(|| format!("{profile} has no summary"))?, numbers))
    }
}
