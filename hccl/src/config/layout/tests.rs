use super::*;
use std::time::Duration;

fn header(layout: &Layout) -> (u64, u32, u32) {
    let bytes = layout.0.reserved.map(|byte| byte.to_ne_bytes()[0]);
    let word = |at: usize| u32::from_ne_bytes(bytes[at..at + 4].try_into().unwrap());
    (u64::from_ne_bytes(bytes[..8].try_into().unwrap()), word(8), word(12))
}

fn refusal(config: Config, chip: Chip, release: Release) -> String {
    Layout::for_release(&config, Some(chip), release).err().unwrap().to_string()
}

#[test]
fn trap_12_each_release_gets_its_own_size_and_version_and_unset_is_not_zero() {
    for (release, size, version) in [
        (Release::V8_5, 2104, 8),
        (Release::V9_0, 2240, 10),
        (Release::V9_1, 2240, 10),
        (Release::V9_2, 2248, 11),
    ] {
        let layout = Layout::for_release(&Config::new(), Some(Chip::A2), release).unwrap();
        assert_eq!(header(&layout), (size, 0xF0F0_F0F0, version));
        let raw = layout.0;
        let unset =
            [raw.hcclBufferSize, raw.hcclDeterministic, raw.hcclRdmaTrafficClass, raw.hcclRdmaServiceLevel];
        assert_eq!((unset, raw.hcclExecTimeOut, raw.hcclOpExpansionMode), ([u32::MAX; 4], -1, 0));
    }
}

#[test]
fn options_become_the_vendors_numbers() {
    let of = |config: Config, chip| Layout::for_release(&config, Some(chip), Release::V9_2).unwrap().0;
    use {Determinism::*, Expansion::*};
    assert_eq!(
        [Off, Repeatable, Strict].map(|d| of(Config::new().determinism(d), Chip::A2).hcclDeterministic),
        [0, 1, 2]
    );
    let mode = |mode, chip| of(Config::new().expansion(mode), chip).hcclOpExpansionMode;
    assert_eq!([Host, AiCpu, Vector, VectorOnly].map(|each| mode(each, Chip::A2)), [1, 2, 3, 4]);
    assert_eq!([CcuMemory, CcuScheduled].map(|each| mode(each, Chip::Ascend950)), [5, 6]);
    let config =
        Config::new().exec_timeout(Duration::from_millis(1001)).rdma_service_level(0).name("x".repeat(127));
    let raw = of(config.load_balancing(9, 3), Chip::A3);
    assert_eq!(
        (raw.hcclExecTimeOut, raw.hcclRdmaServiceLevel, raw.hcclJobID, raw.hcclWorldRankID),
        (2, 0, 9, 3)
    );
    // SAFETY: no communicator is made of it.
    let shared = of(unsafe { Config::new().shared_buffer("b").graph_zero_copy() }, Chip::A3);
    assert_eq!((shared.hcclBufferName[0], shared.aclGraphZeroCopyEnable), (b'b' as c_char, 1));
    assert_eq!(raw.hcclCommName[126..], [b'x' as c_char, 0]);
}

#[test]
fn what_cannot_be_written_is_refused_by_name() {
    let (new, a2, newest) = (Config::new, Chip::A2, Release::V9_2);
    for (refusal, words) in [
        (refusal(new().name("x".repeat(128)), a2, newest), "`Config::name` takes 1 to 127 bytes"),
        (refusal(new().algorithm("a\0b"), a2, newest), "`Config::algorithm` was given text with a NUL"),
        (refusal(new().buffer_size_mb(0), a2, newest), "`Config::buffer_size_mb` is from 1"),
        (refusal(new().buffer_size_mb(u32::MAX), a2, newest), "not 4294967295"),
        (refusal(new().rdma_traffic_class(133), a2, newest), "a multiple of 4, not 133"),
        (refusal(new().exec_timeout(Duration::MAX), a2, newest), "`Config::exec_timeout` is from 0"),
        (refusal(new().qos(3), a2, Release::V8_5), "`Config::qos` needs CANN 9.0"),
        (refusal(new().channel_depth(64), Chip::Ascend950, Release::V9_0), "needs CANN 9.2"),
        (refusal(new().retry("L1:1"), a2, newest), "Atlas A2 lacks `Config::retry`"),
        (refusal(new().exec_timeout(Duration::ZERO), Chip::Ascend950, newest), "Ascend 950 lacks"),
    ] {
        assert!(refusal.contains(words), "{refusal}");
    }
}
