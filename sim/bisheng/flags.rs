//! Sorts the command line into what the vendor's compiler takes for itself and what the host's gets.

use crate::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What device code is compiled for.
#[derive(Clone, Copy)]
pub struct Target {
    pub npu_arch: u32,
    /// A variant of `ascend_sim::Cores`.
    pub cores: &'static str,
}

#[derive(Default)]
pub struct Invocation {
    /// `None` for plain C++.
    pub target: Option<Target>,
    /// `-x aicpu` was given.
    aicpu: bool,
    /// `--cce-pto-enable` was given.
    pub pto: bool,
    /// The compiler gives kernels the FFTS address itself, as `-xasc` does unless it is told not to.
    pub sets_ffts: bool,
    pub compile_only: bool,
    /// The object is for `ld.lld`, which makes a binary that the runtime loads.
    pub device_only: bool,
    pub sources: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub common: Vec<OsString>,
    pub preprocess: Vec<OsString>,
    /// These ask for a dependency file.
    pub depend: Vec<OsString>,
    pub link: Vec<OsString>,
}

/// Flags of the vendor's compiler that change nothing on a CPU.
const IGNORED: &[&str] = &["-Wno-macro-redefined", "--cce-enable-print"];

/// These say where the AI CPU's own libraries and tools are.
const AICPU_TOOLS: &[&str] =
    &["--cce-aicpu-L", "--cce-aicpu-l", "--cce-aicpu-toolkit-path=", "--cce-aicpu-sysroot="];

const UNPAIRED: &str = "-Xhost-start and -Xhost-end must come in pairs";

fn target(flag: &str) -> Result<Target> {
    let (name, value) = flag.split_once('=').unwrap_or_default();
    let (chip, cores) = match (value.strip_suffix("-vec"), value.strip_suffix("-cube")) {
        (Some(chip), _) => (chip, "Vector"),
        (_, Some(chip)) => (chip, "Cube"),
        _ => (value, "Mixed"),
    };
    match (name, chip) {
        ("--cce-aicore-arch", "dav-c220") => Ok(Target { npu_arch: 2201, cores }),
        ("--cce-aicore-arch", "dav-c310") => Ok(Target { npu_arch: 3510, cores }),
        // The real compiler infers the cores from the code, and only vector code is simulated.
        ("--npu-arch", _) if value == "dav-2201" => Ok(Target { npu_arch: 2201, cores: "Vector" }),
        ("--npu-arch", _) if value == "dav-3510" => Ok(Target { npu_arch: 3510, cores: "Vector" }),
        _ => Err(format!("unknown architecture in {flag}").into()),
    }
}

impl Invocation {
    pub fn is_for_aicpu(&self, source: &Path) -> bool {
        self.aicpu || source.extension().is_some_and(|kind| kind == "aicpu")
    }

    pub fn parse(arguments: Vec<OsString>) -> Result<Self> {
        let mut this = Self::default();
        let (mut device_code, mut fat_link, mut objects, mut mixed) = (false, false, false, false);
        let (mut arguments, mut for_host, mut leaves_ffts) = (arguments.into_iter(), false, false);
        while let Some(argument) = arguments.next() {
            let text = argument.to_string_lossy().into_owned();
            let mut value = || arguments.next().ok_or_else(|| format!("{text} needs a value"));
            let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| text.starts_with(prefix));
            match text.as_str() {
                "-c" => this.compile_only = true,
                "-o" => this.output = Some(value()?.into()),
                _ if starts(&["-x"]) => {
                    let language = if text == "-x" { value()? } else { text[2..].into() };
                    (device_code, this.aicpu) = (language == "cce" || language == "asc", language == "aicpu");
                    this.sets_ffts = language == "asc";
                }
                "--cce-aicore-only" => {
                    (this.device_only, this.compile_only, device_code) = (true, true, true)
                }
                "--cce-pto-enable" => this.pto = true,
                "-Xhost-start" | "-Xhost-end" => {
                    if std::mem::replace(&mut for_host, text == "-Xhost-start") == for_host {
                        return Err(UNPAIRED.into());
                    }
                }
                "--cce-fatobj-link" => fat_link = true,
                "--cce-auto-infer-kernel-type=false" => mixed = true,
                "--cce-auto-set-ffts=false" => leaves_ffts = true,
                "-mllvm" => drop(value()?),
                _ if IGNORED.contains(&text.as_str()) || starts(AICPU_TOOLS) => {}
                _ if starts(&["--cce-aicore-arch=", "--npu-arch="]) => this.target = Some(target(&text)?),
                _ if starts(&["--cce", "-cce", "--npu"]) => {
                    return Err(format!("unknown argument {text}").into());
                }
                "-MF" | "-MT" | "-MQ" => this.depend.extend([argument, value()?]),
                _ if starts(&["-M"]) => this.depend.push(argument),
                "-I" | "-D" | "-U" | "-include" | "-isystem" | "-iquote" => {
                    this.preprocess.extend([argument, value()?]);
                }
                "-L" | "-l" | "-Xlinker" => this.link.extend([argument, value()?]),
                _ if starts(&["-I", "-D", "-U", "-isystem", "-iquote"]) => this.preprocess.push(argument),
                _ if starts(&["-L", "-l", "-Wl,"]) || text == "-shared" || text == "-s" => {
                    this.link.push(argument)
                }
                _ if starts(&["-"]) => this.common.push(argument),
                _ => match Path::new(&argument).extension().and_then(|extension| extension.to_str()) {
                    Some(kind @ ("o" | "a" | "so")) => {
                        objects |= kind != "so";
                        this.link.push(argument);
                    }
                    _ => this.sources.push(argument.into()),
                },
            }
        }
        if for_host {
            return Err(UNPAIRED.into());
        }
        if this.sources.is_empty() && (this.compile_only || !objects) {
            return Err("no input files".into());
        }
        let is_asc = this.sources.iter().any(|source| source.extension().is_some_and(|kind| kind == "asc"));
        device_code |= is_asc;
        this.sets_ffts = (this.sets_ffts || is_asc) && !leaves_ffts;
        if device_code && this.target.is_none() && !this.sources.is_empty() {
            return Err("device code needs --cce-aicore-arch or --npu-arch".into());
        }
        if objects && !fat_link && !this.compile_only {
            return Err("linking objects needs --cce-fatobj-link, or their device code is left out".into());
        }
        this.target = this.target.filter(|_| device_code);
        this.target.iter_mut().filter(|_| mixed).for_each(|target| target.cores = "Mixed");
        if this.device_only && this.target.is_some_and(|target| target.cores == "Mixed") {
            return Err(
                "--cce-aicore-only is simulated for a -vec or a -cube architecture, not for both".into()
            );
        }
        Ok(this)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Invocation> {
        Invocation::parse(line.split(' ').map(OsString::from).collect())
    }

    #[test]
    fn vendor_flags_stay_behind_and_the_rest_keep_their_order() {
        let line = "-O2 -xcce -Xhost-start -ftrapv -Xhost-end -mllvm -cce-x --cce-aicore-arch=dav-c310-cube -I a -DB -c k.cpp";
        let parsed = parse(line).unwrap();
        assert_eq!(parsed.common, ["-O2", "-ftrapv"]);
        assert_eq!(parsed.preprocess, ["-I", "a", "-DB"]);
        assert_eq!(parsed.target.map(|target| (target.npu_arch, target.cores)), Some((3510, "Cube")));
    }

    #[test]
    fn what_would_go_wrong_on_a_node_is_refused() {
        for (line, problem) in [
            ("-xcce -c k.cpp", "needs --cce-aicore-arch"),
            ("-xcce --cce-aicore-arch=dav-c999 -c k.cpp", "unknown architecture"),
            ("-xcce --npu-arch=dav-2201 -cce-aicore-addr-transform -c k.cpp", "unknown argument"),
            ("-shared k.o -o k.so", "--cce-fatobj-link"),
            ("--cce-aicore-only --cce-aicore-arch=dav-c220 k.cpp", "not for both"),
            ("-Xhost-start -ftrapv -c k.cpp", "in pairs"),
            ("-Xhost-start -Xhost-end -Xhost-end -c k.cpp", "in pairs"),
            ("-c", "no input files"),
            ("k.cpp -o", "-o needs a value"),
        ] {
            assert!(parse(line).err().unwrap().to_string().contains(problem), "{line}");
        }
    }
}
