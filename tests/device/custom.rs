//! Operators of one's own. The traps are those of the HCOMM contract, and in `kernels` those of the kernels' contract.

mod ai_cpu;
mod batches;
mod endpoints;
mod injected;
mod kernels;
mod lifetimes;
mod resources;

use crate::collectives::{in_threads, on_chip, releases, small};
use crate::support::*;
use acl::{Chip, Stream};
use ascend_sim::{Options, Release, Soc};
use hccl::Comm;
use hccl::custom::{AiCpuTs, Aiv, EngineContext};
use hccl::kernel::{Context, Raiser, Shared, Zeroed};
use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Arc, Barrier};
use std::time::Duration;
use std::{env, fs};

acl::kernels! {
    mod peers {
        unsafe fn produce(x: &[i32], outbox: &Shared<i32>, ready: Raiser<'_>, count: u32, stream: &Stream);
        unsafe fn shift(context: &Context, outbox: &Shared<i32>, inbox: &Shared<i32>, signals: Zeroed<'_>, count: u32, stream: &Stream);
        unsafe fn table_words(context: &hccl::kernel::Context, out: &mut [i32], count: u32, stream: &Stream);
        unsafe fn pack_words(context: &EngineContext<Aiv>, out: &mut [i32], count: u32, stream: &Stream);
    }
    mod exchange {
        unsafe fn exchange(pair: &EngineContext<AiCpuTs>, x: &[i32], out: &mut [i32], scratch: &mut [i32], count: u32, way: u32, stream: &Stream);
    }
}

const PATIENCE: Duration = Duration::from_secs(200);

/// Neither rank's communicator is dropped before both are done.
fn in_pair(body: impl Fn(Arc<Comm>, Stream) + Sync) {
    let meet = Barrier::new(2);
    in_threads(2, &small(), |comm, stream| {
        let comm = Arc::new(comm);
        body(comm.clone(), stream);
        meet.wait();
    });
}

fn machine(soc: Soc, release: Release) -> Options {
    this_pair().soc(soc).release(release).clone()
}

fn chips() -> [Options; 3] {
    [Soc::A2, Soc::A3, Soc::Ascend950].map(|soc| this_pair().soc(soc).clone())
}

/// What a 950 needs in CANN 9.0.
const INDEPENDENT: &[(&str, &str)] = &[("HCCL_INDEPENDENT_OP", "1")];

/// Like `on_each`, with that variable.
fn independent<F: Fn() + Copy>(machines: &[Options], body: F) {
    for machine in if is_child() { &machines[..1] } else { machines } {
        Run { machine: Some(machine), env: INDEPENDENT, ..Run::default() }.go(body);
    }
}

/// Only an A2 moves data between ranks from the host. `trap_5_what_needs_device_code…` has the others' errors.
fn a2() -> Options {
    this_pair().soc(Soc::A2).clone()
}

/// A chip whose threads copy and reduce for the host.
fn a2_or_a3() -> Options {
    if pair::soc() == Soc::A3 { this_pair() } else { a2() }
}

/// What rank `rank` contributes.
fn input(rank: usize, len: usize) -> Vec<i32> {
    (0..len as i32).map(|index| index * 7 - 1000 * rank as i32 + index % 3 * rank as i32 * 900).collect()
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn every_function_of_the_manuals_table_is_called_and_succeeds() {
    needs(Need::Chip);
    // It adds up what two chips call.
    if pair::in_matrix() {
        return;
    }
    let seen = tempfile::NamedTempFile::new().unwrap();
    let env = [("ASCEND_TEST_SEEN", seen.path().to_str().unwrap())];
    for soc in [Soc::A2, Soc::Ascend950] {
        Run { machine: Some(&machine(soc, Release::V9_1)), env: &env, ..Run::default() }.go(|| {
            in_pair(|comm, stream| {
                assert_eq!(comm.topology().unwrap().size(), 2);
                if comm.device().chip() == Some(Chip::A2) {
                    comm.chip_mix().unwrap();
                    batches::transfer_every_way(&comm, &stream);
                    batches::signal_through_a_worker(&comm, &stream);
                } else {
                    ai_cpu::exchange_through_registered_memory(&comm, &stream);
                    ai_cpu::exchange_after_a_notify(&comm, &stream);
                }
            });
            if acl::Device::new(0).unwrap().chip() == Some(Chip::Ascend950) {
                endpoints::exchange_between_two();
            }
            let mut file =
                fs::File::options().append(true).open(env::var_os("ASCEND_TEST_SEEN").unwrap()).unwrap();
            successful_calls().iter().for_each(|call| writeln!(file, "{call}").unwrap());
        });
        if is_child() {
            return;
        }
    }
    let rows =
        include_str!("../../docs/custom-operators.md").lines().filter_map(|line| line.strip_prefix("| `H"));
    let listed = BTreeSet::from_iter(rows.map(|row| format!("H{}", row.split('`').next().unwrap())));
    let seen = fs::read_to_string(seen.path()).unwrap();
    let missed = Vec::from_iter(listed.iter().filter(|function| !seen.lines().any(|call| call == *function)));
    assert_eq!(listed.len(), 59);
    // No library exports these.
    assert_eq!(missed, ["HcclChannelDescInit", "HcommChannelDescInit"]);
}
