//! Reads fields as HCCL does. A faulty field is reported and reads as `None`, so one pass finds every fault.

use super::Version;
use super::json::Json;
use super::report::Report;
use crate::MOST_RANKS;
use std::fmt::{self, Display};
use std::net::IpAddr;
use std::ops::RangeInclusive;

/// In one `device_ip`.
const MOST_ADDRESSES: usize = 16;

/// A place in the document, which may hold nothing. It prints as its path.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: Option<&'a Json<'a>>,
    parent: Option<&'a Node<'a>>,
    key: &'static str,
    index: Option<usize>,
    rank: Option<usize>,
    version: Version,
    pub report: &'a Report,
}

impl<'a> Node<'a> {
    pub fn root(json: &'a Json<'a>, version: Version, report: &'a Report) -> Self {
        let root =
            Self { value: Some(json), parent: None, key: "", index: None, rank: None, version, report };
        let (status, spelt) = (root.get("status"), root.get("version"));
        // The 950 does not read the status.
        if version != Version::V2_0 && !matches!(status.value, Some(Json::Text(text)) if text == "completed")
        {
            status.fault::<()>("write \"status\": \"completed\"");
        }
        if let Some(Json::Number(_)) = spelt.value {
            spelt.fault::<()>(format_args!("it must be quoted, so write \"{version}\""));
        }
        root
    }

    pub fn get(&'a self, key: &'static str) -> Self {
        Self {
            value: self.value.and_then(|json| json.get(key)),
            parent: Some(self),
            key,
            index: None,
            ..*self
        }
    }

    pub fn optional(&'a self, key: &'static str) -> Option<Self> {
        let node = self.get(key);
        match node.value? {
            Json::Null => node.fault("give it a value, or remove the key"),
            _ => Some(node),
        }
    }

    /// Reads `rank_id`. Faults from here down will name that rank.
    pub fn read_rank(&mut self) -> Option<usize> {
        self.rank = self.get("rank_id").whole().map(|rank| rank as usize).filter(|rank| *rank < MOST_RANKS);
        self.get("rank_id").number(0..=MOST_RANKS as u32 - 1);
        self.rank
    }

    /// `cure` must hold no text of the user's: faults are grouped by it.
    pub fn fault<T>(&self, cure: impl Display) -> Option<T> {
        self.fault_with(cure, String::new);
        None
    }

    fn fault_with(&self, rule: impl Display, example: impl FnOnce() -> String) {
        self.report.field((self.key, rule.to_string()), self, self.rank, || {
            let found = self.value.map_or("missing".into(), Json::to_string);
            (format!("{self} is {found}"), format!("{rule}{}", example()))
        });
    }

    pub fn text(&self, bytes: RangeInclusive<usize>) -> Option<&'a str> {
        match self.value {
            Some(Json::Text(text)) if bytes.contains(&text.len()) => Some(text),
            Some(number @ Json::Number(_)) => {
                self.fault_with("it must be quoted", || format!(", so write \"{number}\""));
                None
            }
            _ if *bytes.end() == usize::MAX => self.fault("write a string"),
            _ => self.fault(format_args!("write a string of {} to {} bytes", bytes.start(), bytes.end())),
        }
    }

    pub fn any_text(&self) -> Option<&'a str> {
        self.text(0..=usize::MAX)
    }

    pub fn choice(&self, choices: &[&'static str]) -> Option<&'static str> {
        let text = if let Some(Json::Text(text)) = self.value { Some(&**text) } else { None };
        let choice = choices.iter().copied().find(|choice| Some(*choice) == text);
        choice.or_else(|| {
            let choices = Vec::from_iter(choices.iter().map(|choice| format!("{choice:?}")));
            self.fault(format_args!("write {}", choices.join(" or ")))
        })
    }

    /// The number meant, however it is spelt.
    fn whole(&self) -> Option<u32> {
        match self.value {
            Some(Json::Number(number)) => Some(*number as u32).filter(|whole| f64::from(*whole) == *number),
            // HCCL stops at the first character that is no digit. We follow only where that changes nothing.
            Some(Json::Text(text)) => {
                text.trim_ascii().strip_suffix(".0").unwrap_or(text.trim_ascii()).parse().ok()
            }
            _ => None,
        }
    }

    /// Version 2.0 has JSON numbers, and the others have numbers in strings.
    pub fn number(&self, range: RangeInclusive<u32>) -> Option<u32> {
        let bare = self.version == Version::V2_0;
        let Some(number) = self.whole().filter(|number| range.contains(number)) else {
            let (least, most, quotes) = (range.start(), range.end(), if bare { "" } else { ", in quotes" });
            return self.fault(format_args!("write a whole number from {least} to {most}{quotes}"));
        };
        match (bare, self.value) {
            (true, Some(Json::Text(_))) => {
                self.fault_with("it must not be quoted in version 2.0", || format!(", so write {number}"));
            }
            (false, Some(Json::Number(_))) => {
                self.fault_with("it must be quoted", || format!(", so write \"{number}\""));
            }
            _ => {}
        }
        Some(number)
    }

    pub fn port(&self, key: &'static str) -> Option<u16> {
        self.optional(key)?.number(1..=65535).map(|port| port as u16)
    }

    /// Checks that this field counts the `actual` things listed.
    pub fn counts(&self, actual: usize, thing: &str) {
        if let Some(count) = self.number(0..=u32::MAX).filter(|count| *count as usize != actual && actual > 0)
        {
            let verb = if actual == 1 { " is" } else { "s are" };
            self.report.add(
                format_args!("{self} is {count} and {actual} {thing}{verb} listed"),
                &format!("change it to {actual}, or correct the list"),
            );
        }
    }

    /// Addresses with commas between them, or none.
    pub fn addresses(&self) -> Vec<IpAddr> {
        let text = self.any_text().unwrap_or_default();
        if text.split_terminator(',').nth(MOST_ADDRESSES).is_some() {
            return self.fault(format_args!("write at most {MOST_ADDRESSES} addresses")).unwrap_or_default();
        }
        let parts = text.split_terminator(',');
        let addresses = parts.map(|part| address(part).filter(|address| !address.is_unspecified()));
        let cure =
            "write the card's IPv4 or IPv6 address from /etc/hccn.conf, with no spaces or leading zeros";
        addresses.collect::<Option<_>>().or_else(|| self.fault(cure)).unwrap_or_default()
    }

    pub fn list(&'a self, length: RangeInclusive<usize>) -> impl ExactSizeIterator<Item = Self> {
        let items = match self.value {
            Some(Json::List(items)) if length.contains(&items.len()) => Some(&**items),
            _ => self.fault(format_args!("write a list of {} to {} entries", length.start(), length.end())),
        };
        let item = |(index, item)| Self { value: Some(item), index: Some(index), ..*self };
        items.unwrap_or_default().iter().enumerate().map(item)
    }

    pub fn objects(&'a self, length: RangeInclusive<usize>) -> Vec<Self> {
        self.list(length).filter_map(Self::object).collect()
    }

    pub fn object(self) -> Option<Self> {
        if let Some(Json::Object(_)) = self.value { Some(self) } else { self.fault("write an object, {...}") }
    }

    /// Whether a table that has come to `ranks` ranks is past the limit.
    pub fn too_many(&self, ranks: usize) -> bool {
        if ranks > MOST_RANKS {
            self.report.add(format_args!("{self} passes the limit of {MOST_RANKS} ranks"), "split the job");
        }
        ranks > MOST_RANKS
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent.filter(|parent| parent.parent.is_some()) {
            write!(f, "{parent}.")?;
        }
        f.write_str(self.key)?;
        self.index.map_or(Ok(()), |index| write!(f, "[{index}]"))
    }
}

/// An address, which may end in `%interface`.
pub fn address(text: &str) -> Option<IpAddr> {
    let zoned = text.split_once('%').filter(|(_, interface)| !interface.is_empty());
    zoned.map_or(text, |(address, _)| address).parse().ok()
}
