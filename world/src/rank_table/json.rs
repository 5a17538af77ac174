//! A JSON tree of bounded size, with no key twice. `serde_json::Value` would keep the last of two silently.

use super::report::{Refusal, quoted};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

const MOST_DEPTH: usize = 32;
const MOST_VALUES: usize = 1 << 24;

#[derive(PartialEq)]
pub enum Json<'a> {
    Null,
    Bool(bool),
    /// Exact for every number that a table may hold.
    Number(f64),
    Text(Cow<'a, str>),
    List(Box<[Json<'a>]>),
    /// Sorted by key.
    Object(Box<[(Cow<'a, str>, Json<'a>)]>),
}

impl Json<'_> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.binary_search_by(|(name, _)| (**name).cmp(key)).ok().map(|at| &fields[at].1)
    }
}

/// Short enough for a message.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(value) if value.fract() == 0.0 && value.abs() < 1e15 => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value:?}"),
            Self::Text(text) if text.is_empty() => f.write_str("empty"),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::List(items) => write!(f, "a list of {}", items.len()),
            Self::Object(_) => f.write_str("an object"),
        }
    }
}

pub fn parse(text: &str) -> Result<Json<'_>, Refusal> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    if text.trim_ascii().is_empty() {
        return Err(Refusal::Unfinished("it is empty".into()));
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let json = Reader { depth: 0, values: &Cell::new(0) }.deserialize(&mut parser);
    json.and_then(|json| parser.end().map(|()| json)).map_err(|error| {
        if error.is_eof() {
            Refusal::Unfinished(format!("it is cut short, or lacks a closing bracket ({error})"))
        } else if error.is_data() {
            Refusal::Faulty(error.to_string())
        } else {
            Refusal::Faulty(format!("it is not JSON: {error}{}", hint(text, &error)))
        }
    })
}

/// The cure for the usual slips, going by the text at which the parser stopped.
fn hint(text: &str, error: &serde_json::Error) -> String {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let message = error.to_string();
    let cure = match rest.chars().next() {
        Some('/' | '#') => "Remove the comment: HCCL takes none, although its guides show them",
        Some('\'' | '“' | '”' | '‘' | '’') => "Use straight double quotes",
        Some('`') => "Remove the Markdown fence around the table",
        Some('\0') => "It holds a zero byte: save the file as UTF-8",
        Some(other) if !other.is_ascii() => {
            return format!(". Replace the character U+{:04X} there with plain ASCII", u32::from(other));
        }
        _ if message.starts_with("trailing comma") => "Remove the comma before the closing bracket",
        Some('{') if message.starts_with("trailing") => "A file holds one table: merge their lists into one",
        None => return String::new(),
        Some(_) => return format!(", at {}", quoted(rest.trim_end())),
    };
    format!(". {cure}")
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    depth: usize,
    values: &'a Cell<usize>,
}

impl Reader<'_> {
    fn inner<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MOST_DEPTH {
            return Err(E::custom(format_args!("its nesting passes the limit of {MOST_DEPTH} levels")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Json<'de>, D::Error> {
        if self.values.replace(self.values.get() + 1) == MOST_VALUES {
            return Err(de::Error::custom(format_args!("it passes the limit of {MOST_VALUES} values")));
        }
        parser.deserialize_any(self)
    }
}

/// Reads a key, which does not count as a value.
struct Key<'a>(Reader<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = Json<'de>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Json<'de>, D::Error> {
        parser.deserialize_str(self.0)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json<'de>, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json<'de>, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json<'de>, E> {
        Ok(Json::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let (inner, mut items) = (self.inner()?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Json::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json<'de>, A::Error> {
        let (inner, mut fields) = (self.inner()?, Vec::new());
        while let Some(Json::Text(key)) = object.next_key_seed(Key(inner))? {
            fields.push((key, object.next_value_seed(inner)?));
        }
        fields.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        match fields.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(de::Error::custom(format_args!(
                "keep only one of the two keys {} in the object that ends",
                quoted(&pair[0].0)
            ))),
            None => Ok(Json::Object(fields.into())),
        }
    }
}
