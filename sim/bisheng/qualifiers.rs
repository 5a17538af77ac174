//! Gives the qualifiers of device code their meaning in preprocessed text, where the host's compiler has none.

use crate::Result;
use crate::rewrite::{Edit, closing, is_word, splice, tokens};
use std::collections::BTreeSet;

/// `__aicore__`.
const CORE: &[u8] = b"ascend_sim_core_mark";
/// SHMEM's `ACLSHMEM_DEVICE`. Its device functions share names with host functions.
const SHMEM: &[u8] = b"ascend_sim_shmem_mark";
/// `__ubuf__`.
const LOCAL: &[u8] = b"ascend_sim_local_mark";

/// `launch.h` then leaves the marks that [`apply`] takes out.
pub const KEEP_MARKS: &str = "-DASCEND_SIM_MARKS";

/// Where the name is of the function whose declaration has a mark or an attribute that ends at `at`.
fn name_after(words: &[&[u8]], mut at: usize) -> Option<usize> {
    loop {
        at += 1;
        match *words.get(at)? {
            b";" | b"{" => return None,
            b"(" if words[at - 1] != b"__attribute__" => break,
            b"(" | b"[" => at = closing(words, at)?,
            _ => {}
        }
    }
    // A specialisation has template arguments.
    let mut depth = 0;
    (0..at).rev().find(|at| {
        depth += i32::from(words[*at] == b">") - i32::from(words[*at] == b"<");
        depth == 0 && is_word(&words[*at][0])
    })
}

/// The last token of the function whose declaration has a mark at `at`.
fn end_after(words: &[&[u8]], mut at: usize) -> Option<usize> {
    loop {
        at += 1;
        match *words.get(at)? {
            b";" => return Some(at),
            b"(" | b"[" => at = closing(words, at)?,
            b"{" => {
                at = closing(words, at)?;
                // Otherwise it initialised a member.
                if !matches!(words.get(at + 1).copied(), Some(b"," | b"{")) {
                    return Some(at);
                }
            }
            _ => {}
        }
    }
}

/// Where the brackets of a cast are, if the type that has the mark at `mark` is that of one.
fn cast_around(words: &[&[u8]], mark: usize) -> Option<(usize, usize)> {
    let is_of_type = |word: &[u8]| is_word(&word[0]) || word == b"::";
    let open = words[..mark].iter().rposition(|word| !is_of_type(word))?;
    let star = mark + words[mark..].iter().position(|word| !is_of_type(word))?;
    let before = *words.get(open.checked_sub(1)?)?;
    let is_cast = match (words[open], words.get(star..star + 3)?) {
        (b"<", [b"*", b">", _]) => before == b"reinterpret_cast",
        (b"(", [b"*", b")", operand]) => {
            let is_operand = is_word(&operand[0]) || matches!(*operand, b"(" | b"::" | b"*");
            is_operand && (!is_word(&before[0]) || before == b"return")
        }
        _ => false,
    };
    is_cast.then_some((open, star + 1))
}

/// Takes the marks out. Device code then calls SHMEM's device functions, and a number that is cast to a
/// `__ubuf__` pointer is an offset in the core's local buffer. Every line keeps its number.
pub fn apply(text: &[u8]) -> Vec<u8> {
    let ranges = tokens(text);
    let words: Vec<_> = ranges.iter().map(|range| &text[range.clone()]).collect();
    let marks = (0..words.len()).filter(|at| words[*at] == SHMEM);
    let names = marks.filter_map(|mark| Some(words[name_after(&words, mark)?]));
    let of_device: BTreeSet<_> = names.filter(|name| name.starts_with(b"aclshmem")).collect();
    let (mut edits, mut device_code_ends): (Vec<Edit>, _) = (Vec::new(), 0);
    let after = |at: usize| ranges[at].end..ranges[at].end;
    for (at, &word) in words.iter().enumerate() {
        if word == CORE || word == SHMEM {
            device_code_ends = device_code_ends.max(end_after(&words, at).unwrap_or(0));
        } else if word == LOCAL {
            edits.extend(cast_around(&words, at).map(|(open, close)| match words[open] {
                b"<" => (ranges[open - 1].clone(), " ::ascend_sim::local_cast".into()),
                _ => (after(close), "(::ascend_sim::LocalAddress)".into()),
            }));
        } else {
            edits.extend(
                (at < device_code_ends && of_device.contains(word)).then(|| (after(at), "_on_core".into())),
            );
            continue;
        }
        edits.push((ranges[at].clone(), String::new()));
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    // A type may have the qualifier twice.
    edits.dedup();
    splice(text, edits)
}

/// The kernels with `[[bisheng::core_ratio(cube, vector)]]`, each with a variant of `ascend_sim::Cores`.
pub fn core_ratios<'a>(words: &[&'a [u8]]) -> Result<Vec<(&'a [u8], &'static str)>> {
    let mut found = Vec::new();
    for at in (0..words.len()).filter(|at| words[*at..].starts_with(&[b"bisheng", b"::", b"core_ratio"])) {
        let cores = match words.get(at + 3..at + 8) {
            Some([b"(", b"0", b",", b"1", b")"]) => "Vector",
            Some([b"(", b"1", b",", b"0", b")"]) => "Cube",
            Some([b"(", b"1", b",", b"2", b")"]) => "Mixed",
            _ => return Err("core_ratio is simulated as (0, 1), (1, 0) and (1, 2) only".into()),
        };
        found.extend(name_after(words, at + 7).map(|name| (words[name], cores)));
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    fn applied(text: &str) -> String {
        let marks = [('@', super::CORE), ('$', super::SHMEM), ('%', super::LOCAL)];
        let expand = |text: String, (sign, mark)| text.replace(sign, str::from_utf8(mark).unwrap());
        let applied = super::apply(marks.into_iter().fold(text.into(), expand).as_bytes());
        String::from_utf8(applied).unwrap().replace(' ', "")
    }

    #[test]
    fn only_device_code_calls_device_functions() {
        let text = "$ int aclshmem_a() {} @ K::K() : x{aclshmem_a()}, y{} { aclshmem_a(); aclshmem_b(); } \
                    @ void k(); int h() { aclshmem_a(); }";
        let wanted = "intaclshmem_a_on_core(){}K::K():x{aclshmem_a_on_core()},y{}{aclshmem_a_on_core();\
                      aclshmem_b();}voidk();inth(){aclshmem_a();}";
        assert_eq!(applied(text), wanted);
        (0..text.len()).for_each(|end| assert!(!applied(&text[..end]).contains("mark")));
    }

    #[test]
    fn casts_to_local_pointers_are_told_from_declarations() {
        assert_eq!(applied("p = *(% T *)32 + 1;"), "p=*(T*)(::ascend_sim::LocalAddress)32+1;");
        assert_eq!(applied("= reinterpret_cast<% a::T *>(0);"), "=::ascend_sim::local_cast<a::T*>(0);");
        assert_eq!(applied("= reinterpret_cast<% % T *>(0);"), "=::ascend_sim::local_cast<T*>(0);");
        assert_eq!(applied("p = (% T % *)32;"), "p=(T*)(::ascend_sim::LocalAddress)32;");
        for text in ["void f(% T *) const;", "n = sizeof(% T *) * 2;", "; % T *p;", "V<% T *> v;", "(% T"] {
            assert_eq!(applied(text), text.replace(['%', ' '], ""));
        }
    }
}
