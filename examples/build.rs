//! Compiles the examples' kernels.

use ascend_build::{Arch, Kernel};

fn main() {
    Kernel::new("vector").file("kernels/axpy.cpp").arch(Arch::Vec).compile();
    Kernel::new("pattern").file("kernels/pattern.cpp").arch(Arch::Vec).compile();
}
