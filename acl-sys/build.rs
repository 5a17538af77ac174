//! Publishes the headers' directory, and links under the `link` feature.

fn main() {
    ascend_build::sys::toolkit_crate(&["acl_rt", "nnopbase"]);
}
