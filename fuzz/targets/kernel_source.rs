//! What reads C++: the simulator's rewriting of `<<<>>>` and qualifiers, and ascend-build's reader of launchers.
#![no_main]
#![allow(dead_code)]

#[path = "../../sim/bisheng/entries.rs"]
mod entries;
#[path = "../../build-support/src/error.rs"]
mod error;
#[path = "../../build-support/src/kernel"]
mod kernel {
    mod headers;
    mod launchers;

    use std::path::Path;

    fn is_aicpu(_: &Path) -> bool {
        false
    }

    /// `None` if two declarations disagree.
    pub fn signatures(text: &[u8]) -> Option<String> {
        let mut sources = launchers::Sources::default();
        sources.scan(text, Path::new("kernel.cpp"), true).ok()?;
        Some(format!("{:?}", sources.launchers))
    }
}
#[path = "../../sim/bisheng/qualifiers.rs"]
mod qualifiers;
#[path = "../../sim/bisheng/rewrite.rs"]
mod rewrite;

use error::Error;
use kernel::signatures;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One byte stands for each word that matters, so that a mutation can make one.
fn expand(input: &[u8]) -> Vec<u8> {
    let words = [
        "ascend_sim_core_mark",
        "ascend_sim_shmem_mark",
        "ascend_sim_local_mark",
        "ascend_sim_kernel_mark",
        "<<<",
        ">>>",
        "extern \"C\"",
        "__attribute__",
    ];
    let word =
        |byte: &u8| words.get(usize::from(*byte)).map_or(vec![*byte], |word| format!(" {word} ").into());
    input.iter().flat_map(word).collect()
}

fn check_rewriting(text: &[u8]) {
    let lines = |text: &[u8]| text.iter().filter(|byte| **byte == b'\n').count();
    let has = |word: &[u8]| text.windows(word.len()).any(|window| window == word);
    let Ok(launched) = rewrite::launches(&qualifiers::apply(text), "Mixed") else {
        return assert!(has(b"core_ratio") || has(b"_mark"));
    };
    let rewritten = entries::register(&launched, "Mixed");
    assert_eq!(lines(&rewritten), lines(text), "a line has lost its number");
    assert!(rewritten == text || has(b"<<<") || has(b"ascend_sim_"), "plain C++ is changed");
}

fn check_launchers(text: &[u8]) {
    if !text.starts_with("\u{feff}".as_bytes()) {
        let dead = b"// extern \"C\" int a(int);\n#if 0\nextern \"C\" int b(int);\n#else\n#endif\n;";
        assert_eq!(signatures(&[dead, text].concat()), signatures(text), "dead code has an effect");
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = expand(input);
    check_rewriting(&text);
    check_launchers(&text);
});
