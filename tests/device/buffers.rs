//! Moving data, and the operator.

use crate::support::*;
use acl::{Device, ErrorKind, Pod, bf16, f16, nn};
use ascend_sim::Release;
use std::fmt::Debug;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn fill_writes_exactly_its_slice_with_any_element() {
    fn check<T: Pod + PartialEq + Debug>(value: T) {
        let [stream] = streams();
        for len in [0, 1, 3, (200 << 10) / size_of::<T>() + 1] {
            let mut buffer = stream.zeros(len + 2).unwrap();
            stream.fill(&mut buffer.slice_mut(1..=len).unwrap(), value).unwrap();
            assert!(
                stream.download(&buffer).unwrap()
                    == [vec![T::zeroed()], vec![value; len], vec![T::zeroed()]].concat()
            );
        }
    }
    isolated(|| {
        check(0xFFu8);
        check(-1i32);
        check(f16::from_f32(1.5));
        check(bf16::from_f32(-3.0));
        check(0.1f64);
        check([1u8, 2, 3]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_element_may_be_larger_than_the_stack() {
    isolated(|| {
        let [stream] = streams();
        let images = stream.zeros::<[[f32; 2048]; 2048]>(1).unwrap();
        assert!(stream.download(&images).unwrap()[0].as_flattened().iter().all(|pixel| *pixel == 0.0));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn nothing_is_fine_even_where_the_vendor_refuses_it() {
    Run { machine: Some(this_pair().release(Release::V8_5)), ..Run::default() }.go(|| {
        assert_eq!(acl::sys::Release::loaded().unwrap(), acl::sys::Release::V8_5);
        let [stream] = streams();
        let (x, mut y) = (stream.upload::<f32>(&[]).unwrap(), stream.zeros(0).unwrap());
        stream.copy(&x, &mut y).unwrap();
        stream.fill(&mut y, 1.5).unwrap();
        nn::add(&x, &x, 1.0, &mut y, &stream).unwrap();
        assert!(y.is_empty() && stream.download(&y).unwrap().is_empty());
        assert_eq!(stream.download(&stream.upload(&[(); 3]).unwrap()).unwrap(), [(); 3]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn lengths_and_devices_are_checked_before_the_vendor_is_called() {
    isolated(|| {
        let ([stream], other) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let (three, mut two) = (stream.upload(&[1, 2, 3]).unwrap(), stream.upload(&[4, 5]).unwrap());
        let mut far = other.upload(&[6, 7]).unwrap();
        let calls = calls_of(|| {
            for (result, words) in [
                (stream.copy(&three, &mut two), "the source has 3 elements and the target 2"),
                (stream.upload_into(&[1], &mut two), "the source has 1 elements"),
                (stream.download_into(&three, &mut [0; 4]), "the target 4"),
                (nn::add(&three, &three, 1, &mut two, &stream), "the shape [3], and the output [2]"),
                (stream.copy(&far.slice(..0).unwrap(), &mut other.zeros(0).unwrap()), "of device 1"),
                (stream.fill(&mut far, 1), "of device 1"),
                (stream.upload_into(&[1, 2], &mut far), "of device 1"),
                (stream.download_into(&far, &mut [0; 2]), "of device 1"),
            ] {
                assert_eq!(fails(result, ErrorKind::InvalidArgument, words).device(), Some(0));
            }
        });
        assert!(calls.iter().all(|call| call.ends_with("CurrentContext")), "{calls:?}");
        fails(nn::add(&two, &two, 1, &mut far, &stream), ErrorKind::InvalidArgument, "of device 1");
        let mut host = [0; 2];
        stream.download_into(&two, &mut host).unwrap();
        assert_eq!(host, [4, 5]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn add_computes_each_type() {
    fn check<T: nn::Number + PartialEq + Debug>(from: fn(u8) -> T) {
        let [stream] = streams();
        let [x, y, mut out] =
            [[1, 2, 3], [10, 20, 30], [0; 3]].map(|values| stream.upload(&values.map(from)).unwrap());
        nn::add(&x, &y, from(3), &mut out, &stream).unwrap();
        assert_eq!(stream.download(&out).unwrap(), [31, 62, 93].map(from));
    }
    isolated(|| {
        check(f32::from);
        check(f64::from);
        check(f16::from);
        check(bf16::from);
        check(|value| value as i8);
        check(u8::from);
        check(i16::from);
        check(i32::from);
        check(i64::from);
        assert_eq!(count(&all_calls(), "aclCreateTensor"), count(&all_calls(), "aclDestroyTensor"));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_executor_that_is_not_run_is_destroyed() {
    isolated(|| {
        let [stream] = streams();
        let (x, mut out) = (stream.upload(&[1]).unwrap(), stream.zeros(1).unwrap());
        assert_eq!(
            count(&calls_of(|| nn::add(&x, &x, 1, &mut out, &stream).unwrap()), "aclDestroyAclOpExecutor"),
            0
        );
        fault(&mut out, &stream);
        stream.synchronize().unwrap_err();
        let calls = calls_of(|| fails(nn::add(&x, &x, 1, &mut out, &stream), ErrorKind::Poisoned, ""));
        assert_eq!(count(&calls, "aclDestroyAclOpExecutor"), 1);
    });
}
