//! The C text of one forwarding function.

use crate::declaration::{Declaration, Returns};
use crate::fault::functions::{Failing, failing};

pub fn definition(function: &Declaration<'_>) -> String {
    let Declaration { result, name, parameters } = *function;
    let (arguments, refusal) = (function.arguments(), refusal(function));
    let (has_status, value) = (refusal.is_some(), refusal.unwrap_or(0));
    let (declare, assign, traced, finish) = match function.returns() {
        Returns::Nothing => (String::new(), "", "0", ""),
        _ => (format!("{result} result_ = {value};"), "result_ = ", "(int64_t)result_", "return result_;"),
    };
    let (usual, fail) = match failing(function) {
        Failing::Status(code) => (code, "result_ = fault_;"),
        Failing::Null(code) | Failing::LastError(code) => (code, ""),
        Failing::Never => (0, ""),
    };
    format!(
        "int32_t ascend_sim_fault(const char *, int32_t);
        __attribute__((weak)) {result} sim_{name}({parameters});
        {result} {name}({parameters}) {{
            {declare}
            int32_t fault_ = ascend_sim_fault(\"{name}\", {usual});
            if (fault_) {{ {fail} }}
            else if (sim_{name}) {assign}sim_{name}({arguments});
            else ascend_sim_unmodelled(\"{name}\", {has_status});
            ascend_sim_trace(\"{name}\", {traced});
            {finish}
        }}\n"
    )
}

/// How a function says "not supported", if its result can.
fn refusal(function: &Declaration<'_>) -> Option<i32> {
    match function.returns() {
        Returns::AclStatus | Returns::AclnnStatus => Some(207000),
        Returns::Integer if function.is_of_shmem() => Some(-100),
        Returns::HcclStatus | Returns::Integer => Some(5),
        Returns::Pointer => Some(0),
        Returns::Element | Returns::Handle | Returns::Nothing | Returns::Other => None,
    }
}
