//! Publishes the headers' directory, and links under the `link` feature.

fn main() {
    ascend_build::sys::shmem_crate(&["shmem"]);
}
