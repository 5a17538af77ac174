//! A made-up NPU node, healthy until a test spoils it, and what the doctor says of it.

use serde_json::Value;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-ascend");
pub const HAL: &str = "usr/local/Ascend/driver/lib64/driver/libascend_hal.so";
pub const CANN: &str = "home/Ascend/cann";
/// So that no test takes a port of the machine's own.
pub const ON_LOOPBACK: [(&str, &str); 2] =
    [("HCCL_IF_IP", "127.0.0.1"), ("HCCL_HOST_SOCKET_PORT_RANGE", "auto")];

/// The driver, the runtime, which links that, and HCCL, which links the runtime.
static LIBRARIES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let dir = TempDir::new().unwrap();
    [("libascend_hal.so", "-DDRIVER"), ("libacl_rt.so", "-DRUNTIME -lascend_hal"), ("libhccl.so", "-lacl_rt")]
        .map(|(name, flags)| {
            let mut cc = Command::new("cc");
            cc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/doctor/mock.c")).current_dir(&dir);
            cc.args(["-shared", "-fPIC", "-L.", "-o", name, &format!("-Wl,-soname,{name}")])
                .args(flags.split(' '));
            assert!(cc.status().unwrap().success());
            fs::read(dir.path().join(name)).unwrap()
        })
});

pub struct Node {
    root: TempDir,
    pub command: Command,
}

impl Node {
    /// With nothing installed.
    pub fn empty() -> Self {
        let (root, mut command) = (TempDir::new().unwrap(), Command::new(TOOL));
        command.args(["ascend", "doctor"]).env_clear().envs(ON_LOOPBACK).current_dir(&root);
        command.env("ASCEND_DIAGNOSIS_ROOT", root.path()).env("HOME", root.path().join("home"));
        // SAFETY: the closure makes system calls that are safe after a fork, and take no pointer.
        unsafe {
            // Without CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH a file's mode binds root too. Other users lack them.
            command.pre_exec(|| {
                for capability in [1, 2] {
                    libc::prctl(libc::PR_CAPBSET_DROP, capability, 0, 0, 0);
                }
                Ok(())
            });
        }
        Self { root, command }
    }

    pub fn new() -> Self {
        let node = Self::empty().with_toolkit(CANN).write(HAL, &LIBRARIES[0]);
        let node = node.write("usr/local/Ascend/driver/version.info", "Version=25.5.0\n");
        let nodes =
            ["davinci_manager", "devmm_svm", "hisi_hdc", "davinci0", "davinci1", "davinci2", "davinci3"];
        let node = nodes.iter().fold(node, |node, name| node.write(&format!("dev/{name}"), ""));
        let home = node.at(CANN);
        node.set("ASCEND_HOME_PATH", home).search(&["home/Ascend/cann/lib64"])
    }

    pub fn with_toolkit(self, place: &str) -> Self {
        self.write(&format!("{place}/lib64/libacl_rt.so"), &LIBRARIES[1])
            .write(&format!("{place}/lib64/libhccl.so"), &LIBRARIES[2])
            .write(&format!("{place}/lib64/libopapi.so"), "")
            .write(&format!("{place}/set_env.sh"), "")
            .write(&format!("{place}/share/info/runtime/version.info"), "Version=8.5.1\n")
    }

    pub fn at(&self, place: &str) -> PathBuf {
        self.root.path().join(place)
    }

    pub fn write(self, place: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.at(place).parent().unwrap()).unwrap();
        fs::write(self.at(place), bytes).unwrap();
        self
    }

    /// A file that this process has written could still be open in another test's child, and so not start.
    pub fn script(self, place: &str, body: &str) -> Self {
        let node = self.write(&format!("{place}.sh"), format!("#!/bin/sh\n{body}\n"));
        let files = [node.at(&format!("{place}.sh")), node.at(place)];
        assert!(Command::new("install").args(files).status().unwrap().success());
        node
    }

    pub fn copy(self, from: &str, to: &str) -> Self {
        let bytes = fs::read(self.at(from)).unwrap();
        self.write(to, bytes)
    }

    pub fn remove(self, place: &str) -> Self {
        fs::remove_file(self.at(place)).or_else(|_| fs::remove_dir_all(self.at(place))).unwrap();
        self
    }

    pub fn chmod(&self, place: &str, mode: u32) {
        fs::set_permissions(self.at(place), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub fn set(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn unset(mut self, name: &str) -> Self {
        self.command.env_remove(name);
        self
    }

    /// Sets `LD_LIBRARY_PATH`.
    pub fn search(self, places: &[&str]) -> Self {
        let path = std::env::join_paths(places.iter().map(|place| self.at(place))).unwrap();
        self.set("LD_LIBRARY_PATH", path)
    }

    /// See mock.c.
    pub fn fail(self, at: &str, does: &str, says: impl AsRef<OsStr>) -> Self {
        self.set("MOCK_AT", at).set("MOCK_DOES", does).set("MOCK_SAYS", says)
    }

    /// What a probe prints: the crates' own errors, where the doctor would not have started it.
    pub fn probe(&self, part: &str) -> String {
        let set = self.command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        let output = Command::new(TOOL).args(["probe", part]).env_clear().envs(set).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn text(&mut self) -> String {
        String::from_utf8(self.command.output().unwrap().stdout).unwrap()
    }

    /// Asserts that these are the faults, and no others.
    #[track_caller]
    pub fn has(&mut self, faults: &[&str]) -> Report {
        if !self.command.get_args().any(|argument| argument == "--json") {
            self.command.arg("--json");
        }
        Report::of(&mut self.command, faults)
    }
}

pub struct Report(pub Value);

impl Report {
    #[track_caller]
    pub fn of(command: &mut Command, faults: &[&str]) -> Self {
        let output = command.output().unwrap();
        let report = Self(serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}")));
        let mut found =
            Vec::from_iter(report.all().filter(|one| one["severity"] == "fault").map(|one| &one["id"]));
        found.dedup();
        assert_eq!(found, faults, "{:#}", report.0);
        assert_eq!(output.status.code(), Some(i32::from(!faults.is_empty())), "{output:?}");
        assert_eq!(report.0["healthy"], faults.is_empty());
        for finding in report.all() {
            let id = finding["id"].as_str().unwrap();
            assert!(
                include_str!("../../../docs/errors.md").contains(&format!("`{id}`")),
                "{id} is not in the manual"
            );
            let is_bad = finding["severity"] == "fault" || finding["severity"] == "warning";
            assert_eq!(finding["cure"].as_str().is_some_and(|cure| !cure.is_empty()), is_bad, "{finding}");
        }
        report
    }

    pub fn all(&self) -> impl Iterator<Item = &Value> {
        self.0["findings"].as_array().unwrap().iter()
    }

    #[track_caller]
    pub fn get(&self, id: &str) -> &Value {
        self.all().find(|finding| finding["id"] == id).unwrap_or_else(|| panic!("no {id} in {:#}", self.0))
    }

    #[track_caller]
    pub fn says(self, id: &str, field: &str, words: &str) -> Self {
        let finding = self.get(id);
        assert!(
            finding[field].as_str().unwrap().contains(words),
            "{words} is not in the {field} of {finding:#}"
        );
        self
    }

    /// Asserts that the crates' own error, which the probe met, had this diagnosis too.
    #[track_caller]
    pub fn programs_are_told(self, id: &str) -> Self {
        assert_eq!(self.get("consequence")["details"]["of"], id);
        self
    }
}
