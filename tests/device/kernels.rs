//! Launchers that `acl::kernels!` declares.

use crate::support::*;
use acl::{Device, ErrorKind, Work};

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_launch_is_tracked_like_any_other_work() {
    isolated(|| {
        let [a, b] = streams();
        let gate = Gate::on(&a, Work::Local);
        let (mut x, mut out) = (a.zeros(3).unwrap(), b.zeros(3).unwrap());
        a.fill(&mut x, 41).unwrap();
        // An earlier error must not be taken for the launch's.
        a.synchronize_timeout(MOMENT).unwrap_err();
        // SAFETY: both slices have two elements.
        unsafe {
            test_kernels::increment(&x.slice(1..).unwrap(), &mut out.slice_mut(..2).unwrap(), 2, 1, &b)
        }
        .unwrap();
        a.fill(&mut x, 0).unwrap();
        drop((x, b, gate));
        assert_eq!(a.download(&out).unwrap(), [42, 42, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn scalars_arrive_whole_even_as_a_threads_first_call() {
    isolated(|| {
        let [stream] = streams();
        let mut out = stream.zeros(2).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                // SAFETY: the buffer has room for four values.
                unsafe { test_kernels::store(&stream, -5, 1e12, true, 1 << 40, &mut out) }.unwrap()
            });
        });
        assert_eq!(stream.download(&out).unwrap(), [[-5, 1_000_000_000_000], [1, 1 << 40]]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_launch_that_cannot_happen_says_why() {
    isolated(|| {
        let [stream] = streams();
        let mut far = Device::new(1).unwrap().stream().unwrap().zeros(1).unwrap();
        // SAFETY: none of these queues anything.
        unsafe {
            let unknown = fails(
                test_kernels::status(123_456, &stream),
                ErrorKind::Other,
                "status failed with code 123456",
            );
            assert_eq!(unknown.code(), Some(123_456));
            fails(
                test_kernels::undefined(&stream),
                ErrorKind::NotInstalled,
                "declares `undefined` but does not define it",
            );
            fails(test_kernels::trap(&mut far, &stream), ErrorKind::InvalidArgument, "of device 1");
        }
        stream.synchronize().unwrap();
    });
}
