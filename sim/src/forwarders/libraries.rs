//! Which libraries the vendor has, and what each defines and links.

use super::exceptions;
use crate::Release;
use crate::options::release_number;

pub struct Library {
    pub file: &'static str,
    /// Whether it defines the functions of this header.
    pub defines: fn(&str) -> bool,
    /// What the real one links, since programs rely on that. Each comes earlier in the table.
    pub links: &'static [&'static str],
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
pub fn is_operator_or_passed_on(header: &str) -> bool {
    let passed_on =
        ["comm", "res", "rank_graph", "channel"].map(|name| format!("include/hccl/hccl_{name}.h"));
    is_operator(header) || passed_on.iter().any(|name| name == header)
}

/// Since 9.1 `libhccl.so` has a barrier of its own, which off the 950 needs a later library to have one too.
pub const BARRIER: &str = r#"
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
pub const SHMEM_VARIABLES: &str = "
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
pub const SHMEM_PARTS: &[(&str, &str)] = &[
    ("libshmem_utils.so", ""),
    ("aclshmem_bootstrap_config_store.so", PLUGIN),
    ("aclshmem_bootstrap_mpi.so", PLUGIN),
];

pub const SHMEM: &str = "shmem/lib/libshmem.so";
pub const HCCL: &str = "lib64/libhccl.so";
pub const HCOMM: &str = "lib64/libhcomm.so";
pub const COMPAT: &str = "lib64/libhccl_compat.so";

#[rustfmt::skip]
pub const LIBRARIES: &[Library] = &[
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
pub const EMPTY: &[&str] = &[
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
