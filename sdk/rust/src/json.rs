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
    str::from_utf8(input).map_err(|_| not_json("it is not UTF-8"))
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

/// A value is shown as compact JSON.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => write_float(*number, f),
            Self::Numeral(text) => f.write_str(text),
            Self::Text(text) => write_string(text, f),
            Self::Bytes(_) => f.write_str("a byte string"),
            Self::Other(words) => f.write_str(words),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { "," })?;
                    item.fmt(f)?;
                }
                f.write_str("]")
            }
            Self::Object(object) => {
                f.write_str("{")?;
                for (index, (key, member)) in object.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { "," })?;
                    write_string(key, f)?;
                    write!(f, ":{member}")?;
                }
                f.write_str("}")
            }
        }
    }
}

fn write_string(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

/// A double as deployed writers spell it: with a point or an exponent, so never as an integer.
fn write_float(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !number.is_finite() {
        f.write_str("null")
    } else if number != 0.0 && !(1e-5..1e16).contains(&number.abs()) {
        write!(f, "{number:e}")
    } else if number.fract() == 0.0 {
        write!(f, "{number}.0")
    } else {
        write!(f, "{number}")
    }
}
