//! Meetings that fail, and uninvited callers.

use super::*;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

/// A job that meets at a port of its own on loopback.
struct Venue(String);

impl Venue {
    fn new() -> Self {
        Self(format!("127.0.0.1:{}", free_port()))
    }

    fn rank(&self, job: &str, rank: usize, size: usize) -> String {
        format!("{} ASCEND_WORLD_ADDR={}", torchrun(job, rank, size), self.0)
    }

    /// Waits for rank 0 to listen.
    fn call(&self) -> TcpStream {
        let attempt =
            |_| TcpStream::connect(&self.0).inspect_err(|_| thread::sleep(Duration::from_millis(10))).ok();
        (0..6000).find_map(attempt).unwrap()
    }
}

#[test]
fn uninvited_callers_do_not_disturb_a_meeting() {
    // The second rank 0 runs out of open files.
    for (scenario, crowd) in [("tcp", 300), ("descriptors", 60)] {
        let venue = Venue::new();
        let root = start(&[], scenario, &venue.rank("ours", 0, 2));
        let mut callers = Vec::from_iter((0..crowd).map(|_| venue.call()));
        // It is dropped to make room.
        assert_eq!(callers[0].read(&mut [0]).unwrap(), 0);
        all_pass([start(&[], "refused:another job listens there", &venue.rank("theirs", 1, 2))]);
        let frame = |length: u32, body: &[u8]| [&[0], &length.to_le_bytes()[..], body].concat();
        let unframed = [vec![0xFF; 100], b"GET / HTTP/1.1\r\n\r\n".into()];
        for garbage in
            unframed.into_iter().chain([frame(1 << 30, b""), frame(8, b"ascend/2"), frame(32, &[7; 32])])
        {
            let mut caller = venue.call();
            caller.write_all(&garbage).unwrap();
            assert_eq!(caller.read(&mut [0]).unwrap_or(0), 0);
        }
        // A greeting that comes byte by byte, and never ends.
        callers.push(venue.call());
        for byte in frame(32, b"ascend/2") {
            callers[crowd].write_all(&[byte]).unwrap();
            thread::sleep(Duration::from_millis(1));
        }
        all_pass([start(&[], "tcp", &venue.rank("ours", 1, 2)), root]);
    }
}

#[test]
fn a_rank_that_is_hung_up_on_calls_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let venue = Venue(listener.local_addr().unwrap().to_string());
    let rank = start(&[], "refused:something else listens there", &venue.rank("again", 1, 2));
    drop(listener.accept().unwrap());
    let mut second = listener.accept().unwrap().0;
    second.write_all(b"SSH-2.0\r\n").unwrap();
    all_pass([rank]);
}

#[test]
fn a_port_that_is_taken_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let venue = Venue(listener.local_addr().unwrap().to_string());
    let hurried = |rank| venue.rank("taken", rank, 2) + " ASCEND_WORLD_TIMEOUT=0.05";
    all_pass([
        start(&[], &format!("refused:at {}: rank 0 cannot listen", venue.0), &hurried(0)),
        start(&[], "refused:rank 0 did not come within 50ms", &hurried(1)),
    ]);
}

#[test]
fn every_rank_that_came_names_the_absent() {
    let words = "refused:ranks 2-4 did not come within 1.5s";
    let rank = |rank| torchrun("absent", rank, 6);
    all_pass([rank(1), rank(5), rank(0) + " ASCEND_WORLD_TIMEOUT=1.5"].map(|rank| start(&[], words, &rank)));
}

#[test]
fn a_rank_whose_time_is_up_first_names_the_absent_and_may_come_again() {
    let venue = Venue::new();
    let root = start(&[], "refused:rank 1 has exited", &venue.rank("first", 0, 3));
    venue.call();
    let hurried = venue.rank("first", 1, 3) + " ASCEND_WORLD_TIMEOUT=1.5";
    for _ in 0..2 {
        all_pass([start(&[], "refused:rank 2 did not come within 1.5s", &hurried)]);
    }
    all_pass([start(&[], "refused:rank 1 has exited", &venue.rank("first", 2, 3)), root]);
}

#[test]
fn a_meeting_that_fails_says_why() {
    let limited = |job, rank, seconds| format!("{} ASCEND_WORLD_TIMEOUT={seconds}", torchrun(job, rank, 3));
    all_pass([
        start(&[], "refused:rank 0 did not come within 50ms", &limited("rootless", 1, "0.05")),
        start(&[], "refused:ASCEND_WORLD_TIMEOUT is \"soon\"", &limited("bad", 0, "soon")),
    ]);
    all_pass(
        [0, 1, 1].map(|rank| start(&[], "refused:two processes are rank 1", &torchrun("twins", rank, 3))),
    );
    all_pass([0, 0].map(|rank| start(&[], "refused:two processes are rank 0", &torchrun("roots", rank, 2))));
    let words = "refused:rank 1 expects 3 ranks, and rank 0 expects 2";
    all_pass([(0, 2), (1, 3)].map(|(rank, size)| start(&[], words, &torchrun("sizes", rank, size))));
}
