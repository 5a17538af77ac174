//! The one exchange that a world is built on.

use std::io;

/// Your own way for ranks to talk, for [`World::from_transport`](crate::World::from_transport).
///
/// Here the ranks are threads that meet in shared memory:
///
/// ```
/// use ascend_world::{Transport, World};
/// use std::sync::{Arc, Barrier, Mutex};
///
/// struct Threads(usize, Arc<(Barrier, Mutex<Vec<Vec<u8>>>)>);
///
/// impl Transport for Threads {
///     fn rank(&self) -> usize {
///         self.0
///     }
///
///     fn size(&self) -> usize {
///         2
///     }
///
///     fn all_gather(&mut self, message: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
///         let (barrier, board) = &*self.1;
///         board.lock().unwrap()[self.0] = message.to_vec();
///         barrier.wait();
///         let all = board.lock().unwrap().clone();
///         barrier.wait();
///         Ok(all)
///     }
/// }
///
/// let shared = Arc::new((Barrier::new(2), Mutex::new(vec![vec![]; 2])));
/// std::thread::scope(|scope| {
///     for rank in 0..2 {
///         let transport = Threads(rank, shared.clone());
///         scope.spawn(move || {
///             let world = World::from_transport(transport).unwrap();
///             assert_eq!(world.all_gather(&[10 * rank]).unwrap(), [0, 10]);
///         });
///     }
/// });
/// ```
pub trait Transport: Send + 'static {
    /// This member's number, below [`size`](Self::size).
    fn rank(&self) -> usize;

    /// The number of members, at most 65,536.
    fn size(&self) -> usize;

    /// Waits until every rank has called, and returns all their messages in rank order.
    ///
    /// The messages may differ in length. After an error the world makes no further call.
    ///
    /// Under [`World::with_timeout`](crate::World::with_timeout) the call is made on a thread of its own. If it
    /// has not returned in time it is left to run, and the transport is dropped when it does return. Only then
    /// can the other ranks see this one leave.
    fn all_gather(&mut self, message: &[u8]) -> io::Result<Vec<Vec<u8>>>;
}
