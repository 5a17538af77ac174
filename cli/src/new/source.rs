//! Where this tool came from, which is where a new project's dependencies come from.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, PartialEq)]
pub enum Source {
    Registry,
    Git { url: String, revision: String },
    Checkout(PathBuf),
}

impl Source {
    /// The build script tells the kind.
    pub fn of_this_tool() -> Result<Self> {
        match env!("ASCEND_SOURCE") {
            "package" => Ok(Self::Registry),
            "git" => Self::git(
                option_env!("ASCEND_SOURCE_REVISION").unwrap_or_default(),
                option_env!("ASCEND_SOURCE_URL").unwrap_or_default(),
                &install_record().unwrap_or_default(),
            ),
            _ => Self::checkout(Path::new(env!("CARGO_MANIFEST_DIR"))),
        }
    }

    /// `cargo install`'s `record` has the URL as it was typed. The `fetched` one lacks an ssh user, but is still
    /// known after `--no-track`, or when the executable has been copied.
    fn git(revision: &str, fetched: &str, record: &Value) -> Result<Self> {
        let installs = record["installs"].as_object().into_iter().flat_map(|installs| installs.keys());
        let recorded = installs.filter_map(|id| {
            // The form is `NAME VERSION (git+URL?branch=BRANCH#REVISION)`.
            let source = id.strip_prefix("cargo-ascend ")?.split_once(" (git+")?.1.strip_suffix(')')?;
            let (url, installed) = source.rsplit_once('#')?;
            Some((url.split('?').next()?, installed))
        });
        // A record of another revision is of an executable that this one has replaced.
        let (url, revision) = recorded
            .filter(|(_, installed)| installed.starts_with(revision))
            .chain([(fetched, revision)])
            .find(|(url, revision)| !url.is_empty() && !revision.is_empty())
            .context(
                "this tool was built from a git repository, but cannot tell which. \
                 Run it where `cargo install --git` put it, and install it without --no-track",
            )?;
        Ok(Self::Git { url: without_credentials(url), revision: revision.into() })
    }

    fn checkout(package: &Path) -> Result<Self> {
        let root = package.parent().unwrap_or(package);
        ensure!(
            package.join("Cargo.toml").is_file(),
            "a new project depends on the checkout that this tool was built from, and {} is gone. \
             Install the tool again, from a checkout that stays or with `cargo install --git`",
            root.display()
        );
        Ok(Self::Checkout(root.into()))
    }

    /// A manifest's value for the crate that is in this folder of the repository.
    pub fn dependency(&self, folder: &str) -> String {
        match self {
            Self::Registry => quoted(&format!("={VERSION}")),
            Self::Git { url, revision } => format!("{{ git = {}, rev = {} }}", quoted(url), quoted(revision)),
            Self::Checkout(root) => format!("{{ path = {} }}", quoted(&root.join(folder).to_string_lossy())),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Registry => write!(f, "version {VERSION} in the registry"),
            Self::Git { url, revision } => write!(f, "{url} at {revision:.12}"),
            Self::Checkout(root) => write!(f, "the checkout in {}", root.display()),
        }
    }
}

/// It lies beside the `bin` directory.
fn install_record() -> Option<Value> {
    let file = env::current_exe().ok()?.ancestors().nth(2)?.join(".crates2.json");
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

/// Only ssh keeps its user. Elsewhere that may be a token.
fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.into() };
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let Some((credentials, host)) = authority.rsplit_once('@') else { return url.into() };
    match credentials.split(':').next() {
        Some(user) if scheme.contains("ssh") => format!("{scheme}://{user}@{host}{path}"),
        _ => format!("{scheme}://{host}{path}"),
    }
}

/// A JSON string is a TOML string, but that TOML also has DEL escaped.
fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\x7f', r"\u007f")
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const REVISION: &str = "0123456789abcdef0123456789abcdef01234567";

    fn record(source: &str) -> Value {
        let other = format!("cargo-ascend-extra 1.0.0 (git+file:///other#{REVISION})");
        json!({ "installs": { other: {}, format!("cargo-ascend 0.1.0 ({source})"): {} } })
    }

    fn at(url: &str) -> Source {
        Source::Git { url: url.into(), revision: REVISION.into() }
    }

    #[test]
    fn a_recorded_url_loses_its_branch_and_credentials() {
        for (typed, kept) in [
            ("file:///a%20b/c@d(e)", "file:///a%20b/c@d(e)"),
            ("file:///a?branch=b%23c", "file:///a"),
            ("https://host.invalid/a.git?rev=0123456", "https://host.invalid/a.git"),
            ("https://me:secret@host.invalid:8443/a@b?tag=v1", "https://host.invalid:8443/a@b"),
            ("https://token@host.invalid", "https://host.invalid"),
            ("ssh://git@host.invalid/a", "ssh://git@host.invalid/a"),
            ("ssh://me:secret@host.invalid/a", "ssh://me@host.invalid/a"),
        ] {
            let record = record(&format!("git+{typed}#{REVISION}"));
            assert_eq!(Source::git(REVISION, "file:///fetched", &record).unwrap(), at(kept));
            assert_eq!(Source::git("", "", &record).unwrap(), at(kept));
        }
    }

    #[test]
    fn a_record_of_another_build_is_not_believed() {
        for record in [Value::Null, record("git+file:///old#fedcba"), record("path+file:///checkout/cli")] {
            assert_eq!(Source::git(REVISION, "file:///fetched", &record).unwrap(), at("file:///fetched"));
            assert!(Source::git(REVISION, "", &record).unwrap_err().to_string().contains("--no-track"));
        }
    }

    #[test]
    fn a_checkout_that_is_gone_is_named() {
        let dir = tempfile::tempdir().unwrap();
        let error = Source::checkout(&dir.path().join("moved/cli")).unwrap_err().to_string();
        assert!(error.contains("/moved is gone"), "{error}");
    }

    #[test]
    fn any_path_stays_text() {
        let root = PathBuf::from("/it's \"a\" \\ 昇腾 😀\t\n\x7f\x01 {name}");
        let line = format!("a = {}", Source::Checkout(root.clone()).dependency("acl"));
        let read: toml::Table = line.parse().unwrap();
        assert_eq!(read["a"]["path"].as_str(), root.join("acl").to_str());
    }
}
