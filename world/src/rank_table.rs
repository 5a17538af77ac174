//! HCCL's rank tables: the JSON files that say which card of which server each rank has.
//!
//! ```
//! use ascend_world::rank_table::RankTable;
//!
//! let table = RankTable::parse(
//!     r#"{"status": "completed", "version": "1.0", "server_list": [{"server_id": "box", "device": [
//!         {"rank_id": "0", "device_id": "4"}, {"rank_id": "1", "device_id": "5"}]}]}"#,
//! )?;
//! assert_eq!(table.size(), 2);
//! assert_eq!(table.ranks()[1].physical_id().get(), 5);
//! # Ok::<(), ascend_world::Error>(())
//! ```
//!
//! A table is checked by HCCL's rules when it is read, and an error says where the fault is and what to change.
//! The limits are 65,536 ranks, 256 MiB, 16,777,216 JSON values and 32 levels of nesting.

mod directory;
mod fields;
mod file;
mod form;
mod groups;
mod json;
mod levels;
mod member;
mod report;
mod rules;
mod servers;
mod vendor;

pub use member::Member;
#[doc(hidden)]
pub use vendor::VendorFile;

use crate::{Error, ErrorKind, Result};
use fields::Node;
use report::{Refusal, Report};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fmt};

/// The form of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Version {
    /// The old form, with a `group_list` and no `version`.
    Unversioned,
    /// "1.0", for A2 and A3.
    V1_0,
    /// "1.2", for A3's super-nodes.
    V1_2,
    /// "2.0", for the 950.
    V2_0,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unversioned => "unversioned",
            Self::V1_0 => "1.0",
            Self::V1_2 => "1.2",
            Self::V2_0 => "2.0",
        })
    }
}

/// A rank table that has been read and checked. Clones are cheap.
///
/// A faulty table gives an error of the kind [`InvalidArgument`](ErrorKind::InvalidArgument). One that is not
/// ready yet gives [`Timeout`](ErrorKind::Timeout), and may be tried again.
#[derive(Clone)]
pub struct RankTable(Arc<Table>);

struct Table {
    version: Version,
    members: Vec<Member>,
    /// What HCCL is to read.
    text: String,
    /// Absolute, with its links kept.
    path: Option<PathBuf>,
}

impl RankTable {
    /// Reads the table in a file, without waiting.
    ///
    /// A placeholder, whose `status` is not yet `"completed"`, gives [`ErrorKind::Timeout`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::load(path).map_err(|refusal| refusal.about(Some(path)))
    }

    /// Reads the table in a file that someone else, such as Kubernetes, is still to fill.
    ///
    /// The file is opened again by name for as long as it is absent, empty, half-written or a placeholder. After
    /// `limit` the error is [`ErrorKind::Timeout`]. Any other fault is reported at once.
    pub fn wait_for(path: impl AsRef<Path>, limit: Duration) -> Result<Self> {
        Self::wait(path.as_ref(), limit, "")
    }

    /// [Waits for](Self::wait_for) the table that `RANK_TABLE_FILE`, or else `RANKTABLEFILE`, names.
    ///
    /// The limit is `ASCEND_WORLD_TIMEOUT` seconds, or 120. With neither variable set the error is
    /// [`ErrorKind::Launcher`].
    pub fn from_env() -> Result<Self> {
        let path = Self::named().ok_or_else(|| {
            let problem = "no rank table is named: set RANK_TABLE_FILE (or RANKTABLEFILE) to its path";
            Error::new(ErrorKind::Launcher, problem)
        })?;
        Self::wait(&path, crate::builder::timeout_from_env()?, ". ASCEND_WORLD_TIMEOUT gives it more seconds")
    }

    /// The file that [`from_env`](Self::from_env) reads.
    #[doc(hidden)]
    pub fn named() -> Option<PathBuf> {
        crate::launcher::TABLE
            .into_iter()
            .filter_map(env::var_os)
            .find(|path| !path.is_empty())
            .map(PathBuf::from)
    }

    /// Reads a table from the contents of a file: UTF-8, or UTF-16 with a byte-order mark.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::read(bytes.as_ref(), None).map_err(|refusal| refusal.about(None))
    }

    /// The number of ranks, at least 1.
    pub fn size(&self) -> usize {
        self.0.members.len()
    }

    /// The form that it was written in.
    pub fn version(&self) -> Version {
        self.0.version
    }

    /// All ranks, in rank order.
    pub fn ranks(&self) -> &[Member] {
        &self.0.members
    }

    /// One rank, if the table has it.
    pub fn rank(&self, rank: usize) -> Option<&Member> {
        self.0.members.get(rank)
    }

    /// The ranks of the Kubernetes pod with this `pod_name`, in rank order. Only the old form names pods.
    pub fn pod(&self, name: &str) -> impl Iterator<Item = &Member> {
        self.0.members.iter().filter(move |member| member.pod_name() == Some(name))
    }

    fn wait(path: &Path, limit: Duration, advice: &str) -> Result<Self> {
        let (start, mut pause) = (Instant::now(), Duration::from_millis(5));
        loop {
            let state = match Self::load(path) {
                Err(Refusal::Placeholder(state) | Refusal::Unfinished(state)) => state,
                result => return result.map_err(|refusal| refusal.about(Some(path))),
            };
            let left = limit.saturating_sub(start.elapsed());
            if left.is_zero() {
                let state = format!("{state}, after a wait of {limit:?}{advice}");
                return Err(Refusal::Placeholder(state).about(Some(path)));
            }
            std::thread::sleep(pause.min(left));
            pause = (2 * pause).min(Duration::from_millis(500));
        }
    }

    fn load(path: &Path) -> Result<Self, Refusal> {
        Self::read(&file::read(path)?, std::path::absolute(path).ok())
    }

    fn read(bytes: &[u8], path: Option<PathBuf>) -> Result<Self, Refusal> {
        let text = file::decode(bytes)?;
        let (json, report) = (json::parse(&text)?, Report::default());
        let version = form::identify(&json)?;
        let root = Node::root(&json, version, &report);
        let members = match version {
            Version::Unversioned => groups::read(&root),
            Version::V1_0 | Version::V1_2 => servers::read(&root, version),
            Version::V2_0 => levels::read(&root),
        };
        report.verdict()?;
        let members = rules::arrange(members, version, &report)?;
        drop(json);
        let text =
            if version == Version::Unversioned { groups::modernize(&members) } else { text.into_owned() };
        vendor::check_length(&text, version)?;
        Ok(Self(Arc::new(Table { version, members, text, path })))
    }
}

impl fmt::Debug for RankTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Table { version, members, path, .. } = &*self.0;
        let mut table = f.debug_struct("RankTable");
        table.field("path", path).field("version", version).field("size", &members.len());
        table.finish_non_exhaustive()
    }
}
