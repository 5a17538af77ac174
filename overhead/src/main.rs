//! `overhead SUBJECT CASE OPERATIONS LIVE` repeats one operation, and prints what [`Run::repeat`] has counted.

mod cuda;
mod ours;
mod raw;
mod run;

use run::Run;
use std::env;

/// A case ends the process when it has run, so it returns only an error.
type Outcome = Result<std::convert::Infallible, Box<dyn std::error::Error>>;

/// The elements of each buffer or slice.
const LEN: usize = 256;

fn main() -> Outcome {
    // SAFETY: there is no other thread yet.
    unsafe {
        env::set_var("ASCEND_HOME_PATH", env!("OUT_DIR"));
    }
    let arguments = Vec::from_iter(env::args().skip(1));
    let [subject, case, operations, live] = &arguments[..] else {
        return Err("usage: overhead raw|ours|cudarc CASE OPERATIONS LIVE".into());
    };
    let run = Run { operations: operations.parse()?, live: live.parse()? };
    match subject.as_str() {
        "raw" => raw::run(case, run),
        "ours" => ours::run(case, run),
        "cudarc" => cuda::run(case, run),
        _ => Err(format!("there is no subject {subject}").into()),
    }
}
