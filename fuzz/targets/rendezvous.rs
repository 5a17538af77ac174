//! The bytes that ranks send each other, and the variables and addresses that say where they meet.
#![no_main]

use ascend_world::harness;

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input {
    [b'W', rank, size, piece, flags, script @ ..] => {
        let size = 2 + usize::from(size % 4);
        harness::meet(usize::from(*rank) % size, size, 1 + usize::from(*piece), *flags == b'L', script);
    }
    _ => harness::plan(&String::from_utf8_lossy(input)),
});
