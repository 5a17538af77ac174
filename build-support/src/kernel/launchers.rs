//! Reads the signatures of `extern "C"` host functions from C++ text, with no compiler.
//!
//! Macros are not expanded, and a value whose type is not a known name has no shape, so that Rust cannot
//! declare it. Where two declarations of one function disagree (under `#if`, say) neither is trusted.

mod parameters;
mod tokens;

use super::{headers, is_aicpu};
use crate::Error;
use parameters::{parameter, scalar};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use tokens::{CONDITIONAL, is_word, tokenize};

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

#[cfg(test)]
mod tests;
