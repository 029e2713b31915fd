//! The text of a version 2 job. The **body** is the text with the ids of its job. The **envelope**
//! holds the body's bytes and a nonce, and the hash of both is the **commitment**. The **carrier**
//! is the public event that states that commitment.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::error::{either, quote};
use crate::keys::{from_hex, random_bytes, sha256};
use crate::preimages::preimage;
use crate::read_layout::Reading;
use crate::shapes::{ShapeReader, dump};
use crate::tables::{Carries, Form, ObjectShape, entry};
use crate::value::{FromValue, Object, ToValue, Value};
use crate::{ContentBody, Decoded, Error, Finding, Profile, Rule};

/// The profile that has content envelopes.
static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    let commits = |profile: &&Profile| entry(profile.table().preimages, "commitment").is_some();
    *Profile::ALL
        .iter()
        .find(commits)
        .expect("a profile has content envelopes")
});

fn payload(name: &'static str) -> Result<&'static ObjectShape, Error> {
    PROFILE
        .entry(PROFILE.table().payloads, name, "payload")
        .copied()
}

/// A body as it travels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContentEnvelope {
    /// The body's fields.
    pub body: ContentBody,
    /// What keeps the commitment from giving the body away.
    pub nonce: [u8; 32],
    /// The JSON that is sent: in a gift wrap, or as a public result's `envelope`.
    pub text: String,
    /// The carrier's `content_commitment`.
    pub commitment: String,
}

/// The commitment to these bytes of a body, in hex (CON-3).
pub fn content_commitment(nonce: &[u8; 32], body: &[u8]) -> String {
    let terms = Object::from_iter([
        ("nonce", Value::Bytes(nonce)),
        ("size", Value::Integer(body.len() as u64)),
        ("body", Value::Bytes(body)),
    ]);
    let covered = preimage(*PROFILE, "commitment", &Value::Object(terms));
    const_hex::encode(sha256(covered.expect("a commitment has just these terms")))
}

impl ContentEnvelope {
    /// Puts a body in an envelope, with a random nonce.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a body that a reader would refuse.
    pub fn pack(body: &ContentBody) -> Result<Self, Error> {
        Self::pack_with_nonce(body, &random_bytes())
    }

    /// Reproduces an envelope. A new one needs the fresh nonce of [`ContentEnvelope::pack`].
    pub fn pack_with_nonce(body: &ContentBody, nonce: &[u8; 32]) -> Result<Self, Error> {
        let json = dump(payload("content-body")?, &body.to_value());
        let members = Object::from_iter([
            ("nonce", const_hex::encode(nonce).into()),
            ("body_b64", STANDARD.encode(json).into()),
        ]);
        // Reading it back applies every rule that a reader will.
        Self::unpack(&dump(payload("content-envelope")?, &Value::Object(members)))
    }

    /// Reads an envelope's JSON (CON-1, CON-2).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every fault of the envelope or of its body.
    pub fn unpack(text: &str) -> Result<Self, Error> {
        let mut reader = ShapeReader::default();
        let Some((nonce, json)) = open(payload("content-envelope")?, text, &mut reader) else {
            let findings = reader.findings(Rule::ContentShape, "The content envelope");
            return Err(Error::Invalid(findings));
        };
        let fields = reader.load(payload("content-body")?, &json);
        let body = fields.as_ref().and_then(ContentBody::from_value);
        if let Some(body) = &body {
            check_body(body, &mut reader);
        }
        match body {
            Some(body) if !reader.has_faults() => {
                let commitment = content_commitment(&nonce, json.as_bytes());
                Ok(Self {
                    body,
                    nonce,
                    text: text.to_owned(),
                    commitment,
                })
            }
            _ => Err(Error::Invalid(
                reader.findings(Rule::ContentShape, "The body"),
            )),
        }
    }

    /// Checks that this is the body which a message carries (CON-4).
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with each way in which it is another.
    pub fn check(&self, carrier: &Decoded) -> Result<(), Error> {
        let mut forms = carrier.profile.table().forms.iter();
        let Some(form) = forms.find(|form| form.key == carrier.form) else {
            return Err(Error::Argument(
                "the carrier's profile has no such form".to_owned(),
            ));
        };
        let (_, fields) = carrier.message.to_fields();
        let findings = carrier_findings(form, &fields, &carrier.author, self);
        if findings.is_empty() {
            Ok(())
        } else {
            Err(Error::Invalid(findings))
        }
    }
}

/// An envelope's nonce, and the JSON of its body.
fn open(shape: &ObjectShape, text: &str, reader: &mut ShapeReader) -> Option<([u8; 32], String)> {
    let members = reader.load(shape, text)?;
    let encoded = members.field("body_b64").as_str()?;
    let bytes = STANDARD.decode(encoded).ok();
    let Some(json) = bytes.and_then(|bytes| String::from_utf8(bytes).ok()) else {
        reader.refuse(
            "/body_b64",
            "UTF-8 in padded base64 with no spare bits",
            encoded,
        );
        return None;
    };
    Some((from_hex(members.field("nonce").as_str()?)?, json))
}

/// Records each fault of the body that its schema cannot express (CON-2).
fn check_body(body: &ContentBody, reader: &mut ShapeReader) {
    if !body.recipients.contains(&body.author) {
        reader.refuse("/recipients", "the author among them", &body.recipients);
    }
    if body.supersedes.as_ref() == Some(&body.message_id) {
        reader.refuse("/supersedes", "another body's message id", &body.supersedes);
    }
    let mut seen = BTreeSet::new();
    let mut files = body.attachments.iter();
    if let Some(file) = files.find(|file| !seen.insert((&file.commit_oid, &file.path))) {
        reader.refuse(
            "/attachments",
            "each file once",
            &format!("{} twice", file.path),
        );
    }
    let attachments = body.attachments.iter().enumerate();
    let attachments = attachments.map(|(index, file)| (format!("/attachments/{index}"), file));
    let input = body
        .contribution
        .iter()
        .flat_map(|contribution| &contribution.input);
    for (place, file) in attachments.chain(input.map(|file| ("/contribution/input".into(), file))) {
        if file.repo_id != body.job {
            reader.refuse(
                place + "/repo_id",
                "the job's own repository",
                &file.repo_id,
            );
        }
    }
}

fn mismatch(name: &str, expected: &Value<'_>, found: &Value<'_>) -> Option<Finding> {
    (expected != found).then(|| {
        let problem = format!("The body's {name} is not that of the event which carries it");
        Finding::new(Rule::ContentBinding, problem).expected(quote(expected), quote(found))
    })
}

fn carrier_findings(
    form: &Form,
    carrier: &Value<'_>,
    author: &str,
    envelope: &ContentEnvelope,
) -> Vec<Finding> {
    let ContentEnvelope {
        body, commitment, ..
    } = envelope;
    let stated = carrier.field("content_commitment");
    let Some(carries) = form
        .carries
        .as_ref()
        .filter(|_| stated.as_str() == Some(commitment))
    else {
        let problem = "The body that was sent is not the one that the event commits to";
        return vec![
            Finding::new(Rule::ContentCommitment, problem).expected(commitment, quote(stated)),
        ];
    };
    let mut findings = Vec::new();
    findings.extend(mismatch(
        "message id",
        carrier.field("content_id"),
        &body.message_id.to_value(),
    ));
    findings.extend(mismatch("job", carrier.field("job"), &body.job.to_value()));
    findings.extend(mismatch(
        "offer",
        carrier.field("offer_id"),
        &body.offer_id.to_value(),
    ));
    findings.extend(mismatch("author", &author.into(), &body.author.to_value()));
    if form.layout.class.fields.contains(&"award_id") {
        findings.extend(mismatch(
            "award",
            carrier.field("award_id"),
            &body.award_id.to_value(),
        ));
    }
    if !carries.allows(&body.r#type) {
        let problem = format!("A {} does not carry this type of body", form.name);
        let finding = Finding::new(Rule::ContentBinding, problem);
        findings.push(finding.expected(either(carries.types), quote(&body.r#type)));
    }
    let is_inline = carrier.field("delivery").as_str() == Some("inline");
    if is_inline && (body.text.trim().is_empty() || !body.attachments.is_empty()) {
        let problem = "An inline answer is blank, or has an attachment";
        findings.push(Finding::new(Rule::ContentBinding, problem));
    }
    findings
}

impl Carries {
    /// Where the spelling is only inferred, any type passes that is not another message's.
    fn allows(&self, body_type: &str) -> bool {
        let mut all = PROFILE.table().forms.iter().flat_map(|form| &form.carries);
        let is_confirmed = all.any(|other| other.confirmed && other.types.contains(&body_type));
        self.types.contains(&body_type) || !(self.confirmed || is_confirmed)
    }
}

/// The findings of a public inline result, whose content is its envelope (PUB-3).
pub fn clear_answer_findings(result: &Reading<'_>) -> Vec<Finding> {
    let text = |name| result.field(name).as_str();
    // Where one of these is absent, a tag's finding has said why.
    let (Some(envelope), Some(_), Some(_)) = (text("envelope"), text("content_id"), text("job"))
    else {
        return Vec::new();
    };
    let envelope = match ContentEnvelope::unpack(envelope) {
        Ok(envelope) => envelope,
        Err(error) => return error.findings().to_vec(),
    };
    // A result that is only being encoded has no author yet, so the body's stands in.
    let author = match result.event.pubkey.as_ref() {
        "" => &envelope.body.author,
        pubkey => pubkey,
    };
    let parties = Vec::from_iter(BTreeSet::from([text("buyer"), Some(author)]));
    let mut findings = carrier_findings(result.form, &result.fields, author, &envelope);
    let recipients = envelope.body.recipients.to_value();
    findings.extend(mismatch(
        "list of recipients",
        &parties.to_value(),
        &recipients,
    ));
    findings
}

/// The envelope as a writer emits it (CON-1), unless a reader refuses it.
pub fn written_envelope(text: &str) -> Option<String> {
    let ContentEnvelope { body, nonce, .. } = ContentEnvelope::unpack(text).ok()?;
    Some(ContentEnvelope::pack_with_nonce(&body, &nonce).ok()?.text)
}
