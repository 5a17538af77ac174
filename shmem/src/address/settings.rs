//! The toolkit's directory and the log level, which SHMEM takes from the environment.

use super::{Variables, refusal, text, tidy};
use crate::log::{LEVELS, LOG_LEVEL};
use crate::{Release, Result};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

const HOME: &str = "ASCEND_HOME_PATH";

pub(super) fn check_toolkit(variables: Variables<'_>, user: u32, release: Release) -> Result<()> {
    let source = "`source` CANN's set_env.sh, which sets it to the directory that holds lib64";
    let Some(home) = variables(HOME).filter(|home| !home.is_empty()).map(PathBuf::from) else {
        return Err(refusal(
            format_args!("{HOME} is not set, and SHMEM loads the runtime from there"),
            source,
        ));
    };
    let refuse = |problem: &str, cure: &str| Err(refusal(format_args!("{HOME}={home:?} {problem}"), cure));
    let found = home.join("lib64").canonicalize().and_then(|dir| Ok((dir.metadata()?, dir)));
    let (details, dir) = match found {
        Ok(found) => found,
        Err(error) => return refuse(&format!("has no lib64: {error}"), source),
    };
    if !dir.join("libascendcl.so").exists() {
        return refuse("has no lib64/libascendcl.so, which SHMEM loads from there", source);
    }
    if release < Release::V1_5_1 {
        return Ok(());
    }
    if ![0, user].contains(&details.uid()) {
        return refuse(
            &format!(
                "has a lib64 that belongs to user {}, and SHMEM {release} takes only yours or root's",
                details.uid()
            ),
            &format!("Run as that user, install a toolkit of your own, or have root run: chown root {dir:?}"),
        );
    }
    if details.mode() & 0o022 != 0 {
        return refuse(
            &format!(
                "has a lib64 that others may write to (mode {:o}), which SHMEM {release} refuses",
                details.mode() & 0o777
            ),
            &format!("Run: chmod go-w {dir:?}"),
        );
    }
    Ok(())
}

pub(super) fn check_log_level(variables: Variables<'_>) -> Result<()> {
    let value = text(variables, LOG_LEVEL).unwrap_or_default();
    if value.is_empty() || LEVELS.contains(&&*value) {
        return Ok(());
    }
    let meant = tidy(&value).to_uppercase();
    let cure = match LEVELS.iter().find(|&level| meant.starts_with(level)) {
        Some(level) => format!("Write {LOG_LEVEL}={level}"),
        None => format!("Unset it, or write one of {}", LEVELS.join(", ")),
    };
    Err(refusal(format_args!("{LOG_LEVEL}={value:?} is not a level, and SHMEM would ignore it"), cure))
}
