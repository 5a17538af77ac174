//! `cargo ascend` as a user runs it, away from the checkout.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_cargo-ascend");

/// Exit code, stdout and stderr of a script in which `$TOOL` is the tool.
fn shell(dir: &TempDir, script: &str) -> (i32, String, String) {
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script])
        .env("TOOL", TOOL)
        .env_remove("CARGO_TARGET_DIR")
        .env_remove("ASCEND_SIM_MACHINE")
        .current_dir(dir)
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn sim_says_one_line_and_returns_the_commands_status() {
    let dir = TempDir::new().unwrap();
    let (code, stdout, stderr) =
        shell(&dir, r#""$TOOL" ascend sim --soc a3 --servers 2 -- sh -c 'echo $SOC_VERSION; exit 7'"#);
    assert_eq!((code, stdout.as_str(), stderr.lines().count()), (7, "Ascend910_9391\n", 1));
    assert!(stderr.contains("not on an NPU (16 simulated a3 devices"), "{stderr}");
    assert_eq!(shell(&dir, r#""$TOOL" sim -- sh -c 'kill -9 $$'"#).0, 128 + 9);
}

#[test]
fn a_machine_within_another_has_its_seed_unless_it_is_given_one() {
    let script = "$TOOL sim --seed 7 -- $TOOL sim -- $TOOL sim --seed 8 -- true";
    let (code, _, stderr) = shell(&TempDir::new().unwrap(), script);
    let seeds = Vec::from_iter(stderr.lines().filter_map(|line| line.split_once(", seed ")).map(|it| it.1));
    assert_eq!((code, seeds), (0, vec!["7)", "7)", "8)"]), "{stderr}");
}

#[test]
fn a_fault_that_never_fired_is_said_at_the_end() {
    let (code, _, stderr) =
        shell(&TempDir::new().unwrap(), "$TOOL sim --fail kernel:2 --fail aclInit@3 -- true");
    let end = "ascend-sim: --fail kernel:2 never fired\nascend-sim: --fail aclInit@3 never fired\n";
    assert!(code == 0 && stderr.ends_with(end), "{stderr}");
}

#[test]
fn a_report_fails_the_run_even_if_the_command_hides_it() {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("bad.cpp"), "#include <acl/acl.h>\nint main() { int x; aclrtFree(&x); }")
        .unwrap();
    let build = "c++ bad.cpp -I$ASCEND_HOME_PATH/include -L$ASCEND_HOME_PATH/lib64 -lascendcl";
    let (code, _, stderr) = shell(&dir, &format!(r#""$TOOL" sim -- sh -c '{build} && ./a.out; true'"#));
    assert!(code == 1 && stderr.contains("not the start of an allocation"), "{stderr}");
    assert_eq!(shell(&dir, r#""$TOOL" sim --no-check -- ./a.out"#).0, 0);
    assert_eq!(shell(&dir, r#"eval "$("$TOOL" sim --env)" && ./a.out"#).0, 1);
}

#[test]
fn env_survives_any_path_and_a_damaged_cache_is_mended() {
    let dir = TempDir::new().unwrap();
    let script = r#"export XDG_CACHE_HOME="$PWD/it's \$(a) b"
        eval "$("$TOOL" sim --env)" && rm "$ASCEND_HOME_PATH/lib64/libhccl.so" && "$TOOL" sim -- true &&
        ls "$ASCEND_HOME_PATH/lib64/libhccl.so" && ls -A "$XDG_CACHE_HOME/cargo-ascend" | wc -l"#;
    let (code, stdout, stderr) = shell(&dir, script);
    assert!(
        code == 0 && stdout.contains("/it's $(a) b/cargo-ascend/") && stdout.ends_with("\n1\n"),
        "{stdout}{stderr}"
    );
}

#[test]
fn a_layout_that_was_killed_is_swept_up_and_a_live_one_is_not() {
    let dir = TempDir::new().unwrap();
    // It makes a temporary file as compilers do, lets a second run come and go, and then kills the first.
    let compiler = r#"mktemp; CXX=false "$TOOL" sim -- true; kill -9 $PPID"#;
    fs::write(dir.path().join("compiler"), compiler).unwrap();
    let script = r#"mkdir tmp; export XDG_CACHE_HOME="$PWD" TMPDIR="$PWD/tmp"
        CXX="sh $PWD/compiler" "$TOOL" sim -- true; echo $?; ls -A cargo-ascend | wc -l
        CXX=false "$TOOL" sim -- true; find cargo-ascend tmp -mindepth 1"#;
    let (_, stdout, stderr) = shell(&dir, script);
    assert_eq!(stdout, "137\n1\n", "{stderr}");
}

#[test]
fn bad_input_is_named() {
    let dir = TempDir::new().unwrap();
    for (script, words) in [
        ("$TOOL sim --soc 310 -- true", "expected one of a2, a3, 950"),
        ("$TOOL sim --devices 0 -- true", "1 to 4096 cards"),
        ("$TOOL sim --devices 4000000000 --servers 9 -- true", "1 to 4096 cards"),
        ("$TOOL sim --trace no/dir -- true", "cannot create no/dir"),
        ("$TOOL sim -- no-such-program", "cannot run \"no-such-program\""),
        ("$TOOL sim --fail aclrtMaloc:3 -- true", "no library has a function \"aclrtMaloc\"; the forms are"),
        ("$TOOL sim", "<COMMAND>"),
        ("XDG_CACHE_HOME=$PWD CXX=no-compiler $TOOL sim -- true", "install g++"),
        ("$TOOL run -n 0", "1..=1024"),
        ("$TOOL run -n 2", "could not find `Cargo.toml`"),
        ("$TOOL run --sim --soc 950 -n 2", "cargo ascend sim --soc … -- cargo ascend run"),
    ] {
        let (code, _, stderr) = shell(&dir, script);
        assert!(code != 0 && stderr.contains(words) && !stderr.contains("panicked"), "{script}: {stderr}");
    }
}

#[test]
fn the_command_ends_with_the_tool() {
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let mut tool = Command::new(TOOL);
        let mut tool = tool
            .args(["sim", "--", "sh", "-c", "echo up; exec sleep 100000"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = BufReader::new(tool.stdout.take().unwrap());
        pipe.read_line(&mut String::new()).unwrap();
        // SAFETY: the call takes no pointer, and the child is ours and not yet reaped.
        unsafe { libc::kill(tool.id() as i32, signal) };
        assert!(!tool.wait().unwrap().success());
        // The pipe ends only when `sleep` has.
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn run_starts_ranks_and_the_first_failure_ends_the_rest() {
    let dir = TempDir::new().unwrap();
    let program = r#"fn main() {
        let [rank, size, local] = ["RANK", "WORLD_SIZE", "LOCAL_RANK"].map(|name| std::env::var(name).unwrap());
        let argument = std::env::args().nth(1).unwrap();
        println!("{rank} {size} {local} {argument} {}", cfg!(debug_assertions));
        if argument == "--fail" {
            if rank == "1" { std::process::exit(5) }
            loop { std::thread::park() }
        }
    }"#;
    fs::create_dir_all(dir.path().join("src/bin")).unwrap();
    for (name, text) in [
        ("Cargo.toml", "package = { name = 'a', edition = '2021' }"),
        ("src/main.rs", program),
        ("src/bin/b.rs", "fn main() {}"),
    ] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    let (code, stdout, _) =
        shell(&dir, r#""$TOOL" run --bin a -n 2 --color never --release -- 'x y' | sort"#);
    assert_eq!((code, stdout.as_str()), (0, "0 2 0 x y false\n1 2 1 x y false\n"));
    let (code, _, stderr) = shell(&dir, r#""$TOOL" run --sim -n 3 --bin a -- --fail"#);
    assert!(code == 5 && stderr.contains("rank 1 failed"), "{stderr}");
    assert!(shell(&dir, r#""$TOOL" run -n 1"#).2.contains("could not determine which binary"));
}

#[test]
fn run_starts_what_cargo_run_would_on_the_machine_that_is_there() {
    let dir = TempDir::new().unwrap();
    let program = r#"fn main() {
        let [own, soc] = ["OWN", "SOC_VERSION"].map(|name| std::env::var(name).unwrap());
        let runners = std::env::vars().filter(|(name, _)| name.ends_with("_RUNNER")).count();
        println!("{own} {soc} {runners} {:?}", std::env::args().skip(1).collect::<Vec<_>>());
    }"#;
    let runner = format!("target.{}-unknown-linux-gnu.runner = ['false']", std::env::consts::ARCH);
    for (name, text) in [
        ("Cargo.toml", "package = { name = 'a', edition = '2021', default-run = 'b' }"),
        (".cargo/config.toml", &format!("env.OWN = 'set'\n{runner}")),
        ("src/main.rs", "fn main() {}"),
        ("src/bin/b.rs", program),
    ] {
        let file = dir.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }
    let script = r#"cp "$TOOL" "it's a tool" &&
        "$TOOL" sim --soc 950 -- "./it's a tool" run --sim -n 2 -- --help -- -n"#;
    let (_, stdout, stderr) = shell(&dir, script);
    assert_eq!(stdout, "set Ascend950PR_9599 0 [\"--help\", \"--\", \"-n\"]\n".repeat(2), "{stderr}");
    assert_eq!(stderr.matches("not on an NPU").count(), 1);
}
