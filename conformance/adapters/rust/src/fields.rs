//! Between the protocol's `fields` and the SDK's structs, by way of serde. The protocol has whole
//! numbers as text and maps as objects, and the model says which fields those are.

use std::sync::LazyLock;

use mobee_wire::{Message, Profile};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Outcome;

static MODEL: LazyLock<Value> = LazyLock::new(|| {
    let text = include_str!("../../../../generated/model.json");
    serde_json::from_str(text).expect("the model is JSON")
});

/// The `fields` of a struct.
pub fn to_fields(value: &impl Serialize) -> Value {
    spelled(json!(value))
}

/// The `fields` of a message. Serde puts them under the name of its variant.
pub fn message_fields(message: &Message) -> Option<Value> {
    to_fields(message).as_object()?.values().next().cloned()
}

fn spelled(value: Value) -> Value {
    // Serde has a map as pairs, and only a map's values are floats.
    let is_pair = |item: &Value| item[1].is_f64();
    match value {
        Value::Number(number) if number.is_u64() => number.to_string().into(),
        Value::Array(items) if items.iter().any(is_pair) => {
            let key = |pair: &Value| pair[0].as_str().unwrap_or_default().to_owned();
            items
                .iter()
                .map(|pair| (key(pair), pair[1].clone()))
                .collect()
        }
        Value::Array(items) => items.into_iter().map(spelled).collect(),
        Value::Object(members) => members
            .into_iter()
            .map(|(key, v)| (key, spelled(v)))
            .collect(),
        other => other,
    }
}

/// The struct of one of the model's classes that has these `fields`.
pub fn from_fields<T: DeserializeOwned>(class: &str, fields: &Value) -> Outcome<T> {
    Ok(serde_json::from_value(members(class, fields)?)?)
}

/// The message with these `fields`, of the class that one of a profile's forms has.
pub fn message(profile: Profile, form: &str, fields: &Value) -> Outcome<Message> {
    let profiles = &MODEL["profiles"];
    let adopted_from = profiles[profile.as_str()]["adopts"][form].as_str();
    let forms = &profiles[adopted_from.unwrap_or(profile.as_str())]["messages"];
    let found = forms
        .as_array()
        .into_iter()
        .flatten()
        .find(|other| other["key"] == form);
    let layout = found
        .and_then(|found| found["layout"].as_str())
        .ok_or("no such form")?;
    let class = MODEL["layouts"][layout]["class_name"]
        .as_str()
        .ok_or("no such layout")?;
    Ok(serde_json::from_value(
        json!({ class: members(class, fields)? }),
    )?)
}

fn members(class: &str, fields: &Value) -> Outcome {
    let declared = &MODEL["classes"][class]["fields"];
    let given = fields
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null());
    given
        .map(|(name, value)| Ok((name, typed(&declared[name]["type"], value)?)))
        .collect()
}

fn typed(declared: &Value, value: &Value) -> Outcome {
    match (declared["type"].as_str(), value) {
        (Some("integer"), Value::String(digits)) => Ok(digits.parse::<u64>()?.into()),
        (Some("list"), Value::Array(items)) => items
            .iter()
            .map(|item| typed(&declared["items"], item))
            .collect(),
        (Some("map"), Value::Object(entries)) => {
            Ok(entries.iter().map(|pair| json!(pair)).collect())
        }
        (Some("class"), _) => members(declared["name"].as_str().unwrap_or_default(), value),
        _ => Ok(value.clone()),
    }
}
