//! Chooses how the ranks of a launcher's job meet.

use crate::channel::Deadline;
use crate::launcher::{Job, invalid, variable};
use crate::star::{self, Venue};
use crate::{Result, World};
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

    /// How long to wait for the other ranks. The default is `$ASCEND_WORLD_TIMEOUT` seconds, or else 120.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Waits for all ranks.
    pub fn connect(self) -> Result<World> {
        let Some(job) = Job::from_env()? else { return Ok(World::single()) };
        self.join(&job).map_err(|error| error.at(Some(job.place.rank), None))
    }

    fn join(self, job: &Job) -> Result<World> {
        #[cfg(feature = "mpi")]
        if job.launcher.starts_mpi {
            return Ok(World::new(job.place, Box::new(crate::over_mpi::Mpi::of_launcher(job)?)));
        }
        if job.place.size == 1 {
            return Ok(World::single());
        }
        let timeout = self.timeout.map_or_else(timeout_from_env, Ok)?;
        let venue = match (self.address.or_else(|| variable(ADDRESS)), &job.first_host) {
            (Some(address), _) => parse_address(&address)?,
            _ if job.place.local_size == job.place.size => Venue::ThisHost(job.id_on_host()),
            (None, Some(host)) => Venue::Tcp(host.clone(), job.port),
            (None, None) => {
                return Err(invalid(format!(
                    "the job spans several hosts, and {} gives no address to meet at. Set {ADDRESS} to \
                     <rank 0's host>:<a free port> on every rank{}",
                    job.launcher.name,
                    if job.launcher.starts_mpi { ", or build with the `mpi` feature" } else { "" }
                )));
            }
        };
        let star = star::meet(&venue, job.id, job.place, Deadline::after(timeout))
            .map_err(|error| error.prefixed(format_args!("the ranks could not meet {venue}")))?;
        Ok(World::new(job.place, star))
    }
}

fn timeout_from_env() -> Result<Duration> {
    let Some(text) = variable(TIMEOUT) else { return Ok(Duration::from_secs(120)) };
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| invalid(format!("{TIMEOUT} is {text:?}; expected a positive number of seconds")))
}

fn parse_address(address: &str) -> Result<Venue> {
    let venue = address.rsplit_once(':').and_then(|(host, port)| {
        let bare = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        let host = bare.or(Some(host).filter(|host| !host.contains([':', '/', ' '])))?;
        Some(Venue::Tcp(host.into(), port.parse().ok().filter(|port| *port != 0 && !host.is_empty())?))
    });
    venue.ok_or_else(|| {
        invalid(format!("the address {address:?} ({ADDRESS}) must be host:port, or [ipv6]:port"))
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
