//! JSON with nothing lost. `serde_json::Value` hides repeated keys, refuses `1e999` and takes `-0`
//! for a float, and the wire's rules depend on all three. So serde_json judges the syntax and reads
//! the strings, and the tree is built here.

use std::fmt::{self, Display};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::Finding;
use crate::value::Value;
use crate::{Rule, error};

// The limits of ENV-6.
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 64;

/// The text of an input that is within the size limit, and is UTF-8.
pub fn text(input: &[u8]) -> Result<&str, Finding> {
    if input.len() > MAX_BYTES {
        let finding = Finding::new(Rule::EventTooLarge, "The input is too long");
        return Err(finding.expected(format!("at most {MAX_BYTES} bytes"), input.len()));
    }
    simdutf8::basic::from_utf8(input).map_err(|_| not_json("it is not UTF-8"))
}

/// The value in JSON text (ENV-1).
pub fn parse(input: &[u8]) -> Result<Value<'_>, Finding> {
    let text = text(input)?;
    if is_too_deep(text) {
        let finding = Finding::new(Rule::EventTooLarge, "The JSON nests too deeply");
        return Err(finding.expected(format!("at most {MAX_DEPTH} levels"), "more"));
    }
    let raw = serde_json::from_str(text).map_err(not_json)?;
    // The syntax is sound, so only the escapes of a string can still be at fault.
    tree(raw).map_err(|_| not_json("it has a lone surrogate"))
}

fn not_json(reason: impl Display) -> Finding {
    let reason = error::printable(&reason.to_string(), 200);
    Finding::new(Rule::EventJson, format!("This is not JSON ({reason})"))
}

/// Counts the brackets outside strings, whether or not the text is JSON.
fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_isize;
    let mut in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) if depth == MAX_DEPTH as isize => return true,
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth -= 1,
            _ => {}
        }
    }
    false
}

fn tree(raw: &RawValue) -> serde_json::Result<Value<'_>> {
    let text = raw.get();
    Ok(match text.as_bytes() {
        b"null" => Value::Null,
        b"true" => Value::Boolean(true),
        b"false" => Value::Boolean(false),
        b"-0" => Value::Integer(0),
        [b'"', ..] if !text.contains('\\') => text[1..text.len() - 1].into(),
        [b'"', ..] => serde_json::from_str::<String>(text)?.into(),
        [b'[', ..] => {
            let items: Vec<&RawValue> = serde_json::from_str(text)?;
            Value::List(items.into_iter().map(tree).collect::<Result<_, _>>()?)
        }
        [b'{', ..] => serde_json::Deserializer::from_str(text).deserialize_map(Members)?,
        _ => text.parse().map_or(Value::Numeral(text), Value::Integer),
    })
}

/// Reads an object with all its members, repeated ones too.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Value<'a>, A::Error> {
        let mut object = crate::value::Object::default();
        while let Some((key, raw)) = map.next_entry::<String, _>()? {
            object.push(key, tree(raw).map_err(serde::de::Error::custom)?);
        }
        Ok(Value::Object(object))
    }
}

impl Value<'_> {
    /// The value as compact JSON.
    pub fn to_json(&self) -> String {
        let mut json = String::with_capacity(512);
        self.push_json(&mut json);
        json
    }

    fn push_json(&self, json: &mut String) {
        match self {
            Self::Null => json.push_str("null"),
            Self::Boolean(truth) => json.push_str(&truth.to_string()),
            Self::Integer(number) => json.push_str(&number.to_string()),
            Self::Float(number) => json.push_str(&float(*number)),
            Self::Numeral(text) | Self::Other(text) => json.push_str(text),
            Self::Text(text) => push_string(json, text),
            Self::Bytes(_) => json.push_str("a byte string"),
            Self::List(items) => push_array(json, items, |json, item| item.push_json(json)),
            Self::Object(object) => {
                json.push('{');
                for (index, (key, member)) in object.iter().enumerate() {
                    if index > 0 {
                        json.push(',');
                    }
                    push_string(json, key);
                    json.push(':');
                    member.push_json(json);
                }
                json.push('}');
            }
        }
    }
}

pub fn push_array<T>(json: &mut String, items: &[T], push_item: impl Fn(&mut String, &T)) {
    json.push('[');
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            json.push(',');
        }
        push_item(json, item);
    }
    json.push(']');
}

/// Adds a JSON string. serde_json escapes just what ENV-3 asks for, but a byte at a time, and few
/// strings have anything to escape.
pub fn push_string(json: &mut String, text: &str) {
    let or_escaped = |so_far, byte| so_far | matches!(byte, ..b' ' | b'"' | b'\\');
    if text.bytes().fold(false, or_escaped) {
        json.push_str(&serde_json::to_string(text).expect("a string is always JSON"));
    } else {
        push_plain_string(json, text);
    }
}

/// Adds a JSON string that has nothing to escape.
pub fn push_plain_string(json: &mut String, text: &str) {
    json.push('"');
    json.push_str(text);
    json.push('"');
}

/// A double as deployed writers spell it: with a point or an exponent, so never as an integer.
fn float(number: f64) -> String {
    if !number.is_finite() {
        "null".to_owned()
    } else if number != 0.0 && !(1e-5..1e16).contains(&number.abs()) {
        format!("{number:e}")
    } else if number.fract() == 0.0 {
        format!("{number}.0")
    } else {
        number.to_string()
    }
}
