//! Nostr's events (NIP-01), with their ids and signatures.

use std::borrow::Cow;
use std::fmt::Write;

use serde::{Deserialize, Deserializer, Serialize};

use crate::SecretKey;
use crate::json::{push_array, push_plain_string, push_string};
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
        let pubkey = key.public_key();
        let digest = digest(
            &pubkey,
            self.created_at,
            self.kind,
            &self.tags,
            &self.content,
        );
        self.into_event(const_hex::encode(digest), pubkey, key.sign(&digest))
    }

    pub(crate) fn into_event(self, id: String, pubkey: String, sig: String) -> Event {
        let Self {
            created_at,
            kind,
            tags,
            content,
        } = self;
        Event {
            id,
            pubkey,
            created_at,
            kind,
            tags,
            content,
            sig,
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
}

/// An event that borrows from its JSON each string that has no escape. Copying them all would take
/// longer than checking them. Serde gives one only for each of NIP-01's keys once, and no other.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventRef<'a> {
    #[serde(borrow)]
    pub(crate) id: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) pubkey: Cow<'a, str>,
    pub(crate) created_at: u64,
    pub(crate) kind: u16,
    #[serde(borrow, deserialize_with = "borrowed_tags")]
    pub(crate) tags: Vec<Vec<Cow<'a, str>>>,
    #[serde(borrow)]
    pub(crate) content: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) sig: Cow<'a, str>,
}

/// Serde borrows a `Cow` only where it is a struct's own field.
fn borrowed_tags<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Vec<Cow<'a, str>>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    let tags = Vec::<Vec<Text<'a>>>::deserialize(from)?;
    let unwrapped = |tag: Vec<Text<'a>>| tag.into_iter().map(|text| text.0).collect();
    Ok(tags.into_iter().map(unwrapped).collect())
}

impl EventRef<'_> {
    /// The bytes of the id that the event must have.
    pub(crate) fn digest(&self) -> [u8; 32] {
        digest(
            &self.pubkey,
            self.created_at,
            self.kind,
            &self.tags,
            &self.content,
        )
    }
}

/// A string of an event, as its id covers it.
trait Covered {
    fn push_to(&self, json: &mut String);
}

impl Covered for String {
    fn push_to(&self, json: &mut String) {
        push_string(json, self);
    }
}

impl Covered for Cow<'_, str> {
    fn push_to(&self, json: &mut String) {
        match self {
            // It stood in JSON just as it is, so it has nothing to escape.
            Cow::Borrowed(text) => push_plain_string(json, text),
            Cow::Owned(text) => push_string(json, text),
        }
    }
}

fn digest<S: Covered>(
    pubkey: &str,
    time: u64,
    kind: u16,
    tags: &[Vec<S>],
    content: &S,
) -> [u8; 32] {
    let mut json = String::with_capacity(1000);
    json.push_str("[0,");
    push_string(&mut json, pubkey);
    _ = write!(json, ",{time},{kind},");
    push_array(&mut json, tags, |json, tag| {
        push_array(json, tag, |json, text| text.push_to(json));
    });
    json.push(',');
    content.push_to(&mut json);
    json.push(']');
    sha256(json)
}
