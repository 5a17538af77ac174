//! Compiles the tests' kernels for every chip that they may run on, and tells the tests whether there is a toolkit.

use ascend_build::{Chip, Kernel, Recipe, Toolkit};
use std::env;

fn main() {
    ascend_build::cfg_toolkit();
    // The vendor's compiler may not know the 950, and a node has only one chip.
    let is_cann = Toolkit::find().is_ok_and(|toolkit| toolkit.stand_in().is_none());
    if is_cann {
        println!("cargo::rerun-if-env-changed=SOC_VERSION");
    }
    let installed = env::var("SOC_VERSION").ok().and_then(|name| Chip::from_soc_name(&name));
    let usable = |chip| if is_cann { installed.unwrap_or(Chip::A2) } else { chip };
    let library = |name: &str, source: &str| {
        Kernel::new(name)
            .file(format!("kernels/{source}"))
            .chips([Chip::A2, Chip::A3, Chip::Ascend950].map(usable))
            .clone()
    };
    library("test-kernels", "kernels.cpp").compile();
    library("symmetric", "symmetric.cpp").recipe(Recipe::Shmem).compile();
    library("peers", "peers.cpp").compile();
    library("exchange", "exchange.cpp").file("kernels/exchange.aicpu").compile();
    library("only-a2", "one_chip.cpp").chip(Chip::A2).compile();
    for (suffix, chip) in [("a2", Chip::A2), ("950", usable(Chip::Ascend950))] {
        library(&format!("binary-{suffix}"), "binary.cpp").chip(chip).compile_binary();
    }
}
