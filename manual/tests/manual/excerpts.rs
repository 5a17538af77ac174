//! Rust, C and C++ in the manual is quoted from files that the tests compile and run.

use crate::pages::{files, root};
use std::fs;

const PLACES: &[&str] = &[
    "manual/build.rs",
    "manual/kernels",
    "manual/mistakes",
    "manual/samples",
    "examples",
    "benches",
    "cli/template",
];

pub fn sources() -> Vec<String> {
    let files = PLACES.iter().flat_map(|place| files(root().join(place)));
    files
        .map(|file| fs::read_to_string(&file).unwrap_or_else(|why| panic!("{}: {why}", file.display())))
        .collect()
}

/// An excerpt is consecutive whole lines, however they are indented.
pub fn find(excerpt: &str, sources: &[String]) -> Result<(), String> {
    let wanted = Vec::from_iter(excerpt.lines().map(str::trim));
    let mut most = 0;
    for source in sources {
        let lines = Vec::from_iter(source.lines().map(str::trim));
        for start in 0..lines.len() {
            most = most.max(lines[start..].iter().zip(&wanted).take_while(|(a, b)| a == b).count());
        }
    }
    wanted.get(most).map_or(Ok(()), |line| Err(format!("no file in {PLACES:?} has this block up to: {line}")))
}

#[test]
fn an_excerpt_has_whole_lines_in_their_order() {
    let sources = ["fn f() {\n    a();\n    b();\n    // c();\n}\n".to_string()];
    assert_eq!(find("a();\nb();\n", &sources), Ok(()));
    for wrong in ["b();\na();\n", "c();\n", "a();\n}\n", "}\nd();\n"] {
        assert!(find(wrong, &sources).is_err(), "{wrong}");
    }
}
