//! Registers the kernels that preprocessed text defines. `include/ascend_sim/entries.h` is the other side.

use crate::rewrite::{closing, is_word, splice, tokens};

/// What `__global__` expands to.
const MARK: &[u8] = b"ascend_sim_kernel_mark";

/// The name and the last brace of the function whose declaration has the mark at `mark`.
///
/// `None` for a declaration with no body, and for a template, which has no one address.
fn definition(words: &[&[u8]], mark: usize) -> Option<(Vec<u8>, usize)> {
    let mut before = words[..mark].iter().rev().take_while(|word| !matches!(**word, b";" | b"{" | b"}"));
    if before.any(|word| *word == b"template") {
        return None;
    }
    let (mut at, mut name) = (mark, None);
    loop {
        at += 1;
        match *words.get(at)? {
            b";" => return None,
            // An unclosed literal is no name, and a copy of it would add a line.
            b"{" => return name.filter(|name: &Vec<u8>| !name.contains(&b'\n')).zip(closing(words, at)),
            b"[" => at = closing(words, at)?,
            b"(" => {
                if name.is_none() && words[at - 1] != b"__attribute__" {
                    let mut start = at - 1;
                    while start > mark + 2 && words[start - 1] == b"::" && is_word(&words[start - 2][0]) {
                        start -= 2;
                    }
                    name = Some(words[start..at].concat());
                }
                at = closing(words, at)?;
            }
            _ => {}
        }
    }
}

/// Nothing is moved, so every line keeps its number.
pub fn register(text: &[u8], cores: &str) -> Vec<u8> {
    let ranges = tokens(text);
    let words: Vec<_> = ranges.iter().map(|range| &text[range.clone()]).collect();
    let mut edits = Vec::new();
    for mark in (0..words.len()).filter(|at| words[*at] == MARK) {
        edits.push((ranges[mark].clone(), String::new()));
        if let Some((name, last)) = definition(&words, mark) {
            let name = String::from_utf8_lossy(&name);
            let registration = format!(
                " static ::ascend_sim::Registration<{name}, ::ascend_sim::Cores::{cores}> sim_kernel_{mark}_;"
            );
            edits.push((ranges[last].end..ranges[last].end, registration));
        }
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    splice(text, edits)
}

#[cfg(test)]
mod tests {
    fn registered(text: &str) -> String {
        let text = text.replace('@', "ascend_sim_kernel_mark");
        String::from_utf8(super::register(text.as_bytes(), "Cube")).unwrap()
    }

    #[test]
    fn a_definition_is_followed_by_its_registration() {
        for (text, name) in [
            ("extern \"C\" @ void k(int a = int{1}) { if (a) { \"}\"; } }", "k"),
            ("@ [[bisheng::core_ratio(0, 1)]] __attribute__((aiv)) void a::k() noexcept(true) {}", "a::k"),
        ] {
            let start = format!("{} static ::ascend_sim::Registration<{name}, ", text.replace('@', ""));
            assert!(registered(text).starts_with(&start), "{}", registered(text));
        }
    }

    #[test]
    fn declarations_templates_and_broken_text_only_lose_the_mark() {
        let text =
            "@ void k(int); void f() {} template <class T> @ void t(T) {} @ \"a\n() {} @ void u(int) { {}";
        for end in 0..=text.len() {
            assert_eq!(registered(&text[..end]), text[..end].replace('@', ""));
        }
    }
}
