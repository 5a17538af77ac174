//! What must not compile, and what must be `Send + Sync`.

#[test]
fn unsound_programs_do_not_compile() {
    // Trybuild compiles this package's dependencies again, and nothing runs that copy of the simulator.
    // SAFETY: this is the only test of the process, so no other thread reads the environment.
    unsafe { std::env::set_var("ASCEND_SIM_OPT_LEVEL", "0") };
    trybuild::TestCases::new().compile_fail("compile_fail/*.rs");
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(acl::Runtime, acl::Device, acl::Stream, acl::Event, acl::Error)>();
    crosses_threads::<(acl::DeviceBuffer<u8>, acl::DeviceSlice<u8>, acl::DeviceSliceMut<u8>)>();
    crosses_threads::<(hccl::World, hccl::Comm, hccl::Config, hccl::Parts, hccl::RootInfo, hccl::RankTable)>(
    );
    use hccl::{custom::*, endpoint::*, kernel::*};
    crosses_threads::<(Thread<CpuTs>, Channel<AiCpuTs>, TaskBatch, Pack<Aiv>, EngineContext<AiCpuTs>)>();
    crosses_threads::<(Staging<u8>, Remote<u8, CpuTs>, Context, Shared<u8>, SignalMatrix, Zeroed, Raiser)>();
    crosses_threads::<(Endpoint, Registration<u8>, Imported, Connecting<Cpu>)>();
    crosses_threads::<(shmem::Shmem, shmem::Symmetric<u8>, shmem::Remote<u8>, shmem::Signals, shmem::Team)>();
};
