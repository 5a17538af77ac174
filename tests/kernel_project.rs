//! A user's project with a kernel, through cargo itself: what is rebuilt, what is said, and what is left.

use ascend_sim::{Machine, Options, ShmemRelease, Soc};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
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
    /// The tests share the directory, so that the crates are compiled once.
    _turn: MutexGuard<'static, ()>,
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
        static TURN: Mutex<()> = Mutex::new(());
        let project = Self {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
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

/// Without `kernel_operator.h`, which takes long to compile.
const SMALL: &str = r#"
#include "acl/acl.h"
#ifdef PTO_NPU_ARCH_A2A3
#include <pto/pto-inst.hpp>
#endif
__global__ __aicore__ void kernel(__gm__ int32_t *out) { __atomic_fetch_add(out, 1, __ATOMIC_RELAXED); }
extern "C" int count_cores(int32_t *out, aclrtStream stream) {
    kernel<<<1, nullptr, stream>>>(out);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}"#;
const ON_AICPU: &str = r#"
#include <aicpu_api.h>
#include <hccl/hcomm_primitives.h>
#include <ascend_rs/aicpu_context.h>
extern "C" __global__ __aicpu__ uint32_t kernel(void *args) {
    int32_t *out = *static_cast<int32_t **>(args);
    return *out == 0 ? (*out = 7, 0) : HcommReleaseComm("");
}"#;
const TO_AICPU: &str = r#"
#include "acl/acl.h"
extern "C" __global__ __aicpu__ uint32_t kernel(void *args);
extern "C" int seven(int32_t *out, aclrtStream stream) {
    kernel<<<1, nullptr, stream>>>(&out, sizeof out);
    return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
}"#;
const RECIPES: &str = r#"
use ascend_build::*;
fn main() {
    Kernel::new("pto").file("small.cpp").recipe(Recipe::Pto).arch(Arch::Cube).debug(true).compile();
    Kernel::new("cce").file("small.cpp").recipe(Recipe::Shmem).multi_instance(true).link("shmem").compile();
    Kernel::new("asc").file("small.cpp").recipe(Recipe::Shmem).language(Language::Asc).compile();
    Kernel::new("cpu").file("k.aicpu").file("launcher.cpp").compile();
}"#;
const LAUNCHES: &str = r#"
acl::kernels! {
    mod pto { unsafe fn count_cores(out: &mut [i32], stream: &Stream); }
    mod cce { unsafe fn count_cores(out: &mut [i32], stream: &Stream); }
    mod asc { unsafe fn count_cores(out: &mut [i32], stream: &Stream); }
    mod cpu { unsafe fn seven(out: &mut [i32], stream: &Stream); }
}
fn main() -> acl::Result<()> {
    let stream = acl::Device::new(0)?.stream()?;
    let mut out = stream.zeros(4)?;
    unsafe {
        cpu::seven(&mut out.slice_mut(3..)?, &stream)?;
        pto::count_cores(&mut out, &stream)?;
        cce::count_cores(&mut out.slice_mut(1..)?, &stream)?;
        asc::count_cores(&mut out.slice_mut(2..)?, &stream)?;
    }
    Ok(print!("{:?}", stream.download(&out)?))
}"#;

impl Project {
    fn program(&self) -> Command {
        Command::new(self.dir.join("target/debug/project"))
    }
}

#[test]
fn every_recipe_builds_with_no_driver_or_device_and_runs() {
    let project = Project::new();
    project.write("build.rs", RECIPES);
    project.write("src/main.rs", LAUNCHES);
    for (name, text) in [("small.cpp", SMALL), ("k.aicpu", ON_AICPU), ("launcher.cpp", TO_AICPU)] {
        project.write(name, text);
    }
    let trace = tempfile::NamedTempFile::new().unwrap();
    let build = || {
        let mut build = project.cargo("build");
        build.envs(project.machine.env()).env("ASCEND_SIM_TRACE", trace.path());
        outcome(build.env("ASCEND_RT_VISIBLE_DEVICES", "").env("ASCEND_DRIVER_PATH", "absent"))
    };
    assert_says(build(), true, &["Compiling"]);
    assert_eq!(fs::read_to_string(&trace).unwrap(), "", "the build called the runtime");
    assert!(!build().1.contains("Compiling"), "nothing changed");

    // With no LD_LIBRARY_PATH, all that the libraries link must have been loaded for them.
    let homes = ["ASCEND_HOME_PATH", "SHMEM_HOME_PATH"].map(|name| (name, project.machine.toolkit()));
    assert_says(outcome(project.program().env_clear().envs(homes)), true, &["[1, 3, 3, 7]"]);
    let other_chip = Options::new().soc(Soc::Ascend950).start().unwrap();
    let words = ["`cpu` was built for the Atlas A2", "is an Ascend 950", "SOC_VERSION=Ascend950PR_9599"];
    assert_says(outcome(project.program().envs(other_chip.env())), false, &words);
}

#[test]
fn trap_7_a_kernel_runs_only_with_its_shmem_and_is_rebuilt_for_another() {
    let project = Project::new();
    project.write("build.rs", &BUILD.replace(".compile", ".recipe(ascend_build::Recipe::Shmem).compile"));
    project.write("my kernels/k.cpp", &SMALL.replace("count_cores", "set"));
    // The vendor's installer turns the link `latest`, and the files behind it may be older than the build.
    let (older, dir) =
        (Options::new().shmem_release(ShmemRelease::V1_3_0).start().unwrap(), tempfile::tempdir().unwrap());
    let latest = dir.path().join("latest");
    let on_node =
        |command: &mut Command| outcome(command.envs(project.machine.env()).env("SHMEM_HOME_PATH", &latest));
    symlink(project.machine.toolkit(), &latest).unwrap();
    assert_says(on_node(&mut project.cargo("run")), true, &["[3]"]);
    // The copy that is loaded counts, whatever the variable names, and even with no headers beside it.
    let stray = dir.path().join("libshmem.so");
    fs::copy(older.toolkit().join("shmem/lib/libshmem.so"), &stray).unwrap();
    assert_says(on_node(project.program().env("LD_PRELOAD", &stray)), false, &["another release of SHMEM"]);
    fs::remove_file(&latest).and_then(|()| symlink(older.toolkit(), &latest)).unwrap();
    assert_says(on_node(&mut project.program()), false, &["another release of SHMEM", "Build again"]);
    assert_says(on_node(&mut project.cargo("run")), true, &["Compiling", "[3]"]);
}

#[test]
fn kernels_of_the_simulator_and_of_cann_do_not_run_on_each_other() {
    let project = Project::new();
    project.write("my kernels/k.cpp", &SMALL.replace("count_cores", "set"));
    // A mock of CANN: the simulator's files, less the one in which it says that it is a stand-in.
    let dir = tempfile::tempdir().unwrap();
    let cann = dir.path().join("cann");
    assert!(
        Command::new("cp").arg("-a").args([project.machine.toolkit(), &cann]).status().unwrap().success()
    );
    fs::remove_file(cann.join("lib64/stand-in.txt")).unwrap();
    let on_cann = |command: &mut Command| outcome(without_toolkit(command).env("ASCEND_HOME_PATH", &cann));

    assert_says(project.run(), true, &["[1]"]);
    let words = ["`mine` was built with the simulator toolkit", "has loaded the CANN toolkit", "build again"];
    assert_says(on_cann(&mut project.program()), false, &words);
    assert_says(on_cann(project.cargo("run").env_remove("SOC_VERSION")), true, &["[1]"]);
    let words = ["built with the CANN toolkit", "has loaded the simulator toolkit", "build again"];
    assert_says(outcome(project.program().envs(project.machine.env())), false, &words);
}
