//! Finds kinds of lock that are taken in both orders, though no schedule that was tried deadlocks on them.

use std::cell::RefCell;

type Kind = &'static str;

/// The one kind that nests: a live stream's sources are held while a destroyed one's are read, and never the reverse.
const NESTS: &str = "::Sources<";

thread_local! {
    /// By thread.
    static HELD: RefCell<Vec<(usize, Kind)>> = const { RefCell::new(Vec::new()) };
    /// The second was waited for under the first, in any schedule so far.
    static ORDER: RefCell<Vec<(Kind, Kind)>> = const { RefCell::new(Vec::new()) };
}

/// A chain of kinds, each of which has been waited for under the next.
fn chain(order: &[(Kind, Kind)], from: Kind, to: Kind) -> Option<Vec<Kind>> {
    let mut next = order.iter().filter(|(outer, _)| *outer == from);
    let mut rest = if from == to { Vec::new() } else { next.find_map(|(_, inner)| chain(order, inner, to))? };
    rest.push(from);
    Some(rest)
}

#[derive(Debug)]
pub struct Held(usize, Kind);

impl Held {
    /// For a lock that was only tried, which cannot deadlock.
    pub fn new(kind: Kind) -> Self {
        let thread = shuttle::current::me().into();
        HELD.with_borrow_mut(|held| held.push((thread, kind)));
        Self(thread, kind)
    }

    pub fn waiting_for(kind: Kind) -> Self {
        let thread = usize::from(shuttle::current::me());
        HELD.with_borrow(|held| {
            for &(_, outer) in held.iter().filter(|(holder, _)| *holder == thread) {
                ORDER.with_borrow_mut(|order| {
                    if order.contains(&(outer, kind)) || outer == kind && kind.contains(NESTS) {
                        return;
                    }
                    if let Some(chain) = chain(order, kind, outer) {
                        panic!("lock order: {kind} is taken under {}", chain.join(", which is taken under "));
                    }
                    order.push((outer, kind));
                });
            }
        });
        Self::new(kind)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.with_borrow_mut(|held| {
            held.iter().rposition(|one| *one == (self.0, self.1)).map(|at| held.remove(at))
        });
    }
}
