//! Endpoints, and the memory, channels and threads that need no communicator.

use super::ai_cpu::{LEN, exchange};
use super::*;
use acl::{Device, ErrorKind};
use hccl::custom::{Cpu, CpuTs, Pack, Thread};
use hccl::endpoint::{Endpoint, Role};
use hccl::topology::{Address, Port, Protocol};
use std::sync::mpsc;
use std::thread;

const ROLES: [Role; 2] = [Role::Server, Role::Client];

/// The ports of the UB link between devices 0 and 1.
fn linked() -> ([Device; 2], [Port; 2]) {
    let devices = [0, 1].map(|index| Device::new(index).unwrap());
    let comms = Comm::for_devices(&devices, &small()).unwrap();
    let ports = [0, 1].map(|rank| *comms[rank].link_for::<AiCpuTs>(1 - rank).unwrap().source());
    (devices, ports)
}

fn on_host(last: u8) -> Port {
    needs(Need::Addresses);
    Port::on_host(Protocol::Roce, Address::Ip([10, 0, 0, last].into())).unwrap()
}

fn releases_with_endpoints() -> [Options; 2] {
    [Release::V9_1, Release::V9_2].map(|release| machine(Soc::Ascend950, release))
}

pub fn exchange_between_two() {
    let ((devices, ports), meet) = (linked(), Barrier::new(2));
    let [(to_0, at_0), (to_1, at_1)] = [(); 2].map(|()| mpsc::channel::<Vec<u8>>());
    thread::scope(|scope| {
        for (rank, (send, receive)) in [(to_1, at_0), (to_0, at_1)].into_iter().enumerate() {
            let (device, meet) = (&devices[rank], &meet);
            scope.spawn(move || {
                let (stream, endpoint) =
                    (device.stream().unwrap(), Endpoint::new(device, &ports[rank]).unwrap());
                let mut boxes = endpoint.register::<i32>("boxes", 2 * LEN, &stream).unwrap();
                send.send(boxes.export().unwrap()).unwrap();
                let description = receive.recv().unwrap();
                // SAFETY: the peer exported it, and keeps it until both have met.
                let [_, import] = [(); 2].map(|()| unsafe { endpoint.import(&description) }.unwrap());
                let channel = endpoint
                    .connect::<AiCpuTs>(&ports[1 - rank], ROLES[rank], 16666, 2)
                    .unwrap()
                    .wait(PATIENCE)
                    .unwrap();
                let theirs = import.over::<i32, _>(&channel).unwrap();
                assert_eq!((theirs.len(), channel.notifies(), channel.peer()), (2 * LEN, 2, None));
                fails(
                    channel.staging::<u8>(),
                    ErrorKind::InvalidArgument,
                    "only memory that has been imported",
                );
                let pack = Pack::new()
                    .thread(&Thread::new(device, 0).unwrap())
                    .channel(&channel)
                    .value([0u64; 2])
                    .remote(theirs)
                    .value(u64::MAX);
                let context = EngineContext::new(pack, &stream).unwrap();
                // The context keeps them.
                drop((endpoint, import, channel));
                exchange(&context, rank, &[0, 1, 2, 3, 4, 5], &mut boxes.local_mut(), &stream);
                meet.wait();
            });
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn traps_14_and_15_two_endpoints_move_data_in_every_release_and_free_all() {
    on_each(&releases_with_endpoints(), || {
        exchange_between_two();
        let calls = successful_calls();
        for pair in [
            ["HcommEndpointCreate", "HcommEndpointDestroy"],
            ["HcommMemReg", "HcommMemUnreg"],
            ["HcommMemImport", "HcommMemUnimport"],
            ["HcommChannelCreate", "HcommChannelDestroy"],
            ["HcommThreadAlloc", "HcommThreadFree"],
        ] {
            assert_eq!(pair.map(|call| count(&calls, call)), [2, 2], "{pair:?}");
        }
        assert_balanced(&calls);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_a_channel_is_ready_only_when_both_have_polled_and_a_hosts_wait_has_its_timeout() {
    on_each(&releases_with_endpoints(), || {
        let ends = [0, 1]
            .map(|index| Endpoint::new(&Device::new(index).unwrap(), &on_host(1 + index as u8)).unwrap());
        let connect =
            |at: usize, port| ends[at].connect::<Cpu>(ends[1 - at].port(), ROLES[at], port, 2).unwrap();
        let mut first = connect(0, 17001);
        assert!((0..20).all(|_| !first.poll().unwrap()));
        let mut pending = [first, connect(1, 17001)];
        while pending.each_mut().map(|end| end.poll().unwrap()) != [true; 2] {}
        let [a, b] = pending.map(|end| end.wait(Duration::ZERO).unwrap());

        // In the wrong unit this wait would last for 1 ms, or the last for a quarter of an hour.
        thread::scope(|scope| {
            scope.spawn(|| (thread::sleep(5 * MOMENT), a.notify(1).unwrap()));
            b.wait(1, PATIENCE).unwrap();
        });
        fails(
            ends[0].connect::<Cpu>(ends[1].port(), Role::Server, 17001, 2),
            ErrorKind::InvalidArgument,
            "another port",
        );
        fails(a.notify(2), ErrorKind::InvalidArgument, "none numbered 2");
        fails(b.wait(1, Duration::from_millis(900)), ErrorKind::Timeout, "");
        fails(connect(0, 17000).wait(MOMENT), ErrorKind::Timeout, "Both ends must be polling");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn bad_endpoints_and_connections_are_refused() {
    on_each(&[machine(Soc::A3, Release::V9_1), machine(Soc::Ascend950, Release::V9_1)], || {
        let device = Device::new(0).unwrap();
        if device.chip() == Some(Chip::A3) {
            return drop(fails(
                Endpoint::new(&device, &on_host(1)),
                ErrorKind::Unsupported,
                "need an Ascend 950",
            ));
        }
        let ([_, other], [ours, theirs]) = linked();
        let endpoint = Endpoint::new(&device, &ours).unwrap();
        let invalid =
            |result: hccl::Result<()>, words| drop(fails(result, ErrorKind::InvalidArgument, words));
        invalid(Endpoint::new(&device, &theirs).map(drop), "another card");
        invalid(endpoint.connect::<AiCpuTs>(&ours, Role::Server, 1, 1).map(drop), "endpoint's own");
        invalid(
            endpoint.connect::<AiCpuTs>(&on_host(1), Role::Server, 1, 1).map(drop),
            "the peer's port RoCE",
        );
        invalid(endpoint.connect::<AiCpuTs>(&theirs, Role::Server, 1, 65).map(drop), "at most 64");
        invalid(endpoint.register::<u8>("x", 1, &other.stream().unwrap()).map(drop), "another device");
        // SAFETY: it is refused unread.
        invalid(unsafe { endpoint.import(&[]) }.map(drop), "no description");
        fails(
            endpoint.connect::<CpuTs>(&theirs, Role::Server, 1, 1),
            ErrorKind::Unsupported,
            "only from device code",
        );
        fails(
            endpoint.connect::<Cpu>(&theirs, Role::Server, 1, 1),
            ErrorKind::Unsupported,
            "RoCE on the host",
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn what_would_crash_cann_9_0_is_refused() {
    on_each(&[machine(Soc::Ascend950, Release::V9_0)], || {
        let device = Device::new(0).unwrap();
        let endpoint = Endpoint::new(&device, &on_host(1)).unwrap();
        fails(
            endpoint.connect::<Cpu>(&on_host(2), Role::Server, 1, 1),
            ErrorKind::Unsupported,
            "needs CANN 9.1",
        );
        fails(Thread::<AiCpuTs>::new(&device, 0), ErrorKind::Unsupported, "needs CANN 9.1");
    });
}
