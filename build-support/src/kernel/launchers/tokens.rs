//! Splits C++ text into tokens.

/// The token that stands for `#if` and its kin.
pub(super) const CONDITIONAL: &str = "#";

/// The tokens outside comments, directives and `#if 0`, and what follows each `#include`.
pub(super) fn tokenize(mut text: &str) -> (Vec<&str>, Vec<String>) {
    let (mut tokens, mut headers) = (Vec::new(), Vec::new());
    // Where the current directive's tokens start.
    let mut directive = None;
    // How many conditionals are open since an `#if 0`, with that one.
    let mut disabled = 0;
    while let Some(first) = text.chars().next() {
        let through = |end: &str, from| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
        let length = match first {
            '/' if text.starts_with("//") => text.find('\n').unwrap_or(text.len()),
            '/' if text.starts_with("/*") => through("*/", 2),
            'R' if text.starts_with("R\"") => {
                through(&format!("){}\"", text[2..].split('(').next().unwrap_or("")), 2)
            }
            '"' | '\'' => quoted_length(text, first),
            '0'..='9' => text.find(|c| !is_word(c) && c != '\'').unwrap_or(text.len()),
            _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, text) = text.split_at(length);
        if first == '#' {
            directive.get_or_insert(tokens.len());
        } else if !first.is_whitespace() && !token.starts_with("//") && !token.starts_with("/*") {
            tokens.extend((disabled == 0 || directive.is_some()).then_some(token));
        }
        if let Some(start) = directive.take_if(|_| first == '\n' || text.is_empty()) {
            match (&tokens[start..], disabled) {
                (["include", name @ ..], 0) => headers.push(name.concat()),
                (["if", "0"], _) | (["if" | "ifdef" | "ifndef", ..], 1..) => disabled += 1,
                (["endif", ..], 1..) | (["else" | "elif", ..], 1) => disabled -= 1,
                _ => {}
            }
            let is_conditional = tokens
                .get(start)
                .is_some_and(|word| word.starts_with("if") || word.starts_with("el") || *word == "endif");
            tokens.truncate(start);
            tokens.extend((is_conditional && disabled == 0).then_some(CONDITIONAL));
        }
    }
    (tokens, headers)
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// An unclosed literal ends with its line, as an apostrophe in `#error` does.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        match c {
            '\n' => return at,
            _ if c == quote && !escaped => return at + 1,
            _ => escaped = c == '\\' && !escaped,
        }
    }
    text.len()
}
