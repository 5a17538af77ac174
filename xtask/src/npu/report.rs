//! The file that a user attaches to a bug. It is written anew before and after each test.

use super::node::Node;
use super::outcome::Outcome;
use super::process::Ended;
use anyhow::{Context, Error, Result};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The variables that are listed, by the start of their names.
const LISTED: [&str; 5] = ["ASCEND_", "HCCL_", "SHMEM_", "SOC_VERSION", "LD_LIBRARY_PATH"];
/// A variable with one of these in its name has its value blanked out, wherever it shows.
const SECRET: [&str; 8] = ["TOKEN", "SECRET", "PASS", "KEY", "CREDENTIAL", "AUTH", "COOKIE", "PRIVATE"];
/// Of one output, from its start and from its end.
const MOST_LINES: usize = 60;

pub struct Report {
    path: PathBuf,
    /// What it ran on.
    verdict: String,
    state: String,
    facts: String,
    /// Each with its command, and whether that succeeded.
    sections: Vec<(&'static str, String, bool)>,
    results: Vec<(String, Outcome)>,
}

fn first_line(command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap_or_default()).args(words).output();
    let text = output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    text.lines().next().unwrap_or("unknown").into()
}

fn variables() -> BTreeMap<String, String> {
    env::vars_os()
        .map(|(name, value)| (name.to_string_lossy().into(), value.to_string_lossy().into()))
        .collect()
}

impl Report {
    /// `words` are those that choose the tests.
    pub fn new(path: &Path, words: &[String]) -> Result<Self> {
        let [commit, rust, system] =
            ["git describe --always --dirty", "rustc -V", "uname -srm"].map(first_line);
        let mut facts =
            format!("- Version {}, commit {commit}\n- {rust}, on {system}\n", env!("CARGO_PKG_VERSION"));
        if !words.is_empty() {
            writeln!(facts, "- Only the tests whose names hold one of: {}", words.join(" "))?;
        }
        for (name, value) in
            variables().iter().filter(|(name, _)| LISTED.iter().any(|start| name.starts_with(start)))
        {
            writeln!(facts, "- `{name}={}`", if is_secret(name, value) { "[hidden]" } else { value })?;
        }
        let (verdict, state) = ("No test has run.".into(), String::new());
        let mut report = Self { path: path.into(), verdict, state, facts, sections: vec![], results: vec![] };
        path.parent().map(fs::create_dir_all);
        report.begin("cargo ascend doctor").map(|()| report)
    }

    pub fn describe(&mut self, node: &Node) {
        self.verdict = match node.is_simulator {
            true => {
                format!("**This ran on the CPU SIMULATOR, and says nothing of an NPU.** It played {node}.")
            }
            false => format!("This ran on {node}."),
        };
    }

    pub fn add_section(&mut self, command: &'static str, ended: &Ended) -> Result<()> {
        eprintln!("xtask: {command}\n{}", ended.output);
        self.sections.push((command, ended.told(), ended.succeeded()));
        self.write()
    }

    /// If the host dies, the file tells in which test.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        self.state = format!("**Unfinished**: it got as far as `{name}`.");
        self.write()
    }

    pub fn add(&mut self, name: &str, outcome: Outcome) -> Result<()> {
        match &outcome {
            Outcome::Passed => eprintln!("{name} ... ok"),
            Outcome::Skipped(reason) => eprintln!("{name} ... skipped: {reason}"),
            Outcome::Failed(output) => eprintln!("{name} ... FAILED\n{}", shortened(output)),
        }
        self.results.push((name.into(), outcome));
        self.write()
    }

    /// `error` is what cut the run short.
    pub fn finish(&mut self, error: Option<&Error>) -> Result<()> {
        self.state = match error {
            Some(error) => format!("{} It ended there:\n\n{}", self.state, block(&format!("{error:#}"))),
            None => String::new(),
        };
        self.write()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.results.iter().map(|(name, _)| &**name)
    }

    fn failed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.results.iter().filter_map(|(name, outcome)| match outcome {
            Outcome::Failed(output) => Some((&**name, &**output)),
            _ => None,
        })
    }

    /// Doctor's faults and the differences of the interface count too.
    pub fn failures(&self) -> usize {
        self.failed().count() + self.sections.iter().filter(|(.., succeeded)| !succeeded).count()
    }

    /// The names, by reason.
    fn skipped(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut skipped = BTreeMap::<_, Vec<_>>::new();
        for (name, outcome) in &self.results {
            if let Outcome::Skipped(reason) = outcome {
                skipped.entry(&**reason).or_default().push(&**name);
            }
        }
        skipped
    }

    pub fn summary(&self) -> String {
        let mut text = format!("{}\n\n| | passed | failed | skipped |\n|---|---|---|---|\n", self.verdict);
        for (command, _, succeeded) in &self.sections {
            let _ = writeln!(text, "| {command} | {} | {} | |", u8::from(*succeeded), u8::from(!succeeded));
        }
        let mut kinds = BTreeMap::<_, [usize; 3]>::new();
        for (name, outcome) in &self.results {
            let column = match outcome {
                Outcome::Passed => 0,
                Outcome::Failed(_) => 1,
                Outcome::Skipped(_) => 2,
            };
            kinds.entry(name.split_once("::").map_or("build", |(kind, _)| kind)).or_default()[column] += 1;
        }
        for (kind, [passed, failed, skipped]) in kinds {
            let _ = writeln!(text, "| {kind} | {passed} | {failed} | {skipped} |");
        }
        text += "\n";
        text.extend(self.skipped().iter().map(|(why, names)| format!("- {} skipped: {why}\n", names.len())));
        text.extend(self.failed().map(|(name, _)| format!("- FAILED: `{name}`\n")));
        text
    }

    fn write(&self) -> Result<()> {
        let mut text =
            format!("# cargo xtask test --npu\n\n{}\n{}\n\n{}\n", self.summary(), self.state, self.facts);
        text += "The tests of the simulator, of `cargo ascend`, of the launchers and of the compiler's errors use no card, \
                 and are not part of this run.\n";
        for (command, output, _) in &self.sections {
            write!(text, "\n## {command}\n\n{}", block(output))?;
        }
        for (name, output) in self.failed() {
            write!(text, "\n## Failed: {name}\n\n{}", block(&shortened(output)))?;
        }
        for (reason, names) in self.skipped() {
            write!(text, "\n## Skipped: {reason} ({})\n\n{}", names.len(), block(&names.join("\n")))?;
        }
        let passed = self.results.iter().filter(|(_, outcome)| *outcome == Outcome::Passed);
        let passed = Vec::from_iter(passed.map(|(name, _)| &**name));
        write!(text, "\n## Passed ({})\n\n{}", passed.len(), block(&passed.join("\n")))?;
        let written = fs::write(&self.path, without_secrets(text, &variables()));
        written.with_context(|| format!("cannot write {}; --report names another file", self.path.display()))
    }
}

/// Indented, since it may hold fences.
fn block(text: &str) -> String {
    let shown = |line: &str| line.replace(|c: char| c.is_control() && c != '\t', "?");
    text.lines().map(|line| format!("    {}\n", shown(line))).collect()
}

fn shortened(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines().map(|line| String::from_iter(line.chars().take(1000))));
    if lines.len() > 2 * MOST_LINES {
        let gap = MOST_LINES..lines.len() - MOST_LINES;
        lines.splice(gap.clone(), [format!("[{} lines left out]", gap.len())]);
    }
    lines.join("\n")
}

/// A proxy's or a registry's address may hold a password.
fn is_secret(name: &str, value: &str) -> bool {
    SECRET.iter().any(|word| name.to_uppercase().contains(word))
        || value.contains("://") && value.contains('@')
}

/// A short value is a switch, and would blank out other text.
fn without_secrets(text: String, variables: &BTreeMap<String, String>) -> String {
    let secrets = variables.iter().filter(|(name, value)| is_secret(name, value));
    let lines = secrets.flat_map(|(_, value)| value.lines()).filter(|line| line.len() >= 6);
    let text = lines.fold(text, |text, secret| text.replace(secret, "[hidden]"));
    let home = variables.get("HOME").filter(|home| home.len() > 1);
    home.map_or_else(|| text.clone(), |home| text.replace(&format!("{home}/"), "~/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_and_the_home_directory_are_blanked_out() {
        let variables = [
            ("HF_TOKEN", "hf_abcdef"),
            ("https_proxy", "http://me:word@proxy.invalid"),
            ("ssh_key", "first line\nsecond line"),
            ("USE_AUTH", "1"),
            ("HOME", "/home/me"),
            ("SHELL", "/bin/bash"),
        ];
        let variables = variables.map(|(name, value)| (name.into(), value.into())).into();
        let text = "1 hf_abcdef http://me:word@proxy.invalid second line /home/me/Ascend /bin/bash";
        assert_eq!(
            without_secrets(text.into(), &variables),
            "1 [hidden] [hidden] [hidden] ~/Ascend /bin/bash"
        );
    }
}
