//! Refuses PTO's own instructions.

use crate::Result;
use crate::flags::Target;
use crate::rewrite::tokens;
use std::ffi::OsString;

pub const NOT_SIMULATED: &str = "PTO's own instructions, tiles and headers are not simulated. A kernel in Ascend C \
                                 builds with PTO's flags; one that uses PTO needs the real toolkit";

/// Those that place a tile or reach memory, since a kernel can do nothing with the others alone.
const INSTRUCTIONS: &str = "TASSIGN TLOAD TSTORE TPUT TGET TPUT_ASYNC TGET_ASYNC TNOTIFY TWAIT TTEST TREDUCE \
                            TBROADCAST TGATHER TSCATTER MGATHER MSCATTER SYNCALL";

/// Goes by the line markers of preprocessed text.
pub fn is_included(text: &[u8]) -> bool {
    const MARKER: &[u8] = b"pto/pto-inst.hpp\"";
    text.windows(MARKER.len()).any(|window| window == MARKER)
}

/// The macros that PTO's kernels hide from the host behind. Without them such a kernel would be empty, and run.
pub fn device_pass(target: Target) -> Vec<OsString> {
    let core = if target.npu_arch == 3510 { 310 } else { 220 };
    let mut flags = vec!["-w".into(), format!("-D__CCE_AICORE__={core}"), format!("-D__DAV_C{core}__")];
    for (kind, _) in [("VEC", "Cube"), ("CUBE", "Vector")].iter().filter(|(_, other)| target.cores != *other)
    {
        flags.extend([format!("-D__DAV_{kind}__"), format!("-D__DAV_C{core}_{kind}__")]);
    }
    flags.into_iter().map(OsString::from).collect()
}

pub fn refuse_instructions(text: &[u8]) -> Result {
    let is_instruction = |word: &[u8]| INSTRUCTIONS.split_whitespace().any(|name| name.as_bytes() == word);
    match tokens(text).into_iter().map(|range| &text[range]).find(|word| is_instruction(word)) {
        Some(word) => Err(format!("the code uses {}, and {NOT_SIMULATED}", word.escape_ascii()).into()),
        None => Ok(()),
    }
}
