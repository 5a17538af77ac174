//! Puts what came from the environment into a message. Not a public interface.

use std::ffi::OsStr;

/// A path or a variable's value as one word on one line, which a shell takes literally unless it needed escapes.
pub fn shown(text: impl AsRef<OsStr>) -> String {
    const MOST: usize = 500;
    let text = text.as_ref();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-+,:=@%".contains(c);
    let is_printable = |c: char| "\"'\\".contains(c) || c.escape_debug().len() == 1;
    let word = match text.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if text.chars().all(is_printable) => format!("'{}'", text.replace('\'', r"'\''")),
        _ => format!("{text:?}").replace('$', r"\$").replace('`', r"\`"),
    };
    word.char_indices().nth(MOST).map_or_else(|| word.clone(), |(end, _)| format!("{}...", &word[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::ffi::OsStrExt;

    #[test]
    fn text_stays_one_word_of_text() {
        for (text, expected) in [
            ("/opt/昇腾/cann-9.1".as_bytes(), "/opt/昇腾/cann-9.1"),
            (b"", "''"),
            (b"it's $(a) b", r"'it'\''s $(a) b'"),
            (b"a\n\x1b[2J\xff$x", r#""a\n\u{1b}[2J\xFF\$x""#),
            ("a\u{202e}b".as_bytes(), r#""a\u{202e}b""#),
        ] {
            assert_eq!(shown(OsStr::from_bytes(text)), expected);
        }
        assert_eq!(shown("é".repeat(9999)), "é".repeat(500) + "...");
    }
}
