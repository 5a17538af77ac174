//! Lets the examples in the documentation run where there is a toolkit.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "doctests") {
        ascend_build::cfg_toolkit();
    }
}
