//! The C text of one forwarding function.

use crate::fault::functions::{Failing, failing};

/// Splits the last word off.
fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len())
}

/// `declaration` lacks its closing `);`.
pub fn definition(declaration: &str, library: &str) -> Option<String> {
    let (head, parameters) = declaration.split_once('(')?;
    let (result, name) = last_word(head);
    let arguments: Vec<_> = match parameters.split_once("(*") {
        // A function pointer is only ever the sole parameter.
        Some((_, rest)) => rest.split(')').take(1).collect(),
        None => parameters.split(',').map(|parameter| last_word(parameter).1).collect(),
    };
    let arguments =
        arguments.into_iter().filter(|name| !["", "void"].contains(name)).collect::<Vec<_>>().join(", ");
    let refusal = refusal(result.trim(), name, library);
    let (has_status, value) = (refusal.is_some(), refusal.unwrap_or(0));
    let (declare, assign, traced, finish) = match result.trim() {
        "void" => (String::new(), "", "0", ""),
        _ => (format!("{result} result_ = {value};"), "result_ = ", "(int64_t)result_", "return result_;"),
    };
    let (usual, fail) = match failing(result.trim(), name) {
        Failing::Status(code) => (code, "result_ = fault_;"),
        Failing::Null(code) | Failing::LastError(code) => (code, ""),
        Failing::Never => (0, ""),
    };
    Some(format!(
        "int32_t ascend_sim_fault(const char *, int32_t);
        __attribute__((weak)) {result} sim_{name}({parameters});
        {declaration}) {{
            {declare}
            int32_t fault_ = ascend_sim_fault(\"{name}\", {usual});
            if (fault_) {{ {fail} }}
            else if (sim_{name}) {assign}sim_{name}({arguments});
            else ascend_sim_unmodelled(\"{name}\", {has_status});
            ascend_sim_trace(\"{name}\", {traced});
            {finish}
        }}\n"
    ))
}

/// How a function says "not supported", if its result can.
fn refusal(result: &str, name: &str, library: &str) -> Option<i32> {
    match result {
        "aclError" | "aclnnStatus" => Some(207000),
        "HcclResult" | "HcommResult" => Some(5),
        // SHMEM's `…_g` calls return an element.
        _ if name.ends_with("_g") => None,
        "int" | "int32_t" => Some(if library.starts_with("shmem/") { -100 } else { 5 }),
        _ => result.ends_with('*').then_some(0),
    }
}
