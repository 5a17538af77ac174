//! The two barriers of a team. Both count in the team's counter and signal in its part of the sync pool,
//! which each PE finds by its own index for the team.

use super::signal::{self, SET};
use super::{Launcher, complain, fault, operand, posted, use_alone};
use crate::memory::Region;
use crate::order::{Step, Use, mail};
use crate::shmem::{self, Engine, SYNC_ARRAY_BYTES, SYNC_COUNTER_BYTES, State, Team, V1_0, V1_3};
use crate::status::Status;
use std::sync::atomic::Ordering::SeqCst;

const WORLD: i32 = 0;
/// What a split gives to a PE that is no member.
const NO_TEAM: i32 = -1;
const FLAG_BYTES: usize = 64;

/// One barrier of a team.
struct Round<'a> {
    state: &'a State,
    index: usize,
    team: Team,
    /// As the kernel works it out, whatever the team's record says.
    rank: isize,
    /// Which of this index's barriers it is.
    count: i32,
}

impl<'a> Round<'a> {
    fn start(state: &'a State, step: &Step, handle: i32) -> Status<Self> {
        let unknown = || fault(step, format!("team {handle} does not exist, or was destroyed"));
        let (team, index) = (state.team(handle).ok_or_else(unknown)?, handle as usize);
        let counter = state.sync_counter + index * SYNC_COUNTER_BYTES;
        use_alone(step, counter, &format_args!("the barrier counter of team {handle}"));
        let counter = operand::local(state, "the counter", counter, 4).map_err(|text| fault(step, text))?;
        // SAFETY: the region keeps it mapped.
        let count = unsafe { signal::word_at(counter.access(step, Use::Hold)?) }.fetch_add(1, SeqCst);
        let rank = (state.my_pe as isize - team.start as isize) / team.stride as isize;
        Ok(Self { state, index, team, rank, count: count.wrapping_add(1) as i32 })
    }

    fn flag(&self, step: &Step, pe: usize, slot: usize, engine: Engine) -> Status<Region> {
        let address = self.state.sync_pool + self.index * SYNC_ARRAY_BYTES + slot * FLAG_BYTES;
        operand::remote(self.state, "the flag", address, 4, pe, engine).map_err(|text| fault(step, text))
    }

    fn raise(&self, step: &mut Step, pe: usize, slot: usize, engine: Engine) -> Status {
        let flag = self.flag(step, pe, slot, engine)?;
        signal::store(step, &flag, self.key(&flag), SET, self.count)
    }

    /// What a member did after this barrier is not ordered by it, even if its next flag is the one that is seen.
    fn key(&self, flag: &Region) -> u64 {
        mail::key((flag.line(0), self.count % 2))
    }

    /// Waits for the flag in `pe`'s heap that PE `from` raises, which may be in the next barrier already.
    fn wait(&self, step: &mut Step, pe: usize, slot: usize, from: usize) -> Status {
        let flag = self.flag(step, pe, slot, Engine::Mte)?;
        // SAFETY: the region keeps it mapped.
        let value = |place| unsafe { signal::word_at(place) }.load(SeqCst) as i32;
        let (team, count) = (self.index, self.count);
        let what = |place| {
            format!("PE {from} in a barrier of team {team}: it wants count {count} and sees {}", value(place))
        };
        let is_raised = |place| matches!(value(place).wrapping_sub(count), 0 | 1).then_some(());
        signal::sleep_until(step, &flag, 0, what, is_raised)?;
        mail::take(self.key(&flag), &mut step.clock);
        Ok(())
    }
}

/// Each member raises a flag in its own heap, and polls those of the others. A kernel calls this on one core.
pub(crate) fn barrier(state: &State, step: &mut Step, handle: i32) -> Status {
    if handle == NO_TEAM {
        return Ok(());
    }
    let round = Round::start(state, step, handle)?;
    let (own, others): (Vec<_>, Vec<_>) = (0..round.team.size).partition(|rank| *rank as isize == round.rank);
    if !own.is_empty() {
        round.raise(step, state.my_pe, 0, Engine::Mte)?;
    }
    others.into_iter().map(|rank| round.team.member(rank)).try_for_each(|pe| round.wait(step, pe, 0, pe))
}

/// Waits for RoCE's transfers to each member. Then each signals the one that is 1, 2, 4… ranks on, by RoCE.
fn roce_barrier(state: &State, step: &mut Step, handle: i32) -> Status {
    let round = Round::start(state, step, handle)?;
    let (team, rank) = (round.team, round.rank.rem_euclid(round.team.size as isize) as usize);
    for pe in (0..team.size).map(|rank| team.member(rank)).filter(|pe| *pe != state.my_pe) {
        posted::quiet(state, step, Engine::Roce, pe);
    }
    let slot = |rank| if state.release <= V1_3 { team.member(rank) } else { rank };
    for distance in (0..).map(|power| 1 << power).take_while(|distance| *distance < team.size) {
        round.raise(step, team.member((rank + distance) % team.size), slot(rank), Engine::Roce)?;
        let from = (rank + team.size - distance) % team.size;
        round.wait(step, state.my_pe, slot(from), team.member(from))?;
    }
    Ok(())
}

fn launch(on: &Launcher, team: i32) -> Status {
    if team == NO_TEAM {
        return Ok(());
    }
    let (state, is_oldest) = (on.state.clone(), shmem::release() == V1_0);
    if is_oldest {
        if on.stream.is_capturing() {
            complain("SHMEM 1.0.1 synchronises the stream first, so a capture gets no barrier");
        }
        // An earlier task's error is lost here, and so is the barrier.
        on.synchronize()?;
    }
    on.launch(Ok(move |step: &mut Step| barrier(&state, step, team)))?;
    if is_oldest { on.synchronize() } else { Ok(()) }
}

fn on_library_stream(team: i32) -> Status {
    let on = Launcher::library()?;
    let launched = launch(&on, team);
    if shmem::release() == V1_3 { launched } else { launched.and(on.synchronize()) }
}

exports! {
    fn ["_barrier"](team: i32) {
        on_library_stream(team)
    }

    fn ["_barrier_all"]() {
        on_library_stream(WORLD)
    }

    fn ["_sync"](team: i32) {
        on_library_stream(team)
    }

    fn ["_sync_all"]() {
        on_library_stream(WORLD)
    }

    fn ["x_barrier_on_stream"](team: i32, stream: usize) {
        launch(&Launcher::or_default(stream)?, team)
    }

    fn ["x_barrier_all_on_stream"](stream: usize) {
        launch(&Launcher::or_default(stream)?, WORLD)
    }

    // The handle is a structure of one `int32_t`, which is passed as that is.
    fn ["x_handle_wait"](team: i32, stream: usize) {
        let on = Launcher::or_default(stream)?;
        let state = on.state.clone();
        on.launch(Ok(move |step: &mut Step| roce_barrier(&state, step, team)))
    }
}
