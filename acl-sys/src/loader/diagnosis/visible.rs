//! `ASCEND_RT_VISIBLE_DEVICES`, read as the runtime reads it.

use super::Diagnosis;
use ascend_build::text::shown;
use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

pub(super) const VISIBLE: &str = "ASCEND_RT_VISIBLE_DEVICES";

/// The list is refused, or cut short. `cards` is how many the process would see without it, if that is known.
pub fn visible_devices(cards: Option<usize>) -> Option<Diagnosis> {
    check(&env::var_os(VISIBLE)?, cards)
}

pub(super) fn out_of_range(problem: String) -> Diagnosis {
    let cure = "List only cards that exist, or unset it. A container counts its own cards from 0, whatever their \
                numbers are in /dev and on the host.";
    Diagnosis::new("visible-devices-range", problem, cure)
}

fn check(list: &OsStr, cards: Option<usize>) -> Option<Diagnosis> {
    let is = format!("{VISIBLE} is {}", shown(list));
    let items = list.as_bytes().strip_suffix(b",").unwrap_or(list.as_bytes()).split(|byte| *byte == b',');
    let number = |item: &[u8]| {
        let digits =
            str::from_utf8(item).ok().filter(|_| !item.is_empty() && item.iter().all(u8::is_ascii_digit));
        digits.map(|digits| digits.parse().unwrap_or(usize::MAX))
    };
    let mut last = None;
    for (taken, item) in items.clone().enumerate() {
        let stops =
            || format!("the runtime stops reading at {} and finds {taken}", shown(OsStr::from_bytes(item)));
        let Some(card) = number(item) else {
            let cure =
                "Write numbers and commas with no spaces, such as 0,1,2,3, or unset it to see all cards.";
            return Some(Diagnosis::new("visible-devices-syntax", format!("{is}, so {}.", stops()), cure));
        };
        if let Some(cards) = cards.filter(|cards| card >= *cards) {
            return Some(out_of_range(format!(
                "{is}, and the cards are numbered below {cards}, so {}.",
                stops()
            )));
        }
        if last.replace(card) >= Some(card) {
            let mut sorted = Vec::from_iter(items.filter_map(number));
            sorted.sort_unstable();
            sorted.dedup();
            let sorted = shown(Vec::from_iter(sorted.iter().map(usize::to_string)).join(","));
            return Some(Diagnosis::new(
                "visible-devices-order",
                format!("{is}, which descends or repeats, so the runtime finds no device at all."),
                format!(
                    "List each card once, in ascending order: {VISIBLE}={sorted}. It cannot reorder them."
                ),
            ));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_fault_that_the_runtime_meets_counts() {
        for (list, cards, expected) in [
            ("0,1,7", Some(8), ""),
            ("7,", Some(8), ""),
            ("9", None, ""),
            ("3,1", None, "order"),
            ("0,0", Some(8), "order"),
            ("3,1,9", Some(8), "order"),
            ("9,3", Some(8), "range"),
            ("0,8", Some(8), "range"),
            ("99999999999999999999999", Some(8), "range"),
            ("", Some(8), "syntax"),
            ("0, 1", Some(8), "syntax"),
            ("0-3", None, "syntax"),
            ("+1", None, "syntax"),
        ] {
            let id = check(list.as_ref(), cards).map_or("", |found| found.id);
            assert_eq!(id.trim_start_matches("visible-devices-"), expected, "{list}");
        }
        assert!(check("5,1,5,3".as_ref(), None).unwrap().cure.contains("=1,3,5."));
    }
}
