//! A user's project with a kernel, through cargo itself: what is rebuilt, what is said, and what is left.

use ascend_sim::{Machine, Options};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const BUILD: &str = r#"fn main() { ascend_build::Kernel::new("mine").file("my kernels/k.cpp").include("shared").compile(); }"#;
const KERNEL: &str = r#"
#include <value.h>
#include "acl/acl.h"
#include "kernel_operator.h"
__global__ __aicore__ void kernel(__gm__ int32_t *out) { *out = VALUE + 0; }
extern "C" int set(int32_t *out, aclrtStream stream) {
    kernel<<<1, nullptr, stream>>>(out);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}"#;
const MAIN: &str = r#"
acl::kernels! { mod mine { unsafe fn set(out: &mut [i32], stream: &Stream); } }
fn main() -> acl::Result<()> {
    let stream = acl::Device::new(0)?.stream()?;
    let mut out = stream.zeros(1)?;
    unsafe { mine::set(&mut out, &stream) }?;
    Ok(print!("{:?}", stream.download(&out)?))
}"#;

struct Project {
    dir: PathBuf,
    machine: Machine,
}

/// Whether it succeeded, and all that it printed.
fn outcome(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_says((succeeded, text): (bool, String), should_succeed: bool, words: &[&str]) {
    assert!(succeeded == should_succeed && words.iter().all(|word| text.contains(word)), "{text}");
}

fn without_toolkit(command: &mut Command) -> &mut Command {
    let variables = ["ASCEND_INSTALL_PATH", "ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "LD_LIBRARY_PATH"];
    variables.iter().fold(command, |command, name| command.env_remove(name))
}

impl Project {
    fn new() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let project = Self {
            dir: Path::new(env!("CARGO_TARGET_TMPDIR")).join("project"),
            machine: Options::new().start().unwrap(),
        };
        let manifest = format!(
            "package = {{ name = 'project', edition = '2024' }}\n[workspace]\n[dependencies]\nascend-acl.path = {:?}\n\
             [build-dependencies]\nascend-build.path = {:?}\n",
            root.join("acl"),
            root.join("build-support")
        );
        project.write("Cargo.toml", &manifest);
        project.write("Cargo.lock", &fs::read_to_string(root.join("Cargo.lock")).unwrap());
        for (name, text) in [
            ("build.rs", BUILD),
            ("my kernels/k.cpp", KERNEL),
            ("src/main.rs", MAIN),
            ("shared/value.h", "#define VALUE 1"),
        ] {
            project.write(name, text);
        }
        project
    }

    fn write(&self, name: &str, text: &str) {
        let file = self.dir.join(name);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }

    fn cargo(&self, verb: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([verb, "--offline", "--color=never", "--target-dir=target"]).current_dir(&self.dir);
        cargo
    }

    fn run(&self) -> (bool, String) {
        outcome(self.cargo("run").envs(self.machine.env()))
    }
}

#[test]
fn a_project_is_built_rebuilt_and_copied() {
    let project = Project::new();
    let program = project.dir.join("target/debug/project");

    // An installed toolkit cannot be hidden.
    if !outcome(without_toolkit(&mut project.cargo("run"))).0 {
        assert_says(
            outcome(without_toolkit(&mut project.cargo("build"))),
            true,
            &["warning", "`mine` is not built"],
        );
        let looked = ["$ASCEND_HOME_PATH: not set", "/usr/local/Ascend/cann", "cargo ascend sim"];
        assert_says(outcome(without_toolkit(&mut Command::new(&program))), false, &looked);
        assert_says(
            outcome(Command::new(&program).envs(project.machine.env())),
            false,
            &["`mine` was not compiled"],
        );
    }

    assert_says(project.run(), true, &["[1]"]);
    assert!(!project.run().1.contains("Compiling"), "nothing changed");
    project.write("shared/value.h", "#define VALUE 2\n#warning mind this");
    assert_says(project.run(), true, &["[2]", "mind this"]);
    project.write("my kernels/k.cpp", &KERNEL.replace("+ 0", "+ 10"));
    assert_says(project.run(), true, &["[12]"]);

    let elsewhere = tempfile::tempdir().unwrap();
    let copy = elsewhere.path().join("copy");
    assert!(Command::new("cp").args([&program, &copy]).status().unwrap().success());
    assert_says(outcome(project.cargo("clean").arg("-pproject")), true, &[]);
    // Another node: another toolkit directory, and only the variable that names it.
    let node = Options::new().release(ascend_sim::Release::V9_2).start().unwrap();
    let mut copied = Command::new(copy);
    assert_says(
        outcome(copied.current_dir("/").env_clear().env("ASCEND_HOME_PATH", node.toolkit())),
        true,
        &["[12]"],
    );

    for (right, wrong, words) in [
        ("[i32]", "[usize]", "`set` has `out: &mut [usize]` in Rust and `int32_t *out` in C++"),
        ("[i32]", "[f16]", "`set` has `out: &mut [f16]` in Rust"),
        ("[i32]", "acl::DeviceBuffer<i32>", "write `out` as `&[T]`, `&mut [T]`"),
        ("unsafe {", "{", "call to unsafe function"),
        ("unsafe fn", "fn", "Each launcher is `unsafe`"),
        ("&Stream);", "&Stream) -> i32;", "no result type"),
        ("mine", "yours", "build.rs compiles no kernel library `yours`"),
    ] {
        project.write("src/main.rs", &MAIN.replace(right, wrong));
        assert_says(project.run(), false, &[words]);
    }
    project.write("my kernels/k.cpp", &KERNEL.replace("+ 0", "+ nothing"));
    assert_says(project.run(), false, &["k.cpp:5", "nothing", "only a part of Ascend C"]);
}
