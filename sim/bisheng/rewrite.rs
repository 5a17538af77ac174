//! Turns `kernel<<<blocks, l2, stream>>>(arguments)` in preprocessed text into a call of `ascend_sim::launch`.

use crate::{Result, qualifiers};
use std::ops::Range;

pub fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || *byte >= 0x80
}

/// The tokens that matter here: words, literals, `<<<`, `>>>`, `::` and single bytes. Directives are skipped.
pub fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(rest @ [first, ..]) = text.get(start..) {
        let run = |keep: &dyn Fn(&u8) -> bool| rest.iter().take_while(|byte| keep(byte)).count();
        let length = match first {
            b'#' => run(&|byte| *byte != b'\n'),
            b'"' | b'\'' => quoted(rest),
            b'0'..=b'9' => run(&|byte| is_word(byte) || *byte == b'\''),
            _ if is_word(first) => match rest.split_at(run(&is_word)) {
                (prefix @ (b"R" | b"LR" | b"uR" | b"UR" | b"u8R"), string @ [b'"', ..]) => {
                    prefix.len() + raw(string)
                }
                (word, _) => word.len(),
            },
            _ => [&b"<<<"[..], b">>>", b"::"]
                .iter()
                .find(|mark| rest.starts_with(mark))
                .map_or(1, |mark| mark.len()),
        };
        let end = text.len().min(start + length);
        if *first != b'#' && !first.is_ascii_whitespace() {
            found.push(start..end);
        }
        start = end;
    }
    found
}

fn quoted(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] && text[at] != b'\n' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn raw(text: &[u8]) -> usize {
    let delimiter = text[1..].split(|byte| *byte == b'(').next().unwrap_or_default();
    let end = [b")", delimiter, b"\""].concat();
    text.windows(end.len()).position(|window| window == end).map_or(text.len(), |at| at + end.len())
}

/// Where the bracket at `open` closes.
pub fn closing(words: &[&[u8]], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..words.len()).find(|at| {
        match words[*at] {
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// Where the name that ends `before` starts. It may have scopes and template arguments.
fn name_start(before: &[&[u8]]) -> Option<usize> {
    let (mut at, mut depth, mut parentheses) = (before.len(), 0, 0);
    loop {
        at = at.checked_sub(1)?;
        match before[at] {
            b";" | b"{" | b"}" => return None,
            b")" if depth > 0 => parentheses += 1,
            b"(" if parentheses > 0 => parentheses -= 1,
            _ if parentheses > 0 => {}
            b">" => depth += 1,
            b">>>" => depth += 3,
            b"<" if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            word if word == b"operator" || !is_word(&word[0]) => return None,
            _ => match before[..at] {
                [.., b"return" | b"else" | b"do", b"::"] => return Some(at - 1),
                [.., scope, b"::"] if is_word(&scope[0]) || scope[0] == b'>' => at -= 1,
                [.., b"::"] => return Some(at - 1),
                _ => return Some(at),
            },
        }
    }
}

/// Nothing is moved, so every line keeps its number. What is no launch is left for the compiler to refuse.
pub fn launches(text: &[u8], cores: &str) -> Result<Vec<u8>> {
    let ranges = tokens(text);
    let words: Vec<_> = ranges.iter().map(|range| &text[range.clone()]).collect();
    let (mut edits, ratios): (Vec<Edit>, _) = (Vec::new(), qualifiers::core_ratios(&words)?);
    for open in (0..words.len()).filter(|at| words[*at] == b"<<<") {
        let close = (open..words.len()).take_while(|at| words[*at] != b";").find(|at| words[*at] == b">>>");
        let Some((start, close)) = name_start(&words[..open]).zip(close) else { continue };
        if edits.last().is_some_and(|(last, _)| ranges[start].start < last.end) {
            continue;
        }
        let kernel = words[start..open].join(&b' ');
        // A literal that is raw or unclosed can hold a line's end, and the copies of the name would add lines.
        if kernel.contains(&b'\n') {
            continue;
        }
        let name = String::from_utf8_lossy(&words[start..open].concat()).replace(['"', '\\'], "");
        let bare = words[start..open].iter().take_while(|word| **word != b"<").last();
        let ratio = ratios.iter().find(|(name, _)| Some(name) == bare).filter(|_| cores == "Mixed");
        let cores = ratio.map_or(cores, |(_, cores)| cores);
        let signature = format!(
            "[](auto sim_tag_) -> decltype(::ascend_sim::signature(sim_tag_, {})) {{ return {{}}; }}",
            String::from_utf8_lossy(&kernel)
        );
        let call = format!(
            " ::ascend_sim::launch(\"{name}\", ::ascend_sim::Cores::{cores}, {signature}, [=](auto... sim_args_) {{ return "
        );
        let before_name = ranges[start].start..ranges[start].start;
        edits.extend([
            (before_name, call),
            (ranges[open].clone(), "(sim_args_...); }, ".into()),
            (ranges[close].clone(), ")".into()),
        ]);
    }
    Ok(splice(text, edits))
}

/// Some bytes of a text, and what replaces them.
pub type Edit = (Range<usize>, String);

/// The edits are in order, and do not overlap.
pub fn splice(text: &[u8], edits: Vec<Edit>) -> Vec<u8> {
    let (mut output, mut copied) = (Vec::new(), 0);
    for (range, new) in edits {
        output.extend([&text[copied..range.start], new.as_bytes()].concat());
        copied = range.end;
    }
    output.extend(&text[copied..]);
    output
}

#[cfg(test)]
mod tests {
    fn rewritten(text: &str) -> String {
        String::from_utf8(super::launches(text.as_bytes(), "Cube").unwrap()).unwrap()
    }

    #[test]
    fn a_launch_of_any_name_becomes_a_call() {
        for (before, name) in
            [("{ ", "k"), ("if (a > b) ", "::a::k<T,(1>2)>"), ("else ", "::k"), ("; ", "C<V<V<T>>>::k")]
        {
            let text = rewritten(&format!("{before}{name}<<<n >> 1,\n nullptr, s>>>(x);"));
            let start = format!("{before} ::ascend_sim::launch(\"{name}\", ::ascend_sim::Cores::Cube, ");
            let end = format!("{{ return {name}(sim_args_...); }}, n >> 1,\n nullptr, s)(x);");
            assert!(text.starts_with(&start) && text.ends_with(&end) && text.lines().count() == 2, "{text}");
        }
    }

    #[test]
    fn an_unclosed_literal_in_a_name_moves_no_line() {
        let text = "k<\"a\n><<<1, nullptr, s>>>();";
        assert_eq!(rewritten(text), text);
    }

    #[test]
    fn look_alikes_and_broken_text_are_left_alone() {
        let text = "# 1 \"k<<<1>>>.h\"\n\"k<<<1>>>\\\"\" u8R\"x()\" k<<<1>>>)x\" '\"' 1'0 operator<<<V<V<T>>>(); <<< k<<<1; \"\\";
        for end in 0..=text.len() {
            assert_eq!(rewritten(&text[..end]), text[..end]);
        }
    }
}
