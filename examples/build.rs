//! Compiles the examples' kernels.

use ascend_build::{Arch, Chip, Kernel, Recipe};

fn main() {
    ascend_build::cfg_toolkit();
    Kernel::new("send_recv").file("kernels/send_recv.aicpu").file("kernels/send_recv.cpp").compile();
    Kernel::new("all_gather").file("kernels/all_gather.aicpu").file("kernels/all_gather.cpp").compile();
    Kernel::new("swap").file("kernels/swap.aicpu").file("kernels/swap.cpp").chip(Chip::Ascend950).compile();
    Kernel::new("vector").file("kernels/axpy.cpp").arch(Arch::Vec).compile();
    Kernel::new("pattern").file("kernels/pattern.cpp").arch(Arch::Vec).compile();
    Kernel::new("fused_matmul").file("kernels/fused_matmul.cpp").arch(Arch::Cube).compile();
    Kernel::new("fused_reduce").file("kernels/fused_reduce.cpp").arch(Arch::Vec).compile();
    // Where SHMEM is not installed this is a warning, and only these kernels' launches fail.
    Kernel::new("shmem_kernels")
        .file("kernels/shmem_gather.cpp")
        .file("kernels/shmem_sdma.cpp")
        .recipe(Recipe::Shmem)
        .compile();
}
