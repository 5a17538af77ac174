//! Compiles the kernel with the toolkit's `bisheng`, for the chip that `SOC_VERSION` names.

fn main() {
    ascend_build::cfg_toolkit();
    ascend_build::Kernel::new("scale")
        .file("kernels/scale.cpp")
        .compile();
}
