//! Streams that share memory are ordered, and never so that they wait for ever.

use crate::{queue, streams, together};
use checked_acl::{Device, Result, Use, Work};
use model::explore;

#[test]
fn two_streams_that_wait_for_each_other_at_once() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let (mut x, mut y) = (a.zeros::<u8>(8)?, b.zeros::<u8>(8)?);
        together([&mut || [&b, &a, &b].iter().try_for_each(|stream| stream.fill(&mut x, 1)), &mut || {
            [&a, &b, &a].iter().try_for_each(|stream| stream.fill(&mut y, 2))
        }]);
        Ok(())
    });
}

#[test]
fn a_writer_comes_after_the_readers_of_all_threads() {
    explore(|| -> Result<()> {
        let [a, b, c] = streams()?;
        let mut x = c.zeros::<u8>(8)?;
        together([&mut || a.duplicate(&x).map(drop), &mut || b.duplicate(&x).map(drop), &mut || {
            c.join(&a).and_then(|()| b.join(&c))
        }]);
        c.fill(&mut x, 1)
    });
}

#[test]
fn a_synchronize_advances_only_to_what_it_read() {
    explore(|| -> Result<()> {
        let [a] = streams()?;
        let mut x = a.zeros::<u8>(8)?;
        together([
            // An upload to a buffer that counts as idle is a blocking copy.
            &mut || (0..3).try_for_each(|_| a.fill(&mut x, 1).and_then(|()| a.upload_into(&[2; 8], &mut x))),
            &mut || (0..3).try_for_each(|_| a.synchronize()),
        ]);
        Ok(())
    });
}

#[test]
fn a_download_waits_for_a_stream_that_another_thread_synchronizes() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let mut x = a.zeros::<u8>(8)?;
        together([
            &mut || (0..2).try_for_each(|_| a.fill(&mut x, 1).and_then(|()| b.download(&x).map(drop))),
            &mut || (0..3).try_for_each(|_| a.synchronize()),
        ]);
        Ok(())
    });
}

#[test]
fn a_query_advances_only_to_what_it_read() {
    explore(|| -> Result<()> {
        let [a] = streams()?;
        let mut x = a.zeros::<u8>(8)?;
        together([
            &mut || (0..4).try_for_each(|_| a.fill(&mut x, 1).and_then(|()| a.upload_into(&[2; 8], &mut x))),
            &mut || (0..8).try_for_each(|_| a.is_idle().map(drop)),
        ]);
        Ok(())
    });
}

#[test]
fn the_host_reads_pinned_memory_only_after_its_copy() {
    explore(|| -> Result<()> {
        let [a] = streams()?;
        let (x, mut host) = (a.zeros::<u8>(8)?, a.device().pinned::<u8>(8)?);
        together([
            &mut || {
                for _ in 0..3 {
                    a.copy(&x, &mut host)?;
                    model::host_access(host.read()?, false);
                }
                Ok(())
            },
            &mut || (0..3).try_for_each(|_| a.is_idle().map(drop)),
            &mut || (0..2).try_for_each(|_| a.record()?.synchronize()),
        ]);
        Ok(())
    });
}

#[test]
fn a_dependency_never_lands_behind_a_receive() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let mut x = a.zeros::<u8>(8)?;
        together([&mut || queue(&a, Work::Communicating, model::queue_receive), &mut || {
            b.fill(&mut x, 1)?;
            queue(&b, Work::Communicating, model::queue_send)
        }]);
        a.device().synchronize()
    });
}

#[test]
fn a_call_that_blocks_for_a_peer_holds_up_no_other_stream() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        let (x, peer) = (a.zeros::<u8>(8)?, model::sync::Barrier::new(2));
        let collective = |_| {
            peer.wait();
            Ok(())
        };
        // SAFETY: it queues nothing.
        together([
            &mut || unsafe { a.with_raw(&[Use::read(&x)], Work::Communicating, collective) },
            &mut || {
                b.download(&b.duplicate(&x)?)?;
                b.device().synchronize()?;
                peer.wait();
                Ok(())
            },
        ]);
        Ok(())
    });
}

#[test]
fn replays_are_ordered_with_calls_that_borrow() {
    explore(|| -> Result<()> {
        let [a, b, c] = streams()?;
        let (mut x, mut y) = (a.zeros::<u8>(8)?, a.zeros::<u8>(8)?);
        let there = a.capture(|| a.copy(&x, &mut y))?;
        let back = a.capture(|| a.copy(&y, &mut x))?;
        together([&mut || there.replay(&a), &mut || back.replay(&b), &mut || {
            c.copy(&y, &mut x)?;
            c.download(&y).map(drop)
        }]);
        Ok(())
    });
}

#[test]
fn two_devices_that_wait_for_each_other_on_the_host() {
    explore(|| -> Result<()> {
        let (a, b) = (Device::new(0)?.stream()?, Device::new(1)?.stream()?);
        let pass = |from: &checked_acl::Stream, to: &checked_acl::Stream| {
            let mut host = from.device().pinned::<u8>(8)?;
            from.copy(&from.zeros(8)?, &mut host)?;
            to.duplicate(&host).map(drop)
        };
        together([&mut || pass(&a, &b), &mut || pass(&b, &a)]);
        Ok(())
    });
}
