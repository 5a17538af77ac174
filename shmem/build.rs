//! Lets the examples in the documentation run where there is a toolkit.

fn main() {
    ascend_build::cfg_toolkit();
}
