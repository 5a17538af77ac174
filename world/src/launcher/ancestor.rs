//! Finds what started the ranks of a host.

use std::fs;

/// Fields of `/proc/PID/stat`, counted from the one after the program's name.
const PARENT: usize = 1;
const GROUP: usize = 2;
const FLAGS: usize = 6;
const START: usize = 19;
const FORKED_WITHOUT_EXEC: u32 = 0x40;

fn field(process: &str, index: usize) -> Option<String> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The name may hold anything.
    Some(String::from_utf8_lossy(&stat).rsplit(')').next()?.split_whitespace().nth(index)?.into())
}

fn was_given(process: &str, variable: &str) -> bool {
    let (entry, environment) = (format!("{variable}="), fs::read(format!("/proc/{process}/environ")));
    environment.unwrap_or_default().split(|byte| *byte == 0).any(|pair| pair.starts_with(entry.as_bytes()))
}

/// The id and start time of the nearest ancestor that was not itself started with `variable`.
///
/// Wrappers between it and this process, such as a shell script, inherited the variable and are passed over.
pub fn without(variable: &str) -> String {
    let mut process = std::os::unix::process::parent_id().to_string();
    while let Some(parent) = field(&process, PARENT).filter(|_| was_given(&process, variable)) {
        process = parent;
    }
    format!("{process} {}", field(&process, START).unwrap_or_default())
}

/// The process group of the script that started this process. Unlike an ancestor it stays when the script exits.
///
/// A group of this rank alone, as `timeout` or an interactive shell makes, is passed over.
pub fn group_without(variable: &str) -> String {
    let is_subshell = |process: &str| {
        let flags = field(process, FLAGS).and_then(|flags| flags.parse::<u32>().ok());
        flags.is_some_and(|flags| flags & FORKED_WITHOUT_EXEC != 0)
    };
    let mut group = field("self", GROUP).unwrap_or_default();
    // Groups can be arranged in a circle.
    for _ in 0..16 {
        match field(&group, PARENT).and_then(|parent| field(&parent, GROUP)) {
            Some(outer) if was_given(&group, variable) || is_subshell(&group) => group = outer,
            _ => break,
        }
    }
    group
}
