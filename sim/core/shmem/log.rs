//! The library's log, and the frame of a call that logs its failure.

use super::INVALID_VALUE;
use crate::status::{self, Status};
use crate::{lock, process};
use std::env;
use std::ffi::{CString, c_char};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex};

pub const DEBUG: i32 = 0;
pub const INFO: i32 = 1;
pub const WARN: i32 = 2;
pub const ERROR: i32 = 3;
const NAMES: [&str; 5] = ["DEBUG", "INFO", "WARN", "ERROR", "FATAL"];

type Logger = unsafe extern "C" fn(i32, *const c_char);

static LEVEL: AtomicI32 = AtomicI32::new(WARN);
static LOGGER: Mutex<Option<Logger>> = Mutex::new(None);

/// Whether lines go to standard output, and else their directory. The vendor's default one is not written.
static SINK: LazyLock<(bool, Option<PathBuf>)> = LazyLock::new(|| {
    let directory = env::var_os("SHMEM_LOG_PATH").filter(|path| !path.is_empty());
    (env::var_os("SHMEM_LOG_TO_STDOUT").is_some_and(|value| value == "1"), directory.map(PathBuf::from))
});

/// The program's logger gets every line, whatever the level. No lock may be held, since it may call back.
pub fn log(level: i32, text: &str) {
    let (call, logger) = (status::current_call(), *lock(&LOGGER));
    let text = format!("[SHM_SHMEM {call}] {}", text.replace('\0', "\\0"));
    if let Some(logger) = logger {
        // SAFETY: the program gave this function for that, and the text is a C string.
        unsafe { logger(level, CString::new(text).unwrap_or_default().as_ptr()) };
        status::enter(call);
    } else if level >= LEVEL.load(SeqCst) {
        let (name, process) = (NAMES[level as usize].to_lowercase(), std::process::id());
        // A line that cannot be written is lost, as the vendor's is.
        let _ = write(&format!("{} {name} pid[{process}] {text}\n", status::now()));
    }
}

fn write(line: &str) -> io::Result<()> {
    match &*SINK {
        (true, _) => io::stdout().write_all(line.as_bytes()),
        (_, Some(directory)) => {
            fs::create_dir_all(directory)?;
            let file = directory.join(format!("aclshmem_{}.log", std::process::id()));
            File::options().create(true).append(true).open(file)?.write_all(line.as_bytes())
        }
        _ => Ok(()),
    }
}

/// `SHMEM_LOG_LEVEL` wins, if it is spelt exactly.
pub fn set_level(level: i32) -> Status {
    LazyLock::force(&SINK);
    let chosen = env::var("SHMEM_LOG_LEVEL").ok().and_then(|name| NAMES.iter().position(|it| *it == name));
    let level = chosen.map_or(level, |level| level as i32);
    require!((0..NAMES.len() as i32).contains(&level), INVALID_VALUE, "there is no level {level}");
    LEVEL.store(level, SeqCst);
    Ok(())
}

/// Runs the body of a vendor function. A failure is logged, and only its code is left.
pub fn call<T>(name: &'static str, body: impl FnOnce() -> Status<T>) -> Result<T, i32> {
    status::enter(name);
    process::admit(name).map_err(|failure| failure.code)?;
    body().map_err(|failure| {
        log(ERROR, &failure.text);
        failure.code
    })
}

/// What a vendor function gives when it succeeds, and what when it fails.
pub trait Answer: Sized {
    fn of_failure(code: i32) -> Self;
}

impl Answer for i32 {
    fn of_failure(code: i32) -> Self {
        code
    }
}

/// An address.
impl Answer for usize {
    fn of_failure(_: i32) -> Self {
        0
    }
}

impl Answer for () {
    fn of_failure(_: i32) {}
}

/// Exports vendor functions whose bodies yield a [`Status`] of an [`Answer`].
macro_rules! logged {
    ($(fn $name:ident($($arg:ident: $ty:ty),* $(,)?) -> $answer:ty $body:block)*) => {$(
        #[unsafe(export_name = concat!("sim_", stringify!($name)))]
        unsafe extern "C" fn $name($($arg: $ty),*) -> $answer {
            use $crate::shmem::log::{Answer, call};
            call::<$answer>(stringify!($name), || $body).unwrap_or_else(Answer::of_failure)
        }
    )*};
}
pub(super) use logged;

logged! {
    fn aclshmemx_set_log_level(level: i32) -> i32 {
        set_level(level).map(|()| 0)
    }

    // The first logger stays for good.
    fn aclshmemx_set_extern_logger(logger: Option<Logger>) -> i32 {
        let mut current = lock(&LOGGER);
        *current = current.or(logger);
        Ok(0)
    }
}
