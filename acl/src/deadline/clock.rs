//! How much of its deadline a piece of work has used.

use std::time::{Duration, Instant};

/// Is looked at again after each [`pause`](Self::pause).
#[derive(Debug)]
pub struct Clock {
    limit: Duration,
    spent: Duration,
    last_look: Option<Instant>,
}

impl Clock {
    /// It starts at the first look.
    pub fn new(limit: Duration) -> Self {
        Self { limit, spent: Duration::ZERO, last_look: None }
    }

    /// All the time that it has.
    pub fn limit(&self) -> Duration {
        self.limit
    }

    /// The time between two looks.
    pub fn pause(&self) -> Duration {
        (self.limit / 50).clamp(Duration::from_millis(1), Duration::from_millis(100))
    }

    pub(super) fn is_running(&self) -> bool {
        self.last_look.is_some()
    }

    /// Whether the time is up.
    pub fn look(&mut self) -> bool {
        self.look_at(Instant::now())
    }

    fn look_at(&mut self, now: Instant) -> bool {
        let Some(last) = self.last_look.replace(now) else { return false };
        // After a long gap this process was stopped, most likely with its whole job.
        self.spent += (now - last).min(self.limit / 4 + self.pause());
        // One pause may have passed before the first look, and another would before the next.
        self.spent.saturating_add(2 * self.pause()) >= self.limit
    }
}

#[test]
fn the_time_is_up_within_the_limit_and_a_suspension_hardly_counts() {
    let (start, second) = (Instant::now(), Duration::from_secs(1));
    let first_up = |gap: Duration| {
        let mut clock = Clock::new(2 * second);
        let at = |look: u32| clock.pause() * look + if look > 3 { gap } else { Duration::ZERO };
        Vec::from_iter((0..100).map(at)).into_iter().find(|at| clock.look_at(start + *at)).unwrap() - gap
    };
    assert_eq!(first_up(Duration::ZERO), Duration::from_millis(1920));
    assert_eq!(first_up(100 * second), Duration::from_millis(1440));
}
