//! A job that is killed leaves no process, no shared memory and no temporary file.

mod support;

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use support::build;
use tempfile::TempDir;

/// Starts `$@` as two ranks, kills the `$VICTIMS` once both are at work, and prints what is left.
///
/// Each process notes its id in a file of its name. `cat` ends with the last process that has its pipe.
const SCRIPT: &str = r#"
    mkdir tmp; touch trace; export TMPDIR=$PWD/tmp
    [ -z "$PRIVATE" ] || mount -t tmpfs none /dev/shm || exit
    as='echo $$ > $0$RANK; exec "$@"'
    sh -c "$as" tool "$TOOL" sim --trace trace -- sh -c "$as" launcher "$TOOL" ranks 2 sh -c "$as" rank "$@" | cat >&2 &
    is_at_work() { [ $(grep -c "^$1 aclrtSynchronizeStream" trace) -ge 40 ]; }
    until [ -e ready ] || { is_at_work 0 && is_at_work 1; }; do kill -0 $! || exit; sleep 0.05; done
    # The others may end as soon as the first is killed.
    kill -9 $(cat $VICTIMS); wait
    ls -A tmp
    [ -z "$PRIVATE" ] || { ls -A /dev/shm; for kind in shm sem msg; do sed -n "2s/.*/SysV $kind/p" /proc/sysvipc/$kind; done; }
"#;

/// Other programs use the host's `/dev/shm` and System V objects, so the job gets its own.
const PRIVATE: [&str; 5] = ["PRIVATE=1", "unshare", "--map-root-user", "--mount", "--ipc"];

fn left_by(tool: &Path, isolation: &[&str], victims: &str, program: &Path, arguments: &[&str]) -> String {
    let (dir, mut command) = (TempDir::new().unwrap(), Command::new("env"));
    command.args(isolation).args(["sh", "-c", SCRIPT, "-"]).arg(program).args(arguments);
    let output = command.env("TOOL", tool).env("VICTIMS", victims).current_dir(&dir).output().unwrap();
    assert!(output.status.success(), "{program:?}, {victims}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn nothing_is_left_after_sigkill() {
    let probe = Command::new("env").args(PRIVATE).args(["mount", "-t", "tmpfs", "none", "/dev/shm"]).output();
    let (isolation, litter) = if probe.unwrap().status.success() {
        (&PRIVATE[..], "file\nsegment\nSysV shm\n")
    } else {
        // Unlike `eprintln!`, this is not captured.
        let line =
            "NOT RUN: the search of /dev/shm and System V objects, since namespaces cannot be made here\n";
        io::stderr().write_all(line.as_bytes()).unwrap();
        (&[][..], "file\n")
    };
    let tool = build("-p cargo-ascend");

    let careless = r#"touch $TMPDIR/file; [ -z "$PRIVATE" ] || { touch /dev/shm/segment; ipcmk -M 1; }
        touch ready; exec sleep 100000"#;
    assert_eq!(left_by(&tool, isolation, "tool", Path::new("sh"), &["-c", careless]), litter);

    // Both have kernels loaded. One has a communicator with windows, and the other a symmetric heap.
    for (example, size) in [("fused_all_reduce", "--rows=64"), ("shmem_all_gather", "--count=8")] {
        let program = build(&format!("-p examples --example {example}"));
        for victims in ["rank1", "launcher", "tool", "tool launcher rank0 rank1"] {
            let left = left_by(&tool, isolation, victims, &program, &[size, "--iters=100000000"]);
            assert_eq!(left, "", "{example}, {victims}");
        }
    }
}
