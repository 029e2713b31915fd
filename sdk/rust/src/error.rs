//! Findings, the crate's error, and how text from an event is shown in them.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::Rule;
use crate::generated::wire::SEVERITIES;
use crate::value::{ToValue, Value};

/// The limit on findings of one sort, as one event can hold 100,000 bad tags.
pub const MAX_ALIKE: usize = 20;
const MAX_QUOTED: usize = 80;

/// How much a finding weighs. Only an error makes its input invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Suspect, but allowed.
    Warning,
    /// A MUST of the specification is broken.
    Error,
}

/// One thing that is wrong or worth knowing, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// `mobee-proto explain RULE` says more about it.
    pub rule: Rule,
    /// The rule's severity.
    pub severity: Severity,
    /// The problem, with the expected and the actual value.
    pub message: String,
    /// A JSON Pointer into the input, such as `/tags/1/1`. It is empty for the whole.
    pub pointer: String,
}

impl Finding {
    /// Whether it makes its input invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn new(rule: Rule, problem: impl Display) -> Self {
        Self {
            rule,
            severity: SEVERITIES[rule as usize],
            message: format!("{problem}."),
            pointer: String::new(),
        }
    }

    /// Adds what was expected and what was found.
    pub(crate) fn expected(mut self, expected: impl Display, found: impl Display) -> Self {
        self.message.pop();
        self.message += &format!(": expected {expected}, found {found}.");
        self
    }

    pub(crate) fn at(mut self, pointer: impl Into<String>) -> Self {
        self.pointer = pointer.into();
        self
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer.as_str() {
            "" => write!(f, "{}: {}", self.rule, self.message),
            pointer => write!(f, "{} at {pointer}: {}", self.rule, self.message),
        }
    }
}

/// Why a function of this crate failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input, or a message that was to be written, breaks a rule. The findings say which.
    Invalid(Vec<Finding>),
    /// The profile has no such message, file or subscription, or it cannot be written.
    Unsupported(String),
    /// An argument is malformed, such as a key, a name or a mint's URL.
    Argument(String),
}

impl Error {
    /// The findings of an [`Error::Invalid`]. The other errors have none.
    pub fn findings(&self) -> &[Finding] {
        match self {
            Self::Invalid(findings) => findings,
            _ => &[],
        }
    }

    pub(crate) fn unknown_name(name: &str, known: &[&str]) -> Self {
        Self::Argument(format!("expected {}, found {}", either(known), quote(name)))
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Invalid(vec![finding])
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(findings) => {
                let errors = findings.iter().filter(|finding| finding.is_error());
                let lines: Vec<_> = errors.map(Finding::to_string).collect();
                f.write_str(&lines.join("\n"))
            }
            Self::Unsupported(reason) | Self::Argument(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}

/// Text from an event, made short and safe to print.
pub fn printable(text: &str, max_length: usize) -> String {
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == max_length {
            shown.push('…');
            break;
        }
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// Any value, as a finding shows it.
pub fn quote(value: &(impl ToValue + ?Sized)) -> String {
    quote_up_to(value, MAX_QUOTED)
}

pub fn quote_up_to(value: &(impl ToValue + ?Sized), max_length: usize) -> String {
    match value.to_value() {
        Value::Null => "nothing".to_owned(),
        value => printable(&value.to_json(), max_length),
    }
}

/// The distinct options, joined by "or".
pub fn either(options: impl IntoIterator<Item: Display>) -> String {
    let mut distinct = Vec::new();
    for option in options.into_iter().map(|option| option.to_string()) {
        if !distinct.contains(&option) {
            distinct.push(option);
        }
    }
    distinct.join(" or ")
}

/// A key as a step of a JSON Pointer (RFC 6901).
pub fn step(key: &str) -> String {
    let key = printable(key, MAX_QUOTED);
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}
