//! NUT-26: a payment request as entries of a one-byte tag, a two-byte length and a value, in
//! bech32m.

use std::marker::PhantomData;
use std::ops::RangeInclusive;

use bech32::primitives::decode::CheckedHrpstring;
use bech32::{Bech32, Bech32m, Checksum, Hrp};

use crate::{PaymentRequest, SpendingCondition, Transport};

const PREFIX: Hrp = Hrp::parse_unchecked("creqb");

// The tags of a request's entries.
const ID: u8 = 1;
const AMOUNT: u8 = 2;
const UNIT: u8 = 3;
const SINGLE_USE: u8 = 4;
const MINT: u8 = 5;
const DESCRIPTION: u8 = 6;
const TRANSPORT: u8 = 7;
const LOCK: u8 = 8;

// The tags inside a transport or a lock. `DATA` is a transport's target.
const KIND: u8 = 1;
const DATA: u8 = 2;
const TAGS: u8 = 3;

// The kinds, in the order of the bytes that stand for them.
const TRANSPORTS: [&str; 2] = ["nostr", "post"];
const LOCKS: [&str; 2] = ["P2PK", "HTLC"];

/// A checksum without its limit on length, which NIP-19 and NUT-26 both lift.
struct Unlimited<C>(PhantomData<C>);

impl<C: Checksum> Checksum for Unlimited<C> {
    type MidstateRepr = C::MidstateRepr;
    type CorrectionField = C::CorrectionField;
    const ROOT_GENERATOR: C::CorrectionField = C::ROOT_GENERATOR;
    const ROOT_EXPONENTS: RangeInclusive<usize> = C::ROOT_EXPONENTS;
    const CODE_LENGTH: usize = usize::MAX;
    const CHECKSUM_LENGTH: usize = C::CHECKSUM_LENGTH;
    const GENERATOR_SH: [C::MidstateRepr; 5] = C::GENERATOR_SH;
    const TARGET_RESIDUE: C::MidstateRepr = C::TARGET_RESIDUE;
}

/// Tags and their values, in order. Nothing reads the unknown ones.
struct Entries<'a>(Vec<(u8, &'a [u8])>);

impl<'a> Entries<'a> {
    fn parse(mut data: &'a [u8]) -> Result<Self, String> {
        let mut entries = Vec::new();
        while let Some(&tag) = data.split_off_first() {
            let length = u16::from_be_bytes(exactly(take(&mut data, 2)?)?);
            entries.push((tag, take(&mut data, length.into())?));
        }
        Ok(Self(entries))
    }

    fn all(&self, wanted: u8) -> impl Iterator<Item = &'a [u8]> {
        self.0
            .iter()
            .filter(move |&&(tag, _)| tag == wanted)
            .map(|&(_, value)| value)
    }

    /// What `read` makes of the one entry with this tag, if there is one.
    fn single<T>(
        &self,
        tag: u8,
        read: impl FnOnce(&'a [u8]) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let mut values = self.all(tag);
        let first = values.next();
        match values.next() {
            Some(_) => Err(format!("entry {tag} is repeated")),
            None => first.map(read).transpose(),
        }
    }

    fn required<T>(
        &self,
        tag: u8,
        read: impl FnOnce(&'a [u8]) -> Result<T, String>,
    ) -> Result<T, String> {
        self.single(tag, read)?
            .ok_or_else(|| format!("a transport or a lock lacks entry {tag}"))
    }

    fn kind(&self, names: &[&str]) -> Result<String, String> {
        let [number] = self.required(KIND, exactly)?;
        let name = names.get(usize::from(number));
        name.map(|&name| name.to_owned())
            .ok_or_else(|| format!("kind {number} is unknown"))
    }

    /// Each tuple is strings that follow a length of one byte.
    fn tuples(&self) -> Result<Vec<Vec<String>>, String> {
        let tuple = |mut data: &[u8]| {
            let mut tuple = Vec::new();
            while let Some(&length) = data.split_off_first() {
                tuple.push(text(take(&mut data, length.into())?)?);
            }
            Ok(tuple)
        };
        self.all(TAGS).map(tuple).collect()
    }
}

fn take<'a>(data: &mut &'a [u8], length: usize) -> Result<&'a [u8], String> {
    data.split_off(..length)
        .ok_or_else(|| "an entry runs past the end".to_owned())
}

fn exactly<const N: usize>(value: &[u8]) -> Result<[u8; N], String> {
    value
        .try_into()
        .map_err(|_| format!("an entry is not {N} bytes"))
}

fn text(value: &[u8]) -> Result<String, String> {
    String::from_utf8(value.to_vec()).map_err(|_| "an entry is not UTF-8".to_owned())
}

/// The error says what is wrong.
pub fn read(creq: &str) -> Result<PaymentRequest, String> {
    let checked = CheckedHrpstring::new::<Unlimited<Bech32m>>(creq).ok();
    let Some(checked) = checked.filter(|checked| checked.hrp() == PREFIX) else {
        return Err("it is neither a creqA, nor a CREQB1 with the right checksum".to_owned());
    };
    // Bits that do not fill a last byte are padding, whatever they hold.
    let data: Vec<u8> = checked.byte_iter().collect();
    let entries = Entries::parse(&data)?;
    let unit = |value: &[u8]| {
        if value == [0] {
            Ok("sat".to_owned())
        } else {
            text(value)
        }
    };
    Ok(PaymentRequest {
        id: entries.single(ID, text)?,
        amount: entries.single(AMOUNT, exactly)?.map(u64::from_be_bytes),
        unit: entries.single(UNIT, unit)?,
        single_use: entries.single(SINGLE_USE, exactly)?.map(|[byte]| byte != 0),
        mints: entries.all(MINT).map(text).collect::<Result<_, _>>()?,
        description: entries.single(DESCRIPTION, text)?,
        transports: entries
            .all(TRANSPORT)
            .map(transport)
            .collect::<Result<_, _>>()?,
        nut10: entries.single(LOCK, lock)?,
    })
}

fn transport(data: &[u8]) -> Result<Transport, String> {
    let entries = Entries::parse(data)?;
    let kind = entries.kind(&TRANSPORTS)?;
    let mut tags = entries.tuples()?;
    let target = if kind == TRANSPORTS[0] {
        // The target is a bare key, and its relays travel as tags.
        let relay_tags = tags.extract_if(.., |tag| tag.first().is_some_and(|name| name == "r"));
        let relays: Vec<_> = relay_tags.flat_map(|tag| tag.into_iter().skip(1)).collect();
        nprofile(&entries.required(DATA, exactly)?, &relays).ok_or("a relay is too long")?
    } else {
        entries.required(DATA, text)?
    };
    Ok(Transport {
        kind,
        target,
        tags: (!tags.is_empty()).then_some(tags),
    })
}

fn lock(data: &[u8]) -> Result<SpendingCondition, String> {
    let entries = Entries::parse(data)?;
    let tags = entries.tuples()?;
    Ok(SpendingCondition {
        kind: entries.kind(&LOCKS)?,
        data: entries.required(DATA, text)?,
        tags: (!tags.is_empty()).then_some(tags),
    })
}

/// A public key and its relays as an nprofile (NIP-19). It is `None` if a relay is too long.
pub fn nprofile(pubkey: &[u8; 32], relays: &[String]) -> Option<String> {
    let mut data = vec![0];
    push_short(&mut data, pubkey)?;
    for relay in relays {
        data.push(1);
        push_short(&mut data, relay.as_bytes())?;
    }
    bech32::encode::<Unlimited<Bech32>>(Hrp::parse_unchecked("nprofile"), &data).ok()
}

/// A claim's request, in lower case. It is in sat, for one use, with one transport to a key.
pub fn write(request: &PaymentRequest, seller: &[u8; 32]) -> Option<String> {
    let mut transport = Vec::new();
    push_entry(&mut transport, KIND, &[0])?;
    push_entry(&mut transport, DATA, seller)?;
    for tag in request.transports.first()?.tags.iter().flatten() {
        let mut tuple = Vec::new();
        for text in tag {
            push_short(&mut tuple, text.as_bytes())?;
        }
        push_entry(&mut transport, TAGS, &tuple)?;
    }
    let mut data = Vec::new();
    push_entry(&mut data, ID, request.id.as_ref()?.as_bytes())?;
    push_entry(&mut data, AMOUNT, &request.amount?.to_be_bytes())?;
    push_entry(&mut data, UNIT, &[0])?;
    push_entry(&mut data, SINGLE_USE, &[1])?;
    for mint in &request.mints {
        push_entry(&mut data, MINT, mint.as_bytes())?;
    }
    push_entry(&mut data, TRANSPORT, &transport)?;
    bech32::encode::<Unlimited<Bech32m>>(PREFIX, &data).ok()
}

fn push_entry(data: &mut Vec<u8>, tag: u8, value: &[u8]) -> Option<()> {
    data.push(tag);
    data.extend(u16::try_from(value.len()).ok()?.to_be_bytes());
    data.extend(value);
    Some(())
}

/// Adds a value after a length of one byte.
fn push_short(data: &mut Vec<u8>, value: &[u8]) -> Option<()> {
    data.push(value.len().try_into().ok()?);
    data.extend(value);
    Some(())
}
