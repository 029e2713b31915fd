//! What `tools/bench` in the repository needs to time the shape checks alone.

use std::hint::black_box;

pub use crate::event::EventRef;
use crate::profiles::{Picked, pick_form};
use crate::read_layout::Reading;
use crate::tags::Tags;
use crate::{Message, envelope};

/// Builds the message of an event that passes what its JSON Schema also tests.
pub fn has_message_shape(event: &EventRef<'_>) -> bool {
    let tags = Tags::new(&event.tags);
    let Picked::Form(form) = pick_form(event.kind, &tags, None) else {
        return false;
    };
    let reading = Reading::new(form, event, &tags);
    let message = Message::from_fields(form.layout.class.name, &reading.fields);
    envelope::is_well_formed(event) && reading.findings.is_empty() && black_box(message).is_some()
}
