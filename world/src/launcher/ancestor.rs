//! Finds the process that started the ranks of a host.

use std::fs;

/// The id and start time of the nearest ancestor that was not itself started with `variable`.
///
/// Wrappers between it and this process, such as a shell script, inherited the variable and are passed over.
pub fn without(variable: &str) -> String {
    let entry = format!("{variable}=");
    let mut process = std::os::unix::process::parent_id().to_string();
    loop {
        let stat = fs::read(format!("/proc/{process}/stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        // The fields after the program's name, which may hold anything.
        let fields: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let environment = fs::read(format!("/proc/{process}/environ")).unwrap_or_default();
        let inherited = environment.split(|byte| *byte == 0).any(|pair| pair.starts_with(entry.as_bytes()));
        match fields.get(1) {
            Some(parent) if inherited => process = parent.to_string(),
            _ => return format!("{process} {}", fields.get(19).unwrap_or(&"")),
        }
    }
}
