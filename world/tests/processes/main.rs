//! Worlds of real processes. Each test starts this binary again, as ranks that run one scenario.

mod cards;
mod collectives;
mod hosts;
mod launchers;
mod meeting;
mod scenarios;

use ascend_world::{ErrorKind, World};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

const SCENARIO: &str = "WORLD_TEST_SCENARIO";

#[track_caller]
fn fails<T: std::fmt::Debug>(result: ascend_world::Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}

/// It is also the entry point of the other tests' ranks.
#[test]
fn with_no_launcher_the_world_is_one_process() {
    if let Ok(scenario) = env::var(SCENARIO) {
        return scenarios::play(&scenario);
    }
    let world = World::from_env().unwrap();
    assert_eq!([world.rank(), world.size(), world.local_rank(), world.local_size()], [0, 1, 0, 1]);
    scenarios::collectives(&world, 0);
}

fn start(wrapper: &[&str], scenario: &str, settings: &str) -> Child {
    let mut command = Command::new("env");
    command
        .args(wrapper)
        .arg(env::current_exe().unwrap())
        .args(["--exact", "with_no_launcher_the_world_is_one_process"]);
    command.env(SCENARIO, scenario).envs(settings.split_whitespace().filter_map(|pair| pair.split_once('=')));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn all_pass(ranks: impl IntoIterator<Item = Child>) {
    for output in Vec::from_iter(ranks).into_iter().map(|rank| rank.wait_with_output().unwrap()) {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && text.contains("1 passed"), "{}: {text}", output.status);
    }
}

/// torchrun's variables for one host. `job` is made unique to this run of the tests.
fn torchrun(job: &str, rank: usize, size: usize) -> String {
    let id = std::process::id();
    format!(
        "RANK={rank} LOCAL_RANK={rank} WORLD_SIZE={size} LOCAL_WORLD_SIZE={size} TORCHELASTIC_RUN_ID={job}{id}"
    )
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A rank table in a file, which is removed with it.
struct Table(PathBuf);

impl Table {
    /// Each server has an id and its ranks' cards.
    fn new(name: &str, servers: &[(&str, &[u32])]) -> Self {
        let mut ranks = 0..;
        let servers = servers.iter().map(|(id, cards)| {
            let cards = cards.iter().zip(&mut ranks).map(|(card, rank)| {
                format!(
                    r#"{{"rank_id": "{rank}", "device_id": "{card}", "device_ip": "198.51.100.{}"}}"#,
                    rank + 1
                )
            });
            format!(r#"{{"server_id": "{id}", "device": [{}]}}"#, Vec::from_iter(cards).join(","))
        });
        let servers = Vec::from_iter(servers).join(",");
        let path = env::temp_dir().join(format!("world-{name}-{}.json", std::process::id()));
        fs::write(
            &path,
            format!(r#"{{"status": "completed", "version": "1.0", "server_list": [{servers}]}}"#),
        )
        .unwrap();
        Self(path)
    }

    fn setting(&self) -> String {
        format!("RANK_TABLE_FILE={} {}", self.0.display(), job("table"))
    }

    fn rank(&self, rank: usize) -> String {
        format!("RANK_TABLE_FILE={} RANK_ID={rank}", self.0.display())
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        fs::remove_file(&self.0).unwrap();
    }
}

/// Names a job, uniquely to this run of the tests.
fn job(name: &str) -> String {
    format!("ASCEND_WORLD_JOB={name}{}", std::process::id())
}
