//! What differs between the three -sys crates.

pub struct Crate {
    pub dir: &'static str,
    pub product: &'static str,
    pub release_macro: &'static str,
    /// The path of the crate that defines `__bind!`.
    pub macro_home: &'static str,
    /// Types that the headers take from elsewhere.
    pub imports: &'static str,
    /// The first whose prefix matches a header holds that header's functions.
    pub libraries: &'static [Library],
    pub older: &'static [Older],
    pub status_type: &'static str,
    /// Whether a constant, by name and type, is a status code.
    pub is_status: fn(&str, &str) -> bool,
}

pub struct Library {
    pub headers: &'static str,
    /// The crate's `static` that loads it.
    pub name: &'static str,
    /// Whether the `link` feature links it.
    pub linked: bool,
}

/// Items whose size or signature in some release is not the newest one. Unions that only gained members
/// within their size are not here: the newest form serves every release.
pub struct Older {
    pub number: u32,
    pub releases: &'static str,
    suffix: &'static str,
    items: &'static [&'static str],
}

impl Older {
    pub fn covers(&self, name: &str) -> bool {
        self.rename(name) != name
    }

    /// Adds the suffix to a listed item, and to the types that bindgen nests in one.
    pub fn rename(&self, name: &str) -> String {
        let (item, nested) = name.split_at(name.find("__bindgen").unwrap_or(name.len()));
        if self.items.contains(&item) { format!("{item}{}{nested}", self.suffix) } else { name.into() }
    }
}

const COMM_CONFIG: &[&str] = &[
    "HcclCommConfig",
    "HcclCommConfigDef",
    "HCCL_COMM_CONFIG_VERSION",
    "HcclCommInitClusterInfoConfig",
    "HcclCommInitRootInfoConfig",
    "HcclCreateSubCommConfig",
];
const CHANNEL: &[&str] = &["HcommChannelDesc", "HCOMM_CHANNEL_VERSION", "HcommChannelCreate"];
const TIMEOUTS: &[&str] = &["HcommSetNotifyWaitTimeOut", "HcommThreadResAcquireTimeOut"];
const SNAPSHOT: &[&str] = &[
    "aclrtSnapShotProcessBackup",
    "aclrtSnapShotProcessLock",
    "aclrtSnapShotProcessRestore",
    "aclrtSnapShotProcessUnlock",
];
const ATTRIBUTES: &[&str] =
    &["aclshmemx_init_attr_t", "aclshmemx_init_attr", "aclshmemx_set_attr_uniqueid_args"];
const STATE: &str = "aclshmem_device_host_state_t";
const PROFILE: &[&str] = &[
    STATE,
    "aclshmem_prof_block_t",
    "aclshmem_prof_pe_t",
    "ACLSHMEM_CYCLE_PROF_FRAME_CNT",
    "ACLSHMEM_CYCLE_PROF_MAX_BLOCK",
];

pub const CRATES: &[Crate] = &[
    Crate {
        dir: "acl-sys",
        product: "CANN",
        release_macro: "ASCEND_CANN_RELEASE",
        macro_home: "crate",
        imports: "",
        libraries: &[
            Library { headers: "acl/acl_prof.h", name: "PROFILER", linked: false },
            Library { headers: "acl/acl_platform.h", name: "PLATFORM", linked: false },
            Library { headers: "acl/", name: "RUNTIME", linked: true },
            Library { headers: "aclnn/", name: "OPBASE", linked: true },
            Library { headers: "aclnnop/", name: "OPERATORS", linked: false },
        ],
        older: &[Older { number: 805, releases: "8.5 and 9.0", suffix: "_v8_5", items: SNAPSHOT }],
        status_type: "aclError",
        is_status: |name, _| {
            name == "ACL_SUCCESS" || (name.starts_with("ACL_ERROR_") && name != "ACL_ERROR_NONE")
        },
    },
    Crate {
        dir: "hccl-sys",
        product: "CANN",
        release_macro: "ASCEND_CANN_RELEASE",
        macro_home: "acl_sys",
        imports: "use acl_sys::{aclrtDrvMemHandle, aclrtStream};\nuse libc::{in6_addr, in_addr};",
        libraries: &[Library { headers: "", name: "HCCL", linked: true }],
        older: &[
            Older { number: 805, releases: "8.5", suffix: "_v8_5", items: COMM_CONFIG },
            Older { number: 900, releases: "9.0 and 9.1", suffix: "_v9_0", items: COMM_CONFIG },
            Older { number: 900, releases: "9.0", suffix: "_v9_0", items: CHANNEL },
            Older { number: 901, releases: "9.1", suffix: "_v9_1", items: CHANNEL },
            Older { number: 901, releases: "9.1", suffix: "_v9_1", items: TIMEOUTS },
        ],
        status_type: "HcclResult",
        is_status: |name, ty| ty == "HcclResult" && name != "HCCL_E_RESERVED",
    },
    Crate {
        dir: "shmem-sys",
        product: "SHMEM",
        release_macro: "ASCEND_SHMEM_RELEASE",
        macro_home: "acl_sys",
        imports: "use acl_sys::aclrtStream;",
        libraries: &[Library { headers: "", name: "SHMEM", linked: true }],
        older: &[
            Older { number: 100, releases: "1.0.1 and 1.3.0", suffix: "_v1_0", items: ATTRIBUTES },
            Older {
                number: 100,
                releases: "1.0.1",
                suffix: "_v1_0",
                items: &[STATE, "aclshmem_host_state_t"],
            },
            Older { number: 103, releases: "1.3.0", suffix: "_v1_3", items: PROFILE },
            Older { number: 105, releases: "1.5.1", suffix: "_v1_5", items: &[STATE] },
        ],
        status_type: "aclshmem_error_code_t",
        is_status: |_, ty| ty == "aclshmem_error_code_t",
    },
];
