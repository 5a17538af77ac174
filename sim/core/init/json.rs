//! JSON, as strict as RFC 8259.

use std::collections::BTreeMap;

#[derive(Debug, PartialEq)]
pub enum Value {
    Object(BTreeMap<String, Value>),
    Text(String),
    List(Vec<Value>),
    /// As it is written.
    Number(String),
    /// Nothing that is modelled takes any other kind.
    Other,
}

impl Value {
    pub fn get(&self, key: &str) -> Option<&Value> {
        if let Value::Object(members) = self { members.get(key) } else { None }
    }
}

/// The parser recurses. The depth check that comes first can be fooled by brackets in strings.
const DEEPEST: usize = 256;

/// The error is the offset at which the text stops being JSON.
pub fn parse(text: &str) -> Result<Value, usize> {
    let mut parser = Parser { rest: text };
    let value = parser.value(0);
    parser.skip_space();
    value.filter(|_| parser.rest.is_empty()).ok_or(text.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r']);
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn eat_after_space(&mut self, token: &str) -> bool {
        self.skip_space();
        self.eat(token)
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|next| self.rest = &self.rest[next.len_utf8()..])
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > DEEPEST {
            None
        } else if self.eat_after_space("{") {
            let mut members = BTreeMap::new();
            self.list("}", |parser| {
                parser.eat_after_space("\"").then_some(())?;
                let key = parser.string()?;
                parser.eat_after_space(":").then_some(())?;
                members.insert(key, parser.value(depth + 1)?);
                Some(())
            })?;
            Some(Value::Object(members))
        } else if self.eat("[") {
            let mut items = Vec::new();
            self.list("]", |parser| parser.value(depth + 1).map(|item| items.push(item)))?;
            Some(Value::List(items))
        } else if self.eat("\"") {
            self.string().map(Value::Text)
        } else if self.eat("true") || self.eat("false") || self.eat("null") {
            Some(Value::Other)
        } else {
            self.number().map(Value::Number)
        }
    }

    fn list(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        if self.eat_after_space(end) {
            return Some(());
        }
        loop {
            item(self)?;
            if !self.eat_after_space(",") {
                return self.eat(end).then_some(());
            }
        }
    }

    fn digits(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        self.rest.len() < before
    }

    fn number(&mut self) -> Option<String> {
        let start = self.rest;
        self.eat("-");
        let mut valid = (self.eat("0") || self.digits()) && (!self.eat(".") || self.digits());
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            valid &= self.digits();
        }
        let text = &start[..start.len() - self.rest.len()];
        (valid && text.parse().is_ok_and(f64::is_finite)).then(|| text.into())
    }

    /// What follows the opening quote.
    fn string(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            text.push(match self.next()? {
                '"' => return Some(text),
                '\\' => self.escape()?,
                '\0'..='\x1f' => return None,
                plain => plain,
            });
        }
    }

    fn escape(&mut self) -> Option<char> {
        match self.next()? {
            'u' => {
                let first = self.code_unit()?;
                let paired = (0xD800..0xDC00).contains(&first) && self.eat("\\u");
                let second = if paired { self.code_unit()? } else { 0 };
                char::decode_utf16([first, second]).next()?.ok()
            }
            letter => "\"\\/\x08\x0c\n\r\t".chars().nth("\"\\/bfnrt".find(letter)?),
        }
    }

    fn code_unit(&mut self) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit << 4 | self.next()?.to_digit(16)? as u16))
    }
}

#[cfg(test)]
mod tests {
    use super::{Value, parse};

    #[test]
    fn the_grammar_is_strict() {
        for good in ["{}", " [1, -0.5e+3, true, null, {\"a\": []}] ", "0", "\"\\ud83d\\ude00\""] {
            assert!(parse(good).is_ok(), "{good}");
        }
        let strings = ["\"\\x\"", "\"\\ud83d\"", "\"\\u+123\"", "\"\t\"", "\"open"];
        for bad in
            [" ", "{,}", "[1,]", "{\"a\" 1}", "{a: 1}", "{} {}", "01", "1.", "1e999"].iter().chain(&strings)
        {
            assert!(parse(bad).is_err(), "{bad}");
        }
        assert!(parse(&"[".repeat(1 << 20)).is_err());
    }

    #[test]
    fn escapes_are_decoded_and_the_last_duplicate_wins() {
        let value = parse(r#"{"a": "x", "\u0061": "1\n"}"#).unwrap();
        assert_eq!(value.get("a"), Some(&Value::Text("1\n".into())));
    }
}
