//! The rank table, by the rules that a communicator applies.

use super::report::{Finding, Report};
use acl::{Chip, ErrorKind};
use ascend_build::text::shown;
use ascend_world::RankTable;
use std::path::{Path, PathBuf};

pub fn check(report: &mut Report, given: Option<PathBuf>, chip: Option<Chip>) {
    if let Some(path) = given.or_else(RankTable::named) {
        report.add("rank-table", examine(&path, chip).with("path", path.to_string_lossy()));
    }
}

fn examine(path: &Path, chip: Option<Chip>) -> Finding {
    let invalid = |error: acl::Error| {
        Finding::fault(
            "rank-table-invalid",
            error.to_string(),
            "Correct the table or its path, on every host.",
        )
    };
    let table = match RankTable::open(path) {
        Ok(table) => table,
        Err(error) if error.kind() == ErrorKind::Timeout => {
            let cure = "If the cluster writes the file, wait until it has, as a program would.";
            return Finding::fault("rank-table-not-ready", error.to_string(), cure);
        }
        Err(error) => return invalid(error),
    };
    let (version, size) = (table.version(), table.size());
    let what = format!("{} has version {version} and size {size}", shown(path));
    let finding = match chip.map(|chip| (chip, version.misfit(chip), table.check(chip))) {
        None => Finding::note("rank-table", format!("{what}; set SOC_VERSION to check it against a chip")),
        Some((_, Some((takes, cure)), _)) => Finding::fault(
            "rank-table-version",
            format!("{what}, and {takes}."),
            format!("For this chip, {cure}."),
        ),
        Some((.., Err(error))) => invalid(error),
        Some((chip, ..)) => Finding::ok("rank-table", format!("{what}, and fits the {chip}")),
    };
    finding.with("version", version.to_string()).with("size", size)
}
