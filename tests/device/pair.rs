//! The pair of chip and CANN release that the tests run on.

use ascend_sim::{Options, Release, Soc};
use std::io::Write;
use std::{env, fs};

/// `cargo xtask matrix` sets it to a file, which gets the name of each test that runs on the pair.
const MATRIX: &str = "ASCEND_TEST_MATRIX";

pub fn setting(name: &str) -> Option<String> {
    let machine = env::var(crate::node::NODE).or_else(|_| env::var("ASCEND_SIM_MACHINE")).ok()?;
    machine.split(',').find_map(|setting| Some(setting.strip_prefix(name)?.strip_prefix('=')?.into()))
}

pub fn soc() -> Soc {
    setting("soc").map_or_else(Soc::default, |soc| soc.parse().unwrap())
}

pub fn release() -> Release {
    let number = setting("release").map(|number| number.parse::<u32>().unwrap());
    number
        .map_or_else(Release::default, |number| format!("{}.{}", number / 100, number % 100).parse().unwrap())
}

/// Options for a machine of a test's own, with this pair.
pub fn this_pair() -> Options {
    Options::new().soc(soc()).release(release()).clone()
}

/// The same with this chip, and with a release that is `oldest` or later. Other tests assert the other pairs' errors.
pub fn at_least(soc: Soc, oldest: Release) -> Options {
    this_pair().soc(soc).release(if is_before(oldest) { oldest } else { release() }).clone()
}

pub fn is_before(other: Release) -> bool {
    release().to_string() < other.to_string()
}

/// What is free of an idle device, in bytes.
pub fn device_memory() -> usize {
    let simulated = if soc() == Soc::Ascend950 { 128 << 30 } else { 64 << 30 };
    setting("free").map_or(simulated, |bytes| bytes.parse().unwrap())
}

pub fn in_matrix() -> bool {
    env::var_os(MATRIX).is_some()
}

/// Whether `test` is to run on `machine`. The matrix leaves another pair's machine to that pair's turn.
pub fn takes_turn(test: &str, machine: Option<&Options>) -> bool {
    let Some(file) = env::var_os(MATRIX) else { return true };
    let is_ours = machine.is_none_or(|machine| {
        format!("{machine:?}") == format!("{:?}", machine.clone().soc(soc()).release(release()))
    });
    if is_ours {
        let mut file = fs::File::options().append(true).open(file).unwrap();
        file.write_all(format!("{test}\n").as_bytes()).unwrap();
    }
    is_ours
}
