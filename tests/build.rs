//! Compiles the tests' kernels, and tells the tests whether there is a toolkit.

use ascend_build::{Chip, Kernel, Recipe};

fn main() {
    ascend_build::cfg_toolkit();
    Kernel::new("test-kernels").file("kernels/kernels.cpp").compile();
    Kernel::new("test-binary").file("kernels/binary.cpp").compile_binary();
    Kernel::new("symmetric").file("kernels/symmetric.cpp").recipe(Recipe::Shmem).compile();
    for (suffix, chip) in [("a2", Chip::A2), ("950", Chip::Ascend950)] {
        Kernel::new(format!("peers-{suffix}")).file("kernels/peers.cpp").chip(chip).compile();
        Kernel::new(format!("exchange-{suffix}"))
            .file("kernels/exchange.cpp")
            .file("kernels/exchange.aicpu")
            .chip(chip)
            .compile();
    }
}
