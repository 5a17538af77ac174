//! The communication context and its signals. The traps are those of the kernels' contract.

use super::*;
use acl::{Device, DeviceBuffer, ErrorKind, Work};
use hccl::Op;
use hccl::kernel::SignalMatrix;

const LEN: usize = 40;

struct Ring {
    context: Context,
    outbox: Shared<i32>,
    inbox: Shared<i32>,
    signals: SignalMatrix,
}

impl Ring {
    fn new(comm: &Comm, stream: &Stream) -> Self {
        let context = Context::new(comm, 2 * 4 * LEN + 2 * 64, stream).unwrap();
        let [outbox, inbox] = [(); 2].map(|()| context.buffer(LEN, stream).unwrap());
        Self { signals: context.signals(1, 2, stream).unwrap(), context, outbox, inbox }
    }

    /// Passes `x` to the next rank's inbox. The kernel that waits is launched first, so the two must overlap.
    fn shift(&mut self, x: &DeviceBuffer<i32>, [compute, sending]: [&Stream; 2]) {
        let (raiser, zeroed) = self.signals.reset(sending).unwrap().split();
        // SAFETY: the buffers have `LEN` elements, and the matrix two columns.
        unsafe {
            peers::shift(&self.context, &self.outbox, &self.inbox, zeroed, LEN as u32, sending).unwrap();
            peers::produce(x, &self.outbox, raiser, LEN as u32, compute).unwrap();
        }
    }
}

fn run_ring(comm: &Comm, stream: &Stream, steps: usize) {
    let (mut ring, compute) = (Ring::new(comm, stream), comm.device().stream().unwrap());
    let (mut x, mut all) = (stream.zeros(LEN).unwrap(), stream.zeros(steps * LEN).unwrap());
    for (step, mut result) in all.chunks_mut(LEN).unwrap().into_iter().enumerate() {
        compute.upload_into(&input(comm.rank() + step, LEN), &mut x).unwrap();
        ring.shift(&x, [&compute, stream]);
        // One rank lags, and its peers' next kernels must not overwrite what it has yet to read.
        let _gate = (step % comm.size() == comm.rank()).then(|| Gate::on(&compute, Work::Local));
        compute.copy(&ring.inbox.local(), &mut result).unwrap();
    }
    let previous = (comm.rank() + comm.size() - 1) % comm.size();
    assert_eq!(
        stream.download(&all).unwrap(),
        Vec::from_iter((0..steps).flat_map(|step| input(previous + step, LEN)))
    );
    assert_eq!(ring.signals.download(stream).unwrap(), [1, 5]);
    comm.barrier(stream).and_then(|()| stream.synchronize()).unwrap();
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_every_run_starts_from_zeros_on_all_ranks() {
    let machines = [
        (Soc::A2, Release::V8_5),
        (Soc::A2, Release::V9_1),
        (Soc::A3, Release::V9_0),
        (Soc::Ascend950, Release::V9_2),
    ];
    on_each(&machines.map(|(soc, release)| machine(soc, release)), || {
        [1, 3]
            .into_iter()
            .for_each(|size| in_threads(size, &small(), |comm, stream| run_ring(&comm, &stream, 12)));
        let calls = all_calls();
        assert_eq!(count(&calls, "HcclCommDestroy"), count(&calls, "HcclCreateSubCommConfig") + 4);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_a_reset_waits_for_every_ranks_last_use_and_a_launch_for_every_ranks_reset() {
    independent(&[this_pair()], || {
        let meet = Barrier::new(2);
        in_pair(|comm, stream| {
            let (mut ring, [compute, reader]) =
                (Ring::new(&comm, &stream), [(); 2].map(|()| comm.device().stream().unwrap()));
            let [first, second] = [0, 2].map(|step| stream.upload(&input(comm.rank() + step, LEN)).unwrap());
            let mut kept = stream.zeros(LEN).unwrap();
            ring.shift(&first, [&compute, &stream]);
            stream.synchronize().unwrap();
            let gate = (comm.rank() == 1).then(|| Gate::on(&reader, Work::Local));
            reader.copy(&ring.inbox.local(), &mut kept).unwrap();
            ring.shift(&second, [&compute, &stream]);
            [&stream, &compute]
                .into_iter()
                .for_each(|stream| drop(fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "")));
            meet.wait();
            drop(gate);
            assert_eq!(reader.download(&kept).unwrap(), input(1 - comm.rank(), LEN));
            assert_eq!(reader.download(&ring.inbox.local()).unwrap(), input(3 - comm.rank(), LEN));
            fails(stream.capture(|| ring.signals.reset(&stream).map(drop)), ErrorKind::NotAllowed, "capture");
            let (raiser, _) = ring.signals.reset(&stream).unwrap().split();
            // SAFETY: as in `shift`.
            let captured =
                stream.capture(|| unsafe { peers::produce(&first, &ring.outbox, raiser, 1, &stream) });
            fails(captured, ErrorKind::NotAllowed, "capture");
            assert_eq!(ring.signals.download(&stream).unwrap(), [0, 0]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_the_table_has_ptos_layout_and_comes_from_public_calls() {
    Run { ranks: 3, env: INDEPENDENT, ..Run::default() }.go(|| {
        let (comm, [stream]) = crate::collectives::join();
        let (ring, mut words) = (Ring::new(&comm, &stream), stream.zeros(1056 / 4).unwrap());
        // SAFETY: both have 1056 bytes.
        unsafe { peers::table_words(&ring.context, &mut words, 1056 / 4, &stream) }.unwrap();
        assert_eq!(stream.download(&words.slice(4..6).unwrap()).unwrap(), [comm.rank() as i32, 3]);
        let table = stream.download(&words.cast::<u64>().unwrap()).unwrap();
        let (size, windows_in, windows_out) = (table[3], &table[4..68], &table[68..]);
        assert_eq!(
            windows_in[comm.rank()] + ring.inbox.offset() as u64,
            ring.inbox.local().as_raw().addr() as u64
        );
        assert!(
            size >= (ring.inbox.offset() + 4 * LEN) as u64
                && windows_in == windows_out
                && windows_in[3..] == [0; 61]
        );
        assert!(
            windows_in[..3].iter().all(|start| *start != 0)
                && BTreeSet::from_iter(&windows_in[..3]).len() == 3
        );
        assert_eq!([ring.outbox.offset(), ring.inbox.offset()], [4096, 4608]);
        assert!(!all_calls().iter().any(|call| call.starts_with("HcomG") || call.contains("Tiling")));
        comm.barrier(&stream).and_then(|()| stream.synchronize()).unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_more_than_64_ranks_or_ranks_that_cannot_map_each_other_are_refused() {
    on_each(&[a2().servers(9).clone()], || {
        for (cards, kind, words) in [
            (0..65, ErrorKind::InvalidArgument, "at most 64 ranks"),
            (0..16, ErrorKind::Unsupported, "Split the communicator by server"),
        ] {
            in_threads(cards.len(), &small(), |comm, stream| {
                drop(fails(Context::new(&comm, 1, &stream), kind, words))
            });
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_9_built_in_operators_leave_the_window_alone_and_it_outlives_its_handles() {
    independent(&chips(), || {
        in_threads(2, &small(), |comm, stream| {
            let context = Context::new(&comm, 3 << 20, &stream).unwrap();
            let (mut whole, numbers) =
                (context.buffer::<i32>(3 << 18, &stream).unwrap(), input(comm.rank(), 3 << 18));
            assert!(stream.download(&whole.local()).unwrap().iter().all(|number| *number == 0));
            stream.upload_into(&numbers, &mut whole.local_mut()).unwrap();
            let mut largest = stream.zeros(whole.len()).unwrap();
            comm.all_reduce(&whole.local(), &mut largest, Op::Max, &stream).unwrap();
            context.signals(0, 0, &stream).unwrap().reset(&stream).map(drop).unwrap();

            let gate = Gate::on(&stream, Work::Local);
            stream.copy(&whole.local(), &mut largest).unwrap();
            drop((comm, context, whole, gate));
            assert!(stream.download(&largest).unwrap() == numbers);
        });
        assert_eq!(count(&all_calls(), "HcclCommDestroy"), 6);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn ranks_that_carve_differently_all_get_an_error_and_can_go_on() {
    independent(&[this_pair()], || {
        in_pair(|comm, stream| {
            let invalid =
                |result: hccl::Result<()>, words| drop(fails(result, ErrorKind::InvalidArgument, words));
            let rank = comm.rank();
            invalid(
                Context::new(&comm, 8 + rank, &stream).map(drop),
                "the ranks disagree: this one asks for a window of",
            );
            invalid(Context::new(&comm, usize::MAX, &stream).map(drop), "more than a device has");
            let context = Context::new(&comm, 1024, &stream).unwrap();
            let either = |first: &dyn Fn() -> hccl::Result<()>, second: &dyn Fn() -> hccl::Result<()>| {
                [first, second][rank]()
            };
            invalid(context.buffer::<f32>(8 + rank, &stream).map(drop), "the ranks disagree");
            invalid(
                either(&|| context.buffer::<f32>(8, &stream).map(drop), &|| {
                    context.buffer::<i64>(4, &stream).map(drop)
                }),
                "disagree",
            );
            invalid(
                either(&|| context.buffer::<u8>(64, &stream).map(drop), &|| {
                    context.signals(1, 1, &stream).map(drop)
                }),
                "disagree",
            );
            invalid(context.signals(2 + rank, 3 - rank, &stream).map(drop), "the ranks disagree");
            invalid(context.buffer::<f32>(usize::MAX, &stream).map(drop), "no room for");
            invalid(context.signals(usize::MAX, 2, &stream).map(drop), "no room for");
            invalid(
                context.buffer::<u8>(1, &Device::new(3).unwrap().stream().unwrap()).map(drop),
                "of device 3",
            );
            assert_eq!(context.buffer::<u8>(1, &stream).unwrap().offset(), 4096);
            let mut signals = context.signals(3, 4, &stream).unwrap();
            // One rank is in a reset meanwhile, and must not take these for the other's.
            if rank == 1 {
                invalid(context.signals(1, 1, &stream).map(drop), "one signal matrix");
                invalid(context.buffer::<u8>(1, &stream).map(drop), "the last that is carved");
            }
            context.check_health().unwrap();

            let (ring, x) = (Ring::new(&comm, &stream), stream.zeros(LEN).unwrap());
            let (raiser, _) = signals.reset(&stream).unwrap().split();
            // SAFETY: it is refused.
            invalid(unsafe { peers::produce(&x, &ring.outbox, raiser, 1, &stream) }, "different contexts");
            stream.synchronize().unwrap();
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_a_kernel_that_waits_for_ever_misses_the_deadline() {
    needs(Need::Misuse);
    Run { warns: &["left open"], env: INDEPENDENT, ..Run::default() }.go(|| {
        in_threads(2, &small().deadline(Duration::from_secs(2)), |comm, stream| {
            let mut ring = Ring::new(&comm, &stream);
            let zeroed = ring.signals.reset(&stream).unwrap();
            // SAFETY: as in `shift`. No kernel raises its first signal.
            unsafe { peers::shift(&ring.context, &ring.outbox, &ring.inbox, zeroed, 1, &stream) }.unwrap();
            fails(stream.synchronize(), ErrorKind::Timeout, "shift missed its deadline");
            fails(ring.signals.reset(&comm.device().stream().unwrap()), ErrorKind::Poisoned, "deadline");
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_each_signal_has_a_cache_line_and_a_window_can_be_filled_to_its_end() {
    isolated(|| {
        in_threads(1, &small(), |comm, stream| {
            // What 1 byte asked for comes to, with the room for gaps.
            let (context, room) = (Context::new(&comm, 1, &stream).unwrap(), 65536 + 512);
            context.buffer::<u8>(room - 1024 - 1, &stream).unwrap();
            fails(
                context.signals(17, 1, &stream),
                ErrorKind::InvalidArgument,
                "1024 bytes of the window are left",
            );
            context.buffer::<u8>(1023, &stream).unwrap();
            assert!(context.buffer::<f32>(0, &stream).unwrap().local().is_empty());
            assert_eq!(context.signals(0, 9, &stream).unwrap().download(&stream).unwrap(), [0; 0]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_no_kernel_follows_a_reset_that_timed_out() {
    on_machine(&a2_or_a3(), || {
        may_leak();
        let meet = Barrier::new(2);
        in_threads(2, &small().exec_timeout(Duration::from_secs(1)), |comm, stream| {
            let (mut ring, compute) = (Ring::new(&comm, &stream), comm.device().stream().unwrap());
            let [first, second] = [0, 2].map(|step| stream.upload(&input(comm.rank() + step, LEN)).unwrap());
            ring.shift(&first, [&compute, &stream]);
            stream.synchronize().unwrap();
            if comm.rank() == 0 {
                ring.shift(&second, [&compute, &stream]);
                fails(stream.synchronize(), ErrorKind::Fault, "");
                meet.wait();
                return std::mem::forget((ring, comm, stream, compute));
            }
            meet.wait();
            assert_eq!(ring.signals.download(&stream).unwrap(), [1, 5]);
            assert_eq!(stream.download(&ring.inbox.local()).unwrap(), input(0, LEN));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_rank_with_no_room_for_its_window_fails_the_others_at_once() {
    independent(&[this_pair()], || {
        may_leak();
        in_pair(|comm, stream| {
            let mut address = std::ptr::null_mut();
            let most = pair::device_memory() - (4 << 30);
            // SAFETY: the pointer is valid. Closing the device frees the memory.
            let mut fill = || unsafe { acl::sys::aclrtMalloc(&mut address, most * comm.rank() + 1, 0) };
            comm.device().with_current(|| acl::Error::check("aclrtMalloc", fill())).unwrap();
            let kind = [ErrorKind::Communication, ErrorKind::OutOfMemory][comm.rank()];
            fails(Context::new(&comm, 8 << 30, &stream), kind, "a window of 8589934592 bytes");
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_kernel_that_reaches_a_dead_peer_faults_and_is_no_misuse() {
    needs(Need::Misuse);
    Run { ranks: 2, lost: Some(1), warns: &["left open"], env: INDEPENDENT, ..Run::default() }.go(|| {
        let world = hccl::World::from_env().unwrap();
        let stream = world.device().unwrap().stream().unwrap();
        let comm = Comm::with_config(&world, stream.device(), &small()).unwrap();
        let (mut ring, x) = (Ring::new(&comm, &stream), stream.zeros(LEN).unwrap());
        let (raiser, zeroed) = ring.signals.reset(&stream).unwrap().split();
        // SAFETY: the buffers have `LEN` elements, and the matrix two columns.
        unsafe { peers::produce(&x, &ring.outbox, raiser, LEN as u32, &stream) }.unwrap();
        stream.synchronize().unwrap();
        let peer = format!("/proc/{}", world.all_gather(&[std::process::id()]).unwrap()[1]);
        if world.rank() == 1 {
            std::process::exit(1);
        }
        let is_a_zombie = |status: String| status.contains("State:\tZ") && status.contains("Threads:\t1\n");
        while fs::read_to_string(format!("{peer}/status")).is_ok_and(|status| !is_a_zombie(status)) {
            std::thread::sleep(MOMENT);
        }
        // SAFETY: as above.
        unsafe { peers::shift(&ring.context, &ring.outbox, &ring.inbox, zeroed, LEN as u32, &stream) }
            .unwrap();
        fails(stream.synchronize(), ErrorKind::Fault, "VECTOR_CORE_EXCEPTION");
    });
}
