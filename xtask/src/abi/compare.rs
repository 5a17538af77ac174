//! Which differences between two sets of declarations matter.

use super::headers::{Declared, Layout};
use super::parts::Release;
use std::fmt;
use std::path::PathBuf;

const MOST_SHOWN: usize = 24;

#[derive(Default)]
pub struct Findings {
    pub differences: Vec<String>,
    /// What breaks no program.
    pub notes: Vec<String>,
    pub counts: Counts,
}

/// Of what both sides declare.
#[derive(Default)]
pub struct Counts {
    functions: usize,
    types: usize,
    constants: usize,
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { functions, types, constants } = self;
        write!(f, "{functions} signatures, {types} types and {constants} constants compared")
    }
}

impl Findings {
    pub fn differ(&mut self, name: &str, how: impl fmt::Display) {
        self.differences.push(format!("{name}: {how}"));
    }

    fn compare(&mut self, name: &str, ours: &str, theirs: &str) {
        if ours != theirs {
            self.differ(name, both(ours, theirs));
        }
    }

    fn list<'a>(&mut self, what: &str, names: impl Iterator<Item = &'a String>) {
        let names = Vec::from_iter(names.map(String::as_str));
        if !names.is_empty() {
            let (shown, rest) = names.split_at(names.len().min(MOST_SHOWN));
            let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            self.notes.push(format!("{what}: {}{rest}", shown.join(" ")));
        }
    }
}

fn both(ours: &str, theirs: &str) -> String {
    format!("ours is {ours}, and the toolkit's {theirs}")
}

/// Only those in `headers` count. Whatever they need of an absent or broken file has an error of its own.
pub fn errors(theirs: &Declared, headers: &[PathBuf], findings: &mut Findings) {
    let counts = |(file, error): &&(PathBuf, String)| headers.contains(file) && !error.ends_with("not found");
    let (errors, others): (Vec<_>, Vec<_>) = theirs.errors.iter().partition(counts);
    findings.notes.extend(others.iter().take(MOST_SHOWN).map(|(_, error)| error.clone()));
    for (_, error) in errors.iter().take(MOST_SHOWN) {
        findings.differ("its headers do not compile", error);
    }
}

pub fn all(ours: &Declared, theirs: &Declared, release: Release, findings: &mut Findings) {
    for (name, function) in &ours.functions {
        let Some(other) = theirs.functions.get(name) else { continue };
        findings.counts.functions += 1;
        findings.compare(name, &function.shape, &other.shape);
    }
    for (name, layout) in &ours.types {
        let Some(other) = theirs.types.get(name) else { continue };
        findings.counts.types += 1;
        findings.compare(name, &layout.shape, &other.shape);
        members(name, layout, other, findings);
    }
    for (name, value) in &ours.constants {
        let Some(other) = theirs.constants.get(name) else { continue };
        findings.counts.constants += 1;
        // These follow the last enumerator, and move whenever one is added.
        if value != other && ["_RESERVED", "_MAX"].iter().any(|end| name.ends_with(end)) {
            findings.notes.push(format!("{name}: {}", both(value, other)));
        } else {
            findings.compare(name, value, other);
        }
    }

    let expected = ours.functions.iter().filter(|(_, function)| release.has(function)).map(|(name, _)| name);
    let undeclared = expected.filter(|name| !theirs.functions.contains_key(*name));
    findings.list("functions that its headers lack, so that their signatures are unchecked", undeclared);
    let unbound = theirs.functions.keys().filter(|name| !ours.functions.contains_key(*name));
    findings.list("functions that we do not declare", unbound);
    let types = ours.types.keys().filter(|name| !theirs.types.contains_key(*name));
    let constants = ours.constants.keys().filter(|name| !theirs.constants.contains_key(*name));
    findings.list("types and constants that it lacks, as an older release does", types.chain(constants));
}

/// A member that has only been renamed is no difference.
fn members(name: &str, ours: &Layout, theirs: &Layout, findings: &mut Findings) {
    let is_renamed = |place: &String, from: &Layout, to: &Layout| {
        to.members.iter().any(|(member, other)| other == place && !from.members.contains_key(member))
    };
    for (member, place) in &ours.members {
        match theirs.members.get(member) {
            Some(other) => findings.compare(&format!("{name}.{member}"), place, other),
            None if is_renamed(place, ours, theirs) => {}
            None => findings.differ(&format!("{name}.{member}"), both(place, "absent")),
        }
    }
    for (member, place) in &theirs.members {
        if !ours.members.contains_key(member) && !is_renamed(place, theirs, ours) {
            findings.differ(&format!("{name}.{member}"), both("absent", place));
        }
    }
}
