//! From JSON to an event, and whether its id and signature are its own (ENV-1 to ENV-6).

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::error::{Finding, MAX_ALIKE, quote, quote_up_to, step};
use crate::event::EventRef;
use crate::generated::wire::ENVELOPE;
use crate::tables::Grammar;
use crate::value::{Object, Value};
use crate::{Rule, json, keys};

const KEYS: [&str; 7] = [
    "id",
    "pubkey",
    "created_at",
    "kind",
    "tags",
    "content",
    "sig",
];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What is wrong with the JSON, the shape, the id or the signature of an event of any kind.
pub fn check_envelope(json: impl AsRef<[u8]>) -> Vec<Finding> {
    let mut findings = Vec::new();
    read(json.as_ref(), true, false, &mut findings);
    findings
}

/// The event, if its tags can be read, even though its id or its signature may be wrong.
pub fn read<'a>(
    input: &'a [u8],
    verify: bool,
    strict: bool,
    findings: &mut Vec<Finding>,
) -> Option<EventRef<'a>> {
    let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
    let event = match plain_event(input) {
        Some(event) => event,
        None => {
            let object = object(input)
                .map_err(|finding| findings.push(finding))
                .ok()?;
            *findings = shape_findings(&object);
            let event = from_members(&object, findings)?;
            if !findings.is_empty() {
                // A malformed id or signature is not verified, but a well-formed id is compared.
                if findings.iter().all(|finding| finding.pointer != "/id") {
                    findings.extend(wrong_id(&event, &event.digest()));
                }
                return Some(event);
            }
            if strict {
                findings.extend(key_findings(&object).take(MAX_ALIKE));
            }
            event
        }
    };
    if verify {
        check_signature(&event, findings);
    }
    Some(event)
}

/// Nearly every event has nothing in its shape to report, and needs no tree.
fn plain_event(input: &[u8]) -> Option<EventRef<'_>> {
    // serde would also take an array for a struct.
    let text = json::text(input)
        .ok()
        .filter(|text| text.starts_with('{'))?;
    serde_json::from_str(text).ok().filter(is_well_formed)
}

/// Whether the event meets what ENV-2 asks beyond the types of its fields.
pub fn is_well_formed(event: &EventRef<'_>) -> bool {
    ENVELOPE.id.reader.accepts(&event.id)
        && ENVELOPE.pubkey.reader.accepts(&event.pubkey)
        && ENVELOPE.sig.reader.accepts(&event.sig)
        && ENVELOPE.created_at.contains(&event.created_at)
        && ENVELOPE.kind.contains(&event.kind.into())
        && !event.tags.iter().any(Vec::is_empty)
}

fn object(input: &[u8]) -> Result<Object<'_>, Finding> {
    let not_an_event = || Finding::new(Rule::EventShape, "This is not an event");
    match json::parse(input)? {
        Value::Object(object) if KEYS.iter().any(|key| object.get(key).is_some()) => Ok(object),
        Value::Object(_) => {
            let expected = format!("the keys {}", quote(&KEYS[..]));
            Err(not_an_event().expected(expected, "none of them"))
        }
        other => Err(not_an_event().expected("a JSON object", quote(&other))),
    }
}

/// The event, unless a key other than its id and its signature is at fault.
fn from_members<'a>(object: &Object<'a>, findings: &[Finding]) -> Option<EventRef<'a>> {
    let is_passable = |finding: &Finding| matches!(finding.pointer.as_str(), "/id" | "/sig");
    if !findings.iter().all(is_passable) {
        return None;
    }
    let text = |value: &Value<'a>| match value {
        Value::Text(text) => text.clone(),
        _ => Cow::default(),
    };
    let tags = object.field("tags").items().iter();
    Some(EventRef {
        id: text(object.field("id")),
        pubkey: text(object.field("pubkey")),
        created_at: object.field("created_at").as_u64()?,
        kind: object.field("kind").as_u64()?.try_into().ok()?,
        tags: tags
            .map(|tag| tag.items().iter().map(text).collect())
            .collect(),
        content: text(object.field("content")),
        sig: text(object.field("sig")),
    })
}

fn shape_findings(object: &Object<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for key in KEYS {
        let value = object.field(key);
        if let Some(expected) = unmet(key, value) {
            let finding = Finding::new(Rule::EventShape, format!("The value of {key:?} is wrong"));
            findings.push(finding.expected(expected, quote(value)).at(step(key)));
        } else if key == "tags" {
            let tags = value.items().iter().enumerate();
            let faults = tags.flat_map(|(index, tag)| tag_findings(index, tag));
            findings.extend(faults.take(MAX_ALIKE));
        }
    }
    findings
}

/// What ENV-2 expects under this key, if the value is not that.
fn unmet(key: &str, value: &Value<'_>) -> Option<String> {
    let text = |grammar: &Grammar| {
        let fits = value
            .as_str()
            .is_some_and(|text| grammar.reader.accepts(text));
        (!fits).then(|| grammar.reader.expected.to_owned())
    };
    let integer = |range: &RangeInclusive<u64>| {
        let fits = value.as_u64().is_some_and(|number| range.contains(&number));
        (!fits).then(|| format!("an integer from {} to {}", range.start(), range.end()))
    };
    match (key, value) {
        ("id", _) => text(ENVELOPE.id),
        ("pubkey", _) => text(ENVELOPE.pubkey),
        ("sig", _) => text(ENVELOPE.sig),
        ("created_at", _) => integer(&ENVELOPE.created_at),
        ("kind", _) => integer(&ENVELOPE.kind),
        ("tags", Value::List(_)) | ("content", Value::Text(_)) => None,
        ("tags", _) => Some("an array of tags".to_owned()),
        _ => Some("a string".to_owned()),
    }
}

fn tag_findings(index: usize, tag: &Value<'_>) -> Vec<Finding> {
    if tag.items().is_empty() {
        let finding = Finding::new(Rule::EventShape, "This is not a tag")
            .expected("one or more strings", quote(tag))
            .at(format!("/tags/{index}"));
        return vec![finding];
    }
    let elements = tag.items().iter().enumerate();
    elements
        .filter(|(_, element)| element.as_str().is_none())
        .take(MAX_ALIKE)
        .map(|(position, element)| {
            Finding::new(Rule::EventShape, "A tag holds only text")
                .expected("a string", quote(element))
                .at(format!("/tags/{index}/{position}"))
        })
        .collect()
}

fn wrong_id(event: &EventRef<'_>, digest: &[u8; 32]) -> Option<Finding> {
    (keys::from_hex(&event.id) != Some(*digest)).then(|| {
        Finding::new(Rule::EventId, "The id is not the hash of the event")
            .expected(const_hex::encode(digest), &event.id)
            .at("/id")
    })
}

/// A signature of either the right id or the stated one is not blamed, as the id explains it.
fn check_signature(event: &EventRef<'_>, findings: &mut Vec<Finding>) {
    let digest = event.digest();
    findings.extend(wrong_id(event, &digest));
    let signs = |id: [u8; 32]| keys::verify(&id, &event.sig, &event.pubkey);
    if signs(digest) || keys::from_hex(&event.id).is_some_and(|id| id != digest && signs(id)) {
        return;
    }
    findings.push(match keys::point(&event.pubkey) {
        None => Finding::new(Rule::EventSignature, "The key is not on the curve").at("/pubkey"),
        Some(_) => {
            let expected = format!("a signature of the id by {}", event.pubkey);
            Finding::new(Rule::EventSignature, "The signature does not verify")
                .expected(expected, quote_up_to(&event.sig, 36))
                .at("/sig")
        }
    });
}

/// A finding for each of an event's keys that is unknown or repeated (MSG-5).
fn key_findings(object: &Object<'_>) -> impl Iterator<Item = Finding> {
    let mut seen = HashSet::new();
    object
        .keys()
        .filter(move |key| seen.insert(*key))
        .filter_map(|key| {
            let fault = if !KEYS.contains(&key) {
                "is not NIP-01's"
            } else if object.keys().filter(|other| *other == key).count() > 1 {
                "is repeated"
            } else {
                return None;
            };
            let problem = format!("The key {} {fault}", quote(key));
            Some(Finding::new(Rule::CanonicalForm, problem).at(step(key)))
        })
}
