//! The headers of our own, which kernels include as `ascend_rs/NAME`.

use crate::Error;
use std::fs;
use std::path::Path;

pub(super) const PREFIX: &str = "ascend_rs/";

const HEADERS: &[(&str, &str)] = &[
    ("aicpu_context.h", include_str!("../../include/ascend_rs/aicpu_context.h")),
    ("comm_context.h", include_str!("../../include/ascend_rs/comm_context.h")),
];

/// Makes `dir` an include directory that has them.
pub(super) fn write(dir: &Path) -> Result<(), Error> {
    let dir = dir.join(PREFIX);
    let write = |(name, text): &(&str, &str)| fs::write(dir.join(name), text);
    let written = fs::create_dir_all(&dir).and_then(|()| HEADERS.iter().try_for_each(write));
    written.map_err(|error| Error::io("write to", &dir, error))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_header_is_embedded() {
        let entries = std::fs::read_dir("include/ascend_rs").unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, super::HEADERS.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    }
}
