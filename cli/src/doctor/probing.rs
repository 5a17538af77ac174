//! Starts the probes, and makes findings of what they say and of how they end.

use super::child::{self, Limit};
use super::probe::SEE_THE_LOG;
use super::report::{Finding, Report, Severity};
use acl::Chip;
use acl::sys::loader::diagnosis::{self, driver};
use anyhow::{Context, Result};
use serde_json::Value;
use std::env;
use std::process::Command;
use std::time::Duration;

/// The most dies that one server has.
const MOST_RANKS: usize = 16;

/// What the probes have learnt.
#[derive(Default)]
pub struct Machine {
    /// Of the runtime, if that loads.
    release: Option<String>,
    pub soc: Option<String>,
    /// The devices that work, and their cards.
    devices: Vec<u64>,
    pub cards: Vec<u64>,
}

/// The lines of one probe.
struct Answers(Vec<Value>);

impl Answers {
    fn all(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.0.iter().filter_map(move |line| line.get(name))
    }

    fn last(&self, name: &str) -> Option<&Value> {
        self.all(name).last()
    }

    fn text(&self, name: &str) -> Option<String> {
        self.last(name)?.as_str().map(String::from)
    }
}

fn probe(part: &str) -> Result<Command> {
    let mut command = Command::new(env::current_exe().context("cannot find this program")?);
    command.args(["probe", part]);
    Ok(command)
}

fn ask(report: &mut Report, area: &'static str, command: &mut Command, limit: Duration) -> Result<Answers> {
    let ended = child::run(command, limit, Limit::EachStep).context("cannot start a probe")?;
    let answers = Answers(ended.output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect());
    let mut findings = Vec::from_iter(answers.all("finding").filter_map(Finding::from_json));
    // One cause is one fault, though the error is worth seeing.
    for finding in findings.iter_mut().filter(|finding| report.has_fault(&finding.id)) {
        let message =
            finding.to_json()["message"].as_str().and_then(|text| text.lines().next()).map(String::from);
        let message = format!("because of [{}]: {}", finding.id, message.unwrap_or_default());
        *finding = Finding::note("consequence", message).with("of", &*finding.id);
    }
    report.add_all(area, findings);
    for finding in answers.all("library").filter_map(Finding::from_json) {
        if !report.has_fault(&finding.id) {
            report.add("toolkit", finding);
        }
    }
    if answers.last("done").is_none() {
        let step = answers.text("step").unwrap_or("starting".into());
        let words =
            if ended.errors.is_empty() { String::new() } else { format!("\nIt said: {}", ended.errors) };
        let finding = match ended.status {
            None => Finding::fault(
                "probe-hung",
                format!("A probe did not finish {step} within {limit:?}.{words}"),
                "See whether `npu-smi info` answers and what `dmesg` says: the card may need a reset. On a slow \
                 machine, raise --timeout.",
            ),
            Some(status) => Finding::fault(
                "probe-crashed",
                format!("A probe ended with {status} while {step}.{words}"),
                format!(
                    "Check that driver, toolkit and packages are of releases that belong together. {SEE_THE_LOG}"
                ),
            ),
        };
        report.add(area, finding.with("step", step));
    }
    Ok(answers)
}

pub fn devices(report: &mut Report, has_toolkit: bool, limit: Duration) -> Result<Machine> {
    let mut machine = Machine::default();
    let mut total = None;
    if has_toolkit {
        let all = ask(report, "devices", probe("count")?.env_remove("ASCEND_RT_VISIBLE_DEVICES"), limit)?;
        machine.release = all.text("release").filter(|_| all.last("done").is_some());
        total = all.last("count").and_then(Value::as_u64).map(|count| count as usize);
    } else {
        report.add("devices", Finding::note("not-checked", "not checked, since there is no toolkit"));
    }
    let nodes = Some(driver::cards().len()).filter(|count| *count > 0);
    report.add_all("devices", diagnosis::visible_devices(total.or(nodes).filter(|count| *count > 0)));
    if let Some(release) = &machine.release {
        let message = format!("the runtime loads, and has the functions of CANN {release}");
        report.add("toolkit", Finding::ok("runtime", message).with("release", &**release));
    }
    match total {
        None => return Ok(machine),
        Some(0) => {
            let cure = "Check that `npu-smi info` lists cards here, and that no other container holds them.";
            report.add("devices", Finding::fault("no-device", "The runtime finds no device.", cure));
            return Ok(machine);
        }
        Some(_) => {}
    }
    let answers = ask(report, "devices", &mut probe("devices")?, limit)?;
    let devices = Vec::from_iter(answers.all("device").cloned());
    let Some(soc) = devices.first().and_then(|device| device["soc"].as_str()).map(String::from) else {
        return Ok(machine);
    };
    let numbers = |name| Vec::from_iter(devices.iter().filter_map(|device| device[name].as_u64()));
    (machine.devices, machine.cards) = (numbers("index"), numbers("card"));
    describe(report, &soc, &devices, answers.last("count").cloned().unwrap_or_default());
    if answers.last("done").is_none() {
        machine.devices.clear();
    }
    // The files only foretell, and a driver may lie where only the dynamic linker knows.
    if !report.has_fault_in("devices") {
        let of_driver = report.findings.iter_mut().filter(|(area, _)| *area == "driver");
        of_driver.for_each(|(_, finding)| finding.at_most_a_warning());
    }
    Ok(Machine { soc: Some(soc), ..machine })
}

fn describe(report: &mut Report, soc: &str, devices: &[Value], visible: Value) {
    let chip = Chip::from_soc_name(soc);
    let cards = Vec::from_iter(devices.iter().map(|device| device["card"].to_string())).join(",");
    let family = chip.map_or_else(String::new, |chip| format!(" ({chip})"));
    let simulated = if report.is_simulator { "simulated " } else { "" };
    let message = format!("{} of {visible} opened: {simulated}{soc}{family}, cards {cards}", devices.len());
    let finding = Finding::ok("devices", message).with("soc", soc).with("visible", visible);
    report.add("devices", finding.with("opened", devices));
    if chip.is_none() {
        let cure = "Kernels and SHMEM need an Atlas A2, an Atlas A3 or an Ascend 950.";
        report.add(
            "devices",
            Finding::warning("chip-unknown", format!("{soc} is no chip that these crates know."), cure),
        );
    }
    for device in devices {
        let [free, total] = ["free", "total"].map(|name| device[name].as_u64().unwrap_or_default() >> 20);
        // An idle card uses about a twentieth.
        if free < total / 4 * 3 {
            let message = format!("Card {} has only {free} of {total} MiB free.", device["card"]);
            let cure =
                "Another process uses it, which `npu-smi info` lists. End that, or choose another card.";
            report.add(
                "devices",
                Finding::warning("card-busy", message, cure).with("device", device["index"].clone()),
            );
        }
    }
}

pub fn hccl(report: &mut Report, machine: &Machine, limit: Duration) -> Result<()> {
    let Some(runtime) = machine.release.as_ref().filter(|_| !report.has_fault("operator-package-missing"))
    else {
        report.add(
            "hccl",
            Finding::note("not-checked", "not checked, since it needs a runtime and the operator package"),
        );
        return Ok(());
    };
    let mut command = probe("hccl")?;
    if !report.has_fault_in("network") {
        command.args(machine.devices.iter().take(MOST_RANKS).map(u64::to_string));
    }
    // The default takes 400 MB of each card, which may be in use.
    if env::var_os("HCCL_BUFFSIZE").is_none() {
        command.env("HCCL_BUFFSIZE", "1");
    }
    let answers = ask(report, "hccl", &mut command, limit)?;
    let Some(release) = answers.text("release") else { return Ok(()) };
    let ranks = answers.last("ranks");
    let (severity, outcome) = match ranks {
        Some(ranks) => (Severity::Ok, format!("a communicator of size {ranks} was made")),
        None => (Severity::Note, "no communicator was made".into()),
    };
    let finding =
        Finding::new(severity, "hccl", format!("it has the functions of CANN {release}; {outcome}"));
    report.add("hccl", finding.with("release", &*release).with("ranks", ranks.cloned()));
    if release != *runtime {
        let message = format!("HCCL is of CANN {release}, and the runtime of {runtime}.");
        let cure = "Install the toolkit and the operator package of one release.";
        report.add("hccl", Finding::warning("release-mismatch", message, cure));
    }
    Ok(())
}

/// SHMEM links the runtime and the driver, so it would only fail with them.
pub fn shmem(report: &mut Report, machine: &Machine, limit: Duration) -> Result<()> {
    if let Some(soc) = machine.soc.as_ref().filter(|soc| Chip::from_soc_name(soc).is_some()) {
        ask(report, "shmem", probe("shmem")?.args(["--", soc]), limit)?;
    }
    Ok(())
}
