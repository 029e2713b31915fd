//! Times the SDK and its two baselines.

use std::hint::black_box;

use cpu_time::ProcessTime;
use jsonschema::Validator;
use mobee_wire::bench::{EventRef, has_message_shape};
use secp256k1::XOnlyPublicKey;
use secp256k1::schnorr::{self, Signature};
use serde_json::{Value, json};

use crate::{Document, Outcome, passes_stock};

/// Candidates take turns on each slice of their input, so that a busy spell costs each alike.
const SLICES: usize = 20;

/// A key, a digest and a signature, as bytes.
type Signed = ([u8; 32], [u8; 32], [u8; 64]);

/// The CPU seconds of each candidate: the sum, over the slices, of its best round.
pub fn measure(
    document: &Document,
    cases: &[(&Validator, Value)],
    rounds: usize,
) -> Outcome<Value> {
    let mut events: Vec<EventRef<'_>> = Vec::new();
    for (_, text) in &document.cases {
        events.push(serde_json::from_str(text)?);
    }
    let mut signatures: Vec<Signed> = Vec::new();
    for [key, digest, signature] in &document.signatures {
        signatures.push((bytes(key)?, bytes(digest)?, bytes(signature)?));
    }
    let is_decoded = |(_, text): &(String, String)| mobee_wire::validate(text).decoded.is_some();

    let mut totals = [0.0; 4];
    for slice in 0..SLICES {
        let mut best = [f64::INFINITY; 4];
        for _ in 0..rounds {
            let round = [
                cpu_seconds(&document.cases, slice, is_decoded),
                cpu_seconds(&signatures, slice, verifies),
                cpu_seconds(&events, slice, has_message_shape),
                cpu_seconds(cases, slice, passes_stock),
            ];
            best = std::array::from_fn(|index| best[index].min(round[index]));
        }
        totals = std::array::from_fn(|index| totals[index] + best[index]);
    }
    let [full, signatures, shape, stock] = totals;
    Ok(json!({ "full": full, "signatures": signatures, "shape": shape, "stock": stock }))
}

fn bytes<const N: usize>(hex: &str) -> Outcome<[u8; N]> {
    Ok(const_hex::decode_to_array(hex).map_err(|error| error.to_string())?)
}

/// BIP-340's verification, which starts from the key's 32 bytes.
fn verifies(&(key, digest, signature): &Signed) -> bool {
    let signature = Signature::from_byte_array(signature);
    XOnlyPublicKey::from_byte_array(key)
        .is_ok_and(|key| schnorr::verify(&signature, &digest, &key).is_ok())
}

fn cpu_seconds<T>(all: &[T], slice: usize, passes: impl Fn(&T) -> bool) -> f64 {
    let items = &all[all.len() * slice / SLICES..all.len() * (slice + 1) / SLICES];
    let start = ProcessTime::now();
    let all_pass = items.iter().all(|item| passes(black_box(item)));
    let seconds = start.elapsed().as_secs_f64();
    assert!(all_pass, "a candidate refused the corpus");
    seconds
}
