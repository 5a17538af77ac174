//! Runs the benchmarks on simulators of their own, and reads from the trace what each rank did.

use ascend_sim::{Machine, Options};
use std::fs;
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_benches");

struct Job {
    dir: TempDir,
    machine: Machine,
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

impl Job {
    fn on(options: &mut Options) -> Self {
        let dir = TempDir::new().unwrap();
        Self { machine: options.trace(dir.path().join("trace")).start().unwrap(), dir }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.envs(self.machine.env()).current_dir(&self.dir).env_remove("ASCEND_BENCH_MAX_BYTES");
        command
    }

    /// No launcher stands by, so each rank must end by itself.
    fn run(&self, ranks: usize, arguments: &str, env: &[(&str, &str)]) -> Vec<Output> {
        let start = |rank: usize| {
            let mut command = self.command("timeout");
            command.args(["240", PROGRAM]).args(arguments.split_whitespace()).envs(env.iter().copied());
            command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
            command.envs(["WORLD_SIZE", "LOCAL_WORLD_SIZE"].map(|name| (name, ranks.to_string())));
            command.env("TORCHELASTIC_RUN_ID", self.dir.path()).env("CRITERION_HOME", "results");
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        };
        let children = Vec::from_iter((0..ranks).map(start));
        children.into_iter().map(|child| child.wait_with_output().unwrap()).collect()
    }

    /// What rank 0 prints, when all succeed and the others are silent.
    fn report(&self, ranks: usize, arguments: &str, env: &[(&str, &str)]) -> String {
        let outputs = self.run(ranks, arguments, env);
        let is_clean = outputs.iter().all(|output| output.status.success() && output.stderr.is_empty());
        assert!(is_clean && outputs[1..].iter().all(|output| output.stdout.is_empty()), "{outputs:?}");
        assert!(!self.machine.found_misuse());
        text(&outputs[0].stdout).into()
    }

    fn calls(&self, rank: usize, function: &str) -> usize {
        let trace = fs::read_to_string(self.dir.path().join("trace")).unwrap();
        trace.lines().filter(|line| line.starts_with(&format!("{rank} {function} "))).count()
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn every_listed_case_is_verified_on_three_ranks() {
    let job = Job::on(&mut Options::new());
    let list = job.report(3, "--list", &[]);
    assert_eq!(job.calls(0, "aclInit"), 0);
    let report = job.report(3, "--test", &[]);
    for name in
        list.lines().filter(|line| !line.is_empty()).map(|line| line.strip_suffix(": benchmark").unwrap())
    {
        assert!(report.contains(&format!("Testing {name}\nSuccess")), "{name}: {report}");
    }
    for name in ["launch/n3/", "graph/n3/replay/", "copy/n3/", "hccl/n3/scatter/", "shmem/n3/put/", "_raw/"] {
        assert!(list.contains(name), "{name}: {list}");
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn under_mpirun_the_ranks_make_the_calls_that_criterion_chooses_and_only_rank_0_reports() {
    let job = Job::on(&mut Options::new());
    let apart = r#"CRITERION_HOME=results$OMPI_COMM_WORLD_RANK exec "$@" > out$OMPI_COMM_WORLD_RANK 2>&1"#;
    let brief = "--bench hccl/n2/all_reduce/1024 --sample-size 10 --warm-up-time 0.1 --measurement-time 0.3";
    let mut mpirun = job.command("mpirun");
    mpirun.args(["-np", "2", "sh", "-c", apart, "-", PROGRAM, "--nresamples", "1001"]).args(brief.split(' '));
    let output = mpirun.output().unwrap();
    let read = |name: &str| fs::read_to_string(job.dir.path().join(name)).unwrap();
    assert!(output.status.success() && read("out0").contains("time:"), "{output:?} {}", read("out0"));
    assert!(read("out1").is_empty() && !job.dir.path().join("results1").exists());

    let sample = read("results0/hccl_n2/all_reduce/1024/new/sample.json");
    let iterations = sample.split(['[', ']']).nth(1).unwrap().split(',');
    let measured: f64 = iterations.map(|count| count.parse::<f64>().unwrap()).sum();
    let calls = [0, 1].map(|rank| job.calls(rank, "HcclAllReduce"));
    assert!(calls[0] == calls[1] && calls[0] as f64 > measured && measured >= 10.0, "{calls:?} {measured}");
    assert_eq!(job.calls(1, "HcclBroadcast"), 0);
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_failure_on_one_rank_ends_those_that_wait_for_it() {
    for victim in [0, 2] {
        // The checker would end a rank that waits for one that has exited, and hardware does not.
        let fault = format!("HcclAllReduce:2@{victim}").parse().unwrap();
        let outputs =
            Job::on(Options::new().check(false).fail(fault)).run(3, "--test hccl/n3/all_reduce", &[]);
        assert!(outputs.iter().all(|output| output.status.code() == Some(1)), "{outputs:?}");
        let stderr = text(&outputs[victim].stderr);
        assert!(stderr.contains("error: hccl/all_reduce: ") && stderr.contains("HcclAllReduce"), "{stderr}");
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn only_rank_0_answers_a_request_for_help_or_a_bad_argument() {
    let job = Job::on(&mut Options::new());
    assert!(job.report(2, "--help", &[]).contains("--sample-size"));
    assert_eq!(job.report(2, "--bench no_such_case", &[]).trim(), "");
    for (arguments, env, words) in [
        ("--no-such-flag", &[][..], "unexpected argument"),
        ("", &[("ASCEND_BENCH_MAX_BYTES", "1M")], "from 1024"),
    ] {
        let [first, second] = &job.run(2, arguments, env)[..] else { unreachable!() };
        assert!(!first.status.success() && text(&first.stderr).contains(words), "{first:?}");
        assert!(second.status.success() && second.stderr.is_empty(), "{second:?}");
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn what_the_node_lacks_is_skipped_with_its_reason_and_the_rest_runs() {
    let job = Job::on(Options::new().servers(2).devices(2));
    let report = job.report(3, "--test all_gather_v/1032|put/1024|copy_raw", &[]);
    assert!(report.contains("Skipped hccl/n3/all_gather_v/1032: ") && report.contains("MTE"), "{report}");
    assert!(report.ends_with("copy_raw/256\nSuccess\n\n"), "{report}");

    let job = Job::on(&mut Options::new());
    let path = job.machine.toolkit().join("lib64");
    let without = [("SHMEM_HOME_PATH", ""), ("LD_LIBRARY_PATH", path.to_str().unwrap())];
    let report = job.report(2, "--test put|copy_raw", &without);
    assert!(report.contains("Skipped shmem/n2/put/1024: rank 0 has no SHMEM"), "{report}");
    assert_eq!((report.matches("Skipped").count(), report.matches("Success").count()), (4, 1));
}
