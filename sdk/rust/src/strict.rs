//! The writer level (MSG-5): whether an event is exactly what a writer emits for its message. The
//! message is written again, and each difference from the event is a finding.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;

use crate::Rule;
use crate::content::written_envelope;
use crate::error::{Finding, MAX_ALIKE, quote};
use crate::read_layout::Reading;
use crate::requests::written_request_findings;
use crate::tables::{Form, TagRule, Test};
use crate::tags::{Tag, tag_pointer};
use crate::write_layout::{write_content, write_tags};

fn difference(problem: impl Display, expected: impl Display, found: impl Display) -> Finding {
    Finding::new(Rule::CanonicalForm, problem).expected(expected, found)
}

/// The writer-level findings of a message whose tags and content have no fault.
pub fn strict_findings(reading: &Reading<'_>) -> Vec<Finding> {
    let &Reading { form, event, .. } = reading;
    let mut findings = Vec::new();
    let emitted: Vec<Vec<_>> = write_tags(form, &reading.fields)
        .into_iter()
        .map(|tag| tag.into_iter().map(Cow::Owned).collect())
        .collect();
    if emitted != event.tags {
        findings = tag_differences(form, &event.tags, &emitted);
        findings.truncate(MAX_ALIKE);
    }
    findings.extend(content_difference(reading));
    for rule in form.layout.expected {
        if !event
            .tags
            .iter()
            .chain(&emitted)
            .any(|tag| rule.selector.selects(tag))
        {
            let problem = format!("Writers of {} always emit this tag", form.profile);
            findings.push(difference(problem, rule.form, "no such tag").at("/tags"));
        }
    }
    let values = form.tag_rules().flat_map(|rule| {
        let selected = reading.tags.select(&rule.selector);
        selected.flat_map(|(index, tag)| value_findings(rule, index, tag))
    });
    findings.extend(values.take(MAX_ALIKE));
    add_embedded_findings(reading, &mut findings);
    findings
}

fn content_difference(reading: &Reading<'_>) -> Option<Finding> {
    let content = &reading.event.content;
    let emitted = write_content(reading.form, &reading.fields);
    let expected = if emitted == *content {
        let writer = reading
            .form
            .layout
            .content
            .as_ref()?
            .value
            .writer
            .as_ref()?;
        (!writer.accepts(content)).then(|| writer.expected.to_owned())?
    } else {
        quote(&emitted)
    };
    Some(difference("Writers emit other content", expected, quote(content)).at("/content"))
}

/// How the event's tags differ from the emitted ones: in form, in presence and in order.
fn tag_differences(
    form: &Form,
    tags: &[Vec<Cow<'_, str>>],
    emitted: &[Vec<Cow<'_, str>>],
) -> Vec<Finding> {
    let mut waiting: HashMap<&Tag<'_>, Vec<usize>> = HashMap::new();
    for (place, tag) in emitted.iter().enumerate().rev() {
        waiting.entry(tag).or_default().push(place);
    }
    // For each of the event's tags, the place of the emitted one that it stands for.
    let mut matches: Vec<_> = tags
        .iter()
        .map(|tag| waiting.get_mut(&tag[..])?.pop())
        .collect();
    let mut absent: BTreeSet<_> = waiting.into_values().flatten().collect();

    let mut findings = Vec::new();
    for (index, (tag, matched)) in tags.iter().zip(&mut matches).enumerate() {
        if matched.is_some() {
            continue;
        }
        if findings.len() == MAX_ALIKE {
            return findings;
        }
        let rules: Vec<_> = form
            .tag_rules()
            .filter(|rule| rule.selector.selects(tag))
            .collect();
        let is_akin = |place: &usize| {
            rules
                .iter()
                .any(|rule| rule.selector.selects(&emitted[*place]))
        };
        *matched = absent.iter().copied().find(is_akin);
        let finding = if let Some(place) = *matched {
            absent.remove(&place);
            let problem = "Writers emit this tag in another form";
            difference(problem, quote(&emitted[place]), quote(tag))
        } else {
            let problem = format!("Writers of {} do not emit this tag", form.profile);
            difference(problem, "no such tag", quote(tag))
        };
        findings.push(finding.at(tag_pointer(index)));
    }
    for &place in absent.iter().take(MAX_ALIKE) {
        let problem = "Writers emit a tag that is not here";
        findings.push(difference(problem, quote(&emitted[place]), "no such tag").at("/tags"));
    }
    findings.extend(misplaced_tag(form, &matches, emitted));
    findings
}

/// The finding for the first tag that is out of its place, if there is one.
fn misplaced_tag(
    form: &Form,
    matches: &[Option<usize>],
    emitted: &[Vec<Cow<'_, str>>],
) -> Option<Finding> {
    let is_movable = |tag: &Tag<'_>| {
        form.layout
            .movable
            .iter()
            .any(|rule| rule.selector.selects(tag))
    };
    let fixed: Vec<(usize, usize)> = (0..)
        .zip(matches)
        .filter_map(|(index, place)| Some((index, (*place)?)))
        .filter(|&(_, place)| !is_movable(&emitted[place]))
        .collect();
    let order: BTreeSet<_> = fixed.iter().map(|&(_, place)| place).collect();
    fixed
        .into_iter()
        .zip(order)
        .find_map(|((index, place), wanted)| {
            let (found, wanted) = (&emitted[place], &emitted[wanted]);
            (found != wanted).then(|| {
                difference("The tags are out of order", quote(wanted), quote(found))
                    .at(tag_pointer(index))
            })
        })
}

/// A finding for each element of a tag that readers accept and writers never emit.
fn value_findings(rule: &TagRule, index: usize, tag: &Tag<'_>) -> impl Iterator<Item = Finding> {
    tag.iter().enumerate().filter_map(move |(position, text)| {
        let writer = rule.element_at(position)?.value?.writer.as_ref()?;
        (!writer.accepts(text)).then(|| {
            let problem = format!("Writers do not put this in {}", rule.form);
            difference(problem, writer.expected, quote(text))
                .at(format!("/tags/{index}/{position}"))
        })
    })
}

/// Adds the findings of a payment request or a content envelope that is not in its written form.
fn add_embedded_findings(reading: &Reading<'_>, findings: &mut Vec<Finding>) {
    for check in reading.form.checks {
        let Some(text) = reading.field(check.field).as_str() else {
            continue;
        };
        if check.is_of_request() {
            for finding in written_request_findings(text, &reading.event.pubkey) {
                findings.push(finding.at(reading.pointer(check.field) + "/1"));
            }
        } else if check.test == Test::Envelope
            && let Some(written) = written_envelope(text).filter(|written| written != text)
        {
            let problem = "Writers encode this envelope differently";
            findings.push(difference(problem, quote(&written), quote(text)).at("/content"));
        }
    }
}
