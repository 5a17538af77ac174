//! Threads that share only a device do not meet.

use crate::streams;
use checked_acl::__private::locks_of;
use checked_acl::{Result, Stream, Use, Work};
use model::explore;
use model::sync::thread;
use std::collections::BTreeSet;

#[test]
fn eight_threads_that_copy_and_launch_on_their_own_streams_share_no_lock() {
    explore(|| -> Result<()> {
        let streams = streams::<8>()?;
        // They outlive all the threads, so no lock's address is used twice.
        let mut buffers = streams.each_ref().map(|stream| [(); 2].map(|()| stream.zeros::<u8>(8).unwrap()));
        let taken = thread::scope(|scope| {
            let threads = streams.iter().zip(&mut buffers).map(|(stream, [x, out]): (&Stream, _)| {
                scope.spawn(move || {
                    locks_of(|| {
                        stream.copy(x, out).unwrap();
                        // SAFETY: nothing is queued. A launch is this, with its launcher as the closure.
                        unsafe { stream.with_raw(&[Use::read(x), Use::write(out)], Work::Local, |_| Ok(())) }
                            .unwrap();
                    })
                })
            });
            Vec::from_iter(
                Vec::from_iter(threads).into_iter().map(|thread| BTreeSet::from_iter(thread.join().unwrap())),
            )
        });
        // The stream's, and each buffer's.
        assert!(taken.iter().all(|locks| locks.len() == 3), "{taken:?}");
        assert_eq!(BTreeSet::from_iter(taken.iter().flatten()).len(), 8 * 3);
        Ok(())
    });
}
