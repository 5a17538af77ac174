//! What communicating kernels are written with.

use crate::support::*;
use ascend_sim::{Options, Soc};

#[test]
fn signals_order_kernels_and_nothing_else_does() {
    let program = Program::build(MIXED, "signals.cpp", &Options::new());
    for case in [
        "signals_order_two_streams",
        "ranks_reach_each_others_windows",
        "copies_add_atomically",
        "a_wait_ends_with_its_stream",
        "a_fault_ends_the_cores_that_wait",
    ] {
        program.is_clean(&[case]);
    }
    for case in ["a_write_after_the_signal", "a_signal_from_another_core", "a_wait_for_another_signal"] {
        program.is_reported_unless_mended(
            case,
            &["nothing orders", "writes bytes 0..256", "reads bytes 0..256"],
        );
    }
    program.is_reported_unless_mended("an_add_beside_a_write", &["nothing orders", "adds to bytes 0..256"]);
    program.is_reported(
        "broken_rules",
        &[
            "a cube core runs a vector core's instruction",
            "a vector core runs a cube core's instruction",
            "position does not suit",
            "64 KiB of L0B",
            "a flag that was not set",
            "set twice",
            "needs set_st_atomic_cfg",
            "set up for another type",
            "4 bytes at offset 512",
        ],
    );
}

#[test]
fn the_cube_core_multiplies_in_each_chips_layouts() {
    for (soc, arch) in [(Soc::A2, "dav-c220-cube"), (Soc::Ascend950, "dav-c310-cube")] {
        let command = ["bisheng", "-std=c++17", "-xcce", &format!("--cce-aicore-arch={arch}")];
        Program::build(&command, "cube.cpp", Options::new().soc(soc)).is_clean(&["the_cube_multiplies"]);
    }
}
