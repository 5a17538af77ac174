//! Reads the signatures of `extern "C"` host functions from C++ text, with no compiler.
//!
//! Macros are not expanded, and a value whose type is not a known name has no shape, so that Rust cannot
//! declare it. Where two declarations of one function disagree (under `#if`, say) neither is trusted.

use super::{headers, is_aicpu};
use crate::Error;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub(super) struct Launcher {
    pub(super) name: String,
    pub(super) returns_status: bool,
    pub(super) parameters: Vec<Parameter>,
}

#[derive(Debug)]
pub(super) struct Parameter {
    /// As written.
    pub(super) text: String,
    /// `stream`, a Rust scalar (`u32`), `*const f32`, `*mut _` for an untyped pointer,
    /// `*const struct NAME` for a pointer to a named type that is not known, or `?`.
    pub(super) shape: String,
}

#[derive(Default)]
pub(super) struct Sources {
    pub(super) files: BTreeSet<PathBuf>,
    pub(super) launchers: Vec<Launcher>,
    /// Whether a file includes one of [`headers`].
    pub(super) needs_our_headers: bool,
}

/// Reads `files`, and the headers that they include from their own directory or from `includes`.
///
/// Launchers are taken from host code, and from what it includes with quotes.
pub(super) fn read(files: &[PathBuf], includes: &[PathBuf]) -> Result<Sources, Error> {
    let (mut sources, mut seen) = (Sources::default(), BTreeSet::new());
    let mut pending: Vec<_> = files.iter().map(|file| (file.clone(), !is_aicpu(file))).collect();
    while let Some((file, has_launchers)) = pending.pop() {
        let real = fs::canonicalize(&file).map_err(|error| Error::io("read", &file, error))?;
        if !seen.insert((real.clone(), has_launchers)) {
            continue;
        }
        let bytes = fs::read(&real).map_err(|error| Error::io("read", &file, error))?;
        sources.files.insert(real);
        for header in sources.scan(&bytes, &file, has_launchers)? {
            let (is_quoted, name) = (header.starts_with('"'), header.trim_matches(['"', '<', '>']));
            sources.needs_our_headers |= name.starts_with(headers::PREFIX);
            let beside = file.parent().filter(|_| is_quoted);
            let dirs = beside.into_iter().chain(includes.iter().map(PathBuf::as_path));
            let found = dirs.map(|dir| dir.join(name)).find(|header| header.is_file());
            pending.extend(found.map(|header| (header, has_launchers && is_quoted)));
        }
    }
    Ok(sources)
}

impl Sources {
    /// Takes in one file's contents, and gives what follows each `#include`.
    pub(super) fn scan(
        &mut self,
        bytes: &[u8],
        file: &Path,
        has_launchers: bool,
    ) -> Result<Vec<String>, Error> {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace("\\\n", "");
        let (tokens, included) = tokenize(text.trim_start_matches('\u{feff}'));
        if has_launchers {
            declarations(&tokens).into_iter().try_for_each(|launcher| self.add(launcher, file))?;
        }
        Ok(included)
    }

    fn add(&mut self, new: Launcher, file: &Path) -> Result<(), Error> {
        let Some(old) = self.launchers.iter().find(|old| old.name == new.name) else {
            self.launchers.push(new);
            return Ok(());
        };
        let shapes =
            |launcher: &Launcher| launcher.parameters.iter().map(|p| p.shape.clone()).collect::<Vec<_>>();
        if old.returns_status == new.returns_status && shapes(old) == shapes(&new) {
            return Ok(());
        }
        let (name, file) = (&new.name, file.display());
        Err(Error::invalid(format!(
            "{file} declares `{name}` with other types than an earlier declaration has"
        )))
    }
}

/// The token that stands for `#if` and its kin.
const CONDITIONAL: &str = "#";

/// The tokens outside comments, directives and `#if 0`, and what follows each `#include`.
fn tokenize(mut text: &str) -> (Vec<&str>, Vec<String>) {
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

fn is_word(c: char) -> bool {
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

/// The host functions with C linkage.
fn declarations(tokens: &[&str]) -> Vec<Launcher> {
    let mut found = Vec::new();
    // For each open brace: `Some(has C linkage)` if declarations may stand in it, `None` for a body.
    let mut scopes = vec![Some(false)];
    let mut start = 0;
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| matches!(**token, "{" | "}" | ";")) {
        let head: Vec<_> = tokens[start..at].iter().copied().filter(|token| *token != CONDITIONAL).collect();
        let (head, is_conditional) = (&head[..], has_conditional_parameters(&tokens[start..at]));
        start = at + 1;
        let scope = scopes.last().copied().flatten();
        let says_c = head.windows(2).any(|pair| pair == ["extern", "\"C\""] || pair[0].ends_with("EXTERN_C"));
        if *token != "}" && scope.is_some_and(|c_linkage| c_linkage || says_c) {
            found.extend(function(head, is_conditional));
        }
        match (*token, head) {
            ("{", [.., "extern", "\"C\""]) => scopes.push(scope.map(|_| true)),
            ("{", ["namespace", ..]) => scopes.push(scope),
            ("{", _) => scopes.push(None),
            ("}", _) if scopes.len() > 1 => drop(scopes.pop()),
            _ => {}
        }
    }
    found
}

fn has_conditional_parameters(head: &[&str]) -> bool {
    let (open, close) = (head.iter().position(|t| *t == "("), head.iter().rposition(|t| *t == ")"));
    open.zip(close)
        .and_then(|(open, close)| head.get(open..close))
        .is_some_and(|list| list.contains(&CONDITIONAL))
}

fn function(head: &[&str], is_conditional: bool) -> Option<Launcher> {
    let not_exported = ["__global__", "__aicore__", "static", "typedef", "using", "template"];
    if head.iter().any(|token| not_exported.contains(token)) {
        return None;
    }
    let head = without_attributes(head);
    let open = head.iter().position(|token| *token == "(")?;
    let close = head.len() - after_group(&head[open..], "(", ")").len() - 1;
    let (name, result) = head[..open].split_last()?;
    let is_export_macro = |token: &str| token.chars().all(|c| is_word(c) && !c.is_lowercase());
    let mut result = result.to_vec();
    if result.last() == Some(&"auto") {
        result = head[close..].rsplit(|token| *token == ">").next()?.to_vec();
    }
    result.retain(|token| !["extern", "\"C\"", "std", ":"].contains(token) && !is_export_macro(token));
    let mut depth = 0;
    let separates = |token: &&str| {
        depth += i32::from(matches!(*token, "(" | "[")) - i32::from(matches!(*token, ")" | "]"));
        depth == 0 && *token == ","
    };
    let parameters = match head.get(open + 1..close)? {
        _ if is_conditional => vec![Parameter { text: "#if …".into(), shape: "?".into() }],
        [] | ["void"] => Vec::new(),
        list => list.split(separates).map(parameter).collect(),
    };
    Some(Launcher { name: name.to_string(), returns_status: scalar(&result) == Some("i32"), parameters })
}

fn without_attributes<'a>(mut tokens: &[&'a str]) -> Vec<&'a str> {
    let mut kept = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = match tokens {
            ["__attribute__", "(", ..] => after_group(rest, "(", ")"),
            ["[", "[", ..] => after_group(tokens, "[", "]"),
            _ => {
                kept.push(*first);
                rest
            }
        };
    }
    kept
}

fn after_group<'a, 'b>(tokens: &'b [&'a str], open: &str, close: &str) -> &'b [&'a str] {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(*token == open) - i32::from(*token == close);
        depth == 0
    });
    end.map_or(&[], |end| &tokens[end + 1..])
}

fn parameter(tokens: &[&str]) -> Parameter {
    let text = tokens.join(" ").replace("* ", "*").replace(" : : ", "::");
    let ignored = ["__gm__", "volatile", "__restrict", "__restrict__", "std", "AscendC", ":"];
    let written = tokens.split(|token| *token == "=").next().unwrap_or_default();
    let mut tokens: Vec<_> = written.iter().copied().filter(|token| !ignored.contains(token)).collect();
    let constant = tokens.iter().take_while(|token| **token != "*").any(|token| *token == "const");
    tokens.retain(|token| *token != "const");
    let is_name = |token: &str| token.chars().all(is_word) && !INTEGER_WORDS.contains(&token);
    // An array parameter is a pointer.
    if let Some(open) = tokens.iter().position(|token| *token == "[")
        && let [element @ .., name] = &tokens[..open]
        && is_name(name)
        && after_group(&tokens[open..], "[", "]").is_empty()
    {
        tokens = [element, &["*"]].concat();
    }
    let unnamed = match tokens.split_last() {
        Some((name, rest)) if is_name(name) => rest,
        _ => &[],
    };
    let access = if constant { "const" } else { "mut" };
    let known = shape(&tokens, access).or_else(|| shape(unnamed, access));
    let shape = known.or_else(|| Some(format!("*{access} struct {}", pointee(written)?)));
    Parameter { text, shape: shape.unwrap_or_else(|| "?".into()) }
}

/// The last segment of `a::Name`, if the parameter is a single pointer to a type of that form.
fn pointee<'a>(tokens: &[&'a str]) -> Option<&'a str> {
    let ignored = ["const", "struct", "class", "__gm__", "volatile", "__restrict", "__restrict__"];
    let tokens: Vec<_> = tokens.iter().copied().filter(|token| !ignored.contains(token)).collect();
    // The recipes differ in the C++ library's ABI, so none of its types may cross a launcher.
    let mut rest = Some(&tokens[..]).filter(|tokens| !tokens.contains(&"std"))?;
    while let [":", ":", inner @ ..] | [_, ":", ":", inner @ ..] = rest {
        rest = inner;
    }
    let ([name, "*"] | [name, "*", _]) = rest else { return None };
    let is_built_in = INTEGER_WORDS.contains(name) || shape(&[name], "").is_some();
    let are_words = rest.iter().enumerate().all(|(at, token)| at == 1 || token.chars().all(is_word));
    (are_words && !is_built_in).then_some(name)
}

fn shape(tokens: &[&str], access: &str) -> Option<String> {
    Some(match tokens {
        ["aclrtStream" | "rtStream_t"] => "stream".into(),
        ["GM_ADDR"] => format!("*{access} u8"),
        ["void", "*"] => format!("*{access} _"),
        ["half" | "aclFloat16" | "__fp16" | "_Float16", "*"] => format!("*{access} f16"),
        ["bfloat16_t", "*"] => format!("*{access} bf16"),
        [element @ .., "*"] => format!("*{access} {}", scalar(element)?),
        _ => scalar(tokens)?.into(),
    })
}

const INTEGER_WORDS: &[&str] = &["signed", "unsigned", "char", "short", "int", "long", "double", "__int128"];

/// Plain `char` is absent: its sign differs between x86-64 and aarch64.
fn scalar(tokens: &[&str]) -> Option<&'static str> {
    let tokens = match tokens {
        [size @ .., "int"] if !size.is_empty() => size,
        _ => tokens,
    };
    let tokens = match tokens {
        ["signed", size @ ..] if matches!(size, ["short" | "long", ..]) => size,
        _ => tokens,
    };
    Some(match tokens {
        ["bool"] => "bool",
        ["float"] => "f32",
        ["double"] => "f64",
        ["int8_t"] | ["signed", "char"] => "i8",
        ["uint8_t"] | ["unsigned", "char"] => "u8",
        ["int16_t" | "short"] => "i16",
        ["uint16_t"] | ["unsigned", "short"] => "u16",
        ["int32_t" | "int" | "signed" | "aclError" | "rtError_t"] => "i32",
        ["uint32_t" | "unsigned"] => "u32",
        ["int64_t" | "long" | "ssize_t" | "ptrdiff_t" | "intptr_t"] | ["long", "long"] => "i64",
        ["uint64_t" | "size_t" | "uintptr_t"]
        | ["long", "unsigned"]
        | ["unsigned", "long"]
        | ["unsigned", "long", "long"] => "u64",
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
