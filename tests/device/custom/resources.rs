//! A communicator's threads, channels, contexts and registered memory.

use super::*;
use acl::{Device, ErrorKind};
use hccl::custom::{Cpu, CpuTs, Pack, Thread};
use hccl::topology::Protocol;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_a_call_that_would_succeed_and_do_nothing_is_an_error() {
    on_each(&[machine(Soc::Ascend950, Release::V9_0)], || {
        in_pair(|comm, stream| {
            let refused = |result: hccl::Result<()>| {
                drop(fails(result, ErrorKind::Unsupported, "HCCL_INDEPENDENT_OP=1"))
            };
            refused(comm.staging::<u8>().map(drop));
            refused(comm.register::<u8>("x", 8, &stream).map(drop));
            refused(comm.engine_context::<Aiv>("x", || Ok(Pack::new())).map(drop));
            refused(comm.threads::<AiCpuTs>(1, 0).map(drop));
            refused(comm.channels::<AiCpuTs>(&[1 - comm.rank()], 0).map(drop));
            refused(Context::new(&comm, 8, &stream).map(drop));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_3_threads_and_channels_are_asked_for_once_and_remember_their_notifies() {
    independent(&chips(), || {
        in_pair(|comm, _| {
            let (peer, raw) = ([1 - comm.rank()], |threads: Vec<Thread<AiCpuTs>>| {
                Vec::from_iter(threads.iter().map(Thread::as_raw))
            });
            let (three, channel) =
                (raw(comm.threads(3, 2).unwrap()), comm.channels::<AiCpuTs>(&peer, 5).unwrap().remove(0));
            // The quota is 200.
            for _ in 0..300 {
                assert_eq!(raw(comm.threads(2, 1).unwrap()), three[..2]);
                let again = comm.channels_over::<AiCpuTs>(channel.protocol(), &peer, 1).unwrap().remove(0);
                assert_eq!(
                    (again.as_raw(), again.notifies(), again.peer()),
                    (channel.as_raw(), 5, Some(peer[0]))
                );
            }
            let five = raw(comm.threads(5, 2).unwrap());
            assert_eq!((&five[..3], BTreeSet::from_iter(&five).len()), (&three[..], 5));
            assert_eq!(BTreeSet::from_iter(raw(comm.threads(5, 9).unwrap())).len(), 5);
            fails(comm.channels::<AiCpuTs>(&peer, 6), ErrorKind::InvalidArgument, "made with 5 notifies");
        });
        assert_eq!(["HcclThreadAcquire", "HcclChannelAcquire"].map(|call| count(&all_calls(), call)), [6, 2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_4_a_stream_with_a_thread_outlasts_its_communicator() {
    independent(&[this_pair()], || {
        let device = Device::new(0).unwrap();
        let comm = Comm::for_devices(std::slice::from_ref(&device), &small()).unwrap().remove(0);
        let threads = BTreeSet::from_iter(
            (0..8).map(|_| comm.thread_on(&device.stream().unwrap(), 0).unwrap().as_raw()),
        );
        assert_eq!((threads.len(), count(&all_calls(), "aclrtDestroyStream")), (8, 0));
        let calls = calls_of(|| drop(comm));
        let ends = Vec::from_iter(calls.iter().filter(|call| call.contains("Destroy")));
        assert_eq!(ends, [&["HcclCommDestroy"][..], &["aclrtDestroyStream"; 8]].concat());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_streams_thread_is_asked_for_once_and_grows_only_where_hccl_can() {
    independent(&releases(), || {
        let comm = Comm::for_devices(&[Device::new(0).unwrap()], &small()).unwrap().remove(0);
        let stream = comm.device().stream().unwrap();
        let [first, again] = [2, 1].map(|notifies| comm.thread_on(&stream, notifies).unwrap().as_raw());
        assert_eq!((first, count(&all_calls(), "HcclThreadAcquireWithStream")), (again, 1));
        if hccl::sys::loaded_release().unwrap() < acl::sys::Release::V9_1 {
            return drop(fails(comm.thread_on(&stream, 3), ErrorKind::Unsupported, "made with 2 notifies"));
        }
        let on = comm.thread_on(&stream, 3).unwrap();
        let mut batch = comm.task_batch(&on).unwrap();
        batch.notify_thread(&on, &on, 2).unwrap().wait_thread(&on, 2, PATIENCE).unwrap().submit().unwrap();
        stream.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_what_needs_device_code_on_a_chip_says_so() {
    independent(&chips(), || {
        in_pair(|comm, stream| {
            let (chip, peer) = (comm.device().chip().unwrap(), [1 - comm.rank()]);
            if chip != Chip::A2 {
                fails(comm.channels::<CpuTs>(&peer, 1), ErrorKind::Unsupported, "only from device code");
            }
            if chip == Chip::Ascend950 {
                let (thread, staging) = (comm.thread_on(&stream, 1).unwrap(), comm.staging::<u8>().unwrap());
                let mut batch = comm.task_batch(&thread).unwrap();
                let copy = batch.copy(&thread, staging.slice(..1).unwrap(), staging.slice(1..2).unwrap());
                fails(copy, ErrorKind::Unsupported, "only for device code");
                batch.notify_thread(&thread, &thread, 0).unwrap().wait_thread(&thread, 0, PATIENCE).unwrap();
                batch.submit().and_then(|()| stream.synchronize()).unwrap();
                fails(comm.channels::<Cpu>(&peer, 1), ErrorKind::Unsupported, "RoCE on the host");
            } else {
                fails(comm.channels::<Cpu>(&peer, 1), ErrorKind::Unsupported, "need an Ascend 950");
                if pair::is_before(Release::V9_2) {
                    fails(comm.channels::<Aiv>(&peer, 1), ErrorKind::Unsupported, "need CANN 9.2");
                }
                fails(comm.register::<u8>("x", 1, &stream), ErrorKind::Unsupported, "needs an Ascend 950");
            }
            fails(
                comm.channels_over::<AiCpuTs>(Protocol::Pcie, &peer, 1),
                ErrorKind::Unsupported,
                "no PCIe link to rank",
            );
        });
        assert_eq!(count(&all_calls(), "HcclChannelAcquire"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn bad_requests_are_refused_before_hccl_sees_them() {
    independent(&[this_pair().soc(Soc::Ascend950).clone()], || {
        in_pair(|comm, stream| {
            let invalid =
                |result: hccl::Result<()>, words| drop(fails(result, ErrorKind::InvalidArgument, words));
            let (rank, peer) = (comm.rank(), 1 - comm.rank());
            invalid(comm.channels::<Aiv>(&[rank], 0).map(drop), "to itself");
            invalid(comm.channels::<Aiv>(&[2], 0).map(drop), "no rank 2");
            invalid(comm.channels::<Aiv>(&[peer, peer], 0).map(drop), "named twice");
            invalid(comm.channels::<Aiv>(&[peer], 65).map(drop), "at most 64");
            invalid(comm.threads::<CpuTs>(usize::MAX, 0).map(drop), "at most 200");
            invalid(comm.threads::<CpuTs>(1, u32::MAX).map(drop), "notifies");
            invalid(Thread::<CpuTs>::new(comm.device(), 63).map(drop), "at most 62");
            invalid(comm.thread_on(&Device::new(4).unwrap().stream().unwrap(), 0).map(drop), "of device 4");
            for tag in [String::new(), "a\0b".into(), "x".repeat(201)] {
                invalid(comm.register::<u8>(&tag, 1, &stream).map(drop), "a tag has 1 to 200");
                invalid(comm.engine_context::<Aiv>(&tag, || Ok(Pack::new())).map(drop), "a tag has 1 to 200");
            }
            [0, usize::MAX].into_iter().for_each(|len| {
                invalid(comm.register::<f32>("x", len, &stream).map(drop), "cannot be registered")
            });
            assert!(
                comm.channels::<Aiv>(&[], 0).unwrap().is_empty()
                    && comm.threads::<CpuTs>(0, 0).unwrap().is_empty()
            );
            comm.check_health().unwrap();
        });
        assert!(
            !all_calls()
                .iter()
                .any(|call| call.contains("Acquire") || call.contains("MemReg") || call.contains("Ctx"))
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_12_registered_memory_comes_first_and_is_freed_after_its_communicator() {
    independent(&[at_least(Soc::Ascend950, Release::V9_0)], || {
        let meet = Barrier::new(2);
        in_pair(|comm, stream| {
            comm.device().set_cache_limit(None).unwrap();
            drop(comm.register::<u16>("x", 10 + comm.rank(), &stream).unwrap());
            stream.synchronize().unwrap();
            assert_eq!((meet.wait(), count(&all_calls(), "aclrtFree"), meet.wait()).1, 0);
            fails(comm.register::<u8>("x", 1, &stream), ErrorKind::InvalidArgument, "is taken");
            let channel = comm.channels::<AiCpuTs>(&[1 - comm.rank()], 0).unwrap().remove(0);
            assert_eq!(channel.registered::<u16>("x").unwrap().len(), 11 - comm.rank());
            fails(channel.registered::<u8>("y"), ErrorKind::InvalidArgument, "registered nothing as \"y\"");
            fails(comm.register::<u8>("y", 1, &stream), ErrorKind::InvalidArgument, "before the first");
        });
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_one_call_meets_all_peers_and_an_absent_one_is_a_timeout() {
    on_machine(&a2(), || {
        may_leak();
        let meet = Barrier::new(4);
        in_threads(4, &small().deadline(Duration::from_secs(2)), |comm, _| {
            let peers = Vec::from_iter((1..4).map(|step| (comm.rank() + step) % 4));
            let channels = comm.channels::<CpuTs>(&peers, 1).unwrap();
            assert_eq!(Vec::from_iter(channels.iter().flat_map(|channel| channel.peer())), peers);
            if comm.rank() == 0 {
                fails(
                    comm.channels::<AiCpuTs>(&[1], 1),
                    ErrorKind::Timeout,
                    "making channels missed its deadline",
                );
                fails(comm.staging::<u8>(), ErrorKind::Poisoned, "deadline");
            }
            meet.wait();
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_context_is_laid_out_as_in_c_and_is_destroyed_after_its_launches() {
    let machines = [(Soc::A2, Release::V8_5), (Soc::A3, Release::V9_0), (Soc::Ascend950, Release::V9_2)];
    on_each(&machines.map(|(soc, release)| machine(soc, release)), || {
        let comm = Comm::for_devices(&[Device::new(0).unwrap()], &small()).unwrap().remove(0);
        let stream = comm.device().stream().unwrap();
        let pack = |last: u32| {
            move || {
                Ok(Pack::<Aiv>::new().value(1u8).value(2u16).value(3u32).value(4u8).value(5u64).value(last))
            }
        };
        let first = comm.engine_context("x", pack(6)).unwrap();
        assert_eq!(
            (comm.engine_context("x", pack(0)).unwrap().as_raw(), first.size_in_bytes()),
            (first.as_raw(), 32)
        );
        let host = comm.engine_context("x", || Ok(Pack::<CpuTs>::new().value(77u64))).unwrap();
        // SAFETY: a host engine's context is in host memory.
        assert_eq!(unsafe { host.as_raw().cast::<u64>().read_unaligned() }, 77);

        let (gate, mut words) = (Gate::on(&stream, acl::Work::Local), stream.zeros(16).unwrap());
        assert_eq!([(); 2].map(|()| comm.remove_engine_context::<Aiv>("x").unwrap()), [true, false]);
        for (context, mut out) in
            [first, comm.engine_context("x", pack(7)).unwrap()].iter().zip(words.chunks_mut(8).unwrap())
        {
            // SAFETY: both have 8 words.
            unsafe { peers::pack_words(context, &mut out, 8, &stream) }.unwrap();
        }
        drop((comm, host));
        let destroys = usize::from(hccl::sys::loaded_release().unwrap() != acl::sys::Release::V8_5);
        assert_eq!(count(&all_calls(), "HcclEngineCtxDestroy"), destroys);
        drop(gate);
        assert_eq!(
            stream.download(&words).unwrap(),
            [6, 7].map(|last| [0x2_0001, 3, 4, 0, 5, 0, last, 0]).concat()
        );
        drop((words, stream));
        assert_eq!(count(&all_calls(), "HcclEngineCtxDestroy"), 3 * destroys);
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_pack_goes_only_into_a_context_of_its_own_communicator_and_device() {
    independent(&[this_pair()], || {
        let [ours, theirs] = [0, 1]
            .map(|index| Comm::for_devices(&[Device::new(index).unwrap()], &small()).unwrap().remove(0));
        let pack = || Pack::new().thread(&theirs.threads::<AiCpuTs>(1, 0).unwrap()[0]);
        fails(
            ours.engine_context("x", || Ok(pack())),
            ErrorKind::InvalidArgument,
            "that communicator's `engine_context`",
        );
        let stream = theirs.device().stream().unwrap();
        fails(
            EngineContext::new(pack(), &stream),
            ErrorKind::InvalidArgument,
            "that communicator's `engine_context`",
        );
        let alone = Thread::<AiCpuTs>::new(ours.device(), 0);
        if pair::is_before(Release::V9_1) {
            fails(alone, ErrorKind::Unsupported, "needs CANN 9.1");
        } else {
            let far = Pack::new().thread(&alone.unwrap());
            fails(EngineContext::new(far, &stream), ErrorKind::InvalidArgument, "on device 0");
        }
        fails(
            ours.engine_context("x", || Pack::new().notify(&theirs.device().notify()?)),
            ErrorKind::InvalidArgument,
            "on device 1",
        );
    });
}
