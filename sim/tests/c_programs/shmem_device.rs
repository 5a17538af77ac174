//! SHMEM's device API, with each PE in a process of its own.

use crate::shmem_jobs::{Cases, MTE, ROCE, SDMA, UNORDERED, build, index, number, run_pes};
use crate::support::Outcome;
use ascend_sim::ShmemRelease::{self, Master, V1_0_1, V1_3_0, V1_5_1};
use ascend_sim::{Options, Soc};
use std::path::PathBuf;
use std::sync::OnceLock;

const CCE: &str = "-xcce --cce-aicore-arch=dav-c220";
const CCE_VECTORS: &str = "-xcce --cce-aicore-arch=dav-c220-vec";
const ASC: &str = "-xasc --npu-arch=dav-2201 --cce-auto-infer-kernel-type=false --cce-auto-set-ffts=false";
const ASC_950: &str = "-xasc --npu-arch=dav-3510 --cce-auto-infer-kernel-type=false";

/// What the program is built for, in the order of the releases.
const BUILDS: [(Soc, &str); 4] = [(Soc::A2, CCE), (Soc::A3, CCE), (Soc::A2, ASC), (Soc::Ascend950, ASC_950)];

fn options(release: ShmemRelease) -> Options {
    let (soc, _) = BUILDS[index(release)];
    Options::new().shmem_release(release).soc(soc).clone()
}

fn program(release: ShmemRelease, case: &str) -> PathBuf {
    static PROGRAMS: [OnceLock<PathBuf>; 4] = [const { OnceLock::new() }; 4];
    static VECTORS: OnceLock<PathBuf> = OnceLock::new();
    let (built, name, flags) = match case {
        "another_instance" | "soft_barrier" => (&VECTORS, "shmem_device_vectors", CCE_VECTORS),
        _ => (&PROGRAMS[index(release)], "shmem_device", BUILDS[index(release)].1),
    };
    built.get_or_init(|| build(release, &options(release), &format!("bisheng {flags}"), name, &[])).clone()
}

#[derive(Clone, Copy, Debug)]
struct Job {
    headers: ShmemRelease,
    library: ShmemRelease,
    pes: u32,
    engines: u32,
}

const fn job(release: ShmemRelease, pes: u32, engines: u32) -> Job {
    Job { headers: release, library: release, pes, engines }
}

const PAIR: Job = job(V1_5_1, 2, SDMA);
const ALONE: Job = job(V1_5_1, 1, MTE);

impl Cases for Job {
    fn run(self, case: &str, more: &[&str]) -> Outcome {
        let mut options = options(self.library);
        if self.engines == ROCE {
            options.devices(1).servers(self.pes);
        }
        let numbers = [self.pes, self.engines, number(self.library)];
        run_pes(&program(self.headers, case), &options, case, numbers, more)
    }
}

#[test]
fn transfers_signals_and_barriers_give_the_hosts_results() {
    for (release, pes) in [(V1_0_1, 2), (V1_3_0, 1), (Master, 3)] {
        job(release, pes, MTE).is_clean("everything");
    }
}

#[test]
fn sdma_completes_by_quiet_and_by_notify_with_40_cores_a_pe() {
    for (release, pes) in [(V1_0_1, 2), (V1_3_0, 2), (V1_5_1, 8)] {
        job(release, pes, SDMA).is_clean("everything");
    }
}

#[test]
fn each_release_has_its_own_names() {
    let public = "aclshmemx_sdma_quiet aclshmemx_sdma_notify_record ";
    let newest = format!("{public}aclshmemx_mte_quiet ");
    for (release, names) in
        [(V1_0_1, "aclshmemi_sdma_quiet "), (V1_3_0, public), (V1_5_1, &newest), (Master, &newest)]
    {
        assert_eq!(job(release, 1, MTE).run("names", &[]).stderr, names);
    }
}

#[test]
fn sdma_finishes_later_than_its_kernel() {
    let words = [UNORDERED, "an SDMA transfer from vector core", "of kernel sdma_gather", "aclrtMemcpy"];
    PAIR.is_reported("only_the_stream_is_awaited", &words);
    PAIR.is_reported_unless_mended("one_notify_of_two", &[UNORDERED, "SDMA transfer from vector core 1"]);
    PAIR.is_reported_unless_mended("stale_notify", &words);
    PAIR.is_reported_unless_mended("freed_under_sdma", &["aclshmem_free", "an SDMA transfer"]);
    job(V1_0_1, 3, SDMA).is_reported("one_quiet_for_two_transfers", &words);
    job(V1_3_0, 3, SDMA).is_clean("one_quiet_for_two_transfers");
}

#[test]
fn sdma_finishes_with_no_quiet_too() {
    PAIR.is_clean("sdma_ends_unasked");
}

#[test]
fn sdma_needs_a_workspace_and_a_queue() {
    job(V1_5_1, 2, MTE).is_reported("sdma_not_open", &["SDMA has no workspace", "not among the engines"]);
    job(V1_5_1, 1, SDMA).is_reported("sdma_not_open", &["SDMA has no workspace", "a single PE"]);
    job(V1_5_1, 2, SDMA | ROCE).is_reported("sdma_not_open", &["SDMA has no workspace", "RoCE"]);
    PAIR.is_reported("too_many_cores", &["vector core 48 has no SDMA queue", "25 blocks never meet"]);
    job(V1_0_1, 2, SDMA).is_reported("too_many_cores", &["has no SDMA queue, since there are 40"]);
}

#[test]
fn a_kernel_needs_the_library_that_it_was_compiled_for() {
    ALONE.is_reported("before_init", &["kernel send", "before init or after finalize"]);
    ALONE.is_reported("after_finalize", &["kernel send", "before init or after finalize"]);
    ALONE.is_reported(
        "another_instance",
        &["instance 3 is not initialised", "aclshmemx_instance_ctx_set first"],
    );
    let mixed_up = Job { headers: V1_0_1, ..ALONE };
    mixed_up.is_reported("any_kernel_faults", &["compiled against SHMEM 1.0, and the library is 1.5"]);
}

#[test]
fn barriers_need_ffts_and_every_core() {
    ALONE.is_reported("no_ffts", &["need the FFTS address"]);
    job(V1_3_0, 1, MTE).is_reported("no_ffts", &["need the FFTS address"]);
    job(Master, 1, MTE).check("no_ffts", &["mended"], &[]);
    ALONE.is_reported("wrong_ffts", &["0x40 is not the FFTS address"]);
    ALONE.is_reported("barrier_with_no_cube", &["this kernel is not mixed"]);
    PAIR.is_clean("soft_barrier");
    PAIR.is_clean("waits_end_on_an_abort");
}

#[test]
fn bad_cores_operands_and_scratch_are_reported() {
    let cores =
        ["one that has ended", "skips a put's data", "comparison", "names no team", "makes an SDMA call"];
    PAIR.is_reported("wrong_cores", &cores);
    let operands = [
        "PE 2 is not one of the 2 PEs",
        "is not in this PE's symmetric heap",
        "256 bytes at offset 4 are outside",
        "in no live allocation",
        "the destination: 256 bytes at offset 8 are outside",
    ];
    PAIR.is_reported("bad_operands", &operands);
    let scratch =
        ["holds no element", "past the end of the local buffer", "less than 64 bytes", "32-byte aligned"];
    PAIR.is_reported("bad_scratch", &scratch);
    job(V1_0_1, 1, MTE).is_reported("adds_from_two_cores", &["only core 0 adds"]);
    ALONE.is_clean("adds_from_two_cores");
}

#[test]
fn kernels_on_two_streams_need_a_signal_between_them() {
    ALONE.is_reported_unless_mended("two_streams", &[UNORDERED, "kernel send", "kernel receive"]);
}

#[test]
fn a_peer_on_another_server_takes_roce_and_no_mte() {
    job(V1_5_1, 2, ROCE).is_reported_unless_mended("unmapped_peer", &["whose heap is not mapped"]);
}
