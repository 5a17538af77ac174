//! Hands a table to HCCL: the rules that depend on the chip, and a file that HCCL can read.

use super::directory::Directory;
use super::report::{Refusal, Report};
use super::{RankTable, Version, file, rules};
use crate::{Error, ErrorKind, Result};
use acl::Chip;
use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, fs, io};

/// A file from which HCCL reads a table. If it is a copy, it lasts as long as this value.
#[derive(Debug)]
pub struct VendorFile {
    path: CString,
    _directory: Option<Directory>,
}

impl VendorFile {
    /// The argument for `HcclCommInitClusterInfo`.
    pub fn path(&self) -> &CStr {
        &self.path
    }

    fn new(path: &Path, directory: Option<Directory>) -> io::Result<Self> {
        Ok(Self { path: CString::new(path.as_os_str().as_bytes())?, _directory: directory })
    }

    fn copy(text: &str) -> io::Result<Self> {
        let mut parent = env::temp_dir().canonicalize()?;
        if !has_json_name(&parent.join("hccl.json")) {
            parent = "/tmp".into();
        }
        let directory = Directory::new(&parent)?;
        let path = directory.path().join("hccl.json");
        fs::write(&path, text)?;
        Self::new(&path, Some(directory))
    }
}

impl Version {
    /// What the chip takes instead, and the cure, if it does not take this form.
    #[doc(hidden)]
    pub fn misfit(self, chip: Chip) -> Option<(&'static str, &'static str)> {
        Some(match (chip, self) {
            (Chip::A2, Self::V1_2) => ("A2 takes 1.0", "write \"version\": \"1.0\""),
            (Chip::A2, Self::V2_0) => ("A2 takes 1.0", "write a table with a server_list"),
            (Chip::A3, Self::V2_0) => ("A3 takes 1.0 or 1.2", "write a table with a server_list"),
            (Chip::Ascend950, Self::Unversioned | Self::V1_0 | Self::V1_2) => {
                ("the 950 takes only 2.0", "write a table with a rank_list")
            }
            _ => return None,
        })
    }
}

impl RankTable {
    /// Checks the rules that depend on the chip. A communicator does this itself.
    ///
    /// They are the table's version, and the need for `device_ip`, which `HCCL_INTRA_ROCE_ENABLE` and
    /// `HCCL_INTER_HCCS_DISABLE` extend.
    pub fn check(&self, chip: Chip) -> Result<()> {
        let (report, members, version) = (Report::default(), self.ranks(), self.version());
        let is = |name, value: &str| env::var(name).is_ok_and(|set| set.eq_ignore_ascii_case(value));
        let spread = members.iter().any(|member| member.local_size() < members.len());
        match (chip, version.misfit(chip)) {
            (_, Some((takes, cure))) => {
                report.add(format_args!("it is {}, and {takes}", form(version)), cure)
            }
            (Chip::A2 | Chip::A3, _) if is("HCCL_INTRA_ROCE_ENABLE", "1") => {
                rules::need_device_ips(members, "HCCL_INTRA_ROCE_ENABLE=1 needs", &report);
            }
            (Chip::A2, _) if spread => rules::need_device_ips(members, "A2 needs across servers", &report),
            (Chip::A3, _) if spread && is("HCCL_INTER_HCCS_DISABLE", "true") => {
                rules::need_device_ips(members, "HCCL_INTER_HCCS_DISABLE=TRUE needs across servers", &report);
            }
            _ => {}
        }
        report.verdict().map_err(|refusal| refusal.about(self.0.path.as_deref()))
    }

    /// Checks the table for this chip and rank, and gives a file from which HCCL reads the same table.
    ///
    /// Ranks compare a checksum, on the 950 of the file's very bytes. So a copy has the original's bytes, or
    /// where HCCL could not read those, bytes that follow from them alone.
    #[doc(hidden)]
    pub fn for_hccl(&self, chip: Option<Chip>, rank: usize) -> Result<VendorFile> {
        chip.map_or(Ok(()), |chip| self.check(chip))?;
        let path = self.0.path.as_deref();
        if rank >= self.size() {
            let problem = format!("it has no rank {rank}: give a rank from 0 to {}", self.size() - 1);
            return Err(Refusal::Faulty(problem).about(path));
        }
        let usable = |path: &&Path| {
            path.canonicalize().is_ok_and(|real| self.version() == Version::V2_0 || has_json_name(&real))
                && file::read(path).is_ok_and(|bytes| bytes == self.0.text.as_bytes())
        };
        let file = path
            .filter(usable)
            .map_or_else(|| VendorFile::copy(&self.0.text), |path| VendorFile::new(path, None));
        file.map_err(|error| {
            let problem = format!(
                "HCCL needs a copy of the rank table, which cannot be written in {:?}: {error}. Set TMPDIR to a \
                 directory that this user can write to",
                env::temp_dir()
            );
            Error::new(ErrorKind::Other, problem)
        })
    }
}

fn form(version: Version) -> String {
    if version == Version::Unversioned { "in the old form".into() } else { format!("version {version}") }
}

/// A2 and A3 want a real path whose first ".json" is its end, and follows a name.
fn has_json_name(real: &Path) -> bool {
    real.to_string_lossy()
        .split_once(".json")
        .is_some_and(|(stem, rest)| rest.is_empty() && !stem.ends_with('/'))
}

/// A2 and A3 take 40 MiB, not counting the layout.
pub fn check_length(text: &str, version: Version) -> Result<(), Refusal> {
    const MOST: usize = 40 << 20;
    if version != Version::V2_0
        && text.len() > MOST
        && text.split_ascii_whitespace().map(str::len).sum::<usize>() > MOST
    {
        return Err(Refusal::Faulty(
            "it passes HCCL's limit of 40 MiB: remove the keys that HCCL does not read".into(),
        ));
    }
    Ok(())
}
