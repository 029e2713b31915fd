//! BIP-340 keys and signatures. Public keys and signatures are lower-case hex, as in an event.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use bech32::Bech32;
use bech32::primitives::decode::CheckedHrpstring;
use secp256k1::schnorr::{self, Signature};
use secp256k1::{Keypair, XOnlyPublicKey};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::grammar::is_hex;

const MAX_POINTS: usize = 1024;

thread_local! {
    /// Finding a key's point is a tenth of checking its signature, and a market has few keys.
    static POINTS: RefCell<HashMap<[u8; 32], XOnlyPublicKey>> = RefCell::default();
}

/// A key that signs. It parses from 64 hex digits or an `nsec`, and `Debug` does not show it.
#[derive(Clone, PartialEq, Eq)]
pub struct SecretKey(Keypair);

impl SecretKey {
    /// A new key.
    ///
    /// # Panics
    ///
    /// If the operating system has no source of randomness.
    pub fn generate() -> Self {
        loop {
            if let Ok(key) = Self::from_bytes(random_bytes()) {
                return key;
            }
        }
    }

    /// The key with these bytes. They must not be zero, or reach the curve's order.
    pub fn from_bytes(bytes: [u8; 32]) -> Result<Self, Error> {
        let keypair = Keypair::from_secret_bytes(bytes).map_err(|_| malformed_key())?;
        Ok(Self(keypair))
    }

    /// The secret, for storing it.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_secret_bytes()
    }

    /// The public key, in hex.
    pub fn public_key(&self) -> String {
        const_hex::encode(self.0.x_only_public_key().0.to_byte_array())
    }

    pub(crate) fn sign(&self, digest: &[u8; 32]) -> String {
        let signature = schnorr::sign_with_aux_rand(digest, &self.0, &random_bytes());
        const_hex::encode(signature.as_byte_array())
    }
}

impl FromStr for SecretKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bytes = match CheckedHrpstring::new::<Bech32>(text) {
            Ok(nsec) if nsec.hrp().to_lowercase() == "nsec" => nsec.byte_iter().collect(),
            _ => const_hex::decode(text).map_err(|_| malformed_key())?,
        };
        Self::from_bytes(bytes.try_into().map_err(|_| malformed_key())?)
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey")
            .field("public_key", &self.public_key())
            .finish_non_exhaustive()
    }
}

/// The error never quotes the key.
fn malformed_key() -> Error {
    let reason = "a secret key is 32 bytes, 64 hex digits or an nsec, within the curve's order";
    Error::Argument(reason.to_owned())
}

/// 64 random hex digits, for the `job` of a version 2 offer or the `message_id` of a body.
pub fn random_id() -> String {
    const_hex::encode(random_bytes())
}

pub fn random_bytes() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    bytes
}

pub fn sha256(data: impl AsRef<[u8]>) -> [u8; 32] {
    Sha256::digest(data).into()
}

/// The bytes that lower-case hex of just this length stands for.
pub fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    if !is_hex(text, 2 * N) {
        return None;
    }
    const_hex::decode_to_array(text).ok()
}

/// The bytes of an argument that is an id, a hash or a public key (VAL-2). The error does not quote
/// it, as it may be a secret key that was passed by mistake.
pub fn require_hex(name: &str, text: &str) -> Result<[u8; 32], Error> {
    let malformed = || Error::Argument(format!("the {name} is not 64 lower-case hex digits"));
    from_hex(text).ok_or_else(malformed)
}

/// The point that a public key stands for, if it is well formed and on the curve.
pub fn point(pubkey: &str) -> Option<XOnlyPublicKey> {
    let bytes = from_hex(pubkey)?;
    POINTS.with_borrow_mut(|points| {
        if let Some(&point) = points.get(&bytes) {
            return Some(point);
        }
        let point = XOnlyPublicKey::from_byte_array(bytes).ok()?;
        if points.len() == MAX_POINTS {
            points.clear();
        }
        points.insert(bytes, point);
        Some(point)
    })
}

/// Whether the key signed the digest. It is false for a malformed signature or key.
pub fn verify(digest: &[u8; 32], signature: &str, pubkey: &str) -> bool {
    let (Some(signature), Some(point)) = (from_hex(signature), point(pubkey)) else {
        return false;
    };
    schnorr::verify(&Signature::from_byte_array(signature), digest, &point).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_keys_each_have_their_own_point_and_few_are_kept() {
        let keys = (0..3 * MAX_POINTS).map(|number| sha256(number.to_be_bytes()));
        let keys: Vec<_> = keys.collect();
        for &key in keys.iter().chain(keys.iter().rev()) {
            let expected = XOnlyPublicKey::from_byte_array(key).ok();
            assert_eq!(point(&const_hex::encode(key)), expected);
            assert!(POINTS.with_borrow(HashMap::len) <= MAX_POINTS);
        }
    }
}
