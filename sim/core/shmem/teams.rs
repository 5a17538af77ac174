//! Teams, which each PE works out alone.

use super::log::{INFO, log, logged};
use super::{INNER_ERROR, INVALID_PARAM, MOST_PES, NOT_SUPPORTED, State, Team, instance, state};
use crate::lock;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::sync::Mutex;

const INVALID: i32 = -1;
const WORLD: i32 = 0;
const MOST_HANDLES: i32 = 2048;
/// What the unwritten parts of a split team's record hold. It does not look like the -1 that is documented.
const GARBAGE: u8 = 0x4D;

/// The host's records, of which all instances share one set.
struct Pool {
    /// A handle's bit is its number modulo 64, as the processor shifts.
    in_use: u64,
    records: BTreeMap<i32, Team>,
    /// How many records there is room for.
    room: i32,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { in_use: 0, records: BTreeMap::new(), room: 0 });

pub fn start(state: &State, instance: u64) {
    let world = Team { start: 0, stride: 1, size: state.n_pes, my_pe: state.my_pe };
    lock(&state.teams).insert(WORLD, world);
    let (mut pool, room) = (lock(&POOL), if instance == 0 { MOST_HANDLES } else { 1 });
    *pool = Pool { in_use: pool.in_use | 1, records: [(WORLD, world)].into(), room };
}

pub fn finish(state: &State) {
    lock(&state.teams).clear();
    *lock(&POOL) = Pool { in_use: 0, records: BTreeMap::new(), room: 0 };
}

fn is_valid(handle: i32) -> bool {
    state().is_some() && (0..MOST_HANDLES).contains(&handle) && lock(&POOL).in_use >> (handle % 64) & 1 == 1
}

fn refuse_instances() -> Status {
    require!(instance::read(|it| it.id()) == 0, NOT_SUPPORTED, "only instance 0 has teams");
    Ok(())
}

fn find(handle: i32) -> Status<Team> {
    refuse_instances()?;
    let team = is_valid(handle).then(|| lock(&POOL).records.get(&handle).copied()).flatten();
    team.ok_or_else(|| failure(INVALID_PARAM, format!("there is no team {handle}")))
}

fn rank_in(team: &Team, pe: usize) -> Option<usize> {
    let distance = pe.checked_sub(team.start).filter(|distance| distance % team.stride == 0)?;
    Some(distance / team.stride).filter(|rank| *rank < team.size)
}

fn split(parent: i32, start: i32, stride: i32, size: i32) -> Status<i32> {
    let parent = find(parent)?;
    let state = state().ok_or_else(|| failure(INVALID_PARAM, "SHMEM was finalized"))?;
    let [start, stride, size] = [start, stride, size].map(|number| number as usize);
    let fits = start < parent.size && (1..MOST_PES).contains(&stride) && (1..=parent.size).contains(&size);
    require!(fits, INVALID_PARAM, "the start, the stride or the size does not fit the parent");
    let mut team = Team { start: parent.member(start), stride: parent.stride * stride, size, my_pe: 0 };
    require!(team.member(size - 1) < state.n_pes, INVALID_PARAM, "the last member is outside the world");
    // The defect: the rank in the parent is taken for the PE's number.
    let Some(rank) = rank_in(&team, parent.my_pe) else { return Ok(INVALID) };
    team.my_pe = rank;
    let mut pool = lock(&POOL);
    let handle = pool.in_use.trailing_ones() as i32;
    require!(handle < 64, INNER_ERROR, "there are 64 teams");
    if handle >= pool.room {
        let text = "another instance has replaced the pool of teams; the real library writes past its end";
        return Err(misuse(INNER_ERROR, text.into()));
    }
    pool.in_use |= 1 << handle;
    pool.records.insert(handle, team);
    lock(&state.teams).insert(handle, team);
    Ok(handle)
}

/// Makes one split for each start, stride and size, and keeps the team that this PE is in.
fn split_each(parent: i32, shapes: impl Iterator<Item = [i32; 3]>, mine: &mut i32) -> Status {
    for [start, stride, size] in shapes {
        match split(parent, start, stride, size) {
            Ok(INVALID) => {}
            Ok(team) => {
                require!(*mine == INVALID, INNER_ERROR, "this PE is in two teams of one axis");
                *mine = team;
            }
            Err(failure) => log(INFO, &failure.text),
        }
    }
    Ok(())
}

fn output<T>(place: Out<'_, T>) -> Status<&mut MaybeUninit<T>> {
    refuse_instances()?;
    place.ok_or_else(|| failure(INVALID_PARAM, "an output pointer is null"))
}

logged! {
    fn aclshmem_team_split_strided(parent: i32, start: i32, stride: i32, size: i32, team: Out<i32>) -> i32 {
        let team = output(team)?.write(INVALID);
        *team = split(parent, start, stride, size)?;
        Ok(0)
    }

    fn aclshmem_team_split_2d(parent: i32, width: i32, row: Out<i32>, column: Out<i32>) -> i32 {
        let (row, column) = (output(row)?, output(column)?);
        require!(width > 0, INVALID_PARAM, "x_range is not positive");
        let (row, column) = (row.write(INVALID), column.write(INVALID));
        let size = find(parent)?.size as i32;
        let width = width.min(size);
        split_each(parent, (0..size).step_by(width as usize).map(|start| [start, 1, width.min(size - start)]), row)?;
        split_each(parent, (0..width).map(|start| [start, width, (size - start + width - 1) / width]), column)?;
        Ok(0)
    }

    fn aclshmem_team_translate_pe(from: i32, rank: i32, to: i32) -> i32 {
        let (from, to) = (find(from)?, find(to)?);
        require!((rank as usize) < from.size, INVALID_PARAM, "the team has no rank {rank}");
        Ok(rank_in(&to, from.member(rank as usize)).map_or(i32::from_ne_bytes([GARBAGE; 4]), |rank| rank as i32))
    }

    fn aclshmem_team_my_pe(team: i32) -> i32 {
        Ok(find(team)?.my_pe as i32)
    }

    fn aclshmem_team_n_pes(team: i32) -> i32 {
        Ok(find(team)?.size as i32)
    }

    fn aclshmem_team_get_config(team: i32, config: Out<[u8; 64]>) -> i32 {
        // The vendor returns the value of its test for null.
        let config = output(config).map_err(|it| if it.code == INVALID_PARAM { failure(1, it.text) } else { it })?;
        find(team)?;
        let world = std::array::from_fn(|index| if index == 16 { b'0' } else { 0 });
        config.write(if team == WORLD { world } else { [GARBAGE; 64] });
        Ok(0)
    }

    // The world is not protected.
    fn aclshmem_team_destroy(team: i32) -> () {
        if let Some(state) = state().filter(|_| is_valid(team)) {
            lock(&POOL).in_use ^= 1 << (team % 64);
            lock(&state.teams).remove(&team);
        }
        Ok(())
    }
}
