//! Whether the payment request in a claim or a result is one that a buyer can pay.
//!
//! A message that is only being encoded has no seller yet, and then `seller` is empty.

use std::collections::BTreeSet;
use std::fmt::Display;

use crate::creq::{self, Parsed};
use crate::error::{quote, quote_up_to};
use crate::generated::wire::{REQUEST, REQUEST_PREFIX};
use crate::shapes::{Place, ShapeReader};
use crate::{Finding, PaymentRequest, Rule, Transport, creqb, keys, normalise_mint};

fn flaw(rule: Rule, predicate: &str, expected: impl Display, found: impl Display) -> Finding {
    Finding::new(rule, format!("The payment request {predicate}")).expected(expected, found)
}

/// The reader-level findings of a request. A private job's must be `exact`.
pub fn request_findings(creq: &str, id: Option<&str>, seller: &str, exact: bool) -> Vec<Finding> {
    let findings = creq::inspect(creq, |parsed| {
        let findings = term_findings(&parsed.request, id);
        if exact && findings.is_empty() {
            form_findings(creq, &parsed, seller)
        } else {
            findings
        }
    });
    findings.unwrap_or_else(|unreadable| vec![unreadable])
}

/// What every job refuses in a request (PAY-3).
fn term_findings(request: &PaymentRequest, wanted_id: Option<&str>) -> Vec<Finding> {
    let mut findings = Vec::new();
    if wanted_id.is_some() && request.id.as_deref() != wanted_id {
        let predicate = "is for another job or turn";
        findings.push(flaw(
            Rule::CreqOffer,
            predicate,
            quote(&wanted_id),
            quote(&request.id),
        ));
    }
    let mut refuse = |predicate, expected: &str, found: &str| {
        findings.push(flaw(Rule::CreqTerms, predicate, expected, found));
    };
    if request.amount.is_none() {
        refuse("has no amount", "the offer's amount", "none");
    }
    if request.unit.as_deref() != creq::unit() {
        refuse(
            "is in another unit",
            &quote(&creq::unit()),
            &quote(&request.unit),
        );
    }
    if request.mints.is_empty() {
        refuse("names no mint", "one mint or more", "none");
    }
    if let Some(bare) = request.mints.iter().find(|mint| !mint.contains("://")) {
        refuse(
            "names a mint that has no scheme",
            "a mint URL",
            &quote(bare),
        );
    }
    findings
}

/// What a private job refuses in a request, and a public one lets pass (PRV-4).
fn form_findings(creq: &str, parsed: &Parsed<'_>, seller: &str) -> Vec<Finding> {
    let inexact =
        |predicate, expected: &str, found: &str| flaw(Rule::CreqExact, predicate, expected, found);
    let request = &parsed.request;
    let is_creq_a = creq.starts_with(REQUEST_PREFIX);
    let mut findings = Vec::new();
    if is_creq_a && (creq.contains('+') || creq.contains('/')) {
        findings.push(inexact(
            "is in another alphabet",
            "URL-safe base64",
            r#""+" or "/""#,
        ));
    }
    if parsed.has_trailing_bytes {
        findings.push(inexact("goes on after its map", "no more bytes", "some"));
    }
    let mut reader = ShapeReader::default();
    reader.object(REQUEST, parsed.members, Place::Root);
    if reader.has_faults() {
        findings.extend(reader.findings(Rule::CreqExact, "The payment request"));
        return findings;
    }
    let distinct: BTreeSet<_> = request
        .mints
        .iter()
        .map(|mint| private_mint(mint))
        .collect();
    if distinct.len() < request.mints.len() {
        findings.push(inexact(
            "names a mint twice",
            "distinct mints",
            &quote(&request.mints),
        ));
    }
    if let Some(misdirected) = misdirection(Rule::CreqExact, request, seller) {
        findings.push(misdirected);
    } else if !is_creq_a && let Some(key) = keys::from_hex(seller) {
        let emitted = creqb::write(request, &key).unwrap_or_default();
        if !emitted.eq_ignore_ascii_case(creq) {
            findings.push(inexact(
                "is not in NUT-26's own form",
                &emitted,
                &quote_up_to(creq, 600),
            ));
        }
    }
    findings
}

/// A mint as a private job compares it: normalised, and without the default port of https.
fn private_mint(url: &str) -> Option<String> {
    let url = normalise_mint(url).ok()?;
    let mut pieces: Vec<_> = url.splitn(4, '/').collect();
    let host = pieces.get_mut(2)?;
    *host = host.strip_suffix(":443").unwrap_or(host);
    Some(pieces.join("/"))
}

fn misdirection(rule: Rule, request: &PaymentRequest, seller: &str) -> Option<Finding> {
    let wanted = [Transport::to_seller(seller)?];
    (request.transports != wanted).then(|| {
        let found = quote_up_to(&request.transports, 200);
        flaw(
            rule,
            "does not lead to its seller",
            quote_up_to(&wanted[..], 200),
            found,
        )
    })
}

/// How a request differs from the one that a writer emits for the same terms (PAY-2).
pub fn written_request_findings(creq: &str, seller: &str) -> Vec<Finding> {
    // The reader level has reported a request that cannot be read, and a mint with no scheme.
    let Ok(request) = creq.parse::<PaymentRequest>() else {
        return Vec::new();
    };
    let Ok(mints) = request
        .mints
        .iter()
        .map(|mint| normalise_mint(mint))
        .collect()
    else {
        return Vec::new();
    };
    let misdirected = misdirection(Rule::CreqTransport, &request, seller);
    let emitted = PaymentRequest {
        single_use: Some(true),
        mints,
        description: None,
        nut10: None,
        ..request
    };
    let emitted = emitted.to_string();
    let differs = (emitted != creq).then(|| {
        let (expected, found) = (quote_up_to(&emitted, 600), quote_up_to(creq, 600));
        flaw(
            Rule::CanonicalForm,
            "is not as writers encode it",
            expected,
            found,
        )
    });
    differs.into_iter().chain(misdirected).collect()
}
