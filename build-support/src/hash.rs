//! A hash that is the same in every build, which `std`'s is not. Not a public interface.

/// 64-bit FNV-1a. Processes compare it, and keys of shared memory carry it.
#[inline]
pub fn digest(bytes: impl AsRef<[u8]>) -> u64 {
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[cfg(test)]
mod tests {
    use super::digest;

    #[test]
    fn it_gives_the_published_values() {
        assert_eq!(digest("a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(digest("foobar"), 0x8594_4171_f739_67e8);
    }
}
