//! The parts of an installation: their headers, their libraries, and how their releases are told apart.

use super::exports::Exports;
use super::headers::Function;
use crate::bindings;
use anyhow::{Context, Result, ensure};
use ascend_build::Shmem;
use std::path::{Path, PathBuf};

pub struct Part {
    pub name: &'static str,
    /// The -sys crate.
    pub dir: &'static str,
    /// The files in which that crate looks for the functions of the headers with a prefix. The first match counts.
    libraries: &'static [(&'static str, &'static [&'static str])],
    /// The functions by which that crate knows CANN 9.0, 9.1 and 9.2, in the last of `libraries`.
    marks: Option<[&'static str; 3]>,
}

const OPERATORS: &[&str] = &["libopapi.so", "libopapi_math.so", "libopapi_nn.so", "libopapi_legacy.so"];

pub const PARTS: &[Part] = &[
    Part {
        name: "ACL",
        dir: "acl-sys",
        libraries: &[
            ("acl/acl_prof.h", &["libmsprofiler.so", "libascendcl.so"]),
            ("acl/acl_platform.h", &["libplatform.so"]),
            ("aclnn/", &["libnnopbase.so"]),
            ("aclnnop/", OPERATORS),
            ("", &["libacl_rt.so", "libascendcl.so"]),
        ],
        marks: Some([
            "aclrtMemGetAddressRange",
            "aclrtLaunchKernelWithArgsArray",
            "aclrtRecordEventWithFlag",
        ]),
    },
    Part {
        name: "HCCL",
        dir: "hccl-sys",
        libraries: &[("", &["libhccl.so", "libhcomm.so"])],
        marks: Some(["HcclGroupStart", "HcclCommGetStatus", "HcclGroupStatusGet"]),
    },
    Part { name: "SHMEM", dir: "shmem-sys", libraries: &[("", &["libshmem.so"])], marks: None },
];

/// Its function is only for device code.
const DEVICE_ONLY: &str = "hccl/hccl_sym_win.h";

/// Only the runtime for microcontrollers need define these.
const MICROCONTROLLERS: &[&str] = &[
    "aclrtCreateStreamConfigHandle",
    "aclrtCreateStreamV2",
    "aclrtDestroyStreamConfigHandle",
    "aclrtProcessHostFunc",
    "aclrtSetStreamConfigOpt",
    "aclrtSubscribeHostFunc",
    "aclrtUnSubscribeHostFunc",
];

#[derive(Clone, Copy)]
pub struct Release {
    pub name: &'static str,
}

impl Release {
    /// As our headers number it.
    fn number(name: &str) -> u32 {
        let parts = Vec::from_iter(name.split('.').map_while(|part| part.parse::<u32>().ok()));
        if let [major, minor, ..] = parts[..] { major * 100 + minor } else { 199 }
    }

    pub fn has(self, function: &Function) -> bool {
        function.since.as_deref().is_none_or(|since| Self::number(since) <= Self::number(self.name))
    }
}

impl Part {
    pub fn is_shmem(&self) -> bool {
        self.marks.is_none()
    }

    /// The one whose forms a program would use.
    pub fn release(&self, exports: &mut Exports, lib: &Path) -> Result<Release> {
        let Some(marks) = self.marks else {
            let name =
                Shmem::release_in(lib).with_context(|| format!("cannot read {lib:?}'s libshmem.so"))?;
            return Ok(Release { name });
        };
        let (_, files) = self.libraries[self.libraries.len() - 1];
        let is_installed = files.iter().any(|file| lib.join(file).exists());
        ensure!(is_installed, "{} has no {}", lib.display(), files.join(" or "));
        let mut name = "8.5";
        for (mark, release) in marks.into_iter().zip(["9.0", "9.1", "9.2"]) {
            if exports.has(lib, files, mark)? {
                name = release;
            }
        }
        Ok(Release { name })
    }

    /// The compiler's flag that gives our headers the release's form.
    pub fn choice(&self, release: Release) -> String {
        let product = if self.is_shmem() { "SHMEM" } else { "CANN" };
        format!("-DASCEND_{product}_RELEASE={}", Release::number(release.name))
    }

    /// The files of which one must export a function, unless none need.
    pub fn libraries(&self, function: &str, header: &Path) -> Option<&'static [&'static str]> {
        let header = header.to_string_lossy();
        let (_, files) = self.libraries.iter().find(|(prefix, _)| header.starts_with(prefix))?;
        (header != DEVICE_ONLY && !MICROCONTROLLERS.contains(&function)).then_some(files)
    }

    pub fn our_headers(&self) -> Result<Vec<PathBuf>> {
        let all = bindings::headers(&Path::new(self.dir).join("include"), Path::new(""))?;
        Ok(all.into_iter().map(|(header, _)| header).collect())
    }

    /// Those of our headers that `include` has. HCOMM's move between two directories.
    pub fn their_headers(&self, ours: &[PathBuf], include: &Path) -> Vec<PathBuf> {
        let find = |header: &PathBuf| {
            let moved = header.strip_prefix("hcomm").ok().map(|name| Path::new("hccl").join(name));
            [Some(header.clone()), moved].into_iter().flatten().find(|header| include.join(header).is_file())
        };
        ours.iter().filter_map(find).collect()
    }
}
