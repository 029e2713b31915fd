//! Reads and writes the JSON inside events by a table of shapes.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use crate::error::{Finding, MAX_ALIKE, quote, step};
use crate::tables::{ArrayShape, Grammar, ObjectShape, Shape};
use crate::value::{Object, ToValue, Value};
use crate::{Rule, json};

/// A place in a JSON value. It is spelled out, as a JSON Pointer, only for a fault.
#[derive(Clone, Copy)]
pub enum Place<'p> {
    Root,
    Key(&'p Place<'p>, &'p str),
    Index(&'p Place<'p>, usize),
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(parent, key) => write!(f, "{parent}{}", step(key)),
            Self::Index(parent, index) => write!(f, "{parent}/{index}"),
        }
    }
}

struct Fault {
    pointer: String,
    expected: String,
    found: String,
    /// Why another value was expected, if the shape does not show it.
    reason: Option<&'static str>,
}

/// One pass over a JSON value. It records each fault, and reads on.
#[derive(Default)]
pub struct ShapeReader {
    holds_to_writers: bool,
    /// Whether the faults are only counted, as when one of several shapes is tried.
    is_trial: bool,
    /// The first few faults.
    faults: Vec<Fault>,
    fault_count: usize,
    /// The description of the case that is being read.
    reason: Option<&'static str>,
}

impl ShapeReader {
    /// A reader that also refuses the values that writers never emit.
    pub fn for_writers() -> Self {
        Self {
            holds_to_writers: true,
            ..Self::default()
        }
    }

    pub fn has_faults(&self) -> bool {
        self.fault_count > 0
    }

    /// A finding for each fault. `what` names the JSON.
    pub fn findings(&self, rule: Rule, what: &str) -> Vec<Finding> {
        let describe = |fault: &Fault| {
            let place = if fault.pointer.is_empty() {
                "its root"
            } else {
                &fault.pointer
            };
            let mut finding = Finding::new(rule, format!("{what} is wrong at {place}"))
                .expected(&fault.expected, &fault.found)
                .at(&fault.pointer);
            if let Some(reason) = fault.reason {
                finding.message += &format!(" {reason}");
            }
            finding
        };
        self.faults.iter().map(describe).collect()
    }

    /// Records a fault, and gives null for the value.
    pub fn refuse(
        &mut self,
        place: impl Display,
        expected: impl Display,
        found: &(impl ToValue + ?Sized),
    ) -> Value<'static> {
        self.fault_count += 1;
        if !self.is_trial && self.faults.len() < MAX_ALIKE {
            self.faults.push(Fault {
                pointer: place.to_string(),
                expected: expected.to_string(),
                found: quote(found),
                reason: self.reason,
            });
        }
        Value::Null
    }

    /// The fields that JSON text holds, unless it has a fault.
    pub fn load<'a>(&mut self, shape: &ObjectShape, text: &'a str) -> Option<Value<'a>> {
        let fields = if text.len() > shape.max_bytes {
            self.refuse("", format_args!("at most {} bytes", shape.max_bytes), text)
        } else if let Ok(value) = json::parse(text.as_bytes()) {
            self.object(shape, &value, Place::Root)
        } else {
            self.refuse("", "a JSON object", text)
        };
        (!self.has_faults()).then_some(fields)
    }

    /// What a field holds for this value. It is meaningless if a fault is recorded.
    fn read<'a>(&mut self, shape: &Shape, value: &Value<'a>, place: Place<'_>) -> Value<'a> {
        match (shape, value) {
            (Shape::Text(grammar), _) => self.text(grammar, value, place),
            (Shape::Integer(range), Value::Integer(n)) if range.contains(n) => value.clone(),
            (Shape::Integer(range), _) => {
                let expected = format_args!("an integer from {} to {}", range.start(), range.end());
                self.refuse(place, expected, value)
            }
            (Shape::Number(range), _) => self.number(range, value, place),
            (Shape::Constant(json), _) if is_constant(json, value) => Value::Null,
            (Shape::Constant(json), _) => self.refuse(place, json, value),
            (Shape::Boolean, Value::Boolean(_)) | (Shape::Null, Value::Null) | (Shape::Any, _) => {
                value.clone()
            }
            (Shape::Boolean, _) => self.refuse(place, "true or false", value),
            (Shape::Null, _) => self.refuse(place, "null", value),
            (Shape::Never, _) => self.refuse(place, "no such key", value),
            (Shape::Array(shape), _) => self.array(shape, value, place),
            (Shape::Map(shape), Value::Object(members)) => {
                self.refuse_repeats(members, place);
                let read = members.iter().map(|(key, member)| {
                    let member = self.read(&shape.values, member, Place::Key(&place, key));
                    (key.clone(), member)
                });
                Value::Object(read.collect())
            }
            (Shape::Map(_), _) => self.refuse(place, "an object", value),
            (Shape::Choice { options, exclusive }, _) => {
                let mut fitting = options.iter().filter(|option| fits(option, value));
                match fitting.next() {
                    Some(_) if *exclusive && fitting.next().is_some() => {
                        self.refuse(place, "a value that fits one of its forms alone", value)
                    }
                    Some(option) => self.read(option, value, place),
                    None => self.refuse_choice(options, value, place),
                }
            }
            (Shape::Object(shape), _) => self.object(shape, value, place),
        }
    }

    fn text<'a>(&mut self, grammar: &Grammar, value: &Value<'a>, place: Place<'_>) -> Value<'a> {
        let writer = grammar.writer.as_ref().filter(|_| self.holds_to_writers);
        for constraint in [&grammar.reader].into_iter().chain(writer) {
            if !value.as_str().is_some_and(|text| constraint.accepts(text)) {
                return self.refuse(place, constraint.expected, value);
            }
        }
        value.clone()
    }

    fn number(
        &mut self,
        range: &RangeInclusive<f64>,
        value: &Value<'_>,
        place: Place<'_>,
    ) -> Value<'static> {
        let number = match value {
            Value::Integer(number) => Some(*number as f64),
            Value::Float(number) => Some(*number),
            Value::Numeral(text) => text.parse().ok(),
            _ => None,
        };
        match number.filter(|number| number.is_finite()) {
            Some(number) if range.contains(&number) => Value::Float(number),
            Some(_) => {
                let expected =
                    format_args!("a number from {:?} to {:?}", range.start(), range.end());
                self.refuse(place, expected, value)
            }
            None => self.refuse(place, "a number", value),
        }
    }

    fn array<'a>(&mut self, shape: &ArrayShape, value: &Value<'a>, place: Place<'_>) -> Value<'a> {
        let (minimum, maximum) = (*shape.count.start(), *shape.count.end());
        let items = match value {
            Value::List(items) if items.len() > maximum => {
                return self.refuse(place, format_args!("an array of at most {maximum}"), value);
            }
            Value::List(items) if items.len() >= minimum => items,
            _ => return self.refuse(place, format_args!("an array of {minimum} or more"), value),
        };
        let faults_before = self.fault_count;
        let read = items
            .iter()
            .enumerate()
            .map(|(index, item)| self.read(&shape.items, item, Place::Index(&place, index)))
            .collect();
        if shape.ascending && self.fault_count == faults_before && !value.is_ascending() {
            return self.refuse(place, "an array in strictly ascending order", value);
        }
        Value::List(read)
    }

    /// Records why a value fits none of the options.
    fn refuse_choice(
        &mut self,
        options: &[Shape],
        value: &Value<'_>,
        place: Place<'_>,
    ) -> Value<'static> {
        let mut all = Self {
            is_trial: self.is_trial,
            reason: self.reason,
            ..Self::default()
        };
        for option in options {
            all.read(option, value, place);
        }
        // A fault further in shows that the value is of that option's type, and says more.
        let here = place.to_string();
        let (outer, inner): (Vec<_>, Vec<_>) = all
            .faults
            .into_iter()
            .partition(|fault| fault.pointer == here);
        if inner.is_empty() {
            let expected: Vec<_> = outer.into_iter().map(|fault| fault.expected).collect();
            return self.refuse(place, expected.join(" or "), value);
        }
        self.fault_count += inner.len();
        self.faults.extend(inner);
        self.faults.truncate(MAX_ALIKE);
        Value::Null
    }

    fn refuse_repeats(&mut self, members: &Object<'_>, place: Place<'_>) {
        if let Some(key) = members.repeated_key() {
            self.refuse(place, "each key once", &format!("{key} twice"));
        }
    }

    /// The fields of an object. They are meaningless if a fault is recorded.
    pub fn object<'a>(
        &mut self,
        shape: &ObjectShape,
        value: &Value<'a>,
        place: Place<'_>,
    ) -> Value<'a> {
        let Value::Object(members) = value else {
            return self.refuse(place, "an object", value);
        };
        let faults_before = self.fault_count;
        if shape.closed {
            self.refuse_repeats(members, place);
            for (key, member) in members.iter() {
                if !shape.properties.iter().any(|property| property.key == key) {
                    self.refuse(Place::Key(&place, key), "no such key", member);
                }
            }
        }
        let mut fields = Object::defaults(shape.class);
        for property in shape.properties {
            let place = Place::Key(&place, property.key);
            if let Some(member) = members.get(property.key) {
                let field = self.read(&property.shape, member, place);
                if !field.is_null() {
                    fields.push(property.field, field);
                }
            } else if property.required {
                self.refuse(
                    place,
                    format_args!("the key {:?}", property.key),
                    &Value::Null,
                );
            }
        }
        if self.fault_count > faults_before {
            return Value::Null;
        }
        for case in shape.cases {
            let demanded = if fits(&case.when, value) {
                &case.then
            } else {
                &case.otherwise
            };
            if let Some(demanded) = demanded {
                let outer_reason = self.reason.replace(case.description);
                self.read(demanded, value, place);
                self.reason = outer_reason;
            }
        }
        Value::Object(fields)
    }
}

fn fits(shape: &Shape, value: &Value<'_>) -> bool {
    let mut trial = ShapeReader {
        is_trial: true,
        ..ShapeReader::default()
    };
    trial.read(shape, value, Place::Root);
    !trial.has_faults()
}

fn is_constant(json: &str, value: &Value<'_>) -> bool {
    let mut value = value.clone();
    if let Value::Object(members) = &mut value {
        members.sort_keys();
    }
    value.to_json() == json
}

/// A field's value as its JSON value. Nothing is tested.
fn write<'a>(shape: &Shape, value: &Value<'a>) -> Value<'a> {
    match (shape, value) {
        (Shape::Constant(json), _) => json::parse(json.as_bytes()).unwrap_or_default(),
        (Shape::Array(shape), Value::List(items)) => {
            Value::List(items.iter().map(|item| write(&shape.items, item)).collect())
        }
        (Shape::Map(shape), Value::Object(members)) => {
            let members = members.iter();
            let written = members.map(|(key, member)| (key.clone(), write(&shape.values, member)));
            Value::Object(written.collect())
        }
        (Shape::Choice { options, .. }, _) => {
            let mut written = options.iter().map(|option| (option, write(option, value)));
            let fitting = written.clone().find(|(option, json)| fits(option, json));
            fitting
                .or_else(|| written.next())
                .map_or(Value::Null, |(_, json)| json)
        }
        (Shape::Object(shape), Value::Object(_)) => write_object(shape, value),
        _ => value.clone(),
    }
}

/// Fields as a JSON object, with its keys in emitted order and its constants filled in.
pub fn write_object<'a>(shape: &ObjectShape, fields: &Value<'a>) -> Value<'a> {
    let members = shape.properties.iter().filter_map(|property| {
        let value = write(&property.shape, fields.field(property.field));
        let is_empty = value.is_null() || value == Value::List(Vec::new());
        (property.required || property.always || !is_empty).then_some((property.key, value))
    });
    Value::Object(members.collect())
}

/// Fields as compact JSON.
pub fn dump(shape: &ObjectShape, fields: &Value<'_>) -> String {
    write_object(shape, fields).to_json()
}
