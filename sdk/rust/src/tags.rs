//! Finds an event's tags by their selectors, and says where they are.

use std::borrow::Cow;
use std::{iter, mem};

use crate::generated::wire::{SLOTS, slot};
use crate::tables::{Element, Form, Selector, TagRule};
use crate::value::is_same;

pub type Tag<'a> = [Cow<'a, str>];

/// Stands for the place of a tag that is not there.
const END: usize = usize::MAX;

/// An event's tags, with an index of their names. A form asks for many more tags than an event has.
pub struct Tags<'a> {
    pub all: &'a [Vec<Cow<'a, str>>],
    /// For each name's slot, the place of its first tag.
    first: [usize; SLOTS],
    /// For each tag, the place of the next one with its name.
    next: Vec<usize>,
}

impl<'a> Tags<'a> {
    pub fn new(all: &'a [Vec<Cow<'a, str>>]) -> Self {
        let mut first = [END; SLOTS];
        let mut next = vec![END; all.len()];
        for (index, tag) in all.iter().enumerate().rev() {
            if let Some(slot) = tag.first().and_then(|name| slot(name)) {
                next[index] = mem::replace(&mut first[slot], index);
            }
        }
        Self { all, first, next }
    }

    /// The tags that the selector picks, each with its place.
    pub fn select(&'a self, selector: &'static Selector) -> impl Placed<'a> {
        let named = self.chain(self.first[selector.slot]);
        named.filter(|(_, tag)| selector.selects_named(tag))
    }

    pub fn has(&self, selector: &'static Selector) -> bool {
        self.select(selector).next().is_some()
    }

    /// The tags of a name that some selector has, each with its place.
    pub fn named(&'a self, name: &'static str) -> impl Placed<'a> {
        self.chain(slot(name).map_or(END, |slot| self.first[slot]))
    }

    fn chain(&'a self, mut place: usize) -> impl Placed<'a> {
        iter::from_fn(move || {
            let tag = self.all.get(place)?;
            let index = place;
            place = self.next[index];
            Some((index, tag.as_slice()))
        })
    }
}

/// Tags, each with its place in the event.
pub trait Placed<'a>: Iterator<Item = (usize, &'a Tag<'a>)> + Clone {}

impl<'a, I: Iterator<Item = (usize, &'a Tag<'a>)> + Clone> Placed<'a> for I {}

impl Selector {
    pub fn selects(&self, tag: &Tag<'_>) -> bool {
        tag.first().is_some_and(|name| name == self.name) && self.selects_named(tag)
    }

    /// Whether it picks a tag that has its name.
    #[inline]
    fn selects_named(&self, tag: &Tag<'_>) -> bool {
        let holds = |&(position, text): &(usize, &str)| {
            tag.get(position).is_some_and(|found| is_same(found, text))
        };
        tag.len() >= self.min_items
            && self.constants.iter().all(holds)
            && !self.without.iter().any(|other| other.selects(tag))
    }

    /// Whether this selector has the name and each constant of a wider one.
    pub fn is_within(&self, wide: &Self) -> bool {
        self.name == wide.name
            && wide
                .constants
                .iter()
                .all(|pair| self.constants.contains(pair))
    }
}

impl TagRule {
    /// What may stand at this position of a tag. It is `None` if anything may.
    pub fn element_at(&self, position: usize) -> Option<&Element> {
        self.elements.get(position).or(self.tail.as_ref())
    }
}

impl Form {
    /// The rule of each tag that the form has.
    pub fn tag_rules(&self) -> impl Iterator<Item = &'static TagRule> + Clone {
        self.layout.tags.iter().chain(self.identity).copied()
    }

    /// The pointer to the content, or to the first tag, that fills the field at this dotted path.
    pub fn field_pointer(&self, tags: &Tags<'_>, path: &str) -> String {
        let content_field = self
            .layout
            .content
            .as_ref()
            .and_then(|content| content.field);
        if path.split('.').next() == content_field {
            return "/content".to_owned();
        }
        self.tag_rules()
            .filter(|rule| path.split('.').any(|step| rule.fields.contains(&step)))
            .filter_map(|rule| tags.select(&rule.selector).next())
            .map(|(index, _)| index)
            .min()
            .map_or_else(|| "/tags".to_owned(), tag_pointer)
    }
}

pub fn tag_pointer(index: usize) -> String {
    format!("/tags/{index}")
}
