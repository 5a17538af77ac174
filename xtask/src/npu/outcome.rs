//! Tells from its output whether a test passed, failed or was rightly skipped.

use super::process::Ended;

pub const FEW_CARDS: &str = "it needs more cards, or other ones";
pub const NO_SHMEM: &str = "SHMEM is not installed";

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Passed,
    /// With the reason.
    Skipped(String),
    /// With the output.
    Failed(String),
}

/// A test that asks for a device beyond the node's `cards` gets an error that says so.
fn of_failure(output: String, cards: usize) -> Outcome {
    let is_beyond = |rest: &str| {
        let (device, rest) = rest.split_once(':').unwrap_or_default();
        let is_too_many = device.parse().is_ok_and(|device| (cards..8).contains(&device));
        is_too_many && rest.starts_with(&format!(" this process sees {cards},"))
    };
    match output.split("there is no device ").skip(1).any(is_beyond) {
        true => Outcome::Skipped(FEW_CARDS.into()),
        false => Outcome::Failed(output),
    }
}

/// Of a process that ran one device test. The lines are those of tests/device/node.rs.
pub fn of_device_test(ended: &Ended, cards: usize) -> Outcome {
    let said = |start: &str| ended.output.lines().find_map(|line| line.strip_prefix(start));
    if !ended.succeeded() {
        return of_failure(ended.told(), cards);
    }
    if let Some(reason) = said("node: stopped: ") {
        return Outcome::Skipped(reason.into());
    }
    if !ended.output.contains(" 1 passed") || ended.output.contains("NOT RUN") {
        return Outcome::Failed(format!("It was skipped without a reason.\n{}", ended.told()));
    }
    let left_out = said("node: left out: ").filter(|_| said("node: ran").is_none());
    left_out.map_or(Outcome::Passed, |reason| Outcome::Skipped(reason.into()))
}

/// Of each test that the harness names, and with no name of the run itself if nothing else explains its failure.
pub fn of_harness(ended: &Ended, cards: usize, are_doctests: bool) -> Vec<(&str, Outcome)> {
    let (mut all, mut is_explained) = (Vec::new(), false);
    for (name, rest) in ended.output.split("\ntest ").filter_map(|part| part.split_once(" ... ")) {
        // What a test prints past the harness comes first.
        let is_verdict = |word: &&str| ["ok", "ignored", "FAILED"].contains(word);
        let verdict =
            rest.lines().filter_map(|line| line.split(',').next()).find(is_verdict).unwrap_or_default();
        let outcome = match verdict {
            "ok" => Outcome::Passed,
            "ignored" if are_doctests => Outcome::Skipped("it is a fragment, marked `ignore`".into()),
            _ => {
                is_explained |= verdict == "FAILED";
                let section = ended.output.split_once(&format!("---- {name} stdout ----\n"));
                let own = section.and_then(|(_, rest)| rest.split("\n---- ").next());
                own.map_or_else(|| Outcome::Failed(ended.told()), |own| of_failure(own.into(), cards))
            }
        };
        all.push((name, outcome));
    }
    let is_whole = ended.succeeded() || is_explained && ended.output.contains("test result: FAILED");
    all.extend((!is_whole).then(|| ("", Outcome::Failed(ended.told()))));
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::process::ExitStatusExt;

    fn ended(code: Option<i32>, output: &str) -> Ended {
        Ended { status: code.map(|code| ExitStatusExt::from_raw(code << 8)), output: output.into() }
    }

    fn brief(outcome: &Outcome) -> &str {
        match outcome {
            Outcome::Passed => "passed",
            Outcome::Skipped(reason) => reason,
            Outcome::Failed(_) => "failed",
        }
    }

    #[test]
    fn a_device_test_is_skipped_only_with_a_reason() {
        for (code, output, expected) in [
            (Some(0), "node: ran\nok. 1 passed", "passed"),
            (Some(0), "node: left out: chip\nnode: ran\nok. 1 passed", "passed"),
            (Some(0), "node: left out: chip\nok. 1 passed", "chip"),
            (Some(0), "node: left out: chip\nnode: stopped: trace\n", "trace"),
            (Some(0), "ok. 0 passed; 1 ignored", "failed"),
            (Some(0), "NOT RUN: no namespaces\nok. 1 passed", "failed"),
            (Some(101), "node: stopped: trace\n", "failed"),
            (None, "node: ran\nok. 1 passed", "failed"),
            (Some(101), "there is no device 5: this process sees 2, counted", FEW_CARDS),
            (Some(101), "there is no device 1: this process sees 2, counted", "failed"),
            (Some(101), "there is no device 5: this process sees 0, counted", "failed"),
            (Some(101), "there is no device 4096: this process sees 2, counted", "failed"),
        ] {
            assert_eq!(brief(&of_device_test(&ended(code, output), 2)), expected, "{output}");
        }
    }

    #[test]
    fn each_of_a_harnesss_tests_has_its_own_outcome_and_a_crash_is_a_failure() {
        let output = "\ntest a ... warning: odd\nok\ntest b ... FAILED\ntest c ... FAILED\ntest d ... ignored\n\
                      ---- b stdout ----\nthere is no device 1: this process sees 1,\n\
                      ---- c stdout ----\nwrong\ntest result: FAILED";
        let outcomes = |code, output| {
            let ended = ended(code, output);
            Vec::from_iter(of_harness(&ended, 1, false).iter().map(|(_, outcome)| brief(outcome).to_owned()))
        };
        assert_eq!(outcomes(Some(101), output), ["passed", FEW_CARDS, "failed", "failed"]);
        assert_eq!(outcomes(Some(101), "\ntest a ... ok\nSIGSEGV"), ["passed", "failed"]);
        assert_eq!(outcomes(None, "\ntest a ... ok\n"), ["passed", "failed"]);
    }
}
