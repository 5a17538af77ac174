//! The largest tables, the longest messages, and tables damaged at random.

use super::*;

/// `servers` of 16 cards each, listed backwards.
fn large(servers: usize, rank_id: fn(usize) -> usize) -> String {
    let device = |rank: usize| {
        format!(
            r#"{{"rank_id":"{}","device_id":"{}","device_ip":"2001:db8::{:x}:{:x}"}}"#,
            rank_id(rank),
            rank % 16,
            rank / 16,
            rank % 16
        )
    };
    let servers = Vec::from_iter((0..servers).rev().map(|server| {
        let devices = Vec::from_iter((16 * server..16 * server + 16).map(device));
        format!(r#"{{"server_id":"s{server}","device":[{}]}}"#, devices.join(","))
    }));
    format!(r#"{{"status":"completed","version":"1.0","server_list":[{}]}}"#, servers.join(","))
}

#[test]
fn the_largest_job_is_read_and_a_larger_one_is_not() {
    let table = table(&large(4096, |rank| rank));
    assert_eq!((table.size(), places(&table)[65535].as_str()), (65536, "s4095/15 15/16 -"));
    refused(large(4097, |rank| rank % 65536), "server_list passes the limit of 65536 ranks");
}

#[test]
fn messages_stay_short_and_printable() {
    let hostile = format!("/server_list/0/server_id=\"\\u001b[2J\\n{}\"", "é".repeat(9999));
    let cases = [
        (
            large(64, |rank| 2 * rank),
            "ranks 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31 and 496 more are missing",
        ),
        (large(64, |rank| rank % 16 * 64 + rank / 16), "and further faults"),
        (large(64, |rank| rank).replace("2001:", "x"), "and 1016 more (ranks 0-1023)"),
        (edited(ONE, &hostile), r#"server_id is "\u{1b}[2J\néé"#),
    ];
    for (text, words) in cases {
        let message = RankTable::parse(text).unwrap_err().to_string();
        assert!(message.contains(words) && message.len() < 6000 && !message.contains('\u{1b}'), "{message}");
    }
}

#[test]
fn no_mutation_panics_or_gives_an_unsound_table() {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let values = [
        json!(null),
        json!([]),
        json!({}),
        json!([{}]),
        json!(""),
        json!("0"),
        json!("1"),
        json!("é,%"),
        json!(0),
        json!(64),
        json!(-1),
        json!(1e300),
        json!("65535"),
        json!("4294967296"),
    ];
    let (mut accepted, mut rejected) = (0, 0);
    for round in 0..6000 {
        let text = ALL[below(ALL.len())];
        let mut bytes = text.as_bytes().to_vec();
        if round % 2 == 0 {
            let (at, from) = (below(bytes.len()), below(bytes.len()));
            let piece = if below(2) == 0 {
                vec![below(256) as u8]
            } else {
                bytes[from..].iter().take(below(40)).copied().collect()
            };
            bytes.splice(at..(at + below(3)).min(text.len()), piece);
        } else {
            let mut tree: Value = serde_json::from_str(text).unwrap();
            let mut node = &mut tree;
            while below(12) != 0 && (node.is_array() || node.is_object()) && *node != json!([]) {
                node = match node {
                    Value::Array(items) => {
                        let at = below(items.len());
                        &mut items[at]
                    }
                    Value::Object(fields) => {
                        let at = below(fields.len());
                        fields.values_mut().nth(at).unwrap()
                    }
                    _ => unreachable!(),
                };
            }
            *node = values[below(values.len())].clone();
            bytes = tree.to_string().into_bytes();
        }
        let Ok(table) = RankTable::parse(&bytes) else {
            rejected += 1;
            continue;
        };
        accepted += 1;
        assert!(table.size() > 0);
        for (rank, member) in table.ranks().iter().enumerate() {
            let neighbours =
                Vec::from_iter(table.ranks().iter().filter(|other| other.server_id() == member.server_id()));
            assert_eq!((member.rank(), member.local_size()), (rank, neighbours.len()));
            assert_eq!(neighbours[member.local_rank()], member);
        }
    }
    assert!(accepted > 300 && rejected > 3000, "{accepted} and {rejected}");
}
