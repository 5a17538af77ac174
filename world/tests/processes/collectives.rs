//! Collectives that go wrong.

use super::*;
use ascend_world::Transport;
use std::sync::mpsc::{self, Receiver, RecvError, Sender};
use std::thread;
use std::time::Duration;

#[test]
fn ranks_that_disagree_all_get_an_error_and_can_go_on() {
    all_pass((0..3).map(|rank| start(&[], "disagree", &torchrun("disagree", rank, 3))));
}

#[test]
fn a_rank_that_exits_is_named() {
    for gone in [0, 2] {
        all_pass((0..3).map(|rank| start(&[], &format!("leave:{gone}"), &torchrun("leave", rank, 3))));
    }
}

#[test]
fn a_late_rank_is_named_and_sees_the_others_leave() {
    let jobs = [0, 2].map(|late| {
        let mut ranks =
            Vec::from_iter((0..3).map(|rank| {
                start(&[], &format!("late:{late}"), &torchrun(&format!("late{late}-"), rank, 3))
            }));
        (ranks.remove(late), ranks)
    });
    for (late, others) in jobs {
        all_pass(others);
        all_pass([late]);
    }
}

/// Claims a rank and a size, and changes what it was given.
struct Liar(usize, usize, fn(&[u8]) -> Vec<Vec<u8>>);

impl Transport for Liar {
    fn rank(&self) -> usize {
        self.0
    }

    fn size(&self) -> usize {
        self.1
    }

    fn all_gather(&mut self, message: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
        Ok(self.2(message))
    }
}

#[test]
fn a_faulty_transport_gives_errors() {
    fails(World::from_transport(Liar(1, 1, |_| vec![])), ErrorKind::InvalidArgument, "rank 1 of 1");
    fails(
        World::from_transport(Liar(0, 2, |mine| vec![mine.into()])),
        ErrorKind::Communication,
        "1 messages for 2",
    );
    fails(World::from_transport(Liar(0, 1, |_| vec![vec![0xFF]])), ErrorKind::Communication, "calls \\xff");
    let padding = Liar(0, 1, |mine| vec![[mine, &[0]].concat()]);
    fails(World::from_transport(padding), ErrorKind::Communication, "17 bytes instead of 16");
}

/// Says when it is called, and returns when it is told to.
struct Slow(Sender<()>, Receiver<()>);

impl Transport for Slow {
    fn rank(&self) -> usize {
        0
    }

    fn size(&self) -> usize {
        1
    }

    fn all_gather(&mut self, message: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
        self.0.send(()).unwrap();
        self.1.recv().unwrap();
        Ok(vec![message.to_vec()])
    }
}

fn slow_world() -> (World, Sender<()>, Receiver<()>) {
    let ((called, calls), (go, wait)) = (mpsc::channel(), mpsc::channel());
    (0..2).for_each(|_| go.send(()).unwrap());
    let world = World::from_transport(Slow(called, wait)).unwrap();
    assert_eq!(world.with_timeout(Duration::from_secs(100)).all_gather(&[7]).unwrap(), [7]);
    assert_eq!(calls.try_iter().count(), 2);
    (world, go, calls)
}

#[test]
fn a_transport_that_does_not_return_is_left_behind() {
    let (world, go, calls) = slow_world();
    fails(world.with_timeout(Duration::from_millis(10)).barrier(), ErrorKind::Timeout, "has not returned");
    fails(world.barrier(), ErrorKind::Poisoned, "gave up after 10ms");
    go.send(()).unwrap();
    assert_eq!([calls.recv(), calls.recv()], [Ok(()), Err(RecvError)]);
}

#[test]
fn the_limit_includes_the_wait_for_another_thread() {
    let (world, go, calls) = slow_world();
    thread::scope(|scope| {
        scope.spawn(|| world.barrier().unwrap());
        calls.recv().unwrap();
        fails(
            world.with_timeout(Duration::from_millis(10)).barrier(),
            ErrorKind::Timeout,
            "another thread's",
        );
        fails(world.barrier(), ErrorKind::Poisoned, "another thread's");
        go.send(()).unwrap();
    });
    assert_eq!(calls.recv(), Err(RecvError));
}

#[test]
fn a_transport_that_panics_leaves_the_world_unusable() {
    let world = slow_world().0;
    assert!(thread::scope(|scope| scope.spawn(|| world.barrier()).join()).is_err());
    fails(world.barrier(), ErrorKind::Poisoned, "the transport panicked");
}
