//! Nostr's events (NIP-01), with their ids and signatures.

use serde::{Deserialize, Serialize};

use crate::SecretKey;
use crate::json::{push_array, push_string};
use crate::keys::sha256;

/// An event that has no author yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draft {
    /// Unix time in seconds.
    pub created_at: u64,
    /// The event's kind.
    pub kind: u16,
    /// Each tag is one string or more.
    pub tags: Vec<Vec<String>>,
    /// The event's content.
    pub content: String,
}

impl Draft {
    /// The id that the event has with this author (ENV-4).
    pub fn id(&self, pubkey: &str) -> String {
        let (time, kind) = (self.created_at, self.kind);
        const_hex::encode(digest(pubkey, time, kind, &self.tags, &self.content))
    }

    /// Signs an event of any kind, and checks nothing in it. [`sign`](crate::sign) is for the
    /// market's messages.
    pub fn sign(self, key: &SecretKey) -> Event {
        let mut event = self.by(key.public_key());
        let digest = event.digest();
        event.id = const_hex::encode(digest);
        event.sig = key.sign(&digest);
        event
    }

    /// The event of this author, with an empty id and signature.
    pub(crate) fn by(self, pubkey: String) -> Event {
        Event {
            id: String::new(),
            pubkey,
            created_at: self.created_at,
            kind: self.kind,
            tags: self.tags,
            content: self.content,
            sig: String::new(),
        }
    }
}

/// A signed event, which serde reads and writes as NIP-01's object. Deserialising one verifies
/// nothing: [`decode`](crate::decode) and [`check_envelope`](crate::check_envelope) do that.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Event {
    /// The event's hash, in hex. An offer's id is also its job's.
    pub id: String,
    /// The author's public key, in hex.
    pub pubkey: String,
    /// Unix time in seconds.
    pub created_at: u64,
    /// The event's kind.
    pub kind: u16,
    /// Each tag is one string or more.
    pub tags: Vec<Vec<String>>,
    /// The event's content.
    pub content: String,
    /// The author's signature of the id, in hex.
    pub sig: String,
}

impl Event {
    /// The event as compact JSON, as a relay takes it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and integers are always JSON")
    }

    /// The bytes of the id that the event must have.
    pub(crate) fn digest(&self) -> [u8; 32] {
        let (time, kind) = (self.created_at, self.kind);
        digest(&self.pubkey, time, kind, &self.tags, &self.content)
    }
}

fn digest(pubkey: &str, time: u64, kind: u16, tags: &[Vec<String>], content: &str) -> [u8; 32] {
    let mut json = String::with_capacity(1024 + content.len());
    json.push_str("[0,");
    push_string(&mut json, pubkey);
    json.push_str(&format!(",{time},{kind},"));
    push_array(&mut json, tags, |json, tag| {
        push_array(json, tag, |json, text| push_string(json, text));
    });
    json.push(',');
    push_string(&mut json, content);
    json.push(']');
    sha256(json)
}
