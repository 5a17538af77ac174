//! Makes `acl/src/sync.rs` choose the model.

fn main() {
    println!("cargo::rustc-cfg=model_check");
    println!("cargo::rerun-if-changed=build.rs");
}
