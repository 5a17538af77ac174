//! The simulator's `bisheng`: takes the real compiler's flags, rewrites `<<<>>>`, and compiles for the host.
//! Under the name `ld.lld` it is the linker of device binaries.
//!
//! The package's build script compiles it with `rustc` alone, so it uses only `std`.

mod entries;
mod flags;
mod linker;
mod pto;
mod qualifiers;
mod rewrite;

use flags::Invocation;
use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if env::args_os().next().is_some_and(|name| Path::new(&name).ends_with(linker::NAME)) {
        return conclude(linker::NAME, linker::run(arguments));
    }
    if matches!(&arguments[..], [only] if only == "-v" || only == "--version") {
        println!("bisheng (ascend-sim): compiles kernels for the host CPU");
        return ExitCode::SUCCESS;
    }
    conclude("bisheng", Invocation::parse(arguments).and_then(|invocation| run(&invocation)))
}

fn conclude(name: &str, outcome: Result) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn toolkit() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).ok_or("this program is not in a toolkit directory")?.into())
}

fn run(invocation: &Invocation) -> Result {
    let root = &toolkit()?;
    if invocation.compile_only {
        return invocation.sources.iter().try_for_each(|source| {
            let beside = Path::new(source.file_name().unwrap_or_default()).with_extension("o");
            compile(invocation, root, source, invocation.output.as_ref().unwrap_or(&beside))
        });
    }
    let output = invocation.output.clone().unwrap_or("a.out".into());
    let objects: Vec<_> =
        (0..invocation.sources.len()).map(|index| output.with_extension(format!("{index}.sim.o"))).collect();
    let link = || {
        invocation
            .sources
            .iter()
            .zip(&objects)
            .try_for_each(|(source, o)| compile(invocation, root, source, o))?;
        let mut link = host_compiler();
        link.args(&invocation.common).args(&objects).args(&invocation.link).arg("-L").arg(root.join("lib64"));
        finish(link.args(["-lascend_sim", "-o"]).arg(&output), &[]).map(drop)
    };
    let linked = link();
    objects.iter().for_each(|object| drop(fs::remove_file(object)));
    linked
}

/// Preprocesses first, so that launches in macros and headers are found. Line markers keep diagnostics true.
fn compile(invocation: &Invocation, root: &Path, source: &Path, object: &Path) -> Result {
    let is_for_aicpu = invocation.is_for_aicpu(source);
    let target = invocation.target.filter(|_| !is_for_aicpu);
    let preprocess = |more: &[OsString]| {
        let mut preprocess = host_compiler();
        preprocess.args(&invocation.common).args(&invocation.preprocess).args(more);
        if is_for_aicpu {
            preprocess.args(["-D__global__=", "-D__aicpu__="]);
        } else if let Some(target) = target {
            preprocess.arg(format!("-D__NPU_ARCH__={}", target.npu_arch)).arg(qualifiers::KEEP_MARKS);
            preprocess.args((target.cores == "Mixed").then_some("-D__CCE_AICORE_ENABLE_MIX__"));
            preprocess.args(invocation.sets_ffts.then_some("-DASCEND_SIM_SETS_FFTS"));
            let header = if invocation.device_only { "entries.h" } else { "launch.h" };
            preprocess.arg("-include").arg(root.join("include/ascend_sim").join(header));
        }
        finish(preprocess.args(["-E", "-xc++"]).arg(source), &[])
    };
    let text = preprocess(&invocation.depend);
    let uses_pto = invocation.pto || text.as_deref().is_ok_and(pto::is_included);
    let with_hint = |error| match target {
        Some(_) if uses_pto => format!("{error}. If the code is right, note that {}", pto::NOT_SIMULATED),
        Some(_) => {
            format!("{error}. If the code is right, note that the simulator has only a part of Ascend C")
        }
        None => format!("{error}"),
    };
    let mut text = text.map_err(with_hint)?;
    if let Some(target) = target.filter(|_| uses_pto) {
        pto::refuse_instructions(&preprocess(&pto::device_pass(target)).map_err(with_hint)?)?;
    }
    if let Some(target) = target {
        text = rewrite::launches(&qualifiers::apply(&text), target.cores)?;
        if invocation.device_only {
            text = entries::register(&text, target.cores);
        }
    }
    let mut compile = host_compiler();
    compile.args(invocation.device_only.then_some("-fPIC"));
    // The vendor's attributes mean nothing to the host's compiler.
    compile.args(&invocation.common).args(["-Wno-attributes", "-xc++-cpp-output", "-c", "-", "-o"]);
    Ok(finish(compile.arg(object), &text).map(drop).map_err(with_hint)?)
}

fn host_compiler() -> Command {
    let named = env::var("CXX").unwrap_or_default();
    // A project may name this very program as its compiler.
    let mut words = named.split_whitespace().filter(|_| !named.contains("bisheng")).map(OsString::from);
    let mut command = Command::new(words.next().unwrap_or("c++".into()));
    command.args(words);
    command
}

/// Runs the host's compiler, which reads all its input before it writes output.
fn finish(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let name = command.get_program().display();
    let mut child =
        spawned.map_err(|error| format!("cannot run `{name}` (install g++, or set CXX): {error}"))?;
    // If it stops reading, its status tells why.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input));
    let output = child.wait_with_output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("`{name}` failed").into()) }
}
