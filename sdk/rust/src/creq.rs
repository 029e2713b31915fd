//! Cashu payment requests: `creqA` (NUT-18) is read and written, and `creqB` (NUT-26) is read.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{self, GeneralPurpose, NO_PAD};

use crate::error::{printable, quote};
use crate::generated::wire::{REQUEST, REQUEST_PREFIX};
use crate::shapes::write_object;
use crate::value::{FromValue, Object, ToValue, Value};
use crate::{Error, Finding, Rule, cbor, creqb, keys};

/// Published requests may have bits to spare in their last digit.
const LENIENT_BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The constants that the schema gives a claim's request and its one transport.
static EMITTED: LazyLock<Value<'static>> = LazyLock::new(|| {
    let transports = Value::List(vec![Value::Object(Object::default())]);
    write_object(
        REQUEST,
        &Value::Object(Object::from_iter([("t", transports)])),
    )
});

/// A NUT-18 request, as a claim holds it in `creq`.
///
/// `parse` reads a `creqA` or a `creqB` (PAY-1). `to_string` writes a `creqA` as cdk does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaymentRequest {
    /// In a claim, the offer's id.
    pub id: Option<String>,
    /// The amount, in `unit`.
    pub amount: Option<u64>,
    /// The amount's unit.
    pub unit: Option<String>,
    /// Whether the request may be paid only once.
    pub single_use: Option<bool>,
    /// The URLs of the mints whose ecash the payee takes.
    pub mints: Vec<String>,
    /// Words for the payer.
    pub description: Option<String>,
    /// Where the payment may be sent, with the preferred way first.
    pub transports: Vec<Transport>,
    /// The lock that the payee asks for.
    pub nut10: Option<SpendingCondition>,
}

/// A way to send a payment to the payee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transport {
    /// `nostr` or `post`.
    pub kind: String,
    /// An nprofile, or a URL.
    pub target: String,
    /// What the transport supports.
    pub tags: Option<Vec<Vec<String>>>,
}

/// A lock on ecash (NUT-10).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpendingCondition {
    /// `P2PK` or `HTLC`.
    pub kind: String,
    /// The key or the hash.
    pub data: String,
    /// Further conditions.
    pub tags: Option<Vec<Vec<String>>>,
}

impl PaymentRequest {
    /// The request that a seller puts in its claim (PAY-2).
    ///
    /// # Errors
    ///
    /// [`Error::Argument`] if a mint has no scheme, or the seller is not a public key in hex.
    pub fn for_claim(
        offer_id: &str,
        amount: u64,
        mints: impl IntoIterator<Item: AsRef<str>>,
        seller: &str,
    ) -> Result<Self, Error> {
        keys::require_hex("seller", seller)?;
        let mints = mints.into_iter().map(|mint| normalise_mint(mint.as_ref()));
        Ok(Self {
            id: Some(offer_id.to_owned()),
            amount: Some(amount),
            unit: unit().map(str::to_owned),
            single_use: bool::from_value(EMITTED.field("s")),
            mints: mints.collect::<Result<_, _>>()?,
            transports: Vec::from_iter(Transport::to_seller(seller)),
            ..Self::default()
        })
    }

    fn from_members(members: &Value<'_>) -> Result<Self, String> {
        if !matches!(members, Value::Object(_)) {
            return Err(format!("it is {}, and not a map", quote(members)));
        }
        Ok(Self {
            id: member(members, "i")?,
            amount: member(members, "a")?,
            unit: member(members, "u")?,
            single_use: member(members, "s")?,
            mints: member(members, "m")?,
            description: member(members, "d")?,
            transports: member(members, "t")?,
            nut10: member(members, "nut10")?,
        })
    }
}

fn member<T: FromValue>(members: &Value<'_>, key: &str) -> Result<T, String> {
    let value = members.field(key);
    T::from_value(value).ok_or_else(|| format!("its key {key:?} cannot hold {}", quote(value)))
}

/// The unit of every amount in the market.
pub fn unit() -> Option<&'static str> {
    EMITTED.field("u").as_str()
}

/// The keys are in a fixed order. cdk writes most absent values as null, and leaves three out.
impl ToValue for PaymentRequest {
    fn to_value(&self) -> Value<'_> {
        let members = [
            ("i", self.id.to_value()),
            ("a", self.amount.to_value()),
            ("u", self.unit.to_value()),
            ("s", self.single_use.to_value()),
            ("m", self.mints.to_value()),
            ("d", self.description.to_value()),
            ("t", self.transports.to_value()),
            ("nut10", self.nut10.to_value()),
        ];
        let is_written = |(key, value): &(&str, Value<'_>)| {
            value.is_given() || !matches!(*key, "m" | "t" | "nut10")
        };
        Value::Object(members.into_iter().filter(is_written).collect())
    }
}

/// Both conversions, for a struct that is a map with these keys.
macro_rules! keyed {
    ($name:ident { $($field:ident: $key:literal),* }) => {
        impl ToValue for $name {
            fn to_value(&self) -> Value<'_> {
                Value::Object(Object::from_iter([$(($key, self.$field.to_value())),*]))
            }
        }

        impl FromValue for $name {
            fn from_value(value: &Value<'_>) -> Option<Self> {
                Some(Self { $($field: FromValue::from_value(value.field($key))?),* })
            }
        }
    };
}

keyed!(Transport {
    kind: "t",
    target: "a",
    tags: "g"
});
keyed!(SpendingCondition {
    kind: "k",
    data: "d",
    tags: "t"
});

impl Transport {
    /// The one transport of a seller's request: a private message to its key.
    pub(crate) fn to_seller(pubkey: &str) -> Option<Self> {
        let constants = EMITTED.field("t").items().first()?;
        Some(Self {
            kind: FromValue::from_value(constants.field("t"))?,
            target: creqb::nprofile(&keys::from_hex::<32>(pubkey)?, &[])?,
            tags: FromValue::from_value(constants.field("g"))?,
        })
    }
}

impl Display for PaymentRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoded = general_purpose::URL_SAFE.encode(cbor::write(&self.to_value()));
        write!(f, "{REQUEST_PREFIX}{encoded}")
    }
}

impl FromStr for PaymentRequest {
    type Err = Error;

    fn from_str(creq: &str) -> Result<Self, Error> {
        Ok(inspect(creq, |parsed| parsed.request)?)
    }
}

/// A request, the map that it was read from, and whether more bytes followed that map.
pub struct Parsed<'a> {
    pub request: PaymentRequest,
    pub members: &'a Value<'a>,
    pub has_trailing_bytes: bool,
}

/// Reads a request, and hands it to a function, as its map borrows from the decoded bytes.
pub fn inspect<T>(creq: &str, then: impl FnOnce(Parsed<'_>) -> T) -> Result<T, Finding> {
    let unreadable = |reason: String| {
        let problem = format!(
            "The payment request cannot be read ({})",
            printable(&reason, 200)
        );
        Finding::new(Rule::CreqFormat, problem)
    };
    let Some(digits) = creq.strip_prefix(REQUEST_PREFIX) else {
        let request = creqb::read(creq).map_err(unreadable)?;
        let copy = request.clone();
        return Ok(then(Parsed {
            request,
            members: &copy.to_value(),
            has_trailing_bytes: false,
        }));
    };
    // Published requests use either alphabet, with padding or without.
    let url_safe = |digit| match digit {
        b'+' => b'-',
        b'/' => b'_',
        other => other,
    };
    let digits: Vec<u8> = digits.trim_end_matches('=').bytes().map(url_safe).collect();
    let bytes = LENIENT_BASE64
        .decode(digits)
        .map_err(|_| unreadable("it is not base64".into()))?;
    let (members, has_trailing_bytes) =
        cbor::read(&bytes).map_err(|error| unreadable(error.to_string()))?;
    let request = PaymentRequest::from_members(&members).map_err(unreadable)?;
    Ok(then(Parsed {
        request,
        members: &members,
        has_trailing_bytes,
    }))
}

/// The URL with no trailing slash, and with its scheme and host in lower case (VAL-4).
///
/// # Errors
///
/// [`Error::Argument`] if the URL has no scheme.
pub fn normalise_mint(url: &str) -> Result<String, Error> {
    let (scheme, rest) = url.split_once("://").ok_or_else(|| {
        Error::Argument(format!(
            "a mint's URL has a scheme, and {} has none",
            quote(url)
        ))
    })?;
    let rest = rest.trim_end_matches('/');
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Ok(format!(
        "{}://{}{path}",
        scheme.to_lowercase(),
        host.to_lowercase()
    ))
}
