//! Builds what the tests run.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

/// Cargo gives a test neither an example nor another package's program. `target` is cargo's flags for one.
pub fn build(target: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    let built = cargo.args(["build", "--message-format=json"]).args(target.split(' ')).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    messages.filter_map(|message| message.ok()?["executable"].as_str().map(PathBuf::from)).last().unwrap()
}
