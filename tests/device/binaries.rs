//! Kernels that are loaded from a device binary.

use crate::support::*;
use acl::binary::{Arch, Binary, Function};
use acl::{Device, DeviceBuffer, ErrorKind, Stream, Work};
use std::{env, fs, thread};

pub static FOR_A2: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/binary-a2.o"));
static FOR_950: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/binary-950.o"));

fn image() -> &'static [u8] {
    if pair::soc() == ascend_sim::Soc::Ascend950 { FOR_950 } else { FOR_A2 }
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Binary, Function)>();
};

fn function(stream: &Stream, name: &str) -> Function {
    Binary::from_bytes(stream.device(), image(), Arch::Vec).unwrap().function(name).unwrap()
}

/// `3 x + 1` of 1 and 2.
fn run_affine(affine: &Function, stream: &Stream) -> DeviceBuffer<i32> {
    let (x, mut out) = (stream.upload(&[1, 2]).unwrap(), stream.zeros(2).unwrap());
    // SAFETY: these are the kernel's parameters, and both buffers have two elements.
    unsafe { affine.launch_builder().arg(&x).arg(&mut out).arg(3).arg(1).arg(2u32).launch(1, stream) }
        .unwrap();
    out
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_launch_is_tracked_like_any_other_work() {
    isolated(|| {
        let [a, b] = streams();
        let affine = function(&a, "affine");
        let gate = Gate::on(&a, Work::Local);
        let (mut x, mut out) = (a.zeros(3).unwrap(), b.zeros::<i32>(3).unwrap());
        a.fill(&mut x, 20).unwrap();
        let (from, mut to) = (x.slice(1..).unwrap(), out.slice_mut(..2).unwrap());
        // SAFETY: these are the kernel's parameters, and both slices have two elements.
        unsafe { affine.launch_builder().arg(&from).arg(&mut to).arg(2).arg(2).arg(2u32).launch(1, &b) }
            .unwrap();
        a.fill(&mut x, 0).unwrap();
        drop((x, b, affine, gate));
        assert_eq!(a.download(&out).unwrap(), [42, 42, 0]);
    });
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Pair(i32, i16, i16);

// SAFETY: it has only integers, and no padding.
unsafe impl acl::bytemuck::Zeroable for Pair {}
// SAFETY: as above.
unsafe impl acl::Pod for Pair {}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn values_arrive_whole_on_the_oldest_release() {
    let mut machine = this_pair();
    machine.release(ascend_sim::Release::V8_5);
    Run { machine: Some(&machine), ..Run::default() }.go(|| {
        let [stream] = streams();
        let (store, mut out) = (function(&stream, "store"), stream.zeros::<i64>(8).unwrap());
        let mut launch = store.launch_builder();
        launch
            .arg(-1i8)
            .arg(200u8)
            .arg(-300i16)
            .arg(Pair(4, 5, -6))
            .arg(&mut out)
            .arg(7.5f32)
            .arg(1i64 << 40);
        // SAFETY: these are the kernel's parameters, and the buffer has room for eight values.
        unsafe { launch.launch(1, &stream) }.unwrap();
        drop(launch);
        assert_eq!(stream.download(&out).unwrap(), [-1, 200, -300, 4, 5, -6, 7, 1 << 40]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn many_buffers_and_a_large_struct_are_passed_and_tracked() {
    isolated(|| {
        let [a, b] = streams();
        let gather = function(&a, "gather");
        let inputs: Vec<_> = (0..16).map(|index| a.upload(&[index * 68]).unwrap()).collect();
        let mut out = b.zeros::<i32>(16).unwrap();
        let gate = Gate::on(&b, Work::Local);
        let mut launch = gather.launch_builder();
        inputs.iter().for_each(|input| _ = launch.arg(input));
        launch.arg(std::array::from_fn::<i32, 1024, _>(|index| -(index as i32))).arg(&mut out);
        // SAFETY: these are the kernel's parameters, and each input is an index of the table.
        unsafe { launch.launch(1, &b) }.unwrap();
        drop(launch);
        inputs.into_iter().for_each(|mut input| a.fill(&mut input, 0).unwrap());
        drop(gate);
        assert_eq!(a.download(&out).unwrap(), Vec::from_iter((0..16).map(|index| index * -68)));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_16_two_builders_on_a_thread_do_not_alias() {
    isolated(|| {
        let [stream] = streams();
        let (affine, number) = (function(&stream, "affine"), function(&stream, "number_blocks"));
        let x = stream.upload(&[5]).unwrap();
        let (mut y, mut numbers) = (stream.zeros::<i32>(1).unwrap(), stream.zeros::<[i64; 8]>(3).unwrap());
        let (mut first, mut second) = (affine.launch_builder(), number.launch_builder());
        first.arg(&x).arg(&mut y);
        second.arg(&mut numbers);
        first.arg(10).arg(4).arg(1u32);
        // SAFETY: these are the kernels' parameters, and there is a row for each block.
        unsafe {
            second.launch(3, &stream).unwrap();
            first.launch(1, &stream).unwrap();
            second.launch(2, &stream).unwrap();
        }
        drop((first, second));
        assert_eq!(stream.download(&y).unwrap(), [54]);
        assert_eq!(
            Vec::from_iter(stream.download(&numbers).unwrap().iter().map(|row| row[0])),
            [200, 201, 302]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_binary_is_unloaded_after_its_functions_and_their_launches() {
    isolated(|| {
        let [a, b] = streams();
        let unloads = || count(&all_calls(), "aclrtBinaryUnLoad");
        let idle = function(&a, "idle");
        let gates = [&a, &b].map(|stream| Gate::on(stream, Work::Local));
        // SAFETY: the kernel takes nothing and does nothing.
        [&a, &b].iter().for_each(|stream| unsafe { idle.launch_builder().launch(1, stream) }.unwrap());
        drop(idle);
        let [first, second] = gates;
        drop(second);
        b.synchronize().unwrap();
        assert_eq!(unloads(), 0);
        drop(first);
        a.synchronize().unwrap();
        assert_eq!(unloads(), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_graph_keeps_the_binary_that_it_captured() {
    isolated(|| {
        let [stream] = streams();
        let (affine, mut x) = (function(&stream, "affine"), stream.zeros::<i32>(1).unwrap());
        let mut out = stream.zeros::<i32>(1).unwrap();
        // SAFETY: these are the kernel's parameters, and both buffers have one element.
        let launch = || unsafe {
            affine.launch_builder().arg(&x).arg(&mut out).arg(3).arg(1).arg(1u32).launch(1, &stream)
        };
        let graph = stream.capture(launch).unwrap();
        drop(affine);
        for value in [5, 6] {
            stream.fill(&mut x, value).unwrap();
            graph.replay(&stream).unwrap();
            assert_eq!(stream.download(&out).unwrap(), [3 * value + 1]);
        }
        assert_eq!(count(&all_calls(), "aclrtBinaryUnLoad"), 0);
        drop(graph);
        stream.synchronize().unwrap();
        assert_eq!(count(&all_calls(), "aclrtBinaryUnLoad"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn each_step_works_on_a_new_thread_and_with_another_device_current() {
    fn elsewhere<R: Send>(other: Option<&Device>, step: impl FnOnce() -> R + Send) -> R {
        let run = || match other {
            Some(other) => other.with_current(|| Ok(step())).unwrap(),
            None => step(),
        };
        thread::scope(|scope| scope.spawn(run).join().unwrap())
    }
    isolated(|| {
        for other in [None, Some(&Device::new(1).unwrap())] {
            let [stream] = streams();
            let copy = image().to_vec();
            let binary = elsewhere(other, || Binary::from_bytes(stream.device(), &copy, Arch::Vec).unwrap());
            drop(copy);
            let affine = elsewhere(other, move || binary.function("affine").unwrap());
            let out = elsewhere(other, || run_affine(&affine, &stream));
            assert_eq!(stream.download(&out).unwrap(), [4, 7]);
            drop((stream, out));
            elsewhere(other, move || drop(affine));
        }
        assert_eq!(count(&all_calls(), "aclrtBinaryUnLoad"), 2);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_file_loads_by_a_relative_path_and_with_its_description() {
    isolated(|| {
        let ([stream], dir) = (streams(), tempfile::tempdir().unwrap());
        env::set_current_dir(&dir).unwrap();
        for loader in ["aclrtBinaryLoadFromData", "aclrtBinaryLoadFromFile"] {
            fs::write("é k.o", image()).unwrap();
            let binary = Binary::from_file(stream.device(), "é k.o", Arch::Vec).unwrap();
            fs::remove_file("é k.o").unwrap();
            assert_eq!(count(&all_calls(), loader), 1);
            assert_eq!(
                stream.download(&run_affine(&binary.function("affine").unwrap(), &stream)).unwrap(),
                [4, 7]
            );
            fs::write("é k.json", r#"{"magic": "RT_DEV_BINARY_MAGIC_ELF_AIVEC"}"#).unwrap();
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn what_is_no_binary_or_no_kernel_says_so() {
    isolated(|| {
        let (device, invalid) = (Device::new(0).unwrap(), ErrorKind::InvalidArgument);
        let load = |image: &[u8]| Binary::from_bytes(&device, image, Arch::Vec);
        fails(load(b""), invalid, "it is empty");
        fails(load(&[0xA5; 4096]), invalid, "not an ELF file");
        for length in [3, 63, 64, image().len() / 2, image().len() - 1] {
            fails(load(&image()[..length]), invalid, "truncated");
        }
        let stand_in = b"ascend-build did not compile this device binary: no toolkit was found";
        fails(load(stand_in), ErrorKind::NotInstalled, "At build time: no toolkit was found");
        let dir = tempfile::tempdir().unwrap();
        for (path, problem) in [
            (dir.path().join("absent.o"), "absent.o: No such file"),
            (dir.path().join("a\0b"), "NUL"),
            (dir.path().into(), "not a regular file"),
            (env::current_exe().unwrap(), "code for a CPU"),
        ] {
            fails(Binary::from_file(&device, path, Arch::Vec), invalid, problem);
        }
        assert!(!all_calls().iter().any(|call| call.starts_with("aclrtBinaryLoad")));

        let binary = load(image()).unwrap();
        assert_eq!(fails(binary.function("afine"), invalid, "\"affine\"").code(), Some(107000));
        fails(binary.function("mangled"), invalid, "[\"_Z7mangledPh\"");
        fails(binary.function("idle\0"), invalid, "NUL");
        fails(binary.function(""), invalid, "no kernel \"\"");
        assert_eq!(binary.function("_Z7mangledPh").unwrap().name(), "_Z7mangledPh");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_launch_beyond_the_limits_queues_nothing_and_poisons_nothing() {
    isolated(|| {
        let ([stream], invalid) = (streams(), ErrorKind::InvalidArgument);
        let far = Device::new(1).unwrap().stream().unwrap();
        let (idle, elsewhere) = (function(&stream, "idle"), far.zeros::<u8>(1).unwrap());
        let (mut many, mut large) = (idle.launch_builder(), idle.launch_builder());
        (0..130).for_each(|value| _ = many.arg(value));
        (0..16).for_each(|_| _ = large.arg([0u8; 4096]));
        // SAFETY: none of these queues anything.
        unsafe {
            fails(idle.launch_builder().launch(0, &stream), invalid, "1 to 65535 blocks, not 0");
            fails(idle.launch_builder().launch(65536, &stream), invalid, "not 65536");
            fails(many.launch(1, &stream), invalid, "number 129 of kernel `idle` is more than the 128");
            fails(
                large.arg(0u8).launch(1, &stream),
                invalid,
                "number 17 of kernel `idle` ends beyond the 64 KiB",
            );
            fails(idle.launch_builder().arg(()).launch(1, &stream), invalid, "has no bytes");
            fails(idle.launch_builder().arg(0u128).launch(1, &stream), invalid, "aligned to more than 8");
            fails(
                idle.launch_builder().arg(&elsewhere).launch(1, &stream),
                invalid,
                "a buffer is of device 1",
            );
            fails(idle.launch_builder().launch(1, &far), invalid, "binary is of device 0");
        }
        assert_eq!(count(&all_calls(), "aclrtKernelArgsInit"), 0);
        stream.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_fault_is_reported_by_the_stream() {
    isolated(|| {
        let [stream] = streams();
        // SAFETY: the kernel takes nothing and touches nothing.
        unsafe { function(&stream, "trap").launch_builder().launch(2, &stream) }.unwrap();
        fails(stream.synchronize(), ErrorKind::Fault, "507035");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_ordinary_launch_allocates_nothing() {
    isolated(|| {
        let [stream] = streams();
        let (affine, x) = (function(&stream, "affine"), stream.upload(&[1]).unwrap());
        let mut out = stream.zeros::<i32>(1).unwrap();
        let allocations_so_far = [(); 20].map(|()| {
            // SAFETY: these are the kernel's parameters, and both buffers have one element.
            unsafe {
                affine.launch_builder().arg(&x).arg(&mut out).arg(3).arg(1).arg(1u32).launch(1, &stream)
            }
            .unwrap();
            allocations()
        });
        assert!(
            allocations_so_far[0] > 0 && allocations_so_far[0] == allocations_so_far[19],
            "{allocations_so_far:?}"
        );
    });
}

#[test]
#[cfg(not(ascend_toolkit))]
fn with_no_toolkit_the_binary_holds_the_reason() {
    assert!(image().starts_with(b"ascend-build did not compile this device binary: "));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_description_that_the_runtime_would_miss_is_an_error() {
    isolated(|| {
        let (device, dir) = (Device::new(0).unwrap(), tempfile::tempdir().unwrap());
        env::set_current_dir(&dir).unwrap();
        let load = |path| Binary::from_file(&device, path, Arch::Vec);
        let description = r#"{"magic": "RT_DEV_BINARY_MAGIC_ELF_AIVEC"}"#;
        for (link, target) in [("a.o", "blob"), ("b.o", "real.o")] {
            fs::write(target, image()).and_then(|()| std::os::unix::fs::symlink(target, link)).unwrap();
            load(link).unwrap();
        }
        for (name, text) in [("a.json", description), ("b.json", description), ("real.json", "{}")] {
            fs::write(name, text).unwrap();
        }
        fails(load("a.o"), ErrorKind::InvalidArgument, r#"would miss its description "a.json""#);
        fails(load("b.o"), ErrorKind::InvalidArgument, r#"would miss its description "b.json""#);
        fs::rename("a.json", "blob.json").unwrap();
        fails(load("blob"), ErrorKind::InvalidArgument, r#"would miss its description "blob.json""#);
        fs::write("real.json", description).unwrap();
        assert_eq!(count(&calls_of(|| load("b.o").unwrap()), "aclrtBinaryLoadFromFile"), 1);
    });
}
