//! Kernels on the AI CPU.

use crate::support::*;
use ascend_sim::Options;

#[test]
fn a_kernel_on_the_ai_cpu_runs_in_stream_order() {
    // `-c FILE.aicpu` compiles the kernels alone. The 950 is `dav-3510`.
    let kernels = "tests/programs/aicpu_kernels.aicpu";
    let command = ["bisheng", "-std=c++17", "-xasc", "--npu-arch=dav-2201", kernels];
    let program = Program::build(&command, "aicpu_launches.cpp", &Options::new());
    program.is_clean(&["arguments_are_copied_and_kernels_run_once_in_order"]);
    program.is_clean(&["each_replay_has_the_arguments_of_the_launch"]);
    program.is_clean(&["a_result_is_a_fault"]);
    program.is_clean(&["a_refused_launch_is_the_last_error"]);
    assert_eq!(program.run(&["a_kernel_reaches_the_data_plane"]).code, Some(0));
    let failed = program.run(&["an_assertion_ends_the_kernel"]);
    assert!(failed.code == Some(0) && failed.stderr.contains("assert(arguments->digit < 10)"), "{failed:?}");
}
