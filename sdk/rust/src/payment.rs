//! The payload that a buyer sends inside the gift wrap (PAY-4).

use crate::shapes::{Place, ShapeReader, write_object};
use crate::tables::ObjectShape;
use crate::value::{FromValue, ToValue, Value};
use crate::{Error, Payment, Profile, Rule, json};

impl Payment {
    /// The payment in the JSON that a gift wrap held.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], with every fault.
    pub fn decode(json: impl AsRef<[u8]>, profile: Profile) -> Result<Self, Error> {
        read(
            shape(profile)?,
            &json::parse(json.as_ref())?,
            ShapeReader::default(),
        )
    }

    /// The JSON to put in a gift wrap.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for a payment that a writer must not emit.
    pub fn encode(&self, profile: Profile) -> Result<String, Error> {
        let shape = shape(profile)?;
        let text = write_object(shape, &self.to_value()).to_json();
        read(
            shape,
            &json::parse(text.as_bytes())?,
            ShapeReader::for_writers(),
        )?;
        Ok(text)
    }
}

fn shape(profile: Profile) -> Result<&'static ObjectShape, Error> {
    profile
        .entry(profile.table().payloads, "payment", "payload")
        .copied()
}

fn read(shape: &ObjectShape, value: &Value<'_>, mut reader: ShapeReader) -> Result<Payment, Error> {
    let fields = reader.object(shape, value, Place::Root);
    Payment::from_value(&fields)
        .filter(|_| !reader.has_faults())
        .ok_or_else(|| Error::Invalid(reader.findings(Rule::PaymentShape, "The payment")))
}
