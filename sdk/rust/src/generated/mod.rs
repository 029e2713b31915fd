// Written by `make generate` from schemas/. Do not edit.

pub mod types;
pub mod wire;
