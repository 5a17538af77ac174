//! The installed toolkit and its cards, which `cargo xtask test --npu` runs the tests on, one in each process.
//!
//! A test that needs what the node lacks says so on stdout, and that command reads it. On the simulator nothing here
//! has an effect.

use crate::pair;
use ascend_sim::{Options, ShmemRelease};
use std::io::Write;
use std::{env, process, thread};

/// Describes the node, in the manner of `ASCEND_SIM_MACHINE`.
pub const NODE: &str = "ASCEND_TEST_NODE";

/// One of a test's runs has passed.
pub const RAN: &str = "node: ran";
/// One of its runs was for another machine. The reason follows.
const LEFT_OUT: &str = "node: left out: ";
/// The test went no further. The reason follows.
const STOPPED: &str = "node: stopped: ";

/// The only reasons not to run a test.
#[derive(Clone, Copy)]
pub enum Need {
    Faults,
    Trace,
    Figures,
    Addresses,
    Misuse,
    Chip,
    Release,
    Servers,
    Cards,
    Shmem,
    Mpi,
}

impl Need {
    fn reason(self) -> &'static str {
        match self {
            Self::Faults => "it injects a fault",
            Self::Trace => "it reads the simulator's trace, and passed up to there",
            Self::Figures => "it expects the simulator's own figures or words",
            Self::Addresses => "it makes a network or its addresses up",
            Self::Misuse => "its misuse could leave a card stuck",
            Self::Chip => "it is for another chip",
            Self::Release => "it is for another release",
            Self::Servers => "it needs several servers",
            Self::Cards => "it needs more cards, or other ones",
            Self::Shmem => "SHMEM is not installed",
            Self::Mpi => "MPI, or SHMEM's plugin for it, is not installed",
        }
    }
}

pub fn is_in_use() -> bool {
    env::var_os(NODE).is_some()
}

/// Past the harness, which would keep it.
pub fn tell(line: &str) {
    std::io::stdout().write_all(format!("\n{line}\n").as_bytes()).unwrap();
}

/// On a node the test ends here. What it has checked so far still counts.
pub fn needs(need: Need) {
    if !is_in_use() {
        return;
    }
    tell(&format!("{STOPPED}{}", need.reason()));
    // The parent ends all ranks at once, so that none fails for want of this one.
    while crate::run::is_child() {
        thread::park();
    }
    process::exit(0);
}

/// The line with which a rank has stopped.
pub fn stop_in(stdout: &str) -> Option<&str> {
    stdout
        .split_inclusive('\n')
        .find_map(|line| line.strip_suffix('\n').filter(|_| line.starts_with(STOPPED)))
}

pub fn shmem_release() -> Option<ShmemRelease> {
    pair::setting("shmem-release")?.parse().ok()
}

pub fn needs_shmem() {
    if shmem_release().is_none() {
        needs(Need::Shmem);
    }
}

/// The physical id of each visible device.
fn cards() -> Vec<usize> {
    pair::setting("cards").unwrap_or_default().split_whitespace().map(|card| card.parse().unwrap()).collect()
}

/// Whether each of these is visible under its own number, so that naming it takes no card that the user has hidden.
fn has_cards(mut named: impl Iterator<Item = usize>) -> bool {
    named.all(|card| cards().get(card) == Some(&card))
}

/// For a test whose failure would not show that a device is lacking.
pub fn needs_devices(count: usize) {
    if cards().len() < count {
        needs(Need::Cards);
    }
}

pub fn needs_cards(named: &[usize]) {
    if !has_cards(named.iter().copied()) {
        needs(Need::Cards);
    }
}

/// Whether the node can stand for `machine`, with these ranks and variables. If not, it says why.
pub fn fits(machine: Option<&Options>, ranks: usize, env: &[(&str, &str)]) -> bool {
    let has_enough = match env.iter().find(|(name, _)| *name == "ASCEND_RT_VISIBLE_DEVICES") {
        // No machine has a card from 4096 on.
        Some((_, list)) => has_cards(list.split(',').flat_map(str::parse).filter(|card| *card < 4096)),
        None => ranks <= cards().len(),
    };
    let lack = machine.and_then(lack_for).or((!has_enough).then_some(Need::Cards));
    lack.inspect(|need| tell(&format!("{LEFT_OUT}{}", need.reason()))).is_none()
}

/// A test that opens a device too many fails with the crate's words for that, which the command knows.
fn lack_for(machine: &Options) -> Option<Need> {
    let differs = |a: &Options, b: &Options| format!("{a:?}") != format!("{b:?}");
    let mut plain = machine.clone();
    plain.devices(8).shmem_release(ShmemRelease::default());
    type Undo = fn(&mut Options) -> &mut Options;
    let choices: [(Need, Undo); 4] = [
        (Need::Misuse, |options| options.check(true)),
        (Need::Servers, |options| options.servers(1)),
        (Need::Chip, |options| options.soc(pair::soc())),
        (Need::Release, |options| options.release(pair::release())),
    ];
    let chosen = choices.map(|(need, undo)| differs(&plain.clone(), undo(&mut plain)).then_some(need));
    differs(&plain, &pair::this_pair()).then_some(Need::Faults).or(chosen.into_iter().flatten().next())
}
