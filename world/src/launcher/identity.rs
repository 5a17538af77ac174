//! What tells a job from others: its id, and the port that follows from it.

use super::family::{MSRUN, SCRIPT};
use super::{Env, Job, ancestor, table_path};
use crate::rank_table::Member;
use std::fs;
use std::ops::{Range, RangeInclusive};

/// Below the kernel's ephemeral ports and torchrun's usual ones, and clear of HCCL's defaults.
pub const PORTS: Range<u16> = 20000..29000;
const NAME: &str = "ASCEND_WORLD_JOB";

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub fn hash<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> u128 {
    let step = |hash: u128, byte: &u8| (hash ^ u128::from(*byte)).wrapping_mul((1 << 88) + 0x13B);
    let basis = 0x6c62272e07bb014262b821756295c58d;
    parts.into_iter().fold(basis, |hash, part| part.as_ref().iter().chain(&[0]).fold(hash, step))
}

fn values<'a>(env: Env<'a>, names: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    names.iter().map(move |name| env(name).unwrap_or_default())
}

impl Job {
    fn members(&self) -> &[Member] {
        self.table.as_ref().map_or(&[], |table| table.ranks())
    }

    /// The same on every rank.
    pub fn id(&self, env: Env) -> u128 {
        let launcher = self.launcher;
        let on_host = if self.is_on_one_host() { launcher.refines_on_host } else { &[] };
        let variables = [&[NAME], launcher.names_job, launcher.refines_job, on_host].concat();
        let cards =
            self.members().iter().map(|member| format!("{} {}", member.server_id(), member.physical_id()));
        hash(values(env, &variables).chain(cards).chain([launcher.name.into()]))
    }

    /// Tells this job from all others on its one host. A job with no name is known by what started it.
    pub fn id_on_host(&self, env: Env) -> u128 {
        let launcher = self.launcher;
        let origin = if env(NAME).is_some() || launcher.names_job.iter().any(|name| env(name).is_some()) {
            String::new()
        } else if let Some(path) = table_path(env).filter(|_| self.table.is_some()) {
            fs::canonicalize(&path).map_or(path, |path| path.display().to_string())
        } else if [&SCRIPT, &MSRUN].contains(&launcher) {
            ancestor::group_without("RANK_ID")
        } else {
            ancestor::without(launcher.place[0])
        };
        hash([self.id(env).to_string(), origin, self.first_host.clone().unwrap_or_default()])
    }

    /// Where rank 0 listens on `first_host`: never where the launcher itself or HCCL does.
    pub fn port(&self, env: Env) -> u16 {
        let mut taken: Vec<RangeInclusive<u16>> = Vec::new();
        for list in values(env, &["MASTER_PORT", "MS_SCHED_PORT", "HCCL_HOST_SOCKET_PORT_RANGE"]) {
            taken.extend(list.split(',').filter_map(|item| {
                let (first, last) = item.split_once('-').unwrap_or((item, item));
                Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
            }));
        }
        let base = env("HCCL_IF_BASE_PORT").and_then(|base| base.parse::<u16>().ok());
        taken.extend(base.map(|base| base..=base.saturating_add(31)));
        taken.extend(self.members().iter().filter_map(Member::host_port).map(|port| port..=port));
        let first = PORTS.start + (self.id(env) % PORTS.len() as u128) as u16;
        let mut ports = (first..PORTS.end).chain(PORTS.start..first);
        ports.find(|port| !taken.iter().any(|range| range.contains(port))).unwrap_or(first)
    }
}
