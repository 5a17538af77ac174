//! Where the manual's commands run: a simulated cluster, a checkout, and a project made by `cargo ascend new`.

use crate::pages::{Kind, Page, root};
use ascend_sim::{Machine, Options};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SAMPLES: &str = env!("CARGO_BIN_EXE_samples");

/// Takes the place of `ssh` for `mpirun`. It too drops the environment, and each host sees the cards of one server.
const AGENT: &str = r#"#!/bin/sh
host=$1; shift
[ "$host" = "$HOST0" ] && cards=$(seq -s, 0 7) || cards=$(seq -s, 8 15)
bin=$(dirname "$0"); mkdir -p "$bin/$host"
exec env -i PATH="$bin:$PATH" HOME="$HOME" TMPDIR="$bin/$host" ASCEND_RT_VISIBLE_DEVICES="$cards" sh -c "$*"
"#;

pub struct Workshop {
    machine: Machine,
    /// Holds `bin` and the project.
    outside: TempDir,
    /// Cargo finds the workspace from here, and what a command writes stays out of the tree.
    inside: TempDir,
    samples: String,
}

/// The workspace's, so that little is compiled again.
fn target_dir() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

impl Workshop {
    pub fn new() -> Self {
        fs::create_dir_all(root().join("target")).unwrap();
        let workshop = Self {
            machine: Options::new().servers(2).start().unwrap(),
            outside: TempDir::new().unwrap(),
            inside: TempDir::new_in(root().join("target")).unwrap(),
            samples: String::from_utf8(Command::new(SAMPLES).output().unwrap().stdout).unwrap(),
        };
        for listed in workshop.samples.lines() {
            assert!(root().join(listed).is_file(), "there is a sample for {listed}, but no such page");
        }
        let (bin, inside) = (workshop.bin(), workshop.inside.path());
        fs::create_dir(&bin).unwrap();
        fs::write(bin.join("agent"), AGENT).unwrap();
        fs::set_permissions(bin.join("agent"), fs::Permissions::from_mode(0o755)).unwrap();
        let exports = workshop.machine.env().into_iter().filter(|(name, _)| *name != "PATH");
        let exports = exports.map(|(name, value)| format!("export {name}='{}'\n", value.display()));
        fs::write(bin.join("set_env.sh"), String::from_iter(exports)).unwrap();
        symlink(target_dir(), inside.join("target")).unwrap();
        symlink(root().join("manual"), inside.join("manual")).unwrap();

        let tool = target_dir().join("debug/cargo-ascend");
        let install = format!("cargo build -p cargo-ascend; cp '{}' '{}'", tool.display(), bin.display());
        workshop.bash(inside, &install, false).unwrap_or_else(|problem| panic!("{problem}"));
        workshop
    }

    fn bin(&self) -> PathBuf {
        self.outside.path().join("bin")
    }

    /// Runs the page's part of `samples` as two ranks, and gives what it printed.
    pub fn run_sample(&self, page: &Page) -> Result<String, String> {
        if !self.samples.lines().any(|listed| listed == page.path) {
            return Ok(String::new());
        }
        let table = if save_table(page, self.inside.path()) { "RANK_TABLE_FILE=table.json" } else { "" };
        self.bash(self.inside.path(), &format!("{table} mpirun -np 2 '{SAMPLES}' {}", page.path), false)
    }

    /// Runs a block's script, and gives what it printed.
    pub fn run(&self, page: &Page, script: &str, fails: bool) -> Result<String, String> {
        let project = self.outside.path().join("demo");
        let dir = if script.contains("cargo ascend new demo") {
            let _ = fs::remove_dir_all(&project);
            self.outside.path()
        } else if ["cargo xtask", " -p ", " manual/"].iter().any(|sign| script.contains(sign)) {
            self.inside.path()
        } else {
            if !project.exists() {
                self.bash(self.outside.path(), "cargo ascend new demo", false)?;
            }
            let _ = symlink(target_dir(), project.join("target"));
            &project
        };
        save_table(page, dir);
        // A block may edit the program, to show an error.
        let main = project.join("src/main.rs");
        let before = fs::read(&main);
        let outcome = self.bash(dir, script, fails);
        if let Ok(before) = before
            && fs::read(&main).unwrap() != before
        {
            fs::write(&main, before).unwrap();
        }
        outcome
    }

    fn bash(&self, dir: &Path, script: &str, fails: bool) -> Result<String, String> {
        // `source` looks in PATH too.
        let prelude = format!("exec 2>&1; PATH='{}':$PATH\n", self.bin().display());
        let mut bash = Command::new("timeout");
        bash.args(["--kill-after=10", "900", "bash", "-euo", "pipefail", "-c", &(prelude + script)]);
        bash.current_dir(dir).stdin(Stdio::null()).envs(self.machine.env());
        bash.env("CARGO_TARGET_DIR", target_dir()).env("CARGO_TERM_COLOR", "never");
        if dir != self.inside.path() {
            // As in the workspace, so that the project reuses its dependencies.
            bash.env("CARGO_PROFILE_DEV_DEBUG", "line-tables-only");
        }
        // Two loopback addresses, which no other run of this test has.
        let [_, a, b, c] = std::process::id().to_be_bytes(); // `a` is below 64.
        bash.env("HOST0", format!("127.{}.{b}.{c}", 64 + a)).env("HOST1", format!("127.{}.{b}.{c}", 128 + a));
        for (old, new, value) in [
            ("plm_rsh_agent", "plm_ssh_agent", &*self.bin().join("agent").to_string_lossy()),
            ("plm_rsh_no_tree_spawn", "plm_ssh_no_tree_spawn", "1"),
            ("oob_tcp_if_include", "oob_tcp_if_include", "lo"),
        ] {
            // Open MPI 4 reads the first, and 5 the second.
            bash.env(format!("OMPI_MCA_{old}"), value).env(format!("PRTE_MCA_{new}"), value);
        }

        let (start, was_clean) = (std::time::Instant::now(), !self.machine.found_misuse());
        let output = bash.output().unwrap();
        println!("{:.1?} for {}", start.elapsed(), script.trim().lines().next().unwrap_or("nothing"));
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        if output.status.success() == fails || (was_clean && self.machine.found_misuse()) {
            return Err(format!("ends with {}:\n{script}\n{printed}", output.status));
        }
        Ok(printed)
    }
}

/// A page's commands find its JSON block in `table.json`. Tells if there is one.
fn save_table(page: &Page, dir: &Path) -> bool {
    let table = page.blocks_of(Kind::Table).next();
    table.inspect(|block| fs::write(dir.join("table.json"), &block.text).unwrap()).is_some()
}
