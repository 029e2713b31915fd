//! Relay filters. One with another profile's kinds would find nothing, so name your job's.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::generated::wire::JOB_TAG;
use crate::keys::require_hex;
use crate::{Error, MessageName, Profile, Subscription};

/// A NIP-01 filter, which serde writes as a relay takes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Filter {
    /// The kinds that match.
    pub kinds: Vec<u16>,
    /// The authors that match. If it is empty, all do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub authors: Vec<String>,
    /// The values that a tag must have one of. Each key is `#` and a tag's name.
    #[serde(flatten)]
    pub tags: BTreeMap<String, Vec<String>>,
}

impl Filter {
    /// The filter as compact JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and integers are always JSON")
    }

    fn require_tag(&mut self, name: &str, value: &str) {
        self.tags.insert(format!("#{name}"), vec![value.to_owned()]);
    }
}

/// The filter by which a key's owner follows one of the profile's lists (PRO-7).
///
/// # Errors
///
/// [`Error::Unsupported`] if the profile has no such list. [`Error::Argument`] if the list needs the
/// key, and that is malformed.
pub fn subscription(list: Subscription, pubkey: &str, profile: Profile) -> Result<Filter, Error> {
    let layout = profile.entry(profile.table().filters, list, "subscription")?;
    let mut filter = Filter {
        kinds: layout.kinds.to_vec(),
        ..Filter::default()
    };
    if let Some(name) = layout.tag {
        if layout.addressed {
            require_hex("public key", pubkey)?;
            filter.require_tag(name, pubkey);
        } else {
            filter.require_tag(name, profile.namespace());
        }
    }
    Ok(filter)
}

/// The filter that asks whether a key has published this message for a job, such as a buyer its
/// award (BUY-3). It does not ask for the namespace, so an event that lacks that tag is seen too.
///
/// # Errors
///
/// [`Error::Unsupported`] if the profile has no such message. [`Error::Argument`] if the id or the
/// key is malformed.
pub fn probe(
    message: MessageName,
    offer_id: &str,
    author: &str,
    profile: Profile,
) -> Result<Filter, Error> {
    let kind = *profile.entry(profile.kinds(), message, "message")?;
    // A malformed term would find nothing, which reads as "never published".
    require_hex("offer's id", offer_id)?;
    require_hex("author", author)?;
    let mut filter = Filter {
        kinds: vec![kind],
        authors: vec![author.to_owned()],
        ..Filter::default()
    };
    filter.require_tag(JOB_TAG, offer_id);
    Ok(filter)
}
