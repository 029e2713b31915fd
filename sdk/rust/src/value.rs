//! The one untyped tree of the crate. It holds parsed JSON, parsed CBOR, and the fields of a
//! message on their way between the tags and a struct. It borrows its text wherever it can.

use std::borrow::Cow;
use std::ptr;

use crate::tables::{Class, Constant};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value<'a> {
    /// Also the value of an absent field.
    #[default]
    Null,
    Boolean(bool),
    Integer(u64),
    Float(f64),
    /// A JSON number that is no `u64`, as it was spelled.
    Numeral(&'a str),
    Text(Cow<'a, str>),
    Bytes(&'a [u8]),
    List(Vec<Value<'a>>),
    Object(Object<'a>),
    /// A CBOR item for which a payment request has no use, in words.
    Other(&'static str),
}

impl<'a> Value<'a> {
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_u64(&self) -> Option<u64> {
        match self {
            Self::Integer(number) => Some(*number),
            _ => None,
        }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// A member of an object. It is null if there is none.
    pub fn field(&self, name: &str) -> &Self {
        match self {
            Self::Object(object) => object.field(name),
            _ => &Self::Null,
        }
    }

    /// A copy of an object, with further members.
    pub fn with<const N: usize>(&self, more: [(&'a str, Self); N]) -> Self {
        let mut copy = self.clone();
        if let Self::Object(members) = &mut copy {
            members.append(Object::from_iter(more));
        }
        copy
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether a field has a value: it is not null, false or an empty list.
    pub fn is_given(&self) -> bool {
        match self {
            Self::Null | Self::Boolean(false) => false,
            Self::List(items) => !items.is_empty(),
            _ => true,
        }
    }

    /// Whether each item of a list of strings comes after the one before it, in byte order.
    pub fn is_ascending(&self) -> bool {
        self.items().is_sorted_by(|a, b| a.as_str() < b.as_str())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Constant> for Value<'_> {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Text(text) => text.into(),
            Constant::Integer(number) => Self::Integer(number),
            Constant::Boolean(truth) => Self::Boolean(truth),
            Constant::EmptyList => Self::List(Vec::new()),
        }
    }
}

/// Equality of short strings, such as names. It spares the call that `==` makes.
#[inline]
pub fn is_same(a: &str, b: &str) -> bool {
    ptr::eq(a, b) || (a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b))
}

/// Members in their order. A key may stand more than once, and then its last value counts.
#[derive(Clone, Debug, Default)]
pub struct Object<'a>(Vec<(Cow<'a, str>, Value<'a>)>);

impl<'a> Object<'a> {
    /// The fields of a class before any is read.
    pub fn defaults(class: Option<&Class>) -> Self {
        let Some(class) = class else {
            return Self::default();
        };
        let mut members = Vec::with_capacity(class.fields.len().min(16));
        let defaults = class.defaults.iter();
        members.extend(defaults.map(|&(name, default)| (name.into(), default.into())));
        Self(members)
    }

    pub fn push(&mut self, key: impl Into<Cow<'a, str>>, value: Value<'a>) {
        self.0.push((key.into(), value));
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        let (_, value) = self.0.iter().rfind(|(other, _)| is_same(other, key))?;
        Some(value)
    }

    /// The value under a key. It is null if there is none.
    pub fn field(&self, key: &str) -> &Value<'a> {
        self.get(key).unwrap_or(&Value::Null)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Cow<'a, str>, Value<'a>)> {
        self.0.iter()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_ref())
    }

    /// A key that stands more than once.
    pub fn repeated_key(&self) -> Option<&str> {
        let mut keys = Vec::from_iter(self.keys());
        keys.sort_unstable();
        keys.windows(2)
            .find(|pair| is_same(pair[0], pair[1]))
            .map(|pair| pair[0])
    }

    pub fn sort_keys(&mut self) {
        self.0.sort_by(|(a, _), (b, _)| a.cmp(b));
    }
}

impl<'a, K: Into<Cow<'a, str>>> FromIterator<(K, Value<'a>)> for Object<'a> {
    fn from_iter<I: IntoIterator<Item = (K, Value<'a>)>>(members: I) -> Self {
        let members = members.into_iter();
        Self(members.map(|(key, value)| (key.into(), value)).collect())
    }
}

/// Objects are equal as fields are: in any order, and with an absent key equal to null.
impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        let mut keys = self.keys().chain(other.keys());
        keys.all(|key| self.field(key) == other.field(key))
    }
}

/// A type that the tables can write.
pub trait ToValue {
    fn to_value(&self) -> Value<'_>;
}

/// A type that the tables can read. It gives `None` for a value of another type.
pub trait FromValue: Sized {
    fn from_value(value: &Value<'_>) -> Option<Self>;
}

/// Both conversions, for a type that one variant holds as it is or widened.
macro_rules! scalar {
    ($type:ty, $variant:ident) => {
        impl ToValue for $type {
            fn to_value(&self) -> Value<'_> {
                Value::$variant((*self).into())
            }
        }

        impl FromValue for $type {
            fn from_value(value: &Value<'_>) -> Option<Self> {
                match value {
                    Value::$variant(inner) => (*inner).try_into().ok(),
                    _ => None,
                }
            }
        }
    };
}

scalar!(bool, Boolean);
scalar!(u32, Integer);
scalar!(u64, Integer);
scalar!(f64, Float);

impl ToValue for Value<'_> {
    fn to_value(&self) -> Value<'_> {
        self.clone()
    }
}

impl ToValue for str {
    fn to_value(&self) -> Value<'_> {
        self.into()
    }
}

impl ToValue for Cow<'_, str> {
    fn to_value(&self) -> Value<'_> {
        self.as_ref().into()
    }
}

impl ToValue for String {
    fn to_value(&self) -> Value<'_> {
        self.as_str().into()
    }
}

impl FromValue for String {
    fn from_value(value: &Value<'_>) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value<'_> {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value<'_>) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            _ => T::from_value(value).map(Some),
        }
    }
}

impl<T: ToValue> ToValue for [T] {
    fn to_value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value<'_> {
        self.as_slice().to_value()
    }
}

/// A list that is absent is empty, but an item of a list cannot be absent.
impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value<'_>) -> Option<Self> {
        match value {
            Value::Null => Some(Vec::new()),
            Value::List(items) if !items.iter().any(Value::is_null) => {
                items.iter().map(T::from_value).collect()
            }
            _ => None,
        }
    }
}

impl<T: ToValue> ToValue for Vec<(String, T)> {
    fn to_value(&self) -> Value<'_> {
        let members = self.iter().map(|(key, value)| (key, value.to_value()));
        Value::Object(members.collect())
    }
}

impl<T: FromValue> FromValue for Vec<(String, T)> {
    fn from_value(value: &Value<'_>) -> Option<Self> {
        let Value::Object(object) = value else {
            return None;
        };
        object
            .iter()
            .map(|(key, value)| Some((key.to_string(), T::from_value(value)?)))
            .collect()
    }
}
