//! Buffers that grow in place.

use crate::support::*;
use acl::virtual_memory::GrowableBuffer;
use acl::{Device, DeviceRead, DeviceWrite, ErrorKind, Stream, Work};
use std::thread;

const PAGE: usize = 2 << 20;
/// The `i32`s in a page.
const PER_PAGE: usize = PAGE / 4;

fn grown(len: usize, stream: &Stream) -> GrowableBuffer<i32> {
    let mut buffer = GrowableBuffer::new(stream.device(), 1 << 36).unwrap();
    buffer.grow(len, stream).unwrap();
    buffer
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn it_keeps_its_address_and_contents_and_new_elements_are_zero() {
    isolated(|| {
        let [a, b] = streams();
        let (mut x, mut model) = (grown(0, &a), Vec::new());
        let address = x.as_raw();
        for (step, len) in [5, PER_PAGE, PER_PAGE + 3, 2, 3 * PER_PAGE, 0, 9].into_iter().enumerate() {
            if len < x.len() { x.shrink(len) } else { x.grow(len, &a) }.unwrap();
            model.resize(len, 0);
            assert!(b.download(&x).unwrap() == model && x.as_raw() == address, "at {len}");
            assert!(len == 0 || x.mapped_bytes() >= (4 * len).next_multiple_of(32) + 32);
            b.fill(&mut x, step as i32 + 1).unwrap();
            model.fill(step as i32 + 1);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn kernels_operators_and_other_devices_work_across_its_pieces() {
    isolated(|| {
        let [stream] = streams();
        let mut x = grown(1, &stream);
        x.grow(PER_PAGE + 3, &stream).unwrap();
        let (seam, len) = (PER_PAGE - 8, 11);
        let counting = stream.upload(&(0..len).collect::<Vec<i32>>()).unwrap();
        acl::nn::add(&counting, &counting, 1, &mut x.slice_mut(seam..).unwrap(), &stream).unwrap();
        let mut out = grown(len as usize, &stream);
        // SAFETY: both have that many elements.
        unsafe { test_kernels::increment(&x.slice(seam..).unwrap(), &mut out, len as u32, 1, &stream) }
            .unwrap();
        let far = Device::new(1).unwrap().stream().unwrap();
        let copy = far.duplicate(&out).unwrap();
        assert_eq!(far.download(&copy).unwrap(), (0..len).map(|i| 2 * i + 1).collect::<Vec<_>>());

        let (empty, mut nothing) = (grown(0, &stream), grown(0, &stream));
        acl::nn::add(&empty.as_slice(), &empty.as_slice(), 1, &mut nothing.as_slice_mut(), &stream).unwrap();
        stream.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn growing_comes_after_work_that_may_write_the_padding() {
    isolated(|| {
        let [a, b] = streams();
        let mut x = grown(3, &a);
        let gate = Gate::on(&a, Work::Local);
        a.fill(&mut x, -1).unwrap();
        x.grow(5, &b).unwrap();
        fails(b.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        drop(gate);
        assert_eq!(b.download(&x).unwrap(), [-1, -1, -1, 0, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn memory_goes_back_only_when_no_work_uses_it() {
    needs(Need::Figures);
    isolated(|| {
        let [a, b] = streams();
        let free = || a.device().memory().unwrap().free;
        let (before, mut x) = (free(), grown(8, &a));
        x.grow(2 * PER_PAGE, &a).unwrap();
        a.synchronize().unwrap();
        assert_eq!((x.mapped_bytes(), before - free()), (3 * PAGE, 3 * PAGE));

        // Work on what stays is not awaited. Work on what goes is, or the checker reports the unmapping.
        let gate = Gate::on(&a, Work::Local);
        a.fill(&mut x.slice_mut(..8).unwrap(), -1).unwrap();
        b.fill(&mut x.slice_mut(8..).unwrap(), -1).unwrap();
        x.shrink(8).unwrap();
        assert_eq!(before - free(), PAGE);

        drop(x);
        assert_eq!(before - free(), PAGE);
        drop(gate);
        a.synchronize().unwrap();
        assert_eq!((free(), count(&all_calls(), "aclrtReleaseMemAddress")), (before, 1));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_live_graph_keeps_what_it_captured() {
    isolated(|| {
        let [stream] = streams();
        let mut x = grown(8, &stream);
        let graph = stream.capture(|| {
            fails(x.grow(9, &stream), ErrorKind::NotAllowed, "during a capture");
            stream.fill(&mut x, -1)
        });
        let graph = graph.unwrap();
        fails(x.shrink(1), ErrorKind::NotAllowed, "live graph");
        x.grow(9, &stream).unwrap();
        fails(x.grow(10, &stream), ErrorKind::NotAllowed, "multiple of 32");
        graph.replay(&stream).unwrap();
        assert_eq!(stream.download(&x.slice(7..).unwrap()).unwrap(), [-1, 0]);
        drop(graph);
        x.shrink(1).unwrap();

        let graph = stream.capture(|| stream.fill(&mut x, 0)).unwrap();
        drop(x);
        graph.replay(&stream).unwrap();
        stream.synchronize().unwrap();
        assert_eq!(count(&calls_of(|| drop(graph)), "aclrtUnmapMem"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_refusal_names_its_cause_and_changes_nothing() {
    needs(Need::Figures);
    isolated(|| {
        let [stream] = streams();
        let device = stream.device();
        fails(GrowableBuffer::<i32>::new(device, usize::MAX), ErrorKind::InvalidArgument, "overflow");
        fails(GrowableBuffer::<u8>::new(device, isize::MAX as usize), ErrorKind::OutOfMemory, "reserve");
        let mut x = grown(4, &stream);
        // SAFETY: it is never read.
        let _most = unsafe { stream.uninit::<u8>(device.memory().unwrap().free - 20 * PAGE) }.unwrap();
        let free = device.memory().unwrap().free;
        fails(x.grow(3, &stream), ErrorKind::InvalidArgument, "from 4 elements to 3");
        fails(x.grow(x.max_len() + 1, &stream), ErrorKind::InvalidArgument, "the most is");
        fails(x.shrink(5), ErrorKind::InvalidArgument, "from 4 elements to 5");
        fails(x.grow(5, &Device::new(1).unwrap().stream().unwrap()), ErrorKind::InvalidArgument, "device 0");
        let calls = calls_of(|| {
            fails(x.grow(x.max_len(), &stream), ErrorKind::OutOfMemory, "in all: the device has");
            fails(x.grow(30 * PER_PAGE, &stream), ErrorKind::OutOfMemory, "cannot allocate");
        });
        assert_eq!(count(&calls, "aclrtMallocPhysical"), 0);
        let aborted = device.stream().unwrap();
        aborted.abort().unwrap();
        fails(x.grow(4 * PER_PAGE, &aborted), ErrorKind::Poisoned, "abort");
        assert_eq!((x.len(), x.mapped_bytes(), device.memory().unwrap().free), (4, PAGE, free));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn each_call_can_be_a_threads_first_and_the_buffer_can_be_the_last_handle() {
    fn on_new_thread<R: Send>(body: impl FnOnce() -> R + Send) -> R {
        thread::scope(|scope| scope.spawn(body).join().unwrap())
    }
    isolated(|| {
        let stream = Device::new(3).unwrap().stream().unwrap();
        let mut x = on_new_thread(|| GrowableBuffer::<u8>::new(stream.device(), PAGE)).unwrap();
        on_new_thread(|| x.grow(PAGE, &stream)).unwrap();
        Device::new(0).unwrap().with_current(|| x.shrink(3)).unwrap();
        on_new_thread(|| x.shrink(2)).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [0, 0]);
        stream.fill(&mut x, 1).unwrap();
        drop(stream);
        let calls = calls_of(|| on_new_thread(|| drop(x)));
        let at = |name| calls.iter().position(|call| call == name).unwrap();
        assert!(at("aclrtReleaseMemAddress") < at("aclrtResetDevice"), "{calls:?}");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_operator_appends_a_row_at_any_size() {
    isolated(|| {
        let [stream] = streams();
        let mut x = grown(0, &stream);
        for rows in 1..=9 {
            x.grow(rows * 3, &stream).unwrap();
            let mut last = x.view_mut(&[rows, 3]).unwrap().select(0, rows - 1).unwrap();
            acl::nn::fill(&mut last, rows as i32, &stream).unwrap();
        }
        assert_eq!(stream.download(&x).unwrap(), (1..=9).flat_map(|row| [row; 3]).collect::<Vec<_>>());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn it_does_not_grow_under_a_captured_operator_that_may_write_past_its_end() {
    isolated(|| {
        let [stream] = streams();
        let fill = |x: &mut GrowableBuffer<i32>, start| {
            acl::nn::fill(&mut x.view_strided_mut(&[2], &[1], start)?, 1, &stream)
        };
        let (mut x, mut other) = (grown(8, &stream), grown(8, &stream));
        let _inside = stream.capture(|| fill(&mut x, 0).and(fill(&mut other, 0))).unwrap();
        let across = stream.capture(|| fill(&mut x, 6)).unwrap();
        fails(x.grow(16, &stream), ErrorKind::NotAllowed, "reaches past this buffer's 32");
        other.grow(16, &stream).unwrap();
        across.replay(&stream).unwrap();
        drop(across);
        x.grow(16, &stream).unwrap();
        assert_eq!(stream.download(&x.slice(5..9).unwrap()).unwrap(), [0, 1, 1, 0]);

        let (mut graph, group) = stream.capture_with(|| stream.task_group(|| fill(&mut x, 6))).unwrap();
        graph.update(group, || fill(&mut x, 14)).unwrap();
        fails(x.grow(24, &stream), ErrorKind::NotAllowed, "reaches past this buffer's 64");
        graph.update(group, || fill(&mut x, 8)).unwrap();
        x.grow(24, &stream).unwrap();
    });
}
