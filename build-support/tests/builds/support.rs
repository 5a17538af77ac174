//! The mock toolkit. Its libraries are empty files, and there is no driver.

use ascend_build::{Error, ErrorKind, Kernel};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Notes its arguments beside its output, and runs the source's `//$` lines as a script.
const FAKE: &str = r#"#!/bin/sh
[ "$1" = -v ] && { cat version.out; cat version.err >&2; exit; }
line="$*" source=/dev/null
while [ $# -gt 0 ]; do
  case "$1" in
    -MF) echo "object: deep.h $(dirname "$2")/include/ascend_rs/comm_context.h" > "$2" ;;
    -c) source="$2" ;;
    -o) echo "$line" > "$2.line" ;;
  esac
  shift
done
eval "$(sed -n 's|^//\$||p' "$source")"
"#;

/// Runs the calling test again as a build script, where `script` runs and this gives `None`. Gives what it
/// told cargo, with `@` for its directory. That holds the toolkit `A`, the SHMEM `H` and the sources.
pub fn as_build_script<F: FnOnce()>(variables: &[(&str, &str)], script: F) -> Option<String> {
    if env::var_os("AS_BUILD_SCRIPT").is_some() {
        create("A/lib64/libacl_rt.so A/include/ H/shmem/lib/libshmem.so H/shmem/include/shmem.h");
        create("k.cpp version.out version.err");
        write("fake", FAKE);
        for program in ["A/bin/bisheng", "A/bin/ld.lld"] {
            assert!(Command::new("install").args(["-D", "fake", program]).status().unwrap().success());
        }
        script();
        return None;
    }
    let test = std::any::type_name::<F>().trim_start_matches("builds::").trim_end_matches("::{{closure}}");
    let dir = tempfile::tempdir().unwrap();
    let root = dir.path().canonicalize().unwrap();
    let mut script = Command::new(env::current_exe().unwrap());
    script.args([test, "--exact", "--nocapture"]).current_dir(&root).env_clear();
    script.envs([("AS_BUILD_SCRIPT", "1"), ("OUT_DIR", "out"), ("ASCEND_INSTALL_PATH", "A")]);
    script.envs([("SHMEM_HOME_PATH", "H"), ("ASCEND_DRIVER_PATH", "driver")]);
    let output =
        script.env("PATH", env::var_os("PATH").unwrap()).envs(variables.iter().copied()).output().unwrap();
    let [told, complaints] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success() && told.contains(" 1 passed"), "{complaints}");
    Some(told.replace(root.to_str().unwrap(), "@"))
}

pub fn write(file: &str, text: &str) {
    fs::create_dir_all(Path::new(file).parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
}

/// Makes empty files, and directories for the names that end in `/`.
pub fn create(paths: &str) {
    for path in paths.split_whitespace() {
        if path.ends_with('/') { fs::create_dir_all(path).unwrap() } else { write(path, "") }
    }
}

/// The library `k`, of `k.cpp`.
pub fn kernel() -> Kernel {
    Kernel::new("k").file("k.cpp").clone()
}

/// The arguments that made `output`, with the toolkit as `$A`, its platform as `$P` and SHMEM's tree as `$S`.
pub fn line_of(output: &str) -> String {
    let (line, here) =
        (fs::read_to_string(format!("out/{output}.line")).unwrap(), env::current_dir().unwrap());
    line.trim_end()
        .replace(&format!("{}/A", here.display()), "$A")
        .replace(&format!("$A/{}-linux", env::consts::ARCH), "$P")
        .replace(&format!("{}/H/shmem", here.display()), "$S")
        .replace("out/ascend-kernels/k/", "")
        .replace("out/ascend-binaries/k/", "")
}

/// Removes what was built as `k`, which frees the name.
pub fn clean() {
    ["out/ascend-kernels/k/manifest.rs", "out/k.o"].into_iter().for_each(|file| drop(fs::remove_file(file)));
}

/// Builds, and gives the line that compiled the first file and the one that linked.
pub fn lines(kernel: &Kernel) -> [String; 2] {
    clean();
    kernel.try_compile().unwrap();
    ["0.o", "kernels.so"].map(|output| line_of(&format!("ascend-kernels/k/{output}")))
}

pub fn manifest() -> String {
    fs::read_to_string("out/ascend-kernels/k/manifest.rs").unwrap()
}

#[track_caller]
pub fn fails(result: Result<(), Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}
