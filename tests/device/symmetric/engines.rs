//! SDMA, UDMA and RoCE from the host, and PEs that nothing reaches.

use super::teams::check;
use super::transfers::check_strides;
use super::*;
use acl::ErrorKind;
use ascend_sim::Soc;
use shmem::{Compare, Engine, Release, Update};

/// Puts from two streams with a signal each, and gets it back.
fn exchange(shmem: &Shmem, len: usize, streams: &[Stream; 2]) {
    let ((me, next, previous), inbox, signals) =
        (ring(shmem), shmem.zeros::<i32>(2 * len).unwrap(), shmem.signals(2).unwrap());
    let (x, mut back) =
        (streams[0].upload(&pattern(me, 2 * len)).unwrap(), streams[0].zeros(2 * len).unwrap());
    for (at, stream) in streams.iter().enumerate() {
        let (part, signal) = (at * len..(at + 1) * len, signals.at(at).unwrap());
        shmem
            .put_signal(
                &x.slice(part.clone()).unwrap(),
                &inbox.remote(next, part).unwrap(),
                signal,
                Update::Set(1),
                stream,
            )
            .unwrap();
    }
    signals.wait_all(.., Compare::Eq(1), &streams[0]).unwrap();
    assert!(streams[0].download(&inbox).unwrap() == pattern(previous, 2 * len));
    shmem.get(&inbox.remote(next, ..).unwrap(), &mut back, &streams[1]).unwrap();
    assert!(streams[1].download(&back).unwrap() == pattern(me, 2 * len));

    let own = shmem.zeros::<i32>(2).unwrap();
    shmem.put_value(7, &own.remote(me, 1..).unwrap(), &streams[0]).unwrap();
    assert_eq!(shmem.get_value(&own.remote(me, 1..).unwrap(), &streams[1]).unwrap(), 7);
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn sdma_moves_the_hosts_transfers_and_a_restart_forgets_it() {
    on_pes(2, || {
        for engine in [Engine::Sdma, Engine::Mte] {
            let started = if engine == Engine::Sdma { start_sdma(small()) } else { Some(start(small())) };
            let Some((_, shmem, streams)) = started else { continue };
            assert_eq!(
                (shmem.engine(), engine.to_string().to_lowercase().parse().ok()),
                (engine, Some(engine))
            );
            assert_eq!(
                [Engine::Mte, Engine::Sdma, Engine::Roce].map(|wanted| shmem.require(wanted).is_ok()),
                [true, engine == Engine::Sdma, false]
            );
            exchange(&shmem, 1000, &streams);
            check_strides::<4>(&shmem, 5, &streams[0]);
            shmem.finalize().unwrap();
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_a_single_pe_gets_no_engine_that_the_vendor_would_not_open() {
    on_pes(1, || {
        let Some((_, shmem, streams)) = start_sdma(small()) else { return };
        assert_eq!(shmem.engine(), Engine::Mte);
        fails(shmem.require(Engine::Sdma), ErrorKind::Unsupported, "at least two PEs");
        exchange(&shmem, 10, &streams);
        let words = if shmem.release() == Release::V1_0_1 { "SHMEM 1.3.0" } else { "at least two PEs" };
        fails(shmem.notifies(1, &streams[0]), ErrorKind::Unsupported, words);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn udma_is_for_a_950_from_1_5_1() {
    on_releases(Run { ranks: 2, machine: Some(this_pair().soc(Soc::Ascend950)), ..Run::default() }, || {
        let world = World::from_env().unwrap();
        let device = world.device().unwrap();
        fails(small().engine(Engine::Sdma).start(&world, &device), ErrorKind::Unsupported, "has UDMA");
        let started = small().engine(Engine::Udma).start(&world, &device);
        if pair::is_before(ascend_sim::Release::V9_1) {
            return drop(fails(started, ErrorKind::Unsupported, "needs CANN 9.1"));
        }
        if Release::loaded().unwrap() < Release::V1_5_1 {
            return drop(fails(started, ErrorKind::Unsupported, "SHMEM 1.5.1"));
        }
        let shmem = started.unwrap();
        assert_eq!(shmem.ffts().address(), 0);
        exchange(&shmem, 1000, &[(); 2].map(|()| device.stream().unwrap()));
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn sdma_names_the_cann_release_that_it_needs() {
    on_releases(
        Run { machine: Some(this_pair().soc(Soc::A2).release(ascend_sim::Release::V8_5)), ..Run::default() },
        || {
            let world = World::single();
            fails(
                small().engine(Engine::Sdma).start(&world, &world.device().unwrap()),
                ErrorKind::Unsupported,
                "CANN 9.0",
            );
        },
    );
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_pe_that_no_engine_reaches_is_an_error_and_its_server_still_works() {
    on_two_servers(|| {
        let (_, shmem, [stream]) = start(small());
        let (me, x, signals) = (shmem.rank(), shmem.zeros::<i32>(1).unwrap(), shmem.signals(1).unwrap());
        assert_eq!([0, 1, 2, 3, 4].map(|pe| shmem.is_mapped(pe)), [0, 1, 2, 3, 4].map(|pe| pe / 2 == me / 2));
        let words = if shmem.release() == Release::V1_0_1 { "SHMEM 1.3.0" } else { "Engine::Roce" };
        fails(shmem.put_value(1, &x.remote(me ^ 2, ..).unwrap(), &stream), ErrorKind::Unsupported, words);
        fails(signals.at(0).unwrap().send(Update::Set(1), me ^ 2, &stream), ErrorKind::Unsupported, words);
        fails(shmem.barrier(&stream), ErrorKind::Unsupported, words);
        fails(shmem.require(Engine::Mte), ErrorKind::Unsupported, "MTE cannot reach PE");
        let (server, across) = shmem.team().split_2d(2).unwrap();
        fails(across.split_2d(1), ErrorKind::Unsupported, words);
        check(&server, &[me & 2, me | 1], &shmem);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn roce_reaches_other_servers_from_any_memory() {
    on_two_servers(|| {
        let (_, shmem, streams) = start(small().heap_size(16 << 20).engine(Engine::Roce));
        let (me, signals) = (shmem.rank(), shmem.signals(1).unwrap());
        let add = signals.at(0).unwrap().send(Update::Add(1), me ^ 2, &streams[0]);
        if shmem.release() == Release::V1_0_1 {
            fails(add, ErrorKind::Unsupported, "SHMEM 1.3.0");
            return shmem.finalize().unwrap();
        }
        fails(add, ErrorKind::Unsupported, "add to a signal over RoCE");
        // Each half is longer than the staging area.
        exchange(&shmem, (1 << 20) + 3, &streams);
        check_strides::<4>(&shmem, 5, &streams[0]);

        let [mut x, inbox] = [(); 2].map(|()| shmem.zeros::<usize>(1).unwrap());
        for round in 0..10 {
            streams[0].fill(&mut x, 10 * round + me).unwrap();
            let calls = calls_of(|| shmem.put(&x, &inbox.remote(me ^ 2, ..).unwrap(), &streams[0]).unwrap());
            assert_eq!(count(&calls, "aclrtMemcpyAsync"), 0);
            shmem.barrier(&streams[round % 2]).unwrap();
            assert_eq!(streams[1].download(&inbox).unwrap(), [10 * round + (me ^ 2)]);
            shmem.barrier(&streams[1]).unwrap();
        }
        let (_, across) = shmem.team().split_2d(2).unwrap();
        check(&across.split_2d(1).unwrap().1, &[me & 1, me | 2], &shmem);
        shmem.finalize().unwrap();
    });
}
