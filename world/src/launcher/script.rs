//! msrun and start scripts, which give no local size and may give a rank table.

use super::family::{Launcher, MSRUN, SCRIPT};
use super::{Env, Job, Load, checked, invalid, is_scheduler, malformed, number, quoted, table_path};
use crate::world::Place;
use crate::{RankTable, Result};

const DEVICE: &[&str] = &["DEVICE_ID", "ASCEND_DEVICE_ID"];

pub fn msrun(env: Env, load: Load) -> Result<Job> {
    if is_scheduler(env) {
        return Err(invalid(format!(
            "this process is msrun's scheduler (MS_ROLE is {}), and no rank. Return from `main` at once if \
             `World::is_scheduler()`",
            env("MS_ROLE").unwrap_or_default()
        )));
    }
    let size = number(env, &["MS_WORKER_NUM", "RANK_SIZE"])?.ok_or_else(|| MSRUN.incomplete(env))?;
    // With no node id, RANK_ID is what the worker has inherited from the scheduler.
    if env("MS_ROLE").is_some() && env("MS_NODE_ID").is_none() && size > 1 {
        return Err(invalid(
            "msrun has given this worker no rank (MS_NODE_ID is unset), as on several hosts without --node_rank. \
             Pass --node_rank on each host, with 0 on the one at --master_addr"
                .into(),
        ));
    }
    let rank = number(env, &["MS_NODE_ID", "RANK_ID"])?.unwrap_or(0);
    job(&MSRUN, rank, size, table_path(env).map(|path| load(&path)).transpose()?, env)
}

pub fn by_hand(env: Env, load: Load) -> Result<Job> {
    let (size, table) = (number(env, &["RANK_SIZE"])?, table_path(env).map(|path| load(&path)).transpose()?);
    let rank = match (number(env, &["RANK_ID"]), &table) {
        (Err(_), Some(table)) => rank_of_pod(table, env)?,
        (rank, _) => rank?.unwrap_or(0),
    };
    job(&SCRIPT, rank, size.or(table.as_ref().map(RankTable::size)).unwrap_or(1), table, env)
}

/// With the old form of table, `RANK_ID` may be a pod's name.
fn rank_of_pod(table: &RankTable, env: Env) -> Result<usize> {
    match Vec::from_iter(table.pod(&env("RANK_ID").unwrap_or_default()))[..] {
        [only] => Ok(only.rank()),
        _ => Err(malformed(env, "RANK_ID", "a whole number, or the pod_name of one rank in the table")),
    }
}

fn job(
    launcher: &'static Launcher,
    rank: usize,
    size: usize,
    table: Option<RankTable>,
    env: Env,
) -> Result<Job> {
    let mut place = Place { rank, size, local_rank: 0, local_size: 1 };
    let settings = ["MS_NODE_ID", "MS_WORKER_NUM", "RANK_ID", "RANK_SIZE"];
    let first_host = launcher.first_host.and_then(env);
    let Some(table) = table else {
        let (place, device) = (checked(place, launcher, &settings, env)?, number(env, DEVICE)?);
        return Ok(Job { launcher, place, knows_host: size == 1, device, table: None, first_host });
    };
    let member = table.rank(rank).filter(|_| table.size() == size).ok_or_else(|| {
        let set = settings.iter().filter(|name| env(name).is_some()).copied();
        invalid(format!(
            "this is rank {rank} of {size} (by {}), but the rank table {} has {} ranks. Correct the one that is \
             wrong, or unset the table's variable",
            Vec::from_iter(set).join(", "),
            quoted(&table_path(env).unwrap_or_default()),
            table.size()
        ))
    })?;
    (place.local_rank, place.local_size) = (member.local_rank(), member.local_size());
    // As in HCCL, the table's card beats the variables'.
    let mut job = Job { launcher, place, knows_host: true, device: None, table: None, first_host };
    job.adopt(table);
    Ok(job)
}
