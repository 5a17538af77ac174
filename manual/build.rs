//! Compiles the kernels that the manual quotes.

use ascend_build::{Arch, Kernel, Recipe};

fn main() {
    ascend_build::cfg_toolkit();
    Kernel::new("gemm").file("kernels/gemm.cpp").recipe(Recipe::Pto).arch(Arch::Cube).compile();
    Kernel::new("ring").file("kernels/ring.cpp").recipe(Recipe::Shmem).compile();
    Kernel::new("counter").file("kernels/counter.aicpu").file("kernels/counter.cpp").compile();
    Kernel::new("scale").file("kernels/scale_binary.cpp").compile_binary();
}
