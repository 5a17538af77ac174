//! The cfg is our own, since `fuzzing` is also set when a user fuzzes a program that depends on ascend-world.

fn main() {
    println!("cargo::rustc-cfg=fuzz_harness");
    println!("cargo::rerun-if-changed=build.rs");
}
