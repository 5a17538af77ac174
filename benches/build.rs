//! Compiles the benchmarks' kernel.

use ascend_build::{Arch, Kernel};

fn main() {
    ascend_build::cfg_toolkit();
    Kernel::new("counter").file("kernels/counter.cpp").arch(Arch::Vec).compile();
}
