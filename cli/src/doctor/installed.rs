//! What is on disk: the toolkit and its packages, the driver, SHMEM, and programs.

use super::child::{self, Limit};
use super::report::{Finding, Report};
use acl::Chip;
use acl::sys::loader::diagnosis::{driver, library_path, recorded, toolkit};
use ascend_build::text::shown;
use ascend_build::{Backend, Shmem, Toolkit};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// `what`, with the version that the first of these files gives, in `dir`.
fn found(id: &str, what: &str, dir: &Path, files: &[&str]) -> Finding {
    let version = files.iter().find_map(|file| recorded(&dir.join(file), "Version"));
    let what = version.as_ref().map_or(what.into(), |version| format!("{what} {}", shown(version)));
    Finding::ok(id, format!("{what} in {}", shown(dir)))
        .with("version", version)
        .with("path", dir.to_string_lossy())
}

pub fn toolkit(report: &mut Report) -> Option<Toolkit> {
    let toolkit = Toolkit::find().inspect_err(|error| {
        let text = error.to_string();
        // The places are indented, and the advice follows them.
        let lines = Vec::from_iter(text.lines());
        let (places, cure) =
            lines.split_at(lines.iter().rposition(|line| line.starts_with(' ')).map_or(1, |at| at + 1));
        let missing = || Finding::fault("toolkit-missing", places.join("\n"), cure.join("\n"));
        report.add("toolkit", toolkit::overlooked().map_or_else(missing, Finding::from));
    });
    let Ok(toolkit) = toolkit else {
        report.add_all("toolkit", library_path::stubs());
        report.add("operators", Finding::note("not-checked", "not checked, since there is no toolkit"));
        return None;
    };
    let (root, stand_in) = (toolkit.root(), toolkit.stand_in());
    report.is_simulator = stand_in.as_deref() == Some("simulator");
    let what = if report.is_simulator { "the CPU simulator, not an NPU's toolkit, as CANN" } else { "CANN" };
    report.add(
        "toolkit",
        found("toolkit", what, root, &["share/info/runtime/version.info", "runtime/version.info"]),
    );
    if report.is_simulator && env::var_os("ASCEND_SIM_MACHINE").is_none() {
        let message = "The simulator's directory is named, but no simulated machine is.";
        let cure = "Run commands with `cargo ascend sim -- <command>`.";
        report.add("toolkit", Finding::warning("simulator-not-started", message, cure));
    }
    let faults = [toolkit::not_sourced(&toolkit), library_path::stubs(), library_path::copies(&toolkit)];
    report.add_all("toolkit", faults.into_iter().flatten());

    let lacks = |file| toolkit::without_operators(&toolkit, file);
    let without_aclnn = lacks("libopapi_math.so").and_then(|_| lacks("libopapi.so"));
    let finding = match (lacks("libhccl.so"), without_aclnn) {
        (Some(missing), _) => missing.into(),
        // Collectives and kernels do without.
        (_, Some(missing)) => Finding::warning(missing.id, missing.problem, missing.cure),
        _ => found(
            "operators",
            "the operator package",
            root,
            &["opp/version.info", "share/info/hccl/version.info"],
        ),
    };
    report.add("operators", finding);
    Some(toolkit)
}

pub fn driver(report: &mut Report, toolkit: Option<&Toolkit>) {
    if toolkit.is_some_and(|toolkit| toolkit.stand_in().is_some()) {
        return report
            .add("driver", Finding::note("driver-not-needed", "none is needed: the devices are simulated"));
    }
    let (library, fault) = (driver::library(), driver::library_fault());
    if toolkit.is_none() && library.is_none() && !driver::has_nodes() {
        return report
            .add("driver", Finding::note("no-npu", "no driver and no /dev/davinci*: no NPU is in reach"));
    }
    if let Some(library) = library {
        let root = Some(driver::root()).filter(|root| library.starts_with(root));
        let dir = root.as_deref().or(library.parent()).unwrap_or(&library);
        let finding = found("driver", "the driver", dir, &["version.info"]).with("cards", driver::cards());
        report.add("driver", finding.with("library", library.to_string_lossy()));
    }
    let unseen = fault.filter(|fault| !report.has_fault(fault.id));
    report.add_all(
        "driver",
        [unseen, driver::missing_nodes(), driver::forbidden_nodes()].into_iter().flatten(),
    );
}

/// Tells whether there is one that may serve the chip.
pub fn shmem(report: &mut Report, chip: Option<Chip>) -> bool {
    let shmem = match (Shmem::find(), env::var_os("SHMEM_HOME_PATH").filter(|home| !home.is_empty())) {
        (Ok(shmem), _) => shmem,
        (Err(_), None) => {
            report.add(
                "shmem",
                Finding::note("shmem-absent", "not installed; only the crate ascend-shmem needs it"),
            );
            return false;
        }
        (Err(_), Some(home)) => {
            let message =
                format!("SHMEM_HOME_PATH is {}, and no SHMEM is there or anywhere else.", shown(home));
            let cure = "If you use SHMEM, install it and `source` its set_env.sh.";
            report.add("shmem", Finding::warning("shmem-absent", message, cure));
            return false;
        }
    };
    let Ok(dir) = chip.map_or_else(|| Ok(shmem.lib_dir()), |chip| shmem.lib_dir_for(chip)) else {
        let chip = chip.expect("only a chip can be refused");
        let message = format!("The SHMEM in {} has no back end for the {chip}.", shown(shmem.lib_dir()));
        report.add(
            "shmem",
            Finding::fault("shmem-back-end", message, format!("{}.", Backend::cure(Some(chip.into())))),
        );
        return false;
    };
    let (release, backend) =
        (Shmem::release_in(&dir), Backend::of_library_in(&dir).map(|backend| backend.to_string()));
    let serves = backend
        .as_ref()
        .map_or("it does not show which chips it is for".into(), |chips| format!("back end for {chips}"));
    let message =
        format!("SHMEM {} in {}; {serves}", release.unwrap_or("of an unknown release"), shown(&dir));
    let finding = Finding::ok("shmem", message).with("release", release).with("back_end", backend);
    report.add("shmem", finding.with("path", dir.to_string_lossy()));
    true
}

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(name)).find(|file| file.is_file())
}

/// The program with its version, or a warning.
fn version(id: &str, program: &Path, limit: Duration) -> Finding {
    let problem = match child::run(Command::new(program).arg("--version"), limit, Limit::InAll) {
        Err(error) => format!("does not start: {error}"),
        Ok(ended) => match ended.status {
            None => format!("did not finish within {limit:?}"),
            Some(status) if !status.success() => format!("ended with {status}. {}", ended.errors),
            Some(_) => {
                let lines = || ended.output.lines().chain(ended.errors.lines());
                let line =
                    lines().find(|line| line.contains(|c: char| c.is_ascii_digit())).or(lines().next());
                let version = String::from_iter(
                    line.unwrap_or_default().split_whitespace().flat_map(|word| [" ", word]),
                );
                let version = String::from_iter(version.chars().skip(1).take(200));
                let finding = Finding::ok(id, format!("{}: {version}", shown(program)));
                return finding.with("version", version).with("path", program.to_string_lossy());
            }
        },
    };
    let cure = "Run that command to see why. Install the program again if it is damaged, or for another CPU.";
    Finding::warning(&format!("{id}-broken"), format!("`{} --version` {problem}", shown(program)), cure)
}

pub fn programs(report: &mut Report, toolkit: Option<&Toolkit>, limit: Duration) {
    let bisheng = match toolkit.map(Toolkit::bisheng) {
        None => Finding::note("not-checked", "not checked, since there is no toolkit"),
        Some(Some(program)) => version("bisheng", &program, limit),
        Some(None) => Finding::warning(
            "bisheng-missing",
            "`bisheng` is neither in the toolkit nor on PATH, so kernels cannot be built here.",
            "Install the toolkit package, not only the runtime, and `source` its set_env.sh.",
        ),
    };
    report.add("bisheng", bisheng);
    let absent =
        || Finding::note("mpi-absent", "no mpirun on PATH; `cargo ascend run`, torchrun and srun need none");
    let launcher = on_path("mpirun").or_else(|| on_path("mpiexec"));
    report.add("mpi", launcher.map_or_else(absent, |program| version("mpi", &program, limit)));
}
