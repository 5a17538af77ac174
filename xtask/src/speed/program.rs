//! Builds a C or C++ program for the simulator, and runs it.

use anyhow::{Context, Result, ensure};
use ascend_sim::Options;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Program(TempDir);

impl Program {
    /// `command` is the compiler, its flags and the source.
    pub fn build(command: &str) -> Result<Self> {
        let (machine, dir, mut words) = (Options::new().start()?, TempDir::new()?, command.split(' '));
        let mut compiler = Command::new(words.next().unwrap_or_default());
        compiler.args(words).args(["-O2", "-Wall", "-Wextra", "-Isim/tests/programs"]).envs(machine.env());
        for (flag, part) in [("-I", "include"), ("-I", "shmem/include"), ("-L", "lib64"), ("-L", "shmem/lib")]
        {
            compiler.arg(flag).arg(machine.toolkit().join(part));
        }
        compiler.args(["-lshmem", "-lascendcl", "-lhccl", "-lpthread", "-o"]).arg(dir.path().join("program"));
        let status = compiler.status().with_context(|| format!("cannot start `{command}`"))?;
        ensure!(status.success(), "`{command}` failed ({status})");
        Ok(Self(dir))
    }

    /// Gives its output. `launcher` is a command that it is the last argument of, such as `env` or `mpirun`.
    pub fn run(&self, options: &Options, launcher: &str, arguments: &str) -> Result<String> {
        let (machine, mut words) = (options.start()?, launcher.split(' '));
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).arg(self.0.path().join("program")).args(arguments.split(' ')).envs(machine.env());
        command.env("SHMEM_UID_SESSION_ID", TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string());
        let output = command
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| format!("cannot start `{launcher}`"))?;
        let is_clean = output.status.success() && !machine.found_misuse();
        ensure!(is_clean, "the program failed under `{launcher}` ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}
