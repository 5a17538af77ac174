//! What a rank does.

use super::fails;
use ascend_world::{ErrorKind, World};
use std::fs;
use std::io::{self, Read};
use std::time::Duration;

pub fn collectives(world: &World, tag: usize) {
    let (rank, size) = (world.rank(), world.size());
    world.barrier().unwrap();
    assert_eq!(world.all_gather(&[[tag, rank]]).unwrap(), Vec::from_iter((0..size).map(|rank| [tag, rank])));
    assert!(world.all_gather::<u8>(&[]).unwrap().is_empty());
    for root in 0..size {
        // More than a socket's buffer.
        let mut data = vec![rank as u32; 300_000];
        world.broadcast(&mut data, root).unwrap();
        assert!(data == [root as u32; 300_000]);
    }
}

fn disagreements(world: &World) {
    let rank = world.rank();
    fails(world.all_gather(&vec![0u8; rank]), ErrorKind::Communication, "all_gather of 0 x 1 bytes");
    fails(world.broadcast(&mut [0u8], rank), ErrorKind::Communication, "from rank 0");
    fails(
        if rank == 0 { world.barrier() } else { world.broadcast(&mut [0u8], 0) },
        ErrorKind::Communication,
        "barrier",
    );
    fails(world.broadcast(&mut [0u8], 99), ErrorKind::InvalidArgument, "from rank 99");
    fails(world.all_gather(&vec![0u8; 1 << 30]), ErrorKind::InvalidArgument, "1 GiB");
    collectives(world, 0);
}

fn tcp_sockets() -> usize {
    let tables = ["tcp", "tcp6"]
        .map(|table| fs::read_to_string(format!("/proc/self/net/{table}")).unwrap_or_default())
        .concat();
    let links =
        fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
    let inodes = links.filter_map(|link| Some(link.to_str()?.strip_prefix("socket:[")?.replace(']', "")));
    inodes.filter(|inode| tables.lines().any(|line| line.split_whitespace().nth(9) == Some(inode))).count()
}

/// Returns when the test closes this rank's input.
fn dawdle() {
    assert_eq!(io::stdin().read(&mut [0]).unwrap(), 0);
}

/// A scenario is a name and, after a colon, an argument.
pub fn play(scenario: &str) {
    let (name, argument) = scenario.split_once(':').unwrap_or((scenario, "0"));
    match name {
        "local" | "tcp" => {
            // A launcher may leave a socket of its own open.
            let inherited = tcp_sockets();
            for _ in 0..2 {
                let world = World::from_env().unwrap();
                assert!(world.size() > 1);
                collectives(&world, argument.parse().unwrap());
                assert_eq!(tcp_sockets() > inherited, name == "tcp");
            }
        }
        "disagree" => disagreements(&World::from_env().unwrap()),
        "leave" => {
            let world = World::from_env().unwrap();
            if world.rank().to_string() != argument {
                fails(world.barrier(), ErrorKind::Communication, &format!("rank {argument} has exited"));
                fails(world.barrier(), ErrorKind::Poisoned, "the world is unusable");
            }
        }
        // The argument is each rank's local rank and size, and "table" if one defines the job.
        "places" => {
            let (world, words) = (World::from_env().unwrap(), Vec::from_iter(argument.split(' ')));
            assert_eq!(format!("{}/{}", world.local_rank(), world.local_size()), words[world.rank()]);
            assert_eq!(world.rank_table().is_some(), words.get(world.size()) == Some(&"table"));
            collectives(&world, 0);
        }
        "late" => {
            let world = World::from_env().unwrap();
            if world.rank().to_string() == argument {
                dawdle();
                // It has no limit, and learns that the others have left.
                assert!(world.barrier().unwrap_err().to_string().contains("gave up after"));
            } else {
                let hurried = world.with_timeout(Duration::from_millis(1500));
                fails(hurried.barrier(), ErrorKind::Timeout, &format!("rank {argument} did not call it"));
            }
            fails(world.barrier(), ErrorKind::Poisoned, "the world is unusable");
        }
        "refused" => {
            let error = World::from_env().unwrap_err();
            assert!(error.to_string().contains(argument), "{error}");
            assert_eq!(error.kind() == ErrorKind::Timeout, argument.contains("did not come"), "{error}");
            assert_eq!(World::is_scheduler(), argument == "scheduler");
        }
        "unmet" => {
            let world = World::from_env().unwrap();
            assert_eq!(world.rank_table().unwrap().size(), world.size());
            let error = world.with_timeout(Duration::from_millis(50)).barrier().unwrap_err();
            assert!(error.to_string().contains(argument), "{error}");
        }
        "no device" => {
            let world = World::from_env().unwrap();
            let error = world.device().unwrap_err();
            assert!(error.to_string().contains(argument), "{error}");
        }
        // The argument is each rank's physical card.
        "cards" => {
            let world = World::from_env().unwrap();
            let device = world.device().unwrap();
            assert_eq!(
                argument.split(' ').nth(world.rank()).unwrap(),
                device.physical_id().unwrap().to_string()
            );
            world.check_cards(&device).unwrap();
        }
        "shared" => {
            let world = World::from_env().unwrap();
            fails(world.check_cards(&world.device().unwrap()), ErrorKind::InvalidArgument, argument);
            world.barrier().unwrap();
        }
        "descriptors" => {
            let limit = libc::rlimit { rlim_cur: 32, rlim_max: 32 };
            // SAFETY: the pointer is valid.
            assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, &limit) }, 0);
            play("tcp");
        }
        #[cfg(feature = "mpi")]
        "late on MPI" => {
            use ascend_world::mpi::{self, traits::CommunicatorCollectives};
            let universe = mpi::initialize().unwrap();
            let world = World::from_env().unwrap();
            match world.rank() {
                0 => {
                    fails(world.with_timeout(Duration::from_millis(50)).barrier(), ErrorKind::Timeout, "50ms")
                }
                1 => fails(world.barrier(), ErrorKind::Communication, "rank 0 has left"),
                _ => {}
            }
            universe.world().barrier();
        }
        #[cfg(feature = "mpi")]
        "communicator" => {
            use ascend_world::mpi::{self, topology::Color, traits::Communicator};
            let universe = mpi::initialize().unwrap();
            let rank = universe.world().rank();
            let half =
                World::from_mpi(&universe.world().split_by_color(Color::with_value(rank % 2)).unwrap())
                    .unwrap();
            assert_eq!((half.rank(), half.size(), half.local_rank()), (rank as usize / 2, 2, rank as usize));
            collectives(&half, rank as usize % 2);
            let whole = World::from_env().unwrap();
            std::thread::spawn(move || {
                fails(half.barrier(), ErrorKind::Communication, "MPI_THREAD_MULTIPLE")
            })
            .join()
            .unwrap();
            drop(universe);
            fails(whole.barrier(), ErrorKind::Communication, "finalized");
        }
        _ => panic!("no scenario {scenario}"),
    }
}
