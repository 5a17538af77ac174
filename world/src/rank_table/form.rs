//! Tells the forms of a table apart, and a table from what is none.

use super::Version;
use super::json::Json;
use super::report::{Refusal, quoted};

/// Tells which form a document has, unless it is a placeholder or no rank table.
pub fn identify(json: &Json) -> Result<Version, Refusal> {
    let faulty = |problem: String| Err(Refusal::Faulty(problem));
    let has = |key| json.get(key).is_some();
    match json {
        Json::Object(fields) if fields.is_empty() => {
            return Err(Refusal::Unfinished("it is an empty object".into()));
        }
        Json::Object(_) => {}
        _ => return faulty(format!("it holds {json}, and a rank table is a JSON object, {{...}}")),
    }
    // A misspelt "completed" will never change, so it is a fault and no reason to wait.
    if let Some(Json::Text(status)) = json.get("status")
        && status.is_ascii()
        && !status.trim().to_ascii_lowercase().starts_with("complete")
    {
        return Err(Refusal::Placeholder(format!("its status is {}, not \"completed\"", quoted(status))));
    }
    if !has("server_list") && (has("prefill_device_list") || has("decode_device_list")) {
        return faulty(
            "it has no server_list: this is a prefill/decode table, as vllm-ascend writes, not an HCCL rank \
             table. Name the table that lists the job's servers and ranks"
                .into(),
        );
    }
    let fitting =
        match (has("rank_list"), has("super_pod_list") && json.get("super_pod_list") != Some(&Json::Null)) {
            (true, _) => "2.0",
            (false, true) => "1.2",
            (false, false) => "1.0",
        };
    let version = match json.get("version") {
        None if has("group_list") => return Ok(Version::Unversioned),
        None if has("server_list") || has("rank_list") => {
            return faulty(format!("version is missing: add \"version\": \"{fitting}\""));
        }
        None => {
            return faulty(
                "it has no server_list, rank_list or group_list, so it is no HCCL rank table".into(),
            );
        }
        Some(Json::Text(text)) if text == "1.0" => Version::V1_0,
        Some(Json::Text(text)) if text == "1.2" => Version::V1_2,
        Some(Json::Text(text)) if text == "2.0" => Version::V2_0,
        // The reader of the form asks for the quotes, along with all the others that are missing.
        Some(Json::Number(1.0)) => Version::V1_0,
        Some(Json::Number(1.2)) => Version::V1_2,
        Some(Json::Number(2.0)) => Version::V2_0,
        Some(other) => {
            return faulty(format!(
                "version is {other}, and the supported ones are \"1.0\", \"1.2\" and \"2.0\": this table's keys \
                 are those of \"{fitting}\""
            ));
        }
    };
    let list = if version == Version::V2_0 { "rank_list" } else { "server_list" };
    let cure = match (has(list), has("server_list") || has("rank_list"), has("group_list")) {
        (false, true, _) => format!("its keys are those of \"version\": \"{fitting}\""),
        (false, _, true) => "remove version, since a group_list belongs to the old form".into(),
        _ => return Ok(version),
    };
    faulty(format!("it has no {list}, which version {version} needs: {cure}"))
}
