//! The Rust SDK beside the jsonschema crate and libsecp256k1. It has the commands and the file that
//! `../typescript/main.mjs` describes.

#[cfg(feature = "speed")]
mod speed;

use std::collections::HashMap;
use std::{env, fs};

use jsonschema::Validator;
use serde::Deserialize;
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Document {
    schemas: HashMap<String, Value>,
    /// A schema's name, and an event's JSON.
    cases: Vec<(String, String)>,
    /// A key, a digest and a signature, in hex.
    #[cfg(feature = "speed")]
    signatures: Vec<[String; 3]>,
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let usage = "usage: run schemas FILE, or run speed FILE ROUNDS";
    let document: Document = serde_json::from_slice(&fs::read(arguments.get(1).ok_or(usage)?)?)?;

    let mut validators = HashMap::new();
    for (name, schema) in &document.schemas {
        let compiled = jsonschema::validator_for(schema);
        validators.insert(name, compiled.map_err(|error| format!("{name}: {error}"))?);
    }
    let mut cases: Vec<(&Validator, Value)> = Vec::new();
    for (name, text) in &document.cases {
        let validator = validators.get(name).ok_or("a case names no schema")?;
        cases.push((validator, serde_json::from_str(text)?));
    }

    let output = match arguments.as_slice() {
        [command, _] if command == "schemas" => {
            json!(Vec::from_iter(cases.iter().map(passes_stock)))
        }
        #[cfg(feature = "speed")]
        [command, _, rounds] if command == "speed" => {
            speed::measure(&document, &cases, rounds.parse()?)?
        }
        _ => return Err(usage.into()),
    };
    println!("{output}");
    Ok(())
}

fn passes_stock((validator, event): &(&Validator, Value)) -> bool {
    validator.is_valid(event)
}
