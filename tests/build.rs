//! Compiles the tests' kernels for every chip, and tells the tests whether there is a toolkit.

use ascend_build::{Chip, Kernel, Recipe};

fn main() {
    ascend_build::cfg_toolkit();
    let library = |name: &str, source: &str| {
        Kernel::new(name)
            .file(format!("kernels/{source}"))
            .chips([Chip::A2, Chip::A3, Chip::Ascend950])
            .clone()
    };
    library("test-kernels", "kernels.cpp").compile();
    library("symmetric", "symmetric.cpp").recipe(Recipe::Shmem).compile();
    library("peers", "peers.cpp").compile();
    library("exchange", "exchange.cpp").file("kernels/exchange.aicpu").compile();
    library("only-a2", "one_chip.cpp").chip(Chip::A2).compile();
    for (suffix, chip) in [("a2", Chip::A2), ("950", Chip::Ascend950)] {
        library(&format!("binary-{suffix}"), "binary.cpp").chip(chip).compile_binary();
    }
}
