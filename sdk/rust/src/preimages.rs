//! The hashes and co-signatures of a trade. Each layout comes from the profile's tables.

use crate::keys::{self, require_hex, sha256};
use crate::tables::{Encoding, Piece};
use crate::value::{ToValue, Value};
use crate::{ContributionTerms, Error, JobTerms, Profile, ReceiptTerms, SecretKey};

/// The bytes that a hash covers. Terms that the profile's layout lacks are ignored.
pub fn preimage(profile: Profile, name: &'static str, terms: &Value<'_>) -> Result<Vec<u8>, Error> {
    let layout = profile.entry(profile.table().preimages, name, "preimage")?;
    let missing = |term| Error::Argument(format!("the {name} preimage of {profile} needs {term}"));
    let mut items = Vec::with_capacity(layout.parts.len());
    for piece in layout.parts {
        match *piece {
            Piece::Text(text) => items.push((None, text.into())),
            Piece::Term { name, optional } => match terms.field(name) {
                Value::Null if optional => {}
                Value::Null => return Err(missing(name)),
                value => items.push((Some(name), value.clone())),
            },
        }
    }
    let is_binary = match layout.encoding {
        Encoding::Array => {
            let array = Value::List(items.into_iter().map(|(_, item)| item).collect());
            return Ok(array.to_json().into_bytes());
        }
        Encoding::Text => false,
        Encoding::Bytes => true,
    };
    let mut covered = Vec::new();
    for (term, item) in items {
        let hex_term = term.filter(|term| is_binary && layout.hex_terms.contains(term));
        match (item, hex_term) {
            (Value::Text(text), Some(term)) => covered.extend(require_hex(term, &text)?),
            (Value::Text(text), None) => covered.extend(text.as_bytes()),
            (Value::Bytes(bytes), _) => covered.extend(bytes),
            (Value::Integer(number), _) if is_binary => covered.extend(number.to_be_bytes()),
            (other, _) => covered.extend(other.to_json().as_bytes()),
        }
    }
    Ok(covered)
}

/// The hash that binds a result and a receipt to the offer, in hex (SIG-1).
///
/// # Errors
///
/// [`Error::Argument`] if a term that the profile needs is missing or malformed. Version 2 needs
/// only the offer's id (SIG-6).
pub fn job_hash(terms: &JobTerms<'_>, profile: Profile) -> Result<String, Error> {
    let covered = preimage(profile, "job", &terms.to_value())?;
    Ok(const_hex::encode(sha256(covered)))
}

/// The hash of a payment request as it was published, never of a re-encoding, in hex (SIG-2).
pub fn creq_hash(creq: &str) -> String {
    const_hex::encode(sha256(creq))
}

/// What buyer and seller both sign (SIG-3).
///
/// # Errors
///
/// [`Error::Argument`] if a term that the profile needs is missing.
pub fn receipt_preimage(terms: &ReceiptTerms<'_>, profile: Profile) -> Result<Vec<u8>, Error> {
    preimage(profile, "receipt", &terms.to_value())
}

/// What a seller signs to tie its commit to the repository that the offer named (SIG-5).
///
/// # Errors
///
/// [`Error::Unsupported`] if the profile has no contributions.
pub fn contribution_preimage(
    terms: &ContributionTerms<'_>,
    profile: Profile,
) -> Result<Vec<u8>, Error> {
    preimage(profile, "contribution", &terms.to_value())
}

/// A BIP-340 signature of the preimage's SHA-256, in hex.
pub fn cosign(preimage: &[u8], key: &SecretKey) -> String {
    key.sign(&sha256(preimage))
}

/// Whether this is the key's co-signature of the preimage. It is false for malformed hex.
#[must_use]
pub fn verify_cosignature(preimage: &[u8], signature: &str, pubkey: &str) -> bool {
    keys::verify(&sha256(preimage), signature, pubkey)
}
