//! Compares the output that a page shows with the real one.

/// Whether `printed` has each line of `shown`. Their order is not compared, since ranks and streams print in any.
pub fn shows(printed: &str, shown: &str) -> bool {
    shown.lines().all(|pattern| printed.lines().any(|line| fits(line.trim(), pattern.trim())))
}

/// `…` stands for any text.
fn fits(line: &str, pattern: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return line == pattern };
    let Some(rest) = line.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|rest| fits(rest, tail))
}

#[test]
fn only_an_ellipsis_stands_for_other_text() {
    let printed = "one at 0x10 and 0x20\nnoise\n  two\n";
    assert!(shows(printed, "one at 0x… and 0x…\ntwo\n"));
    for wrong in ["one", "one at 0x… or 0x…", "…0x10", "two\nthree"] {
        assert!(!shows(printed, wrong), "{wrong}");
    }
}
