//! The checks of one message that no JSON Schema can express. The tables list each form's checks,
//! and here is what each type does. A check is left out if a field that it reads is faulted.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::content::clear_answer_findings;
use crate::error::{Finding, either, quote, quote_up_to};
use crate::preimages::preimage;
use crate::read_layout::{Reading, UNKNOWN_PROFILE};
use crate::requests::request_findings;
use crate::tables::{Check, Condition, Test};
use crate::value::{FromValue, ToValue, Value};
use crate::{ReviewResult, keys};

/// How far the probabilities of a review may be from adding up to 1.
const TOLERANCE: f64 = 0.000_001;

/// The findings of a message's checks. Those that bind only writers are made if `strict` is set.
pub fn check_findings(reading: &Reading<'_>, strict: bool) -> Vec<Finding> {
    let holds = |Condition { field, values }: &Condition| {
        let value = value_at(reading, field);
        !value.is_null() && (values.is_empty() || values.iter().any(|&v| *value == v.into()))
    };
    let mut findings = Vec::new();
    for check in reading.form.checks {
        let can_run = (strict || !check.writers) && !reading.faulted.iter().any(|f| check.reads(f));
        if can_run && check.when.iter().all(holds) && !check.unless.iter().any(holds) {
            findings.extend(run(check, reading));
        }
    }
    findings
}

impl Check {
    pub fn is_of_request(&self) -> bool {
        matches!(self.test, Test::Request | Test::ExactRequest)
    }

    /// Whether this field must be sound for the check to run.
    fn reads(&self, field: &str) -> bool {
        let conditions = self.when.iter().chain(self.unless);
        let mut paths = vec![self.field];
        paths.extend(conditions.map(|condition| condition.field));
        paths.extend(self.terms.iter().map(|&(_, path)| path));
        // A request can do without the id.
        if !self.is_of_request() {
            paths.extend(self.others);
        }
        // With no profile, the preimage's layout would only be a guess.
        if self.preimage.is_some() {
            paths.push(UNKNOWN_PROFILE);
        }
        paths
            .iter()
            .any(|path| path.split('.').any(|step| step == field))
    }
}

/// The value at a dotted path. A number as a step takes that piece of a colon-joined address.
fn value_at<'r>(reading: &'r Reading<'_>, path: &str) -> Cow<'r, Value<'r>> {
    match path {
        "author" => return Cow::Owned(reading.event.pubkey.to_value()),
        "created_at" => return Cow::Owned(Value::Integer(reading.event.created_at)),
        _ if !path.bytes().any(|byte| byte == b'.') => return Cow::Borrowed(reading.field(path)),
        _ => {}
    }
    let mut value = &reading.fields;
    for step in path.split('.') {
        if let Value::Text(address) = value {
            let piece = step
                .parse()
                .ok()
                .and_then(|index| address.split(':').nth(index));
            return Cow::Owned(piece.map_or(Value::Null, Value::from));
        }
        value = value.field(step);
    }
    Cow::Borrowed(value)
}

/// What a failed test expected and found. It is `None` where the check's own words say it all.
type Failure = Option<(String, String)>;

fn fail(expected: impl ToString, found: impl ToString) -> Result<(), Failure> {
    Err(Some((expected.to_string(), found.to_string())))
}

fn run(check: &Check, reading: &Reading<'_>) -> Vec<Finding> {
    let value = value_at(reading, check.field);
    let (findings, suffix) = match check.test {
        Test::Envelope => (clear_answer_findings(reading), ""),
        Test::Request | Test::ExactRequest => {
            let creq = value.as_str().unwrap_or_default();
            let id = check.others.first().map(|path| value_at(reading, path));
            let id = id.as_ref().and_then(|id| id.as_str());
            let exact = check.test == Test::ExactRequest;
            (
                request_findings(creq, id, &reading.event.pubkey, exact),
                "/1",
            )
        }
        _ => {
            let Err(failure) = test(check, &value, reading) else {
                return Vec::new();
            };
            let mut finding = Finding::new(check.rule, check.problem);
            if let Some((expected, found)) = failure {
                finding = finding.expected(expected, found);
            }
            (vec![finding], "")
        }
    };
    let placed = |finding: Finding| finding.at(reading.pointer(check.field) + suffix);
    findings.into_iter().map(placed).collect()
}

/// Makes a test that has at most one finding. The generator has checked the fields' types.
fn test(check: &Check, value: &Value<'_>, reading: &Reading<'_>) -> Result<(), Failure> {
    let &Check {
        choices, number, ..
    } = check;
    let event = reading.event;
    let others: Vec<_> = check
        .others
        .iter()
        .map(|path| value_at(reading, path))
        .collect();
    let other = others.first().map_or(&Value::Null, AsRef::as_ref);
    let text = value.as_str().unwrap_or_default();
    let is_choice = |value: &Value<'_>| value.as_str().is_some_and(|text| choices.contains(&text));
    let exceeds = |size: usize| size as u64 > number;
    match check.test {
        Test::After if value.as_u64() <= other.as_u64() => {
            fail(format!("a time after {}", quote(other)), quote(value))
        }
        Test::Ascending if !value.is_ascending() => {
            fail("each value once, in ascending order", quote(value))
        }
        Test::Author if text != event.pubkey => fail(&event.pubkey, quote(value)),
        Test::Differ if value == other => fail("another value", quote(value)),
        Test::ElementSize if event.tags.iter().flatten().any(|text| exceeds(text.len())) => {
            fail(format!("at most {number} bytes"), "more")
        }
        Test::Length if text.chars().count() as u64 != number => fail(number, text.chars().count()),
        Test::OneOf if !value.is_null() && !is_choice(value) => fail(either(choices), quote(value)),
        Test::Only if !value.is_null() && *value != choices.to_value() => {
            fail(quote(choices), quote(value))
        }
        Test::Present if !value.is_given() => Err(None),
        Test::Repository => repository(text, &others),
        Test::Same => {
            let expected = if choices.is_empty() || is_choice(other) {
                other
            } else {
                &Value::Null
            };
            if value == expected {
                Ok(())
            } else {
                fail(quote(expected), quote(value))
            }
        }
        Test::Scores => scores(value, choices.first().copied().unwrap_or_default()),
        Test::Signature => signature(text, other.as_str().unwrap_or_default(), check, reading),
        Test::Sum => sum(value, &others, number),
        Test::TagCount if exceeds(event.tags.len()) => {
            fail(format!("at most {number}"), event.tags.len())
        }
        Test::Together if value.is_given() != others.iter().any(|other| other.is_given()) => {
            fail("both or neither", "one")
        }
        // Each is named, so that a new type of check does not pass untested.
        Test::After
        | Test::Ascending
        | Test::Author
        | Test::Differ
        | Test::ElementSize
        | Test::Envelope
        | Test::ExactRequest
        | Test::Length
        | Test::OneOf
        | Test::Only
        | Test::Present
        | Test::Request
        | Test::TagCount
        | Test::Together => Ok(()),
    }
}

/// The URL ends in the buyer's key and the job, which are the steps.
fn repository(url: &str, steps: &[Cow<'_, Value<'_>>]) -> Result<(), Failure> {
    let steps = steps.iter().filter_map(|step| step.as_str());
    let end: String = steps.flat_map(|step| ["/", step]).collect();
    if url.strip_suffix(".git").unwrap_or(url).ends_with(&end) {
        return Ok(());
    }
    fail(format!("a URL that ends in {end}"), quote_up_to(url, 300))
}

fn scores(results: &Value<'_>, needed: &str) -> Result<(), Failure> {
    let results = Vec::<ReviewResult>::from_value(results).ok_or(None)?;
    let classifiers: BTreeSet<_> = results.iter().map(|result| &result.classifier).collect();
    if classifiers.len() < results.len() {
        return fail("one result for each classifier", "two");
    }
    let Some(result) = results.iter().find(|result| result.classifier == needed) else {
        let found = Vec::from_iter(classifiers);
        return fail(format!("a result of {}", quote(needed)), quote(&found));
    };
    let probabilities = result
        .probabilities
        .iter()
        .map(|&(_, probability)| probability);
    let total: f64 = probabilities.clone().sum();
    if (total - 1.0).abs() > TOLERANCE {
        return fail("probabilities that add up to 1", total);
    }
    let highest = probabilities.fold(f64::MIN, f64::max);
    if !result
        .probabilities
        .contains(&(result.label.clone(), highest))
    {
        return fail(
            "the label with the highest probability",
            quote(&result.label),
        );
    }
    Ok(())
}

fn signature(sig: &str, pubkey: &str, check: &Check, reading: &Reading<'_>) -> Result<(), Failure> {
    let terms = check.terms.iter();
    let terms = terms.map(|&(term, path)| (term, value_at(reading, path).into_owned()));
    let name = check.preimage.unwrap_or_default();
    let covered = preimage(reading.form.profile, name, &Value::Object(terms.collect()));
    let digest = keys::sha256(covered.map_err(|_| None)?);
    if keys::verify(&digest, sig, pubkey) {
        return Ok(());
    }
    let expected = format!("a signature of {} by {pubkey}", const_hex::encode(digest));
    fail(expected, quote_up_to(sig, 36))
}

fn sum(stated: &Value<'_>, parts: &[Cow<'_, Value<'_>>], constant: u64) -> Result<(), Failure> {
    // The total of several `u64` can pass 64 bits.
    let parts = parts.iter().filter_map(|part| part.as_u64());
    let total: u128 = parts.chain([constant]).map(u128::from).sum();
    if stated.as_u64().map(u128::from) == Some(total) {
        return Ok(());
    }
    fail(total, quote(stated))
}
