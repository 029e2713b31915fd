#![doc = include_str!("../README.md")]

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cbor;
mod checks;
mod content;
mod creq;
mod creqb;
mod decode;
mod delivery;
mod encode;
mod envelope;
mod error;
mod event;
mod filters;
#[rustfmt::skip]
mod generated;
mod grammar;
mod json;
mod keys;
mod macros;
mod payment;
mod preimages;
mod profiles;
mod read_layout;
mod requests;
mod shapes;
mod strict;
mod tables;
mod tags;
mod value;
mod write_layout;

pub use content::{ContentEnvelope, content_commitment};
pub use creq::{PaymentRequest, SpendingCondition, Transport, normalise_mint};
pub use decode::{Decoded, Reader, Verdict, decode, validate};
pub use delivery::{
    AttestationTerms, DeliveryFile, SentinelTerms, attestation, sentinel, sentinel_fits,
};
pub use encode::{Writer, encode, sign};
pub use envelope::check_envelope;
pub use error::{Error, Finding, Severity};
pub use event::{Draft, Event};
pub use filters::{Filter, probe, subscription};
pub use generated::types::*;
pub use keys::{SecretKey, random_id};
pub use preimages::{
    contribution_preimage, cosign, creq_hash, job_hash, receipt_preimage, verify_cosignature,
};
