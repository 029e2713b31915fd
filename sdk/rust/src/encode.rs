//! Writes messages. A message that a strict reader would not read back is refused.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::decode::message_findings;
use crate::error::{either, quote};
use crate::read_layout::Reading;
use crate::tables::Form;
use crate::tags::Tags;
use crate::value::Value;
use crate::write_layout::{write_content, write_tags};
use crate::{Draft, Error, Event, Finding, Message, Profile, Rule, SecretKey, envelope};

/// The unsigned event of a message, dated now, for a signer of your own.
///
/// # Errors
///
/// [`Error::Invalid`] if the message breaks a rule, or has a field that the profile has no tag for.
/// [`Error::Unsupported`] if the profile is only read, or has no such message.
pub fn encode(message: impl Into<Message>, profile: Profile) -> Result<Draft, Error> {
    Writer::new(profile).encode(message)
}

/// The signed event of a message, dated now and ready to publish.
///
/// # Errors
///
/// Those of [`encode`], and [`Error::Invalid`] if the key is not that of the message's author.
pub fn sign(
    message: impl Into<Message>,
    key: &SecretKey,
    profile: Profile,
) -> Result<Event, Error> {
    Writer::new(profile).sign(message, key)
}

/// [`encode`] and [`sign`] with other settings.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Writer {
    profile: Profile,
    created_at: Option<u64>,
}

impl Writer {
    /// A writer of this profile, which dates each event as it writes it.
    pub fn new(profile: Profile) -> Self {
        Self {
            profile,
            created_at: None,
        }
    }

    /// Gives each event this Unix time, in seconds.
    pub fn created_at(self, created_at: u64) -> Self {
        Self {
            created_at: Some(created_at),
            ..self
        }
    }

    /// The unsigned event of a message. It fails where [`encode`] does.
    pub fn encode(&self, message: impl Into<Message>) -> Result<Draft, Error> {
        self.draft(&message.into(), None)
    }

    /// The signed event of a message. It fails where [`sign`] does.
    pub fn sign(&self, message: impl Into<Message>, key: &SecretKey) -> Result<Event, Error> {
        Ok(self
            .draft(&message.into(), Some(&key.public_key()))?
            .sign(key))
    }

    fn draft(&self, message: &Message, signer: Option<&str>) -> Result<Draft, Error> {
        let (class, fields) = message.to_fields();
        let form = written_form(self.profile, class, &fields)?;
        let named = fields.field(form.author).as_str();
        if let (Some(signer), Some(named)) = (signer, named)
            && signer != named
        {
            let problem = format!(
                "The {} signs the {}, and this key is another's",
                form.author, form.name
            );
            return Err(Finding::new(Rule::TagAuthor, problem)
                .expected(quote(named), signer)
                .into());
        }
        let draft = Draft {
            created_at: self.created_at.unwrap_or_else(now),
            kind: form.kind,
            tags: write_tags(form, &fields),
            content: write_content(form, &fields),
        };
        let findings = read_back(form, &fields, &draft, signer.or(named));
        if findings.iter().any(Finding::is_error) {
            return Err(Error::Invalid(findings));
        }
        Ok(draft)
    }
}

fn now() -> u64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.unwrap_or_default().as_secs()
}

fn written_form(profile: Profile, class: &str, fields: &Value<'_>) -> Result<&'static Form, Error> {
    if !profile.is_writable() {
        let writable = either(Profile::ALL.iter().filter(|other| other.is_writable()));
        let reason = format!("the profile {profile} is only read: write {writable}");
        return Err(Error::Unsupported(reason));
    }
    let is_chosen = |form: &&Form| {
        form.chosen_by
            .is_none_or(|name| fields.field(name).is_given())
    };
    let forms = profile.table().forms.iter().copied();
    forms
        .filter(|form| form.layout.class.name == class)
        .find(is_chosen)
        .ok_or_else(|| Error::Unsupported(format!("the profile {profile} has no {class} message")))
}

/// What a strict reader would find in the event. With no author, the checks of it are left out.
fn read_back(
    form: &'static Form,
    fields: &Value<'_>,
    draft: &Draft,
    author: Option<&str>,
) -> Vec<Finding> {
    // With placeholders of the right length, it has the shape and the size of the signed event.
    let zeros = |digits| "0".repeat(digits);
    let json = draft
        .clone()
        .into_event(zeros(64), zeros(64), zeros(128))
        .to_json();
    let mut findings = Vec::new();
    let event = envelope::read(json.as_bytes(), false, false, &mut findings);
    let Some(mut event) = event else {
        return findings;
    };
    event.pubkey = author.unwrap_or_default().into();
    let tags = Tags::new(&event.tags);
    let mut reading = Reading::new(form, &event, &tags);
    if author.is_none() {
        reading.faulted.push("author");
    }
    findings = message_findings(&reading, true);
    if !findings.iter().any(Finding::is_error) {
        add_losses(form, "", fields, &reading.fields, &mut findings);
    }
    findings
}

/// Adds a finding for each field that is not read back, as the profile has no tag for it.
fn add_losses(
    form: &Form,
    path: &str,
    given: &Value<'_>,
    read: &Value<'_>,
    findings: &mut Vec<Finding>,
) {
    if let (Value::Object(given), Value::Object(read)) = (given, read) {
        for (name, value) in given.iter() {
            add_losses(
                form,
                &format!("{path}.{name}"),
                value,
                read.field(name),
                findings,
            );
        }
    } else if given != read {
        let Form { name, profile, .. } = form;
        let field = path.trim_start_matches('.');
        let problem = format!("The {name}'s {field} would not be read back under {profile}");
        findings.push(Finding::new(Rule::TagValue, problem).expected(quote(read), quote(given)));
    }
}
