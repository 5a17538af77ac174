//! The simulator's `ld.lld`: links objects from `--cce-aicore-only` into a binary that the runtime loads.
//!
//! That is a shared object of the host, with a machine number of its own and a checksum in the padding of the
//! ELF header. `core/binary/image.rs` is the other side.

use crate::{Result, finish, host_compiler, toolkit};
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hasher};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub const NAME: &str = "ld.lld";
const EMULATION: &str = "aicorelinux";
/// Flags of the vendor's linker that change nothing on a CPU.
const IGNORED: &[&str] = &["-Ttext=0", "-static", "--static", "-n", "-q", "-x"];

pub fn run(arguments: Vec<OsString>) -> Result {
    if !arguments.iter().any(|argument| argument == EMULATION) {
        return hand_over(&arguments);
    }
    let (mut link, mut output, mut partial, mut inputs) = (host_compiler(), PathBuf::from("a.out"), false, 0);
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy().into_owned();
        let mut value = || arguments.next().ok_or_else(|| format!("{text} needs a value"));
        match text.as_str() {
            "-o" => output = value()?.into(),
            "-m" | "-Ttext" | "-e" => drop(value()?),
            "-r" => partial = true,
            _ if text == "--allow-multiple-definition" || text.starts_with("--defsym=") => {
                link.arg("-Xlinker").arg(argument);
            }
            _ if IGNORED.contains(&text.as_str()) => {}
            _ if text.starts_with('-') => return Err(format!("unknown argument {text}").into()),
            _ => {
                link.arg(argument);
                inputs += 1;
            }
        }
    }
    if inputs == 0 {
        return Err("no input files".into());
    }
    if partial {
        link.args(["-r", "-nostdlib"]);
    } else {
        // A kernel may have the name of a function of the C library.
        link.args(["-shared", "-Wl,-Bsymbolic,-z,lazy", "-lascend_sim", "-L"]).arg(toolkit()?.join("lib64"));
    }
    // The output may be one of the inputs.
    let scratch = output.with_extension("sim.linked");
    finish(link.arg("-o").arg(&scratch), &[])?;
    let mut image = fs::read(&scratch)?;
    fs::remove_file(&scratch)?;
    if !partial {
        seal(&mut image).ok_or("the host's linker wrote no ELF file")?;
    }
    fs::write(&output, image).map_err(|error| format!("cannot write {}: {error}", output.display()).into())
}

fn seal(image: &mut [u8]) -> Option<()> {
    let mut hasher = DefaultHasher::new();
    hasher.write(image);
    image.get_mut(9..16)?.copy_from_slice(&hasher.finish().to_le_bytes()[..7]);
    image.get_mut(18..20)?.copy_from_slice(b"SM");
    Some(())
}

/// The toolkit is on `PATH`, and must not hide the host's linker from the builds of host code.
fn hand_over(arguments: &[OsString]) -> Result {
    let is_a_simulator =
        |linker: &Path| fs::read_link(linker).is_ok_and(|target| target == Path::new("bisheng"));
    let path = env::var_os("PATH").unwrap_or_default();
    let mut linkers = env::split_paths(&path).map(|dir| dir.join(NAME));
    let linker = linkers.find(|linker| linker.is_file() && !is_a_simulator(linker));
    let linker =
        linker.ok_or(format!("this links only with -m {EMULATION}, and PATH has no other {NAME}"))?;
    Err(Command::new(linker).args(arguments).exec().into())
}
