//! The macros through which `generated/types.rs` declares its types.

/// An enum whose variants stand for strings.
macro_rules! names {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name as the specification spells it.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, crate::Error> {
                match text {
                    $($text => Ok(Self::$variant),)*
                    _ => Err(crate::Error::unknown_name(text, &[$($text),*])),
                }
            }
        }

        impl TryFrom<String> for $name {
            type Error = crate::Error;

            fn try_from(text: String) -> Result<Self, crate::Error> {
                text.parse()
            }
        }

        impl From<$name> for &'static str {
            fn from(name: $name) -> Self {
                name.as_str()
            }
        }

        impl crate::value::ToValue for $name {
            fn to_value(&self) -> crate::value::Value<'_> {
                self.as_str().into()
            }
        }

        impl crate::value::FromValue for $name {
            fn from_value(value: &crate::value::Value<'_>) -> Option<Self> {
                value.as_str()?.parse().ok()
            }
        }
    };
}

/// The name of a field, without the `r#` of one that is a keyword.
macro_rules! field_name {
    ($field:ident) => {
        const {
            match stringify!($field).as_bytes() {
                [b'r', b'#', ..] => stringify!($field).split_at(2).1,
                _ => stringify!($field),
            }
        }
    };
}

/// Lets the tables read these fields of a struct.
macro_rules! to_value {
    ($name:ty { $($field:ident)* }) => {
        impl crate::value::ToValue for $name {
            fn to_value(&self) -> crate::value::Value<'_> {
                crate::value::Value::Object(crate::value::Object::from_iter([
                    $((crate::macros::field_name!($field), self.$field.to_value()),)*
                ]))
            }
        }
    };
}

/// A message, or a part of one.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        crate::macros::to_value!($name { $($field)* });

        impl crate::value::FromValue for $name {
            fn from_value(value: &crate::value::Value<'_>) -> Option<Self> {
                Some(Self {
                    $($field: <$type>::from_value(value.field(crate::macros::field_name!($field)))?,)*
                })
            }
        }
    };
}

/// The terms of a preimage.
macro_rules! terms {
    (
        $(#[$meta:meta])*
        pub struct $name:ident<$life:lifetime> {
            $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name<$life> {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        crate::macros::to_value!($name<'_> { $($field)* });
    };
}

/// The enum of all messages. Each variant has the name of its class.
macro_rules! messages {
    ($($(#[$meta:meta])* $class:ident($type:ident),)*) => {
        /// Any message of the market. Each variant's struct converts into it with `into`, and out
        /// of it with `try_into`, whose error is the message itself.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "a box could not be matched by a pattern")]
        pub enum Message {
            $($(#[$meta])* $class($type),)*
        }

        impl Message {
            /// The name of the message's class, and its fields.
            pub(crate) fn to_fields(&self) -> (&'static str, crate::value::Value<'_>) {
                use crate::value::ToValue;
                match self {
                    $(Self::$class(message) => (stringify!($class), message.to_value()),)*
                }
            }

            pub(crate) fn from_fields(class: &str, fields: &crate::value::Value<'_>) -> Option<Self> {
                use crate::value::FromValue;
                match class {
                    $(stringify!($class) => $type::from_value(fields).map(Self::$class),)*
                    _ => None,
                }
            }
        }

        impl From<&Message> for Message {
            fn from(message: &Message) -> Self {
                message.clone()
            }
        }

        $(
            impl From<$type> for Message {
                fn from(message: $type) -> Self {
                    Self::$class(message)
                }
            }

            impl From<&$type> for Message {
                fn from(message: &$type) -> Self {
                    Self::$class(message.clone())
                }
            }

            impl TryFrom<Message> for $type {
                type Error = Message;

                fn try_from(message: Message) -> Result<Self, Message> {
                    match message {
                        Message::$class(message) => Ok(message),
                        other => Err(other),
                    }
                }
            }
        )*
    };
}

pub(crate) use {field_name, messages, names, record, terms, to_value};
