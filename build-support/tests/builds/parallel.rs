//! Several files at once.

use crate::support::*;
use ascend_build::{ErrorKind, Kernel};

/// Waits for a file. Only a build that would hang comes near the limit.
fn wait_for(file: &str) -> String {
    format!("timeout 120 sh -c 'until [ -e {file} ]; do sleep 0.01; done' || exit 9")
}

/// Three files of one stem, each of which runs its script.
fn library(script: impl Fn(usize) -> String) -> Kernel {
    let mut kernel = Kernel::new("k");
    for index in 0..3 {
        write(&format!("{index}/k.cpp"), &format!("//${}", script(index)));
        kernel.file(format!("{index}/k.cpp"));
    }
    kernel
}

#[test]
fn files_compile_together_and_speak_in_their_order() {
    let script = as_build_script(&[("NUM_JOBS", "3")], || {
        // Each waits for the next one, so they end in reverse.
        create("said3");
        let kernel = library(|index| {
            format!("{}; echo remark {index} >&2; touch said{index}", wait_for(&format!("said{}", index + 1)))
        });
        assert!(lines(&kernel)[1].contains(" 0.o 1.o 2.o "));
        for index in 0..3 {
            let line = line_of(&format!("ascend-kernels/k/{index}.o"));
            assert!(line.ends_with(&format!("-MF {index}.d -c ./{index}/k.cpp -o {index}.o")), "{line}");
        }
    });
    let Some(told) = script else { return };
    assert!(told.contains("warning=remark 0\ncargo::warning=remark 1\ncargo::warning=remark 2\n"), "{told}");
}

#[test]
fn no_more_run_at_once_than_cargo_allows() {
    as_build_script(&[("NUM_JOBS", "2")], || {
        // The first two stay a while after they have met. The third must find that one of them has ended.
        let kernel = library(|index| match index {
            2 => "[ -e ended ]".into(),
            _ => format!(
                "touch began{index}; {}; sleep 0.1; touch ended",
                wait_for(&format!("began{}", 1 - index))
            ),
        });
        assert!(lines(&kernel)[1].contains(" 0.o 1.o 2.o "));
    });
}

#[test]
fn every_failure_is_reported_in_the_files_order_and_nothing_is_linked() {
    as_build_script(&[("NUM_JOBS", "3")], || {
        let kernel = library(|index| match index {
            0 => format!("{}; echo first mistake; exit 1", wait_for("failed")),
            1 => String::new(),
            _ => "echo second mistake; touch failed; exit 1".into(),
        });
        let error = kernel.try_compile().unwrap_err();
        let [first, second] =
            ["first mistake", "second mistake"].map(|words| error.to_string().find(words).unwrap());
        assert!(error.kind() == ErrorKind::Compiler && first < second, "{error}");
        assert!(!std::fs::exists("out/ascend-kernels/k/kernels.so.line").unwrap());
    });
}
