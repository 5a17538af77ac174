//! Building a program and running its cases.

use ascend_sim::{Machine, Options};
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

pub const C: &[&str] = &["cc", "-xc", "-std=c11", "-Wall", "-Wextra", "-Werror"];
pub const MIXED: &[&str] = &["bisheng", "-std=c++17", "-xcce", "--cce-aicore-arch=dav-c220"];

pub struct Program {
    pub options: Options,
    pub dir: TempDir,
}

/// How a case ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub reported: bool,
    pub stderr: String,
}

/// Most cases end as soon as they have shown their point, and leave the rest to the exit.
pub fn without_leaks(stderr: &[u8]) -> String {
    let kept = |line: &str| match line.split_once("ascend-sim: ") {
        Some((before, ours)) if ours.contains(": warning: leaked ") => before.to_owned(),
        _ => line.to_owned(),
    };
    str::from_utf8(stderr).unwrap().split_inclusive('\n').map(kept).collect()
}

pub fn compiler(command: &[&str], machine: &Machine) -> Command {
    let mut compiler = Command::new(command[0]);
    compiler.args(&command[1..]).envs(machine.env()).arg("-I").arg(machine.toolkit().join("include"));
    compiler
}

impl Program {
    pub fn build(command: &[&str], source: &str, options: &Options) -> Self {
        let (machine, dir) = (options.start().unwrap(), TempDir::new().unwrap());
        let mut compiler = compiler(command, &machine);
        compiler.arg(Path::new("tests/programs").join(source)).arg("-L").arg(machine.toolkit().join("lib64"));
        compiler.args([
            "-lascendcl",
            "-lhccl",
            "-lhcomm",
            "-lnnopbase",
            "-lopapi",
            "-lpthread",
            "-ldl",
            "-o",
        ]);
        assert!(compiler.arg(dir.path().join("program")).status().unwrap().success());
        Self { options: options.clone(), dir }
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        let machine = self.options.start().unwrap();
        let output = Command::new(self.dir.path().join("program"))
            .args(arguments)
            .envs(machine.env())
            .output()
            .unwrap();
        let stderr = without_leaks(&output.stderr);
        Outcome { code: output.status.code(), reported: machine.found_misuse(), stderr }
    }

    pub fn is_clean(&self, arguments: &[&str]) {
        let outcome = self.run(arguments);
        assert!(
            outcome.code == Some(0) && !outcome.reported && outcome.stderr.is_empty(),
            "{arguments:?}: {outcome:?}"
        );
    }

    pub fn is_reported(&self, case: &str, words: &[&str]) {
        let outcome = self.run(&[case]);
        let named = words.iter().all(|word| outcome.stderr.contains(word));
        assert!(outcome.code == Some(0) && outcome.reported && named, "{case}: {outcome:?}");
    }

    pub fn is_reported_unless_mended(&self, case: &str, words: &[&str]) {
        self.is_reported(case, words);
        self.is_clean(&[case, "mended"]);
    }
}

/// Whether the output of `nm` has a function, which may be weak.
pub fn defines(symbols: &str, name: &str) -> bool {
    ["T", "W"].iter().any(|kind| symbols.contains(&format!(" {kind} {name}\n")))
}
