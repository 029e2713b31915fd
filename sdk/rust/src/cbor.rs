//! The CBOR of a payment request.

use minicbor::data::Type;
use minicbor::decode::Error;
use minicbor::{Decoder, Encoder, encode};

use crate::value::{Object, Value};

const MAX_DEPTH: usize = 16;

/// The first item, and whether more bytes follow it.
pub fn read(bytes: &[u8]) -> Result<(Value<'_>, bool), Error> {
    let mut decoder = Decoder::new(bytes);
    let value = item(&mut decoder, 0)?;
    Ok((value, decoder.position() < bytes.len()))
}

fn item<'a>(decoder: &mut Decoder<'a>, depth: usize) -> Result<Value<'a>, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::message("it nests too deeply"));
    }
    Ok(match decoder.datatype()? {
        Type::Bool => Value::Boolean(decoder.bool()?),
        Type::U8 | Type::U16 | Type::U32 | Type::U64 => Value::Integer(decoder.u64()?),
        Type::String => decoder.str()?.into(),
        Type::StringIndef => decoder.str_iter()?.collect::<Result<String, _>>()?.into(),
        Type::Array | Type::ArrayIndef => {
            let mut remaining = decoder.array()?;
            let mut items = Vec::new();
            while has_next(decoder, &mut remaining)? {
                items.push(item(decoder, depth + 1)?);
            }
            Value::List(items)
        }
        Type::Map | Type::MapIndef => Value::Object(map(decoder, depth)?),
        // JavaScript wallets write `undefined` for what is absent, and others write null.
        Type::Null | Type::Undefined => decoder.skip().map(|()| Value::Null)?,
        Type::Tag => return Err(Error::message("it holds a CBOR tag")),
        Type::Break | Type::Unknown(_) => return Err(Error::message("it is not CBOR")),
        _ => decoder.skip().map(|()| Value::Other("another CBOR item"))?,
    })
}

fn map<'a>(decoder: &mut Decoder<'a>, depth: usize) -> Result<Object<'a>, Error> {
    let mut remaining = decoder.map()?;
    let mut members = Object::default();
    while has_next(decoder, &mut remaining)? {
        let position = decoder.position();
        let key = match item(decoder, depth + 1)? {
            Value::Text(key) => key,
            // A key that is not text is one that no request knows.
            _ => format!("(the key at byte {position})").into(),
        };
        members.push(key, item(decoder, depth + 1)?);
    }
    match members.repeated_key() {
        Some(_) => Err(Error::message("it repeats a key")),
        None => Ok(members),
    }
}

/// Whether an array or a map has another entry. One with no stated length ends in a break.
fn has_next(decoder: &mut Decoder<'_>, remaining: &mut Option<u64>) -> Result<bool, Error> {
    match remaining {
        Some(0) => return Ok(false),
        Some(count) => *count -= 1,
        None if decoder.datatype()? == Type::Break => {
            decoder.set_position(decoder.position() + 1);
            return Ok(false);
        }
        None => {}
    }
    Ok(true)
}

/// The CBOR of a request's members.
pub fn write(value: &Value<'_>) -> Vec<u8> {
    let mut encoder = Encoder::new(Vec::new());
    write_item(value, &mut encoder).expect("a vector takes any bytes");
    encoder.into_writer()
}

fn write_item<W: encode::Write>(
    value: &Value<'_>,
    encoder: &mut Encoder<W>,
) -> Result<(), encode::Error<W::Error>> {
    match value {
        Value::Boolean(truth) => _ = encoder.bool(*truth)?,
        Value::Integer(number) => _ = encoder.u64(*number)?,
        Value::Text(text) => _ = encoder.str(text)?,
        Value::List(items) => {
            encoder.array(items.len() as u64)?;
            for item in items {
                write_item(item, encoder)?;
            }
        }
        Value::Object(members) => {
            encoder.map(members.keys().count() as u64)?;
            for (key, member) in members.iter() {
                write_item(member, encoder.str(key)?)?;
            }
        }
        _ => _ = encoder.null()?,
    }
    Ok(())
}
