//! HCCL's communicators. A test named after a trap shows a hazard that a safe wrapper must keep from its users.

mod rank_tables;

use crate::support::*;
use ascend_sim::Options;
use ascend_sim::Release::{self, *};
use ascend_sim::Soc::{self, *};
use std::process::Command;

const CHIPS: [Soc; 3] = [A2, A3, Ascend950];

/// With the newest headers. It runs on any release that has the calls of the case.
fn build(source: &str) -> Program {
    Program::build(&[C, &["-Wl,-z,lazy"]].concat(), source, Options::new().release(V9_2))
}

impl Program {
    fn on(&mut self, soc: Soc, release: Release) -> &Self {
        self.options.soc(soc).release(release);
        self
    }

    fn is_clean_on_every_chip(&mut self, arguments: &[&str]) {
        CHIPS.into_iter().for_each(|soc| self.on(soc, V9_2).is_clean(arguments));
    }

    fn reports(&self, arguments: &[&str], text: &str) {
        let outcome = self.run(arguments);
        let is_told = outcome.reported && outcome.stderr.contains(text);
        assert!(outcome.code == Some(0) && is_told, "{arguments:?}: {outcome:?}");
    }
}

#[test]
fn trap_9_root_info_is_an_address_that_serves_once() {
    let mut program = build("communicators.c");
    program.is_clean_on_every_chip(&["root_info_has_the_vendors_layout"]);
    program.is_clean_on_every_chip(&["root_info_serves_once_and_only_as_it_is"]);
    program.is_clean_on_every_chip(&["ports_that_are_malformed_or_named_twice"]);
    program.is_clean(&["root_info_ends_with_its_process"]);
    program.reports(&["root_info_without_a_nul"], "address has no NUL");
    for what in ["size", "rank", "card"] {
        program.is_clean(&["ranks_disagree", what]);
    }
}

#[test]
fn ranks_meet_across_network_namespaces() {
    let outcome = build("communicators.c").run(&["processes_in_network_namespaces"]);
    if outcome.code == Some(77) {
        return eprintln!("skipped: this user may not make namespaces");
    }
    assert!(outcome.code == Some(0) && outcome.stderr.is_empty(), "{outcome:?}");
}

#[test]
fn trap_11_a_split_leaves_the_output_of_a_non_member_unwritten() {
    let mut program = build("communicators.c");
    program.is_clean_on_every_chip(&["halves"]);
    program.is_clean_on_every_chip(&["a_split_waits_for_nobody_and_checks_its_list"]);
    for (how, text) in
        [("nested", "cannot be split"), ("twice", "listed twice"), ("absent", "not in its own list")]
    {
        program.on(A2, V9_2).reports(&["a_bad_split", how], text);
        program.on(Ascend950, V9_2).is_clean(&["a_bad_split", how]);
    }
    program.reports(&["a_bad_split", "index"], "rank 0 is not at index 0");
}

#[test]
fn trap_8_destroy_needs_a_device_resets_it_and_comes_last_for_a_parent() {
    let mut program = build("communicators.c");
    program.is_clean_on_every_chip(&["all_devices_hold_a_reference"]);
    program.is_reported_unless_mended("a_parent_goes_first", &["before its sub-communicator"]);
    program.is_reported("destroyed_twice", &["HcclCommDestroy", "does not exist"]);
    program.is_clean(&["each_code_has_its_own_text"]);
}

#[test]
fn trap_10_a_group_keeps_the_pointers_of_an_init_until_its_end() {
    build("communicators.c").is_clean_on_every_chip(&["one_thread_makes_all_ranks_in_a_group"]);
}

#[test]
fn trap_12_a_configuration_is_read_by_its_size_and_version() {
    let mut program = build("comm_config.c");
    program.is_clean_on_every_chip(&["fields_have_ranges"]);
    program.is_clean_on_every_chip(&["variables_have_ranges"]);
    program.reports(&["a_bad_configuration", "zeroed"], "lacks the size and magic word");
    for (release, name) in [(V8_5, "8.5"), (V9_0, ""), (V9_2, "")] {
        program.on(A2, release).is_clean(&["only_the_fields_of_both_version_and_release_are_read", name]);
    }
    program.reports(&["a_bad_configuration", "name"], "hcclCommName has no NUL");
    program.reports(&["a_bad_configuration", "short"], "version 10 does not have 2228 bytes");
    program.reports(&["a_bad_configuration", "long"], "version 8 does not have 2248 bytes");
    program.reports(&["ranks_differ", "size"], "a buffer of");
    program.reports(&["ranks_differ", "name"], "has the name");
    program.is_clean(&["ranks_differ", "nothing"]);
}

#[test]
fn settings_take_effect() {
    let mut program = build("comm_config.c");
    let cases = [
        "a_field_beats_its_variable_which_beats_the_default",
        "a_lone_rank_ignores_its_buffer_size",
        "settings_can_be_read",
    ];
    for case in cases {
        program.is_clean_on_every_chip(&[case]);
        program.on(A2, V8_5).is_clean(&[case, "8.5"]);
    }
    program.on(A3, V9_2).is_clean(&["one_buffer_name_is_one_buffer"]);
    program.is_clean(&["the_time_limit_is_the_fields"]);
    program.reports(&["the_buffer_is_freed"], "are the buffer of communicator");
}

#[test]
fn trap_3_a_window_holds_its_memory_and_on_a3_the_whole_mapping() {
    let mut program = build("windows.c");
    for soc in [A3, Ascend950] {
        program.on(soc, V9_2).is_clean(&["a_window_is_found"]);
        program.is_clean(&["a_lone_rank_gets_only_a_handle"]);
        program.reports(&["the_memory_ends"], "are in a symmetric window");
        program.reports(&["the_memory_ends", "stale"], "was destroyed");
        program.is_clean(&["the_memory_ends", "deregistered"]);
        program.is_clean(&["the_memory_ends", "destroyed"]);
    }
    program.is_clean(&["one_thread_registers_for_all"]);
    program.reports(&["sizes_differ"], "bytes but rank");
    program.on(A3, V9_0).is_clean(&["sizes_differ"]);
    program.is_clean(&["the_addresses_run_out"]);
    program.on(A2, V9_2).is_clean(&["there_are_none"]);
    program.on(Ascend950, V9_0).is_clean(&["there_are_none"]);
    program.is_clean_on_every_chip(&["zero_copy_spoils_the_input"]);
}

#[test]
fn trap_15_libhccl_repeats_names_of_libhcomm() {
    let linked = |flags: &[&str]| Program::build(&[C, flags].concat(), "hccl_libraries.c", &Options::new());
    let mut programs = [linked(&["-Wl,--no-as-needed"]), linked(&["-Wl,--no-as-needed", "-lhcomm"])];
    for (release, expected) in
        [(V8_5, [false, false]), (V9_0, [true, true]), (V9_1, [false, true]), (V9_2, [false, true])]
    {
        let library = Options::new().release(release).start().unwrap().toolkit().join("lib64/libhccl.so");
        let symbols =
            String::from_utf8(Command::new("nm").arg("-D").arg(library).output().unwrap().stdout).unwrap();
        assert_eq!(["HcclCommDestroy", "HcclBarrier"].map(|name| defines(&symbols, name)), expected);
        // A barrier that is reached refuses null arguments with 2. With no library after it, libhccl's gives 5.
        programs[0].on(A2, release).is_clean(&["2"]);
        programs[1].on(A2, release).is_clean(&[if matches!(release, V8_5 | V9_0) { "2" } else { "5" }]);
    }
    programs[1].on(Ascend950, V9_2).is_clean(&["2"]);
}
