//! Whether a string is in a value's grammar.

use std::sync::OnceLock;

use bech32::Bech32;
use bech32::primitives::decode::CheckedHrpstring;
use regex::Regex;

use crate::tables::{Constraint, Format, Pattern};

impl Constraint {
    pub fn accepts(&self, text: &str) -> bool {
        self.choices.is_none_or(|choices| choices.contains(&text))
            && text.len() <= self.max_bytes
            && self.has_length(text)
            && self.patterns.iter().all(|pattern| pattern.is_in(text))
            && !self.forbidden.iter().any(|pattern| pattern.is_in(text))
            && self.format.is_none_or(|format| format.accepts(text))
    }

    fn has_length(&self, text: &str) -> bool {
        let length = if text.is_ascii() {
            text.len()
        } else {
            text.chars().count()
        };
        self.length.contains(&length)
    }
}

impl Pattern {
    /// A regular expression, which is compiled when it is first needed.
    pub const fn regex(source: &'static str) -> Self {
        Self::Regex(source, OnceLock::new())
    }

    fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Hex(digits) => is_hex(text, *digits),
            Self::Regex(source, compiled) => compiled
                .get_or_init(|| Regex::new(source).expect("the tables hold valid patterns"))
                .is_match(text),
        }
    }
}

/// Whether the text is this many hex digits in lower case.
pub fn is_hex(text: &str, digits: usize) -> bool {
    // `all` could stop early, and so would not be compiled to test many bytes at once.
    let and_digit = |so_far, byte| so_far & matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    text.len() == digits && text.bytes().fold(true, and_digit)
}

impl Format {
    /// The text has passed the value's patterns.
    fn accepts(self, text: &str) -> bool {
        match self {
            Self::Fraction => text
                .split_once('/')
                .is_some_and(|(part, whole)| part.parse::<u64>().ok() <= whole.parse().ok()),
            Self::Mint => text
                .strip_prefix("nostr://")
                .is_none_or(|npub| CheckedHrpstring::new::<Bech32>(npub).is_ok()),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::generated::wire::PATTERNS;

    /// A pattern that does not compile would panic on the first event that needs it.
    #[test]
    fn every_pattern_compiles_and_some_text_lacks_it() {
        for pattern in PATTERNS {
            assert!(!["", "a", "A\n"].iter().all(|text| pattern.is_in(text)));
        }
    }
}
