//! Reads a rank's place and its job's identity from a launcher's variables.

mod ancestor;
mod family;
mod identity;
mod script;
mod slurm;
#[cfg(test)]
mod tests;

pub use family::TABLE;
pub use identity::hash;

use crate::world::Place;
use crate::{Error, ErrorKind, MOST_RANKS, RankTable, Result};
use family::{LAUNCHERS, Launcher, MSRUN, Presence, SCRIPT, SLURM, TORCHRUN};

pub type Env<'a> = &'a dyn Fn(&str) -> Option<String>;
/// Reads the table at a path, or waits for it.
pub type Load<'a> = &'a dyn Fn(&str) -> Result<RankTable>;

/// An empty variable counts as unset.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn invalid(problem: String) -> Error {
    Error::new(ErrorKind::Launcher, problem)
}

/// A user's text, escaped and cut short.
pub fn quoted(text: &str) -> String {
    shortened(text, 100)
}

/// The same, after `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

fn malformed(env: Env, name: &str, form: &str) -> Error {
    invalid(format!("{name} is {}; expected {form}", quoted(&env(name).unwrap_or_default())))
}

/// The value of the first of `names` that is set.
fn number(env: Env, names: &[&str]) -> Result<Option<usize>> {
    let parse = |name: &&str| Some(env(name)?.parse().map_err(|_| malformed(env, name, "a whole number")));
    names.iter().find_map(parse).transpose()
}

fn table_path(env: Env) -> Option<String> {
    TABLE.into_iter().find_map(env)
}

/// Whether msrun started this process to schedule or serve, and not as a worker.
pub fn is_scheduler(env: Env) -> bool {
    env("MS_ROLE").is_some_and(|role| ["MS_SCHED", "MS_PSERVER", "MS_SERVER"].contains(&&*role))
        && TORCHRUN.presence(env) != Presence::Whole
}

#[derive(Debug)]
pub struct Job {
    pub launcher: &'static Launcher,
    pub place: Place,
    /// If not, `place` has this rank alone on its host until the ranks have met.
    pub knows_host: bool,
    /// The index of the device, if a variable gives it.
    pub device: Option<usize>,
    /// Only a table that defines the job.
    pub table: Option<RankTable>,
    pub first_host: Option<String>,
}

impl Job {
    /// `None` if no launcher started this process.
    pub fn read(env: Env, load: Load) -> Result<Option<Self>> {
        let mut halves = Vec::new();
        for launcher in LAUNCHERS {
            let job = match (launcher.presence(env), launcher) {
                (Presence::Absent, _) => continue,
                (Presence::Half, _) => {
                    halves.push(launcher);
                    continue;
                }
                (_, &MSRUN) => script::msrun(env, load),
                (_, &SCRIPT) => script::by_hand(env, load),
                _ => Self::of(launcher, env),
            };
            let job = job?.unless_contradicted(&halves, env)?;
            job.doubt(env).inspect(acl::__private::warn);
            return Ok(Some(job));
        }
        halves.first().map_or(Ok(None), |half| Err(half.incomplete(env)))
    }

    /// For a launcher that gives all four numbers.
    fn of(launcher: &'static Launcher, env: Env) -> Result<Self> {
        let number = |index: usize| number(env, &[launcher.place[index]]).map(Option::unwrap_or_default);
        let (rank, size, local_rank) = (number(0)?, number(1)?, number(2)?);
        let mut first_host = launcher.first_host.and_then(env);
        let local_size = if *launcher == SLURM {
            first_host = first_host.map(|list| slurm::first_host(&list)).transpose()?;
            let node = env("SLURM_NODEID").and_then(|node| node.parse().ok());
            slurm::local_size(&env(SLURM.place[3]).unwrap_or_default(), node, rank)
                .ok_or_else(|| malformed(env, SLURM.place[3], "a list such as 8(x2),4 that has this node"))?
        } else {
            number(3)?
        };
        let place = checked(Place { rank, size, local_rank, local_size }, launcher, launcher.place, env)?;
        Ok(Self { launcher, place, knows_host: true, device: None, table: None, first_host })
    }

    /// Half of an inner launcher's variables may be a harmless copy, as `srun --mpi=pmi2` makes. If they
    /// differ, Slurm's values or a job of one most likely describe only the wrapper.
    fn unless_contradicted(self, halves: &[&Launcher], env: Env) -> Result<Self> {
        let differs = |name, value: usize| env(name).is_some_and(|text| text.parse() != Ok(value));
        let contradicts = |half: &&&Launcher| {
            differs(half.place[0], self.place.rank) || differs(half.place[1], self.place.size)
        };
        match halves.iter().find(contradicts) {
            Some(half) if *self.launcher == SLURM || self.place.size == 1 => Err(half.incomplete(env)),
            _ => Ok(self),
        }
    }

    /// torchrun's variables under a larger MPI job are most likely stale, unless torchrun itself has set them.
    fn doubt(&self, env: Env) -> Option<Error> {
        let is_larger =
            |mpi: &&&Launcher| number(env, &[mpi.place[1]]).is_ok_and(|size| size > Some(self.place.size));
        let mpi = LAUNCHERS.iter().filter(|launcher| launcher.starts_mpi).find(is_larger)?;
        (*self.launcher == TORCHRUN && env("TORCHELASTIC_RUN_ID").is_none()).then(|| {
            invalid(format!(
                "{} has started more ranks than WORLD_SIZE, which wins, and makes this a job of {}. If that is left over, \
                 unset RANK, WORLD_SIZE, LOCAL_RANK and LOCAL_WORLD_SIZE",
                mpi.name, self.place.size
            ))
        })
    }

    pub fn is_on_one_host(&self) -> bool {
        self.knows_host && self.place.local_size == self.place.size
    }

    /// Takes up the named table, if there is one, for a job on several hosts that has no other way to meet.
    pub fn fall_back_on_table(&mut self, env: Env) -> Result<()> {
        let Some(path) = table_path(env) else { return Ok(()) };
        let (table, Place { rank, size, local_size, .. }) = (RankTable::open(&path)?, self.place);
        if table.size() != size || table.rank(rank).map(|member| member.local_size()) != Some(local_size) {
            return Err(invalid(format!(
                "the rank table {} is another job's: {} has started {size} ranks, {local_size} of them here",
                quoted(&path),
                self.launcher.name
            )));
        }
        self.adopt(table);
        Ok(())
    }

    /// The table has this rank.
    fn adopt(&mut self, table: RankTable) {
        let address = table.rank(0).and_then(|first| first.host_address());
        self.first_host = address.map(|address| address.to_string()).or(self.first_host.take());
        self.table = Some(table);
    }
}

/// `names` are the variables that gave the place.
fn checked(place: Place, launcher: &Launcher, names: &[&str], env: Env) -> Result<Place> {
    let Place { rank, size, local_rank, local_size } = place;
    if rank < size && local_rank < local_size && local_size <= size && size <= MOST_RANKS {
        return Ok(place);
    }
    let values = names
        .iter()
        .filter_map(|name| Some(format!("{name}={:.100}", env(name)?.escape_debug().to_string())));
    Err(invalid(format!(
        "{}'s variables do not fit together: {}. A rank is below its size, and a job has at most {MOST_RANKS}",
        launcher.name,
        Vec::from_iter(values).join(" ")
    )))
}
