//! Launchers that `acl::kernels!` declares.

use crate::support::*;
use acl::binary::{Arch, Binary};
use acl::{Device, ErrorKind, Work};
use ascend_sim::{Release, Soc};

acl::kernels! {
    mod only_a2 {
        unsafe fn ask_for_a_range(stream: &acl::Stream);
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_a_launch_is_tracked_like_any_other_work() {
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

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_a_refused_launch_is_an_error_though_the_next_wait_succeeds() {
    isolated(|| {
        let [stream] = streams();
        let (x, mut out) = (stream.upload(&[1]).unwrap(), stream.zeros(1).unwrap());
        // SAFETY: both buffers have one element.
        let refused = unsafe { test_kernels::increment(&x, &mut out, 1, 0, &stream) }.unwrap_err();
        assert_eq!(refused.code(), Some(acl::sys::ACL_ERROR_RT_PARAM_INVALID));
        assert_eq!(stream.download(&out).unwrap(), [0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_3_the_library_is_a_shared_object_that_needs_no_file_and_is_never_unloaded() {
    isolated(|| {
        let mappings = || {
            let all = std::fs::read_to_string("/proc/self/maps").unwrap();
            all.lines().filter(|line| line.contains("memfd:ascend-kernels")).collect::<String>()
        };
        let launch_and_close_the_device = || {
            let [stream] = streams();
            let (x, mut out) = (stream.upload(&[1]).unwrap(), stream.zeros(1).unwrap());
            // SAFETY: both buffers have one element.
            unsafe { test_kernels::increment(&x, &mut out, 1, 1, &stream) }.unwrap();
            assert_eq!(stream.download(&out).unwrap(), [2]);
        };
        assert_eq!(mappings(), "");
        launch_and_close_the_device();
        let first = mappings();
        launch_and_close_the_device();
        assert!(first.contains("r-xp") && mappings() == first, "{first}");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_code_for_another_chip_is_refused_before_the_runtime_sees_it() {
    Run { machine: Some(this_pair().soc(Soc::Ascend950)), ..Run::default() }.go(|| {
        let [stream] = streams();
        let words =
            "was built for the Atlas A2, and the device is an Ascend 950. Build again with SOC_VERSION=";
        for _ in 0..2 {
            // SAFETY: it queues nothing.
            fails(unsafe { only_a2::ask_for_a_range(&stream) }, ErrorKind::Unsupported, words);
        }
        fails(
            Binary::from_bytes(stream.device(), crate::binaries::FOR_A2, Arch::Vec),
            ErrorKind::Unsupported,
            words,
        );
        assert_eq!(count(&all_calls(), "aclrtBinaryLoadFromData"), 0);
        stream.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_library_that_calls_a_later_releases_function_names_the_release_that_built_it() {
    on_machine(this_pair().soc(Soc::A3).release(Release::V8_5), || {
        let [stream] = streams();
        let builder = option_env!("ASCEND_HOME_PATH").unwrap_or_default();
        let builder = std::fs::read_to_string(format!("{builder}/share/info/runtime/version.info")).unwrap();
        // SAFETY: it queues nothing.
        let launch = unsafe { only_a2::ask_for_a_range(&stream) };
        match builder.trim().trim_start_matches("Version=") {
            "8.5.0" => fails(launch, ErrorKind::NotInstalled, "undefined symbol: aclrtMemGetAddressRange"),
            version => {
                let words =
                    format!("aclrtMemGetAddressRange, which this CANN 8.5 lacks. Run it with CANN {version}");
                fails(launch, ErrorKind::Unsupported, &words)
            }
        };
    });
}
