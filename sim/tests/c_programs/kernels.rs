//! Kernels.

use crate::support::*;
use ascend_sim::{Options, Soc};
use std::process::Command;

#[test]
fn kernels_launch_and_keep_the_rules_of_ascend_c() {
    let mut program = Program::build(MIXED, "kernels.cpp", &Options::new());
    program.is_clean(&["a_mixed_block_has_two_vector_cores"]);
    program.is_clean(&["arguments_convert_as_in_a_call"]);
    program.is_clean(&["a_refused_launch_is_the_last_error"]);
    program.is_clean(&["a_fault_is_returned_once"]);
    program.is_reported("odd_length", &["kernel copy", "multiples of 32 bytes"]);
    program.is_reported("past_the_local_buffer", &["kernel copy", "end of a local tensor"]);
    program.is_reported("past_the_allocation", &["kernel copy", "64 bytes at offset 256"]);
    program.options.soc(Soc::Ascend950);
    let elsewhere = program.run(&["a_mixed_block_has_two_vector_cores"]);
    let named = elsewhere.stderr.contains("compiled for dav-2201, and this chip is dav-3510");
    assert!(elsewhere.code == Some(3) && elsewhere.reported && named, "{elsewhere:?}");
}

#[test]
fn ptos_flags_are_taken_and_its_instructions_are_not() {
    let (machine, dir) = (Options::new().start().unwrap(), tempfile::tempdir().unwrap());
    let one_step = ["bisheng", "-fPIC", "-shared", "-xcce", "--npu-arch=dav-2201", "-O2", "-std=c++17"];
    let compile = |flags: &[&str], header: &str, body: &str| {
        let text = format!(
            "#include <pto/{header}>\nusing namespace pto;\n__global__ AICORE void k() {{\n{body}\n}}"
        );
        std::fs::write(dir.path().join("k.cpp"), text).unwrap();
        let output =
            compiler(&one_step, &machine).args(flags).arg("k.cpp").current_dir(&dir).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(compile(&[], "pto-inst.hpp", "const char *text = \"TLOAD\";"), (true, String::new()));
    for (flags, header, body) in [
        (&[][..], "pto-inst.hpp", "TLOAD(tile, global);"),
        (
            &[],
            "pto-inst.hpp",
            "#if __CCE_AICORE__ == 220 && defined(__DAV_C220_VEC__)\nTSTORE(a, b);\n#endif",
        ),
        (&[], "pto-inst.hpp", "Tile<TileType::Vec, float, 8, 8> tile;"),
        (&["--cce-pto-enable"], "comm/pto_comm_inst.hpp", ""),
    ] {
        let (built, said) = compile(flags, header, body);
        assert!(
            !built && said.contains("PTO's own instructions") && said.contains("not simulated"),
            "{said}"
        );
    }
}

#[test]
fn a_device_binary_loads_and_its_functions_launch() {
    let program = Program::build(C, "binaries.c", &Options::new());
    let (machine, object) = (program.options.start().unwrap(), program.dir.path().join("entries.o"));
    let device_only =
        ["bisheng", "-std=c++17", "-xcce", "--cce-aicore-only", "--cce-aicore-arch=dav-c220-vec"];
    let mut compile = compiler(&device_only, &machine);
    assert!(
        compile.args(["-c", "tests/programs/entries.cpp", "-o"]).arg(&object).status().unwrap().success()
    );
    for step in [&["-r", "-x"][..], &[]] {
        let mut link = Command::new("ld.lld");
        link.envs(machine.env()).args(["-m", "aicorelinux", "-Ttext=0"]).args(step).arg(&object);
        assert!(link.args(["-static", "-o"]).arg(&object).status().unwrap().success());
    }
    for case in [
        "loading",
        "code_reaches_a_device_at_the_first_lookup",
        "a_thread_has_one_builder",
        "the_builder_has_limits",
        "placeholders_carry_data",
        "a_graph_replays_a_launch",
        "host_arguments_are_copied_and_device_ones_are_not",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported("unload_while_queued", &["aclrtBinaryUnLoad", "launch still uses", "kernel affine"]);
    program.is_reported(
        "small_values_appended_apart",
        &["do not fit kernel affine", "parameter 3, bytes 20..24"],
    );
    program.is_reported("blocks_of_the_wrong_size", &["take 28 bytes, not 24", "take 28 bytes, not 40"]);
    program.is_reported("host_memory_as_device_arguments", &["is not memory of device 0"]);
    program.is_reported("unload_while_captured", &["aclrtBinaryUnLoad", "launch still uses"]);
    program.is_reported("vector_code_as_cube_code", &["for the other kind of core"]);
}

#[test]
fn the_linker_leaves_host_code_to_the_next_one_on_the_path() {
    let (machine, dir) = (Options::new().start().unwrap(), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink("/bin/sh", dir.path().join("ld.lld")).unwrap();
    let bin = machine.toolkit().join("bin");
    let mut link = Command::new(bin.join("ld.lld"));
    link.args(["-c", "exit 7"]);
    assert_eq!(
        link.env("PATH", std::env::join_paths([&bin, dir.path()]).unwrap()).status().unwrap().code(),
        Some(7)
    );
    let alone = link.env("PATH", &bin).output().unwrap();
    assert!(!alone.status.success() && String::from_utf8_lossy(&alone.stderr).contains("no other ld.lld"));
}
