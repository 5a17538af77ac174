//! The libraries with the vendor's names, generated from the headers.
//!
//! Each exports what the chosen release has. A function `NAME` calls the core's `sim_NAME` if there is one,
//! and otherwise refuses. The headers have one declaration a line, after `/** Since X. */` if it is newer
//! than the oldest release.

mod definition;
mod exceptions;

use crate::options::release_number;
use crate::{Release, ShmemRelease, context};
use definition::definition;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

struct Library {
    file: &'static str,
    /// Whether it defines the functions of this header.
    defines: fn(&str) -> bool,
    /// What the real one links, since programs rely on that. Each comes earlier in the table.
    links: &'static [&'static str],
}

const PROFILER: &str = "include/acl/acl_prof.h";
const PLATFORM: &str = "include/acl/acl_platform.h";

fn is_runtime(header: &str) -> bool {
    header.starts_with("include/acl/") && ![PROFILER, PLATFORM].contains(&header)
}

fn is_aclnn(header: &str) -> bool {
    header.starts_with("include/aclnnop/")
}

/// Of the operators, those in the vendor's package for neural networks. The others are in that for mathematics.
fn is_layer(header: &str) -> bool {
    is_aclnn(header) && ["matmul", "softmax", "rms_norm", "silu"].iter().any(|name| header.contains(name))
}

fn is_operator(header: &str) -> bool {
    ["include/hccl/hccl.h", "include/hccl/hccl_mc2.h"].contains(&header)
}

/// No host library has its function. The vendor's `ascendc_runtime` is an archive, which only kernels for the AI CPU
/// link, so here that gives them the function.
const DEVICE_ONLY: &str = "include/hccl/hccl_sym_win.h";

fn is_hcomm(header: &str) -> bool {
    (header.starts_with("include/hccl/") || header.starts_with("include/hcomm/"))
        && !is_operator(header)
        && header != DEVICE_ONLY
}

/// The calls that `libhccl.so` 9.0 passes on to `libhcomm.so` under their own names.
fn is_operator_or_passed_on(header: &str) -> bool {
    let passed_on =
        ["comm", "res", "rank_graph", "channel"].map(|name| format!("include/hccl/hccl_{name}.h"));
    is_operator(header) || passed_on.iter().any(|name| name == header)
}

/// Since 9.1 `libhccl.so` has a barrier of its own, which off the 950 needs a later library to have one too.
const BARRIER: &str = r#"
    #include <dlfcn.h>
    #include <string.h>
    const char *sim_aclrtGetSocName(void);
    HcclResult sim_HcclBarrier(HcclComm, aclrtStream);
    HcclResult HcclBarrier(HcclComm comm, aclrtStream stream) {
        bool own = strstr(sim_aclrtGetSocName(), "Ascend950");
        HcclResult (*next)(HcclComm, aclrtStream) = own ? NULL : dlsym(RTLD_NEXT, "HcclBarrier");
        if (next) return next(comm, stream);
        HcclResult result = ascend_sim_fault("HcclBarrier", HCCL_E_INTERNAL);
        if (!result) result = own ? sim_HcclBarrier(comm, stream) : HCCL_E_NOT_SUPPORT;
        ascend_sim_trace("HcclBarrier", result);
        return result;
    }
"#;

/// The two variables that `libshmem.so` exports. The core keeps them up to date.
const SHMEM_VARIABLES: &str = "
    aclshmem_device_host_state_t g_state;
    aclshmem_host_state_t g_state_host;
    void ascend_sim_shmem_loaded(void *, size_t, void *, size_t, void (*)(void));
    __attribute__((constructor)) static void loaded(void) {
        ascend_sim_shmem_loaded(&g_state, sizeof g_state, &g_state_host, sizeof g_state_host, loaded);
    }
";

/// Init looks for a plugin and its entries, and then does the plugin's work in the core.
const PLUGIN: &str =
    "void aclshmemi_bootstrap_plugin_init(void) {} void aclshmemi_bootstrap_plugin_pre_init(void) {}";

/// What lies beside `libshmem.so`, with its source.
const SHMEM_PARTS: &[(&str, &str)] = &[
    ("libshmem_utils.so", ""),
    ("aclshmem_bootstrap_config_store.so", PLUGIN),
    ("aclshmem_bootstrap_mpi.so", PLUGIN),
];

const SHMEM: &str = "shmem/lib/libshmem.so";
const HCCL: &str = "lib64/libhccl.so";
const HCOMM: &str = "lib64/libhcomm.so";
const COMPAT: &str = "lib64/libhccl_compat.so";

/// `libhcomm.so` exports it since 9.0, and no header declares it.
const UNDECLARED: &str = "HcommResult HcommChannelGetNotifyNum(ChannelHandle channel, uint32_t *count";

#[rustfmt::skip]
const LIBRARIES: &[Library] = &[
    Library { file: "lib64/libruntime.so", defines: |_| false, links: &[] },
    Library { file: "lib64/libacl_rt.so", defines: is_runtime, links: &["-lruntime"] },
    Library { file: "lib64/libascendcl.so", defines: |header| is_runtime(header) || header == PROFILER, links: &["-lruntime"] },
    Library { file: "lib64/libmsprofiler.so", defines: |header| header == PROFILER, links: &[] },
    Library { file: "lib64/libplatform.so", defines: |header| header == PLATFORM, links: &[] },
    Library { file: "lib64/libnnopbase.so", defines: |header| header.starts_with("include/aclnn/"), links: &["-lacl_rt"] },
    Library { file: "lib64/libopapi.so", defines: is_aclnn, links: &["-lnnopbase"] },
    Library { file: "lib64/libopapi_math.so", defines: |header| is_aclnn(header) && !is_layer(header), links: &["-lnnopbase"] },
    Library { file: "lib64/libopapi_nn.so", defines: is_layer, links: &["-lnnopbase"] },
    Library { file: "lib64/libascendc_runtime.so", defines: |header| header == DEVICE_ONLY, links: &[] },
    Library { file: HCOMM, defines: is_hcomm, links: &[] },
    Library { file: HCCL, defines: is_operator, links: &["-lhcomm", "-ldl"] },
    Library { file: SHMEM, defines: |header| header.starts_with("shmem/include/"), links: &["-Lshmem/lib", "-lshmem_utils", "-Wl,-z,nodelete"] },
];

/// Kernel libraries link these, and call nothing in them that the simulator has.
const EMPTY: &[&str] = &[
    "libascend_dump.so",
    "libascendalog.so",
    "libc_sec.so",
    "liberror_manager.so",
    "libmmpa.so",
    "libprofapi.so",
    "libtiling_api.so",
    "libunified_dlog.so",
];

pub fn files(release: Release) -> impl Iterator<Item = String> {
    LIBRARIES
        .iter()
        .map(|library| library.file.into())
        .chain(EMPTY.iter().map(|file| format!("lib64/{file}")))
        .chain(SHMEM_PARTS.iter().map(|(file, _)| format!("shmem/lib/{file}")))
        .chain(exceptions::compat(release_number(release)).map(|_| COMPAT.into()))
}

/// Compiles every library in `root`, which holds `files` already.
pub fn build<'a>(
    root: &Path,
    files: impl Iterator<Item = &'a str> + Clone,
    release: Release,
    shmem: ShmemRelease,
) -> io::Result<()> {
    fs::create_dir_all(root.join("shmem/lib"))?;
    for file in EMPTY {
        let (soname, file) = (format!("-Wl,-soname,{file}"), format!("lib64/{file}"));
        compile(root, &["-shared", "-nostdlib", &soname, "-o", &file], "")?;
    }
    for (file, source) in SHMEM_PARTS {
        let (soname, file) = (format!("-Wl,-soname,{file}"), format!("shmem/lib/{file}"));
        compile(root, &["-shared", "-fPIC", "-nostdlib", &soname, "-o", &file], source)?;
    }
    if let Some(source) = exceptions::compat(release_number(release)) {
        compile(
            root,
            &["-shared", "-fPIC", "-nostdlib", "-Wl,-soname,libhccl_compat.so", "-o", COMPAT],
            &source,
        )?;
    }
    for &Library { file, defines, links } in LIBRARIES {
        let mut links = links.to_vec();
        let release =
            if file.starts_with("shmem/") { release_number(shmem) } else { release_number(release) };
        let defines = if file == HCCL && release == 900 { is_operator_or_passed_on } else { defines };
        // GCC's preprocessor breaks a line at a system header's macro, and each declaration must stay on one.
        let mut source =
            String::from("#include <stdbool.h>\n#include <stdint.h>\n#undef bool\n#define bool _Bool\n");
        source
            .extend(files.clone().filter(|file| defines(file)).map(|file| format!("#include \"{file}\"\n")));
        let expanded = compile(root, &["-E", "-C"], &source)?;
        source += "void ascend_sim_unmodelled(const char *, bool);\nvoid ascend_sim_trace(const char *, int64_t);\n";
        let defined = declarations(&expanded, defines, release).filter(|line| !exceptions::lacks(file, line));
        source.extend(defined.filter_map(|line| definition(line, file)));
        if file == HCOMM && release >= 900 {
            source.extend(definition(UNDECLARED, file));
        }
        if file == HCCL && release > 900 {
            source += BARRIER;
            links.push("-lhccl_compat");
        }
        if file == SHMEM {
            source += SHMEM_VARIABLES;
        }

        let soname = format!("-Wl,-soname,{}", file.rsplit('/').next().unwrap_or(file));
        // Like the real one, `libshmem.so` does not look beside itself for `libshmem_utils.so`.
        let search = if file == SHMEM { "$ORIGIN/../../lib64" } else { "$ORIGIN" };
        let search = &format!("-Wl,--no-as-needed,-rpath,{search}");
        let flags = [
            "-shared",
            "-fPIC",
            "-D_GNU_SOURCE",
            "-s",
            &soname,
            search,
            "-Llib64",
            "-lascend_sim",
            "-o",
            file,
        ];
        compile(root, &[&flags, &links[..]].concat(), &source)?;
    }
    Ok(())
}

/// Runs the compiler on C text, and gives its output.
fn compile(root: &Path, flags: &[&str], source: &str) -> io::Result<String> {
    let compiler =
        env::var("CXX").ok().filter(|compiler| !compiler.trim().is_empty()).unwrap_or("c++".into());
    let mut words = compiler.split_whitespace();
    let mut input = tempfile::NamedTempFile::new_in(root)?;
    input.write_all(source.as_bytes())?;
    let output = Command::new(words.next().unwrap_or_default())
        .args(words)
        .args(["-std=c11", "-I.", "-Iinclude", "-Ishmem/include", "-xc", "-"])
        .args(flags)
        .current_dir(root)
        .env("TMPDIR", root)
        .stdin(Stdio::from(input.reopen()?))
        .output()
        .map_err(context(format_args!("run `{compiler}` (install g++ or clang, or set CXX)")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!(
            "`{compiler}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The functions in preprocessed text that `release` has, from the headers that `defines` accepts.
fn declarations(text: &str, defines: fn(&str) -> bool, release: u32) -> impl Iterator<Item = &str> {
    let (mut wanted, mut since) = (false, 0);
    text.lines().filter_map(move |line| {
        if let Some(marker) = line.strip_prefix("# ") {
            wanted = marker.split('"').nth(1).is_some_and(|header| defines(header.trim_start_matches("./")));
        } else if let Some(name) = line.strip_prefix("/** Since ").and_then(|rest| rest.strip_suffix(". */"))
        {
            since = release_number(name);
        } else if line.starts_with(char::is_alphabetic) && !line.starts_with("typedef") {
            let present = std::mem::take(&mut since) <= release;
            return line.strip_suffix(");").filter(|_| wanted && present);
        }
        None
    })
}
