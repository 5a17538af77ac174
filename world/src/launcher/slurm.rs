//! Slurm's compressed lists.

use super::{invalid, quoted};
use crate::Result;

/// `npu[08-11,14],other` starts with `npu08`.
pub fn first_host(list: &str) -> Result<String> {
    let malformed =
        || invalid(format!("SLURM_STEP_NODELIST is {}; expected a list such as npu[08-11,14]", quoted(list)));
    let (mut host, mut rest) = (String::new(), list);
    loop {
        let (plain, tail) = rest.split_at(rest.find([',', '[']).unwrap_or(rest.len()));
        host += plain;
        let Some(tail) = tail.strip_prefix('[') else { break };
        let (ranges, tail) = tail.split_once(']').ok_or_else(malformed)?;
        host += ranges.split([',', '-']).next().filter(|first| !first.is_empty()).ok_or_else(malformed)?;
        rest = tail;
    }
    if host.is_empty() { Err(malformed()) } else { Ok(host) }
}

/// A node's entry in a list such as `8(x2),4`. With no node number, ranks are taken to fill the nodes in order.
pub fn local_size(list: &str, node: Option<usize>, rank: usize) -> Option<usize> {
    let mut left = node.unwrap_or(rank);
    for entry in list.split(',') {
        let (tasks, nodes) =
            entry.strip_suffix(')').and_then(|entry| entry.split_once("(x")).unwrap_or((entry, "1"));
        let (tasks, nodes): (usize, usize) = (tasks.parse().ok()?, nodes.parse().ok()?);
        match left.checked_sub(if node.is_some() { nodes } else { nodes.checked_mul(tasks)? }) {
            Some(rest) => left = rest,
            None => return Some(tasks),
        }
    }
    None
}
