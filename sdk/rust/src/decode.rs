//! The whole check of one event: its envelope, its form, its tags, its checks and, at the writer
//! level, its exact form. A stage that finds a fault does not stop those that can still run.

use crate::checks::check_findings;
use crate::generated::wire::VALUE_CLASSES;
use crate::profiles::{Picked, pick_form};
use crate::read_layout::Reading;
use crate::strict::strict_findings;
use crate::tags::Tags;
use crate::{Error, Feedback, FeedbackClass, Finding, Message, MessageName, Profile, envelope};

/// A message, with where it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decoded {
    /// The message's fields.
    pub message: Message,
    /// The profile that the event was read under. Answer it under the same one.
    pub profile: Profile,
    /// The event's id. An offer's id is also its job's.
    pub id: String,
    /// The public key that signed the event.
    pub author: String,
    /// The event's Unix time, in seconds.
    pub created_at: u64,
    /// The name of the message's form and schema, such as `private-claim`.
    pub form: &'static str,
}

/// What [`validate`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Every error, warning and note.
    pub findings: Vec<Finding>,
    /// The event's profile, if that much is known.
    pub profile: Option<Profile>,
    /// The specification's name for the message, even if it is invalid.
    pub name: Option<MessageName>,
    /// The name of the message's form and schema, such as `private-claim`.
    pub form: Option<&'static str>,
    /// The message, if the event is valid and is the market's.
    pub decoded: Option<Decoded>,
}

impl Verdict {
    /// Whether no finding is an error.
    pub fn is_valid(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}

/// Checks an event's JSON at the reader level, and reports every fault.
pub fn validate(json: impl AsRef<[u8]>) -> Verdict {
    Reader::new().validate(json)
}

/// The verified message in an event's JSON, or `None` for a valid event that is not the market's.
///
/// # Errors
///
/// [`Error::Invalid`] wherever [`validate`] finds an error.
pub fn decode(json: impl AsRef<[u8]>) -> Result<Option<Decoded>, Error> {
    Reader::new().decode(json)
}

/// [`validate`] and [`decode`] with other settings.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    profile: Option<Profile>,
    strict: bool,
    trusting: bool,
}

impl Reader {
    /// A reader at the reader level. It verifies each event, and takes the profile from its tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads under this profile, and refuses a market event of any other.
    pub fn profile(self, profile: Profile) -> Self {
        Self {
            profile: Some(profile),
            ..self
        }
    }

    /// True holds an event to the exact form that writers emit, which is the writer level.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// False leaves an event's own id and signature unchecked, for one that you have verified.
    pub fn verify(self, verify: bool) -> Self {
        Self {
            trusting: !verify,
            ..self
        }
    }

    /// Checks an event's JSON, and reports every fault.
    pub fn validate(&self, json: impl AsRef<[u8]>) -> Verdict {
        let mut verdict = Verdict::default();
        self.judge(json.as_ref(), &mut verdict);
        verdict
    }

    /// The message in an event's JSON, or `None` for a valid event that is not the market's.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] wherever [`Reader::validate`] finds an error.
    pub fn decode(&self, json: impl AsRef<[u8]>) -> Result<Option<Decoded>, Error> {
        let verdict = self.validate(json);
        if verdict.is_valid() {
            Ok(verdict.decoded)
        } else {
            Err(Error::Invalid(verdict.findings))
        }
    }

    /// A verdict is large, so it is filled in place.
    fn judge(&self, json: &[u8], verdict: &mut Verdict) {
        let findings = &mut verdict.findings;
        let Some(event) = envelope::read(json, !self.trusting, self.strict, findings) else {
            return;
        };
        let tags = Tags::new(&event.tags);
        let form = match pick_form(event.kind, &tags, self.profile) {
            Picked::Form(form) => form,
            Picked::Foreign => return,
            Picked::Refused(finding, profile) => {
                findings.push(finding);
                verdict.profile = profile;
                return;
            }
        };
        let reading = Reading::new(form, &event, &tags);
        findings.extend(message_findings(&reading, self.strict));
        verdict.profile = Some(form.profile);
        verdict.name = Some(form.name);
        verdict.form = Some(form.key);
        if verdict.is_valid() {
            let message = Message::from_fields(form.layout.class.name, &reading.fields);
            verdict.decoded = message.map(|message| Decoded {
                message,
                profile: form.profile,
                id: event.id.to_string(),
                author: event.pubkey.to_string(),
                created_at: event.created_at,
                form: form.key,
            });
        }
    }
}

/// All that is wrong with a message: in its layout, by its checks and, if `strict`, in its form.
pub fn message_findings(reading: &Reading<'_>, strict: bool) -> Vec<Finding> {
    let mut findings = reading.findings.clone();
    findings.extend(check_findings(reading, strict));
    if strict && reading.findings.is_empty() {
        findings.extend(strict_findings(reading));
    }
    findings
}

impl Feedback {
    /// What the feedback means (VAL-5). Where its reason code is absent or unknown, its status
    /// decides.
    pub fn class(&self) -> FeedbackClass {
        let class_of = |field: &str, text: &str| {
            let mut known = VALUE_CLASSES.iter();
            known
                .find(|entry| (entry.0, entry.1) == (field, text))
                .map(|entry| entry.2)
        };
        let by_code = self
            .reason_code
            .as_deref()
            .and_then(|code| class_of("reason_code", code));
        by_code
            .or_else(|| class_of("status", self.status.as_str()))
            .expect("the tables sort every status into a class")
    }
}
