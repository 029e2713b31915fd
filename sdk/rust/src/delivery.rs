//! The files that a seller puts at the root of a delivered commit.

use crate::error::quote;
use crate::keys::require_hex;
use crate::macros::to_value;
use crate::tables::FileLayout;
use crate::value::{Object, ToValue, Value};
use crate::write_layout::fill_template;
use crate::{Error, Profile};

/// A file for the root of a delivered commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeliveryFile {
    /// The file's name.
    pub path: &'static str,
    /// Its whole text.
    pub text: String,
}

/// What a sentinel states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SentinelTerms<'a> {
    /// The job's hash, from [`job_hash`](crate::job_hash).
    pub job_hash: &'a str,
    /// `from-scratch`, or `contribution` for work on the buyer's repository.
    pub mode: &'a str,
    /// The number of delivered files, without the sentinel.
    pub files: u64,
    /// Their size in all.
    pub bytes: u64,
}

to_value!(SentinelTerms<'_> { job_hash mode files bytes });

/// What an attestation states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttestationTerms<'a> {
    /// The job's hash, from [`job_hash`](crate::job_hash).
    pub job_hash: &'a str,
    /// Git's id for the delivered tree, without the sentinel and the attestation.
    pub raw_tree: &'a str,
    /// The SHA-256 of the file in which the base commit declares its checks.
    pub declaration: &'a str,
    /// `nix-flake` or `container-image`.
    pub env_kind: &'a str,
    /// The hash of the flake's lock, or the image with its digest.
    pub env_ref: &'a str,
    /// `denied` or `open`.
    pub net: &'a str,
    /// The arguments of each command that passed.
    pub checks: &'a [Vec<String>],
}

to_value!(AttestationTerms<'_> { job_hash raw_tree declaration env_kind env_ref net });

/// The file that ties a delivered commit to its job (DEL-1).
///
/// # Errors
///
/// [`Error::Unsupported`] if the profile has no sentinel. [`Error::Argument`] if a term is
/// malformed.
pub fn sentinel(terms: &SentinelTerms<'_>, profile: Profile) -> Result<DeliveryFile, Error> {
    render(layout("sentinel", profile)?, &terms.to_value(), &[])
}

/// Whether the text of a delivered sentinel has this job's line (DEL-2). A file that is not UTF-8
/// does not fit, so do not repair one to get its text.
///
/// # Errors
///
/// [`Error::Unsupported`] if the profile has no sentinel. [`Error::Argument`] if the id or the hash
/// is malformed.
pub fn sentinel_fits(
    text: &str,
    offer_id: &str,
    job_hash: &str,
    profile: Profile,
) -> Result<bool, Error> {
    let file = layout("sentinel", profile)?;
    require_hex("offer's id", offer_id)?;
    // A hash that is cut short would fit other jobs' sentinels too.
    require_hex("job hash", job_hash)?;
    // The offer's id is public, so nothing that is built from it may pass for the line.
    let rest = text.replace(offer_id, "");
    Ok([file.marker]
        .iter()
        .chain(file.earlier_markers)
        .any(|&marker| {
            let terms =
                Object::from_iter([("marker", marker.into()), ("job_hash", job_hash.into())]);
            rest.contains(&fill_template(file.lines[0].parts, &Value::Object(terms)))
        }))
}

/// The file in which a seller attests that these checks passed (DEL-3).
///
/// # Errors
///
/// [`Error::Argument`] if a term is malformed, or if there is no check or an empty one.
/// [`Error::Unsupported`] if the profile has no attestation.
pub fn attestation(terms: &AttestationTerms<'_>, profile: Profile) -> Result<DeliveryFile, Error> {
    if terms.checks.is_empty() || terms.checks.iter().any(Vec::is_empty) {
        let reason = "an attestation has one check or more, and each has one argument or more";
        return Err(Error::Argument(reason.to_owned()));
    }
    let file = layout("attestation", profile)?;
    render(file, &terms.to_value(), terms.checks)
}

fn layout(name: &'static str, profile: Profile) -> Result<&'static FileLayout, Error> {
    profile.entry(profile.table().files, name, "file")
}

fn render(
    file: &FileLayout,
    terms: &Value<'_>,
    checks: &[Vec<String>],
) -> Result<DeliveryFile, Error> {
    require_hex(
        "job hash",
        terms.field("job_hash").as_str().unwrap_or_default(),
    )?;
    require_one_line_each(terms)?;
    let terms = terms.with([("marker", file.marker.into())]);
    let mut text = String::new();
    for line in file.lines {
        let mut write = |terms: &Value<'_>| text += &(fill_template(line.parts, terms) + "\n");
        if line.repeats {
            for (index, argv) in (0..).zip(checks) {
                write(&terms.with([("index", Value::Integer(index)), ("argv", argv.to_value())]));
            }
        } else {
            write(&terms);
        }
    }
    Ok(DeliveryFile {
        path: file.path,
        text,
    })
}

/// Refuses a term that would leave its line empty, or would start another.
fn require_one_line_each(terms: &Value<'_>) -> Result<(), Error> {
    let Value::Object(terms) = terms else {
        return Ok(());
    };
    for (name, value) in terms.iter() {
        if value
            .as_str()
            .is_some_and(|text| text.is_empty() || text.contains('\n'))
        {
            let reason = format!("{name} is {}, and not one line of text", quote(value));
            return Err(Error::Argument(reason));
        }
    }
    Ok(())
}
