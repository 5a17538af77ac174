//! Installs the system packages that the tests need.

use anyhow::{Result, bail};
use std::path::Path;
use std::process::Command;

/// Something to install: how to tell that it is there, and its packages.
pub struct Need {
    name: &'static str,
    present: fn() -> bool,
    apt: &'static [&'static str],
    dnf: &'static [&'static str],
}

pub const COMPILER: Need = Need {
    name: "a C++ compiler",
    present: || answers("c++", "--version"),
    apt: &["g++"],
    dnf: &["gcc-c++"],
};

pub const OPEN_MPI: Need = Need {
    name: "Open MPI",
    present: || answers("mpirun", "--version") && has_mpi_header(),
    apt: &["openmpi-bin", "libopenmpi-dev"],
    dnf: &["openmpi-devel"],
};

/// Only its launcher. Debian ranks it below Open MPI and Fedora keeps it off the path, so `mpirun` stays Open MPI's.
pub const MPICH: Need = Need {
    name: "MPICH",
    present: || {
        ["mpiexec.mpich", "/usr/lib64/mpich/bin/mpiexec"].iter().any(|hydra| answers(hydra, "--version"))
    },
    apt: &["mpich"],
    dnf: &["mpich"],
};

pub const IPROUTE: Need =
    Need { name: "ip", present: || answers("ip", "-Version"), apt: &["iproute2"], dnf: &["iproute"] };

pub const LIBCLANG: Need =
    Need { name: "libclang", present: has_libclang, apt: &["libclang-dev", "clang"], dnf: &["clang-devel"] };

pub fn answers(program: &str, argument: &str) -> bool {
    Command::new(program).arg(argument).output().is_ok_and(|output| output.status.success())
}

/// Debian's `openmpi-bin` has the compiler wrapper, but not the header.
fn has_mpi_header() -> bool {
    let preprocess = Command::new("mpicc").args(["-E", "-xc", "-include", "mpi.h", "/dev/null"]).output();
    preprocess.is_ok_and(|output| output.status.success())
}

/// Tries what bindgen will do. It panics when the library is absent, so the panic is caught and kept quiet.
fn has_libclang() -> bool {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let probe = || bindgen::builder().header_contents("probe.h", "#include <stddef.h>").generate().is_ok();
    let works = std::panic::catch_unwind(probe).unwrap_or(false);
    std::panic::set_hook(hook);
    works
}

pub fn ensure(needs: &[Need]) -> Result<()> {
    let missing: Vec<_> = needs.iter().filter(|need| !(need.present)()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.iter().map(|need| need.name).collect::<Vec<_>>().join(", ");
    eprintln!("xtask: installing {names}");
    if Path::new("/usr/bin/apt-get").exists() {
        crate::run(as_root().args(["apt-get", "update", "-qq"]))?;
        let install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"];
        crate::run(as_root().args(install).args(missing.iter().flat_map(|need| need.apt)))
    } else if Path::new("/usr/bin/dnf").exists() {
        crate::run(as_root().args(["dnf", "install", "-y"]).args(missing.iter().flat_map(|need| need.dnf)))
    } else {
        bail!("this system has neither apt-get nor dnf; install {names} and run this again")
    }
}

fn as_root() -> Command {
    let root = Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n");
    let mut command = Command::new(if root { "env" } else { "sudo" });
    command.arg("DEBIAN_FRONTEND=noninteractive");
    command
}
