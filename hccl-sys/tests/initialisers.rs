//! The ported initialisers, byte for byte, against the layouts and values of each release.

use hccl_sys::*;
use std::ptr::null_mut;

/// Runs `init` on room for `count` values, and returns the bytes. The byte after them must be untouched.
fn bytes_of<T, R>(count: usize, init: impl FnOnce(*mut T) -> R) -> Vec<u8> {
    let length = size_of::<T>() * count;
    let mut words = vec![0x5A5A_5A5A_5A5A_5A5A_u64; length / 8 + 2];
    init(words.as_mut_ptr().cast());
    let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert_eq!(bytes[length], 0x5A);
    bytes.truncate(length);
    bytes
}

/// `size` bytes of `fill`, with each (offset, width, value) written over them.
fn image(size: usize, fill: u8, fields: &[(usize, usize, u64)]) -> Vec<u8> {
    let mut bytes = vec![fill; size];
    for &(offset, width, value) in fields {
        bytes[offset..offset + width].copy_from_slice(&value.to_le_bytes()[..width]);
    }
    bytes
}

/// The `…_RESERVED` values of protocols, addresses, places, roles and engines are -1, so they equal the fill.
fn described(size: usize, fill: u8, version: u64, magic: u64, fields: &[(usize, usize, u64)]) -> Vec<u8> {
    image(size, fill, &[&[(0, 4, version), (4, 4, magic), (8, 8, size as u64)], fields].concat())
}

#[test]
fn each_config_carries_its_own_size_and_version() {
    let unset = 0xFFFF_FFFF;
    let config = |size: usize, version, newer: &[_]| {
        let head = [(0, 8, size as u64), (8, 4, 0xF0F0_F0F0), (12, 4, version)];
        let unsets = [24, 28, 292, 296, 316].map(|offset| (offset, 4, unset));
        image(size, 0, &[&head[..], &unsets, newer].concat())
    };
    let newer = [(2228, 4, unset), (2232, 8, 16), (2240, 4, unset)];
    // SAFETY: `bytes_of` passes aligned room for the values.
    unsafe {
        assert_eq!(bytes_of(1, |p| HcclCommConfigInit_v8_5(p)), config(2104, 8, &[]));
        assert_eq!(bytes_of(1, |p| HcclCommConfigInit_v9_0(p)), config(2240, 10, &newer[..2]));
        assert_eq!(bytes_of(1, |p| HcclCommConfigInit(p)), config(2248, 11, &newer));
    }
}

#[test]
fn arrays_of_stand_alone_channels_have_each_releases_stride() {
    let zeros = [(176, 5, 0), (184, 8, 0), (192, 4, 0), (200, 8, 0), (212, 2, 0), (240, 8, 0), (352, 8, 0)];
    let two = |size, version, zeros| described(size, 0xFF, version, 0x0FCF_0F0F, zeros).repeat(2);
    // SAFETY: `bytes_of` passes aligned room for the values.
    unsafe {
        assert_eq!(bytes_of(2, |p| HcommChannelDescInit_v9_0(p, 2)), two(344, 1, &zeros[..5]));
        assert_eq!(bytes_of(2, |p| HcommChannelDescInit_v9_1(p, 2)), two(352, 2, &zeros[..5]));
        assert_eq!(bytes_of(2, |p| HcommChannelDescInit(p, 2)), two(360, 4, &zeros));
    }
}

#[test]
fn the_other_descriptions_get_their_defaults() {
    let channel = described(496, 0xFF, 1, 0x0F0F_0F0F, &[(344, 4, 0), (352, 8, 0), (360, 4, 0)]);
    let team = [(16, 8, 0), (24, 8, 0), (32, 4, 0), (40, 8, 0), (48, 4, 0), (72, 8, 0), (80, 8, 0)];
    let channels = [(20, 4, 0), (28, 4, 0), (32, 8, 0), (40, 8, 0)];
    // SAFETY: `bytes_of` passes aligned room for the values.
    unsafe {
        assert_eq!(bytes_of(2, |p| EndpointDescInit(p, 2)), [0xFF; 320]);
        assert_eq!(bytes_of(1, |p| CommLinkInit(p, 1)), described(464, 0xFF, 1, 252579599, &[(340, 1, 1)]));
        assert_eq!(bytes_of(3, |p| HcclChannelDescInit(p, 3)), channel.repeat(3));
        assert_eq!(bytes_of(2, |p| ThreadConfigInit(p, 2)), described(32, 0, 1, 252645167, &[]).repeat(2));
        assert_eq!(bytes_of(1, |p| HcclOpDescInit(p)), described(360, 0xFF, 1, 0x0F0F_0F0F, &[]));
        assert_eq!(bytes_of(1, |p| HcclKernelLaunchCfgInit(p)), described(128, 0xFF, 1, 0x0F0F_0F0F, &[]));
        assert_eq!(bytes_of(1, |p| HcclTeamCreateDescInit(p)), described(88, 0xFF, 1, 265228052, &team));
        let expected = described(48, 0xFF, 1, 265228053, &channels);
        assert_eq!(bytes_of(1, |p| HcclTeamCreateChannelsDescInit(p)), expected);
    }
}

#[test]
fn null_is_refused() {
    // SAFETY: each accepts null.
    unsafe {
        HcclCommConfigInit(null_mut());
        assert_eq!(HcclChannelDescInit(null_mut(), 1), 2);
        assert_eq!(HcclChannelDescInit(null_mut(), 0), 0);
        assert_eq!(ThreadConfigInit(null_mut(), 0), 2);
        assert_eq!(HcclOpDescInit(null_mut()), 2);
    }
}
