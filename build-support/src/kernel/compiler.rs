//! Runs `bisheng`, and the linker that comes with it.

use super::recipe::{self, Plan};
use super::{Kernel, Language, Recipe, headers, includes, is_aicpu, manifest, watch};
use crate::sys::warn;
use crate::{Chip, Error, ErrorKind, Shmem, Toolkit, origin};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

const DEVICE_LINK: &[&str] = &["-m", "aicorelinux", "-Ttext=0"];

/// One build of a [`Kernel`].
pub(super) struct Job<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) chip: Chip,
    /// `None` leaves it to the compiler's date.
    pub(super) language: Option<Language>,
    pub(super) needs_our_headers: bool,
    /// Where its files go.
    pub(super) dir: PathBuf,
}

pub(super) struct Compiler {
    program: PathBuf,
    toolkit: Toolkit,
}

impl Compiler {
    /// Prefers the toolkit's own compiler, so that headers, libraries and compiler belong together.
    pub(super) fn find() -> Result<Self, Error> {
        let toolkit = Toolkit::find_for_cargo()?;
        let program = toolkit.bisheng().ok_or_else(|| {
            let root = toolkit.root().display();
            let advice = "Install the toolkit package, not only the runtime, and `source` its set_env.sh";
            Error::new(
                ErrorKind::NotInstalled,
                format!("`bisheng` is neither in {root} nor on PATH. {advice}"),
            )
        })?;
        Ok(Self { program, toolkit })
    }

    /// Compiles each file and links the library.
    pub(super) fn build_library(&self, job: &Job<'_>) -> Result<manifest::Built, Error> {
        let (&Job { kernel, chip, .. }, file) = (job, job.dir.join(manifest::LIBRARY));
        let shmem = (kernel.recipe == Recipe::Shmem).then(find_shmem).transpose()?;
        let plan = Plan { kernel, chip, language: self.language(job.language, shmem.as_ref())? };
        let includes = includes::of_recipe(kernel, &self.toolkit, shmem.as_ref())?;
        let (libraries, mut lib_dirs) = (plan.libraries(&self.toolkit), vec![self.toolkit.lib_dir()]);
        if libraries.contains(&"shmem") {
            // Any back end will do to link with: the library records only the name, and gets the loaded copy.
            let shmem = shmem.clone().map_or_else(Shmem::find_for_cargo, Ok)?;
            lib_dirs.push(shmem.lib_dir_for(chip).unwrap_or_else(|_| shmem.lib_dir()));
        }
        let objects = self.compile(job, &plan.compile_flags(), &includes)?;
        let mut command = Command::new(&self.program);
        command.args(plan.link_flags(&lib_dirs)).args(objects);
        command.args(libraries.iter().map(|name| format!("-l{name}")));
        warn(&run(command.arg("-o").arg(&file))?);
        Ok(manifest::Built {
            file,
            mark: origin::mark(chip, &self.toolkit.lib_dir(), shmem.as_ref()),
            libraries: libraries.into_iter().map(String::from).collect(),
            version: self.version(),
        })
    }

    fn version(&self) -> Option<String> {
        let text = fs::read_to_string(self.toolkit.root().join("share/info/runtime/version.info")).ok()?;
        text.lines().find_map(|line| Some(line.strip_prefix("Version=")?.trim().into()))
    }

    fn language(&self, required: Option<Language>, shmem: Option<&Shmem>) -> Result<Language, Error> {
        match (required, shmem.is_some_and(Shmem::knows_only_cce)) {
            (Some(Language::Asc), true) => Err(Error::invalid(
                "this SHMEM knows only Language::Cce; Language::Asc needs SHMEM 1.5 or later",
            )),
            (Some(language), _) => Ok(language),
            (None, true) => Ok(Language::Cce),
            (None, false) => {
                let said = Command::new(&self.program).arg("-v").output();
                let said = said.map_err(|error| Error::io("run", &self.program, error))?;
                Ok(recipe::language_by_date(&[said.stdout, said.stderr].join(&b' ')))
            }
        }
    }

    /// Compiles each file's device code, and links `binary`.
    pub(super) fn build_binary(&self, job: &Job<'_>, binary: &Path) -> Result<(), Error> {
        let mut command = Command::new(self.linker()?);
        let plan = Plan { kernel: job.kernel, chip: job.chip, language: Language::Cce };
        let includes = includes::of_recipe(job.kernel, &self.toolkit, None)?;
        command.args(DEVICE_LINK).args(self.compile(job, &plan.device_only_flags(), &includes)?);
        command.arg(format!("--defsym={}=0", origin::mark(job.chip, &self.toolkit.lib_dir(), None)));
        run(command.args(["-static", "-o"]).arg(binary)).map(|said| warn(&said))
    }

    /// `PATH` is not searched, since the system's `ld.lld` cannot link device code.
    fn linker(&self) -> Result<PathBuf, Error> {
        let own = self.toolkit.program_dirs().map(|dir| dir.join("ld.lld"));
        let mut places = [self.program.with_file_name("ld.lld")].into_iter().chain(own);
        places.find(|linker| linker.is_file()).ok_or_else(|| {
            let problem =
                format!("there is no `ld.lld` beside {}. Install the toolkit again", self.program.display());
            Error::new(ErrorKind::NotInstalled, problem)
        })
    }

    /// Gives the objects. They are named by the files' places in the list, since stems may repeat.
    fn compile(
        &self,
        job: &Job<'_>,
        flags: &[OsString],
        includes: &[PathBuf],
    ) -> Result<Vec<PathBuf>, Error> {
        watch(&self.program);
        let (kernel, ours) = (job.kernel, job.needs_our_headers.then(|| job.dir.join("include")));
        ours.iter().try_for_each(|dir| headers::write(dir))?;
        let objects: Vec<_> =
            (0..kernel.files.len()).map(|index| job.dir.join(format!("{index}.o"))).collect();
        let command = |(file, object): (&PathBuf, &PathBuf)| {
            let (flags, includes) = match is_aicpu(file) {
                true => (recipe::aicpu_flags(&self.toolkit), includes::of_aicpu(kernel, &self.toolkit)),
                false => (flags.to_vec(), includes.to_vec()),
            };
            let mut command = Command::new(&self.program);
            command.args(flags).args(includes.iter().chain(&ours).map(|dir| joined("-I", dir)));
            command.args(&kernel.flags).args(["-MD", "-MT", "object", "-MF"]).arg(object.with_extension("d"));
            // "./" keeps a name that starts with "-" or "@" from reading as an option.
            command.arg("-c").arg(Path::new(".").join(file)).arg("-o").arg(object);
            command
        };
        run_all(kernel.files.iter().zip(&objects).map(command).collect())?;
        for depfile in objects.iter().map(|object| object.with_extension("d")) {
            let rule = fs::read(&depfile).map_err(|error| Error::io("read", &depfile, error))?;
            let files = prerequisites(&String::from_utf8_lossy(&rule));
            // Our own headers were written just now, so to cargo they would always have changed.
            files.iter().map(Path::new).filter(|file| !file.starts_with(&job.dir)).for_each(watch);
        }
        Ok(objects)
    }
}

fn find_shmem() -> Result<Shmem, Error> {
    let shmem = Shmem::find_for_cargo()?;
    includes::watch_tree(shmem.root(), shmem.tree());
    if !shmem.include_dir().join("shmem.h").is_file() {
        let problem = format!(
            "SHMEM in {:?} has no include/shmem.h. Install it again, from source or from its .run package: the \
             Python wheels up to 1.5.1 have no headers",
            shmem.tree()
        );
        return Err(Error::new(ErrorKind::NotInstalled, problem));
    }
    Ok(shmem)
}

pub(super) fn joined(flag: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(flag);
    joined.push(path);
    joined
}

/// Runs as many at once as cargo allows jobs, and passes their words on in the commands' order.
fn run_all(commands: Vec<Command>) -> Result<(), Error> {
    let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1);
    let mut outcomes = vec![Ok(String::new()); commands.len()];
    let helpers = 1..commands.len().min(jobs);
    let waiting = Mutex::new(commands.into_iter().zip(&mut outcomes));
    let next = || waiting.lock().ok()?.next();
    let work = || std::iter::from_fn(next).for_each(|(mut command, outcome)| *outcome = run(&mut command));
    thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        helpers.for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    drop(waiting);
    outcomes.iter().flatten().for_each(|said| warn(said));
    let errors = outcomes.into_iter().filter_map(Result::err);
    errors.reduce(|first, next| Error::new(first.kind(), format!("{first}\n\n{next}"))).map_or(Ok(()), Err)
}

/// Gives the program's words, or has them in the error.
fn run(command: &mut Command) -> Result<String, Error> {
    let output =
        command.output().map_err(|error| Error::io("run", Path::new(command.get_program()), error))?;
    let said = String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let name = Path::new(command.get_program()).file_name().unwrap_or_default().display();
        let message = format!("{name} failed ({}):\n{said}\nThe command was: {command:?}", output.status);
        return Err(Error::new(ErrorKind::Compiler, message));
    }
    Ok(said.into_owned())
}

/// The files that a make rule depends on.
fn prerequisites(rule: &str) -> Vec<String> {
    let mut files = vec![String::new()];
    let mut chars = rule.split_once(':').map_or("", |(_, rest)| rest).chars().peekable();
    while let Some(c) = chars.next() {
        let literal = match (c, chars.peek()) {
            ('\\', Some(' ' | '#')) | ('$', Some('$')) => chars.next(),
            ('\\', Some('\n')) | (' ' | '\n', _) => None,
            _ => Some(c),
        };
        match (literal, files.last_mut()) {
            (Some(c), Some(file)) => file.push(c),
            _ => files.push(String::new()),
        }
    }
    files.retain(|file| !file.is_empty());
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn make_rules_are_unescaped() {
        let rule = "object: k.cpp my\\ dir/a\\#1.h \\\n /x/$$b.h\n";
        assert_eq!(prerequisites(rule), ["k.cpp", "my dir/a#1.h", "/x/$b.h"]);
    }
}
