//! The profiles, and how a reader picks an event's profile (PRO-2) and its form (PRO-5).

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::slice;

use crate::error::{Finding, either, quote};
use crate::generated::wire::{NAMESPACE_TAG, PROFILES, VERSION_TAG, VERSIONS_TAG, forms_of_kind};
use crate::tables::{Form, ProfileTable, entry};
use crate::tags::{Tags, tag_pointer};
use crate::value::is_same;
use crate::{Error, MessageName, Profile, Rule};

impl Profile {
    /// The name of the market, which its events bear in a tag.
    pub fn namespace(self) -> &'static str {
        self.table().namespace
    }

    /// The version that its events state.
    pub fn version(self) -> &'static str {
        self.table().version
    }

    /// False for an earlier wire, which is only read.
    pub fn is_writable(self) -> bool {
        self.table().writable
    }

    /// Each of its messages, with that message's kind.
    pub fn kinds(self) -> &'static [(MessageName, u16)] {
        self.table().kinds
    }

    /// The kind of a message, if the profile has that message.
    pub fn kind(self, message: MessageName) -> Option<u16> {
        entry(self.kinds(), message).copied()
    }

    /// The kinds of other NIPs that its traders use, under names such as `gift-wrap`.
    pub fn borrowed_kinds(self) -> &'static [(&'static str, u16)] {
        self.table().borrowed_kinds
    }

    pub(crate) fn table(self) -> &'static ProfileTable {
        PROFILES[self as usize]
    }

    /// An entry of one of the profile's tables. `sort` names what that table holds.
    pub(crate) fn entry<K: PartialEq + Display + Copy, V>(
        self,
        table: &'static [(K, V)],
        key: K,
        sort: &str,
    ) -> Result<&'static V, Error> {
        entry(table, key)
            .ok_or_else(|| Error::Unsupported(format!("the profile {self} has no {key} {sort}")))
    }
}

/// What an event's kind and tags say that it is.
pub enum Picked {
    Form(&'static Form),
    /// It is not the market's.
    Foreign,
    /// It has no form, for this reason. Its profile may still be known.
    Refused(Finding, Option<Profile>),
}

/// Picks among the current profiles, or holds the event to the one that is named.
pub fn pick_form(kind: u16, tags: &Tags<'_>, named: Option<Profile>) -> Picked {
    let of_kind = forms_of_kind(kind);
    let markets = tags
        .named(NAMESPACE_TAG)
        .filter_map(|(index, tag)| Some((index, tag.get(1)?.as_ref())))
        .filter(|(_, name)| PROFILES.iter().any(|profile| profile.namespace == *name));
    let mut stated = markets.clone();
    let Some((_, namespace)) = stated.next() else {
        if of_kind.iter().all(|form| form.shares_kind) {
            return Picked::Foreign;
        }
        return Picked::Refused(no_namespace(kind), None);
    };
    if of_kind.is_empty() {
        let problem =
            format!("No profile of {namespace} has kind {kind}, so its tags were not checked");
        return Picked::Refused(Finding::new(Rule::KindUnchecked, problem).at("/kind"), None);
    }
    if stated.any(|(_, other)| other != namespace) {
        let (pointer, other) = last_stated(markets);
        let found = format!("{} and {}", quote(namespace), quote(other));
        return unsupported("The event names two markets", "one", found, pointer);
    }
    match named {
        Some(profile) if profile.namespace() != namespace => {
            let problem = format!("The event is not of {profile}");
            let (pointer, _) = last_stated(markets);
            unsupported(
                problem,
                quote(profile.namespace()),
                quote(namespace),
                pointer,
            )
        }
        _ => pick_version(kind, tags, namespace, named),
    }
}

fn pick_version(kind: u16, tags: &Tags<'_>, namespace: &str, named: Option<Profile>) -> Picked {
    let stated = stated_versions(tags);
    // A profile's own order counts, as it has its own forms before those that it adopts.
    let own_forms = named.map(|profile| profile.table().forms);
    let is_of_market = |form: &&Form| {
        let is_in_use = named.is_some() || !form.profile.table().superseded;
        is_in_use && form.profile.namespace() == namespace
    };
    // An event with no version at all is read by its kind, and its form then asks for the tag.
    let fits = |form: &&Form| {
        let is_its_version =
            |&(_, version): &(usize, &str)| is_same(version, form.profile.version());
        (stated.is_empty() || stated.iter().any(is_its_version)) && is_of_market(form)
    };
    let forms = own_forms.unwrap_or(forms_of_kind(kind)).iter().copied();
    let mut of_kind = forms
        .filter(|form| form.kind == kind && fits(form))
        .peekable();
    if let Some(first) = of_kind.peek().map(|form| form.profile) {
        let candidates = of_kind.filter(|form| is_same(form.profile.version(), first.version()));
        return match candidates.clone().find(|form| is_marked(form, tags)) {
            Some(form) => Picked::Form(form),
            None => Picked::Refused(unmarked(kind, tags, candidates), Some(first)),
        };
    }
    let profiles = named.as_ref().map_or(Profile::ALL, slice::from_ref);
    let forms = profiles.iter().flat_map(|profile| profile.table().forms);
    let of_market = forms.copied().filter(is_of_market);
    let Some(version) = of_market
        .clone()
        .find(fits)
        .map(|form| form.profile.version())
    else {
        let problem = format!("No profile in use has this version of {namespace}");
        let known: BTreeSet<_> = of_market
            .map(|form| quote(form.profile.version()))
            .collect();
        let (pointer, version) = last_stated(stated.iter().copied());
        return unsupported(problem, either(known), quote(version), pointer);
    };
    let of_version = of_market.filter(|form| form.profile.version() == version);
    let kinds: BTreeSet<_> = of_version.map(|form| form.kind).collect();
    let problem = format!("No profile in use has this kind in version {version} of {namespace}");
    unsupported(problem, either(kinds), kind, "/kind".to_owned())
}

/// Each version that an event states, with its tag's place. A heartbeat may only list them (PRO-3).
fn stated_versions<'a>(tags: &'a Tags<'a>) -> Vec<(usize, &'a str)> {
    let (name, count) = match tags.named(VERSION_TAG).next() {
        Some(_) => (VERSION_TAG, 1),
        None => (VERSIONS_TAG, usize::MAX),
    };
    let mut stated = Vec::new();
    for (index, tag) in tags.named(name) {
        let versions = tag.iter().skip(1).take(count);
        stated.extend(versions.map(|version| (index, version.as_ref())));
    }
    stated
}

/// Of the distinct values that tags state, the last, with a pointer to the last tag that has it.
fn last_stated<'a>(stated: impl Iterator<Item = (usize, &'a str)>) -> (String, &'a str) {
    let mut seen = HashSet::new();
    let (mut place, mut last) = (0, "");
    for (index, value) in stated {
        if seen.insert(value) || value == last {
            (place, last) = (index, value);
        }
    }
    (format!("/tags/{place}/1"), last)
}

fn is_marked(form: &'static Form, tags: &Tags<'_>) -> bool {
    form.marks.iter().all(|mark| tags.has(mark)) && !form.without.iter().any(|mark| tags.has(mark))
}

fn unsupported(
    problem: impl Display,
    expected: impl Display,
    found: impl Display,
    pointer: String,
) -> Picked {
    let finding = Finding::new(Rule::ProfileUnsupported, problem).expected(expected, found);
    Picked::Refused(finding.at(pointer), None)
}

fn no_namespace(kind: u16) -> Finding {
    let problem = format!("Kind {kind} is a market kind, but the event names no market");
    let tags = PROFILES
        .iter()
        .map(|profile| quote(&[NAMESPACE_TAG, profile.namespace][..]));
    Finding::new(Rule::ProfileMissing, problem)
        .expected(either(tags), "no such tag")
        .at("/tags")
}

/// The finding for an event that has the marks of none of its kind's forms.
fn unmarked(kind: u16, tags: &Tags<'_>, forms: impl Iterator<Item = &'static Form>) -> Finding {
    let markers: Vec<_> = forms.filter_map(|form| form.marks.first()).collect();
    let expected = either(markers.iter().map(|marker| marker.form));
    let problem = format!("Kind {kind} carries several messages, and no tag says which this is");
    match markers
        .first()
        .and_then(|marker| tags.named(marker.name).next())
    {
        Some((index, tag)) => Finding::new(Rule::TagValue, problem)
            .expected(expected, quote(tag))
            .at(tag_pointer(index)),
        None => Finding::new(Rule::TagMissing, problem)
            .expected(expected, "no such tag")
            .at("/tags"),
    }
}
