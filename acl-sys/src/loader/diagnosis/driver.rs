//! The driver: its library and its device nodes, which a container has only if they are mounted.

use super::{Diagnosis, is_denied, library_path, listed, path_in, recorded, system, toolkit};
use ascend_build::text::shown;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

pub(super) const HAL: &str = "libascend_hal.so";

/// Where the driver is installed, or would be.
pub fn root() -> PathBuf {
    let installed = || recorded(&system("etc/ascend_install.info"), "Driver_Install_Path_Param");
    path_in("ASCEND_DRIVER_PATH")
        .or_else(|| Some(PathBuf::from(installed()?).join("driver")))
        .unwrap_or_else(|| system("usr/local/Ascend/driver"))
}

pub(crate) fn lib_dirs() -> [PathBuf; 3] {
    let root = root();
    ["lib64/driver", "lib64/common", "lib64"].map(|dir| root.join(dir))
}

fn candidates() -> impl Iterator<Item = PathBuf> {
    let dirs = library_path::dirs().into_iter().chain(lib_dirs()).chain(["usr/lib64", "usr/lib"].map(system));
    dirs.map(|dir| dir.join(HAL))
}

/// The real `libascend_hal.so`.
pub fn library() -> Option<PathBuf> {
    let mut files = library_path::loaded(HAL).into_iter().chain(candidates());
    files.find(|file| file.is_file() && !library_path::is_stub(file))
}

fn is_in_container() -> bool {
    [".dockerenv", "run/.containerenv"].iter().any(|file| system(file).exists())
        || ["container", "KUBERNETES_SERVICE_HOST"].iter().any(|name| path_in(name).is_some())
}

/// The library is absent or unreadable.
pub fn library_fault() -> Option<Diagnosis> {
    if let Some(file) = library() {
        return is_denied(&file, libc::R_OK).then(|| toolkit::unreadable(&file));
    }
    if let Some(dir) = lib_dirs().iter().find(|dir| is_denied(dir, libc::X_OK)) {
        return Some(toolkit::unreadable(dir));
    }
    let problem = format!(
        "The NPU driver's {HAL} is neither under {} nor on LD_LIBRARY_PATH.",
        shown(root().join("lib64"))
    );
    let cure = if is_in_container() {
        "This is a container, so the host's driver must be mounted: start it with `-v \
         /usr/local/Ascend/driver:/usr/local/Ascend/driver:ro -v /etc/ascend_install.info:/etc/ascend_install.info:ro`."
    } else {
        "Install the NPU driver, which is a package apart from CANN. If it is elsewhere, set ASCEND_DRIVER_PATH."
    };
    Some(Diagnosis::new("driver-missing", problem, cure))
}

/// The numbers of the `/dev/davinciN` that exist, ascending.
pub fn cards() -> Vec<u32> {
    let names = fs::read_dir(system("dev")).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut cards =
        Vec::from_iter(names.filter_map(|name| name.to_str()?.strip_prefix("davinci")?.parse().ok()));
    cards.sort_unstable();
    cards
}

/// The nodes that all cards share. The 950 has `ummu` and `uburma`, and no `devmm_svm`.
fn shared_nodes() -> Vec<PathBuf> {
    let has_ub = ["dev/ummu", "dev/uburma"].iter().any(|node| system(node).exists());
    let memory: &[_] = if has_ub { &["ummu", "uburma"] } else { &["devmm_svm"] };
    ["davinci_manager", "hisi_hdc"].iter().chain(memory).map(|node| system("dev").join(node)).collect()
}

/// Whether any of the driver's nodes exists.
pub fn has_nodes() -> bool {
    !cards().is_empty() || shared_nodes().iter().any(|node| node.exists())
}

/// Nodes are absent.
pub fn missing_nodes() -> Option<Diagnosis> {
    let mut missing = shared_nodes();
    missing.retain(|node| !node.exists());
    missing.extend(cards().is_empty().then(|| system("dev/davinciN")));
    let cure = if is_in_container() {
        "This is a container, so each must be passed in: start it with `--device` for /dev/davinci_manager, \
         /dev/hisi_hdc, /dev/devmm_svm (on a 950 /dev/ummu and /dev/uburma instead) and each card's /dev/davinciN."
    } else {
        "The driver's kernel modules make them. Check that `lspci -d 19e5:` lists the cards and what `dmesg` says. \
         After a kernel update, install the driver again and reboot."
    };
    let problem = format!("Device nodes are missing: {}.", listed(&missing));
    (!missing.is_empty()).then(|| Diagnosis::new("device-nodes-missing", problem, cure))
}

/// Nodes exist that this process may not use. Some cards may be others', as under Slurm.
pub fn forbidden_nodes() -> Option<Diagnosis> {
    let cards = Vec::from_iter(cards().iter().map(|card| system(&format!("dev/davinci{card}"))));
    let denied = |mut nodes: Vec<PathBuf>| {
        nodes.retain(|node| is_denied(node, libc::R_OK | libc::W_OK));
        nodes
    };
    let (count, shared, cards) = (cards.len(), denied(shared_nodes()), denied(cards));
    let is_fault = !shared.is_empty() || cards.len() == count;
    let nodes = [shared, cards].concat();
    let first = fs::metadata(nodes.first()?).ok()?;
    let (owner, group, mode) = (first.uid(), first.gid(), first.mode() & 0o777);
    let problem = format!(
        "This user may not read and write {} (owner {owner}, group {group}, mode {mode:03o}).",
        listed(&nodes)
    );
    let cure = format!(
        "Join the driver's group, usually with `sudo usermod -aG HwHiAiUser $USER`, and log in again. Start a \
         container with `--group-add {group}`, and pass the nodes with `--device`, not `-v`."
    );
    Some(Diagnosis { is_fault, ..Diagnosis::new("no-permission", problem, cure) })
}
