//! Checks the addresses and variables that SHMEM reads, since its own answer to a bad one is a bare code.

mod endpoint;
mod interface;
mod network;
mod settings;
#[cfg(test)]
mod tests;

use crate::{Error, ErrorKind, Release, Result};
use network::Network;
use std::env;
use std::ffi::{OsString, c_char};
use std::fmt::Display;

const SESSION_ID: &str = "SHMEM_UID_SESSION_ID";
const IFNAME: &str = "SHMEM_UID_SOCK_IFNAME";

/// Gives an environment variable.
type Variables<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Checks that `aclshmemx_get_uniqueid` will find an address, and that the PEs can use it.
///
/// It is for the process that makes the id: the address must be this host's, and its port free.
pub fn check_environment(release: Release) -> Result<()> {
    check_unique_id(&|name| env::var_os(name), &Network::of_this_host(), release)
}

/// Whether a variable says where a unique id's socket is.
pub fn is_chosen() -> bool {
    [SESSION_ID, IFNAME].iter().any(|name| env::var_os(name).is_some())
}

/// The attribute `ip_port` for `host:port` or `[v6]:port`, which may follow `tcp://` or `tcp6://`.
pub fn ip_port(address: &str, release: Release) -> Result<[c_char; 64]> {
    let url = endpoint::url(address, &Network::of_this_host(), release)?;
    // The longest has 54 bytes, so a terminator remains.
    Ok(std::array::from_fn(|index| url.as_bytes().get(index).map_or(0, |&byte| byte as c_char)))
}

/// Checks that PE 0 can listen at `address`, which is as for [`ip_port`]: it is this host's, and the port is free.
pub fn check_listener(address: &str) -> Result<()> {
    endpoint::check_listener(address, &Network::of_this_host())
}

/// Checks `ASCEND_HOME_PATH`, from which SHMEM loads the runtime when it starts.
pub fn check_toolkit(release: Release) -> Result<()> {
    // SAFETY: the call takes no argument and cannot fail.
    settings::check_toolkit(&|name| env::var_os(name), unsafe { libc::getuid() }, release)
}

/// Checks `SHMEM_LOG_LEVEL`, whose misspellings SHMEM ignores in silence.
pub fn check_log_level() -> Result<()> {
    settings::check_log_level(&|name| env::var_os(name))
}

fn check_unique_id(variables: Variables<'_>, network: &Network, release: Release) -> Result<()> {
    match text(variables, SESSION_ID) {
        Some(value) => endpoint::check_session_id(&value, network, release),
        None => interface::check(text(variables, IFNAME).as_deref(), network, release),
    }
}

fn text(variables: Variables<'_>, name: &str) -> Option<String> {
    variables(name).map(|value| value.to_string_lossy().into_owned())
}

/// Without the blanks and quotes that a script or a job file may have let in.
fn tidy(value: &str) -> String {
    value.replace(|c: char| c.is_whitespace() || "\"'".contains(c), "")
}

fn refusal(problem: impl Display, cure: impl Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, problem.to_string()).advised(cure)
}
