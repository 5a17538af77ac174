//! Memory that is shared between processes.

use crate::support::*;
use acl::ipc::{self, Importers, Key, ProcessId};
use acl::{Device, DeviceBuffer, ErrorKind, Work};
use hccl::World;
use std::thread;

/// Rank 0's key, on every rank.
fn spread(world: &World, key: Option<&Key>) -> Key {
    let mut bytes = key.map_or([0; Key::BYTES], Key::to_bytes);
    world.broadcast(&mut bytes, 0).unwrap();
    Key::from_bytes(&bytes).unwrap()
}

/// Rank 0 exports a buffer, and the others import it.
///
/// # Safety
///
/// As for [`ipc::import`].
unsafe fn share(world: &World, device: &Device, len: usize) -> (DeviceBuffer<i32>, Key) {
    if world.rank() == 0 {
        let (buffer, key) = ipc::export(device, len, Importers::Any).unwrap();
        return (buffer, spread(world, Some(&key)));
    }
    let key = spread(world, None);
    // SAFETY: the caller's condition.
    (unsafe { ipc::import(device, &key) }.unwrap(), key)
}

/// Drops the importers' buffers, and then the exporter's.
fn close(world: &World, buffer: impl Sized) {
    let exported = (world.rank() == 0).then_some(buffer);
    world.barrier().unwrap();
    drop(exported);
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_20_two_processes_write_one_buffer_and_close_it_in_order() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (world, [stream]) = (World::from_env().unwrap(), streams());
        for len in [3, 1024, 600_000] {
            // SAFETY: the ranks take turns, and the importer closes first.
            let (mut shared, key) = unsafe { share(&world, stream.device(), len) };
            assert_eq!((shared.len(), key.size_in_bytes()), (len, 4 * len));
            assert_eq!(stream.download(&shared).unwrap(), vec![0; len]);
            for writer in 0..2 {
                world.barrier().unwrap();
                if world.rank() == writer {
                    let addend = stream.filled(len, 10 + writer as i32).unwrap();
                    acl::nn::add(&stream.duplicate(&shared).unwrap(), &addend, 1, &mut shared, &stream)
                        .unwrap();
                    stream.synchronize().unwrap();
                }
            }
            world.barrier().unwrap();
            assert_eq!(stream.download(&shared).unwrap(), vec![21; len]);
            close(&world, shared);
        }
        let calls = all_calls();
        assert_eq!(count(&calls, "aclrtIpcMemClose"), 3);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_busy_import_is_closed_when_its_work_is_done_and_opens_once() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (world, [stream]) = (World::from_env().unwrap(), streams());
        let device = stream.device();
        // SAFETY: the exporter waits at the barrier until the importer has closed.
        let (mut shared, key) = unsafe { share(&world, device, 3) };
        // SAFETY: as above.
        let again = || unsafe { ipc::import::<u8>(device, &key) };
        fails(again(), ErrorKind::InvalidArgument, "open already");
        if world.rank() == 0 {
            world.barrier().unwrap();
            return assert_eq!(stream.download(&shared).unwrap(), [-1; 3]);
        }
        let gate = Gate::on(&stream, Work::Local);
        stream.fill(&mut shared, -1).unwrap();
        assert_eq!(count(&calls_of(|| drop(shared)), "aclrtIpcMemClose"), 0);
        fails(again(), ErrorKind::InvalidArgument, "work queued");
        drop(gate);
        stream.synchronize().unwrap();
        // SAFETY: as above.
        fails(unsafe { ipc::import::<u64>(device, &key) }, ErrorKind::InvalidArgument, "12 bytes");
        assert_eq!(stream.download(&again().unwrap()).unwrap(), [255; 12]);
        world.barrier().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn only_listed_processes_import_and_only_while_the_exporter_holds_the_buffer() {
    Run { ranks: 3, ..Run::default() }.go(|| {
        let (world, device) = (World::from_env().unwrap(), Device::new(0).unwrap());
        let ids = world.all_gather(&[ProcessId::current(&device).unwrap().as_raw()]).unwrap();
        let allowed = [ids[0], ids[1], ids[1]].map(ProcessId::from_raw);
        let exported =
            (world.rank() == 0).then(|| ipc::export::<u8>(&device, 5, Importers::Only(&allowed)).unwrap());
        let key = spread(&world, exported.as_ref().map(|(_, key)| key));
        // SAFETY: the memory is not used, and the importer closes first.
        let import = || unsafe { ipc::import::<u8>(&device, &key) };
        match world.rank() {
            1 => assert_eq!(import().unwrap().len(), 5),
            2 => drop(fails(import(), ErrorKind::InvalidArgument, "allow this process")),
            _ => {}
        }
        close(&world, exported);
        world.barrier().unwrap();
        fails(import(), ErrorKind::InvalidArgument, "still hold the buffer");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn another_device_reaches_the_memory_by_device_copies() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let world = World::from_env().unwrap();
        let stream = world.device().unwrap().stream().unwrap();
        // SAFETY: the ranks take turns, and the importer closes first.
        let (mut shared, _) = unsafe { share(&world, stream.device(), 2) };
        if world.rank() == 1 {
            fails(stream.download(&shared), ErrorKind::Unsupported, "aclrtMemcpy");
            stream.copy(&stream.upload(&[4, 5]).unwrap(), &mut shared).unwrap();
            stream.synchronize().unwrap();
        }
        world.barrier().unwrap();
        assert_eq!(stream.download(&stream.duplicate(&shared).unwrap()).unwrap(), [4, 5]);
        close(&world, shared);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_export_is_uncached_refuses_bad_input_and_works_on_a_new_thread() {
    isolated(|| {
        let (device, _current) = (Device::new(1).unwrap(), Device::new(0).unwrap());
        let free = device.memory().unwrap().free;
        let export = || ipc::export::<u16>(&device, 0, Importers::Only(&[])).unwrap();
        let (empty, key) = thread::scope(|scope| scope.spawn(export).join().unwrap());
        assert_eq!((empty.as_raw().addr() % 4096, key.physical_id()), (0, device.physical_id().unwrap()));
        thread::spawn(|| drop(empty)).join().unwrap();

        fails(ipc::export::<()>(&device, 1, Importers::Any), ErrorKind::InvalidArgument, "no size");
        fails(
            ipc::export::<u16>(&device, usize::MAX, Importers::Any),
            ErrorKind::InvalidArgument,
            "overflow",
        );
        fails(
            ipc::export::<u8>(&device, isize::MAX as usize, Importers::Any),
            ErrorKind::OutOfMemory,
            "allocate",
        );
        let zero = [ProcessId::from_raw(0)];
        let nobody = Importers::Only(&zero);
        fails(ipc::export::<u8>(&device, 1, nobody), ErrorKind::InvalidArgument, "0 is not the id");
        needs(Need::Figures);
        assert_eq!(device.memory().unwrap().free, free);
    });
}
