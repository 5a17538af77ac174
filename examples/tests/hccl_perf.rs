//! Runs the example `hccl_perf` on simulators of its own, and reads what it writes.

mod support;

use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, io};
use tempfile::TempDir;

static PROGRAMS: LazyLock<[PathBuf; 2]> =
    LazyLock::new(|| ["-p cargo-ascend", "-p examples --example hccl_perf"].map(support::build));

/// Three ranks, with one timed call for each size.
fn perf(machine: &str, flags: &str) -> Command {
    let [ascend, example] = &*PROGRAMS;
    let mut command = Command::new(ascend);
    command.arg("sim").args(machine.split_whitespace()).arg("--").arg(ascend).args(["ranks", "3"]);
    command.arg(example).args(["-n", "1", "-w", "1"]).args(flags.split(' '));
    command
}

/// Its stdout and stderr.
fn run(command: &mut Command, code: i32) -> (String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{stdout}{stderr}");
    assert!(!stderr.contains(['\r', '\x1b']) && !stderr.contains("panicked"), "{stderr}");
    (stdout, stderr)
}

fn document(command: &mut Command, code: i32) -> Value {
    serde_json::from_str(&run(command.arg("--json"), code).0).unwrap()
}

fn column(document: &Value, name: &str) -> Value {
    document["rows"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn the_table_the_json_and_the_chart_are_labelled() {
    let (dir, flags) = (TempDir::new().unwrap(), "all_gather_test -b 8K -e 16K -f 2 -r 2");
    let chart = dir.path().join("chart.svg");
    let (table, _) = run(perf("", flags).arg("--plot").arg(&chart), 0);
    let lines = Vec::from_iter(table.lines());
    assert!(lines.len() == 5 && lines[0].starts_with("SIMULATED"), "{table}");
    assert_eq!(lines[1], "the minbytes is 8190, maxbytes is 16383, iters is 1, warmup_iters is 1");
    assert!(
        lines[2].starts_with("data_size(Bytes): | aveg_time(us): | alg_bandwidth(GB/s): | check_result: |")
    );
    let cells = Vec::from_iter(lines[4].split('|').map(str::trim));
    assert_eq!((cells.len(), cells[0], cells[3]), (5, "16380", "success"));
    let chart = fs::read_to_string(chart).unwrap();
    assert!(["SIMULATED", "all_gather on 3 ranks", "</svg>"].iter().all(|words| chart.contains(words)));

    let document = document(&mut perf("", flags), 0);
    assert_eq!((&document["simulated"], column(&document, "count")), (&json!(true), json!([683, 1365])));
    let number = |name: &str| document["rows"][0][name].as_f64().unwrap();
    assert!((number("alg_bandwidth_gb_s") * number("time_us") - 8.196).abs() < 1e-9);
    assert!((number("bus_bandwidth_gb_s") / number("alg_bandwidth_gb_s") - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn every_collective_and_mode_passes_its_check() {
    for (machine, flags) in [
        ("", "all_reduce -d bfp16 -t 1"),
        ("", "reduce -d int8 -o prod -r 1 -s 1"),
        ("--soc 950", "broadcast -d hif8 -r 2"),
        ("--soc 950", "all_gather -d fp64 -m 1 -a aicpu_ts"),
        ("", "all_gatherv -d uint16"),
        ("--soc a3", "reduce_scatter -d fp16 -o min -m 1"),
        ("--soc a3 --devices 2 --servers 2", "all_reduce -d int64 -z 1"),
        ("", "reduce_scatterv -d int32 -o max"),
        ("", "scatter -d uint8 -r 1"),
        ("--soc a3", "alltoall -m 1"),
        ("", "alltoallv -d int16"),
        ("", "alltoallvc -d uint64"),
    ] {
        let document = document(&mut perf(machine, &format!("{flags} -b 1 -e 256K -f 60000")), 0);
        assert_eq!(column(&document, "check"), json!(["success", "success"]), "{flags}");
    }
}

#[test]
fn a_result_that_is_shifted_on_one_rank_fails_the_run() {
    let dir = TempDir::new().unwrap();
    let shim = r#"
        #include <dlfcn.h>
        #include <stdlib.h>
        typedef int gather(char *, char *, unsigned long, int, void *, void *);
        int sim_HcclAllGather(char *from, char *to, unsigned long count, int type, void *comm, void *stream) {
            gather *real = (gather *)dlsym(dlopen("libascend_sim.so", RTLD_LAZY), "sim_HcclAllGather");
            return real(from, to - (*getenv("RANK") == '1' && count == 8 ? 4 : 0), count, type, comm, stream);
        }"#;
    fs::write(dir.path().join("shim.c"), shim).unwrap();
    run(
        Command::new("cc").args(["-shared", "-fPIC", "shim.c", "-ldl", "-o", "shim.so"]).current_dir(&dir),
        0,
    );
    let mut command = perf("", "all_gather -b 96 -e 192 -f 2 -c 2 --json");
    let (stdout, stderr) = run(command.env("LD_PRELOAD", dir.path().join("shim.so")), 1);
    assert_eq!(column(&serde_json::from_str(&stdout).unwrap(), "failed_ranks"), json!([[1], []]));
    assert!(
        stderr.contains("rank 1: the check failed at 96 bytes: 24 of 24 elements are wrong\n  element 0 is")
    );
}

#[test]
fn a_bad_flag_is_told_once() {
    for (flags, words) in [
        ("reduce -f NaN", "above 1"),
        ("reduce -r 3", "the ranks are 0 to 2"),
        ("reduce -b 1K -e 1024G -f 2", "are free. Lower -e"),
        ("reduce -p 2", "modulo -p"),
        ("reduce -d fp64", "Atlas A2 cannot reduce f64"),
        ("reduce -z 1", "-z 1 needs an Atlas A3, and this is an Atlas A2"),
        ("reduce -r 1 --plot /dev/null/chart.svg", "--plot cannot write"),
    ] {
        let (stdout, stderr) = run(&mut perf("", flags), 1);
        assert!(stdout.is_empty() && stderr.matches(words).count() == 1, "{flags}: {stderr}");
    }
}

#[test]
fn a_closed_stdout_ends_the_sweep_quietly() {
    let (dir, (_, writer)) = (TempDir::new().unwrap(), io::pipe().unwrap());
    let mut command = perf("--trace calls", "all_reduce -b 4 -e 64 -f 2");
    let (_, stderr) = run(command.current_dir(&dir).stdout(writer), 0);
    assert!(!stderr.contains("error"), "{stderr}");
    // Each rank makes the warm-up, the timed and the checked call of one size.
    assert_eq!(fs::read_to_string(dir.path().join("calls")).unwrap().matches("HcclAllReduce").count(), 9);
}
