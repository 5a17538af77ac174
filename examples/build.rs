//! Compiles the examples' kernels.

use ascend_build::{Arch, Kernel};

fn main() {
    Kernel::new("vector").file("kernels/axpy.cpp").arch(Arch::Vec).compile();
    Kernel::new("pattern").file("kernels/pattern.cpp").arch(Arch::Vec).compile();
    Kernel::new("fused_matmul").file("kernels/fused_matmul.cpp").arch(Arch::Cube).compile();
    Kernel::new("fused_reduce").file("kernels/fused_reduce.cpp").arch(Arch::Vec).compile();
}
