//! Chooses how the ranks of a launcher's job meet.

use crate::channel::{Alone, Channel, Deadline};
use crate::launcher::{Env, Job, invalid, quoted, variable};
use crate::star::{Deferred, Meeting, Venue};
use crate::{RankTable, Result, World, cards};
use std::net::IpAddr;
use std::time::Duration;

const ADDRESS: &str = "ASCEND_WORLD_ADDR";
const TIMEOUT: &str = "ASCEND_WORLD_TIMEOUT";

/// Options for joining a launcher's job. Neither applies where the ranks meet through MPI.
///
/// ```
/// use std::time::Duration;
///
/// let world = ascend_world::World::builder().timeout(Duration::from_secs(600)).connect()?;
/// assert!(world.rank() < world.size());
/// # Ok::<(), ascend_world::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    address: Option<String>,
    timeout: Option<Duration>,
}

impl Builder {
    /// Where rank 0 listens, as `host:port` or `[ipv6]:port`. The default is `$ASCEND_WORLD_ADDR`.
    pub fn address(mut self, address: impl Into<String>) -> Self {
        self.address = Some(address.into());
        self
    }

    /// How long to wait for a rank table, and for the other ranks. The default is `$ASCEND_WORLD_TIMEOUT` seconds, or else 120.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Waits for all ranks, or for the rank table if one defines the job.
    pub fn connect(&self) -> Result<World> {
        let load = |path: &str| RankTable::wait_for(path, self.limit()?);
        let Some(mut job) = Job::read(&variable, &load)? else { return Ok(World::single()) };
        self.join(&mut job).map_err(|error| error.at(Some(job.place.rank), None))
    }

    fn limit(&self) -> Result<Duration> {
        self.timeout.map_or_else(timeout_from_env, Ok)
    }

    fn join(&self, job: &mut Job) -> Result<World> {
        let world = |job: &Job, channel: Box<dyn Channel>| {
            let mut world = World::new(job.place, channel);
            (world.table, world.named_device) = (job.table.clone(), job.device);
            world
        };
        #[cfg(feature = "mpi")]
        if job.launcher.starts_mpi {
            let mpi = Box::new(crate::over_mpi::Mpi::of_launcher(job)?);
            return introduce(world(job, mpi), job, crate::channel::NEVER);
        }
        if job.place.size == 1 {
            return Ok(world(job, Box::new(Alone)));
        }
        let limit = self.limit()?;
        let address = self.address.clone().or_else(|| variable(ADDRESS));
        let meeting = plan(job, address.as_deref(), &variable)?;
        if job.table.is_some() {
            return Ok(world(job, Box::new(Deferred::new(meeting, limit))));
        }
        introduce(world(job, meeting?.hold(Deadline::after(limit))?), job, limit)
    }
}

/// The ranks tell each other their hosts, and the cards that their variables give them.
fn introduce(mut world: World, job: &Job, limit: Duration) -> Result<World> {
    let index = job.device.or(job.knows_host.then_some(job.place.local_rank));
    let [view, card] = index.map_or([0; 2], cards::claim);
    let all = world.with_timeout(limit).records("from_env", [cards::host(), view, card])?;
    if !job.knows_host {
        world.place.settle(&Vec::from_iter(all.iter().map(|[host, ..]| *host)));
    }
    world.clash = cards::clash(&Vec::from_iter(all.iter().map(|[_, claim @ ..]| *claim)));
    Ok(world)
}

/// The inner error says that there is nowhere to meet, which does not hurt a job with a table until it tries.
pub fn plan(job: &mut Job, address: Option<&str>, env: Env) -> Result<Result<Meeting>> {
    let is_loopback =
        |host: &str| host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let nowhere = |job: &Job| {
        let (source, other) = match (&job.table, job.launcher.starts_mpi) {
            (Some(_), _) => ("the rank table", ", or give rank 0's server a host_ip"),
            (None, true) => {
                (job.launcher.name, ", name a rank table in RANK_TABLE_FILE, or build with the `mpi` feature")
            }
            (None, false) => (job.launcher.name, ""),
        };
        format!(
            "the job spans several hosts, and {source} gives no address to meet at. Set {ADDRESS} to \
             <rank 0's host>:<a free port> on every rank{other}"
        )
    };
    if address.is_none() && job.launcher.starts_mpi && !job.is_on_one_host() {
        let advice = nowhere(job);
        job.fall_back_on_table(env).map_err(|error| invalid(format!("{advice}. As it is, {error}")))?;
    }
    let venue = match (address, &job.first_host) {
        (Some(address), _) => parse_address(address)?,
        _ if job.is_on_one_host() => Venue::ThisHost(job.id_on_host(env)),
        (None, host) if !job.knows_host && host.as_deref().is_none_or(is_loopback) => {
            Venue::ThisHost(job.id_on_host(env))
        }
        (None, Some(host)) => Venue::Tcp(host.clone(), job.port(env)),
        (None, None) => return Ok(Err(invalid(nowhere(job)))),
    };
    Ok(Ok(Meeting { venue, job: job.id(env), rank: job.place.rank, size: job.place.size }))
}

pub fn timeout_from_env() -> Result<Duration> {
    let Some(text) = variable(TIMEOUT) else { return Ok(Duration::from_secs(120)) };
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or_else(|| {
        invalid(format!("{TIMEOUT} is {}; expected a positive number of seconds", quoted(&text)))
    })
}

fn parse_address(address: &str) -> Result<Venue> {
    let venue = address.rsplit_once(':').and_then(|(host, port)| {
        let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let host = bare.or(Some(host).filter(|host| !host.contains([':', '/', ' '])))?;
        Some(Venue::Tcp(host.into(), port.parse().ok().filter(|port| *port != 0 && !host.is_empty())?))
    });
    venue.ok_or_else(|| {
        invalid(format!("the address {} ({ADDRESS}) must be host:port, or [ipv6]:port", quoted(address)))
    })
}

#[cfg(test)]
mod tests {
    use super::parse_address;

    #[test]
    fn an_address_has_a_host_and_a_port() {
        assert_eq!(parse_address("npu08:7").unwrap().to_string(), "at npu08:7");
        assert_eq!(parse_address("[2001:db8::1]:7").unwrap().to_string(), "at [2001:db8::1]:7");
        for bad in ["npu08", ":7", "a:0", "a:65536", "2001:db8::1", "tcp://a:7", ""] {
            assert!(parse_address(bad).unwrap_err().to_string().contains("must be host:port"), "{bad}");
        }
    }
}
