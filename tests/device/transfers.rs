//! Pinned memory, 2D copies, casts and staged uploads.

use crate::support::*;
use acl::{Device, ErrorKind, Rect, Work};
use ascend_sim::Release;
use proptest::prelude::*;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::{mem, ptr, slice, thread};

const MIB: usize = 1 << 20;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_the_host_waits_for_the_copies_in_its_way_and_no_others() {
    isolated(|| {
        let [a, b] = streams();
        let (mut pinned, mut x) =
            (a.device().pinned_from(&[1, 2, 3, 4]).unwrap(), a.upload(&[0; 2]).unwrap());
        let gate = Gate::on(&a, Work::Local);
        let (mut front, mut back) = pinned.split_at_mut(2).unwrap();
        a.copy(&front, &mut x).unwrap();
        assert_eq!(front.read().unwrap(), [1, 2], "reading beside a reader");
        back.write().unwrap()[0] = 5;
        b.copy(&x, &mut back).unwrap();
        let _later = [&a, &b].map(|stream| Gate::on(stream, Work::Local));
        thread::scope(|scope| {
            let writer = scope.spawn(|| front.write().unwrap().fill(9));
            let reader = scope.spawn(|| back.to_vec().unwrap());
            thread::sleep(MOMENT);
            assert!(!writer.is_finished() && !reader.is_finished());
            drop(gate);
            assert_eq!(reader.join().unwrap(), [1, 2]);
        });
        assert_eq!(pinned.read().unwrap(), [9, 9, 1, 2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_3_pinned_memory_outlives_its_copies_whatever_is_forgotten() {
    isolated(|| {
        may_leak();
        let [stream] = streams();
        let gate = Gate::on(&stream, Work::Local);
        let (source, mut target) =
            (stream.device().pinned_from(&[7u8]).unwrap(), stream.device().pinned(1).unwrap());
        let x = stream.duplicate(&source).unwrap();
        stream.copy(&x, &mut target).unwrap();
        mem::forget(stream.finished());
        drop((source, target));
        assert_eq!((unfreed(stream.device()), count(&all_calls(), "aclrtFreeHost")), (0, 0));
        drop(gate);
        assert_eq!(stream.download(&x).unwrap(), [7]);
        assert_eq!(count(&all_calls(), "aclrtFreeHost"), 2);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn pinned_memory_is_zeroed_aligned_and_works_with_any_device() {
    #[derive(Clone, Copy)]
    #[repr(C, align(8192))]
    struct Page([u8; 8192]);
    // SAFETY: it is only bytes, with no padding.
    unsafe impl acl::bytemuck::Zeroable for Page {}
    // SAFETY: as above.
    unsafe impl acl::Pod for Page {}

    isolated(|| {
        let ([near], far) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let device = near.device();
        let pages = device.pinned::<Page>(2).unwrap();
        assert!(pages.as_raw().is_aligned() && pages.read().unwrap()[1].0 == [0; 8192]);

        let mut host = device.pinned::<i32>(2).unwrap();
        far.copy(&far.filled(2, 6).unwrap(), &mut host).unwrap();
        assert_eq!(near.download(&near.duplicate(&host).unwrap()).unwrap(), [6, 6]);
        fails(
            near.copy(&device.pinned(2).unwrap(), &mut host),
            ErrorKind::InvalidArgument,
            "both sides are pinned",
        );
        fails(host.copy_from_slice(&[1]), ErrorKind::InvalidArgument, "2 elements and the slice 1");
        fails(host.copy_to_slice(&mut [1; 3]), ErrorKind::InvalidArgument, "2 elements and the slice 3");
        fails(device.pinned::<u8>(1 << 60), ErrorKind::OutOfMemory, "cannot pin");
        fails(device.pinned::<u64>(usize::MAX), ErrorKind::InvalidArgument, "overflow");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_cast_keeps_the_bytes_and_checks_size_and_alignment() {
    isolated(|| {
        let [stream] = streams();
        let mut bytes = stream.zeros::<u8>(12).unwrap();
        stream.fill(&mut bytes.slice_mut(4..).unwrap().cast_mut().unwrap(), 1.5f32).unwrap();
        assert_eq!(stream.download(&bytes.cast::<u32>().unwrap()).unwrap(), [0, 0x3FC0_0000, 0x3FC0_0000]);
        fails(bytes.cast::<u64>(), ErrorKind::InvalidArgument, "12 bytes are no whole number of u64");
        fails(bytes.cast::<()>(), ErrorKind::InvalidArgument, "no whole number");
        fails(bytes.slice(1..5).unwrap().cast::<u32>(), ErrorKind::InvalidArgument, "byte 1");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_2d_copy_matches_the_host_or_is_refused() {
    isolated(|| {
        let [stream] = streams();
        let source: Vec<u16> = (1..=40).collect();
        let (x, pinned) = (stream.upload(&source).unwrap(), stream.device().pinned_from(&source).unwrap());
        let size = || prop_oneof![9 => 0..9usize, 1 => Just(usize::MAX)];
        let test = |(rows, columns, from, to, way): (usize, usize, usize, usize, u8)| {
            let rect = Rect::new(rows, columns).source_pitch(from).target_pitch(to);
            let (mut y, mut host) = (stream.zeros(40).unwrap(), stream.device().pinned(40).unwrap());
            let result = match way {
                0 => stream.copy_2d(&x, &mut y, rect).and_then(|()| stream.download(&y)),
                1 => stream.copy_2d(&pinned, &mut y, rect).and_then(|()| stream.download(&y)),
                _ => stream.copy_2d(&x, &mut host, rect).and_then(|()| host.to_vec()),
            };
            let (mut expected, mut fits) = (vec![0; 40], from >= columns && to >= columns);
            for (row, column) in
                (0..rows.min(41)).flat_map(|row| (0..columns.min(41)).map(move |at| (row, at)))
            {
                let [from, to] = [from, to].map(|pitch| pitch.saturating_mul(row).saturating_add(column));
                match source.get(from).zip(expected.get_mut(to)) {
                    Some((from, to)) => *to = *from,
                    None => fits = false,
                }
            }
            prop_assert_eq!(
                result.map_err(|e| e.kind()),
                fits.then_some(expected).ok_or(ErrorKind::InvalidArgument)
            );
            Ok(())
        };
        runner(600, 3).run(&(size(), size(), size(), size(), 0..3u8), test).unwrap();
        assert!(count(&all_calls(), "aclrtMemcpy2dAsync") > 30);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_2d_copy_may_be_larger_than_the_vendor_takes_at_once() {
    isolated(|| {
        let [stream] = streams();
        for (rows, columns) in [(2, 5_000_001), (5_242_883, 1)] {
            let x = stream.filled(rows * columns, 1u8).unwrap();
            let mut y = stream.zeros(rows * (columns + 1)).unwrap();
            stream.copy_2d(&x, &mut y, Rect::new(rows, columns).target_pitch(columns + 1)).unwrap();
            let row = [vec![1; columns], vec![0]].concat();
            assert!(stream.download(&y).unwrap() == row.repeat(rows));
        }
    });
}

/// The most pinned allocations that were alive at once.
fn most_pinned(calls: &[String]) -> i32 {
    let change = |call: &String| i32::from(call == "aclrtMallocHost") - i32::from(call == "aclrtFreeHost");
    calls.iter().map(change).fold((0, 0), |(live, most), change| (live + change, most.max(live + change))).1
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_mapped_file_is_uploaded_in_bounded_memory() {
    isolated(|| {
        let [stream] = streams();
        let page: Vec<u8> = (0..4099u32).map(|at| (at * 7 % 251) as u8).collect();
        let (expected, mut file) = (page.repeat(70 * MIB / page.len()), tempfile::tempfile().unwrap());
        file.write_all(&expected).unwrap();
        // SAFETY: the file is ours and that long, and the mapping lasts as long as the process.
        let mapped = unsafe {
            let start = libc::mmap(
                ptr::null_mut(),
                expected.len(),
                libc::PROT_READ,
                libc::MAP_SHARED,
                file.as_raw_fd(),
                0,
            );
            assert_ne!(start, libc::MAP_FAILED);
            slice::from_raw_parts(start.cast::<u8>(), expected.len())
        };
        let on_idle = stream.upload(mapped).unwrap();
        stream.synchronize().unwrap();

        let gate = Gate::on(&stream, Work::Local);
        let (beside_busy, mut behind_busy) =
            (stream.upload(mapped).unwrap(), stream.zeros(mapped.len()).unwrap());
        thread::scope(|scope| {
            let upload = scope.spawn(|| stream.upload_into(mapped, &mut behind_busy).unwrap());
            thread::sleep(5 * MOMENT);
            assert!(!upload.is_finished());
            drop(gate);
        });
        assert!([on_idle, beside_busy, behind_busy].iter().all(|x| stream.download(x).unwrap() == expected));
        // Pieces of 4 MiB: four on the stream, and one for the shorter last piece.
        assert!(most_pinned(&all_calls()) <= 5);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn small_uploads_reuse_their_staging() {
    isolated(|| {
        let [stream] = streams();
        let mut x = stream.zeros(1).unwrap();
        for step in 0..200 {
            stream.fill(&mut x, 0).unwrap();
            stream.upload_into(&[step], &mut x).unwrap();
            assert_eq!(stream.download(&x).unwrap(), [step]);
        }
        assert_eq!(count(&all_calls(), "aclrtMallocHost"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_2d_copy_within_a_device_works_where_the_vendor_has_none() {
    Run { machine: Some(this_pair().release(Release::V8_5)), ..Run::default() }.go(|| {
        let [stream] = streams();
        let (x, mut y) = (stream.upload(&[1, 2, 3, 4]).unwrap(), stream.zeros(5).unwrap());
        stream.copy_2d(&x, &mut y, Rect::new(2, 2).target_pitch(3)).unwrap();
        assert_eq!(stream.download(&y).unwrap(), [1, 2, 0, 3, 4]);
    });
}
