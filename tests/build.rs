//! Compiles the tests' kernels, and tells the tests whether there is a toolkit.

fn main() {
    ascend_build::cfg_toolkit();
    ascend_build::Kernel::new("test-kernels").file("kernels/kernels.cpp").compile();
    ascend_build::Kernel::new("test-binary").file("kernels/binary.cpp").compile_binary();
    for (name, chip) in [("peers-a2", ascend_build::Chip::A2), ("peers-950", ascend_build::Chip::Ascend950)] {
        let mut library = ascend_build::Kernel::new(name);
        library.file("kernels/peers.cpp").file("kernels/exchange.aicpu").chip(chip).compile();
    }
}
