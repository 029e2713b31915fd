//! Each operation of docs/adapter-protocol.md but the audit, done by the SDK's public functions.

mod fields;
mod operations;

use std::io::{BufRead, Write, stdin, stdout};

use mobee_wire::Profile;
use serde_json::{Value, json};

use operations::{Input, OPERATIONS};

type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    for line in stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let answer = match output(&request) {
            Ok(output) => json!({ "id": request["id"], "output": output }),
            Err(error) => json!({ "id": request["id"], "error": error.to_string() }),
        };
        writeln!(stdout(), "{answer}")?;
    }
    Ok(())
}

fn output(request: &Value) -> Outcome {
    if request["op"] == "hello" {
        return Ok(json!({
            "protocol": 1,
            "name": "mobee-wire for Rust",
            "profiles": Profile::ALL,
            "operations": Vec::from_iter(OPERATIONS.iter().map(|(name, _)| name)),
            "rule_ids": true,
        }));
    }
    let found = OPERATIONS.iter().find(|(name, _)| request["op"] == *name);
    let (_, operation) = found.ok_or("no such operation")?;
    operation(Input(&request["input"]))
}
