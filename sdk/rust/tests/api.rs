//! What the conformance vectors cannot ask: the types, the errors, and input that no request holds.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use mobee_wire::*;

const NSEC: &str = "nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5";
const NSEC_HEX: &str = "67dea2ed018072d675f5415ecfaed7d2597555e202d85b3d65ea4e58d2d92ffa";

fn key() -> SecretKey {
    NSEC.parse().unwrap()
}

fn offer() -> Offer {
    Offer {
        task: "Say hello.".into(),
        amount: u64::MAX,
        deadline: u64::MAX,
        ..Offer::default()
    }
}

fn offer_json() -> String {
    sign(offer(), &key(), Profile::default()).unwrap().to_json()
}

fn rules<T>(result: Result<T, Error>) -> Vec<Rule> {
    let error = result.err().expect("it is refused");
    error
        .findings()
        .iter()
        .map(|finding| finding.rule)
        .collect()
}

#[test]
fn an_amount_keeps_all_64_bits_in_every_writable_profile() {
    for &profile in Profile::ALL.iter().filter(|profile| profile.is_writable()) {
        let job = (profile == Profile::Maxplayer2).then(random_id);
        let offer = Offer { job, ..offer() };
        let event = sign(&offer, &key(), profile).unwrap();
        let decoded = decode(event.to_json()).unwrap().unwrap();
        assert_eq!((decoded.id, decoded.author), (event.id, event.pubkey));
        assert_eq!(
            (decoded.profile, decoded.created_at),
            (profile, event.created_at)
        );
        assert_eq!(Offer::try_from(decoded.message), Ok(offer));
    }
}

#[test]
fn an_award_does_not_convert_to_an_accept() {
    let message = Message::from(Award::default());
    assert_eq!(Accept::try_from(message.clone()), Err(message));
}

#[test]
fn a_writer_refuses_what_would_not_be_read_back() {
    let write = |offer| encode(offer, Profile::Mobee0);
    let lost = write(Offer {
        harness_model: Some("small".into()),
        ..offer()
    })
    .unwrap_err();
    assert!(
        lost.to_string()
            .contains("harness_model would not be read back"),
        "{lost}"
    );
    assert_eq!(
        rules(write(Offer::default())),
        [Rule::OfferDeadline, Rule::CanonicalForm]
    );
    assert_eq!(
        rules(write(Offer {
            task: "a".repeat(1 << 20),
            ..offer()
        })),
        [Rule::EventTooLarge]
    );
    let far_off = Writer::new(Profile::Mobee0).created_at(1 << 53);
    assert_eq!(rules(far_off.encode(offer())), [Rule::EventShape]);
}

#[test]
fn only_its_author_signs_a_message() {
    let (buyer, seller) = (SecretKey::generate(), SecretKey::generate());
    let award = Award {
        offer_id: random_id(),
        claim_id: random_id(),
        buyer: buyer.public_key(),
        seller: seller.public_key(),
        ..Award::default()
    };
    assert!(sign(&award, &buyer, Profile::default()).is_ok());
    assert_eq!(
        rules(sign(&award, &seller, Profile::default())),
        [Rule::TagAuthor]
    );
}

#[test]
fn what_a_profile_lacks_is_unsupported() {
    let errors = [
        encode(offer(), Profile::MobeeDvm).unwrap_err(),
        encode(Reject::default(), Profile::Mobee0).unwrap_err(),
        subscription(Subscription::Reviews, "", Profile::Mobee0).unwrap_err(),
        probe(MessageName::Reject, "", "", Profile::Mobee0).unwrap_err(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| matches!(error, Error::Unsupported(_))),
        "{errors:?}"
    );
}

#[test]
fn a_malformed_argument_is_an_error() {
    let terms = JobTerms {
        offer_id: "0xAB",
        task: None,
        amount: None,
    };
    let errors = [
        job_hash(&terms, Profile::Mobee0).unwrap_err(),
        job_hash(&terms, Profile::Maxplayer2).unwrap_err(),
        normalise_mint("mint.example").unwrap_err(),
        PaymentRequest::for_claim("", 1, ["https://mint.example"], "npub").unwrap_err(),
        "nothing".parse::<Profile>().unwrap_err(),
        SecretKey::from_bytes([0; 32]).unwrap_err(),
    ];
    assert!(
        errors
            .iter()
            .all(|error| matches!(error, Error::Argument(_))),
        "{errors:?}"
    );
}

/// A hash, a file or a filter that is made from a malformed term looks sound, and fails much later.
#[test]
fn a_malformed_term_is_named() {
    let (profile, id) = (Profile::Maxplayer2, &random_id());
    let job_terms = JobTerms {
        offer_id: "ab",
        task: None,
        amount: None,
    };
    let write = |job_hash, mode| {
        let terms = SentinelTerms {
            job_hash,
            mode,
            files: 1,
            bytes: 3,
        };
        sentinel(&terms, profile).err()
    };
    let payments = |pubkey| subscription(Subscription::SellerPayments, pubkey, profile).err();
    let awards = |offer_id, author| probe(MessageName::Award, offer_id, author, profile).err();
    for (term, error) in [
        ("offer_id", job_hash(&job_terms, profile).err()),
        ("job hash", write("", "contribution")),
        ("mode", write(id, "")),
        ("mode", write(id, "a\nb")),
        ("job hash", sentinel_fits("", id, "", profile).err()),
        ("offer's id", sentinel_fits("", "", id, profile).err()),
        ("public key", payments("npub1")),
        ("offer's id", awards("", id)),
        ("author", awards(id, "")),
    ] {
        let is_named = matches!(&error, Some(Error::Argument(reason)) if reason.contains(term));
        assert!(is_named, "{term}: {error:?}");
    }
}

#[test]
fn a_payment_that_is_too_long_to_read_is_not_written() {
    let proof = Proof {
        amount: 1,
        keyset_id: "00".into(),
        secret: "s".repeat(1 << 20),
        signature: format!("02{}", random_id()),
        ..Proof::default()
    };
    let payment = Payment {
        offer_id: random_id(),
        memo: None,
        mint: "https://mint.example".into(),
        proofs: vec![proof],
    };
    let written = payment.encode(Profile::default());
    assert_eq!(rules(written), [Rule::EventTooLarge]);
}

#[test]
fn a_secret_key_parses_and_is_never_shown() {
    assert_eq!(key(), NSEC_HEX.parse().unwrap());
    let damaged = NSEC_HEX[1..].parse::<SecretKey>().unwrap_err();
    assert!(!format!("{:?} {damaged}", key()).contains(&NSEC_HEX[4..12]));
}

#[test]
fn every_status_of_a_feedback_has_a_class() {
    let class = |&status| {
        Feedback {
            status,
            ..Feedback::default()
        }
        .class()
    };
    let classes: Vec<_> = FeedbackStatus::ALL.iter().map(class).collect();
    assert!(
        FeedbackClass::ALL
            .iter()
            .all(|class| classes.contains(class))
    );
}

#[test]
fn a_reader_that_does_not_verify_takes_a_forged_event() {
    let forged = offer_json().replace("hello", "world");
    assert_eq!(rules(decode(&forged)), [Rule::EventId]);
    assert!(
        Reader::new()
            .verify(false)
            .decode(&forged)
            .unwrap()
            .is_some()
    );
}

#[test]
fn a_named_profile_tries_its_own_forms_before_those_that_it_adopts() {
    let draft = Draft {
        kind: 3412,
        tags: vec![vec!["t".into(), "maxplayer".into()]],
        ..Draft::default()
    };
    let reader = Reader::new().profile(Profile::Maxplayer2);
    let verdict = reader.validate(draft.sign(&key()).to_json());
    assert_eq!(verdict.form, Some("private-follow-up"));
}

#[test]
fn hostile_json_gets_a_finding() {
    let with = |member: &str| offer_json().replacen('{', &format!("{{{member},"), 1);
    let deep = |depth| {
        with(&format!(
            r#""x":{}{}"#,
            "[".repeat(depth),
            "]".repeat(depth)
        ))
    };
    assert!(validate(deep(63)).is_valid());
    assert!(validate(with(&format!(r#""x":[1e999,-{}]"#, "9".repeat(400)))).is_valid());
    for (json, rule) in [
        (deep(64), Rule::EventTooLarge),
        ("[".repeat(1 << 20), Rule::EventTooLarge),
        (with(r#""x":"\ud800""#), Rule::EventJson),
        (with(r#""\udc00":1"#), Rule::EventJson),
        (with(r#""content":"\ud800\u0041""#), Rule::EventJson),
        (
            offer_json().replace(r#""kind":"#, r#""kind":99999999999999999999"#),
            Rule::EventShape,
        ),
    ] {
        assert_eq!(rules(decode(json)), [rule]);
    }
    assert_eq!(
        rules(decode(b"{\"content\":\"\xed\xa0\x80\"}")),
        [Rule::EventJson]
    );
}

#[test]
fn an_event_that_is_cut_or_has_any_byte_changed_is_refused() {
    let json = offer_json().into_bytes();
    for place in 0..json.len() {
        assert!(!validate(&json[..place]).is_valid());
        for byte in [0, b'"', b'\\', b'[', b'1', 0xc3, 0xff] {
            let mut damaged = json.clone();
            damaged[place] = byte;
            assert_eq!(validate(&damaged).is_valid(), damaged == json);
        }
    }
}

#[test]
fn hostile_cbor_gets_a_finding() {
    let parse = |cbor: &[u8]| format!("creqA{}", URL_SAFE.encode(cbor)).parse::<PaymentRequest>();
    let under_x = |item: &[u8]| parse(&[b"\xa1\x61x", item].concat());
    assert!(under_x(&[0x80]).is_ok());
    for item in [
        &[0x81; 500_000][..],
        &[0x9f; 500_000],
        b"\x9b\xff\xff\xff\xff\xff\xff\xff\xff",
        b"\x7b\xff\xff\xff\xff\xff\xff\xff\xff",
        b"\x5b\xff\xff\xff\xff\xff\xff\xff\xff",
        b"\x61\xff",
        b"\xc2\x41\x01",
        b"\xff",
    ] {
        assert_eq!(rules(under_x(item)), [Rule::CreqFormat]);
    }
    // A lock whose one tag is an empty list, and one whose one tag is null.
    let lock =
        |tag| parse(&[&b"\xa1\x65nut10\xa3\x61k\x60\x61d\x60\x61t\x81"[..], &[tag]].concat());
    assert!(lock(0x80).is_ok());
    assert_eq!(rules(lock(0xf6)), [Rule::CreqFormat]);
    let request = PaymentRequest::for_claim("job", 21, ["https://mint.example"], &random_id());
    let cbor = URL_SAFE.decode(&request.unwrap().to_string()[5..]).unwrap();
    assert!((0..cbor.len()).all(|length| parse(&cbor[..length]).is_err()));
}

#[test]
fn a_finding_shows_no_control_character() {
    let mut draft = encode(offer(), Profile::default()).unwrap();
    draft.tags[2][1] = format!("\u{1b}[2J\u{9b}\u{202e}{}", "é".repeat(5000));
    let shown = decode(draft.sign(&key()).to_json())
        .unwrap_err()
        .to_string();
    assert!(
        shown.len() < 500 && !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
        "{shown}"
    );
}
