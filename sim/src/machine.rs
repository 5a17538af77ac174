//! A running machine: the environment that selects it, and the checker's verdict.

use crate::options::release_number;
use crate::{Fault, Options, Soc, context, toolkit};
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt, fs, io};

const MOST_CARDS: u32 = 4096;

/// One simulated machine, which every process with its [`env`](Self::env) joins.
///
/// The environment stays usable after this is dropped. A checker report then makes the process that caused
/// it exit with status 1.
#[derive(Debug)]
pub struct Machine {
    options: Options,
    name: String,
    root: PathBuf,
    reported: Flag,
    /// One for each of the options' faults.
    fired: Vec<Flag>,
}

/// Any process of the machine raises it, by sending to a socket that is in no file system.
#[derive(Debug)]
struct Flag {
    socket: UnixDatagram,
    raised: Mutex<bool>,
}

impl Flag {
    fn new(machine: &str, name: &str) -> io::Result<Self> {
        let socket = UnixDatagram::bind_addr(&SocketAddr::from_abstract_name(format!(
            "ascend-sim/{machine}/{name}"
        ))?)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, raised: Mutex::new(false) })
    }

    fn is_raised(&self) -> bool {
        let mut raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        *raised |= self.socket.recv(&mut [0]).is_ok();
        *raised
    }
}

impl Machine {
    pub(crate) fn start(options: &Options) -> io::Result<Self> {
        let mut options = options.clone();
        let outer = env::var("ASCEND_SIM_MACHINE").unwrap_or_default();
        let inherited = outer.split(',').find_map(|field| field.strip_prefix("seed=")?.parse().ok());
        options.seed = options.seed.or(inherited);
        let Options { devices, servers, .. } = options;
        if !(1..=MOST_CARDS).contains(&devices.saturating_mul(servers)) {
            let problem = format!("a machine has 1 to {MOST_CARDS} cards, not {servers} x {devices}");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        let root = toolkit::lay_out(options.release, options.shmem_release)?;
        if let Some(file) = &mut options.trace {
            fs::File::create(&file).map_err(context(format_args!("create {}", file.display())))?;
            *file = std::path::absolute(&file)?;
        }
        let name = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        let reported = Flag::new(&name, "reports")?;
        let fired = (0..options.faults.len()).map(|index| Flag::new(&name, &format!("fault/{index}")));
        let fired = fired.collect::<io::Result<_>>()?;
        Ok(Self { options, name, root, reported, fired })
    }

    /// The toolkit directory, with `bin`, `include` and `lib64`.
    pub fn toolkit(&self) -> &Path {
        &self.root
    }

    /// The variables to set, on top of this process's own. They also let Open MPI oversubscribe and run as root.
    pub fn env(&self) -> Vec<(&'static str, OsString)> {
        let Options { devices, servers, soc, release, check, ref trace, .. } = self.options;
        let (name, release, check) = (&self.name, release_number(release), u8::from(check));
        let shmem = release_number(self.options.shmem_release);
        let mut machine = format!(
            "{name},devices={devices},servers={servers},soc={soc},release={release},shmem={shmem},check={check}"
        );
        machine.extend(self.options.seed.map(|seed| format!(",seed={seed}")));
        let soc_name = match soc {
            Soc::A2 => "Ascend910B1",
            Soc::A3 => "Ascend910_9391",
            Soc::Ascend950 => "Ascend950PR_9599",
        };
        let mut all: Vec<_> =
            ["ASCEND_INSTALL_PATH", "ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME", "SHMEM_HOME_PATH"]
                .map(|name| (name, self.root.clone().into()))
                .into();
        all.extend([
            self.prepend("LD_LIBRARY_PATH", &["lib64", "shmem/lib"]),
            self.prepend("PATH", &["bin"]),
            ("SOC_VERSION", soc_name.into()),
            ("ASCEND_SIM_MACHINE", machine.into()),
            ("ASCEND_SIM_TRACE", trace.clone().unwrap_or_default().into()),
            ("ASCEND_SIM_FAIL", Vec::from_iter(self.options.faults.iter().map(Fault::word)).join(" ").into()),
            ("OMPI_ALLOW_RUN_AS_ROOT", "1".into()),
            ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1".into()),
            // Open MPI 4 reads the first, and 5 the second.
            ("OMPI_MCA_rmaps_base_oversubscribe", "1".into()),
            ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe".into()),
        ]);
        all
    }

    fn prepend(&self, name: &'static str, dirs: &[&str]) -> (&'static str, OsString) {
        let mut parts: Vec<OsString> = dirs.iter().map(|dir| self.root.join(dir).into()).collect();
        // An empty entry would mean the current directory.
        parts.extend(env::var_os(name).filter(|old| !old.is_empty()));
        (name, parts.join(":".as_ref()))
    }

    /// Whether the checker has reported in any process so far. The reports are on those processes' stderr.
    pub fn found_misuse(&self) -> bool {
        self.reported.is_raised()
    }

    /// The faults that have not happened in any process so far.
    pub fn unfired_faults(&self) -> Vec<&Fault> {
        let faults = self.options.faults.iter().zip(&self.fired);
        faults.filter(|(_, fired)| !fired.is_raised()).map(|(fault, _)| fault).collect()
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Options { devices, servers, soc, release, check, .. } = self.options;
        let checker = if check { "on" } else { "off" };
        write!(f, "{} simulated {soc} devices, CANN {release}, checker {checker}", devices * servers)?;
        self.options.seed.map_or(Ok(()), |seed| write!(f, ", seed {seed}"))
    }
}
