//! Making teams.
//!
//! The vendor's split is local, takes the lowest handle that is free on each PE, and is wrong for most parents. So the
//! parent's members agree on a handle, skip those below it, and split from all PEs. None is ever destroyed, since its
//! barrier's counter would not start again.

use super::{Group, MOST_TEAMS, Members, Team};
use crate::agree::{Record, compare, disagreement, record};
use crate::status::invalid;
use crate::{Error, ErrorKind, Remote, Result};
use acl::__private::lock;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Teams {
    indices: BTreeMap<Members, usize>,
    /// The highest handle that is taken.
    last: usize,
}

impl Team {
    /// The team of `size` members that are `stride` apart, from member `start`. The other members get `None`.
    ///
    /// All members call it with the same numbers, and if they differ each gets an error. It blocks the host until all have
    /// come. In a team that lacks some PEs it also counts as two of its barriers, and waits for those queued before.
    #[doc(alias = "aclshmem_team_split_strided")]
    pub fn split_strided(&self, start: usize, stride: usize, size: usize) -> Result<Option<Team>> {
        let last = size.checked_sub(1).and_then(|steps| steps.checked_mul(stride)?.checked_add(start));
        let what = format!("the split of {size} members with a stride of {stride} from member {start}");
        let wanted = match stride > 0 && last.is_some_and(|last| last < self.size()) {
            true => Ok([Some(self.group.members.part(start, stride, size))]),
            false => Err(invalid(format!(
                "{what} does not fit a team of {}. The size and the stride are at least 1",
                self.size()
            ))),
        };
        let is_ours = |members: &Members| members.rank_of(self.session.shape.rank).is_some();
        self.split(&what, wanted.map(|[members]| [members.filter(is_ours)])).map(|[team]| team)
    }

    /// Lays the members out in rows of `width`, of which the last may be short, and gives this PE's row and column.
    ///
    /// It is collective as [`split_strided`](Self::split_strided) is.
    #[doc(alias = "aclshmem_team_split_2d")]
    pub fn split_2d(&self, width: usize) -> Result<(Team, Team)> {
        let (what, rank, size) = (format!("the split into rows of {width}"), self.rank(), self.size());
        let wanted = rank.checked_rem(width).map(|column| {
            let (row, part) =
                (rank - column, |start, stride, size| Some(self.group.members.part(start, stride, size)));
            [part(row, 1, width.min(size - row)), part(column, width, (size - column).div_ceil(width))]
        });
        match self.split(&what, wanted.ok_or_else(|| invalid("a row has at least one member".into())))? {
            [Some(row), Some(column)] => Ok((row, column)),
            _ => unreachable!("each wanted team is made"),
        }
    }

    /// The teams in one place of `wanted` have no member in common, so they can share a handle.
    fn split<const N: usize>(
        &self,
        what: &str,
        wanted: Result<[Option<Members>; N]>,
    ) -> Result<[Option<Team>; N]> {
        let session = &*self.session;
        session.check_blocking("a split")?;
        let teams = &mut lock(&session.books).teams;
        teams.indices.insert(session.everyone().members, 0);
        let is_new =
            |members: &Option<Members>| members.is_some_and(|members| !teams.indices.contains_key(&members));
        let needs = wanted
            .iter()
            .flatten()
            .enumerate()
            .map(|(place, members)| u64::from(is_new(members)) << place)
            .sum::<u64>();
        let made = self.compare(what, wanted, (teams.last as u64) << N | needs).and_then(|(wanted, all)| {
            let needy = all.iter().filter(|value| *value % (1 << N) != 0);
            let mut last = needy.map(|value| (value >> N) as usize).max().unwrap_or(0);
            let indices: [usize; N] = std::array::from_fn(|place| {
                last += usize::from(all.iter().any(|value| value >> place & 1 == 1));
                last
            });
            if last >= MOST_TEAMS {
                let problem = format!(
                    "{what} needs another team, and a member has used all of SHMEM's {}",
                    MOST_TEAMS - 1
                );
                return Err(Error::new(ErrorKind::OutOfMemory, problem));
            }
            let mut made = [const { None }; N];
            for (place, members) in wanted.into_iter().enumerate() {
                let group = members.map(|members| self.make(teams, members, indices[place])).transpose()?;
                made[place] = group.map(|group| Team { group, ..self.clone() });
            }
            Ok(made)
        });
        made.map_err(|error| session.label(error))
    }

    fn make(&self, teams: &mut Teams, members: Members, index: usize) -> Result<Group> {
        if let Some(&index) = teams.indices.get(&members) {
            return Ok(Group { members, index });
        }
        let alone = Members { start: self.session.shape.rank, stride: 1, size: 1 };
        let split = |Members { start, stride, size }, expected: usize| {
            let mut handle = -1;
            // SAFETY: the pointer is valid, and the books' lock keeps other splits away.
            unsafe {
                call!(aclshmem_team_split_strided(0, start as i32, stride as i32, size as i32, &mut handle))
            }?;
            match handle == expected as i32 {
                true => Ok(()),
                false => Err(Error::new(
                    ErrorKind::NotAllowed,
                    "other code in this process makes or destroys SHMEM's teams",
                )),
            }
        };
        let all = || {
            (teams.last + 1..index).try_for_each(|gap| split(alone, gap)).and_then(|()| split(members, index))
        };
        // The other members have the team now.
        self.device.with_current(all).map_err(|error| self.session.watch.fail(error))?;
        teams.last = index;
        teams.indices.insert(members, index);
        Ok(Group { members, index })
    }

    /// As the `World`'s comparison, which needs all PEs. In a smaller team each reads the others' records from the heap.
    fn compare<T>(&self, what: &str, outcome: Result<T>, value: u64) -> Result<(T, Vec<u64>)> {
        let session = &*self.session;
        if self.group.index == 0 {
            return compare(&session.world, what, session.check_health().and(outcome), value);
        }
        let own = record(&format!("{what} of team {}", self.group.index), outcome.is_err(), value);
        let all = self.gather(own)?;
        let outcome = outcome?;
        match all.iter().position(|theirs| theirs[..3] != own[..3]) {
            Some(rank) => {
                Err(disagreement(what, self.group.members.pe(rank), "another call, or has other numbers"))
            }
            None => Ok((outcome, all.iter().map(|theirs| theirs[3]).collect())),
        }
    }

    fn gather(&self, own: Record) -> Result<Vec<Record>> {
        let (session, stream) = (&*self.session, self.device.stream()?);
        let (mut words, mut all) = (session.words(&self.device), stream.zeros::<Record>(self.size())?);
        // SAFETY: only the barrier is queued.
        let meet = || unsafe {
            session.with_barrier(self.group, [], "a split", Some(session.timeout), &stream, |meet, _| meet())
        };
        stream.upload_into(&own, &mut words.slice_mut(..own.len())?)?;
        meet()?;
        for (pe, mut part) in self.group.members.all().zip(all.chunks_mut(1)?) {
            session.transfer(
                false,
                acl::Use::write(&mut part),
                1,
                &Remote::<Record>::new(&session.control, pe, 0..1),
                &stream,
            )?;
        }
        meet()?;
        // Or it would pass for that of a later call.
        stream.fill(&mut words, 0)?;
        stream.download(&all)
    }
}
