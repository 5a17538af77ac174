//! What must not compile, and what must be `Send + Sync`.

#[test]
fn unsound_programs_do_not_compile() {
    trybuild::TestCases::new().compile_fail("compile_fail/*.rs");
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(acl::Runtime, acl::Device, acl::Stream, acl::Event, acl::Error)>();
    crosses_threads::<(acl::DeviceBuffer<u8>, acl::DeviceSlice<u8>, acl::DeviceSliceMut<u8>)>();
    crosses_threads::<(hccl::World, hccl::Comm, hccl::Config, hccl::Parts, hccl::RootInfo, hccl::RankTable)>(
    );
};
