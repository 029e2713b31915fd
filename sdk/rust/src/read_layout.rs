//! Reads an event's tags and content by the layout of its form, and finds every fault in them.

use crate::Rule;
use crate::error::{Finding, MAX_ALIKE, quote};
use crate::event::EventRef;
use crate::generated::wire::VERSION_TAG;
use crate::shapes::ShapeReader;
use crate::tables::{
    Content, Demand, Dependency, Fills, Form, Grammar, Group, Meaning, Part, Selector, TagRule,
};
use crate::tags::{Placed, Tag, Tags, tag_pointer};
use crate::value::{Object, ToValue, Value};

/// Stands among the faulted fields when the version tag is at fault.
pub const UNKNOWN_PROFILE: &str = "profile";

/// An event as its form reads it.
pub struct Reading<'a> {
    pub form: &'static Form,
    pub event: &'a EventRef<'a>,
    pub tags: &'a Tags<'a>,
    pub fields: Value<'a>,
    /// The fields that have no value because their tag or content is at fault.
    pub faulted: Vec<&'static str>,
    pub findings: Vec<Finding>,
    faulty_tags: Vec<&'static Selector>,
}

impl<'a> Reading<'a> {
    pub fn new(form: &'static Form, event: &'a EventRef<'a>, tags: &'a Tags<'a>) -> Self {
        let mut reading = Self {
            form,
            event,
            tags,
            fields: Value::Null,
            faulted: Vec::new(),
            findings: Vec::new(),
            faulty_tags: Vec::new(),
        };
        reading.fields = Value::Object(reading.layout());
        reading
    }

    pub fn field(&self, name: &str) -> &Value<'a> {
        self.fields.field(name)
    }

    /// The pointer to what fills the field at this dotted path.
    pub fn pointer(&self, path: &str) -> String {
        self.form.field_pointer(self.tags, path)
    }

    fn layout(&mut self) -> Object<'a> {
        let layout = self.form.layout;
        let mut fields = Object::defaults(Some(layout.class));
        for &place in layout.reading_order {
            self.part(&layout.parts[place], &mut fields);
        }
        for rule in self.form.identity {
            self.tag(rule, false, None, &mut fields);
        }
        for dependency in layout.dependencies {
            self.dependency(dependency);
        }
        if let Some(flag) = layout.flag {
            fields.push(flag, Value::Boolean(true));
        }
        if let Some(content) = &layout.content {
            self.content(content, &mut fields);
        }
        if layout.closed {
            self.closed_set();
        }
        fields
    }

    fn part(&mut self, part: &'static Part, fields: &mut Object<'a>) {
        match part {
            Part::Tag(part) => _ = self.tag(part.rule, part.lenient, None, fields),
            Part::Group { group, lenient, .. } => self.group(group, *lenient, fields),
            Part::Identity { .. } => {}
        }
    }

    /// Fills a tag's fields, or returns false. A lenient tag's faults are not recorded.
    fn tag(
        &mut self,
        rule: &'static TagRule,
        lenient: bool,
        group: Option<&Group>,
        fields: &mut Object<'a>,
    ) -> bool {
        let selected = self.tags.select(&rule.selector);
        if selected.clone().next().is_none() && rule.count.contains(&0) {
            return true;
        }
        let mut faults = Vec::new();
        let mut count = 0;
        for (index, tag) in selected.clone() {
            count += 1;
            check_elements(rule, index, tag, &mut faults);
        }
        if !rule.count.contains(&count) {
            faults.insert(0, self.wrong_count(rule, count, group));
        } else if rule.fills == Fills::Parties && rule.count.contains(&1) {
            faults.extend(self.repeated_party(selected.clone()));
        }
        if faults.is_empty() {
            self.fill(rule, selected, fields);
            return true;
        }
        if !lenient {
            self.findings.extend(faults.into_iter().take(MAX_ALIKE));
            self.faulty_tags.push(&rule.selector);
            self.faulted.extend(rule.fields);
            self.faulted
                .extend(group.iter().flat_map(|group| group.fields));
            if rule.selector.name == VERSION_TAG {
                self.faulted.push(UNKNOWN_PROFILE);
            }
        }
        false
    }

    /// The finding for tags that are too few (MSG-1) or too many (MSG-2).
    #[cold]
    fn wrong_count(&self, rule: &'static TagRule, count: usize, group: Option<&Group>) -> Finding {
        let name = self.form.name;
        if let Some((surplus, _)) = self.tags.select(&rule.selector).nth(*rule.count.end()) {
            return Finding::new(
                Rule::TagRepeated,
                format!("The {name} repeats {}", rule.form),
            )
            .expected(format!("at most {}", rule.count.end()), count)
            .at(tag_pointer(surplus));
        }
        let problem = match group {
            Some(group) => format!("The {name} has only part of the {} group", group.name),
            None => format!("The {name} lacks a tag"),
        };
        Finding::new(Rule::TagMissing, problem)
            .expected(format!("{} of {}", rule.count.start(), rule.form), count)
            .at("/tags")
    }

    /// Where one tag is enough for both parties, no key may stand twice (MSG-9).
    fn repeated_party(&self, mut selected: impl Placed<'a>) -> Option<Finding> {
        let (_, first) = selected.next()?;
        let (index, second) = selected.next()?;
        (first.get(1) == second.get(1)).then(|| {
            let problem = format!("The {} names one key twice", self.form.name);
            Finding::new(Rule::TagRepeated, problem).at(tag_pointer(index))
        })
    }

    fn fill(&mut self, rule: &'static TagRule, selected: impl Placed<'a>, fields: &mut Object<'a>) {
        let mut tags = selected.map(|(_, tag)| tag);
        match rule.fills {
            Fills::Elements => {
                if let Some(tag) = tags.next() {
                    self.fill_elements(rule, tag, fields);
                }
            }
            Fills::Flag => fields.push(rule.fields[0], Value::Boolean(true)),
            Fills::List => {
                let items = tags.map(|tag| {
                    let mut item = Object::default();
                    self.fill_elements(rule, tag, &mut item);
                    Value::Object(item)
                });
                fields.push(rule.fields[0], Value::List(items.collect()));
            }
            Fills::Parties => {
                let mut keys = tags.filter_map(|tag| tag.get(1).map(AsRef::as_ref));
                if let Some(first) = keys.next() {
                    self.fill_parties(rule, first, keys.next(), fields);
                }
            }
        }
    }

    fn fill_elements(&mut self, rule: &'static TagRule, tag: &'a Tag<'a>, fields: &mut Object<'a>) {
        for (element, text) in rule.elements.iter().zip(tag) {
            if let (Some(field), Some(grammar)) = (element.field, element.value) {
                fields.push(field, self.value(grammar, text, field));
            }
        }
        if let Some(field) = rule.tail.as_ref().and_then(|tail| tail.field)
            && tag.len() > rule.elements.len()
        {
            fields.push(field, tag[rule.elements.len()..].to_value());
        }
    }

    /// The author's key tells which tag is whose (MSG-4). If neither key is the author's, the first
    /// is taken for it, and the form's `author` check reports that.
    fn fill_parties(
        &self,
        rule: &TagRule,
        first: &'a str,
        second: Option<&'a str>,
        fields: &mut Object<'a>,
    ) {
        let pubkey = self.event.pubkey.as_ref();
        let (author, other) = match second {
            None if rule.author_optional => (pubkey, first),
            None => (first, first),
            Some(second) if second == pubkey => (second, first),
            Some(second) => (first, second),
        };
        for &role in rule.fields {
            let key = if role == self.form.author {
                author
            } else {
                other
            };
            fields.push(role, key.to_value());
        }
    }

    /// What a string stands for.
    fn value(&mut self, grammar: &Grammar, text: &'a str, field: &'static str) -> Value<'a> {
        match grammar.meaning {
            Meaning::Text => text.into(),
            Meaning::Integer => text.parse().map_or(Value::Null, Value::Integer),
            Meaning::Boolean => {
                Value::Boolean(grammar.reader.choices.and_then(<[_]>::first) == Some(&text))
            }
            Meaning::Json(shape) => {
                let mut reader = ShapeReader::default();
                reader.load(shape, text).unwrap_or_else(|| {
                    self.faulted.push(field);
                    let pointer = self.pointer(field);
                    for finding in reader.findings(Rule::ContentShape, &format!("The {field}")) {
                        self.findings.push(finding.at(&pointer));
                    }
                    Value::Null
                })
            }
        }
    }

    /// A group is absent if none of its tags is there. A fault in any leaves all its fields out.
    fn group(&mut self, group: &'static Group, lenient: bool, fields: &mut Object<'a>) {
        if !group
            .parts
            .iter()
            .any(|part| self.tags.has(&part.rule.selector))
        {
            return;
        }
        let mut members = Object::defaults(group.class);
        let mut is_sound = true;
        for part in group.parts {
            is_sound &= self.tag(part.rule, lenient, Some(group), &mut members);
        }
        if let Some((lesser, greater)) = group.at_most
            && let Some(limit) = members.field(greater).as_u64()
        {
            is_sound &= members.field(lesser).as_u64() <= Some(limit);
        }
        if !is_sound {
            return;
        }
        match group.class {
            Some(_) => fields.push(group.fields[0], Value::Object(members)),
            None => fields.append(members),
        }
    }

    fn dependency(&mut self, dependency: &'static Dependency) {
        let applies = self.tags.has(&dependency.when);
        for demand in if applies {
            dependency.then
        } else {
            dependency.otherwise
        } {
            // A demand that reads a faulty tag would only repeat that tag's finding.
            let is_explained = self.faulty_tags.iter().any(|faulty| {
                demand.selector.is_within(faulty) || dependency.when.is_within(faulty)
            });
            if self.tags.has(&demand.selector) != demand.present && !is_explained {
                self.findings
                    .push(self.unmet_demand(dependency.description, demand));
            }
        }
    }

    /// The finding for a tag that another tag forbids, or requires in vain (MSG-3).
    #[cold]
    fn unmet_demand(&self, problem: &str, Demand { selector, .. }: &'static Demand) -> Finding {
        let conflict = |(index, tag): (usize, &Tag<'_>), expected: &str| {
            Finding::new(Rule::TagConflict, problem)
                .expected(expected, quote(tag))
                .at(tag_pointer(index))
        };
        if let Some(forbidden) = self.tags.select(selector).next() {
            return conflict(forbidden, &format!("no {} tag", selector.form));
        }
        let own = self
            .form
            .tag_rules()
            .find(|rule| rule.selector == *selector);
        // Where no tag has this very selector, what is required is a certain value of a tag.
        if own.is_none()
            && let Some(other) = self.tags.named(selector.name).next()
        {
            return conflict(other, selector.form);
        }
        Finding::new(Rule::TagMissing, problem)
            .expected(own.map_or(selector.form, |rule| rule.form), "no such tag")
            .at("/tags")
    }

    fn content(&mut self, content: &Content, fields: &mut Object<'a>) {
        let text = &self.event.content;
        if !content.value.reader.accepts(text) {
            let problem = format!(
                "The {} has other content than its form allows",
                self.form.name
            );
            let finding = Finding::new(Rule::ContentShape, problem)
                .expected(content.value.reader.expected, quote(text));
            self.findings.push(finding.at("/content"));
        }
        if let Some(field) = content.field
            && !content.is_from_template(|name| fields.field(name))
        {
            fields.push(field, self.value(content.value, text, field));
        }
    }

    /// A closed set has no tag that no rule selects, and none longer than its rule (PRV-1).
    fn closed_set(&mut self) {
        let mut rules: Vec<Option<&TagRule>> = vec![None; self.tags.all.len()];
        for rule in self.form.tag_rules() {
            for (index, _) in self.tags.select(&rule.selector) {
                rules[index].get_or_insert(rule);
            }
        }
        let strays =
            self.tags
                .all
                .iter()
                .zip(rules)
                .enumerate()
                .filter_map(|(index, (tag, rule))| {
                    let (problem, expected) = match rule {
                        Some(rule) if rule.tail.is_some() || tag.len() <= rule.elements.len() => {
                            return None;
                        }
                        Some(rule) => ("The tag has a further element", rule.form),
                        None => ("This form has no such tag", "no such tag"),
                    };
                    let finding =
                        Finding::new(Rule::TagUnknown, problem).expected(expected, quote(tag));
                    Some(finding.at(tag_pointer(index)))
                });
        self.findings.extend(strays.take(MAX_ALIKE));
    }
}

/// Adds a finding for each way in which one tag is malformed (VAL-1).
fn check_elements(rule: &TagRule, index: usize, tag: &Tag<'_>, faults: &mut Vec<Finding>) {
    if faults.len() >= MAX_ALIKE {
        return;
    }
    let malformed = |problem: &str, expected: &str| {
        Finding::new(Rule::TagValue, problem)
            .expected(expected, quote(tag))
            .at(tag_pointer(index))
    };
    if tag.len() < *rule.items.start() {
        faults.push(malformed("The tag is too short", rule.form));
    } else if tag.len() > *rule.items.end() {
        faults.push(malformed("The tag has a further element", rule.form));
    } else if let Some(wanted) = rule.contains
        && !tag.iter().any(|text| text == wanted)
    {
        let expected = format!("{} among them", quote(wanted));
        faults.push(malformed("The tag lacks a value", &expected));
    }
    // The selector has tested the name.
    for (position, text) in tag.iter().enumerate().skip(1) {
        let Some(element) = rule.element_at(position) else {
            break;
        };
        let expected = match element.value {
            Some(grammar) if grammar.reader.accepts(text) => continue,
            Some(grammar) => grammar.reader.expected.to_owned(),
            None if element.filler == Some(text.as_ref()) => continue,
            None => quote(&element.filler),
        };
        let finding = Finding::new(Rule::TagValue, format!("{} has a wrong value", rule.form))
            .expected(expected, quote(text))
            .at(format!("/tags/{index}/{position}"));
        faults.push(finding);
        if faults.len() >= MAX_ALIKE {
            break;
        }
    }
}
