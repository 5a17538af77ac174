//! SHMEM's control plane, with each PE in a process of its own.

use crate::shmem_jobs::{RELEASES, build, index};
use ascend_sim::ShmemRelease::{self, Master, V1_0_1, V1_3_0, V1_5_1};
use ascend_sim::{Options, Release, Soc};
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};
use tempfile::TempDir;

/// Built once for each release, whose layouts differ.
fn program(release: ShmemRelease) -> &'static Path {
    static PROGRAMS: [OnceLock<PathBuf>; 4] = [const { OnceLock::new() }; 4];
    let links = ["-rdynamic", "-lhccl", "-lhcomm"];
    PROGRAMS[index(release)].get_or_init(|| build(release, &Options::new(), "c++", "shmem_control", &links))
}

struct Job {
    release: ShmemRelease,
    options: Options,
    env: Vec<(&'static str, OsString)>,
}

fn on(release: ShmemRelease) -> Job {
    Job { release, options: Options::new().shmem_release(release).clone(), env: Vec::new() }
}

impl Job {
    fn with(mut self, change: impl FnOnce(&mut Options) -> &mut Options) -> Self {
        change(&mut self.options);
        self
    }

    fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    /// `line` is the case, the PEs and the case's arguments. An empty `report` means none. Gives the output.
    fn reports(&self, line: &str, report: &str) -> String {
        let machine = self.options.start().unwrap();
        let mut command = Command::new(program(self.release));
        let output =
            command.args(line.split(' ')).envs(machine.env()).envs(self.env.clone()).output().unwrap();
        let stderr = crate::support::without_leaks(&output.stderr);
        let is_as_expected = machine.found_misuse() != report.is_empty()
            && stderr.contains(report)
            && stderr.is_empty() == report.is_empty();
        assert!(
            output.status.success() && is_as_expected,
            "{line} on {}: {}\n{stderr}",
            self.release,
            output.status
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn passes(&self, line: &str) -> String {
        self.reports(line, "")
    }
}

#[test]
fn trap_9_init_refuses_as_each_release_does() {
    let open = TempDir::new().unwrap();
    fs::create_dir(open.path().join("lib64")).unwrap();
    fs::set_permissions(open.path().join("lib64"), fs::Permissions::from_mode(0o777)).unwrap();
    for job in RELEASES.map(on) {
        job.passes("attributes_are_checked 1");
        job.env("OPEN_TOOLKIT", open.path()).passes("late_failures_undo_nothing 1");
    }
}

#[test]
fn pes_start_finalize_and_start_again() {
    for job in RELEASES.map(on) {
        job.passes("a_life_cycle 3");
        job.passes("names_and_profiles 2");
    }
    on(V1_5_1).passes("init_sets_the_device_again 1");
    on(Master).reports("a_start_on_another_device 1", "keeps the identity of device 0");
    on(V1_0_1).reports("a_second_init 1", "initialised already");
    on(V1_5_1).passes("instances 1");
    on(Master).passes("instances 1");
}

#[test]
fn trap_10_an_id_is_a_socket_of_pe_0() {
    for job in RELEASES.map(on) {
        job.passes("ports_are_really_taken 1");
    }
    on(V1_5_1).reports("an_id_is_reused 2", "was used before");
    on(V1_5_1).reports("an_id_is_made_off_pe_0 2", "not made in the process of PE 0");
}

#[test]
fn mpi_is_initialised_and_finalised_only_if_it_was_not() {
    for how in ["cold", "warm", "abort"] {
        on(Master).passes(&format!("started_by_mpi 2 {how}"));
    }
}

#[test]
fn waits_for_an_absent_pe_end() {
    std::thread::scope(|scope| {
        for (release, line) in [
            (V1_5_1, "a_peer_is_absent 1 first"),
            (V1_5_1, "a_peer_is_absent 1 second"),
            (V1_5_1, "pe_0_dies 2"),
            (V1_5_1, "one_pe_finalizes 2"),
            (Master, "one_pe_finalizes 2"),
        ] {
            scope.spawn(move || on(release).passes(line));
        }
    });
}

#[test]
fn plugins_are_sought_beside_the_library_except_in_1_0_1() {
    const STORE: &str = "aclshmem_bootstrap_config_store.so";
    for (release, has_store, code) in [(V1_0_1, true, -2), (V1_3_0, true, 0), (Master, false, -2)] {
        let (job, dir) = (on(release), TempDir::new().unwrap());
        let toolkit = job.options.start().unwrap().toolkit().to_owned();
        for file in ["libshmem.so", "libshmem_utils.so"].into_iter().chain(has_store.then_some(STORE)) {
            fs::copy(toolkit.join("shmem/lib").join(file), dir.path().join(file)).unwrap();
        }
        let preload = env::join_paths(["libshmem_utils.so", "libshmem.so"].map(|file| dir.path().join(file)));
        let job = job.env("LD_LIBRARY_PATH", toolkit.join("lib64")).env("LD_PRELOAD", preload.unwrap());
        job.passes(&format!("a_plugin_is_missing 1 {code}"));
    }
}

#[test]
fn trap_6_the_allocator_is_the_vendors() {
    for job in RELEASES.map(on) {
        job.passes("the_allocator_fits_best 2");
    }
    on(Master).reports("align_spoils_the_free_list 1", "overlap a live allocation");
    on(Master).passes("align_spoils_the_free_list 1 mended");
    on(V1_5_1).passes("hccl_takes_the_heap 1");
}

#[test]
fn heaps_are_mapped_where_the_chip_reaches() {
    let apart = |release, soc| on(release).with(|it| it.devices(2).servers(2).soc(soc));
    apart(V1_5_1, Soc::A2).passes("peers_are_reached 3 6 772");
    apart(V1_0_1, Soc::A2).passes("peers_are_reached 3 2 554");
    apart(Master, Soc::A3).passes("peers_are_reached 3 1 111");
    apart(Master, Soc::Ascend950).passes("peers_are_reached 3 8 990");
    apart(V1_3_0, Soc::A2).reports("peers_are_reached 3 1 110 touch", "not mapped on this PE");
    on(V1_5_1).with(|it| it.devices(16)).passes("peers_are_reached 9 1 111111110");
}

#[test]
fn trap_5_sizes_are_not_compared_and_only_master_waits_in_free() {
    on(V1_5_1).reports("sizes_differ 2", "PE 0 allocates 16 bytes at offset 5374464, but PE 1 allocates 32");
    on(V1_5_1).with(|it| it.check(false)).passes("sizes_differ 2");
    on(V1_5_1).reports("sizes_differ 2 heaps", "but PE 1 starts with a heap of 4194304 bytes");
    on(V1_5_1).reports("the_heap_is_misused 2 peer", "which that PE has freed");
    on(V1_5_1).passes("one_pe_frees 2");
    on(Master).reports("one_pe_frees 2", "but PE 1 frees offset");
}

#[test]
fn trap_8_misuse_of_the_heap_is_reported() {
    for (how, report) in [
        ("twice", "not the start of a live symmetric allocation"),
        ("foreign", "not the start of a live symmetric allocation"),
        ("late", "in no live allocation"),
        ("overrun", "65 bytes at offset 0 are outside the 64 bytes"),
        ("reset", "the device was reset"),
        ("moved", "attributes have changed"),
        ("graph", "into a graph still uses"),
        ("free", "aclshmem_free on the host frees"),
        ("free mended", ""),
        ("finalize", "aclshmem_finalize on the host frees"),
        ("finalize mended", ""),
    ] {
        on(V1_5_1).reports(&format!("the_heap_is_misused 1 {how}"), report);
    }
}

#[test]
fn trap_13_only_one_transport_opens() {
    for job in RELEASES.map(on) {
        job.passes("engines_open 2 2 0 1");
    }
    on(V1_5_1).passes("engines_open 1 2 0 0");
    on(V1_5_1).passes("engines_open 2 6 0 0");
    on(V1_5_1).passes("engines_open 2 8 -3");
    on(V1_0_1).with(|it| it.release(Release::V8_5)).passes("engines_open 1 2 -3");
    let newest = on(Master).with(|it| it.soc(Soc::Ascend950));
    newest.passes("engines_open 2 2 -3");
    newest.passes("engines_open 2 8 0 0");
}

#[test]
fn trap_12_teams_are_local_guesses() {
    on(V1_0_1).passes("teams_have_the_vendors_defects 4");
    on(Master).passes("teams_have_the_vendors_defects 4");
}

#[test]
fn init_resets_the_level_and_reads_the_tls_strings() {
    const TLS: &str =
        "info \"tlsCert:new\", a key of 3 bytes that sum to 6, a password of 1 bytes that sum to 4";
    const FAILURE: &str = "cannot allocate 0 bytes";
    let home = TempDir::new().unwrap();
    let job = || on(V1_5_1).env("HOME", home.path());
    let shown = |output: String| [TLS, FAILURE].map(|text| output.contains(text));
    assert_eq!(shown(job().passes("logs 1")), [false, false]);
    assert_eq!(shown(job().passes("logs 1 logger")), [true, true]);
    let printing = || job().env("SHMEM_LOG_TO_STDOUT", "1");
    assert_eq!(shown(printing().passes("logs 1")), [false, true]);
    assert_eq!(shown(printing().env("SHMEM_LOG_LEVEL", "DEBUG").passes("logs 1")), [true, true]);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    job().env("SHMEM_LOG_PATH", home.path()).passes("logs 1");
    let file = home.path().read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(shown(fs::read_to_string(file).unwrap()), [false, true]);
}
