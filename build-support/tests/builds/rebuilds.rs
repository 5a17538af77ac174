//! What cargo is told to watch.

use crate::support::*;
use ascend_build::Recipe;

#[track_caller]
fn assert_watches(told: &str, subjects: &[&str]) {
    for subject in subjects {
        assert!(told.contains(&format!("cargo::rerun-if-{subject}\n")), "{subject}: {told}");
    }
}

#[test]
fn sources_headers_and_the_compiler_are_watched_and_what_the_build_writes_is_not() {
    let Some(told) = as_build_script(&[], || kernel().compile()) else { return };
    assert_watches(&told, &["changed=@/k.cpp", "changed=deep.h", "changed=@/A/bin/bisheng"]);
    assert_watches(&told, &["env-changed=ASCEND_HOME_PATH", "env-changed=SOC_VERSION"]);
    assert!(!told.contains("comm_context.h"), "{told}");
}

#[test]
fn trap_7_the_trees_of_shmem_and_pto_are_watched() {
    let script = as_build_script(&[("PTO_LIB_PATH", "isa")], || {
        create("isa/include/pto/pto-inst.hpp");
        kernel().recipe(Recipe::Shmem).compile();
        clean();
        kernel().recipe(Recipe::Pto).compile();
    });
    let Some(told) = script else { return };
    assert_watches(&told, &["env-changed=SHMEM_HOME_PATH", "changed=@/H/shmem"]);
    assert_watches(&told, &["env-changed=PTO_LIB_PATH", "changed=isa/include"]);
}
