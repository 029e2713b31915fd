//! The operations, each from its input to its output.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use mobee_wire::{self as sdk, ContentEnvelope, Decoded, Draft, Finding, Payment, Profile};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::Outcome;
use crate::fields::{self, from_fields, to_fields};

#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Value);

impl<'a> Input<'a> {
    fn optional(self, key: &str) -> Option<&'a str> {
        self.0[key].as_str()
    }

    fn text(self, key: &str) -> Outcome<&'a str> {
        Ok(self
            .optional(key)
            .ok_or_else(|| format!("the input has no text under {key:?}"))?)
    }

    fn parse<T: FromStr<Err: std::error::Error + 'static>>(self, key: &str) -> Outcome<T> {
        Ok(self.text(key)?.parse()?)
    }

    fn named_profile(self) -> Outcome<Option<Profile>> {
        Ok(self.optional("profile").map(str::parse).transpose()?)
    }

    fn profile(self) -> Outcome<Profile> {
        Ok(self.named_profile()?.unwrap_or_default())
    }

    fn nonce(self) -> Outcome<[u8; 32]> {
        Ok(const_hex::decode_to_array(self.text("nonce")?).map_err(|error| error.to_string())?)
    }

    fn validate(self, strict: bool) -> Outcome<sdk::Verdict> {
        let mut reader = sdk::Reader::new().strict(strict);
        if let Some(profile) = self.named_profile()? {
            reader = reader.profile(profile);
        }
        Ok(reader.validate(self.text("event")?))
    }

    fn decoded(self) -> Outcome<Decoded> {
        Ok(self
            .validate(false)?
            .decoded
            .ok_or("the event is not a valid message")?)
    }
}

type Operation = fn(Input<'_>) -> Outcome;

pub const OPERATIONS: &[(&str, Operation)] = &[
    ("event-id", |input| {
        Ok(json!({ "id": Draft::deserialize(input.0)?.id(input.text("pubkey")?) }))
    }),
    ("sign", |input| {
        Ok(json!(
            Draft::deserialize(input.0)?.sign(&input.parse("secret_key")?)
        ))
    }),
    ("verify", |input| {
        Ok(verdict(&sdk::check_envelope(input.text("event")?)))
    }),
    ("read", |input| read(input, false)),
    ("read-strict", |input| read(input, true)),
    ("decode", |input| {
        Ok(json!({ "fields": fields::message_fields(&input.decoded()?.message) }))
    }),
    ("parse-as", |input| {
        let found = input.validate(false)?;
        Ok(json!({ "taken": found.is_valid() && found.form == Some(input.text("message")?) }))
    }),
    ("feedback-class", |input| {
        let feedback = sdk::Feedback::try_from(input.decoded()?.message);
        Ok(json!({ "class": feedback.map_err(|_| "the event is no feedback")?.class() }))
    }),
    ("write", write),
    ("job-hash", |input| {
        let terms = sdk::JobTerms {
            offer_id: input.text("offer_id")?,
            task: input.optional("task"),
            amount: Some(input.parse("amount")?),
        };
        Ok(json!({ "hash": sdk::job_hash(&terms, input.profile()?)? }))
    }),
    ("creq-hash", |input| {
        Ok(json!({ "hash": sdk::creq_hash(input.text("creq")?) }))
    }),
    ("receipt-preimage", receipt_preimage),
    ("contribution-preimage", contribution_preimage),
    ("cosign", |input| {
        let preimage = input.text("preimage")?.as_bytes();
        Ok(json!({ "sig": sdk::cosign(preimage, &input.parse("secret_key")?) }))
    }),
    ("verify-cosignature", |input| {
        let preimage = input.text("preimage")?.as_bytes();
        let verified = sdk::verify_cosignature(preimage, input.text("sig")?, input.text("pubkey")?);
        Ok(json!({ "verified": verified }))
    }),
    ("content-commitment", |input| {
        let body = input.text("body")?.as_bytes();
        Ok(json!({ "commitment": sdk::content_commitment(&input.nonce()?, body) }))
    }),
    ("content-pack", |input| {
        let body = from_fields("ContentBody", &input.0["fields"])?;
        let packed = ContentEnvelope::pack_with_nonce(&body, &input.nonce()?)?;
        Ok(json!({ "envelope": packed.text, "commitment": packed.commitment }))
    }),
    ("content-unpack", |input| {
        judged(ContentEnvelope::unpack(input.text("envelope")?).map(|envelope| {
            json!({ "fields": to_fields(&envelope.body), "commitment": envelope.commitment })
        }))
    }),
    ("content-check", |input| {
        let envelope = ContentEnvelope::unpack(input.text("envelope")?)?;
        judged(envelope.check(&input.decoded()?).map(|()| json!({})))
    }),
    ("creq-read", creq_read),
    ("creq-write", |input| {
        let mints = Vec::<&str>::deserialize(&input.0["mints"])?;
        let (offer_id, seller) = (input.text("offer_id")?, input.text("seller")?);
        let request =
            sdk::PaymentRequest::for_claim(offer_id, input.parse("amount")?, mints, seller)?;
        Ok(json!({ "creq": request.to_string() }))
    }),
    ("normalise-mint", |input| {
        Ok(json!({ "mint": sdk::normalise_mint(input.text("mint")?)? }))
    }),
    ("payment-read", |input| {
        let payment = Payment::decode(input.text("payload")?, input.profile()?);
        judged(payment.map(|payment| json!({ "fields": to_fields(&payment) })))
    }),
    ("payment-write", |input| {
        let payment: Payment = from_fields("Payment", &input.0["fields"])?;
        Ok(json!({ "payload": payment.encode(input.profile()?)? }))
    }),
    ("sentinel-write", sentinel_write),
    ("sentinel-check", |input| {
        let (offer_id, job_hash) = (input.text("offer_id")?, input.text("job_hash")?);
        let fits = sdk::sentinel_fits(input.text("text")?, offer_id, job_hash, input.profile()?)?;
        Ok(json!({ "fits": fits }))
    }),
    ("attestation-write", attestation_write),
    ("registry", |input| {
        let profile = input.profile()?;
        let kinds = profile
            .kinds()
            .iter()
            .map(|(name, kind)| (name.as_str(), kind));
        let kinds = BTreeMap::from_iter(kinds);
        Ok(
            json!({ "namespace": profile.namespace(), "version": profile.version(), "kinds": kinds }),
        )
    }),
    ("subscribe", |input| {
        let filter = sdk::subscription(
            input.parse("list")?,
            input.text("pubkey")?,
            input.profile()?,
        )?;
        Ok(json!({ "filters": [filter] }))
    }),
    ("probe", |input| {
        let (offer_id, buyer) = (input.text("offer_id")?, input.text("buyer")?);
        let filter = sdk::probe(input.parse("message")?, offer_id, buyer, input.profile()?)?;
        Ok(json!({ "filters": [filter] }))
    }),
];

fn verdict(findings: &[Finding]) -> Value {
    json!({
        "valid": !findings.iter().any(Finding::is_error),
        "rules": BTreeSet::from_iter(findings.iter().map(|finding| finding.rule.as_str())),
        "reason": findings.first().map(|finding| &finding.message),
        "findings": findings,
    })
}

/// The verdict of a function that fails on invalid input, with what it gave for a valid one.
fn judged(result: Result<Value, sdk::Error>) -> Outcome {
    match result {
        Ok(mut output) => {
            output["valid"] = true.into();
            Ok(output)
        }
        Err(sdk::Error::Invalid(findings)) => Ok(verdict(&findings)),
        Err(other) => Err(other.into()),
    }
}

fn read(input: Input<'_>, strict: bool) -> Outcome {
    let found = input.validate(strict)?;
    let mut output = verdict(&found.findings);
    output["profile"] = json!(found.profile);
    output["message"] = json!(found.name);
    Ok(output)
}

fn write(input: Input<'_>) -> Outcome {
    let profile = input.profile()?;
    let message = fields::message(profile, input.text("message")?, &input.0["fields"])?;
    let writer = sdk::Writer::new(profile).created_at(u64::deserialize(&input.0["created_at"])?);
    let draft = writer.encode(message)?;
    let mut output = json!(draft);
    output["id"] = draft.id(input.text("pubkey")?).into();
    Ok(output)
}

fn hashed(preimage: Vec<u8>) -> Outcome {
    let hash = const_hex::encode(Sha256::digest(&preimage));
    Ok(json!({ "preimage": String::from_utf8(preimage)?, "hash": hash }))
}

fn receipt_preimage(input: Input<'_>) -> Outcome {
    let terms = sdk::ReceiptTerms {
        job_hash: input.text("job_hash")?,
        offer_id: input.text("offer_id")?,
        amount: input.parse("amount")?,
        buyer: input.text("buyer")?,
        seller: input.text("seller")?,
        delivery_hash: input.text("delivery_hash")?,
        delivery_kind: input.text("delivery_kind")?,
        creq_hash: input.optional("creq_hash"),
        mint: input.optional("mint"),
    };
    hashed(sdk::receipt_preimage(&terms, input.profile()?)?)
}

fn contribution_preimage(input: Input<'_>) -> Outcome {
    let terms = sdk::ContributionTerms {
        offer_id: input.text("offer_id")?,
        seller: input.text("seller")?,
        owner: input.text("owner")?,
        clone_url: input.text("clone_url")?,
        base_oid: input.text("base_oid")?,
        repo: input.text("repo")?,
        branch: input.text("branch")?,
        commit: input.text("commit")?,
    };
    hashed(sdk::contribution_preimage(&terms, input.profile()?)?)
}

fn creq_read(input: Input<'_>) -> Outcome {
    judged(
        input
            .text("creq")?
            .parse()
            .map(|request: sdk::PaymentRequest| {
                json!({ "fields": {
                    "id": request.id,
                    "amount": to_fields(&request.amount),
                    "unit": request.unit,
                    "single_use": request.single_use,
                    "mints": request.mints,
                    "description": request.description,
                }})
            }),
    )
}

fn sentinel_write(input: Input<'_>) -> Outcome {
    let terms = sdk::SentinelTerms {
        job_hash: input.text("job_hash")?,
        mode: input.text("mode")?,
        files: input.parse("files")?,
        bytes: input.parse("bytes")?,
    };
    let file = sdk::sentinel(&terms, input.profile()?)?;
    Ok(json!({ "path": file.path, "text": file.text }))
}

fn attestation_write(input: Input<'_>) -> Outcome {
    let terms = sdk::AttestationTerms {
        job_hash: input.text("job_hash")?,
        raw_tree: input.text("raw_tree")?,
        declaration: input.text("declaration")?,
        env_kind: input.text("env_kind")?,
        env_ref: input.text("env_ref")?,
        net: input.text("net")?,
        checks: &Vec::deserialize(&input.0["checks"])?,
    };
    let file = sdk::attestation(&terms, input.profile()?)?;
    Ok(json!({ "path": file.path, "text": file.text }))
}
