//! Writes fields as tags and content by the layout of a form. It tests nothing.

use crate::generated::wire::{NAMESPACE_TAG, VERSION_TAG, VERSIONS_TAG};
use crate::shapes::dump;
use crate::tables::{
    Content, Fills, Form, Grammar, Identity, Meaning, Part, Piece, TagPart, TagRule, Write,
};
use crate::value::Value;

pub fn write_tags(form: &Form, fields: &Value<'_>) -> Vec<Vec<String>> {
    let mut tags = Vec::new();
    for part in form.layout.parts {
        match part {
            Part::Tag(part) => write_part(part, fields, &mut tags),
            Part::Group {
                write: Write::Never,
                ..
            }
            | Part::Identity {
                write: Write::Never,
                ..
            } => {}
            Part::Group { group, .. } => {
                let members = group
                    .class
                    .map_or(fields, |_| fields.field(group.fields[0]));
                if !members.is_null() {
                    for part in group.parts {
                        write_part(part, members, &mut tags);
                    }
                }
            }
            Part::Identity { of, .. } => {
                let tag = match of {
                    Identity::Namespace => [NAMESPACE_TAG, form.profile.namespace()],
                    Identity::Version => [VERSION_TAG, form.profile.version()],
                    Identity::Versions => [VERSIONS_TAG, form.profile.version()],
                };
                tags.push(tag.map(str::to_owned).to_vec());
            }
        }
    }
    tags
}

fn write_part(
    &TagPart { rule, write, .. }: &TagPart,
    fields: &Value<'_>,
    tags: &mut Vec<Vec<String>>,
) {
    if write == Write::Never {
        return;
    }
    match rule.fills {
        Fills::Parties => {
            let mut keys: Vec<_> = rule.fields.iter().map(|role| fields.field(role)).collect();
            // Where one tag is enough, a key that has both roles is written once.
            if rule.count.contains(&1) {
                keys.dedup();
            }
            tags.extend(keys.into_iter().map(|key| write_tag(rule, |_| key)));
        }
        Fills::List => {
            for item in fields.field(rule.fields[0]).items() {
                tags.push(write_tag(rule, |name| item.field(name)));
            }
        }
        Fills::Elements | Fills::Flag => {
            // A tag whose field is absent is left out even if it is required, so a reader names it.
            let mut names = rule.elements.iter().filter_map(|element| element.field);
            let is_complete = names.all(|name| !fields.field(name).is_null());
            let is_given = rule.fields.iter().any(|name| fields.field(name).is_given());
            if is_complete && (is_given || write == Write::Always) {
                tags.push(write_tag(rule, |name| fields.field(name)));
            }
        }
    }
}

/// One tag. A party's key is an element with neither a filler nor a field, so its name is empty.
fn write_tag<'v>(rule: &TagRule, field: impl Fn(&str) -> &'v Value<'v>) -> Vec<String> {
    let elements = rule.elements.iter().map(|element| match element.filler {
        Some(filler) => filler.to_owned(),
        None => spell(element.value, field(element.field.unwrap_or_default())),
    });
    let tail = rule.tail.iter().flat_map(|tail| {
        let items = tail.field.map_or(&[][..], |name| field(name).items());
        items.iter().map(|item| spell(tail.value, item))
    });
    elements.chain(tail).collect()
}

/// The string that stands for a value.
fn spell(grammar: Option<&Grammar>, value: &Value<'_>) -> String {
    match (grammar.map(|grammar| &grammar.meaning), value) {
        (Some(Meaning::Json(shape)), _) => dump(shape, value),
        (Some(Meaning::Boolean), _) => {
            let choices = grammar.and_then(|grammar| grammar.reader.choices);
            let choice = choices
                .unwrap_or_default()
                .get(usize::from(!value.is_given()));
            choice.copied().unwrap_or_default().to_owned()
        }
        (_, Value::Text(text)) => text.to_string(),
        _ => value.to_json(),
    }
}

pub fn write_content(form: &Form, fields: &Value<'_>) -> String {
    let Some(content) = &form.layout.content else {
        return String::new();
    };
    if content.is_from_template(|name| fields.field(name)) {
        return fill_template(content.template, fields);
    }
    match content.field.map(|name| fields.field(name)) {
        None | Some(Value::Null) => String::new(),
        Some(value) => spell(Some(content.value), value),
    }
}

impl Content {
    /// Whether there is a template, and each of its terms has a value.
    pub fn is_from_template<'v>(&self, field: impl Fn(&str) -> &'v Value<'v>) -> bool {
        let is_known = |piece: &Piece| match piece {
            Piece::Text(_) => true,
            Piece::Term { name, .. } => !field(name).is_null(),
        };
        !self.template.is_empty() && self.template.iter().all(is_known)
    }
}

pub fn fill_template(template: &[Piece], terms: &Value<'_>) -> String {
    let spelled = template.iter().map(|piece| match piece {
        Piece::Text(text) => (*text).to_owned(),
        Piece::Term { name, .. } => spell(None, terms.field(name)),
    });
    spelled.collect()
}
