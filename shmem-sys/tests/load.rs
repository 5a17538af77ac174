//! Loads mock installations, with no `LD_LIBRARY_PATH`. Like the vendor's libraries, the mocks have no run path.
#![cfg(not(feature = "link"))]

use shmem_sys::*;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fmt, fs};

const STORE: &str = "aclshmem_bootstrap_config_store.so";
const MPI: &str = "aclshmem_bootstrap_mpi.so";

/// `aclshmem_finalize` counts what 1.0.1 would find by its bare name.
const SHMEM: &str = r#"
void *dlopen(const char *, int);
int utilities(void);
char g_state[32944] __attribute__((aligned(8)));
int aclshmem_my_pe(void) { return utilities(); }
int aclshmem_finalize(void) { return !!dlopen("aclshmem_bootstrap_config_store.so", 2) + !!dlopen("libopapi.so", 2); }
int aclshmem_n_pes(void) {
    *(int *)(g_state + 8) = 2, *(long *)(g_state + 16) = 4096, *(long *)(g_state + 16464) = 1 << 23;
    g_state[80] = 1, g_state[81] = 5, g_state[82] = 2, g_state[32888] = 1;
    return 2;
}
int SdmaTransportManager;"#;

/// Each library is a file, the name that it goes by, what it links, and its source.
static MOCKS: LazyLock<PathBuf> = LazyLock::new(|| {
    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shmem-mocks");
    fs::create_dir_all(&dir).unwrap();
    let runtime =
        r#"char *getenv(const char *); const char *aclrtGetSocName(void) { return getenv("SOC"); }"#;
    let for_950 =
        format!("{SHMEM} int UdmaTransportManager, aclshmemx_set_rdma_config, aclshmemx_quiet_on_stream;");
    for (file, name, links, source) in [
        ("hal", "libascend_hal.so", "", "int hal(void) { return 7; }"),
        ("runtime", "libruntime.so", "hal", "int hal(void); int runtime(void) { return hal(); }"),
        ("acl", "libacl_rt.so", "runtime", runtime),
        ("opapi", "libopapi.so", "runtime", ""),
        (
            "utils",
            "libshmem_utils.so",
            "runtime",
            "int runtime(void); int utilities(void) { return runtime(); }",
        ),
        ("stale", "libshmem_utils.so", "", "int utilities(void) { return -1; }"),
        ("910", "libshmem.so", "utils", SHMEM),
        ("950", "libshmem.so", "utils", &for_950),
        ("store", STORE, "utils", ""),
        ("libmpi", "libmock_mpi.so", "", ""),
        ("mpi", MPI, "utils libmpi", ""),
    ] {
        fs::write(dir.join("mock.c"), source).unwrap();
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-nostdlib", "mock.c", "-o", file, "-Wl,--no-as-needed"]);
        cc.arg(format!("-Wl,-soname,{name}")).args(links.split_whitespace());
        assert!(cc.current_dir(&dir).status().unwrap().success());
    }
    dir
});

/// Runs the calling test again, in a directory with a toolkit and a driver, where `program` runs.
///
/// `libraries` has directories and the build of SHMEM in each. A `@` in a variable stands for the directory.
fn run<F: FnOnce()>(libraries: &[(&str, &str)], variables: &[(&str, &str)], program: F) {
    if env::var_os("IN_MOCK").is_some() {
        return program();
    }
    let dir = tempfile::tempdir().unwrap();
    let root = dir.path().canonicalize().unwrap();
    let install = |mock: &str, dir: &str, file: &str| {
        fs::create_dir_all(root.join(dir)).unwrap();
        fs::copy(MOCKS.join(mock), root.join(dir).join(file)).unwrap();
    };
    for (mock, dir, file) in [
        ("hal", "driver/lib64/driver", "libascend_hal.so"),
        ("runtime", "cann/lib64", "libruntime.so"),
        ("acl", "cann/lib64", "libacl_rt.so"),
        ("opapi", "cann/lib64", "libopapi.so"),
        ("stale", "stale", "libshmem_utils.so"),
        ("mpi", "spare", MPI),
        ("libmpi", "spare", "libmock_mpi.so"),
    ] {
        install(mock, dir, file);
    }
    for &(dir, build) in libraries {
        [(build, "libshmem.so"), ("utils", "libshmem_utils.so"), ("store", STORE)]
            .into_iter()
            .for_each(|(mock, file)| install(mock, dir, file));
    }
    let test = std::any::type_name::<F>().trim_start_matches("load::").trim_end_matches("::{{closure}}");
    let mut child = Command::new(env::current_exe().unwrap());
    child.args([test, "--exact"]).current_dir(&root).env_clear();
    let always =
        [("IN_MOCK", "1"), ("HOME", "@"), ("ASCEND_HOME_PATH", "@/cann"), ("ASCEND_DRIVER_PATH", "@/driver")];
    child.envs(
        always
            .iter()
            .chain(variables)
            .map(|(name, value)| (name, value.replace('@', root.to_str().unwrap()))),
    );
    let said = String::from_utf8(child.output().unwrap().stdout).unwrap();
    assert!(said.contains(" 1 passed"), "{said}");
}

#[track_caller]
fn says<T: fmt::Debug>(result: std::result::Result<T, LoadError>, words: &[&str]) {
    let error = result.unwrap_err().to_string();
    assert!(words.iter().all(|words| error.contains(words)), "{error}");
}

#[track_caller]
fn assert_loaded(dir: &str) {
    assert_eq!(library_dir().unwrap(), env::current_dir().unwrap().join(dir));
    // SAFETY: the mock's function takes no argument. Its result comes through every library down to the driver's.
    assert_eq!(unsafe { aclshmem_my_pe() }.unwrap(), 7);
}

const INSTALLED: &str = "Ascend/shmem/latest/shmem/lib";
const WHEEL: &[(&str, &str)] = &[("site/shmem/backends/910", "910"), ("site/shmem/backends/950", "950")];
const SITE: (&str, &str) = ("SHMEM_HOME_PATH", "@/site");

#[test]
fn trap_15_all_that_the_library_links_or_opens_is_loaded_for_it() {
    run(&[(INSTALLED, "910")], &[("LD_LIBRARY_PATH", "@/stale")], || {
        load_for("Ascend910_9391").unwrap();
        assert_loaded(INSTALLED);
        // SAFETY: the mock's function takes no argument.
        let found_by_name = || unsafe { aclshmem_finalize() }.unwrap();
        load_engine_libraries(ACLSHMEM_DATA_OP_MTE | ACLSHMEM_DATA_OP_ROCE);
        assert_eq!(found_by_name(), 1);
        load_engine_libraries(ACLSHMEM_DATA_OP_SDMA);
        assert_eq!(found_by_name(), 2);
    });
}

#[test]
fn the_library_that_is_really_missing_is_named() {
    run(&[(INSTALLED, "910")], &[], || {
        fs::remove_dir_all("driver").unwrap();
        says(load_for("Ascend910B1"), &["libascend_hal.so", "NPU driver"]);
    });
}

#[test]
fn a_plugin_that_is_absent_or_does_not_load_shows_before_a_start() {
    run(&[(INSTALLED, "910")], &[], || {
        let install =
            |file| fs::rename(Path::new("spare").join(file), Path::new(INSTALLED).join(file)).unwrap();
        load_plugin(Plugin::ConfigStore).unwrap();
        says(load_plugin(Plugin::Mpi), &["lib/aclshmem_bootstrap_mpi.so does not exist", "by unique id"]);
        install(MPI);
        says(load_plugin(Plugin::Mpi), &["cannot load SHMEM's plugin", "libmock_mpi.so"]);
        install("libmock_mpi.so");
        load_plugin(Plugin::Mpi).unwrap();
    });
}

#[test]
fn a_wheel_gives_the_chips_back_end_and_then_no_other() {
    run(WHEEL, &[SITE], || {
        says(load_for("Ascend310P3"), &["no back end for the chip \"Ascend310P3\""]);
        load_for("Ascend950PR_9599").unwrap();
        assert_loaded(WHEEL[1].0);
        says(
            load_for("Ascend910B1"),
            &["already loaded", "is for the Ascend 950", "right one", "backends/910"],
        );
    });
}

#[test]
fn a_kernel_library_that_comes_first_gets_the_same_copy() {
    run(WHEEL, &[SITE, ("SOC", "Ascend950PR_9599")], || {
        acl_sys::load_kernel_dependencies(&["shmem"]);
        assert!(fs::read_to_string("/proc/self/maps").unwrap().contains("backends/950/libshmem.so"));
        load_for("Ascend950PR_9599").unwrap();
        assert_loaded(WHEEL[1].0);
    });
}

#[test]
fn a_source_build_shows_its_chip_by_what_it_exports() {
    run(&[("install/shmem/lib", "910"), ("other", "950")], &[("SHMEM_HOME_PATH", "@/install")], || {
        says(load_for("Ascend950PR_9599"), &["only for the Atlas A2 and A3", "-soc_type Ascend950"]);
        fs::rename("other/libshmem.so", "install/shmem/lib/libshmem.so").unwrap();
        says(load_for("Ascend910B1"), &["only for the Ascend 950", "without `-soc_type`"]);
        load_for("Ascend950PR_9599").unwrap();
        assert_loaded("install/shmem/lib");
        assert!(
            exports("aclshmemx_quiet_on_stream").unwrap() && !exports("aclshmemx_set_udma_config").unwrap()
        );
    });
}

#[test]
fn the_topology_is_read_once_the_library_has_started() {
    run(&[("site/shmem", "910")], &[SITE], || {
        fs::write("site/shmem/__init__.py", "").unwrap();
        // SAFETY: no other thread calls the mock, whose `aclshmem_n_pes` stands for a start.
        let (before, _, after) =
            unsafe { (topology().unwrap(), aclshmem_n_pes(), topology().unwrap().unwrap()) };
        assert_eq!(before, None);
        assert_eq!((after.heap_base.addr(), after.heap_size, after.engines), (4096, 1 << 23, vec![1, 5]));
    });
}
