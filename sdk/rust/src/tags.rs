//! Finds an event's tags by their selectors, and says where they are.

use std::borrow::Cow;
use std::ops::Range;

use crate::generated::wire::{SLOTS, slot};
use crate::tables::{Element, Form, Selector, TagRule};
use crate::value::is_same;

pub type Tag<'a> = [Cow<'a, str>];

/// An event's tags, with an index of their names. A form asks for many more tags than an event has.
pub struct Tags<'a> {
    pub all: &'a [Vec<Cow<'a, str>>],
    /// For each name's slot, the places from its first tag to its last.
    spans: [Range<u32>; SLOTS],
}

impl<'a> Tags<'a> {
    pub fn new(all: &'a [Vec<Cow<'a, str>>]) -> Self {
        let mut spans = [const { 0..0 }; SLOTS];
        for (index, tag) in (0..).zip(all) {
            if let Some(slot) = tag.first().and_then(|name| slot(name)) {
                let span = &mut spans[slot];
                let start = if span.end == 0 { index } else { span.start };
                *span = start..index + 1;
            }
        }
        Self { all, spans }
    }

    /// The tags that the selector picks, each with its place.
    pub fn select(&self, selector: &'static Selector) -> Selected<'a> {
        let span = &self.spans[selector.slot];
        Selected {
            all: self.all,
            places: span.start as usize..span.end as usize,
            selector,
        }
    }

    pub fn has(&self, selector: &'static Selector) -> bool {
        self.select(selector).next().is_some()
    }

    /// The tags of this name, each with its place.
    pub fn named(&self, name: &'static str) -> impl Iterator<Item = (usize, &'a Tag<'a>)> + Clone {
        let tags = self.all.iter().map(Vec::as_slice).enumerate();
        tags.filter(move |(_, tag)| tag.first().is_some_and(|first| is_same(first, name)))
    }
}

#[derive(Clone)]
pub struct Selected<'a> {
    all: &'a [Vec<Cow<'a, str>>],
    places: Range<usize>,
    selector: &'static Selector,
}

impl<'a> Iterator for Selected<'a> {
    type Item = (usize, &'a Tag<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let index = self
            .places
            .find(|&index| self.selector.selects(&self.all[index]))?;
        Some((index, &self.all[index]))
    }
}

impl Selector {
    pub fn selects(&self, tag: &Tag<'_>) -> bool {
        let holds =
            |position: usize, text| tag.get(position).is_some_and(|found| is_same(found, text));
        tag.len() >= self.min_items
            && holds(0, self.name)
            && self
                .constants
                .iter()
                .all(|&(position, text)| holds(position, text))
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
