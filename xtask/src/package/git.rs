//! The working tree as a git repository of its own, with what is not committed yet.

use super::output;
use anyhow::Result;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

/// Gives the URL and the revision. The same files give the same revision, so cargo keeps no second copy.
pub fn snapshot(repository: &Path) -> Result<(String, String)> {
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        // Under a hook, git's variables would lead to the checkout's own repository.
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).env("GIT_DIR", repository);
        for role in ["AUTHOR", "COMMITTER"] {
            let identity = [("NAME", "xtask"), ("EMAIL", ""), ("DATE", "2000-01-01T00:00:00Z")];
            git.envs(identity.map(|(part, value)| (format!("GIT_{role}_{part}"), value)));
        }
        output(git.args(arguments.split(' ')))
    };
    _ = fs::remove_dir_all(repository);
    fs::create_dir_all(repository)?;
    git("init --quiet --bare --initial-branch=main")?;
    git("--work-tree=. add --all")?;
    git("--work-tree=. commit --quiet --message=Snapshot")?;
    Ok((url(repository), git("rev-parse HEAD")?))
}

fn url(dir: &Path) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    let escaped = |&byte: &u8| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
    format!("file://{}", dir.as_os_str().as_bytes().iter().map(escaped).collect::<String>())
}
