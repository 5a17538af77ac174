//! The faulty programs in `tests/mistakes` are all reported, and their mended twins are not.
//!
//! `ASCEND_TEST_MISTAKE=text` runs those whose file name holds the text, and prints their reports.

use crate::shmem_jobs::free_address;
use crate::support::{C, Outcome, compiler};
use ascend_sim::{Machine, Options};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs, thread};
use tempfile::TempDir;

const VECTOR: &[&str] =
    &["bisheng", "-std=c++17", "-xcce", "--cce-aicore-arch=dav-c220-vec", "-Wall", "-Wextra", "-Werror"];

/// It ends the program, and the ranks that it has started, when the time is up.
const WITHIN_THE_LIMIT: &[&str] = &["timeout", "--kill-after=10", "60"];
const TIME_IS_UP: i32 = 124;
const FILTER: &str = "ASCEND_TEST_MISTAKE";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Faulty,
    Mended,
    /// It gets a warning and succeeds, and has no twin.
    Warned,
}

struct Source {
    path: PathBuf,
    name: String,
    kind: Kind,
    /// What one report must hold.
    words: Vec<String>,
    uses_mpi: bool,
}

impl Source {
    fn read(path: PathBuf) -> Self {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        let has_twin = |own, other| path.with_file_name(name.replace(own, other)).exists();
        let kind = match name.split('.').nth(1) {
            Some("faulty") if has_twin(".faulty.", ".mended.") => Kind::Faulty,
            Some("mended") if has_twin(".mended.", ".faulty.") => Kind::Mended,
            Some("warned") => Kind::Warned,
            _ => panic!("{name} is not one of a pair"),
        };
        let text = fs::read_to_string(&path).unwrap();
        let lists = text.lines().filter_map(|line| line.strip_prefix("// Report: "));
        let words = Vec::from_iter(lists.flat_map(|list| list.split(" | ")).map(String::from));
        assert_eq!(words.is_empty(), kind == Kind::Mended, "{name}: all but a twin have a `Report:` line");
        Self { path, name, kind, words, uses_mpi: text.contains("#define WITH_MPI") }
    }

    /// The directory holds `program`.
    fn build(&self, machine: &Machine) -> Result<TempDir, String> {
        let (toolkit, dir) = (machine.toolkit(), TempDir::new().unwrap());
        let mut command = if self.name.ends_with(".cpp") { VECTOR } else { C }.to_vec();
        if self.uses_mpi {
            command[0] = "mpicc";
        }
        let mut compiler = compiler(&command, machine);
        compiler.arg("-I").arg(toolkit.join("shmem/include")).arg(&self.path);
        compiler.arg("-L").arg(toolkit.join("lib64")).arg("-L").arg(toolkit.join("shmem/lib"));
        compiler.args(["-lshmem", "-lascendcl", "-lhccl", "-lhcomm", "-lpthread", "-o"]);
        let output = compiler.arg(dir.path().join("program")).output();
        let output = output.map_err(|error| format!("cannot run {}: {error}", command[0]))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        if output.status.success() { Ok(dir) } else { Err(format!("does not compile\n{errors}")) }
    }

    fn run(&self, options: &Options, dir: &Path) -> Outcome {
        let (machine, mut command) = (options.start().unwrap(), Command::new(WITHIN_THE_LIMIT[0]));
        command.args(&WITHIN_THE_LIMIT[1..]);
        if self.uses_mpi {
            command.args(["mpirun", "-np", "2"]);
        }
        command.arg("./program").current_dir(dir).envs(machine.env()).env("RANK", "0");
        let output =
            command.env("SHMEM_UID_SESSION_ID", free_address()).stdin(Stdio::null()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        Outcome { code: output.status.code(), reported: machine.found_misuse(), stderr }
    }

    /// The words that the best report lacks. A failed assertion names C functions too, and is no report.
    fn missing(&self, stderr: &str) -> Vec<&String> {
        let lines = Vec::from_iter(stderr.lines().filter(|line| !line.starts_with("line "))).join("\n");
        let lacking = |report: &str| Vec::from_iter(self.words.iter().filter(|word| !report.contains(*word)));
        lines.split("ascend-sim: ").skip(1).map(lacking).min_by_key(Vec::len).unwrap_or(lacking(""))
    }

    fn judge(&self, Outcome { code, reported, stderr }: Outcome) -> Result<(), String> {
        if env::var_os(FILTER).is_some() {
            println!("{} ends with {code:?}\n{stderr}", self.name);
        }
        let missing = self.missing(&stderr);
        let problem = match (self.kind, code) {
            (_, Some(TIME_IS_UP)) => "hangs".into(),
            (_, None | Some(125..)) => "is killed".into(),
            (Kind::Faulty, _) if !reported => "is not reported".into(),
            (Kind::Mended | Kind::Warned, _) if reported => "is reported".into(),
            (Kind::Mended | Kind::Warned, Some(code @ 1..)) => format!("exits with status {code}"),
            (Kind::Mended, _) if !stderr.is_empty() => "writes to stderr".into(),
            _ if !missing.is_empty() => format!("has no report with {missing:?}"),
            _ => return Ok(()),
        };
        Err(format!("{problem}\n{stderr}"))
    }
}

fn sources(uses_mpi: bool) -> Vec<Source> {
    let mut paths = Vec::from_iter(fs::read_dir("tests/mistakes").unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| !path.ends_with("mistakes.h"));
    paths.sort();
    let mut sources = Vec::from_iter(paths.into_iter().map(Source::read));
    if let Ok(text) = env::var(FILTER) {
        sources.retain(|source| source.name.contains(&text));
        assert!(!sources.is_empty(), "no program has `{text}` in its name");
    }
    sources.retain(|source| source.uses_mpi == uses_mpi);
    sources
}

/// Each core compiles one program at a time. Many programs only wait, so each runs as soon as it is built.
fn check(sources: &[Source]) {
    let options = Options::new();
    let (options, machine) = (&options, options.start().unwrap());
    let (unbuilt, failures) = (Mutex::new(sources.iter()), &Mutex::new(Vec::new()));
    let next = || unbuilt.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(source) = next() {
                    let built = source.build(&machine);
                    scope.spawn(move || {
                        if let Err(problem) =
                            built.and_then(|dir| source.judge(source.run(options, dir.path())))
                        {
                            failures.lock().unwrap().push(format!("{} {problem}", source.name));
                        }
                    });
                }
            });
        }
    });
    let mut failures = failures.lock().unwrap();
    failures.sort();
    assert!(
        failures.is_empty(),
        "{} of {} programs fail:\n{}",
        failures.len(),
        sources.len(),
        failures.join("\n")
    );
}

#[test]
fn every_mistake_is_reported_and_no_twin_is() {
    check(&sources(false));
}

#[test]
#[ignore = "needs MPI"]
fn so_it_is_under_mpirun() {
    check(&sources(true));
}
