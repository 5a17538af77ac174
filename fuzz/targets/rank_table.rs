//! ascend-world's reader of rank tables, and the JSON parser under the simulator's.
#![no_main]

#[allow(dead_code)]
#[path = "../../sim/core/init/json.rs"]
mod json;

use acl::Chip;
use ascend_world::rank_table::Version;
use ascend_world::{Error, ErrorKind, RankTable};
use std::collections::HashSet;
use std::fs;

fn is_same(ours: &json::Value, theirs: &serde_json::Value) -> bool {
    use {json::Value as Ours, serde_json::Value as Theirs};
    match (ours, theirs) {
        (Ours::Object(a), Theirs::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        (Ours::List(a), Theirs::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Ours::Text(a), Theirs::String(b)) => a == b,
        (Ours::Number(a), Theirs::Number(b)) => a.parse().ok() == b.as_u64() || a == "-0",
        (Ours::Other, Theirs::Null | Theirs::Bool(_)) => true,
        _ => false,
    }
}

fn compare_with_serde(text: &str) {
    match (json::parse(text), serde_json::from_str(text)) {
        (Ok(ours), Ok(theirs)) => assert!(is_same(&ours, &theirs), "{ours:?} is not {theirs}"),
        (Err(offset), Err(_)) => assert!(text.is_char_boundary(offset)),
        // The limits differ.
        (Ok(_), Err(error)) => {
            assert!(
                ["recursion limit", "out of range"].iter().any(|limit| error.to_string().contains(limit))
            );
        }
        (Err(offset), Ok(_)) => panic!("JSON is refused at byte {offset}"),
    }
}

/// Whatever the table held, an error stays readable and cannot drive the terminal.
fn check_error(error: Error) {
    let text = error.to_string();
    assert!(matches!(error.kind(), ErrorKind::InvalidArgument | ErrorKind::Timeout), "{text}");
    assert!(text.len() < 16384 && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn cards(table: &RankTable) -> Vec<(&str, u32)> {
    table.ranks().iter().map(|member| (member.server_id(), member.physical_id().get())).collect()
}

fn check_table(table: &RankTable) {
    assert!(table.size() > 0 && HashSet::<_>::from_iter(cards(table)).len() == table.size());
    for (rank, member) in table.ranks().iter().enumerate() {
        let local =
            Vec::from_iter(table.ranks().iter().filter(|other| other.server_id() == member.server_id()));
        assert_eq!((member.rank(), member.local_size()), (rank, local.len()));
        assert_eq!(local[member.local_rank()].rank(), rank);
    }
    for chip in [Chip::A2, Chip::A3, Chip::Ascend950] {
        table.check(chip).unwrap_or_else(check_error);
    }
    // HCCL is given the old form rewritten.
    if table.version() == Version::Unversioned {
        let file = table.for_hccl(None, 0).unwrap();
        let rewritten = RankTable::parse(fs::read(file.path().to_str().unwrap()).unwrap()).unwrap();
        assert_eq!(cards(&rewritten), cards(table));
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    str::from_utf8(input).into_iter().for_each(compare_with_serde);
    RankTable::parse(input).map_or_else(check_error, |table| check_table(&table));
});
