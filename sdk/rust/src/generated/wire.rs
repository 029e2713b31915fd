// Written by `make generate` from schemas/. Do not edit.

use super::types::{FeedbackClass, MessageName, Profile, Rule, Subscription};
use crate::error::Severity;
use crate::tables::*;

pub static NAMESPACE_TAG: &str = "t";

pub static VERSION_TAG: &str = "v";

pub static VERSIONS_TAG: &str = "protocol_versions";

pub static JOB_TAG: &str = "e";

pub static SEVERITIES: &[Severity] = &[
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Note,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Warning,
    Severity::Warning,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Warning,
    Severity::Error,
    Severity::Error,
    Severity::Warning,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
    Severity::Error,
];

pub static VALUE_CLASSES: &[(&str, &str, FeedbackClass)] = &[
    ("status", "error", FeedbackClass::Failure),
    ("status", "refusal", FeedbackClass::Refusal),
    ("status", "claim_released", FeedbackClass::Refusal),
    ("status", "progress", FeedbackClass::Progress),
    ("reason_code", "below_rate", FeedbackClass::Refusal),
    ("reason_code", "unsupported_version", FeedbackClass::Refusal),
    ("reason_code", "mint_incompatible", FeedbackClass::Refusal),
    ("reason_code", "at_capacity", FeedbackClass::Refusal),
    ("reason_code", "capability_missing", FeedbackClass::Refusal),
    ("reason_code", "session_expired", FeedbackClass::Refusal),
    ("reason_code", "turn_too_large", FeedbackClass::Refusal),
    ("reason_code", "execution_failed", FeedbackClass::Failure),
    ("reason_code", "delivery_failed", FeedbackClass::Failure),
    ("reason_code", "no_sentinel", FeedbackClass::Failure),
];

pub static ENVELOPE: Envelope = Envelope {
    id: &EVENT_ID_VALUE,
    pubkey: &PUBKEY_VALUE,
    sig: &SIGNATURE_VALUE,
    created_at: 0..=9007199254740991,
    kind: 0..=65535,
};

pub static REQUEST_PREFIX: &str = "creqA";

pub static REQUEST: &ObjectShape = &PAYMENT_REQUEST_OBJECT;

pub static PROFILES: &[&ProfileTable] = &[
    &MOBEE_0_PROFILE,
    &MAXPLAYER_1_PROFILE,
    &MAXPLAYER_2_PROFILE,
    &MOBEE_0_LEGACY_PROFILE,
    &MOBEE_DVM_PROFILE,
];

#[cfg(test)]
pub static PATTERNS: &[&Pattern] = &[
    &PATTERN_0,
    &PATTERN_1,
    &PATTERN_2,
    &PATTERN_3,
    &PATTERN_4,
    &PATTERN_5,
    &PATTERN_6,
    &PATTERN_7,
    &PATTERN_8,
    &PATTERN_9,
    &PATTERN_10,
    &PATTERN_11,
    &PATTERN_12,
    &PATTERN_13,
    &PATTERN_14,
    &PATTERN_15,
    &PATTERN_16,
    &PATTERN_17,
    &PATTERN_18,
    &PATTERN_19,
    &PATTERN_20,
    &PATTERN_21,
    &PATTERN_22,
    &PATTERN_23,
    &PATTERN_24,
    &PATTERN_25,
    &PATTERN_26,
    &PATTERN_27,
    &PATTERN_28,
    &PATTERN_29,
    &PATTERN_30,
    &PATTERN_31,
    &PATTERN_32,
    &PATTERN_33,
    &PATTERN_34,
    &PATTERN_35,
    &PATTERN_36,
    &PATTERN_37,
    &PATTERN_38,
    &PATTERN_39,
    &PATTERN_40,
    &PATTERN_41,
    &PATTERN_42,
    &PATTERN_43,
];

pub fn forms_of_kind(kind: u16) -> List<&'static Form> {
    match kind {
        3400 => KIND_3400,
        3401 => KIND_3401,
        3402 => KIND_3402,
        3403 => KIND_3403,
        3404 => KIND_3404,
        3405 => KIND_3405,
        3406 => KIND_3406,
        3407 => KIND_3407,
        3408 => KIND_3408,
        3409 => KIND_3409,
        3410 => KIND_3410,
        3411 => KIND_3411,
        3412 => KIND_3412,
        5109 => KIND_5109,
        6109 => KIND_6109,
        7000 => KIND_7000,
        30340 => KIND_30340,
        30341 => KIND_30341,
        30342 => KIND_30342,
        30343 => KIND_30343,
        30344 => KIND_30344,
        _ => &[],
    }
}

pub const SLOTS: usize = 83;

pub fn slot(name: &str) -> Option<usize> {
    match name {
        "i" => Some(0),
        "output" => Some(1),
        "amount" => Some(2),
        "param" => Some(3),
        "p" => Some(4),
        "delivery" => Some(5),
        "repo" => Some(6),
        "branch" => Some(7),
        "job-class" => Some(8),
        "target-repo" => Some(9),
        "base" => Some(10),
        "accepts" => Some(11),
        "t" => Some(12),
        "v" => Some(13),
        "status" => Some(14),
        "e" => Some(15),
        "creq" => Some(16),
        "mobee_agent" => Some(17),
        "commit" => Some(18),
        "job-hash" => Some(19),
        "sig" => Some(20),
        "harness" => Some(21),
        "usage_transport" => Some(22),
        "metadata_trust" => Some(23),
        "wall_time" => Some(24),
        "model" => Some(25),
        "tokens" => Some(26),
        "cost" => Some(27),
        "reason_code" => Some(28),
        "mint" => Some(29),
        "creq-hash" => Some(30),
        "delivery_integrity_hash" => Some(31),
        "delivery_kind" => Some(32),
        "d" => Some(33),
        "accepting" => Some(34),
        "queue_depth" => Some(35),
        "rate" => Some(36),
        "protocol_versions" => Some(37),
        "reason_detail" => Some(38),
        "payment" => Some(39),
        "agents" => Some(40),
        "harness_family" => Some(41),
        "capabilities" => Some(42),
        "harness_model" => Some(43),
        "session" => Some(44),
        "turn_status" => Some(45),
        "context" => Some(46),
        "in_flight" => Some(47),
        "accepted_mints" => Some(48),
        "takes_payment" => Some(49),
        "admits_pool" => Some(50),
        "admits_targeted" => Some(51),
        "slots" => Some(52),
        "free_slots" => Some(53),
        "serving" => Some(54),
        "harness_variant" => Some(55),
        "hardware" => Some(56),
        "turn" => Some(57),
        "classifier" => Some(58),
        "request_nonce" => Some(59),
        "g" => Some(60),
        "w" => Some(61),
        "u" => Some(62),
        "x" => Some(63),
        "expiration" => Some(64),
        "name" => Some(65),
        "tasks" => Some(66),
        "a" => Some(67),
        "title" => Some(68),
        "starts" => Some(69),
        "ends" => Some(70),
        "budget" => Some(71),
        "update" => Some(72),
        "result" => Some(73),
        "since" => Some(74),
        "minutes" => Some(75),
        "decision" => Some(76),
        "job" => Some(77),
        "visibility" => Some(78),
        "discovery" => Some(79),
        "content-id" => Some(80),
        "content-commitment" => Some(81),
        "award" => Some(82),
        _ => None,
    }
}

static PATTERN_0: Pattern = Pattern::Hex(64);

static EVENT_ID_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "an event id of 64 lower-case hex digits",
        choices: None,
        length: 64..=64,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_0],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PUBKEY_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a public key of 64 lower-case hex digits",
        choices: None,
        length: 64..=64,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_0],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PATTERN_1: Pattern = Pattern::Hex(128);

static SIGNATURE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a signature of 128 lower-case hex digits",
        choices: None,
        length: 128..=128,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_1],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PATTERN_2: Pattern = Pattern::regex("^(?:[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?|nostr://npub1[02-9ac-hj-np-z]{58})$");

static PATTERN_3: Pattern = Pattern::regex(r"[\x00-\x20\x7f\\]");

static PRIVATE_MINT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
        choices: None,
        length: 0..=2048,
        max_bytes: 2048,
        patterns: &[&PATTERN_2],
        forbidden: &[&PATTERN_3],
        format: Some(Format::Mint),
    },
    writer: None,
};

static NAME_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text that is not empty",
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REQUEST_TRANSPORT_OBJECT: ObjectShape = ObjectShape {
    class: None,
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "t",
            field: "t",
            shape: Shape::Constant(r#""nostr""#),
            required: true,
            always: false,
        },
        Property {
            key: "a",
            field: "a",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "g",
            field: "g",
            shape: Shape::Constant(r#"[["n","17"]]"#),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static PAYMENT_REQUEST_OBJECT: ObjectShape = ObjectShape {
    class: None,
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "i",
            field: "i",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "a",
            field: "a",
            shape: Shape::Integer(0..=18446744073709551615),
            required: true,
            always: false,
        },
        Property {
            key: "u",
            field: "u",
            shape: Shape::Constant(r#""sat""#),
            required: true,
            always: false,
        },
        Property {
            key: "s",
            field: "s",
            shape: Shape::Constant("true"),
            required: true,
            always: false,
        },
        Property {
            key: "m",
            field: "m",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Text(&PRIVATE_MINT_VALUE),
                count: 1..=32,
                ascending: false,
            }),
            required: true,
            always: false,
        },
        Property { key: "d", field: "d", shape: Shape::Null, required: false, always: true },
        Property {
            key: "t",
            field: "t",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Object(&REQUEST_TRANSPORT_OBJECT),
                count: 1..=1,
                ascending: false,
            }),
            required: true,
            always: false,
        },
        Property {
            key: "nut10",
            field: "nut10",
            shape: Shape::Null,
            required: false,
            always: false,
        },
    ],
    cases: &[],
};

static OFFER_CLASS: Class = Class {
    name: "Offer",
    fields: &[
        "task",
        "output",
        "amount",
        "deadline",
        "agent",
        "seller",
        "delivery",
        "contribution",
        "harness_family",
        "harness_model",
        "capabilities",
        "checks_env",
        "accepts_delivery",
        "free",
        "job",
        "mint",
    ],
    defaults: &[
        ("output", Constant::Text("text/plain")),
        ("capabilities", Constant::EmptyList),
        ("accepts_delivery", Constant::EmptyList),
        ("free", Constant::Boolean(false)),
    ],
};

static PATTERN_4: Pattern = Pattern::regex(r"[^\t-\r \x85\xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]");

static TEXT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: "text that is not blank",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_4],
        forbidden: &[],
        format: None,
    }),
};

static TASK_RULE: TagRule = TagRule {
    form: r#"["i", <task>]"#,
    selector: Selector {
        form: r#"["i"]"#,
        name: "i",
        slot: 0,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("i") },
        Element { value: Some(&TEXT_VALUE), field: Some("task"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["task"],
    author_optional: false,
};

static OUTPUT_RULE: TagRule = TagRule {
    form: r#"["output", <output>]"#,
    selector: Selector {
        form: r#"["output"]"#,
        name: "output",
        slot: 1,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("output") },
        Element { value: Some(&TEXT_VALUE), field: Some("output"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["output"],
    author_optional: false,
};

static PATTERN_5: Pattern = Pattern::regex("^(?:0|[1-9][0-9]{0,18}|1[0-7][0-9]{18}|18[0-3][0-9]{17}|184[0-3][0-9]{16}|1844[0-5][0-9]{15}|18446[0-6][0-9]{14}|184467[0-3][0-9]{13}|1844674[0-3][0-9]{12}|184467440[0-6][0-9]{10}|1844674407[0-2][0-9]{9}|18446744073[0-6][0-9]{8}|1844674407370[0-8][0-9]{6}|18446744073709[0-4][0-9]{5}|184467440737095[0-4][0-9]{4}|18446744073709550[0-9]{3}|18446744073709551[0-5][0-9]{2}|1844674407370955160[0-9]|1844674407370955161[0-5])$");

static PATTERN_6: Pattern = Pattern::regex("[^0-9]");

static U64_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 0 to 18446744073709551615, with no sign, padding or fraction",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_5],
        forbidden: &[&PATTERN_6],
        format: None,
    },
    writer: None,
};

static AMOUNT_RULE: TagRule = TagRule {
    form: r#"["amount", <amount>, "sat"]"#,
    selector: Selector {
        form: r#"["amount"]"#,
        name: "amount",
        slot: 2,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("amount") },
        Element { value: Some(&U64_VALUE), field: Some("amount"), filler: None },
        Element { value: None, field: None, filler: Some("sat") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["amount"],
    author_optional: false,
};

static DEADLINE_RULE: TagRule = TagRule {
    form: r#"["param", "deadline", <deadline>]"#,
    selector: Selector {
        form: r#"["param", "deadline"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "deadline")],
        min_items: 2,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("deadline") },
        Element { value: Some(&U64_VALUE), field: Some("deadline"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["deadline"],
    author_optional: false,
};

static PATTERN_7: Pattern = Pattern::regex(r"[A-Z]|^[\t-\r \x85\xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]|[\t-\r \x85\xa0\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}]$|^any$");

static AGENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#"a trimmed, lower-case agent name other than "any""#,
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_7],
        format: None,
    }),
};

static AGENT_RULE: TagRule = TagRule {
    form: r#"["param", "agent", <agent>]"#,
    selector: Selector {
        form: r#"["param", "agent"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "agent")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("agent") },
        Element { value: Some(&AGENT_VALUE), field: Some("agent"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["agent"],
    author_optional: false,
};

static SELLER_RULE: TagRule = TagRule {
    form: r#"["p", <seller>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("seller"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["seller"],
    author_optional: false,
};

static DELIVERY_GIT_RULE: TagRule = TagRule {
    form: r#"["delivery", "git"]"#,
    selector: Selector {
        form: r#"["delivery"]"#,
        name: "delivery",
        slot: 5,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery") },
        Element { value: None, field: None, filler: Some("git") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static REPO_URL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a repository URL that is not empty",
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REPO_RULE: TagRule = TagRule {
    form: r#"["repo", <repo>]"#,
    selector: Selector {
        form: r#"["repo"]"#,
        name: "repo",
        slot: 6,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("repo") },
        Element { value: Some(&REPO_URL_VALUE), field: Some("repo"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["repo"],
    author_optional: false,
};

static PATTERN_8: Pattern = Pattern::regex(r"^-|[\x00-\x1f\x7f]");

static BRANCH_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"a branch name that is not empty, has no leading "-" and no control character"#,
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_8],
        format: None,
    },
    writer: None,
};

static BRANCH_RULE: TagRule = TagRule {
    form: r#"["branch", <branch>]"#,
    selector: Selector {
        form: r#"["branch"]"#,
        name: "branch",
        slot: 7,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("branch") },
        Element { value: Some(&BRANCH_VALUE), field: Some("branch"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["branch"],
    author_optional: false,
};

static GIT_TARGET_CLASS: Class = Class {
    name: "GitTarget",
    fields: &["repo", "branch"],
    defaults: &[],
};

static GIT_TARGET_GROUP: Group = Group {
    name: "git-target",
    parts: &[
        TagPart { rule: &DELIVERY_GIT_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &REPO_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &BRANCH_RULE, write: Write::Always, lenient: false },
    ],
    fields: &["delivery"],
    class: Some(&GIT_TARGET_CLASS),
    at_most: None,
};

static JOB_CLASS_RULE: TagRule = TagRule {
    form: r#"["job-class", "contribution"]"#,
    selector: Selector {
        form: r#"["job-class"]"#,
        name: "job-class",
        slot: 8,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("job-class") },
        Element { value: None, field: None, filler: Some("contribution") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static TARGET_REPO_RULE: TagRule = TagRule {
    form: r#"["target-repo", <owner>, <clone_url>]"#,
    selector: Selector {
        form: r#"["target-repo"]"#,
        name: "target-repo",
        slot: 9,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("target-repo") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("owner"), filler: None },
        Element { value: Some(&REPO_URL_VALUE), field: Some("clone_url"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["owner", "clone_url"],
    author_optional: false,
};

static PATTERN_9: Pattern = Pattern::Hex(40);

static GIT_SHA1_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a git object id of 40 lower-case hex digits",
        choices: None,
        length: 40..=40,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_9],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static BASE_RULE: TagRule = TagRule {
    form: r#"["base", <base_branch>, <base_oid>]"#,
    selector: Selector {
        form: r#"["base"]"#,
        name: "base",
        slot: 10,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("base") },
        Element { value: Some(&BRANCH_VALUE), field: Some("base_branch"), filler: None },
        Element { value: Some(&GIT_SHA1_VALUE), field: Some("base_oid"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["base_branch", "base_oid"],
    author_optional: false,
};

static ACCEPTS_RULE: TagRule = TagRule {
    form: r#"["accepts", <accepts>…]"#,
    selector: Selector {
        form: r#"["accepts"]"#,
        name: "accepts",
        slot: 11,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("accepts") }],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("accepts"), filler: None }),
    contains: Some("fork"),
    fills: Fills::Elements,
    fields: &["accepts"],
    author_optional: false,
};

static CONTRIBUTION_CLASS: Class = Class {
    name: "Contribution",
    fields: &["owner", "clone_url", "base_branch", "base_oid", "accepts"],
    defaults: &[("accepts", Constant::EmptyList)],
};

static CONTRIBUTION_GROUP: Group = Group {
    name: "contribution",
    parts: &[
        TagPart { rule: &JOB_CLASS_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &TARGET_REPO_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &BASE_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &ACCEPTS_RULE, write: Write::Always, lenient: false },
    ],
    fields: &["contribution"],
    class: Some(&CONTRIBUTION_CLASS),
    at_most: None,
};

static OFFER_LAYOUT: Layout = Layout {
    class: &OFFER_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &TASK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DEADLINE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SELLER_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Group { group: &GIT_TARGET_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &TASK_RULE,
        &OUTPUT_RULE,
        &AMOUNT_RULE,
        &DEADLINE_RULE,
        &AGENT_RULE,
        &SELLER_RULE,
        &DELIVERY_GIT_RULE,
        &REPO_RULE,
        &BRANCH_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_0_NAMESPACE_RULE: TagRule = TagRule {
    form: r#"["t", "mobee"]"#,
    selector: Selector {
        form: r#"["t", "mobee"]"#,
        name: "t",
        slot: 12,
        constants: &[(1, "mobee")],
        min_items: 2,
        without: &[],
    },
    count: 1..=usize::MAX,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("t") },
        Element { value: None, field: None, filler: Some("mobee") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MOBEE_0_VERSION_RULE: TagRule = TagRule {
    form: r#"["v", "0"]"#,
    selector: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("v") },
        Element { value: None, field: None, filler: Some("0") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static AFTER_DEADLINE_CHECK: Check = Check {
    test: Test::After,
    rule: Rule::OfferDeadline,
    problem: "The offer had expired when it was written",
    field: "deadline",
    others: &["created_at"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MOBEE_0_OFFER_FORM: Form = Form {
    key: "offer",
    name: MessageName::Offer,
    profile: Profile::Mobee0,
    kind: 3401,
    shares_kind: false,
    author: "buyer",
    layout: &OFFER_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AFTER_DEADLINE_CHECK],
    carries: None,
};

static CLAIM_CLASS: Class = Class {
    name: "Claim",
    fields: &[
        "offer_id",
        "buyer",
        "seller",
        "creq",
        "agents",
        "free",
        "harness_families",
        "capabilities",
        "harness_models",
        "session",
        "job",
        "content_id",
        "content_commitment",
        "private",
    ],
    defaults: &[
        ("agents", Constant::EmptyList),
        ("free", Constant::Boolean(false)),
        ("harness_families", Constant::EmptyList),
        ("capabilities", Constant::EmptyList),
        ("harness_models", Constant::EmptyList),
        ("session", Constant::Boolean(false)),
        ("private", Constant::Boolean(false)),
    ],
};

static STATUS_PROCESSING_RULE: TagRule = TagRule {
    form: r#"["status", "processing"]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: None, field: None, filler: Some("processing") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static ANY_TEXT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static OFFER_ANY_RULE: TagRule = TagRule {
    form: r#"["e", <offer_id>, "", "root"]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("offer_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("root") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["offer_id"],
    author_optional: false,
};

static PARTIES_RULE: TagRule = TagRule {
    form: r#"["p", <pubkey>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 2..=2,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: None, filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Parties,
    fields: &["buyer", "seller"],
    author_optional: false,
};

static PATTERN_10: Pattern = Pattern::regex("^(?:creqA|creqb1|CREQB1)");

static PAYMENT_REQUEST_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a payment request that starts with creqA or CREQB1",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_10],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static CREQ_RULE: TagRule = TagRule {
    form: r#"["creq", <creq>]"#,
    selector: Selector {
        form: r#"["creq"]"#,
        name: "creq",
        slot: 16,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("creq") },
        Element { value: Some(&PAYMENT_REQUEST_VALUE), field: Some("creq"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["creq"],
    author_optional: false,
};

static MOBEE_AGENT_RULE: TagRule = TagRule {
    form: r#"["mobee_agent", <agents>…]"#,
    selector: Selector {
        form: r#"["mobee_agent"]"#,
        name: "mobee_agent",
        slot: 17,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("mobee_agent") }],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("agents"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["agents"],
    author_optional: false,
};

static CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ANY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &MOBEE_AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[&STATUS_PROCESSING_RULE, &OFFER_ANY_RULE, &PARTIES_RULE, &CREQ_RULE, &MOBEE_AGENT_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static AUTHOR_SELLER_CHECK: Check = Check {
    test: Test::Author,
    rule: Rule::TagAuthor,
    problem: "The seller writes this message, but neither party is its author",
    field: "seller",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static REQUEST_CREQ_CHECK: Check = Check {
    test: Test::Request,
    rule: Rule::CreqFormat,
    problem: "The payment request cannot be read",
    field: "creq",
    others: &["offer_id"],
    when: &[Condition { field: "creq", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MOBEE_0_CLAIM_FORM: Form = Form {
    key: "claim",
    name: MessageName::Claim,
    profile: Profile::Mobee0,
    kind: 3402,
    shares_kind: false,
    author: "seller",
    layout: &CLAIM_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &REQUEST_CREQ_CHECK],
    carries: None,
};

static AWARD_CLASS: Class = Class {
    name: "Award",
    fields: &["offer_id", "claim_id", "buyer", "seller", "job", "private"],
    defaults: &[("private", Constant::Boolean(false))],
};

static STATUS_ACCEPTED_RULE: TagRule = TagRule {
    form: r#"["status", "accepted"]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: None, field: None, filler: Some("accepted") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static OFFER_ROOT_RULE: TagRule = TagRule {
    form: r#"["e", <offer_id>, "", "root"]"#,
    selector: Selector {
        form: r#"["e", …, …, "root"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "root")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("offer_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("root") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["offer_id"],
    author_optional: false,
};

static CLAIM_RULE: TagRule = TagRule {
    form: r#"["e", <claim_id>]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[
            Selector {
                form: r#"["e", …, …, "root"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "root")],
                min_items: 4,
                without: &[],
            },
        ],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("claim_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["claim_id"],
    author_optional: false,
};

static AWARD_LAYOUT: Layout = Layout {
    class: &AWARD_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&STATUS_ACCEPTED_RULE, &OFFER_ROOT_RULE, &CLAIM_RULE, &PARTIES_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static AUTHOR_BUYER_CHECK: Check = Check {
    test: Test::Author,
    rule: Rule::TagAuthor,
    problem: "The buyer writes this message, but neither party is its author",
    field: "buyer",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MOBEE_0_AWARD_FORM: Form = Form {
    key: "award",
    name: MessageName::Award,
    profile: Profile::Mobee0,
    kind: 3405,
    shares_kind: false,
    author: "buyer",
    layout: &AWARD_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static RESULT_CLASS: Class = Class {
    name: "Result",
    fields: &[
        "offer_id",
        "buyer",
        "output",
        "commit",
        "repo",
        "branch",
        "amount",
        "job_hash",
        "seller_sig",
        "execution",
        "contribution",
        "contribution_sig",
        "delivery",
        "follow_up_id",
        "turn_status",
        "context_reset",
        "creq",
        "answer",
        "job",
        "award_id",
        "content_id",
        "content_commitment",
        "envelope",
        "usage",
        "private",
    ],
    defaults: &[
        ("output", Constant::Text("text/plain")),
        ("delivery", Constant::Text("git")),
        ("context_reset", Constant::Boolean(false)),
        ("private", Constant::Boolean(false)),
    ],
};

static BUYER_RULE: TagRule = TagRule {
    form: r#"["p", <buyer>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("buyer"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["buyer"],
    author_optional: false,
};

static PATTERN_11: Pattern = Pattern::regex("^(?:[0-9a-f]{40}|[0-9a-f]{64})$");

static PATTERN_12: Pattern = Pattern::regex("[^0-9a-f]");

static COMMIT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "40 or 64 lower-case hex digits",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_11],
        forbidden: &[&PATTERN_12],
        format: None,
    },
    writer: Some(Constraint {
        expected: "a git object id of 40 lower-case hex digits",
        choices: None,
        length: 40..=40,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_9],
        forbidden: &[],
        format: None,
    }),
};

static COMMIT_RULE: TagRule = TagRule {
    form: r#"["commit", <commit>]"#,
    selector: Selector {
        form: r#"["commit"]"#,
        name: "commit",
        slot: 18,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("commit") },
        Element { value: Some(&COMMIT_VALUE), field: Some("commit"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["commit"],
    author_optional: false,
};

static SHA256_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a SHA-256 digest of 64 lower-case hex digits",
        choices: None,
        length: 64..=64,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_0],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static JOB_HASH_RULE: TagRule = TagRule {
    form: r#"["job-hash", <job_hash>]"#,
    selector: Selector {
        form: r#"["job-hash"]"#,
        name: "job-hash",
        slot: 19,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("job-hash") },
        Element { value: Some(&SHA256_VALUE), field: Some("job_hash"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["job_hash"],
    author_optional: false,
};

static SIG_SELLER_RULE: TagRule = TagRule {
    form: r#"["sig", "seller", <seller_sig>]"#,
    selector: Selector {
        form: r#"["sig", "seller"]"#,
        name: "sig",
        slot: 20,
        constants: &[(1, "seller")],
        min_items: 2,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("sig") },
        Element { value: None, field: None, filler: Some("seller") },
        Element { value: Some(&SIGNATURE_VALUE), field: Some("seller_sig"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["seller_sig"],
    author_optional: false,
};

static HARNESS_RULE: TagRule = TagRule {
    form: r#"["harness", <harness>]"#,
    selector: Selector {
        form: r#"["harness"]"#,
        name: "harness",
        slot: 21,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("harness") },
        Element { value: Some(&NAME_VALUE), field: Some("harness"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["harness"],
    author_optional: false,
};

static USAGE_TRANSPORT_RULE: TagRule = TagRule {
    form: r#"["usage_transport", <usage_transport>]"#,
    selector: Selector {
        form: r#"["usage_transport"]"#,
        name: "usage_transport",
        slot: 22,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("usage_transport") },
        Element { value: Some(&NAME_VALUE), field: Some("usage_transport"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["usage_transport"],
    author_optional: false,
};

static METADATA_TRUST_RULE: TagRule = TagRule {
    form: r#"["metadata_trust", "seller-claimed"]"#,
    selector: Selector {
        form: r#"["metadata_trust"]"#,
        name: "metadata_trust",
        slot: 23,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("metadata_trust") },
        Element { value: None, field: None, filler: Some("seller-claimed") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static WALL_TIME_RULE: TagRule = TagRule {
    form: r#"["wall_time", <wall_time_ms>, "ms"]"#,
    selector: Selector {
        form: r#"["wall_time"]"#,
        name: "wall_time",
        slot: 24,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("wall_time") },
        Element { value: Some(&U64_VALUE), field: Some("wall_time_ms"), filler: None },
        Element { value: None, field: None, filler: Some("ms") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["wall_time_ms"],
    author_optional: false,
};

static MODEL_RULE: TagRule = TagRule {
    form: r#"["model", <model>]"#,
    selector: Selector {
        form: r#"["model"]"#,
        name: "model",
        slot: 25,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("model") },
        Element { value: Some(&NAME_VALUE), field: Some("model"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["model"],
    author_optional: false,
};

static TOKENS_TOTAL_RULE: TagRule = TagRule {
    form: r#"["tokens", <total_tokens>, "total"]"#,
    selector: Selector {
        form: r#"["tokens", …, "total"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "total")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("total_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("total") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["total_tokens"],
    author_optional: false,
};

static TOKENS_INPUT_RULE: TagRule = TagRule {
    form: r#"["tokens", <input_tokens>, "input"]"#,
    selector: Selector {
        form: r#"["tokens", …, "input"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "input")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("input_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("input") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["input_tokens"],
    author_optional: false,
};

static TOKENS_OUTPUT_RULE: TagRule = TagRule {
    form: r#"["tokens", <output_tokens>, "output"]"#,
    selector: Selector {
        form: r#"["tokens", …, "output"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "output")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("output_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("output") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["output_tokens"],
    author_optional: false,
};

static TOKENS_REASONING_RULE: TagRule = TagRule {
    form: r#"["tokens", <reasoning_tokens>, "reasoning"]"#,
    selector: Selector {
        form: r#"["tokens", …, "reasoning"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "reasoning")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("reasoning_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("reasoning") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reasoning_tokens"],
    author_optional: false,
};

static TOKENS_CACHE_READ_RULE: TagRule = TagRule {
    form: r#"["tokens", <cache_read_tokens>, "cache_read"]"#,
    selector: Selector {
        form: r#"["tokens", …, "cache_read"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "cache_read")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("cache_read_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("cache_read") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["cache_read_tokens"],
    author_optional: false,
};

static TOKENS_CACHE_WRITE_RULE: TagRule = TagRule {
    form: r#"["tokens", <cache_write_tokens>, "cache_write"]"#,
    selector: Selector {
        form: r#"["tokens", …, "cache_write"]"#,
        name: "tokens",
        slot: 26,
        constants: &[(2, "cache_write")],
        min_items: 3,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("tokens") },
        Element { value: Some(&U64_VALUE), field: Some("cache_write_tokens"), filler: None },
        Element { value: None, field: None, filler: Some("cache_write") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["cache_write_tokens"],
    author_optional: false,
};

static PATTERN_13: Pattern = Pattern::regex("^(?:0|[1-9][0-9]*)(?:[.][0-9]+)?$");

static PATTERN_14: Pattern = Pattern::regex("[^0-9.]");

static DECIMAL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a decimal such as 0.25, with no sign or exponent",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_13],
        forbidden: &[&PATTERN_14],
        format: None,
    },
    writer: None,
};

static COST_BASIS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""harness-reported-usd" or "harness-reported-notional""#,
        choices: Some(&["harness-reported-usd", "harness-reported-notional"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static COST_RULE: TagRule = TagRule {
    form: r#"["cost", <cost_usd>, "usd", <cost_basis>]"#,
    selector: Selector {
        form: r#"["cost"]"#,
        name: "cost",
        slot: 27,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("cost") },
        Element { value: Some(&DECIMAL_VALUE), field: Some("cost_usd"), filler: None },
        Element { value: None, field: None, filler: Some("usd") },
        Element { value: Some(&COST_BASIS_VALUE), field: Some("cost_basis"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["cost_usd", "cost_basis"],
    author_optional: false,
};

static EXECUTION_CLASS: Class = Class {
    name: "Execution",
    fields: &[
        "harness",
        "usage_transport",
        "wall_time_ms",
        "model",
        "total_tokens",
        "input_tokens",
        "output_tokens",
        "reasoning_tokens",
        "cache_read_tokens",
        "cache_write_tokens",
        "cost_usd",
        "cost_basis",
    ],
    defaults: &[],
};

static EXECUTION_GROUP: Group = Group {
    name: "execution",
    parts: &[
        TagPart { rule: &HARNESS_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &USAGE_TRANSPORT_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &METADATA_TRUST_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &WALL_TIME_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &MODEL_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_TOTAL_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_INPUT_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_OUTPUT_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_REASONING_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_CACHE_READ_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_CACHE_WRITE_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &COST_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["execution"],
    class: Some(&EXECUTION_CLASS),
    at_most: None,
};

static SIG_CONTRIBUTION_RULE: TagRule = TagRule {
    form: r#"["sig", "seller-contribution", <contribution_sig>]"#,
    selector: Selector {
        form: r#"["sig", "seller-contribution"]"#,
        name: "sig",
        slot: 20,
        constants: &[(1, "seller-contribution")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("sig") },
        Element { value: None, field: None, filler: Some("seller-contribution") },
        Element { value: Some(&SIGNATURE_VALUE), field: Some("contribution_sig"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["contribution_sig"],
    author_optional: false,
};

static SIGNED_CONTRIBUTION_DEPENDENCY: Dependency = Dependency {
    description: "A result that echoes a contribution signs it, and no other result does",
    when: Selector {
        form: r#"["job-class"]"#,
        name: "job-class",
        slot: 8,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["sig", "seller-contribution"]"#,
                name: "sig",
                slot: 20,
                constants: &[(1, "seller-contribution")],
                min_items: 2,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["sig", "seller-contribution"]"#,
                name: "sig",
                slot: 20,
                constants: &[(1, "seller-contribution")],
                min_items: 2,
                without: &[],
            },
            present: false,
        },
    ],
};

static RESULT_LAYOUT: Layout = Layout {
    class: &RESULT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_GIT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &COMMIT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &REPO_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &BRANCH_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &EXECUTION_GROUP, write: Write::Given, lenient: false },
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &SIG_CONTRIBUTION_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    tags: &[
        &OFFER_ROOT_RULE,
        &BUYER_RULE,
        &DELIVERY_GIT_RULE,
        &OUTPUT_RULE,
        &COMMIT_RULE,
        &REPO_RULE,
        &BRANCH_RULE,
        &AMOUNT_RULE,
        &JOB_HASH_RULE,
        &SIG_SELLER_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
        &SIG_CONTRIBUTION_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&SIGNED_CONTRIBUTION_DEPENDENCY],
    content: Some(Content {
        value: &ANY_TEXT_VALUE,
        field: None,
        template: &[
            Piece::Text("delivery commit "),
            Piece::Term { name: "commit", optional: false },
        ],
    }),
    closed: false,
    flag: None,
};

static SIGNATURE_CONTRIBUTION_SIG_CHECK: Check = Check {
    test: Test::Signature,
    rule: Rule::ContributionSignature,
    problem: "The contribution signature does not fit the result's own tags",
    field: "contribution_sig",
    others: &["author"],
    when: &[
        Condition { field: "contribution", values: &[] },
        Condition { field: "contribution_sig", values: &[] },
        Condition { field: "commit", values: &[] },
        Condition { field: "repo", values: &[] },
        Condition { field: "branch", values: &[] },
    ],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: Some("contribution"),
    terms: &[
        ("offer_id", "offer_id"),
        ("seller", "author"),
        ("owner", "contribution.owner"),
        ("clone_url", "contribution.clone_url"),
        ("base_oid", "contribution.base_oid"),
        ("repo", "repo"),
        ("branch", "branch"),
        ("commit", "commit"),
    ],
    writers: false,
};

static ONLY_CONTRIBUTION_ACCEPTS_CHECK: Check = Check {
    test: Test::Only,
    rule: Rule::CanonicalForm,
    problem: "The result echoes other forms of delivery than a fork",
    field: "contribution.accepts",
    others: &[],
    when: &[],
    unless: &[],
    choices: &["fork"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: true,
};

static SUM_EXECUTION_TOTAL_TOKENS_CHECK: Check = Check {
    test: Test::Sum,
    rule: Rule::ExecutionTotal,
    problem: "The total is not the sum of the input, output and reasoning counts",
    field: "execution.total_tokens",
    others: &["execution.input_tokens", "execution.output_tokens", "execution.reasoning_tokens"],
    when: &[
        Condition { field: "execution.total_tokens", values: &[] },
        Condition { field: "execution.input_tokens", values: &[] },
        Condition { field: "execution.output_tokens", values: &[] },
    ],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MOBEE_0_RESULT_FORM: Form = Form {
    key: "result",
    name: MessageName::Result,
    profile: Profile::Mobee0,
    kind: 3403,
    shares_kind: false,
    author: "seller",
    layout: &RESULT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SIGNATURE_CONTRIBUTION_SIG_CHECK,
        &ONLY_CONTRIBUTION_ACCEPTS_CHECK,
        &SUM_EXECUTION_TOTAL_TOKENS_CHECK,
    ],
    carries: None,
};

static ACCEPT_CLASS: Class = Class {
    name: "Accept",
    fields: &["offer_id", "claim_id", "buyer", "seller", "result_id", "job", "private"],
    defaults: &[("private", Constant::Boolean(false))],
};

static ACCEPT_LAYOUT: Layout = Layout {
    class: &ACCEPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&STATUS_ACCEPTED_RULE, &OFFER_ROOT_RULE, &CLAIM_RULE, &PARTIES_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_0_ACCEPT_FORM: Form = Form {
    key: "accept",
    name: MessageName::Accept,
    profile: Profile::Mobee0,
    kind: 3406,
    shares_kind: false,
    author: "buyer",
    layout: &ACCEPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static FEEDBACK_CLASS: Class = Class {
    name: "Feedback",
    fields: &[
        "status",
        "offer_id",
        "buyer",
        "seller",
        "reason_code",
        "content",
        "reason_detail",
        "follow_up_id",
        "job",
        "award_id",
        "content_id",
        "content_commitment",
        "private",
    ],
    defaults: &[
        ("status", Constant::Text("error")),
        ("content", Constant::Text("")),
        ("private", Constant::Boolean(false)),
    ],
};

static FEEDBACK_STATUS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""error" or "refusal" or "claim_released" or "progress""#,
        choices: Some(&["error", "refusal", "claim_released", "progress"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#""error""#,
        choices: Some(&["error"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    }),
};

static STATUS_FEEDBACK_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&FEEDBACK_STATUS_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static FEEDBACK_CODE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a reason code that is not empty",
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static FEEDBACK_CODE_RULE: TagRule = TagRule {
    form: r#"["reason_code", <reason_code>]"#,
    selector: Selector {
        form: r#"["reason_code"]"#,
        name: "reason_code",
        slot: 28,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("reason_code") },
        Element { value: Some(&FEEDBACK_CODE_VALUE), field: Some("reason_code"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reason_code"],
    author_optional: false,
};

static FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_FEEDBACK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ANY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FEEDBACK_CODE_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&STATUS_FEEDBACK_RULE, &OFFER_ANY_RULE, &PARTIES_RULE, &FEEDBACK_CODE_RULE],
    expected: &[&FEEDBACK_CODE_RULE],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MOBEE_0_FEEDBACK_FORM: Form = Form {
    key: "feedback",
    name: MessageName::Feedback,
    profile: Profile::Mobee0,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &FEEDBACK_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK],
    carries: None,
};

static RECEIPT_CLASS: Class = Class {
    name: "Receipt",
    fields: &[
        "job_hash",
        "amount",
        "offer_id",
        "result_id",
        "buyer",
        "seller",
        "mint",
        "seller_sig",
        "buyer_sig",
        "creq_hash",
        "delivery_hash",
        "delivery_kind",
        "execution",
        "job",
        "usage",
        "private",
    ],
    defaults: &[("private", Constant::Boolean(false))],
};

static RESULT_RULE: TagRule = TagRule {
    form: r#"["e", <result_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("result_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["result_id"],
    author_optional: false,
};

static PATTERN_15: Pattern = Pattern::regex("^[^A-Z/]+://[^A-Z/]+(?:/|$)");

static PATTERN_16: Pattern = Pattern::regex("/$");

static PATTERN_17: Pattern = Pattern::regex("://");

static NORMAL_MINT_URL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a mint URL, such as https://mint.example",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_17],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#"a mint URL with its scheme and host in lower case and no trailing "/""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_15],
        forbidden: &[&PATTERN_16],
        format: None,
    }),
};

static MINT_RULE: TagRule = TagRule {
    form: r#"["mint", <mint>]"#,
    selector: Selector {
        form: r#"["mint"]"#,
        name: "mint",
        slot: 29,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("mint") },
        Element { value: Some(&NORMAL_MINT_URL_VALUE), field: Some("mint"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["mint"],
    author_optional: false,
};

static SIG_BUYER_RULE: TagRule = TagRule {
    form: r#"["sig", "buyer", <buyer_sig>]"#,
    selector: Selector {
        form: r#"["sig", "buyer"]"#,
        name: "sig",
        slot: 20,
        constants: &[(1, "buyer")],
        min_items: 2,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("sig") },
        Element { value: None, field: None, filler: Some("buyer") },
        Element { value: Some(&SIGNATURE_VALUE), field: Some("buyer_sig"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["buyer_sig"],
    author_optional: false,
};

static CREQ_HASH_RULE: TagRule = TagRule {
    form: r#"["creq-hash", <creq_hash>]"#,
    selector: Selector {
        form: r#"["creq-hash"]"#,
        name: "creq-hash",
        slot: 30,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("creq-hash") },
        Element { value: Some(&SHA256_VALUE), field: Some("creq_hash"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["creq_hash"],
    author_optional: false,
};

static DELIVERY_COMMIT_RULE: TagRule = TagRule {
    form: r#"["delivery_integrity_hash", <delivery_hash>]"#,
    selector: Selector {
        form: r#"["delivery_integrity_hash"]"#,
        name: "delivery_integrity_hash",
        slot: 31,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery_integrity_hash") },
        Element { value: Some(&COMMIT_VALUE), field: Some("delivery_hash"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["delivery_hash"],
    author_optional: false,
};

static DELIVERY_KIND_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""fork""#,
        choices: Some(&["fork"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DELIVERY_KIND_FORK_RULE: TagRule = TagRule {
    form: r#"["delivery_kind", <delivery_kind>]"#,
    selector: Selector {
        form: r#"["delivery_kind"]"#,
        name: "delivery_kind",
        slot: 32,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery_kind") },
        Element { value: Some(&DELIVERY_KIND_VALUE), field: Some("delivery_kind"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["delivery_kind"],
    author_optional: false,
};

static PAID_COMMIT_GROUP: Group = Group {
    name: "paid-commit",
    parts: &[
        TagPart { rule: &DELIVERY_COMMIT_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &DELIVERY_KIND_FORK_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["delivery_hash", "delivery_kind"],
    class: None,
    at_most: None,
};

static RECEIPT_LAYOUT: Layout = Layout {
    class: &RECEIPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CREQ_HASH_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &PAID_COMMIT_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &EXECUTION_GROUP, write: Write::Never, lenient: false },
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    tags: &[
        &JOB_HASH_RULE,
        &AMOUNT_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &PARTIES_RULE,
        &MINT_RULE,
        &SIG_SELLER_RULE,
        &SIG_BUYER_RULE,
        &CREQ_HASH_RULE,
        &DELIVERY_COMMIT_RULE,
        &DELIVERY_KIND_FORK_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
    ],
    expected: &[&CREQ_HASH_RULE, &DELIVERY_COMMIT_RULE, &DELIVERY_KIND_FORK_RULE],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static PRESENT_DELIVERY_HASH_CHECK: Check = Check {
    test: Test::Present,
    rule: Rule::ReceiptUnverifiable,
    problem: "The receipt names no delivery, so its co-signatures cannot be checked alone",
    field: "delivery_hash",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SIGNATURE_SELLER_SIG_CHECK: Check = Check {
    test: Test::Signature,
    rule: Rule::ReceiptCosignature,
    problem: "The seller's co-signature does not fit the receipt's own tags",
    field: "seller_sig",
    others: &["seller"],
    when: &[Condition { field: "delivery_hash", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: Some("receipt"),
    terms: &[
        ("job_hash", "job_hash"),
        ("offer_id", "offer_id"),
        ("amount", "amount"),
        ("buyer", "buyer"),
        ("seller", "seller"),
        ("delivery_hash", "delivery_hash"),
        ("delivery_kind", "delivery_kind"),
        ("creq_hash", "creq_hash"),
    ],
    writers: false,
};

static SIGNATURE_BUYER_SIG_CHECK: Check = Check {
    test: Test::Signature,
    rule: Rule::ReceiptCosignature,
    problem: "The buyer's co-signature does not fit the receipt's own tags",
    field: "buyer_sig",
    others: &["buyer"],
    when: &[Condition { field: "delivery_hash", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: Some("receipt"),
    terms: &[
        ("job_hash", "job_hash"),
        ("offer_id", "offer_id"),
        ("amount", "amount"),
        ("buyer", "buyer"),
        ("seller", "seller"),
        ("delivery_hash", "delivery_hash"),
        ("delivery_kind", "delivery_kind"),
        ("creq_hash", "creq_hash"),
    ],
    writers: false,
};

static MOBEE_0_RECEIPT_FORM: Form = Form {
    key: "receipt",
    name: MessageName::Receipt,
    profile: Profile::Mobee0,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &RECEIPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_CHECK,
        &SIGNATURE_BUYER_SIG_CHECK,
    ],
    carries: None,
};

static HEARTBEAT_CLASS: Class = Class {
    name: "Heartbeat",
    fields: &[
        "accepting",
        "queue_depth",
        "rate",
        "agents",
        "in_flight",
        "accepted_mints",
        "takes_free",
        "admits_pool",
        "admits_targeted",
        "slots",
        "free_slots",
        "serving",
        "not_serving",
        "harness_families",
        "capabilities",
        "harness_models",
        "harness_variant",
        "hardware",
    ],
    defaults: &[
        ("agents", Constant::EmptyList),
        ("accepted_mints", Constant::EmptyList),
        ("takes_free", Constant::Boolean(false)),
        ("not_serving", Constant::Boolean(false)),
        ("harness_families", Constant::EmptyList),
        ("capabilities", Constant::EmptyList),
        ("harness_models", Constant::EmptyList),
    ],
};

static MOBEE_0_ADDRESS_RULE: TagRule = TagRule {
    form: r#"["d", "mobee-seller"]"#,
    selector: Selector {
        form: r#"["d"]"#,
        name: "d",
        slot: 33,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("d") },
        Element { value: None, field: None, filler: Some("mobee-seller") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static YES_NO_VALUE: Grammar = Grammar {
    meaning: Meaning::Boolean,
    reader: Constraint {
        expected: r#""y" or "n""#,
        choices: Some(&["y", "n"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static ACCEPTING_RULE: TagRule = TagRule {
    form: r#"["accepting", <accepting>]"#,
    selector: Selector {
        form: r#"["accepting"]"#,
        name: "accepting",
        slot: 34,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("accepting") },
        Element { value: Some(&YES_NO_VALUE), field: Some("accepting"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["accepting"],
    author_optional: false,
};

static PATTERN_18: Pattern = Pattern::regex("^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729[0-5])$");

static U32_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 0 to 4294967295, with no sign, padding or fraction",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_18],
        forbidden: &[&PATTERN_6],
        format: None,
    },
    writer: None,
};

static QUEUE_DEPTH_RULE: TagRule = TagRule {
    form: r#"["queue_depth", <queue_depth>]"#,
    selector: Selector {
        form: r#"["queue_depth"]"#,
        name: "queue_depth",
        slot: 35,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("queue_depth") },
        Element { value: Some(&U32_VALUE), field: Some("queue_depth"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["queue_depth"],
    author_optional: false,
};

static RATE_RULE: TagRule = TagRule {
    form: r#"["rate", <rate>]"#,
    selector: Selector {
        form: r#"["rate"]"#,
        name: "rate",
        slot: 36,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("rate") },
        Element { value: Some(&U64_VALUE), field: Some("rate"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["rate"],
    author_optional: false,
};

static HEARTBEAT_LAYOUT: Layout = Layout {
    class: &HEARTBEAT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &MOBEE_0_ADDRESS_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Never },
        Part::Tag(TagPart { rule: &ACCEPTING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &QUEUE_DEPTH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RATE_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Versions, write: Write::Always },
        Part::Tag(TagPart { rule: &MOBEE_AGENT_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &MOBEE_0_ADDRESS_RULE,
        &ACCEPTING_RULE,
        &QUEUE_DEPTH_RULE,
        &RATE_RULE,
        &MOBEE_AGENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_0_OPTIONAL_VERSION_RULE: TagRule = TagRule {
    form: r#"["v", "0"]"#,
    selector: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("v") },
        Element { value: None, field: None, filler: Some("0") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MOBEE_0_VERSIONS_RULE: TagRule = TagRule {
    form: r#"["protocol_versions", "0"]"#,
    selector: Selector {
        form: r#"["protocol_versions"]"#,
        name: "protocol_versions",
        slot: 37,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("protocol_versions") },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("0") },
    ],
    tail: None,
    contains: Some("0"),
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MOBEE_0_HEARTBEAT_FORM: Form = Form {
    key: "heartbeat",
    name: MessageName::Heartbeat,
    profile: Profile::Mobee0,
    kind: 30340,
    shares_kind: false,
    author: "seller",
    layout: &HEARTBEAT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_OPTIONAL_VERSION_RULE, &MOBEE_0_VERSIONS_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static PATTERN_19: Pattern = Pattern::regex("^(?:[0-9a-f]{2})+$");

static KEYSET_ID_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a keyset id in lower-case hex",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_19],
        forbidden: &[&PATTERN_12],
        format: None,
    },
    writer: None,
};

static PATTERN_20: Pattern = Pattern::regex("^0[23][0-9a-f]{64}$");

static CURVE_POINT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a compressed point of 66 lower-case hex digits",
        choices: None,
        length: 66..=66,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_20],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static HEX32_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "64 lower-case hex digits",
        choices: None,
        length: 64..=64,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_0],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DLEQ_CLASS: Class = Class { name: "Dleq", fields: &["e", "s", "r"], defaults: &[] };

static DLEQ_OBJECT: ObjectShape = ObjectShape {
    class: Some(&DLEQ_CLASS),
    closed: false,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "e",
            field: "e",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "s",
            field: "s",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "r",
            field: "r",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static PROOF_CLASS: Class = Class {
    name: "Proof",
    fields: &["amount", "keyset_id", "secret", "signature", "witness", "dleq", "p2pk_e"],
    defaults: &[],
};

static PROOF_OBJECT: ObjectShape = ObjectShape {
    class: Some(&PROOF_CLASS),
    closed: false,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "amount",
            field: "amount",
            shape: Shape::Integer(1..=18446744073709551615),
            required: true,
            always: false,
        },
        Property {
            key: "id",
            field: "keyset_id",
            shape: Shape::Text(&KEYSET_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "secret",
            field: "secret",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "C",
            field: "signature",
            shape: Shape::Text(&CURVE_POINT_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "witness",
            field: "witness",
            shape: Shape::Choice {
                options: &[Shape::Text(&ANY_TEXT_VALUE), Shape::Null],
                exclusive: false,
            },
            required: false,
            always: false,
        },
        Property {
            key: "dleq",
            field: "dleq",
            shape: Shape::Choice {
                options: &[Shape::Object(&DLEQ_OBJECT), Shape::Null],
                exclusive: false,
            },
            required: false,
            always: false,
        },
        Property {
            key: "p2pk_e",
            field: "p2pk_e",
            shape: Shape::Choice {
                options: &[Shape::Text(&CURVE_POINT_VALUE), Shape::Null],
                exclusive: false,
            },
            required: false,
            always: false,
        },
    ],
    cases: &[],
};

static PAYMENT_CLASS: Class = Class {
    name: "Payment",
    fields: &["offer_id", "memo", "mint", "proofs"],
    defaults: &[("proofs", Constant::EmptyList)],
};

static PAYMENT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&PAYMENT_CLASS),
    closed: false,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "id",
            field: "offer_id",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "memo",
            field: "memo",
            shape: Shape::Choice {
                options: &[Shape::Text(&ANY_TEXT_VALUE), Shape::Null],
                exclusive: false,
            },
            required: false,
            always: true,
        },
        Property {
            key: "mint",
            field: "mint",
            shape: Shape::Text(&NORMAL_MINT_URL_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "unit",
            field: "unit",
            shape: Shape::Constant(r#""sat""#),
            required: true,
            always: false,
        },
        Property {
            key: "proofs",
            field: "proofs",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Object(&PROOF_OBJECT),
                count: 1..=usize::MAX,
                ascending: false,
            }),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static MOBEE_0_PROFILE: ProfileTable = ProfileTable {
    namespace: "mobee",
    version: "0",
    writable: true,
    superseded: false,
    kinds: &[
        (MessageName::Offer, 3401),
        (MessageName::Claim, 3402),
        (MessageName::Award, 3405),
        (MessageName::Result, 3403),
        (MessageName::Accept, 3406),
        (MessageName::Feedback, 3404),
        (MessageName::Receipt, 3400),
        (MessageName::Heartbeat, 30340),
    ],
    borrowed_kinds: &[
        ("profile", 0),
        ("seal", 13),
        ("rumor", 14),
        ("gift-wrap", 1059),
        ("dm-relays", 10050),
        ("relay-auth", 22242),
        ("http-auth", 27235),
        ("repository", 30617),
        ("handler", 31990),
    ],
    forms: &[
        &MOBEE_0_OFFER_FORM,
        &MOBEE_0_CLAIM_FORM,
        &MOBEE_0_AWARD_FORM,
        &MOBEE_0_RESULT_FORM,
        &MOBEE_0_ACCEPT_FORM,
        &MOBEE_0_FEEDBACK_FORM,
        &MOBEE_0_RECEIPT_FORM,
        &MOBEE_0_HEARTBEAT_FORM,
    ],
    filters: &[
        (
            Subscription::Tagged,
            FilterLayout {
                kinds: &[3400, 3401, 3402, 3403, 3404, 3405, 3406, 30340],
                tag: Some("t"),
                addressed: false,
            },
        ),
        (Subscription::Untagged, FilterLayout { kinds: &[31990], tag: None, addressed: false }),
        (
            Subscription::SellerOffers,
            FilterLayout { kinds: &[3401], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerDecisions,
            FilterLayout { kinds: &[3405, 3406], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerPayments,
            FilterLayout { kinds: &[1059], tag: Some("p"), addressed: true },
        ),
        (
            Subscription::BuyerUpdates,
            FilterLayout { kinds: &[3402, 3403, 3404], tag: Some("t"), addressed: false },
        ),
    ],
    preimages: &[
        (
            "job",
            Preimage {
                encoding: Encoding::Text,
                parts: &[
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "task", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "amount", optional: false },
                ],
                hex_terms: &[],
            },
        ),
        (
            "receipt",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/receipt-preimage"),
                    Piece::Term { name: "job_hash", optional: false },
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "amount", optional: false },
                    Piece::Text("sat"),
                    Piece::Term { name: "buyer", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "delivery_hash", optional: false },
                    Piece::Term { name: "delivery_kind", optional: false },
                    Piece::Text("none"),
                    Piece::Term { name: "creq_hash", optional: true },
                ],
                hex_terms: &[],
            },
        ),
        (
            "contribution",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/contribution-tuple"),
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "owner", optional: false },
                    Piece::Term { name: "clone_url", optional: false },
                    Piece::Term { name: "base_oid", optional: false },
                    Piece::Term { name: "repo", optional: false },
                    Piece::Term { name: "branch", optional: false },
                    Piece::Term { name: "commit", optional: false },
                ],
                hex_terms: &[],
            },
        ),
    ],
    files: &[
        (
            "sentinel",
            FileLayout {
                path: "MOBEE_EXECUTION_SENTINEL",
                marker: "maxplayer-execution-sentinel/v1",
                earlier_markers: &["mobee-execution-sentinel/v1"],
                lines: &[
                    Line {
                        parts: &[
                            Piece::Term { name: "marker", optional: false },
                            Piece::Text(" job-hash="),
                            Piece::Term { name: "job_hash", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("mode: "),
                            Piece::Term { name: "mode", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("files: "),
                            Piece::Term { name: "files", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("bytes: "),
                            Piece::Term { name: "bytes", optional: false },
                        ],
                        repeats: false,
                    },
                ],
            },
        ),
    ],
    payloads: &[("payment", &PAYMENT_OBJECT)],
};

static UNMARKED_CLAIM_RULE: TagRule = TagRule {
    form: r#"["e", <claim_id>]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[
            Selector {
                form: r#"["e", …, …, "reply"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "reply")],
                min_items: 4,
                without: &[],
            },
            Selector {
                form: r#"["e", …, …, "root"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "root")],
                min_items: 4,
                without: &[],
            },
        ],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("claim_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["claim_id"],
    author_optional: false,
};

static TURN_ACCEPT_LAYOUT: Layout = Layout {
    class: &ACCEPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &UNMARKED_CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[
        &STATUS_ACCEPTED_RULE,
        &OFFER_ROOT_RULE,
        &UNMARKED_CLAIM_RULE,
        &PARTIES_RULE,
        &RESULT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_1_NAMESPACE_RULE: TagRule = TagRule {
    form: r#"["t", "maxplayer"]"#,
    selector: Selector {
        form: r#"["t", "maxplayer"]"#,
        name: "t",
        slot: 12,
        constants: &[(1, "maxplayer")],
        min_items: 2,
        without: &[],
    },
    count: 1..=usize::MAX,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("t") },
        Element { value: None, field: None, filler: Some("maxplayer") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_1_VERSION_RULE: TagRule = TagRule {
    form: r#"["v", "1"]"#,
    selector: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("v") },
        Element { value: None, field: None, filler: Some("1") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_1_TURN_ACCEPT_FORM: Form = Form {
    key: "turn-accept",
    name: MessageName::Accept,
    profile: Profile::Maxplayer1,
    kind: 3406,
    shares_kind: false,
    author: "buyer",
    layout: &TURN_ACCEPT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[
        Selector {
            form: r#"["e", …, …, "reply"]"#,
            name: "e",
            slot: 15,
            constants: &[(3, "reply")],
            min_items: 4,
            without: &[],
        },
        Selector {
            form: r#"["e"]"#,
            name: "e",
            slot: 15,
            constants: &[],
            min_items: 1,
            without: &[
                Selector {
                    form: r#"["e", …, …, "reply"]"#,
                    name: "e",
                    slot: 15,
                    constants: &[(3, "reply")],
                    min_items: 4,
                    without: &[],
                },
                Selector {
                    form: r#"["e", …, …, "root"]"#,
                    name: "e",
                    slot: 15,
                    constants: &[(3, "root")],
                    min_items: 4,
                    without: &[],
                },
            ],
        },
    ],
    without: &[],
    chosen_by: Some("result_id"),
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static LATER_FEEDBACK_STATUS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""error" or "refusal" or "claim_released" or "progress""#,
        choices: Some(&["error", "refusal", "claim_released", "progress"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#""error" or "refusal""#,
        choices: Some(&["error", "refusal"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    }),
};

static STATUS_LATER_FEEDBACK_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&LATER_FEEDBACK_STATUS_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static FOLLOW_UP_RULE: TagRule = TagRule {
    form: r#"["e", <follow_up_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("follow_up_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["follow_up_id"],
    author_optional: false,
};

static FEEDBACK_DETAIL_RULE: TagRule = TagRule {
    form: r#"["reason_detail", <reason_detail>]"#,
    selector: Selector {
        form: r#"["reason_detail"]"#,
        name: "reason_detail",
        slot: 38,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("reason_detail") },
        Element { value: Some(&NAME_VALUE), field: Some("reason_detail"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reason_detail"],
    author_optional: false,
};

static TURN_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart {
            rule: &STATUS_LATER_FEEDBACK_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FEEDBACK_CODE_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &FEEDBACK_DETAIL_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &STATUS_LATER_FEEDBACK_RULE,
        &OFFER_ROOT_RULE,
        &PARTIES_RULE,
        &FEEDBACK_CODE_RULE,
        &FOLLOW_UP_RULE,
        &FEEDBACK_DETAIL_RULE,
    ],
    expected: &[&FEEDBACK_CODE_RULE],
    movable: &[&FOLLOW_UP_RULE],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static ONE_OF_STATUS_CHECK: Check = Check {
    test: Test::OneOf,
    rule: Rule::CanonicalForm,
    problem: "Writers send another status with this reason code",
    field: "status",
    others: &[],
    when: &[],
    unless: &[
        Condition {
            field: "reason_code",
            values: &[
                Constant::Text("capability_missing"),
                Constant::Text("session_expired"),
                Constant::Text("turn_too_large"),
            ],
        },
    ],
    choices: &["error"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: true,
};

static MAXPLAYER_1_TURN_FEEDBACK_FORM: Form = Form {
    key: "turn-feedback",
    name: MessageName::Feedback,
    profile: Profile::Maxplayer1,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &TURN_FEEDBACK_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[
        Selector {
            form: r#"["e", …, …, "reply"]"#,
            name: "e",
            slot: 15,
            constants: &[(3, "reply")],
            min_items: 4,
            without: &[],
        },
        Selector {
            form: r#"["e", …, …, "root"]"#,
            name: "e",
            slot: 15,
            constants: &[(3, "root")],
            min_items: 4,
            without: &[],
        },
    ],
    without: &[],
    chosen_by: Some("follow_up_id"),
    checks: &[&AUTHOR_SELLER_CHECK, &ONE_OF_STATUS_CHECK],
    carries: None,
};

static ASKED_FAMILY_RULE: TagRule = TagRule {
    form: r#"["param", "harness_family", <harness_family>]"#,
    selector: Selector {
        form: r#"["param", "harness_family"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "harness_family")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("harness_family") },
        Element { value: Some(&NAME_VALUE), field: Some("harness_family"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_family"],
    author_optional: false,
};

static ASKED_MODEL_RULE: TagRule = TagRule {
    form: r#"["param", "harness_model", <harness_model>]"#,
    selector: Selector {
        form: r#"["param", "harness_model"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "harness_model")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("harness_model") },
        Element { value: Some(&NAME_VALUE), field: Some("harness_model"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_model"],
    author_optional: false,
};

static ASKED_CAPABILITIES_RULE: TagRule = TagRule {
    form: r#"["param", "capability", <capabilities>…]"#,
    selector: Selector {
        form: r#"["param", "capability"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "capability")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("capability") },
    ],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("capabilities"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["capabilities"],
    author_optional: false,
};

static CHECKS_ENV_RULE: TagRule = TagRule {
    form: r#"["param", "checks-env", <checks_env>]"#,
    selector: Selector {
        form: r#"["param", "checks-env"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "checks-env")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("checks-env") },
        Element { value: Some(&NAME_VALUE), field: Some("checks_env"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["checks_env"],
    author_optional: false,
};

static ACCEPTS_DELIVERY_RULE: TagRule = TagRule {
    form: r#"["param", "accepts-delivery", <accepts_delivery>…]"#,
    selector: Selector {
        form: r#"["param", "accepts-delivery"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "accepts-delivery")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("accepts-delivery") },
    ],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("accepts_delivery"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["accepts_delivery"],
    author_optional: false,
};

static FREE_OFFER_RULE: TagRule = TagRule {
    form: r#"["param", "payment", "none"]"#,
    selector: Selector {
        form: r#"["param", "payment"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "payment")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("payment") },
        Element { value: None, field: None, filler: Some("none") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["free"],
    author_optional: false,
};

static FREE_OFFER_DEPENDENCY: Dependency = Dependency {
    description: "A free job's amount is 0",
    when: Selector {
        form: r#"["param", "payment"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "payment")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["amount", "0"]"#,
                name: "amount",
                slot: 2,
                constants: &[(1, "0")],
                min_items: 2,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static MODEL_NEEDS_AGENT_DEPENDENCY: Dependency = Dependency {
    description: "An offer that asks for a model names the agent too",
    when: Selector {
        form: r#"["param", "harness_model"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "harness_model")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["param", "agent"]"#,
                name: "param",
                slot: 3,
                constants: &[(1, "agent")],
                min_items: 2,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static MAXPLAYER_1_OFFER_LAYOUT: Layout = Layout {
    class: &OFFER_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &TASK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DEADLINE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_MODEL_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CHECKS_ENV_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ACCEPTS_DELIVERY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_OFFER_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SELLER_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Group { group: &GIT_TARGET_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    tags: &[
        &TASK_RULE,
        &OUTPUT_RULE,
        &AMOUNT_RULE,
        &DEADLINE_RULE,
        &AGENT_RULE,
        &ASKED_FAMILY_RULE,
        &ASKED_MODEL_RULE,
        &ASKED_CAPABILITIES_RULE,
        &CHECKS_ENV_RULE,
        &ACCEPTS_DELIVERY_RULE,
        &FREE_OFFER_RULE,
        &SELLER_RULE,
        &DELIVERY_GIT_RULE,
        &REPO_RULE,
        &BRANCH_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
    ],
    expected: &[],
    movable: &[&ASKED_FAMILY_RULE, &ASKED_MODEL_RULE, &CHECKS_ENV_RULE],
    dependencies: &[&FREE_OFFER_DEPENDENCY, &MODEL_NEEDS_AGENT_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static ONE_OF_HARNESS_FAMILY_CHECK: Check = Check {
    test: Test::OneOf,
    rule: Rule::TagConflict,
    problem: "The offer asks for the agent claude, which is of another family",
    field: "harness_family",
    others: &[],
    when: &[Condition { field: "agent", values: &[Constant::Text("claude")] }],
    unless: &[],
    choices: &["claude-code"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static ONE_OF_HARNESS_FAMILY_2_CHECK: Check = Check {
    test: Test::OneOf,
    rule: Rule::TagConflict,
    problem: "The offer asks for the agent codex, which is of another family",
    field: "harness_family",
    others: &[],
    when: &[Condition { field: "agent", values: &[Constant::Text("codex")] }],
    unless: &[],
    choices: &["codex"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static ONE_OF_HARNESS_FAMILY_3_CHECK: Check = Check {
    test: Test::OneOf,
    rule: Rule::TagConflict,
    problem: "The offer asks for the agent cursor, which is of another family",
    field: "harness_family",
    others: &[],
    when: &[Condition { field: "agent", values: &[Constant::Text("cursor")] }],
    unless: &[],
    choices: &["cursor"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_OFFER_FORM: Form = Form {
    key: "offer",
    name: MessageName::Offer,
    profile: Profile::Maxplayer1,
    kind: 3401,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_1_OFFER_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AFTER_DEADLINE_CHECK,
        &ONE_OF_HARNESS_FAMILY_CHECK,
        &ONE_OF_HARNESS_FAMILY_2_CHECK,
        &ONE_OF_HARNESS_FAMILY_3_CHECK,
    ],
    carries: None,
};

static OPTIONAL_CREQ_RULE: TagRule = TagRule {
    form: r#"["creq", <creq>]"#,
    selector: Selector {
        form: r#"["creq"]"#,
        name: "creq",
        slot: 16,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("creq") },
        Element { value: Some(&PAYMENT_REQUEST_VALUE), field: Some("creq"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["creq"],
    author_optional: false,
};

static FREE_CLAIM_RULE: TagRule = TagRule {
    form: r#"["payment", "none"]"#,
    selector: Selector {
        form: r#"["payment"]"#,
        name: "payment",
        slot: 39,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("payment") },
        Element { value: None, field: None, filler: Some("none") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["free"],
    author_optional: false,
};

static AGENTS_RULE: TagRule = TagRule {
    form: r#"["agents", <agents>…]"#,
    selector: Selector {
        form: r#"["agents"]"#,
        name: "agents",
        slot: 40,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("agents") }],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("agents"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["agents"],
    author_optional: false,
};

static HARNESS_FAMILY_RULE: TagRule = TagRule {
    form: r#"["harness_family", <harness_families>…]"#,
    selector: Selector {
        form: r#"["harness_family"]"#,
        name: "harness_family",
        slot: 41,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("harness_family") }],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("harness_families"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_families"],
    author_optional: false,
};

static CAPABILITIES_RULE: TagRule = TagRule {
    form: r#"["capabilities", <capabilities>…]"#,
    selector: Selector {
        form: r#"["capabilities"]"#,
        name: "capabilities",
        slot: 42,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("capabilities") }],
    tail: Some(Element { value: Some(&NAME_VALUE), field: Some("capabilities"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["capabilities"],
    author_optional: false,
};

static HARNESS_MODEL_RULE: TagRule = TagRule {
    form: r#"["harness_model", <family>, <model>]"#,
    selector: Selector {
        form: r#"["harness_model"]"#,
        name: "harness_model",
        slot: 43,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=usize::MAX,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("harness_model") },
        Element { value: Some(&NAME_VALUE), field: Some("family"), filler: None },
        Element { value: Some(&NAME_VALUE), field: Some("model"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::List,
    fields: &["harness_models"],
    author_optional: false,
};

static SESSION_RULE: TagRule = TagRule {
    form: r#"["session", "1"]"#,
    selector: Selector {
        form: r#"["session"]"#,
        name: "session",
        slot: 44,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("session") },
        Element { value: None, field: None, filler: Some("1") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["session"],
    author_optional: false,
};

static PAID_OR_FREE_DEPENDENCY: Dependency = Dependency {
    description: "A claim either asks for payment or says that it is free",
    when: Selector {
        form: r#"["payment"]"#,
        name: "payment",
        slot: 39,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["creq"]"#,
                name: "creq",
                slot: 16,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["creq"]"#,
                name: "creq",
                slot: 16,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
};

static MAXPLAYER_1_CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ANY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_CLAIM_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AGENTS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &MOBEE_AGENT_RULE, write: Write::Never, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_MODEL_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SESSION_RULE, write: Write::Given, lenient: true }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 6, 5, 7, 8, 9, 10, 11, 12],
    tags: &[
        &STATUS_PROCESSING_RULE,
        &OFFER_ANY_RULE,
        &PARTIES_RULE,
        &OPTIONAL_CREQ_RULE,
        &FREE_CLAIM_RULE,
        &AGENTS_RULE,
        &MOBEE_AGENT_RULE,
        &HARNESS_FAMILY_RULE,
        &CAPABILITIES_RULE,
        &HARNESS_MODEL_RULE,
        &SESSION_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&PAID_OR_FREE_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_1_CLAIM_FORM: Form = Form {
    key: "claim",
    name: MessageName::Claim,
    profile: Profile::Maxplayer1,
    kind: 3402,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_1_CLAIM_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &REQUEST_CREQ_CHECK],
    carries: None,
};

static MAXPLAYER_1_AWARD_FORM: Form = Form {
    key: "award",
    name: MessageName::Award,
    profile: Profile::Maxplayer1,
    kind: 3405,
    shares_kind: false,
    author: "buyer",
    layout: &AWARD_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static DELIVERY_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""git" or "inline""#,
        choices: Some(&["git", "inline"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DELIVERY_RULE: TagRule = TagRule {
    form: r#"["delivery", <delivery>]"#,
    selector: Selector {
        form: r#"["delivery"]"#,
        name: "delivery",
        slot: 5,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery") },
        Element { value: Some(&DELIVERY_VALUE), field: Some("delivery"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["delivery"],
    author_optional: false,
};

static OPTIONAL_COMMIT_RULE: TagRule = TagRule {
    form: r#"["commit", <commit>]"#,
    selector: Selector {
        form: r#"["commit"]"#,
        name: "commit",
        slot: 18,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("commit") },
        Element { value: Some(&COMMIT_VALUE), field: Some("commit"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["commit"],
    author_optional: false,
};

static OPTIONAL_REPO_RULE: TagRule = TagRule {
    form: r#"["repo", <repo>]"#,
    selector: Selector {
        form: r#"["repo"]"#,
        name: "repo",
        slot: 6,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("repo") },
        Element { value: Some(&REPO_URL_VALUE), field: Some("repo"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["repo"],
    author_optional: false,
};

static OPTIONAL_BRANCH_RULE: TagRule = TagRule {
    form: r#"["branch", <branch>]"#,
    selector: Selector {
        form: r#"["branch"]"#,
        name: "branch",
        slot: 7,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("branch") },
        Element { value: Some(&BRANCH_VALUE), field: Some("branch"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["branch"],
    author_optional: false,
};

static OPTIONAL_FOLLOW_UP_RULE: TagRule = TagRule {
    form: r#"["e", <follow_up_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 0..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("follow_up_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["follow_up_id"],
    author_optional: false,
};

static TURN_STATUS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""done" or "needs_input" or "out_of_time""#,
        choices: Some(&["done", "needs_input", "out_of_time"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#""needs_input" or "out_of_time""#,
        choices: Some(&["needs_input", "out_of_time"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    }),
};

static TURN_STATUS_RULE: TagRule = TagRule {
    form: r#"["turn_status", <turn_status>]"#,
    selector: Selector {
        form: r#"["turn_status"]"#,
        name: "turn_status",
        slot: 45,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("turn_status") },
        Element { value: Some(&TURN_STATUS_VALUE), field: Some("turn_status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["turn_status"],
    author_optional: false,
};

static CONTEXT_RESET_RULE: TagRule = TagRule {
    form: r#"["context", "reset"]"#,
    selector: Selector {
        form: r#"["context"]"#,
        name: "context",
        slot: 46,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("context") },
        Element { value: None, field: None, filler: Some("reset") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["context_reset"],
    author_optional: false,
};

static GIT_RESULT_DEPENDENCY: Dependency = Dependency {
    description: "A git delivery names its commit, repository and branch",
    when: Selector {
        form: r#"["delivery", "git"]"#,
        name: "delivery",
        slot: 5,
        constants: &[(1, "git")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["commit"]"#,
                name: "commit",
                slot: 18,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["repo"]"#,
                name: "repo",
                slot: 6,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["branch"]"#,
                name: "branch",
                slot: 7,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static INLINE_RESULT_DEPENDENCY: Dependency = Dependency {
    description: "An inline delivery has no git object",
    when: Selector {
        form: r#"["delivery", "inline"]"#,
        name: "delivery",
        slot: 5,
        constants: &[(1, "inline")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["commit"]"#,
                name: "commit",
                slot: 18,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["repo"]"#,
                name: "repo",
                slot: 6,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["branch"]"#,
                name: "branch",
                slot: 7,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["job-class"]"#,
                name: "job-class",
                slot: 8,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
    otherwise: &[],
};

static LATER_REQUEST_DEPENDENCY: Dependency = Dependency {
    description: "Only the result of a later turn has a payment request of its own",
    when: Selector {
        form: r#"["creq"]"#,
        name: "creq",
        slot: 16,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["e", …, …, "reply"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "reply")],
                min_items: 4,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static MAXPLAYER_1_RESULT_LAYOUT: Layout = Layout {
    class: &RESULT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_COMMIT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_REPO_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_BRANCH_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &EXECUTION_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &OPTIONAL_FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_STATUS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CONTEXT_RESET_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &SIG_CONTRIBUTION_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18],
    tags: &[
        &OFFER_ROOT_RULE,
        &BUYER_RULE,
        &DELIVERY_RULE,
        &OUTPUT_RULE,
        &OPTIONAL_COMMIT_RULE,
        &OPTIONAL_REPO_RULE,
        &OPTIONAL_BRANCH_RULE,
        &AMOUNT_RULE,
        &JOB_HASH_RULE,
        &SIG_SELLER_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
        &OPTIONAL_FOLLOW_UP_RULE,
        &TURN_STATUS_RULE,
        &CONTEXT_RESET_RULE,
        &OPTIONAL_CREQ_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
        &SIG_CONTRIBUTION_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[
        &SIGNED_CONTRIBUTION_DEPENDENCY,
        &GIT_RESULT_DEPENDENCY,
        &INLINE_RESULT_DEPENDENCY,
        &LATER_REQUEST_DEPENDENCY,
    ],
    content: Some(Content {
        value: &ANY_TEXT_VALUE,
        field: Some("answer"),
        template: &[
            Piece::Text("delivery commit "),
            Piece::Term { name: "commit", optional: false },
        ],
    }),
    closed: false,
    flag: None,
};

static REQUEST_CREQ_2_CHECK: Check = Check {
    test: Test::Request,
    rule: Rule::CreqFormat,
    problem: "The payment request cannot be read",
    field: "creq",
    others: &["follow_up_id"],
    when: &[Condition { field: "creq", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_RESULT_FORM: Form = Form {
    key: "result",
    name: MessageName::Result,
    profile: Profile::Maxplayer1,
    kind: 3403,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_1_RESULT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SIGNATURE_CONTRIBUTION_SIG_CHECK,
        &ONLY_CONTRIBUTION_ACCEPTS_CHECK,
        &SUM_EXECUTION_TOTAL_TOKENS_CHECK,
        &REQUEST_CREQ_2_CHECK,
    ],
    carries: None,
};

static MAXPLAYER_1_ACCEPT_FORM: Form = Form {
    key: "accept",
    name: MessageName::Accept,
    profile: Profile::Maxplayer1,
    kind: 3406,
    shares_kind: false,
    author: "buyer",
    layout: &ACCEPT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static REJECT_CLASS: Class = Class {
    name: "Reject",
    fields: &[
        "offer_id",
        "result_id",
        "seller",
        "commit",
        "reason_code",
        "content",
        "job",
        "content_id",
        "content_commitment",
        "private",
    ],
    defaults: &[("content", Constant::Text("")), ("private", Constant::Boolean(false))],
};

static STATUS_REJECTED_RULE: TagRule = TagRule {
    form: r#"["status", "rejected"]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: None, field: None, filler: Some("rejected") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static REQUIRED_SELLER_RULE: TagRule = TagRule {
    form: r#"["p", <seller>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("seller"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["seller"],
    author_optional: false,
};

static REJECT_CODE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""verify_not_descendant" or "verify_tip_mismatch" or "verify_content_refused" or "verify_no_sentinel" or "verify_reserved_path" or "verify_attestation_missing" or "verify_attestation_mismatch" or "checks_failed""#,
        choices: Some(&[
            "verify_not_descendant",
            "verify_tip_mismatch",
            "verify_content_refused",
            "verify_no_sentinel",
            "verify_reserved_path",
            "verify_attestation_missing",
            "verify_attestation_mismatch",
            "checks_failed",
        ]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REJECT_CODE_RULE: TagRule = TagRule {
    form: r#"["reason_code", <reason_code>]"#,
    selector: Selector {
        form: r#"["reason_code"]"#,
        name: "reason_code",
        slot: 28,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("reason_code") },
        Element { value: Some(&REJECT_CODE_VALUE), field: Some("reason_code"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reason_code"],
    author_optional: false,
};

static PATTERN_21: Pattern = Pattern::regex(r"[\x00-\x1f\x7f-\x9f\xad\x{61c}\x{180e}\x{200b}-\x{200f}\x{2028}-\x{202e}\x{2060}-\x{2064}\x{2066}-\x{206f}\x{feff}\x{fff9}-\x{fffb}\x{1d173}-\x{1d17a}\x{e0001}\x{e0020}-\x{e007f}]");

static REJECT_TEXT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: Some(Constraint {
        expected: "at most 64 characters, none of them a control or invisible character",
        choices: None,
        length: 0..=64,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_21],
        format: None,
    }),
};

static REJECT_LAYOUT: Layout = Layout {
    class: &REJECT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_REJECTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REQUIRED_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &COMMIT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REJECT_CODE_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &STATUS_REJECTED_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &REQUIRED_SELLER_RULE,
        &COMMIT_RULE,
        &REJECT_CODE_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &REJECT_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MAXPLAYER_1_REJECT_FORM: Form = Form {
    key: "reject",
    name: MessageName::Reject,
    profile: Profile::Maxplayer1,
    kind: 3407,
    shares_kind: false,
    author: "buyer",
    layout: &REJECT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static MAXPLAYER_1_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart {
            rule: &STATUS_LATER_FEEDBACK_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &OFFER_ANY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FEEDBACK_CODE_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &FEEDBACK_DETAIL_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[
        &STATUS_LATER_FEEDBACK_RULE,
        &OFFER_ANY_RULE,
        &PARTIES_RULE,
        &FEEDBACK_CODE_RULE,
        &FEEDBACK_DETAIL_RULE,
    ],
    expected: &[&FEEDBACK_CODE_RULE],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MAXPLAYER_1_FEEDBACK_FORM: Form = Form {
    key: "feedback",
    name: MessageName::Feedback,
    profile: Profile::Maxplayer1,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_1_FEEDBACK_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &ONE_OF_STATUS_CHECK],
    carries: None,
};

static OBJECT_ID_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "40 or 64 lower-case hex digits",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_11],
        forbidden: &[&PATTERN_12],
        format: None,
    },
    writer: None,
};

static DELIVERY_HASH_RULE: TagRule = TagRule {
    form: r#"["delivery_integrity_hash", <delivery_hash>]"#,
    selector: Selector {
        form: r#"["delivery_integrity_hash"]"#,
        name: "delivery_integrity_hash",
        slot: 31,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery_integrity_hash") },
        Element { value: Some(&OBJECT_ID_VALUE), field: Some("delivery_hash"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["delivery_hash"],
    author_optional: false,
};

static DELIVERY_KIND_2_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""fork" or "inline""#,
        choices: Some(&["fork", "inline"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DELIVERY_KIND_RULE: TagRule = TagRule {
    form: r#"["delivery_kind", <delivery_kind>]"#,
    selector: Selector {
        form: r#"["delivery_kind"]"#,
        name: "delivery_kind",
        slot: 32,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("delivery_kind") },
        Element { value: Some(&DELIVERY_KIND_2_VALUE), field: Some("delivery_kind"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["delivery_kind"],
    author_optional: false,
};

static PAID_DELIVERY_GROUP: Group = Group {
    name: "paid-delivery",
    parts: &[
        TagPart { rule: &DELIVERY_HASH_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &DELIVERY_KIND_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["delivery_hash", "delivery_kind"],
    class: None,
    at_most: None,
};

static MAXPLAYER_1_RECEIPT_LAYOUT: Layout = Layout {
    class: &RECEIPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CREQ_HASH_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &PAID_DELIVERY_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &EXECUTION_GROUP, write: Write::Never, lenient: false },
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    tags: &[
        &JOB_HASH_RULE,
        &AMOUNT_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &PARTIES_RULE,
        &MINT_RULE,
        &SIG_SELLER_RULE,
        &SIG_BUYER_RULE,
        &CREQ_HASH_RULE,
        &DELIVERY_HASH_RULE,
        &DELIVERY_KIND_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
    ],
    expected: &[&CREQ_HASH_RULE, &DELIVERY_HASH_RULE, &DELIVERY_KIND_RULE],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_1_RECEIPT_FORM: Form = Form {
    key: "receipt",
    name: MessageName::Receipt,
    profile: Profile::Maxplayer1,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_1_RECEIPT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_CHECK,
        &SIGNATURE_BUYER_SIG_CHECK,
    ],
    carries: None,
};

static MAXPLAYER_1_ADDRESS_RULE: TagRule = TagRule {
    form: r#"["d", "maxplayer-seller"]"#,
    selector: Selector {
        form: r#"["d"]"#,
        name: "d",
        slot: 33,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("d") },
        Element { value: None, field: None, filler: Some("maxplayer-seller") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static IN_FLIGHT_RULE: TagRule = TagRule {
    form: r#"["in_flight", <in_flight>]"#,
    selector: Selector {
        form: r#"["in_flight"]"#,
        name: "in_flight",
        slot: 47,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("in_flight") },
        Element { value: Some(&U32_VALUE), field: Some("in_flight"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["in_flight"],
    author_optional: false,
};

static MINT_URL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a mint URL, such as https://mint.example",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_17],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static ACCEPTED_MINTS_RULE: TagRule = TagRule {
    form: r#"["accepted_mints", <accepted_mints>…]"#,
    selector: Selector {
        form: r#"["accepted_mints"]"#,
        name: "accepted_mints",
        slot: 48,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("accepted_mints") }],
    tail: Some(Element {
        value: Some(&MINT_URL_VALUE),
        field: Some("accepted_mints"),
        filler: None,
    }),
    contains: None,
    fills: Fills::Elements,
    fields: &["accepted_mints"],
    author_optional: false,
};

static TAKES_FREE_RULE: TagRule = TagRule {
    form: r#"["takes_payment", "none"]"#,
    selector: Selector {
        form: r#"["takes_payment"]"#,
        name: "takes_payment",
        slot: 49,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("takes_payment") },
        Element { value: None, field: None, filler: Some("none") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["takes_free"],
    author_optional: false,
};

static ADMITS_POOL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""open" or "closed""#,
        choices: Some(&["open", "closed"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static ADMITS_POOL_RULE: TagRule = TagRule {
    form: r#"["admits_pool", <admits_pool>]"#,
    selector: Selector {
        form: r#"["admits_pool"]"#,
        name: "admits_pool",
        slot: 50,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("admits_pool") },
        Element { value: Some(&ADMITS_POOL_VALUE), field: Some("admits_pool"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["admits_pool"],
    author_optional: false,
};

static ADMITS_TARGETED_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""open" or "named" or "closed""#,
        choices: Some(&["open", "named", "closed"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static ADMITS_TARGETED_RULE: TagRule = TagRule {
    form: r#"["admits_targeted", <admits_targeted>]"#,
    selector: Selector {
        form: r#"["admits_targeted"]"#,
        name: "admits_targeted",
        slot: 51,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("admits_targeted") },
        Element {
            value: Some(&ADMITS_TARGETED_VALUE),
            field: Some("admits_targeted"),
            filler: None,
        },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["admits_targeted"],
    author_optional: false,
};

static ADMISSION_GROUP: Group = Group {
    name: "admission",
    parts: &[
        TagPart { rule: &ADMITS_POOL_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &ADMITS_TARGETED_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["admits_pool", "admits_targeted"],
    class: None,
    at_most: None,
};

static PATTERN_22: Pattern = Pattern::regex("^0$");

static POSITIVE_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 1 to 4294967295, with no sign, padding or fraction",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_18],
        forbidden: &[&PATTERN_22, &PATTERN_6],
        format: None,
    },
    writer: None,
};

static SLOTS_RULE: TagRule = TagRule {
    form: r#"["slots", <slots>]"#,
    selector: Selector {
        form: r#"["slots"]"#,
        name: "slots",
        slot: 52,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("slots") },
        Element { value: Some(&POSITIVE_VALUE), field: Some("slots"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["slots"],
    author_optional: false,
};

static FREE_SLOTS_RULE: TagRule = TagRule {
    form: r#"["free_slots", <free_slots>]"#,
    selector: Selector {
        form: r#"["free_slots"]"#,
        name: "free_slots",
        slot: 53,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("free_slots") },
        Element { value: Some(&U32_VALUE), field: Some("free_slots"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["free_slots"],
    author_optional: false,
};

static CAPACITY_GROUP: Group = Group {
    name: "capacity",
    parts: &[
        TagPart { rule: &SLOTS_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &FREE_SLOTS_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["slots", "free_slots"],
    class: None,
    at_most: Some(("free_slots", "slots")),
};

static PATTERN_23: Pattern = Pattern::regex("^(?:0|[1-9][0-9]{0,9})/[1-9][0-9]{0,9}$");

static PATTERN_24: Pattern = Pattern::regex("[^0-9/]");

static FRACTION_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a/n, where n is at least 1 and a is at most n",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_23],
        forbidden: &[&PATTERN_24],
        format: Some(Format::Fraction),
    },
    writer: None,
};

static SERVING_RULE: TagRule = TagRule {
    form: r#"["serving", <serving>]"#,
    selector: Selector {
        form: r#"["serving"]"#,
        name: "serving",
        slot: 54,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("serving") },
        Element { value: Some(&FRACTION_VALUE), field: Some("serving"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["serving"],
    author_optional: false,
};

static STATUS_NOT_SERVING_RULE: TagRule = TagRule {
    form: r#"["status", "not_serving"]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: None, field: None, filler: Some("not_serving") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["not_serving"],
    author_optional: false,
};

static SERVING_GROUP: Group = Group {
    name: "serving",
    parts: &[
        TagPart { rule: &SERVING_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &STATUS_NOT_SERVING_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["serving", "not_serving"],
    class: None,
    at_most: None,
};

static HARNESS_VARIANT_RULE: TagRule = TagRule {
    form: r#"["harness_variant", <harness_variant>]"#,
    selector: Selector {
        form: r#"["harness_variant"]"#,
        name: "harness_variant",
        slot: 55,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("harness_variant") },
        Element { value: Some(&NAME_VALUE), field: Some("harness_variant"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_variant"],
    author_optional: false,
};

static HARDWARE_RULE: TagRule = TagRule {
    form: r#"["hardware", <hardware>]"#,
    selector: Selector {
        form: r#"["hardware"]"#,
        name: "hardware",
        slot: 56,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("hardware") },
        Element { value: Some(&NAME_VALUE), field: Some("hardware"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["hardware"],
    author_optional: false,
};

static HEARTBEAT_DEPENDENCY: Dependency = Dependency {
    description: "A heartbeat with a version tag lists its mints; the earlier form lists its versions instead",
    when: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["accepted_mints"]"#,
                name: "accepted_mints",
                slot: 48,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["protocol_versions"]"#,
                name: "protocol_versions",
                slot: 37,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
};

static MAXPLAYER_1_HEARTBEAT_LAYOUT: Layout = Layout {
    class: &HEARTBEAT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &MAXPLAYER_1_ADDRESS_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &RATE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &ACCEPTING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &IN_FLIGHT_RULE, write: Write::Given, lenient: true }),
        Part::Tag(TagPart { rule: &QUEUE_DEPTH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &ACCEPTED_MINTS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TAKES_FREE_RULE, write: Write::Given, lenient: true }),
        Part::Identity { of: Identity::Versions, write: Write::Never },
        Part::Tag(TagPart { rule: &AGENTS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &MOBEE_AGENT_RULE, write: Write::Never, lenient: false }),
        Part::Group { group: &ADMISSION_GROUP, write: Write::Given, lenient: true },
        Part::Group { group: &CAPACITY_GROUP, write: Write::Given, lenient: true },
        Part::Group { group: &SERVING_GROUP, write: Write::Given, lenient: true },
        Part::Tag(TagPart { rule: &HARNESS_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_MODEL_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_VARIANT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARDWARE_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10, 12, 13, 14, 15, 16, 17, 18, 19],
    tags: &[
        &MAXPLAYER_1_ADDRESS_RULE,
        &RATE_RULE,
        &ACCEPTING_RULE,
        &IN_FLIGHT_RULE,
        &QUEUE_DEPTH_RULE,
        &ACCEPTED_MINTS_RULE,
        &TAKES_FREE_RULE,
        &AGENTS_RULE,
        &MOBEE_AGENT_RULE,
        &ADMITS_POOL_RULE,
        &ADMITS_TARGETED_RULE,
        &SLOTS_RULE,
        &FREE_SLOTS_RULE,
        &SERVING_RULE,
        &STATUS_NOT_SERVING_RULE,
        &HARNESS_FAMILY_RULE,
        &CAPABILITIES_RULE,
        &HARNESS_MODEL_RULE,
        &HARNESS_VARIANT_RULE,
        &HARDWARE_RULE,
    ],
    expected: &[&ACCEPTED_MINTS_RULE],
    movable: &[],
    dependencies: &[&HEARTBEAT_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_1_OPTIONAL_VERSION_RULE: TagRule = TagRule {
    form: r#"["v", "1"]"#,
    selector: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("v") },
        Element { value: None, field: None, filler: Some("1") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_1_VERSIONS_RULE: TagRule = TagRule {
    form: r#"["protocol_versions", "1"]"#,
    selector: Selector {
        form: r#"["protocol_versions"]"#,
        name: "protocol_versions",
        slot: 37,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("protocol_versions") },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("1") },
    ],
    tail: None,
    contains: Some("1"),
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_1_HEARTBEAT_FORM: Form = Form {
    key: "heartbeat",
    name: MessageName::Heartbeat,
    profile: Profile::Maxplayer1,
    kind: 30340,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_1_HEARTBEAT_LAYOUT,
    identity: &[
        &MAXPLAYER_1_NAMESPACE_RULE,
        &MAXPLAYER_1_OPTIONAL_VERSION_RULE,
        &MAXPLAYER_1_VERSIONS_RULE,
    ],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static FOLLOW_UP_CLASS: Class = Class {
    name: "FollowUp",
    fields: &[
        "offer_id",
        "result_id",
        "status",
        "turn",
        "deadline",
        "task",
        "seller",
        "job",
        "content_id",
        "content_commitment",
        "private",
    ],
    defaults: &[("status", Constant::Text("turn")), ("private", Constant::Boolean(false))],
};

static OPTIONAL_RESULT_RULE: TagRule = TagRule {
    form: r#"["e", <result_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 0..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("result_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["result_id"],
    author_optional: false,
};

static STATUS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""turn" or "close""#,
        choices: Some(&["turn", "close"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static STATUS_FOLLOW_UP_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&STATUS_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static PATTERN_25: Pattern = Pattern::regex("^[01]$");

static TURN_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 2 to 4294967295, with no sign, padding or fraction",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_18],
        forbidden: &[&PATTERN_25, &PATTERN_6],
        format: None,
    },
    writer: None,
};

static TURN_RULE: TagRule = TagRule {
    form: r#"["turn", <turn>]"#,
    selector: Selector {
        form: r#"["turn"]"#,
        name: "turn",
        slot: 57,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("turn") },
        Element { value: Some(&TURN_VALUE), field: Some("turn"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["turn"],
    author_optional: false,
};

static TURN_DEADLINE_RULE: TagRule = TagRule {
    form: r#"["param", "deadline", <deadline>]"#,
    selector: Selector {
        form: r#"["param", "deadline"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "deadline")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("deadline") },
        Element { value: Some(&U64_VALUE), field: Some("deadline"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["deadline"],
    author_optional: false,
};

static TURN_TASK_RULE: TagRule = TagRule {
    form: r#"["i", <task>]"#,
    selector: Selector {
        form: r#"["i"]"#,
        name: "i",
        slot: 0,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("i") },
        Element { value: Some(&TEXT_VALUE), field: Some("task"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["task"],
    author_optional: false,
};

static TURN_OR_CLOSE_DEPENDENCY: Dependency = Dependency {
    description: "A turn has its number, its deadline, its task and the last result. A close has none of the first three",
    when: Selector {
        form: r#"["status", "turn"]"#,
        name: "status",
        slot: 14,
        constants: &[(1, "turn")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["e", …, …, "reply"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "reply")],
                min_items: 4,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["turn"]"#,
                name: "turn",
                slot: 57,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["param", "deadline"]"#,
                name: "param",
                slot: 3,
                constants: &[(1, "deadline")],
                min_items: 2,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["i"]"#,
                name: "i",
                slot: 0,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["turn"]"#,
                name: "turn",
                slot: 57,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["param", "deadline"]"#,
                name: "param",
                slot: 3,
                constants: &[(1, "deadline")],
                min_items: 2,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["i"]"#,
                name: "i",
                slot: 0,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
};

static FOLLOW_UP_LAYOUT: Layout = Layout {
    class: &FOLLOW_UP_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_RESULT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_FOLLOW_UP_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_DEADLINE_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_TASK_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &REQUIRED_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    tags: &[
        &OFFER_ROOT_RULE,
        &OPTIONAL_RESULT_RULE,
        &STATUS_FOLLOW_UP_RULE,
        &TURN_RULE,
        &TURN_DEADLINE_RULE,
        &TURN_TASK_RULE,
        &REQUIRED_SELLER_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&TURN_OR_CLOSE_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_1_FOLLOW_UP_FORM: Form = Form {
    key: "follow-up",
    name: MessageName::FollowUp,
    profile: Profile::Maxplayer1,
    kind: 3412,
    shares_kind: false,
    author: "buyer",
    layout: &FOLLOW_UP_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static REVIEW_REQUEST_CLASS: Class = Class {
    name: "ReviewRequest",
    fields: &["offer_id", "subject_id", "reviewer", "nonce", "subject"],
    defaults: &[],
};

static SUBJECT_RULE: TagRule = TagRule {
    form: r#"["e", <subject_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("subject_id"), filler: None },
        Element { value: Some(&ANY_TEXT_VALUE), field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["subject_id"],
    author_optional: false,
};

static REVIEWER_RULE: TagRule = TagRule {
    form: r#"["p", <reviewer>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("reviewer"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reviewer"],
    author_optional: false,
};

static CLASSIFIER_RULE: TagRule = TagRule {
    form: r#"["classifier", "execution-safety", "1"]"#,
    selector: Selector {
        form: r#"["classifier"]"#,
        name: "classifier",
        slot: 58,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("classifier") },
        Element { value: None, field: None, filler: Some("execution-safety") },
        Element { value: None, field: None, filler: Some("1") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static PATTERN_26: Pattern = Pattern::Hex(32);

static HEX16_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "32 lower-case hex digits",
        choices: None,
        length: 32..=32,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_26],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REQUEST_NONCE_RULE: TagRule = TagRule {
    form: r#"["request_nonce", <nonce>]"#,
    selector: Selector {
        form: r#"["request_nonce"]"#,
        name: "request_nonce",
        slot: 59,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("request_nonce") },
        Element { value: Some(&HEX16_VALUE), field: Some("nonce"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["nonce"],
    author_optional: false,
};

static REVIEW_SUBJECT_CLASS: Class = Class {
    name: "ReviewSubject",
    fields: &["offer", "event", "kind", "commit"],
    defaults: &[],
};

static REVIEW_SUBJECT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&REVIEW_SUBJECT_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "offer",
            field: "offer",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "event",
            field: "event",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "kind",
            field: "kind",
            shape: Shape::Choice {
                options: &[
                    Shape::Integer(3401..=3401),
                    Shape::Integer(3403..=3403),
                    Shape::Integer(3412..=3412),
                ],
                exclusive: false,
            },
            required: true,
            always: false,
        },
        Property {
            key: "commit",
            field: "commit",
            shape: Shape::Choice {
                options: &[Shape::Text(&OBJECT_ID_VALUE), Shape::Null],
                exclusive: false,
            },
            required: true,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "Only a result has a commit.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "kind",
                        field: "kind",
                        shape: Shape::Choice {
                            options: &[Shape::Integer(3401..=3401), Shape::Integer(3412..=3412)],
                            exclusive: false,
                        },
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "commit",
                        field: "commit",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
    ],
};

static SUBJECT_CONTENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Json(&REVIEW_SUBJECT_OBJECT),
    reader: Constraint {
        expected: "text",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REVIEW_REQUEST_LAYOUT: Layout = Layout {
    class: &REVIEW_REQUEST_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SUBJECT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REVIEWER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLASSIFIER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REQUEST_NONCE_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[&OFFER_ROOT_RULE, &SUBJECT_RULE, &REVIEWER_RULE, &CLASSIFIER_RULE, &REQUEST_NONCE_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &SUBJECT_CONTENT_VALUE, field: Some("subject"), template: &[] }),
    closed: false,
    flag: None,
};

static SAME_OFFER_ID_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The tags and the content name different offers",
    field: "offer_id",
    others: &["subject.offer"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_SUBJECT_ID_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The tags and the content name different subjects",
    field: "subject_id",
    others: &["subject.event"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_SUBJECT_EVENT_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The subject is an offer, but not the job's own",
    field: "subject.event",
    others: &["subject.offer"],
    when: &[Condition { field: "subject.kind", values: &[Constant::Integer(3401)] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static DIFFER_SUBJECT_EVENT_CHECK: Check = Check {
    test: Test::Differ,
    rule: Rule::ContentBinding,
    problem: "The subject is a follow-up, but has the offer's id",
    field: "subject.event",
    others: &["subject.offer"],
    when: &[Condition { field: "subject.kind", values: &[Constant::Integer(3412)] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_REVIEW_REQUEST_FORM: Form = Form {
    key: "review-request",
    name: MessageName::ReviewRequest,
    profile: Profile::Maxplayer1,
    kind: 3409,
    shares_kind: false,
    author: "party",
    layout: &REVIEW_REQUEST_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SAME_OFFER_ID_CHECK,
        &SAME_SUBJECT_ID_CHECK,
        &SAME_SUBJECT_EVENT_CHECK,
        &DIFFER_SUBJECT_EVENT_CHECK,
    ],
    carries: None,
};

static REVIEW_CLASS: Class = Class {
    name: "Review",
    fields: &["offer_id", "subject_id", "report"],
    defaults: &[],
};

static STATUS_2_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""ok" or "error""#,
        choices: Some(&["ok", "error"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static LABEL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""safe" or "unsafe""#,
        choices: Some(&["safe", "unsafe"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REVIEW_RESULT_CLASS: Class = Class {
    name: "ReviewResult",
    fields: &["classifier", "version", "label", "probabilities"],
    defaults: &[],
};

static REVIEW_RESULT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&REVIEW_RESULT_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "classifier",
            field: "classifier",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "version",
            field: "version",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "label",
            field: "label",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "probabilities",
            field: "probabilities",
            shape: Shape::Map(&MapShape { values: Shape::Number(f64::MIN..=f64::MAX) }),
            required: true,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "Execution safety has the labels safe and unsafe, and no other.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "classifier",
                        field: "classifier",
                        shape: Shape::Constant(r#""execution-safety""#),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "version",
                        field: "version",
                        shape: Shape::Constant(r#""1""#),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "label",
                        field: "label",
                        shape: Shape::Text(&LABEL_VALUE),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "probabilities",
                        field: "probabilities",
                        shape: Shape::Object(&ObjectShape {
                            class: None,
                            closed: true,
                            max_bytes: usize::MAX,
                            properties: &[
                                Property {
                                    key: "safe",
                                    field: "safe",
                                    shape: Shape::Number(0.0..=1.0),
                                    required: true,
                                    always: false,
                                },
                                Property {
                                    key: "unsafe",
                                    field: "unsafe",
                                    shape: Shape::Number(0.0..=1.0),
                                    required: true,
                                    always: false,
                                },
                            ],
                            cases: &[],
                        }),
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
    ],
};

static PATTERN_27: Pattern = Pattern::regex("^[a-z_]{1,64}$");

static PATTERN_28: Pattern = Pattern::regex("[^a-z_]");

static ERROR_CODE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"1 to 64 lower-case letters or "_""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_27],
        forbidden: &[&PATTERN_28],
        format: None,
    },
    writer: None,
};

static REVIEW_REPORT_CLASS: Class = Class {
    name: "ReviewReport",
    fields: &["subject", "input_sha256", "status", "results", "error_code"],
    defaults: &[("results", Constant::EmptyList)],
};

static REVIEW_REPORT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&REVIEW_REPORT_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "schema",
            field: "schema",
            shape: Shape::Constant("1"),
            required: true,
            always: false,
        },
        Property {
            key: "subject",
            field: "subject",
            shape: Shape::Object(&REVIEW_SUBJECT_OBJECT),
            required: true,
            always: false,
        },
        Property {
            key: "input_sha256",
            field: "input_sha256",
            shape: Shape::Text(&SHA256_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "status",
            field: "status",
            shape: Shape::Text(&STATUS_2_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "results",
            field: "results",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Object(&REVIEW_RESULT_OBJECT),
                count: 0..=usize::MAX,
                ascending: false,
            }),
            required: true,
            always: false,
        },
        Property {
            key: "error_code",
            field: "error_code",
            shape: Shape::Choice {
                options: &[Shape::Text(&ERROR_CODE_VALUE), Shape::Null],
                exclusive: false,
            },
            required: true,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "A review has either results or an error code.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "status",
                        field: "status",
                        shape: Shape::Constant(r#""error""#),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "results",
                        field: "results",
                        shape: Shape::Array(&ArrayShape {
                            items: Shape::Any,
                            count: 0..=0,
                            ascending: false,
                        }),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "error_code",
                        field: "error_code",
                        shape: Shape::Text(&ANY_TEXT_VALUE),
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "error_code",
                        field: "error_code",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
        },
    ],
};

static REPORT_CONTENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Json(&REVIEW_REPORT_OBJECT),
    reader: Constraint {
        expected: "JSON of at most 16,384 bytes",
        choices: None,
        length: 0..=16384,
        max_bytes: 16384,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static REVIEW_LAYOUT: Layout = Layout {
    class: &REVIEW_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SUBJECT_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3],
    tags: &[&OFFER_ROOT_RULE, &SUBJECT_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &REPORT_CONTENT_VALUE, field: Some("report"), template: &[] }),
    closed: false,
    flag: None,
};

static SAME_OFFER_ID_2_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The tags and the content name different offers",
    field: "offer_id",
    others: &["report.subject.offer"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_SUBJECT_ID_2_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The tags and the content name different subjects",
    field: "subject_id",
    others: &["report.subject.event"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_REPORT_SUBJECT_EVENT_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The subject is an offer, but not the job's own",
    field: "report.subject.event",
    others: &["report.subject.offer"],
    when: &[Condition { field: "report.subject.kind", values: &[Constant::Integer(3401)] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static DIFFER_REPORT_SUBJECT_EVENT_CHECK: Check = Check {
    test: Test::Differ,
    rule: Rule::ContentBinding,
    problem: "The subject is a follow-up, but has the offer's id",
    field: "report.subject.event",
    others: &["report.subject.offer"],
    when: &[Condition { field: "report.subject.kind", values: &[Constant::Integer(3412)] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SCORES_REPORT_RESULTS_CHECK: Check = Check {
    test: Test::Scores,
    rule: Rule::ReviewResults,
    problem: "The review's results do not make sense",
    field: "report.results",
    others: &[],
    when: &[Condition { field: "report.status", values: &[Constant::Text("ok")] }],
    unless: &[],
    choices: &["execution-safety"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_REVIEW_FORM: Form = Form {
    key: "review",
    name: MessageName::Review,
    profile: Profile::Maxplayer1,
    kind: 3408,
    shares_kind: false,
    author: "reviewer",
    layout: &REVIEW_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SAME_OFFER_ID_2_CHECK,
        &SAME_SUBJECT_ID_2_CHECK,
        &SAME_REPORT_SUBJECT_EVENT_CHECK,
        &DIFFER_REPORT_SUBJECT_EVENT_CHECK,
        &SCORES_REPORT_RESULTS_CHECK,
    ],
    carries: None,
};

static LOT_CLASS: Class = Class {
    name: "Lot",
    fields: &["give_mint", "want_mint", "expiration", "terms"],
    defaults: &[],
};

static CANONICAL_MINT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"an https or nostr:// mint URL with its scheme and host in lower case and no trailing "/""#,
        choices: None,
        length: 0..=2048,
        max_bytes: 2048,
        patterns: &[&PATTERN_15, &PATTERN_2],
        forbidden: &[&PATTERN_16, &PATTERN_3],
        format: Some(Format::Mint),
    },
    writer: None,
};

static GIVE_MINT_RULE: TagRule = TagRule {
    form: r#"["g", <give_mint>]"#,
    selector: Selector {
        form: r#"["g"]"#,
        name: "g",
        slot: 60,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("g") },
        Element { value: Some(&CANONICAL_MINT_VALUE), field: Some("give_mint"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["give_mint"],
    author_optional: false,
};

static WANT_MINT_RULE: TagRule = TagRule {
    form: r#"["w", <want_mint>]"#,
    selector: Selector {
        form: r#"["w"]"#,
        name: "w",
        slot: 61,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("w") },
        Element { value: Some(&CANONICAL_MINT_VALUE), field: Some("want_mint"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["want_mint"],
    author_optional: false,
};

static GIVE_UNIT_RULE: TagRule = TagRule {
    form: r#"["u", "sat"]"#,
    selector: Selector {
        form: r#"["u"]"#,
        name: "u",
        slot: 62,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("u") },
        Element { value: None, field: None, filler: Some("sat") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static WANT_UNIT_RULE: TagRule = TagRule {
    form: r#"["x", "sat"]"#,
    selector: Selector {
        form: r#"["x"]"#,
        name: "x",
        slot: 63,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("x") },
        Element { value: None, field: None, filler: Some("sat") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static EXPIRATION_RULE: TagRule = TagRule {
    form: r#"["expiration", <expiration>]"#,
    selector: Selector {
        form: r#"["expiration"]"#,
        name: "expiration",
        slot: 64,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("expiration") },
        Element { value: Some(&U64_VALUE), field: Some("expiration"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["expiration"],
    author_optional: false,
};

static LOT_SIDE_CLASS: Class = Class {
    name: "LotSide",
    fields: &["mint_url", "net"],
    defaults: &[],
};

static LOT_SIDE_OBJECT: ObjectShape = ObjectShape {
    class: Some(&LOT_SIDE_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "mint_url",
            field: "mint_url",
            shape: Shape::Text(&CANONICAL_MINT_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "net",
            field: "net",
            shape: Shape::Integer(1..=1000000),
            required: true,
            always: false,
        },
        Property {
            key: "unit",
            field: "unit",
            shape: Shape::Constant(r#""sat""#),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static LOT_TERMS_CLASS: Class = Class {
    name: "LotTerms",
    fields: &["expires_at", "give", "maker", "want"],
    defaults: &[],
};

static LOT_TERMS_OBJECT: ObjectShape = ObjectShape {
    class: Some(&LOT_TERMS_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "deadline_policy",
            field: "deadline_policy",
            shape: Shape::Constant(r#"{"long_seconds":3600,"min_gap_seconds":2700,"short_seconds":900}"#),
            required: true,
            always: false,
        },
        Property {
            key: "expires_at",
            field: "expires_at",
            shape: Shape::Integer(0..=18446744073709551615),
            required: true,
            always: false,
        },
        Property {
            key: "fee_policy",
            field: "fee_policy",
            shape: Shape::Constant(r#""sender-funds-net-v1""#),
            required: true,
            always: false,
        },
        Property {
            key: "give",
            field: "give",
            shape: Shape::Object(&LOT_SIDE_OBJECT),
            required: true,
            always: false,
        },
        Property {
            key: "maker_trade_pubkey",
            field: "maker",
            shape: Shape::Text(&PUBKEY_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "trade_v",
            field: "trade_v",
            shape: Shape::Constant("1"),
            required: true,
            always: false,
        },
        Property {
            key: "want",
            field: "want",
            shape: Shape::Object(&LOT_SIDE_OBJECT),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static TERMS_CONTENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Json(&LOT_TERMS_OBJECT),
    reader: Constraint {
        expected: "JSON of at most 8,192 bytes",
        choices: None,
        length: 0..=8192,
        max_bytes: 8192,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static LOT_LAYOUT: Layout = Layout {
    class: &LOT_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &GIVE_MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &WANT_MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &GIVE_UNIT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &WANT_UNIT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &EXPIRATION_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[&GIVE_MINT_RULE, &WANT_MINT_RULE, &GIVE_UNIT_RULE, &WANT_UNIT_RULE, &EXPIRATION_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &TERMS_CONTENT_VALUE, field: Some("terms"), template: &[] }),
    closed: false,
    flag: None,
};

static TAG_COUNT_EVENT_CHECK: Check = Check {
    test: Test::TagCount,
    rule: Rule::EventTooLarge,
    problem: "A credit event has too many tags",
    field: "event",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 16,
    preimage: None,
    terms: &[],
    writers: false,
};

static ELEMENT_SIZE_EVENT_CHECK: Check = Check {
    test: Test::ElementSize,
    rule: Rule::EventTooLarge,
    problem: "A credit event has too long a tag element",
    field: "event",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 512,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_GIVE_MINT_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The lot's tags and its terms disagree on the mint that is given",
    field: "give_mint",
    others: &["terms.give.mint_url"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_WANT_MINT_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The lot's tags and its terms disagree on the mint that is wanted",
    field: "want_mint",
    others: &["terms.want.mint_url"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_EXPIRATION_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The lot's tags and its terms disagree on when it lapses",
    field: "expiration",
    others: &["terms.expires_at"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static DIFFER_WANT_MINT_CHECK: Check = Check {
    test: Test::Differ,
    rule: Rule::TagConflict,
    problem: "The lot gives and wants the same mint",
    field: "want_mint",
    others: &["give_mint"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_TERMS_MAKER_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The lot names another maker than its author",
    field: "terms.maker",
    others: &["author"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SUM_TERMS_EXPIRES_AT_CHECK: Check = Check {
    test: Test::Sum,
    rule: Rule::ContentBinding,
    problem: "The lot does not lapse one day after it was made",
    field: "terms.expires_at",
    others: &["created_at"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 86400,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_LOT_FORM: Form = Form {
    key: "lot",
    name: MessageName::Lot,
    profile: Profile::Maxplayer1,
    kind: 3410,
    shares_kind: false,
    author: "maker",
    layout: &LOT_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &TAG_COUNT_EVENT_CHECK,
        &ELEMENT_SIZE_EVENT_CHECK,
        &SAME_GIVE_MINT_CHECK,
        &SAME_WANT_MINT_CHECK,
        &SAME_EXPIRATION_CHECK,
        &DIFFER_WANT_MINT_CHECK,
        &SAME_TERMS_MAKER_CHECK,
        &SUM_TERMS_EXPIRES_AT_CHECK,
    ],
    carries: None,
};

static LOT_STATUS_CLASS: Class = Class {
    name: "LotStatus",
    fields: &["lot_id", "revision"],
    defaults: &[],
};

static LOT_RULE: TagRule = TagRule {
    form: r#"["e", <lot_id>]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("lot_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["lot_id"],
    author_optional: false,
};

static STATUS_3_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""available" or "sold" or "cancelled""#,
        choices: Some(&["available", "sold", "cancelled"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static SIGNED_LOT_CLASS: Class = Class {
    name: "SignedLot",
    fields: &["id", "pubkey", "created_at", "tags", "content", "sig"],
    defaults: &[("tags", Constant::EmptyList)],
};

static SIGNED_LOT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&SIGNED_LOT_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "id",
            field: "id",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "pubkey",
            field: "pubkey",
            shape: Shape::Text(&PUBKEY_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "created_at",
            field: "created_at",
            shape: Shape::Integer(0..=9007199254740991),
            required: true,
            always: false,
        },
        Property {
            key: "kind",
            field: "kind",
            shape: Shape::Constant("3410"),
            required: true,
            always: false,
        },
        Property {
            key: "tags",
            field: "tags",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Array(&ArrayShape {
                    items: Shape::Text(&ANY_TEXT_VALUE),
                    count: 1..=usize::MAX,
                    ascending: false,
                }),
                count: 0..=usize::MAX,
                ascending: false,
            }),
            required: true,
            always: false,
        },
        Property {
            key: "content",
            field: "content",
            shape: Shape::Text(&ANY_TEXT_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "sig",
            field: "sig",
            shape: Shape::Text(&SIGNATURE_VALUE),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static STATUS_4_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""available" or "cancelled""#,
        choices: Some(&["available", "cancelled"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static LOT_REVISION_CLASS: Class = Class {
    name: "LotRevision",
    fields: &["lot_id", "seq", "prev", "status", "lot"],
    defaults: &[],
};

static LOT_REVISION_OBJECT: ObjectShape = ObjectShape {
    class: Some(&LOT_REVISION_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "trade_v",
            field: "trade_v",
            shape: Shape::Constant("1"),
            required: true,
            always: false,
        },
        Property {
            key: "lot_id",
            field: "lot_id",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "seq",
            field: "seq",
            shape: Shape::Integer(1..=256),
            required: true,
            always: false,
        },
        Property {
            key: "prev",
            field: "prev",
            shape: Shape::Text(&EVENT_ID_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "status",
            field: "status",
            shape: Shape::Text(&STATUS_3_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "lot",
            field: "lot",
            shape: Shape::Object(&SIGNED_LOT_OBJECT),
            required: false,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "Only a sold lot is repeated in its status.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "status",
                        field: "status",
                        shape: Shape::Text(&STATUS_4_VALUE),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "lot",
                        field: "lot",
                        shape: Shape::Never,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
    ],
};

static REVISION_CONTENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Json(&LOT_REVISION_OBJECT),
    reader: Constraint {
        expected: "JSON of at most 8,192 bytes",
        choices: None,
        length: 0..=8192,
        max_bytes: 8192,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static LOT_STATUS_LAYOUT: Layout = Layout {
    class: &LOT_STATUS_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &LOT_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2],
    tags: &[&LOT_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content {
        value: &REVISION_CONTENT_VALUE,
        field: Some("revision"),
        template: &[],
    }),
    closed: false,
    flag: None,
};

static SAME_LOT_ID_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The tag and the content name different lots",
    field: "lot_id",
    others: &["revision.lot_id"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_REVISION_LOT_ID_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The status repeats another lot than its own",
    field: "revision.lot.id",
    others: &["lot_id"],
    when: &[Condition { field: "revision.lot", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_LOT_STATUS_FORM: Form = Form {
    key: "lot-status",
    name: MessageName::LotStatus,
    profile: Profile::Maxplayer1,
    kind: 3411,
    shares_kind: false,
    author: "maker",
    layout: &LOT_STATUS_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &TAG_COUNT_EVENT_CHECK,
        &ELEMENT_SIZE_EVENT_CHECK,
        &SAME_LOT_ID_CHECK,
        &SAME_REVISION_LOT_ID_CHECK,
    ],
    carries: None,
};

static SWARM_CLASS: Class = Class {
    name: "Swarm",
    fields: &["slug", "name", "status", "tasks", "purpose"],
    defaults: &[("purpose", Constant::Text(""))],
};

static PATTERN_29: Pattern = Pattern::regex("^[a-z0-9-]{1,64}$");

static PATTERN_30: Pattern = Pattern::regex("[^a-z0-9-]");

static SLUG_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"1 to 64 lower-case letters, digits or "-""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_29],
        forbidden: &[&PATTERN_30],
        format: None,
    },
    writer: None,
};

static SLUG_RULE: TagRule = TagRule {
    form: r#"["d", <slug>]"#,
    selector: Selector {
        form: r#"["d"]"#,
        name: "d",
        slot: 33,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("d") },
        Element { value: Some(&SLUG_VALUE), field: Some("slug"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["slug"],
    author_optional: false,
};

static PROSE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text that is not blank, of at most 128 characters",
        choices: None,
        length: 0..=128,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_4],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static SWARM_NAME_RULE: TagRule = TagRule {
    form: r#"["name", <name>]"#,
    selector: Selector {
        form: r#"["name"]"#,
        name: "name",
        slot: 65,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("name") },
        Element { value: Some(&PROSE_VALUE), field: Some("name"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["name"],
    author_optional: false,
};

static STATUS_SWARM_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&ADMITS_POOL_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static TASKS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""public" or "private""#,
        choices: Some(&["public", "private"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static SWARM_TASKS_RULE: TagRule = TagRule {
    form: r#"["tasks", <tasks>]"#,
    selector: Selector {
        form: r#"["tasks"]"#,
        name: "tasks",
        slot: 66,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("tasks") },
        Element { value: Some(&TASKS_VALUE), field: Some("tasks"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["tasks"],
    author_optional: false,
};

static SWARM_LAYOUT: Layout = Layout {
    class: &SWARM_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &SLUG_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_NAME_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_SWARM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_TASKS_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&SLUG_RULE, &SWARM_NAME_RULE, &STATUS_SWARM_RULE, &SWARM_TASKS_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("purpose"), template: &[] }),
    closed: false,
    flag: None,
};

static MAXPLAYER_1_SWARM_FORM: Form = Form {
    key: "swarm",
    name: MessageName::Swarm,
    profile: Profile::Maxplayer1,
    kind: 30344,
    shares_kind: false,
    author: "buyer",
    layout: &SWARM_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static SWARM_JOB_CLASS: Class = Class {
    name: "SwarmJob",
    fields: &[
        "slug",
        "swarm",
        "title",
        "starts",
        "ends",
        "status",
        "budget",
        "update",
        "result",
        "goal",
    ],
    defaults: &[("goal", Constant::Text(""))],
};

static PATTERN_31: Pattern = Pattern::regex("^30344:[0-9a-f]{64}:[a-z0-9-]{1,64}$");

static PATTERN_32: Pattern = Pattern::regex("[^a-z0-9:-]");

static SWARM_ADDRESS_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"30344, a public key and a slug, joined by ":""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_31],
        forbidden: &[&PATTERN_32],
        format: None,
    },
    writer: None,
};

static SWARM_RULE: TagRule = TagRule {
    form: r#"["a", <swarm>]"#,
    selector: Selector {
        form: r#"["a"]"#,
        name: "a",
        slot: 67,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("a") },
        Element { value: Some(&SWARM_ADDRESS_VALUE), field: Some("swarm"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["swarm"],
    author_optional: false,
};

static TITLE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "text that is not blank",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_4],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static TITLE_RULE: TagRule = TagRule {
    form: r#"["title", <title>]"#,
    selector: Selector {
        form: r#"["title"]"#,
        name: "title",
        slot: 68,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("title") },
        Element { value: Some(&TITLE_VALUE), field: Some("title"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["title"],
    author_optional: false,
};

static STARTS_RULE: TagRule = TagRule {
    form: r#"["starts", <starts>]"#,
    selector: Selector {
        form: r#"["starts"]"#,
        name: "starts",
        slot: 69,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("starts") },
        Element { value: Some(&U64_VALUE), field: Some("starts"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["starts"],
    author_optional: false,
};

static ENDS_RULE: TagRule = TagRule {
    form: r#"["ends", <ends>]"#,
    selector: Selector {
        form: r#"["ends"]"#,
        name: "ends",
        slot: 70,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("ends") },
        Element { value: Some(&U64_VALUE), field: Some("ends"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["ends"],
    author_optional: false,
};

static STATUS_5_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""scheduled" or "in_progress" or "completed" or "cancelled""#,
        choices: Some(&["scheduled", "in_progress", "completed", "cancelled"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static STATUS_SWARM_JOB_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&STATUS_5_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static BUDGET_RULE: TagRule = TagRule {
    form: r#"["budget", <budget>, "sat"]"#,
    selector: Selector {
        form: r#"["budget"]"#,
        name: "budget",
        slot: 71,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 3..=3,
    elements: &[
        Element { value: None, field: None, filler: Some("budget") },
        Element { value: Some(&U64_VALUE), field: Some("budget"), filler: None },
        Element { value: None, field: None, filler: Some("sat") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["budget"],
    author_optional: false,
};

static UPDATE_RULE: TagRule = TagRule {
    form: r#"["update", <update>]"#,
    selector: Selector {
        form: r#"["update"]"#,
        name: "update",
        slot: 72,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("update") },
        Element { value: Some(&ANY_TEXT_VALUE), field: Some("update"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["update"],
    author_optional: false,
};

static OUTCOME_RULE: TagRule = TagRule {
    form: r#"["result", <result>]"#,
    selector: Selector {
        form: r#"["result"]"#,
        name: "result",
        slot: 73,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("result") },
        Element { value: Some(&ANY_TEXT_VALUE), field: Some("result"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["result"],
    author_optional: false,
};

static SWARM_JOB_LAYOUT: Layout = Layout {
    class: &SWARM_JOB_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &SLUG_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &TITLE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &STARTS_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &ENDS_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_SWARM_JOB_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &BUDGET_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &UPDATE_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OUTCOME_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    tags: &[
        &SLUG_RULE,
        &SWARM_RULE,
        &TITLE_RULE,
        &STARTS_RULE,
        &ENDS_RULE,
        &STATUS_SWARM_JOB_RULE,
        &BUDGET_RULE,
        &UPDATE_RULE,
        &OUTCOME_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("goal"), template: &[] }),
    closed: false,
    flag: None,
};

static SAME_SWARM_1_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The swarm is another buyer's",
    field: "swarm.1",
    others: &["author"],
    when: &[Condition { field: "swarm", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static AFTER_ENDS_CHECK: Check = Check {
    test: Test::After,
    rule: Rule::TagConflict,
    problem: "The swarm job does not end after it starts",
    field: "ends",
    others: &["starts"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_SWARM_JOB_FORM: Form = Form {
    key: "swarm-job",
    name: MessageName::SwarmJob,
    profile: Profile::Maxplayer1,
    kind: 30341,
    shares_kind: false,
    author: "buyer",
    layout: &SWARM_JOB_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&SAME_SWARM_1_CHECK, &AFTER_ENDS_CHECK],
    carries: None,
};

static MEMBERSHIP_CLASS: Class = Class {
    name: "Membership",
    fields: &["address", "swarm", "buyer", "since", "minutes", "status", "note"],
    defaults: &[("note", Constant::Text(""))],
};

static PATTERN_33: Pattern = Pattern::regex("^[0-9a-f]{64}:[a-z0-9-]{1,64}$");

static KEY_AND_SLUG_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"a public key and a slug, joined by ":""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_33],
        forbidden: &[&PATTERN_32],
        format: None,
    },
    writer: None,
};

static MEMBERSHIP_ADDRESS_RULE: TagRule = TagRule {
    form: r#"["d", <address>]"#,
    selector: Selector {
        form: r#"["d"]"#,
        name: "d",
        slot: 33,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("d") },
        Element { value: Some(&KEY_AND_SLUG_VALUE), field: Some("address"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["address"],
    author_optional: false,
};

static SWARM_BUYER_RULE: TagRule = TagRule {
    form: r#"["p", <buyer>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("buyer"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["buyer"],
    author_optional: false,
};

static SINCE_RULE: TagRule = TagRule {
    form: r#"["since", <since>]"#,
    selector: Selector {
        form: r#"["since"]"#,
        name: "since",
        slot: 74,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("since") },
        Element { value: Some(&U64_VALUE), field: Some("since"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["since"],
    author_optional: false,
};

static PATTERN_34: Pattern = Pattern::regex("^(?:[1-9][0-9]?|[1-3][0-9]{2}|4[0-7][0-9]|480)$");

static MINUTES_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 1 to 480",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_34],
        forbidden: &[&PATTERN_6],
        format: None,
    },
    writer: None,
};

static MINUTES_RULE: TagRule = TagRule {
    form: r#"["minutes", <minutes>]"#,
    selector: Selector {
        form: r#"["minutes"]"#,
        name: "minutes",
        slot: 75,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("minutes") },
        Element { value: Some(&MINUTES_VALUE), field: Some("minutes"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["minutes"],
    author_optional: false,
};

static STATUS_6_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""joined" or "left""#,
        choices: Some(&["joined", "left"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static STATUS_MEMBERSHIP_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&STATUS_6_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static MEMBERSHIP_LAYOUT: Layout = Layout {
    class: &MEMBERSHIP_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &MEMBERSHIP_ADDRESS_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SINCE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINUTES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_MEMBERSHIP_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &MEMBERSHIP_ADDRESS_RULE,
        &SWARM_RULE,
        &SWARM_BUYER_RULE,
        &SINCE_RULE,
        &MINUTES_RULE,
        &STATUS_MEMBERSHIP_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("note"), template: &[] }),
    closed: false,
    flag: None,
};

static SAME_ADDRESS_0_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The membership's address names another buyer",
    field: "address.0",
    others: &["buyer"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_SWARM_1_2_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The membership's swarm is another buyer's",
    field: "swarm.1",
    others: &["buyer"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_ADDRESS_1_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The membership's address names another swarm",
    field: "address.1",
    others: &["swarm.2"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_MEMBERSHIP_FORM: Form = Form {
    key: "membership",
    name: MessageName::Membership,
    profile: Profile::Maxplayer1,
    kind: 30342,
    shares_kind: false,
    author: "seller",
    layout: &MEMBERSHIP_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&SAME_ADDRESS_0_CHECK, &SAME_SWARM_1_2_CHECK, &SAME_ADDRESS_1_CHECK],
    carries: None,
};

static DECISION_CLASS: Class = Class {
    name: "Decision",
    fields: &["address", "swarm", "seller", "decision", "membership_id", "reason"],
    defaults: &[("reason", Constant::Text(""))],
};

static PATTERN_35: Pattern = Pattern::regex("^[0-9a-f]{64}(?::[a-z0-9-]{1,64})?$");

static KEY_OR_KEY_AND_SLUG_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"a public key, or a public key and a slug joined by ":""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_35],
        forbidden: &[&PATTERN_32],
        format: None,
    },
    writer: None,
};

static DECISION_ADDRESS_RULE: TagRule = TagRule {
    form: r#"["d", <address>]"#,
    selector: Selector {
        form: r#"["d"]"#,
        name: "d",
        slot: 33,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("d") },
        Element { value: Some(&KEY_OR_KEY_AND_SLUG_VALUE), field: Some("address"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["address"],
    author_optional: false,
};

static OPTIONAL_SWARM_RULE: TagRule = TagRule {
    form: r#"["a", <swarm>]"#,
    selector: Selector {
        form: r#"["a"]"#,
        name: "a",
        slot: 67,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("a") },
        Element { value: Some(&SWARM_ADDRESS_VALUE), field: Some("swarm"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["swarm"],
    author_optional: false,
};

static SWARM_SELLER_RULE: TagRule = TagRule {
    form: r#"["p", <seller>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: Some("seller"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["seller"],
    author_optional: false,
};

static DECISION_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""accepted" or "denied""#,
        choices: Some(&["accepted", "denied"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DECISION_RULE: TagRule = TagRule {
    form: r#"["decision", <decision>]"#,
    selector: Selector {
        form: r#"["decision"]"#,
        name: "decision",
        slot: 76,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("decision") },
        Element { value: Some(&DECISION_VALUE), field: Some("decision"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["decision"],
    author_optional: false,
};

static MEMBERSHIP_RULE: TagRule = TagRule {
    form: r#"["e", <membership_id>]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=2,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("membership_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["membership_id"],
    author_optional: false,
};

static DECISION_LAYOUT: Layout = Layout {
    class: &DECISION_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &DECISION_ADDRESS_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_SWARM_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SWARM_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DECISION_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MEMBERSHIP_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[
        &DECISION_ADDRESS_RULE,
        &OPTIONAL_SWARM_RULE,
        &SWARM_SELLER_RULE,
        &DECISION_RULE,
        &MEMBERSHIP_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("reason"), template: &[] }),
    closed: false,
    flag: None,
};

static SAME_ADDRESS_0_2_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The decision's address names another seller",
    field: "address.0",
    others: &["seller"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_ADDRESS_1_2_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::TagConflict,
    problem: "The decision's address and its swarm tag disagree",
    field: "address.1",
    others: &["swarm.2"],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_1_DECISION_FORM: Form = Form {
    key: "decision",
    name: MessageName::Decision,
    profile: Profile::Maxplayer1,
    kind: 30343,
    shares_kind: false,
    author: "buyer",
    layout: &DECISION_LAYOUT,
    identity: &[&MAXPLAYER_1_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&SAME_SWARM_1_CHECK, &SAME_ADDRESS_0_2_CHECK, &SAME_ADDRESS_1_2_CHECK],
    carries: None,
};

static MAXPLAYER_1_PROFILE: ProfileTable = ProfileTable {
    namespace: "maxplayer",
    version: "1",
    writable: true,
    superseded: false,
    kinds: &[
        (MessageName::Offer, 3401),
        (MessageName::Claim, 3402),
        (MessageName::Award, 3405),
        (MessageName::Result, 3403),
        (MessageName::Accept, 3406),
        (MessageName::Reject, 3407),
        (MessageName::Feedback, 3404),
        (MessageName::Receipt, 3400),
        (MessageName::Heartbeat, 30340),
        (MessageName::FollowUp, 3412),
        (MessageName::ReviewRequest, 3409),
        (MessageName::Review, 3408),
        (MessageName::Lot, 3410),
        (MessageName::LotStatus, 3411),
        (MessageName::Swarm, 30344),
        (MessageName::SwarmJob, 30341),
        (MessageName::Membership, 30342),
        (MessageName::Decision, 30343),
    ],
    borrowed_kinds: &[
        ("profile", 0),
        ("seal", 13),
        ("rumor", 14),
        ("gift-wrap", 1059),
        ("dm-relays", 10050),
        ("relay-auth", 22242),
        ("http-auth", 27235),
        ("repository", 30617),
        ("handler", 31990),
    ],
    forms: &[
        &MAXPLAYER_1_TURN_ACCEPT_FORM,
        &MAXPLAYER_1_TURN_FEEDBACK_FORM,
        &MAXPLAYER_1_OFFER_FORM,
        &MAXPLAYER_1_CLAIM_FORM,
        &MAXPLAYER_1_AWARD_FORM,
        &MAXPLAYER_1_RESULT_FORM,
        &MAXPLAYER_1_ACCEPT_FORM,
        &MAXPLAYER_1_REJECT_FORM,
        &MAXPLAYER_1_FEEDBACK_FORM,
        &MAXPLAYER_1_RECEIPT_FORM,
        &MAXPLAYER_1_HEARTBEAT_FORM,
        &MAXPLAYER_1_FOLLOW_UP_FORM,
        &MAXPLAYER_1_REVIEW_REQUEST_FORM,
        &MAXPLAYER_1_REVIEW_FORM,
        &MAXPLAYER_1_LOT_FORM,
        &MAXPLAYER_1_LOT_STATUS_FORM,
        &MAXPLAYER_1_SWARM_FORM,
        &MAXPLAYER_1_SWARM_JOB_FORM,
        &MAXPLAYER_1_MEMBERSHIP_FORM,
        &MAXPLAYER_1_DECISION_FORM,
    ],
    filters: &[
        (
            Subscription::Tagged,
            FilterLayout {
                kinds: &[3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 30340],
                tag: Some("t"),
                addressed: false,
            },
        ),
        (Subscription::Untagged, FilterLayout { kinds: &[0], tag: None, addressed: false }),
        (
            Subscription::SellerOffers,
            FilterLayout { kinds: &[3401], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerDecisions,
            FilterLayout { kinds: &[3405, 3406, 3407], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerPayments,
            FilterLayout { kinds: &[1059], tag: Some("p"), addressed: true },
        ),
        (
            Subscription::BuyerUpdates,
            FilterLayout { kinds: &[3402, 3403, 3404], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerTurns,
            FilterLayout { kinds: &[3412], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Reviews,
            FilterLayout { kinds: &[3408, 3409], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Credit,
            FilterLayout { kinds: &[3410, 3411], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Swarms,
            FilterLayout { kinds: &[30341, 30342, 30343, 30344], tag: Some("t"), addressed: false },
        ),
    ],
    preimages: &[
        (
            "job",
            Preimage {
                encoding: Encoding::Text,
                parts: &[
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "task", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "amount", optional: false },
                ],
                hex_terms: &[],
            },
        ),
        (
            "receipt",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("maxplayer/v1/receipt-preimage"),
                    Piece::Term { name: "job_hash", optional: false },
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "amount", optional: false },
                    Piece::Text("sat"),
                    Piece::Term { name: "buyer", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "delivery_hash", optional: false },
                    Piece::Term { name: "delivery_kind", optional: false },
                    Piece::Text("none"),
                    Piece::Term { name: "creq_hash", optional: true },
                ],
                hex_terms: &[],
            },
        ),
        (
            "contribution",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("maxplayer/v1/contribution-tuple"),
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "owner", optional: false },
                    Piece::Term { name: "clone_url", optional: false },
                    Piece::Term { name: "base_oid", optional: false },
                    Piece::Term { name: "repo", optional: false },
                    Piece::Term { name: "branch", optional: false },
                    Piece::Term { name: "commit", optional: false },
                ],
                hex_terms: &[],
            },
        ),
    ],
    files: &[
        (
            "sentinel",
            FileLayout {
                path: "MAXPLAYER_EXECUTION_SENTINEL",
                marker: "maxplayer-execution-sentinel/v1",
                earlier_markers: &[],
                lines: &[
                    Line {
                        parts: &[
                            Piece::Term { name: "marker", optional: false },
                            Piece::Text(" job-hash="),
                            Piece::Term { name: "job_hash", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("mode: "),
                            Piece::Term { name: "mode", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("files: "),
                            Piece::Term { name: "files", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("bytes: "),
                            Piece::Term { name: "bytes", optional: false },
                        ],
                        repeats: false,
                    },
                ],
            },
        ),
        (
            "attestation",
            FileLayout {
                path: "MAXPLAYER_CHECKS_ATTESTATION",
                marker: "maxplayer-checks-attestation/v1",
                earlier_markers: &[],
                lines: &[
                    Line {
                        parts: &[
                            Piece::Term { name: "marker", optional: false },
                            Piece::Text(" job-hash="),
                            Piece::Term { name: "job_hash", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("raw-tree: "),
                            Piece::Term { name: "raw_tree", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("declaration: "),
                            Piece::Term { name: "declaration", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("env-kind: "),
                            Piece::Term { name: "env_kind", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("env-ref: "),
                            Piece::Term { name: "env_ref", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("net: "),
                            Piece::Term { name: "net", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("check["),
                            Piece::Term { name: "index", optional: false },
                            Piece::Text("]: "),
                            Piece::Term { name: "argv", optional: false },
                            Piece::Text(" exit=0"),
                        ],
                        repeats: true,
                    },
                    Line { parts: &[Piece::Text("verdict: pass")], repeats: false },
                ],
            },
        ),
    ],
    payloads: &[
        ("payment", &PAYMENT_OBJECT),
        ("review-subject", &REVIEW_SUBJECT_OBJECT),
        ("review-report", &REVIEW_REPORT_OBJECT),
        ("lot-terms", &LOT_TERMS_OBJECT),
        ("lot-revision", &LOT_REVISION_OBJECT),
    ],
};

static PRIVATE_OFFER_CLASS: Class = Class {
    name: "PrivateOffer",
    fields: &[
        "job",
        "discovery",
        "output",
        "amount",
        "deadline",
        "free",
        "accepts_delivery",
        "agent",
        "harness_family",
        "capabilities",
        "checks_env",
        "is_contribution",
        "seller",
        "content_id",
        "content_commitment",
        "public_task",
        "delivery",
    ],
    defaults: &[
        ("free", Constant::Boolean(false)),
        ("accepts_delivery", Constant::EmptyList),
        ("capabilities", Constant::EmptyList),
        ("is_contribution", Constant::Boolean(false)),
    ],
};

static JOB_RULE: TagRule = TagRule {
    form: r#"["job", <job>]"#,
    selector: Selector {
        form: r#"["job"]"#,
        name: "job",
        slot: 77,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("job") },
        Element { value: Some(&HEX32_VALUE), field: Some("job"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["job"],
    author_optional: false,
};

static VISIBILITY_PRIVATE_RULE: TagRule = TagRule {
    form: r#"["visibility", "private"]"#,
    selector: Selector {
        form: r#"["visibility"]"#,
        name: "visibility",
        slot: 78,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("visibility") },
        Element { value: None, field: None, filler: Some("private") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static DISCOVERY_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""targeted" or "open""#,
        choices: Some(&["targeted", "open"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static DISCOVERY_RULE: TagRule = TagRule {
    form: r#"["discovery", <discovery>]"#,
    selector: Selector {
        form: r#"["discovery"]"#,
        name: "discovery",
        slot: 79,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("discovery") },
        Element { value: Some(&DISCOVERY_VALUE), field: Some("discovery"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["discovery"],
    author_optional: false,
};

static PRIVATE_OUTPUT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""text" or "code" or "image" or "audio" or "video" or "data" or "archive" or "other""#,
        choices: Some(&["text", "code", "image", "audio", "video", "data", "archive", "other"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_OUTPUT_RULE: TagRule = TagRule {
    form: r#"["output", <output>]"#,
    selector: Selector {
        form: r#"["output"]"#,
        name: "output",
        slot: 1,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("output") },
        Element { value: Some(&PRIVATE_OUTPUT_VALUE), field: Some("output"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["output"],
    author_optional: false,
};

static PRIVATE_ACCEPTS_DELIVERY_RULE: TagRule = TagRule {
    form: r#"["param", "accepts-delivery", <accepts_delivery>…]"#,
    selector: Selector {
        form: r#"["param", "accepts-delivery"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "accepts-delivery")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("accepts-delivery") },
    ],
    tail: Some(Element {
        value: Some(&DELIVERY_VALUE),
        field: Some("accepts_delivery"),
        filler: None,
    }),
    contains: None,
    fills: Fills::Elements,
    fields: &["accepts_delivery"],
    author_optional: false,
};

static PRIVATE_AGENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""claude" or "codex" or "cursor""#,
        choices: Some(&["claude", "codex", "cursor"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_AGENT_RULE: TagRule = TagRule {
    form: r#"["param", "agent", <agent>]"#,
    selector: Selector {
        form: r#"["param", "agent"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "agent")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("agent") },
        Element { value: Some(&PRIVATE_AGENT_VALUE), field: Some("agent"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["agent"],
    author_optional: false,
};

static FAMILY_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""claude-code" or "codex" or "cursor" or "goose""#,
        choices: Some(&["claude-code", "codex", "cursor", "goose"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_FAMILY_RULE: TagRule = TagRule {
    form: r#"["param", "harness_family", <harness_family>]"#,
    selector: Selector {
        form: r#"["param", "harness_family"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "harness_family")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("harness_family") },
        Element { value: Some(&FAMILY_VALUE), field: Some("harness_family"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_family"],
    author_optional: false,
};

static CAPABILITY_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""node" or "python" or "rust""#,
        choices: Some(&["node", "python", "rust"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_ASKED_CAPABILITIES_RULE: TagRule = TagRule {
    form: r#"["param", "capability", <capabilities>…]"#,
    selector: Selector {
        form: r#"["param", "capability"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "capability")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("capability") },
    ],
    tail: Some(Element {
        value: Some(&CAPABILITY_VALUE),
        field: Some("capabilities"),
        filler: None,
    }),
    contains: None,
    fills: Fills::Elements,
    fields: &["capabilities"],
    author_optional: false,
};

static CHECKS_ENV_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""nix-flake" or "container-image""#,
        choices: Some(&["nix-flake", "container-image"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_CHECKS_ENV_RULE: TagRule = TagRule {
    form: r#"["param", "checks-env", <checks_env>]"#,
    selector: Selector {
        form: r#"["param", "checks-env"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "checks-env")],
        min_items: 2,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("param") },
        Element { value: None, field: None, filler: Some("checks-env") },
        Element { value: Some(&CHECKS_ENV_VALUE), field: Some("checks_env"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["checks_env"],
    author_optional: false,
};

static PRIVATE_JOB_CLASS_RULE: TagRule = TagRule {
    form: r#"["job-class", "contribution"]"#,
    selector: Selector {
        form: r#"["job-class"]"#,
        name: "job-class",
        slot: 8,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("job-class") },
        Element { value: None, field: None, filler: Some("contribution") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Flag,
    fields: &["is_contribution"],
    author_optional: false,
};

static CONTENT_ID_RULE: TagRule = TagRule {
    form: r#"["content-id", <content_id>]"#,
    selector: Selector {
        form: r#"["content-id"]"#,
        name: "content-id",
        slot: 80,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("content-id") },
        Element { value: Some(&HEX32_VALUE), field: Some("content_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["content_id"],
    author_optional: false,
};

static CONTENT_COMMITMENT_RULE: TagRule = TagRule {
    form: r#"["content-commitment", <content_commitment>]"#,
    selector: Selector {
        form: r#"["content-commitment"]"#,
        name: "content-commitment",
        slot: 81,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("content-commitment") },
        Element { value: Some(&SHA256_VALUE), field: Some("content_commitment"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["content_commitment"],
    author_optional: false,
};

static CARRIED_GROUP: Group = Group {
    name: "carried",
    parts: &[
        TagPart { rule: &CONTENT_ID_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &CONTENT_COMMITMENT_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["content_id", "content_commitment"],
    class: None,
    at_most: None,
};

static DISPATCH_CLASS: Class = Class {
    name: "Dispatch",
    fields: &["agent", "harness_family", "harness_model", "capabilities"],
    defaults: &[("capabilities", Constant::EmptyList)],
};

static DISPATCH_OBJECT: ObjectShape = ObjectShape {
    class: Some(&DISPATCH_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "agent",
            field: "agent",
            shape: Shape::Text(&NAME_VALUE),
            required: false,
            always: false,
        },
        Property {
            key: "harness_family",
            field: "harness_family",
            shape: Shape::Text(&FAMILY_VALUE),
            required: false,
            always: false,
        },
        Property {
            key: "harness_model",
            field: "harness_model",
            shape: Shape::Text(&NAME_VALUE),
            required: false,
            always: false,
        },
        Property {
            key: "capabilities",
            field: "capabilities",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Text(&CAPABILITY_VALUE),
                count: 1..=usize::MAX,
                ascending: true,
            }),
            required: false,
            always: false,
        },
    ],
    cases: &[],
};

static PATTERN_36: Pattern = Pattern::regex("^[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?$");

static HTTPS_URL_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "an https URL of at most 2,048 bytes, with a host and no user, query or fragment",
        choices: None,
        length: 0..=2048,
        max_bytes: 2048,
        patterns: &[&PATTERN_36],
        forbidden: &[&PATTERN_3],
        format: None,
    },
    writer: None,
};

static PATTERN_37: Pattern = Pattern::regex(r"[\x00-\x20\x7f\~^:?*\[\\]|[.][.]|@[{]|//|^[-/.]|/[.]|[/.]$|[.]lock(?:/|$)|^@$");

static GIT_REF_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a git branch name",
        choices: None,
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_37],
        format: None,
    },
    writer: None,
};

static PATTERN_38: Pattern = Pattern::regex(r"[\x00-\x1f\x7f-\x9f:\\]|(?:^|/)(?:[.]{0,2}|[.][Gg][Ii][Tt])(?:/|$)");

static ATTACHMENT_PATH_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#"a relative path with no backslash, ":" or control character, and no segment that is empty, ".", ".." or ".git""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_38],
        format: None,
    },
    writer: None,
};

static ATTACHMENT_CLASS: Class = Class {
    name: "Attachment",
    fields: &["repo_id", "commit_oid", "path", "size_bytes", "sha256"],
    defaults: &[],
};

static ATTACHMENT_OBJECT: ObjectShape = ObjectShape {
    class: Some(&ATTACHMENT_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "repo_id",
            field: "repo_id",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "commit_oid",
            field: "commit_oid",
            shape: Shape::Text(&GIT_SHA1_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "path",
            field: "path",
            shape: Shape::Text(&ATTACHMENT_PATH_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "size_bytes",
            field: "size_bytes",
            shape: Shape::Integer(0..=104857600),
            required: true,
            always: false,
        },
        Property {
            key: "sha256",
            field: "sha256",
            shape: Shape::Text(&SHA256_VALUE),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static TASK_CONTRIBUTION_CLASS: Class = Class {
    name: "TaskContribution",
    fields: &["owner", "clone_url", "base_branch", "base_oid", "input"],
    defaults: &[],
};

static TASK_CONTRIBUTION_OBJECT: ObjectShape = ObjectShape {
    class: Some(&TASK_CONTRIBUTION_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "target_owner_pubkey",
            field: "owner",
            shape: Shape::Text(&PUBKEY_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "target_clone_url",
            field: "clone_url",
            shape: Shape::Text(&HTTPS_URL_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "base_branch",
            field: "base_branch",
            shape: Shape::Text(&GIT_REF_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "base_oid",
            field: "base_oid",
            shape: Shape::Text(&GIT_SHA1_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "accepts",
            field: "accepts",
            shape: Shape::Constant(r#"["fork"]"#),
            required: true,
            always: false,
        },
        Property {
            key: "input",
            field: "input",
            shape: Shape::Object(&ATTACHMENT_OBJECT),
            required: false,
            always: false,
        },
    ],
    cases: &[],
};

static PUBLIC_TASK_CLASS: Class = Class {
    name: "PublicTask",
    fields: &["text", "requested_output", "dispatch", "contribution"],
    defaults: &[],
};

static PUBLIC_TASK_OBJECT: ObjectShape = ObjectShape {
    class: Some(&PUBLIC_TASK_CLASS),
    closed: true,
    max_bytes: usize::MAX,
    properties: &[
        Property {
            key: "schema",
            field: "schema",
            shape: Shape::Constant(r#""maxplayer.public-task.v2""#),
            required: true,
            always: false,
        },
        Property {
            key: "text",
            field: "text",
            shape: Shape::Text(&TITLE_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "requested_output",
            field: "requested_output",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "dispatch",
            field: "dispatch",
            shape: Shape::Object(&DISPATCH_OBJECT),
            required: true,
            always: false,
        },
        Property {
            key: "contribution",
            field: "contribution",
            shape: Shape::Object(&TASK_CONTRIBUTION_OBJECT),
            required: false,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "A public task has no input file.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "contribution",
                        field: "contribution",
                        shape: Shape::Object(&ObjectShape {
                            class: None,
                            closed: false,
                            max_bytes: usize::MAX,
                            properties: &[],
                            cases: &[],
                        }),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "contribution",
                        field: "contribution",
                        shape: Shape::Object(&ObjectShape {
                            class: None,
                            closed: false,
                            max_bytes: usize::MAX,
                            properties: &[
                                Property {
                                    key: "input",
                                    field: "input",
                                    shape: Shape::Never,
                                    required: false,
                                    always: false,
                                },
                            ],
                            cases: &[],
                        }),
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
    ],
};

static PUBLIC_TASK_VALUE: Grammar = Grammar {
    meaning: Meaning::Json(&PUBLIC_TASK_OBJECT),
    reader: Constraint {
        expected: "JSON of at most 16,384 bytes",
        choices: None,
        length: 0..=16384,
        max_bytes: 16384,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PUBLIC_TASK_RULE: TagRule = TagRule {
    form: r#"["i", <public_task>]"#,
    selector: Selector {
        form: r#"["i"]"#,
        name: "i",
        slot: 0,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("i") },
        Element { value: Some(&PUBLIC_TASK_VALUE), field: Some("public_task"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["public_task"],
    author_optional: false,
};

static PATTERN_39: Pattern = Pattern::regex("[.]git$");

static PATTERN_40: Pattern = Pattern::regex("/[0-9a-f]{64}/[0-9a-f]{64}(?:[.]git)?$");

static PRIVATE_REPO_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "an https URL that ends in the buyer's key and the job tag",
        choices: None,
        length: 0..=2048,
        max_bytes: 2048,
        patterns: &[&PATTERN_40, &PATTERN_36],
        forbidden: &[&PATTERN_3],
        format: None,
    },
    writer: Some(Constraint {
        expected: r#"a repository URL with no ".git" at its end"#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[&PATTERN_39],
        format: None,
    }),
};

static PRIVATE_REPO_RULE: TagRule = TagRule {
    form: r#"["repo", <repo>]"#,
    selector: Selector {
        form: r#"["repo"]"#,
        name: "repo",
        slot: 6,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("repo") },
        Element { value: Some(&PRIVATE_REPO_VALUE), field: Some("repo"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["repo"],
    author_optional: false,
};

static PATTERN_41: Pattern = Pattern::regex("^refs/heads/delivery/[0-9a-f]{64}$");

static PRIVATE_BRANCH_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "refs/heads/delivery/ and 64 lower-case hex digits",
        choices: None,
        length: 84..=84,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_41],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_BRANCH_RULE: TagRule = TagRule {
    form: r#"["branch", <branch>]"#,
    selector: Selector {
        form: r#"["branch"]"#,
        name: "branch",
        slot: 7,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("branch") },
        Element { value: Some(&PRIVATE_BRANCH_VALUE), field: Some("branch"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["branch"],
    author_optional: false,
};

static PRIVATE_GIT_TARGET_GROUP: Group = Group {
    name: "private-git-target",
    parts: &[
        TagPart { rule: &DELIVERY_GIT_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &PRIVATE_REPO_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &PRIVATE_BRANCH_RULE, write: Write::Always, lenient: false },
    ],
    fields: &["delivery"],
    class: Some(&GIT_TARGET_CLASS),
    at_most: None,
};

static TARGETED_OR_OPEN_DEPENDENCY: Dependency = Dependency {
    description: "A targeted offer names its seller and carries its task. An open offer has a public task instead",
    when: Selector {
        form: r#"["discovery", "targeted"]"#,
        name: "discovery",
        slot: 79,
        constants: &[(1, "targeted")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["p"]"#,
                name: "p",
                slot: 4,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["i"]"#,
                name: "i",
                slot: 0,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["i"]"#,
                name: "i",
                slot: 0,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["p"]"#,
                name: "p",
                slot: 4,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
};

static CHECKS_NEED_CONTRIBUTION_DEPENDENCY: Dependency = Dependency {
    description: "Only a contribution has checks to run",
    when: Selector {
        form: r#"["param", "checks-env"]"#,
        name: "param",
        slot: 3,
        constants: &[(1, "checks-env")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["job-class"]"#,
                name: "job-class",
                slot: 8,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static EMPTY_CONTENT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""""#,
        choices: Some(&[""]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_OFFER_LAYOUT: Layout = Layout {
    class: &PRIVATE_OFFER_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &VISIBILITY_PRIVATE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISCOVERY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DEADLINE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_OFFER_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart {
            rule: &PRIVATE_ACCEPTS_DELIVERY_RULE,
            write: Write::Given,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart {
            rule: &PRIVATE_ASKED_CAPABILITIES_RULE,
            write: Write::Given,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_CHECKS_ENV_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_JOB_CLASS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SELLER_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &PUBLIC_TASK_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &PRIVATE_GIT_TARGET_GROUP, write: Write::Never, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18],
    tags: &[
        &JOB_RULE,
        &VISIBILITY_PRIVATE_RULE,
        &DISCOVERY_RULE,
        &PRIVATE_OUTPUT_RULE,
        &AMOUNT_RULE,
        &DEADLINE_RULE,
        &FREE_OFFER_RULE,
        &PRIVATE_ACCEPTS_DELIVERY_RULE,
        &PRIVATE_AGENT_RULE,
        &PRIVATE_FAMILY_RULE,
        &PRIVATE_ASKED_CAPABILITIES_RULE,
        &PRIVATE_CHECKS_ENV_RULE,
        &PRIVATE_JOB_CLASS_RULE,
        &SELLER_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
        &PUBLIC_TASK_RULE,
        &DELIVERY_GIT_RULE,
        &PRIVATE_REPO_RULE,
        &PRIVATE_BRANCH_RULE,
    ],
    expected: &[],
    movable: &[&PRIVATE_CHECKS_ENV_RULE],
    dependencies: &[
        &FREE_OFFER_DEPENDENCY,
        &TARGETED_OR_OPEN_DEPENDENCY,
        &CHECKS_NEED_CONTRIBUTION_DEPENDENCY,
    ],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: None,
};

static MAXPLAYER_2_NAMESPACE_RULE: TagRule = TagRule {
    form: r#"["t", "maxplayer"]"#,
    selector: Selector {
        form: r#"["t"]"#,
        name: "t",
        slot: 12,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("t") },
        Element { value: None, field: None, filler: Some("maxplayer") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_2_VERSION_RULE: TagRule = TagRule {
    form: r#"["v", "2"]"#,
    selector: Selector {
        form: r#"["v"]"#,
        name: "v",
        slot: 13,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("v") },
        Element { value: None, field: None, filler: Some("2") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static ASCENDING_ACCEPTS_DELIVERY_CHECK: Check = Check {
    test: Test::Ascending,
    rule: Rule::TagOrder,
    problem: "The list is not in strictly ascending order",
    field: "accepts_delivery",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static ASCENDING_CAPABILITIES_CHECK: Check = Check {
    test: Test::Ascending,
    rule: Rule::TagOrder,
    problem: "The list is not in strictly ascending order",
    field: "capabilities",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static REPOSITORY_DELIVERY_REPO_CHECK: Check = Check {
    test: Test::Repository,
    rule: Rule::TagConflict,
    problem: "The repository is not this buyer's and this job's",
    field: "delivery.repo",
    others: &["author", "job"],
    when: &[Condition { field: "delivery", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static TOGETHER_IS_CONTRIBUTION_CHECK: Check = Check {
    test: Test::Together,
    rule: Rule::ContentBinding,
    problem: "The offer's tags and its task disagree on whether it is a contribution",
    field: "is_contribution",
    others: &["public_task.contribution"],
    when: &[Condition { field: "public_task", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_AGENT_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The offer's tags and its task disagree on the agent",
    field: "agent",
    others: &["public_task.dispatch.agent"],
    when: &[Condition { field: "public_task", values: &[] }],
    unless: &[],
    choices: &["claude", "codex", "cursor"],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_HARNESS_FAMILY_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The offer's tags and its task disagree on the family of harness",
    field: "harness_family",
    others: &["public_task.dispatch.harness_family"],
    when: &[Condition { field: "public_task", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static SAME_CAPABILITIES_CHECK: Check = Check {
    test: Test::Same,
    rule: Rule::ContentBinding,
    problem: "The offer's tags and its task disagree on the capabilities",
    field: "capabilities",
    others: &["public_task.dispatch.capabilities"],
    when: &[Condition { field: "public_task", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_2_PRIVATE_OFFER_FORM: Form = Form {
    key: "private-offer",
    name: MessageName::Offer,
    profile: Profile::Maxplayer2,
    kind: 3401,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_OFFER_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: None,
    checks: &[
        &AFTER_DEADLINE_CHECK,
        &ASCENDING_ACCEPTS_DELIVERY_CHECK,
        &ASCENDING_CAPABILITIES_CHECK,
        &REPOSITORY_DELIVERY_REPO_CHECK,
        &TOGETHER_IS_CONTRIBUTION_CHECK,
        &SAME_AGENT_CHECK,
        &SAME_HARNESS_FAMILY_CHECK,
        &SAME_CAPABILITIES_CHECK,
    ],
    carries: Some(Carries { types: &["task"], confirmed: true }),
};

static PRIVATE_ROOT_RULE: TagRule = TagRule {
    form: r#"["e", <offer_id>, "", "root"]"#,
    selector: Selector {
        form: r#"["e", …, …, "root"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "root")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("offer_id"), filler: None },
        Element { value: None, field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("root") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["offer_id"],
    author_optional: false,
};

static PRIVATE_PARTIES_RULE: TagRule = TagRule {
    form: r#"["p", <pubkey>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=2,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: None, filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Parties,
    fields: &["buyer", "seller"],
    author_optional: true,
};

static PRIVATE_REQUEST_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "a payment request of at most 16,384 bytes that starts with creqA or CREQB1",
        choices: None,
        length: 0..=16384,
        max_bytes: 16384,
        patterns: &[&PATTERN_10],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_CREQ_RULE: TagRule = TagRule {
    form: r#"["creq", <creq>]"#,
    selector: Selector {
        form: r#"["creq"]"#,
        name: "creq",
        slot: 16,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("creq") },
        Element { value: Some(&PRIVATE_REQUEST_VALUE), field: Some("creq"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["creq"],
    author_optional: false,
};

static PRIVATE_AGENTS_RULE: TagRule = TagRule {
    form: r#"["agents", <agents>…]"#,
    selector: Selector {
        form: r#"["agents"]"#,
        name: "agents",
        slot: 40,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("agents") }],
    tail: Some(Element { value: Some(&PRIVATE_AGENT_VALUE), field: Some("agents"), filler: None }),
    contains: None,
    fills: Fills::Elements,
    fields: &["agents"],
    author_optional: false,
};

static PRIVATE_FAMILIES_RULE: TagRule = TagRule {
    form: r#"["harness_family", <harness_families>…]"#,
    selector: Selector {
        form: r#"["harness_family"]"#,
        name: "harness_family",
        slot: 41,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("harness_family") }],
    tail: Some(Element {
        value: Some(&FAMILY_VALUE),
        field: Some("harness_families"),
        filler: None,
    }),
    contains: None,
    fills: Fills::Elements,
    fields: &["harness_families"],
    author_optional: false,
};

static PRIVATE_CAPABILITIES_RULE: TagRule = TagRule {
    form: r#"["capabilities", <capabilities>…]"#,
    selector: Selector {
        form: r#"["capabilities"]"#,
        name: "capabilities",
        slot: 42,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[Element { value: None, field: None, filler: Some("capabilities") }],
    tail: Some(Element {
        value: Some(&CAPABILITY_VALUE),
        field: Some("capabilities"),
        filler: None,
    }),
    contains: None,
    fills: Fills::Elements,
    fields: &["capabilities"],
    author_optional: false,
};

static PRIVATE_CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_CLAIM_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_AGENTS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_FAMILIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SESSION_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
    tags: &[
        &JOB_RULE,
        &STATUS_PROCESSING_RULE,
        &PRIVATE_ROOT_RULE,
        &PRIVATE_PARTIES_RULE,
        &PRIVATE_CREQ_RULE,
        &FREE_CLAIM_RULE,
        &PRIVATE_AGENTS_RULE,
        &PRIVATE_FAMILIES_RULE,
        &PRIVATE_CAPABILITIES_RULE,
        &SESSION_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&PAID_OR_FREE_DEPENDENCY],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static EXACT_REQUEST_CREQ_CHECK: Check = Check {
    test: Test::ExactRequest,
    rule: Rule::CreqFormat,
    problem: "The payment request cannot be read",
    field: "creq",
    others: &["offer_id"],
    when: &[Condition { field: "creq", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static ASCENDING_AGENTS_CHECK: Check = Check {
    test: Test::Ascending,
    rule: Rule::TagOrder,
    problem: "The list is not in strictly ascending order",
    field: "agents",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static ASCENDING_HARNESS_FAMILIES_CHECK: Check = Check {
    test: Test::Ascending,
    rule: Rule::TagOrder,
    problem: "The list is not in strictly ascending order",
    field: "harness_families",
    others: &[],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_2_PRIVATE_CLAIM_FORM: Form = Form {
    key: "private-claim",
    name: MessageName::Claim,
    profile: Profile::Maxplayer2,
    kind: 3402,
    shares_kind: false,
    author: "seller",
    layout: &PRIVATE_CLAIM_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[
        &AUTHOR_SELLER_CHECK,
        &EXACT_REQUEST_CREQ_CHECK,
        &ASCENDING_AGENTS_CHECK,
        &ASCENDING_HARNESS_FAMILIES_CHECK,
        &ASCENDING_CAPABILITIES_CHECK,
    ],
    carries: Some(Carries { types: &["claim_details"], confirmed: true }),
};

static DISTINCT_PARTIES_RULE: TagRule = TagRule {
    form: r#"["p", <pubkey>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=2,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: None, filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Parties,
    fields: &["buyer", "seller"],
    author_optional: false,
};

static PRIVATE_AWARD_LAYOUT: Layout = Layout {
    class: &AWARD_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[
        &JOB_RULE,
        &STATUS_ACCEPTED_RULE,
        &PRIVATE_ROOT_RULE,
        &CLAIM_RULE,
        &DISTINCT_PARTIES_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static MAXPLAYER_2_PRIVATE_AWARD_FORM: Form = Form {
    key: "private-award",
    name: MessageName::Award,
    profile: Profile::Maxplayer2,
    kind: 3405,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_AWARD_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static PRIVATE_COMMIT_RULE: TagRule = TagRule {
    form: r#"["commit", <commit>]"#,
    selector: Selector {
        form: r#"["commit"]"#,
        name: "commit",
        slot: 18,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("commit") },
        Element { value: Some(&GIT_SHA1_VALUE), field: Some("commit"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["commit"],
    author_optional: false,
};

static OPTIONAL_PRIVATE_REPO_RULE: TagRule = TagRule {
    form: r#"["repo", <repo>]"#,
    selector: Selector {
        form: r#"["repo"]"#,
        name: "repo",
        slot: 6,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("repo") },
        Element { value: Some(&PRIVATE_REPO_VALUE), field: Some("repo"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["repo"],
    author_optional: false,
};

static OPTIONAL_PRIVATE_BRANCH_RULE: TagRule = TagRule {
    form: r#"["branch", <branch>]"#,
    selector: Selector {
        form: r#"["branch"]"#,
        name: "branch",
        slot: 7,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("branch") },
        Element { value: Some(&PRIVATE_BRANCH_VALUE), field: Some("branch"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["branch"],
    author_optional: false,
};

static PRIVATE_FOLLOW_UP_RULE: TagRule = TagRule {
    form: r#"["e", <follow_up_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 0..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("follow_up_id"), filler: None },
        Element { value: None, field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["follow_up_id"],
    author_optional: false,
};

static AWARD_RULE: TagRule = TagRule {
    form: r#"["award", <award_id>]"#,
    selector: Selector {
        form: r#"["award"]"#,
        name: "award",
        slot: 82,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("award") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("award_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["award_id"],
    author_optional: false,
};

static OPTIONAL_WALL_TIME_RULE: TagRule = TagRule {
    form: r#"["wall_time", <wall_time_ms>, "ms"]"#,
    selector: Selector {
        form: r#"["wall_time"]"#,
        name: "wall_time",
        slot: 24,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 3..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("wall_time") },
        Element { value: Some(&U64_VALUE), field: Some("wall_time_ms"), filler: None },
        Element { value: None, field: None, filler: Some("ms") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["wall_time_ms"],
    author_optional: false,
};

static USAGE_CLASS: Class = Class {
    name: "Usage",
    fields: &["wall_time_ms", "input_tokens", "output_tokens", "total_tokens"],
    defaults: &[],
};

static USAGE_GROUP: Group = Group {
    name: "usage",
    parts: &[
        TagPart { rule: &METADATA_TRUST_RULE, write: Write::Always, lenient: false },
        TagPart { rule: &OPTIONAL_WALL_TIME_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_INPUT_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_OUTPUT_RULE, write: Write::Given, lenient: false },
        TagPart { rule: &TOKENS_TOTAL_RULE, write: Write::Given, lenient: false },
    ],
    fields: &["usage"],
    class: Some(&USAGE_CLASS),
    at_most: None,
};

static PRIVATE_ANSWER_DEPENDENCY: Dependency = Dependency {
    description: "An inline result carries its answer as a body",
    when: Selector {
        form: r#"["delivery", "inline"]"#,
        name: "delivery",
        slot: 5,
        constants: &[(1, "inline")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static PRIVATE_RESULT_LAYOUT: Layout = Layout {
    class: &RESULT_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_COMMIT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart {
            rule: &OPTIONAL_PRIVATE_REPO_RULE,
            write: Write::Given,
            lenient: false,
        }),
        Part::Tag(TagPart {
            rule: &OPTIONAL_PRIVATE_BRANCH_RULE,
            write: Write::Given,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_STATUS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CONTEXT_RESET_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_CONTRIBUTION_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AWARD_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &USAGE_GROUP, write: Write::Never, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20],
    tags: &[
        &JOB_RULE,
        &PRIVATE_ROOT_RULE,
        &BUYER_RULE,
        &DELIVERY_RULE,
        &PRIVATE_COMMIT_RULE,
        &OPTIONAL_PRIVATE_REPO_RULE,
        &OPTIONAL_PRIVATE_BRANCH_RULE,
        &AMOUNT_RULE,
        &JOB_HASH_RULE,
        &SIG_SELLER_RULE,
        &PRIVATE_FOLLOW_UP_RULE,
        &TURN_STATUS_RULE,
        &CONTEXT_RESET_RULE,
        &PRIVATE_CREQ_RULE,
        &SIG_CONTRIBUTION_RULE,
        &PRIVATE_OUTPUT_RULE,
        &AWARD_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
        &METADATA_TRUST_RULE,
        &OPTIONAL_WALL_TIME_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_TOTAL_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[
        &GIT_RESULT_DEPENDENCY,
        &INLINE_RESULT_DEPENDENCY,
        &LATER_REQUEST_DEPENDENCY,
        &PRIVATE_ANSWER_DEPENDENCY,
    ],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static EXACT_REQUEST_CREQ_2_CHECK: Check = Check {
    test: Test::ExactRequest,
    rule: Rule::CreqFormat,
    problem: "The payment request cannot be read",
    field: "creq",
    others: &["follow_up_id"],
    when: &[Condition { field: "creq", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static TOGETHER_USAGE_CHECK: Check = Check {
    test: Test::Together,
    rule: Rule::TagConflict,
    problem: "The event marks its metadata as unverified, but has none",
    field: "usage",
    others: &[
        "usage.wall_time_ms",
        "usage.input_tokens",
        "usage.output_tokens",
        "usage.total_tokens",
    ],
    when: &[],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_2_PRIVATE_RESULT_FORM: Form = Form {
    key: "private-result",
    name: MessageName::Result,
    profile: Profile::Maxplayer2,
    kind: 3403,
    shares_kind: false,
    author: "seller",
    layout: &PRIVATE_RESULT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[&EXACT_REQUEST_CREQ_2_CHECK, &TOGETHER_USAGE_CHECK],
    carries: Some(Carries { types: &["answer"], confirmed: true }),
};

static PRIVATE_RESULT_RULE: TagRule = TagRule {
    form: r#"["e", <result_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 0..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("result_id"), filler: None },
        Element { value: None, field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["result_id"],
    author_optional: false,
};

static PRIVATE_ACCEPT_LAYOUT: Layout = Layout {
    class: &ACCEPT_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &UNMARKED_CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_RESULT_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &JOB_RULE,
        &STATUS_ACCEPTED_RULE,
        &PRIVATE_ROOT_RULE,
        &UNMARKED_CLAIM_RULE,
        &PRIVATE_PARTIES_RULE,
        &PRIVATE_RESULT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static MAXPLAYER_2_PRIVATE_ACCEPT_FORM: Form = Form {
    key: "private-accept",
    name: MessageName::Accept,
    profile: Profile::Maxplayer2,
    kind: 3406,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_ACCEPT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static REQUIRED_PRIVATE_RESULT_RULE: TagRule = TagRule {
    form: r#"["e", <result_id>, "", "reply"]"#,
    selector: Selector {
        form: r#"["e", …, …, "reply"]"#,
        name: "e",
        slot: 15,
        constants: &[(3, "reply")],
        min_items: 4,
        without: &[],
    },
    count: 1..=1,
    items: 4..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("result_id"), filler: None },
        Element { value: None, field: None, filler: Some("") },
        Element { value: None, field: None, filler: Some("reply") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["result_id"],
    author_optional: false,
};

static PRIVATE_SELLER_RULE: TagRule = TagRule {
    form: r#"["p", <pubkey>]"#,
    selector: Selector {
        form: r#"["p"]"#,
        name: "p",
        slot: 4,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=2,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("p") },
        Element { value: Some(&PUBKEY_VALUE), field: None, filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Parties,
    fields: &["seller"],
    author_optional: true,
};

static REQUIRED_PRIVATE_COMMIT_RULE: TagRule = TagRule {
    form: r#"["commit", <commit>]"#,
    selector: Selector {
        form: r#"["commit"]"#,
        name: "commit",
        slot: 18,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("commit") },
        Element { value: Some(&GIT_SHA1_VALUE), field: Some("commit"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["commit"],
    author_optional: false,
};

static PRIVATE_REJECT_CODE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""verify_not_descendant" or "verify_tip_mismatch" or "verify_content_refused" or "verify_no_sentinel" or "verify_reserved_path" or "verify_attestation_missing" or "verify_attestation_mismatch" or "checks_failed" or "other""#,
        choices: Some(&[
            "verify_not_descendant",
            "verify_tip_mismatch",
            "verify_content_refused",
            "verify_no_sentinel",
            "verify_reserved_path",
            "verify_attestation_missing",
            "verify_attestation_mismatch",
            "checks_failed",
            "other",
        ]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_REJECT_CODE_RULE: TagRule = TagRule {
    form: r#"["reason_code", <reason_code>]"#,
    selector: Selector {
        form: r#"["reason_code"]"#,
        name: "reason_code",
        slot: 28,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("reason_code") },
        Element {
            value: Some(&PRIVATE_REJECT_CODE_VALUE),
            field: Some("reason_code"),
            filler: None,
        },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reason_code"],
    author_optional: false,
};

static PRIVATE_REJECT_LAYOUT: Layout = Layout {
    class: &REJECT_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_REJECTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart {
            rule: &REQUIRED_PRIVATE_RESULT_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart {
            rule: &REQUIRED_PRIVATE_COMMIT_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_REJECT_CODE_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &JOB_RULE,
        &STATUS_REJECTED_RULE,
        &PRIVATE_ROOT_RULE,
        &REQUIRED_PRIVATE_RESULT_RULE,
        &PRIVATE_SELLER_RULE,
        &REQUIRED_PRIVATE_COMMIT_RULE,
        &PRIVATE_REJECT_CODE_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static MAXPLAYER_2_PRIVATE_REJECT_FORM: Form = Form {
    key: "private-reject",
    name: MessageName::Reject,
    profile: Profile::Maxplayer2,
    kind: 3407,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_REJECT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[],
    carries: Some(Carries { types: &["rejection"], confirmed: true }),
};

static STATUS_7_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""error" or "refusal" or "claim_released" or "progress""#,
        choices: Some(&["error", "refusal", "claim_released", "progress"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_STATUS_RULE: TagRule = TagRule {
    form: r#"["status", <status>]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: Some(&STATUS_7_VALUE), field: Some("status"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["status"],
    author_optional: false,
};

static PRIVATE_FEEDBACK_CODE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "one of the reason codes of a private job",
        choices: Some(&[
            "below_rate",
            "unsupported_version",
            "mint_incompatible",
            "at_capacity",
            "execution_failed",
            "delivery_failed",
            "no_sentinel",
            "session_expired",
            "turn_too_large",
            "other",
        ]),
        length: 1..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static PRIVATE_FEEDBACK_CODE_RULE: TagRule = TagRule {
    form: r#"["reason_code", <reason_code>]"#,
    selector: Selector {
        form: r#"["reason_code"]"#,
        name: "reason_code",
        slot: 28,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("reason_code") },
        Element {
            value: Some(&PRIVATE_FEEDBACK_CODE_VALUE),
            field: Some("reason_code"),
            filler: None,
        },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["reason_code"],
    author_optional: false,
};

static OPTIONAL_AWARD_RULE: TagRule = TagRule {
    form: r#"["award", <award_id>]"#,
    selector: Selector {
        form: r#"["award"]"#,
        name: "award",
        slot: 82,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("award") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("award_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["award_id"],
    author_optional: false,
};

static PROGRESS_NEEDS_AWARD_DEPENDENCY: Dependency = Dependency {
    description: "Only an awarded seller reports progress",
    when: Selector {
        form: r#"["status", "progress"]"#,
        name: "status",
        slot: 14,
        constants: &[(1, "progress")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["award"]"#,
                name: "award",
                slot: 82,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[],
};

static PRIVATE_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_STATUS_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart {
            rule: &PRIVATE_FEEDBACK_CODE_RULE,
            write: Write::Given,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_AWARD_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &JOB_RULE,
        &PRIVATE_STATUS_RULE,
        &PRIVATE_ROOT_RULE,
        &PRIVATE_PARTIES_RULE,
        &PRIVATE_FEEDBACK_CODE_RULE,
        &PRIVATE_FOLLOW_UP_RULE,
        &OPTIONAL_AWARD_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
    ],
    expected: &[],
    movable: &[&PRIVATE_FOLLOW_UP_RULE],
    dependencies: &[&PROGRESS_NEEDS_AWARD_DEPENDENCY],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static MAXPLAYER_2_PRIVATE_FEEDBACK_FORM: Form = Form {
    key: "private-feedback",
    name: MessageName::Feedback,
    profile: Profile::Maxplayer2,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &PRIVATE_FEEDBACK_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[&AUTHOR_SELLER_CHECK],
    carries: Some(Carries { types: &["feedback", "progress"], confirmed: true }),
};

static NORMAL_PRIVATE_MINT_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
        choices: None,
        length: 0..=2048,
        max_bytes: 2048,
        patterns: &[&PATTERN_2],
        forbidden: &[&PATTERN_3],
        format: Some(Format::Mint),
    },
    writer: Some(Constraint {
        expected: r#"a mint URL with its scheme and host in lower case and no trailing "/""#,
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_15],
        forbidden: &[&PATTERN_16],
        format: None,
    }),
};

static PRIVATE_MINT_RULE: TagRule = TagRule {
    form: r#"["mint", <mint>]"#,
    selector: Selector {
        form: r#"["mint"]"#,
        name: "mint",
        slot: 29,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("mint") },
        Element { value: Some(&NORMAL_PRIVATE_MINT_VALUE), field: Some("mint"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["mint"],
    author_optional: false,
};

static REQUIRED_CREQ_HASH_RULE: TagRule = TagRule {
    form: r#"["creq-hash", <creq_hash>]"#,
    selector: Selector {
        form: r#"["creq-hash"]"#,
        name: "creq-hash",
        slot: 30,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("creq-hash") },
        Element { value: Some(&SHA256_VALUE), field: Some("creq_hash"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["creq_hash"],
    author_optional: false,
};

static PRIVATE_RECEIPT_LAYOUT: Layout = Layout {
    class: &RECEIPT_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart {
            rule: &REQUIRED_PRIVATE_RESULT_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &PRIVATE_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REQUIRED_CREQ_HASH_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_HASH_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_KIND_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &USAGE_GROUP, write: Write::Never, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    tags: &[
        &JOB_RULE,
        &JOB_HASH_RULE,
        &AMOUNT_RULE,
        &PRIVATE_ROOT_RULE,
        &REQUIRED_PRIVATE_RESULT_RULE,
        &PRIVATE_PARTIES_RULE,
        &PRIVATE_MINT_RULE,
        &SIG_SELLER_RULE,
        &SIG_BUYER_RULE,
        &REQUIRED_CREQ_HASH_RULE,
        &DELIVERY_HASH_RULE,
        &DELIVERY_KIND_RULE,
        &METADATA_TRUST_RULE,
        &OPTIONAL_WALL_TIME_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_TOTAL_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static LENGTH_DELIVERY_HASH_CHECK: Check = Check {
    test: Test::Length,
    rule: Rule::TagConflict,
    problem: "A git delivery is not named by a commit of 40 hex digits",
    field: "delivery_hash",
    others: &[],
    when: &[Condition { field: "delivery_kind", values: &[Constant::Text("fork")] }],
    unless: &[],
    choices: &[],
    number: 40,
    preimage: None,
    terms: &[],
    writers: false,
};

static LENGTH_DELIVERY_HASH_2_CHECK: Check = Check {
    test: Test::Length,
    rule: Rule::TagConflict,
    problem: "An inline delivery is not named by a commitment of 64 hex digits",
    field: "delivery_hash",
    others: &[],
    when: &[Condition { field: "delivery_kind", values: &[Constant::Text("inline")] }],
    unless: &[],
    choices: &[],
    number: 64,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_2_PRIVATE_RECEIPT_FORM: Form = Form {
    key: "private-receipt",
    name: MessageName::Receipt,
    profile: Profile::Maxplayer2,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_RECEIPT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[
        Selector {
            form: r#"["visibility", "public"]"#,
            name: "visibility",
            slot: 78,
            constants: &[(1, "public")],
            min_items: 2,
            without: &[],
        },
    ],
    chosen_by: Some("private"),
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &LENGTH_DELIVERY_HASH_CHECK,
        &LENGTH_DELIVERY_HASH_2_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_CHECK,
        &SIGNATURE_BUYER_SIG_CHECK,
        &TOGETHER_USAGE_CHECK,
    ],
    carries: None,
};

static PRIVATE_TURN_VALUE: Grammar = Grammar {
    meaning: Meaning::Integer,
    reader: Constraint {
        expected: "a decimal from 2 to 18446744073709551615, with no sign, padding or fraction",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_5],
        forbidden: &[&PATTERN_25, &PATTERN_6],
        format: None,
    },
    writer: None,
};

static PRIVATE_TURN_RULE: TagRule = TagRule {
    form: r#"["turn", <turn>]"#,
    selector: Selector {
        form: r#"["turn"]"#,
        name: "turn",
        slot: 57,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 0..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("turn") },
        Element { value: Some(&PRIVATE_TURN_VALUE), field: Some("turn"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["turn"],
    author_optional: false,
};

static PRIVATE_TURN_OR_CLOSE_DEPENDENCY: Dependency = Dependency {
    description: "A turn has its number, its deadline, a body and the last result. A close has none of the first three",
    when: Selector {
        form: r#"["status", "turn"]"#,
        name: "status",
        slot: 14,
        constants: &[(1, "turn")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["e", …, …, "reply"]"#,
                name: "e",
                slot: 15,
                constants: &[(3, "reply")],
                min_items: 4,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["turn"]"#,
                name: "turn",
                slot: 57,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["param", "deadline"]"#,
                name: "param",
                slot: 3,
                constants: &[(1, "deadline")],
                min_items: 2,
                without: &[],
            },
            present: true,
        },
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["turn"]"#,
                name: "turn",
                slot: 57,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["param", "deadline"]"#,
                name: "param",
                slot: 3,
                constants: &[(1, "deadline")],
                min_items: 2,
                without: &[],
            },
            present: false,
        },
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
};

static PRIVATE_FOLLOW_UP_LAYOUT: Layout = Layout {
    class: &FOLLOW_UP_CLASS,
    parts: &[
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_RESULT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &STATUS_FOLLOW_UP_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PRIVATE_TURN_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_DEADLINE_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &REQUIRED_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &JOB_RULE,
        &PRIVATE_ROOT_RULE,
        &PRIVATE_RESULT_RULE,
        &STATUS_FOLLOW_UP_RULE,
        &PRIVATE_TURN_RULE,
        &TURN_DEADLINE_RULE,
        &REQUIRED_SELLER_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&PRIVATE_TURN_OR_CLOSE_DEPENDENCY],
    content: Some(Content { value: &EMPTY_CONTENT_VALUE, field: None, template: &[] }),
    closed: true,
    flag: Some("private"),
};

static MAXPLAYER_2_PRIVATE_FOLLOW_UP_FORM: Form = Form {
    key: "private-follow-up",
    name: MessageName::FollowUp,
    profile: Profile::Maxplayer2,
    kind: 3412,
    shares_kind: false,
    author: "buyer",
    layout: &PRIVATE_FOLLOW_UP_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: Some("private"),
    checks: &[],
    carries: Some(Carries { types: &["follow_up"], confirmed: false }),
};

static VISIBILITY_PUBLIC_RULE: TagRule = TagRule {
    form: r#"["visibility", "public"]"#,
    selector: Selector {
        form: r#"["visibility"]"#,
        name: "visibility",
        slot: 78,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("visibility") },
        Element { value: None, field: None, filler: Some("public") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MAXPLAYER_2_OFFER_LAYOUT: Layout = Layout {
    class: &OFFER_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &TASK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DEADLINE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_MODEL_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ASKED_CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CHECKS_ENV_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &ACCEPTS_DELIVERY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_OFFER_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SELLER_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Group { group: &GIT_TARGET_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17],
    tags: &[
        &TASK_RULE,
        &OUTPUT_RULE,
        &AMOUNT_RULE,
        &DEADLINE_RULE,
        &AGENT_RULE,
        &ASKED_FAMILY_RULE,
        &ASKED_MODEL_RULE,
        &ASKED_CAPABILITIES_RULE,
        &CHECKS_ENV_RULE,
        &ACCEPTS_DELIVERY_RULE,
        &FREE_OFFER_RULE,
        &SELLER_RULE,
        &DELIVERY_GIT_RULE,
        &REPO_RULE,
        &BRANCH_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[],
    movable: &[&ASKED_FAMILY_RULE, &ASKED_MODEL_RULE, &CHECKS_ENV_RULE],
    dependencies: &[&FREE_OFFER_DEPENDENCY, &MODEL_NEEDS_AGENT_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_2_OFFER_FORM: Form = Form {
    key: "offer",
    name: MessageName::Offer,
    profile: Profile::Maxplayer2,
    kind: 3401,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_2_OFFER_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AFTER_DEADLINE_CHECK,
        &ONE_OF_HARNESS_FAMILY_CHECK,
        &ONE_OF_HARNESS_FAMILY_2_CHECK,
        &ONE_OF_HARNESS_FAMILY_3_CHECK,
    ],
    carries: None,
};

static MAXPLAYER_2_CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &FREE_CLAIM_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AGENTS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_FAMILY_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CAPABILITIES_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &HARNESS_MODEL_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SESSION_RULE, write: Write::Given, lenient: true }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13],
    tags: &[
        &STATUS_PROCESSING_RULE,
        &OFFER_ROOT_RULE,
        &DISTINCT_PARTIES_RULE,
        &OPTIONAL_CREQ_RULE,
        &FREE_CLAIM_RULE,
        &AGENTS_RULE,
        &HARNESS_FAMILY_RULE,
        &CAPABILITIES_RULE,
        &HARNESS_MODEL_RULE,
        &SESSION_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[&PAID_OR_FREE_DEPENDENCY],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_2_CLAIM_FORM: Form = Form {
    key: "claim",
    name: MessageName::Claim,
    profile: Profile::Maxplayer2,
    kind: 3402,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_2_CLAIM_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &REQUEST_CREQ_CHECK],
    carries: None,
};

static MAXPLAYER_2_AWARD_LAYOUT: Layout = Layout {
    class: &AWARD_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7],
    tags: &[
        &STATUS_ACCEPTED_RULE,
        &OFFER_ROOT_RULE,
        &CLAIM_RULE,
        &DISTINCT_PARTIES_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_2_AWARD_FORM: Form = Form {
    key: "award",
    name: MessageName::Award,
    profile: Profile::Maxplayer2,
    kind: 3405,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_2_AWARD_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static PUBLIC_ANSWER_DEPENDENCY: Dependency = Dependency {
    description: "An inline result carries a body, and a public git result carries none",
    when: Selector {
        form: r#"["delivery", "inline"]"#,
        name: "delivery",
        slot: 5,
        constants: &[(1, "inline")],
        min_items: 2,
        without: &[],
    },
    then: &[
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: true,
        },
    ],
    otherwise: &[
        Demand {
            selector: Selector {
                form: r#"["content-id"]"#,
                name: "content-id",
                slot: 80,
                constants: &[],
                min_items: 1,
                without: &[],
            },
            present: false,
        },
    ],
};

static MAXPLAYER_2_RESULT_LAYOUT: Layout = Layout {
    class: &RESULT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DELIVERY_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_COMMIT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_REPO_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_BRANCH_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &EXECUTION_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &OPTIONAL_FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &TURN_STATUS_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &CONTEXT_RESET_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
        Part::Tag(TagPart { rule: &SIG_CONTRIBUTION_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &AWARD_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &CARRIED_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22],
    tags: &[
        &OFFER_ROOT_RULE,
        &BUYER_RULE,
        &DELIVERY_RULE,
        &OUTPUT_RULE,
        &OPTIONAL_COMMIT_RULE,
        &OPTIONAL_REPO_RULE,
        &OPTIONAL_BRANCH_RULE,
        &AMOUNT_RULE,
        &SIG_SELLER_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
        &OPTIONAL_FOLLOW_UP_RULE,
        &TURN_STATUS_RULE,
        &CONTEXT_RESET_RULE,
        &OPTIONAL_CREQ_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
        &SIG_CONTRIBUTION_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
        &AWARD_RULE,
        &JOB_HASH_RULE,
        &CONTENT_ID_RULE,
        &CONTENT_COMMITMENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[
        &SIGNED_CONTRIBUTION_DEPENDENCY,
        &GIT_RESULT_DEPENDENCY,
        &INLINE_RESULT_DEPENDENCY,
        &LATER_REQUEST_DEPENDENCY,
        &PUBLIC_ANSWER_DEPENDENCY,
    ],
    content: Some(Content {
        value: &ANY_TEXT_VALUE,
        field: Some("envelope"),
        template: &[
            Piece::Text("delivery commit "),
            Piece::Term { name: "commit", optional: false },
        ],
    }),
    closed: false,
    flag: None,
};

static ENVELOPE_ENVELOPE_CHECK: Check = Check {
    test: Test::Envelope,
    rule: Rule::ContentShape,
    problem: "The result's content is no content envelope",
    field: "envelope",
    others: &[],
    when: &[Condition { field: "delivery", values: &[Constant::Text("inline")] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: None,
    terms: &[],
    writers: false,
};

static MAXPLAYER_2_RESULT_FORM: Form = Form {
    key: "result",
    name: MessageName::Result,
    profile: Profile::Maxplayer2,
    kind: 3403,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_2_RESULT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SIGNATURE_CONTRIBUTION_SIG_CHECK,
        &ONLY_CONTRIBUTION_ACCEPTS_CHECK,
        &SUM_EXECUTION_TOTAL_TOKENS_CHECK,
        &REQUEST_CREQ_2_CHECK,
        &ENVELOPE_ENVELOPE_CHECK,
    ],
    carries: Some(Carries { types: &["answer"], confirmed: true }),
};

static MAXPLAYER_2_ACCEPT_LAYOUT: Layout = Layout {
    class: &ACCEPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &UNMARKED_CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_RESULT_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8],
    tags: &[
        &STATUS_ACCEPTED_RULE,
        &OFFER_ROOT_RULE,
        &UNMARKED_CLAIM_RULE,
        &DISTINCT_PARTIES_RULE,
        &OPTIONAL_RESULT_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_2_ACCEPT_FORM: Form = Form {
    key: "accept",
    name: MessageName::Accept,
    profile: Profile::Maxplayer2,
    kind: 3406,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_2_ACCEPT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static MAXPLAYER_2_REJECT_LAYOUT: Layout = Layout {
    class: &REJECT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_REJECTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REQUIRED_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &COMMIT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &REJECT_CODE_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &STATUS_REJECTED_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &REQUIRED_SELLER_RULE,
        &COMMIT_RULE,
        &REJECT_CODE_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &REJECT_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MAXPLAYER_2_REJECT_FORM: Form = Form {
    key: "reject",
    name: MessageName::Reject,
    profile: Profile::Maxplayer2,
    kind: 3407,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_2_REJECT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static MAXPLAYER_2_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart {
            rule: &STATUS_LATER_FEEDBACK_RULE,
            write: Write::Always,
            lenient: false,
        }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FEEDBACK_CODE_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &OPTIONAL_FOLLOW_UP_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Tag(TagPart { rule: &FEEDBACK_DETAIL_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &STATUS_LATER_FEEDBACK_RULE,
        &OFFER_ROOT_RULE,
        &DISTINCT_PARTIES_RULE,
        &FEEDBACK_CODE_RULE,
        &OPTIONAL_FOLLOW_UP_RULE,
        &FEEDBACK_DETAIL_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[&FEEDBACK_CODE_RULE],
    movable: &[&OPTIONAL_FOLLOW_UP_RULE],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MAXPLAYER_2_FEEDBACK_FORM: Form = Form {
    key: "feedback",
    name: MessageName::Feedback,
    profile: Profile::Maxplayer2,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &MAXPLAYER_2_FEEDBACK_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &ONE_OF_STATUS_CHECK],
    carries: None,
};

static MAXPLAYER_2_RECEIPT_LAYOUT: Layout = Layout {
    class: &RECEIPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DISTINCT_PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CREQ_HASH_RULE, write: Write::Given, lenient: false }),
        Part::Group { group: &PAID_DELIVERY_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &EXECUTION_GROUP, write: Write::Never, lenient: false },
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Tag(TagPart { rule: &VISIBILITY_PUBLIC_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &JOB_RULE, write: Write::Given, lenient: false }),
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14],
    tags: &[
        &JOB_HASH_RULE,
        &AMOUNT_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &DISTINCT_PARTIES_RULE,
        &MINT_RULE,
        &SIG_SELLER_RULE,
        &SIG_BUYER_RULE,
        &CREQ_HASH_RULE,
        &DELIVERY_HASH_RULE,
        &DELIVERY_KIND_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
        &VISIBILITY_PUBLIC_RULE,
        &JOB_RULE,
    ],
    expected: &[&CREQ_HASH_RULE, &DELIVERY_HASH_RULE, &DELIVERY_KIND_RULE],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MAXPLAYER_2_RECEIPT_FORM: Form = Form {
    key: "receipt",
    name: MessageName::Receipt,
    profile: Profile::Maxplayer2,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &MAXPLAYER_2_RECEIPT_LAYOUT,
    identity: &[&MAXPLAYER_2_NAMESPACE_RULE, &MAXPLAYER_2_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_CHECK,
        &SIGNATURE_BUYER_SIG_CHECK,
    ],
    carries: None,
};

static PATTERN_42: Pattern = Pattern::regex("^[A-Za-z0-9+/]*={0,2}$");

static PATTERN_43: Pattern = Pattern::regex("[^A-Za-z0-9+/=]");

static BODY_B64_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: "standard base64 with padding",
        choices: None,
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[&PATTERN_42],
        forbidden: &[&PATTERN_43],
        format: None,
    },
    writer: None,
};

static CONTENT_ENVELOPE_OBJECT: ObjectShape = ObjectShape {
    class: None,
    closed: true,
    max_bytes: 23552,
    properties: &[
        Property {
            key: "schema",
            field: "schema",
            shape: Shape::Constant(r#""maxplayer.content-envelope.v2""#),
            required: true,
            always: false,
        },
        Property {
            key: "nonce",
            field: "nonce",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "body_b64",
            field: "body_b64",
            shape: Shape::Text(&BODY_B64_VALUE),
            required: true,
            always: false,
        },
    ],
    cases: &[],
};

static TYPE_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""task" or "claim_details""#,
        choices: Some(&["task", "claim_details"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static TYPE_2_VALUE: Grammar = Grammar {
    meaning: Meaning::Text,
    reader: Constraint {
        expected: r#""answer" or "progress" or "rejection" or "follow_up""#,
        choices: Some(&["answer", "progress", "rejection", "follow_up"]),
        length: 0..=usize::MAX,
        max_bytes: usize::MAX,
        patterns: &[],
        forbidden: &[],
        format: None,
    },
    writer: None,
};

static CONTENT_BODY_CLASS: Class = Class {
    name: "ContentBody",
    fields: &[
        "job",
        "offer_id",
        "award_id",
        "message_id",
        "type",
        "revision",
        "supersedes",
        "author",
        "recipients",
        "text",
        "requested_output",
        "dispatch",
        "attachments",
        "contribution",
    ],
    defaults: &[
        ("revision", Constant::Integer(0)),
        ("recipients", Constant::EmptyList),
        ("attachments", Constant::EmptyList),
    ],
};

static CONTENT_BODY_OBJECT: ObjectShape = ObjectShape {
    class: Some(&CONTENT_BODY_CLASS),
    closed: true,
    max_bytes: 16384,
    properties: &[
        Property {
            key: "schema",
            field: "schema",
            shape: Shape::Constant(r#""maxplayer.content.v2""#),
            required: true,
            always: false,
        },
        Property {
            key: "job_id",
            field: "job",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "offer_id",
            field: "offer_id",
            shape: Shape::Choice {
                options: &[Shape::Text(&EVENT_ID_VALUE), Shape::Null],
                exclusive: false,
            },
            required: true,
            always: false,
        },
        Property {
            key: "award_id",
            field: "award_id",
            shape: Shape::Choice {
                options: &[Shape::Text(&EVENT_ID_VALUE), Shape::Null],
                exclusive: false,
            },
            required: true,
            always: false,
        },
        Property {
            key: "message_id",
            field: "message_id",
            shape: Shape::Text(&HEX32_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "type",
            field: "type",
            shape: Shape::Text(&NAME_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "revision",
            field: "revision",
            shape: Shape::Integer(0..=18446744073709551615),
            required: true,
            always: false,
        },
        Property {
            key: "supersedes",
            field: "supersedes",
            shape: Shape::Choice {
                options: &[Shape::Text(&HEX32_VALUE), Shape::Null],
                exclusive: false,
            },
            required: true,
            always: false,
        },
        Property {
            key: "author",
            field: "author",
            shape: Shape::Text(&PUBKEY_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "recipients",
            field: "recipients",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Text(&PUBKEY_VALUE),
                count: 1..=3,
                ascending: true,
            }),
            required: true,
            always: false,
        },
        Property {
            key: "text",
            field: "text",
            shape: Shape::Text(&ANY_TEXT_VALUE),
            required: true,
            always: false,
        },
        Property {
            key: "requested_output",
            field: "requested_output",
            shape: Shape::Text(&NAME_VALUE),
            required: false,
            always: false,
        },
        Property {
            key: "dispatch",
            field: "dispatch",
            shape: Shape::Object(&DISPATCH_OBJECT),
            required: false,
            always: false,
        },
        Property {
            key: "attachments",
            field: "attachments",
            shape: Shape::Array(&ArrayShape {
                items: Shape::Object(&ATTACHMENT_OBJECT),
                count: 0..=usize::MAX,
                ascending: false,
            }),
            required: true,
            always: false,
        },
        Property {
            key: "contribution",
            field: "contribution",
            shape: Shape::Object(&TASK_CONTRIBUTION_OBJECT),
            required: false,
            always: false,
        },
    ],
    cases: &[
        Case {
            description: "A task has text, an output and a dispatch, and comes before the offer. No other body has an output or a contribution.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "type",
                        field: "type",
                        shape: Shape::Constant(r#""task""#),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "offer_id",
                        field: "offer_id",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "award_id",
                        field: "award_id",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "revision",
                        field: "revision",
                        shape: Shape::Constant("0"),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "text",
                        field: "text",
                        shape: Shape::Text(&TITLE_VALUE),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "requested_output",
                        field: "requested_output",
                        shape: Shape::Any,
                        required: true,
                        always: false,
                    },
                    Property {
                        key: "dispatch",
                        field: "dispatch",
                        shape: Shape::Any,
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "offer_id",
                        field: "offer_id",
                        shape: Shape::Text(&EVENT_ID_VALUE),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "requested_output",
                        field: "requested_output",
                        shape: Shape::Never,
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "contribution",
                        field: "contribution",
                        shape: Shape::Never,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
        },
        Case {
            description: "The details of a claim are a dispatch and nothing else.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "type",
                        field: "type",
                        shape: Shape::Constant(r#""claim_details""#),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "award_id",
                        field: "award_id",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "text",
                        field: "text",
                        shape: Shape::Constant(r#""""#),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "attachments",
                        field: "attachments",
                        shape: Shape::Array(&ArrayShape {
                            items: Shape::Any,
                            count: 0..=0,
                            ascending: false,
                        }),
                        required: false,
                        always: false,
                    },
                    Property {
                        key: "dispatch",
                        field: "dispatch",
                        shape: Shape::Any,
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
        Case {
            description: "Only a task and the details of a claim have a dispatch.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "type",
                        field: "type",
                        shape: Shape::Text(&TYPE_VALUE),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: None,
            otherwise: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "dispatch",
                        field: "dispatch",
                        shape: Shape::Never,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
        },
        Case {
            description: "This type of body comes after the award, and names it.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "type",
                        field: "type",
                        shape: Shape::Text(&TYPE_2_VALUE),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "award_id",
                        field: "award_id",
                        shape: Shape::Text(&EVENT_ID_VALUE),
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: None,
        },
        Case {
            description: "A body supersedes another exactly when it is a revision.",
            when: Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "revision",
                        field: "revision",
                        shape: Shape::Constant("0"),
                        required: true,
                        always: false,
                    },
                ],
                cases: &[],
            }),
            then: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "supersedes",
                        field: "supersedes",
                        shape: Shape::Null,
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
            otherwise: Some(Shape::Object(&ObjectShape {
                class: None,
                closed: false,
                max_bytes: usize::MAX,
                properties: &[
                    Property {
                        key: "supersedes",
                        field: "supersedes",
                        shape: Shape::Text(&HEX32_VALUE),
                        required: false,
                        always: false,
                    },
                ],
                cases: &[],
            })),
        },
    ],
};

static MAXPLAYER_2_PROFILE: ProfileTable = ProfileTable {
    namespace: "maxplayer",
    version: "2",
    writable: true,
    superseded: false,
    kinds: &[
        (MessageName::Offer, 3401),
        (MessageName::Claim, 3402),
        (MessageName::Award, 3405),
        (MessageName::Result, 3403),
        (MessageName::Accept, 3406),
        (MessageName::Reject, 3407),
        (MessageName::Feedback, 3404),
        (MessageName::Receipt, 3400),
        (MessageName::FollowUp, 3412),
        (MessageName::Heartbeat, 30340),
        (MessageName::ReviewRequest, 3409),
        (MessageName::Review, 3408),
        (MessageName::Lot, 3410),
        (MessageName::LotStatus, 3411),
        (MessageName::Swarm, 30344),
        (MessageName::SwarmJob, 30341),
        (MessageName::Membership, 30342),
        (MessageName::Decision, 30343),
    ],
    borrowed_kinds: &[
        ("profile", 0),
        ("seal", 13),
        ("rumor", 14),
        ("gift-wrap", 1059),
        ("dm-relays", 10050),
        ("relay-auth", 22242),
        ("http-auth", 27235),
        ("repository", 30617),
        ("handler", 31990),
    ],
    forms: &[
        &MAXPLAYER_2_PRIVATE_OFFER_FORM,
        &MAXPLAYER_2_PRIVATE_CLAIM_FORM,
        &MAXPLAYER_2_PRIVATE_AWARD_FORM,
        &MAXPLAYER_2_PRIVATE_RESULT_FORM,
        &MAXPLAYER_2_PRIVATE_ACCEPT_FORM,
        &MAXPLAYER_2_PRIVATE_REJECT_FORM,
        &MAXPLAYER_2_PRIVATE_FEEDBACK_FORM,
        &MAXPLAYER_2_PRIVATE_RECEIPT_FORM,
        &MAXPLAYER_2_PRIVATE_FOLLOW_UP_FORM,
        &MAXPLAYER_2_OFFER_FORM,
        &MAXPLAYER_2_CLAIM_FORM,
        &MAXPLAYER_2_AWARD_FORM,
        &MAXPLAYER_2_RESULT_FORM,
        &MAXPLAYER_2_ACCEPT_FORM,
        &MAXPLAYER_2_REJECT_FORM,
        &MAXPLAYER_2_FEEDBACK_FORM,
        &MAXPLAYER_2_RECEIPT_FORM,
        &MAXPLAYER_1_HEARTBEAT_FORM,
        &MAXPLAYER_1_FOLLOW_UP_FORM,
        &MAXPLAYER_1_REVIEW_REQUEST_FORM,
        &MAXPLAYER_1_REVIEW_FORM,
        &MAXPLAYER_1_LOT_FORM,
        &MAXPLAYER_1_LOT_STATUS_FORM,
        &MAXPLAYER_1_SWARM_FORM,
        &MAXPLAYER_1_SWARM_JOB_FORM,
        &MAXPLAYER_1_MEMBERSHIP_FORM,
        &MAXPLAYER_1_DECISION_FORM,
    ],
    filters: &[
        (
            Subscription::Tagged,
            FilterLayout {
                kinds: &[3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 3412, 30340],
                tag: Some("t"),
                addressed: false,
            },
        ),
        (Subscription::Untagged, FilterLayout { kinds: &[0], tag: None, addressed: false }),
        (
            Subscription::SellerOffers,
            FilterLayout { kinds: &[3401], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerDecisions,
            FilterLayout { kinds: &[3405, 3406, 3407], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerPayments,
            FilterLayout { kinds: &[1059], tag: Some("p"), addressed: true },
        ),
        (
            Subscription::BuyerUpdates,
            FilterLayout { kinds: &[3402, 3403, 3404], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerTurns,
            FilterLayout { kinds: &[3412], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Reviews,
            FilterLayout { kinds: &[3408, 3409], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Credit,
            FilterLayout { kinds: &[3410, 3411], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::Swarms,
            FilterLayout { kinds: &[30341, 30342, 30343, 30344], tag: Some("t"), addressed: false },
        ),
    ],
    preimages: &[
        (
            "job",
            Preimage {
                encoding: Encoding::Bytes,
                parts: &[
                    Piece::Text("maxplayer/job/v2"),
                    Piece::Text("\0"),
                    Piece::Term { name: "offer_id", optional: false },
                ],
                hex_terms: &["offer_id"],
            },
        ),
        (
            "receipt",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("maxplayer/v2/receipt-preimage"),
                    Piece::Term { name: "job_hash", optional: false },
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "amount", optional: false },
                    Piece::Text("sat"),
                    Piece::Term { name: "buyer", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "delivery_hash", optional: false },
                    Piece::Term { name: "delivery_kind", optional: false },
                    Piece::Text("none"),
                    Piece::Term { name: "creq_hash", optional: true },
                ],
                hex_terms: &[],
            },
        ),
        (
            "contribution",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("maxplayer/v1/contribution-tuple"),
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "owner", optional: false },
                    Piece::Term { name: "clone_url", optional: false },
                    Piece::Term { name: "base_oid", optional: false },
                    Piece::Term { name: "repo", optional: false },
                    Piece::Term { name: "branch", optional: false },
                    Piece::Term { name: "commit", optional: false },
                ],
                hex_terms: &[],
            },
        ),
        (
            "commitment",
            Preimage {
                encoding: Encoding::Bytes,
                parts: &[
                    Piece::Text("maxplayer/content/v2"),
                    Piece::Text("\0"),
                    Piece::Term { name: "nonce", optional: false },
                    Piece::Term { name: "size", optional: false },
                    Piece::Term { name: "body", optional: false },
                ],
                hex_terms: &["nonce"],
            },
        ),
    ],
    files: &[
        (
            "sentinel",
            FileLayout {
                path: "MAXPLAYER_EXECUTION_SENTINEL",
                marker: "maxplayer-execution-sentinel/v1",
                earlier_markers: &[],
                lines: &[
                    Line {
                        parts: &[
                            Piece::Term { name: "marker", optional: false },
                            Piece::Text(" job-hash="),
                            Piece::Term { name: "job_hash", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("mode: "),
                            Piece::Term { name: "mode", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("files: "),
                            Piece::Term { name: "files", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("bytes: "),
                            Piece::Term { name: "bytes", optional: false },
                        ],
                        repeats: false,
                    },
                ],
            },
        ),
        (
            "attestation",
            FileLayout {
                path: "MAXPLAYER_CHECKS_ATTESTATION",
                marker: "maxplayer-checks-attestation/v1",
                earlier_markers: &[],
                lines: &[
                    Line {
                        parts: &[
                            Piece::Term { name: "marker", optional: false },
                            Piece::Text(" job-hash="),
                            Piece::Term { name: "job_hash", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("raw-tree: "),
                            Piece::Term { name: "raw_tree", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("declaration: "),
                            Piece::Term { name: "declaration", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("env-kind: "),
                            Piece::Term { name: "env_kind", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("env-ref: "),
                            Piece::Term { name: "env_ref", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("net: "),
                            Piece::Term { name: "net", optional: false },
                        ],
                        repeats: false,
                    },
                    Line {
                        parts: &[
                            Piece::Text("check["),
                            Piece::Term { name: "index", optional: false },
                            Piece::Text("]: "),
                            Piece::Term { name: "argv", optional: false },
                            Piece::Text(" exit=0"),
                        ],
                        repeats: true,
                    },
                    Line { parts: &[Piece::Text("verdict: pass")], repeats: false },
                ],
            },
        ),
    ],
    payloads: &[
        ("payment", &PAYMENT_OBJECT),
        ("content-envelope", &CONTENT_ENVELOPE_OBJECT),
        ("content-body", &CONTENT_BODY_OBJECT),
        ("public-task", &PUBLIC_TASK_OBJECT),
        ("review-subject", &REVIEW_SUBJECT_OBJECT),
        ("review-report", &REVIEW_REPORT_OBJECT),
        ("lot-terms", &LOT_TERMS_OBJECT),
        ("lot-revision", &LOT_REVISION_OBJECT),
    ],
};

static MOBEE_0_LEGACY_OFFER_FORM: Form = Form {
    key: "offer",
    name: MessageName::Offer,
    profile: Profile::Mobee0Legacy,
    kind: 3401,
    shares_kind: false,
    author: "buyer",
    layout: &OFFER_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AFTER_DEADLINE_CHECK],
    carries: None,
};

static OFFER_BARE_RULE: TagRule = TagRule {
    form: r#"["e", <offer_id>]"#,
    selector: Selector {
        form: r#"["e"]"#,
        name: "e",
        slot: 15,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("e") },
        Element { value: Some(&EVENT_ID_VALUE), field: Some("offer_id"), filler: None },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &["offer_id"],
    author_optional: false,
};

static MOBEE_0_LEGACY_CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_BARE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CREQ_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &MOBEE_AGENT_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6],
    tags: &[
        &STATUS_PROCESSING_RULE,
        &OFFER_BARE_RULE,
        &PARTIES_RULE,
        &CREQ_RULE,
        &MOBEE_AGENT_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_0_LEGACY_CLAIM_FORM: Form = Form {
    key: "claim",
    name: MessageName::Claim,
    profile: Profile::Mobee0Legacy,
    kind: 3402,
    shares_kind: false,
    author: "seller",
    layout: &MOBEE_0_LEGACY_CLAIM_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK, &REQUEST_CREQ_CHECK],
    carries: None,
};

static AWARD_OR_ACCEPT_CLASS: Class = Class {
    name: "AwardOrAccept",
    fields: &["offer_id", "claim_id", "buyer", "seller"],
    defaults: &[],
};

static AWARD_OR_ACCEPT_LAYOUT: Layout = Layout {
    class: &AWARD_OR_ACCEPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ACCEPTED_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &CLAIM_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&STATUS_ACCEPTED_RULE, &OFFER_ROOT_RULE, &CLAIM_RULE, &PARTIES_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_0_LEGACY_AWARD_OR_ACCEPT_FORM: Form = Form {
    key: "award-or-accept",
    name: MessageName::AwardOrAccept,
    profile: Profile::Mobee0Legacy,
    kind: 3405,
    shares_kind: false,
    author: "buyer",
    layout: &AWARD_OR_ACCEPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static MOBEE_0_LEGACY_RESULT_FORM: Form = Form {
    key: "result",
    name: MessageName::Result,
    profile: Profile::Mobee0Legacy,
    kind: 3403,
    shares_kind: false,
    author: "seller",
    layout: &RESULT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SIGNATURE_CONTRIBUTION_SIG_CHECK,
        &ONLY_CONTRIBUTION_ACCEPTS_CHECK,
        &SUM_EXECUTION_TOTAL_TOKENS_CHECK,
    ],
    carries: None,
};

static MOBEE_0_LEGACY_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_FEEDBACK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_BARE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &FEEDBACK_CODE_RULE, write: Write::Never, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5],
    tags: &[&STATUS_FEEDBACK_RULE, &OFFER_BARE_RULE, &PARTIES_RULE, &FEEDBACK_CODE_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MOBEE_0_LEGACY_FEEDBACK_FORM: Form = Form {
    key: "feedback",
    name: MessageName::Feedback,
    profile: Profile::Mobee0Legacy,
    kind: 3404,
    shares_kind: false,
    author: "seller",
    layout: &MOBEE_0_LEGACY_FEEDBACK_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK],
    carries: None,
};

static MOBEE_0_LEGACY_RECEIPT_FORM: Form = Form {
    key: "receipt",
    name: MessageName::Receipt,
    profile: Profile::Mobee0Legacy,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &RECEIPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_CHECK,
        &SIGNATURE_BUYER_SIG_CHECK,
    ],
    carries: None,
};

static MOBEE_0_LEGACY_HEARTBEAT_FORM: Form = Form {
    key: "heartbeat",
    name: MessageName::Heartbeat,
    profile: Profile::Mobee0Legacy,
    kind: 30340,
    shares_kind: false,
    author: "seller",
    layout: &HEARTBEAT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MOBEE_0_OPTIONAL_VERSION_RULE, &MOBEE_0_VERSIONS_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[],
    carries: None,
};

static MOBEE_0_LEGACY_PROFILE: ProfileTable = ProfileTable {
    namespace: "mobee",
    version: "0",
    writable: false,
    superseded: true,
    kinds: &[
        (MessageName::Offer, 3401),
        (MessageName::Claim, 3402),
        (MessageName::Award, 3405),
        (MessageName::Result, 3403),
        (MessageName::Accept, 3405),
        (MessageName::Feedback, 3404),
        (MessageName::Receipt, 3400),
        (MessageName::Heartbeat, 30340),
    ],
    borrowed_kinds: &[
        ("profile", 0),
        ("seal", 13),
        ("rumor", 14),
        ("gift-wrap", 1059),
        ("dm-relays", 10050),
        ("relay-auth", 22242),
        ("http-auth", 27235),
        ("repository", 30617),
        ("handler", 31990),
    ],
    forms: &[
        &MOBEE_0_LEGACY_OFFER_FORM,
        &MOBEE_0_LEGACY_CLAIM_FORM,
        &MOBEE_0_LEGACY_AWARD_OR_ACCEPT_FORM,
        &MOBEE_0_LEGACY_RESULT_FORM,
        &MOBEE_0_LEGACY_FEEDBACK_FORM,
        &MOBEE_0_LEGACY_RECEIPT_FORM,
        &MOBEE_0_LEGACY_HEARTBEAT_FORM,
    ],
    filters: &[
        (
            Subscription::Tagged,
            FilterLayout {
                kinds: &[3400, 3401, 3402, 3403, 3404, 3405, 30340],
                tag: Some("t"),
                addressed: false,
            },
        ),
        (Subscription::Untagged, FilterLayout { kinds: &[31990], tag: None, addressed: false }),
        (
            Subscription::SellerOffers,
            FilterLayout { kinds: &[3401], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerDecisions,
            FilterLayout { kinds: &[3405], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerPayments,
            FilterLayout { kinds: &[1059], tag: Some("p"), addressed: true },
        ),
        (
            Subscription::BuyerUpdates,
            FilterLayout { kinds: &[3402, 3403, 3404], tag: Some("t"), addressed: false },
        ),
    ],
    preimages: &[
        (
            "job",
            Preimage {
                encoding: Encoding::Text,
                parts: &[
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "task", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "amount", optional: false },
                ],
                hex_terms: &[],
            },
        ),
        (
            "receipt",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/receipt-preimage"),
                    Piece::Term { name: "job_hash", optional: false },
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "amount", optional: false },
                    Piece::Text("sat"),
                    Piece::Term { name: "buyer", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "delivery_hash", optional: false },
                    Piece::Term { name: "delivery_kind", optional: false },
                    Piece::Text("none"),
                    Piece::Term { name: "creq_hash", optional: true },
                ],
                hex_terms: &[],
            },
        ),
        (
            "contribution",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/contribution-tuple"),
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "owner", optional: false },
                    Piece::Term { name: "clone_url", optional: false },
                    Piece::Term { name: "base_oid", optional: false },
                    Piece::Term { name: "repo", optional: false },
                    Piece::Term { name: "branch", optional: false },
                    Piece::Term { name: "commit", optional: false },
                ],
                hex_terms: &[],
            },
        ),
    ],
    files: &[],
    payloads: &[("payment", &PAYMENT_OBJECT)],
};

static MOBEE_DVM_OFFER_LAYOUT: Layout = Layout {
    class: &OFFER_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &TASK_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OUTPUT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &DEADLINE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINT_RULE, write: Write::Given, lenient: false }),
        Part::Tag(TagPart { rule: &SELLER_RULE, write: Write::Given, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
        Part::Group { group: &GIT_TARGET_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &CONTRIBUTION_GROUP, write: Write::Given, lenient: false },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    tags: &[
        &TASK_RULE,
        &OUTPUT_RULE,
        &AMOUNT_RULE,
        &DEADLINE_RULE,
        &MINT_RULE,
        &SELLER_RULE,
        &DELIVERY_GIT_RULE,
        &REPO_RULE,
        &BRANCH_RULE,
        &JOB_CLASS_RULE,
        &TARGET_REPO_RULE,
        &BASE_RULE,
        &ACCEPTS_RULE,
    ],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_DVM_OFFER_FORM: Form = Form {
    key: "offer",
    name: MessageName::Offer,
    profile: Profile::MobeeDvm,
    kind: 5109,
    shares_kind: true,
    author: "buyer",
    layout: &MOBEE_DVM_OFFER_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[&AFTER_DEADLINE_CHECK],
    carries: None,
};

static MOBEE_DVM_CLAIM_LAYOUT: Layout = Layout {
    class: &CLAIM_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_PROCESSING_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_BARE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4],
    tags: &[&STATUS_PROCESSING_RULE, &OFFER_BARE_RULE, &PARTIES_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static MOBEE_DVM_CLAIM_FORM: Form = Form {
    key: "claim",
    name: MessageName::Claim,
    profile: Profile::MobeeDvm,
    kind: 7000,
    shares_kind: true,
    author: "seller",
    layout: &MOBEE_DVM_CLAIM_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[
        Selector {
            form: r#"["status", "processing"]"#,
            name: "status",
            slot: 14,
            constants: &[(1, "processing")],
            min_items: 2,
            without: &[],
        },
    ],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK],
    carries: None,
};

static MOBEE_DVM_RESULT_FORM: Form = Form {
    key: "result",
    name: MessageName::Result,
    profile: Profile::MobeeDvm,
    kind: 6109,
    shares_kind: true,
    author: "seller",
    layout: &RESULT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &SIGNATURE_CONTRIBUTION_SIG_CHECK,
        &ONLY_CONTRIBUTION_ACCEPTS_CHECK,
        &SUM_EXECUTION_TOTAL_TOKENS_CHECK,
    ],
    carries: None,
};

static MOBEE_DVM_ACCEPT_FORM: Form = Form {
    key: "accept",
    name: MessageName::Accept,
    profile: Profile::MobeeDvm,
    kind: 7000,
    shares_kind: true,
    author: "buyer",
    layout: &ACCEPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[
        Selector {
            form: r#"["status", "accepted"]"#,
            name: "status",
            slot: 14,
            constants: &[(1, "accepted")],
            min_items: 2,
            without: &[],
        },
    ],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_BUYER_CHECK],
    carries: None,
};

static STATUS_ERROR_RULE: TagRule = TagRule {
    form: r#"["status", "error"]"#,
    selector: Selector {
        form: r#"["status"]"#,
        name: "status",
        slot: 14,
        constants: &[],
        min_items: 1,
        without: &[],
    },
    count: 1..=1,
    items: 2..=usize::MAX,
    elements: &[
        Element { value: None, field: None, filler: Some("status") },
        Element { value: None, field: None, filler: Some("error") },
    ],
    tail: None,
    contains: None,
    fills: Fills::Elements,
    fields: &[],
    author_optional: false,
};

static MOBEE_DVM_FEEDBACK_LAYOUT: Layout = Layout {
    class: &FEEDBACK_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &STATUS_ERROR_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_BARE_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4],
    tags: &[&STATUS_ERROR_RULE, &OFFER_BARE_RULE, &PARTIES_RULE],
    expected: &[],
    movable: &[],
    dependencies: &[],
    content: Some(Content { value: &ANY_TEXT_VALUE, field: Some("content"), template: &[] }),
    closed: false,
    flag: None,
};

static MOBEE_DVM_FEEDBACK_FORM: Form = Form {
    key: "feedback",
    name: MessageName::Feedback,
    profile: Profile::MobeeDvm,
    kind: 7000,
    shares_kind: true,
    author: "seller",
    layout: &MOBEE_DVM_FEEDBACK_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[
        Selector {
            form: r#"["status", "error"]"#,
            name: "status",
            slot: 14,
            constants: &[(1, "error")],
            min_items: 2,
            without: &[],
        },
    ],
    without: &[],
    chosen_by: None,
    checks: &[&AUTHOR_SELLER_CHECK],
    carries: None,
};

static MOBEE_DVM_RECEIPT_LAYOUT: Layout = Layout {
    class: &RECEIPT_CLASS,
    parts: &[
        Part::Tag(TagPart { rule: &JOB_HASH_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &AMOUNT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &OFFER_ROOT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &RESULT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &PARTIES_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &MINT_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_SELLER_RULE, write: Write::Always, lenient: false }),
        Part::Tag(TagPart { rule: &SIG_BUYER_RULE, write: Write::Always, lenient: false }),
        Part::Group { group: &PAID_COMMIT_GROUP, write: Write::Given, lenient: false },
        Part::Group { group: &EXECUTION_GROUP, write: Write::Never, lenient: false },
        Part::Identity { of: Identity::Namespace, write: Write::Always },
        Part::Identity { of: Identity::Version, write: Write::Always },
    ],
    reading_order: &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    tags: &[
        &JOB_HASH_RULE,
        &AMOUNT_RULE,
        &OFFER_ROOT_RULE,
        &RESULT_RULE,
        &PARTIES_RULE,
        &MINT_RULE,
        &SIG_SELLER_RULE,
        &SIG_BUYER_RULE,
        &DELIVERY_COMMIT_RULE,
        &DELIVERY_KIND_FORK_RULE,
        &HARNESS_RULE,
        &USAGE_TRANSPORT_RULE,
        &METADATA_TRUST_RULE,
        &WALL_TIME_RULE,
        &MODEL_RULE,
        &TOKENS_TOTAL_RULE,
        &TOKENS_INPUT_RULE,
        &TOKENS_OUTPUT_RULE,
        &TOKENS_REASONING_RULE,
        &TOKENS_CACHE_READ_RULE,
        &TOKENS_CACHE_WRITE_RULE,
        &COST_RULE,
    ],
    expected: &[&DELIVERY_COMMIT_RULE, &DELIVERY_KIND_FORK_RULE],
    movable: &[],
    dependencies: &[],
    content: None,
    closed: false,
    flag: None,
};

static SIGNATURE_SELLER_SIG_2_CHECK: Check = Check {
    test: Test::Signature,
    rule: Rule::ReceiptCosignature,
    problem: "The seller's co-signature does not fit the receipt's own tags",
    field: "seller_sig",
    others: &["seller"],
    when: &[Condition { field: "delivery_hash", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: Some("receipt"),
    terms: &[
        ("job_hash", "job_hash"),
        ("offer_id", "offer_id"),
        ("amount", "amount"),
        ("mint", "mint"),
        ("buyer", "buyer"),
        ("seller", "seller"),
        ("delivery_hash", "delivery_hash"),
        ("delivery_kind", "delivery_kind"),
    ],
    writers: false,
};

static SIGNATURE_BUYER_SIG_2_CHECK: Check = Check {
    test: Test::Signature,
    rule: Rule::ReceiptCosignature,
    problem: "The buyer's co-signature does not fit the receipt's own tags",
    field: "buyer_sig",
    others: &["buyer"],
    when: &[Condition { field: "delivery_hash", values: &[] }],
    unless: &[],
    choices: &[],
    number: 0,
    preimage: Some("receipt"),
    terms: &[
        ("job_hash", "job_hash"),
        ("offer_id", "offer_id"),
        ("amount", "amount"),
        ("mint", "mint"),
        ("buyer", "buyer"),
        ("seller", "seller"),
        ("delivery_hash", "delivery_hash"),
        ("delivery_kind", "delivery_kind"),
    ],
    writers: false,
};

static MOBEE_DVM_RECEIPT_FORM: Form = Form {
    key: "receipt",
    name: MessageName::Receipt,
    profile: Profile::MobeeDvm,
    kind: 3400,
    shares_kind: false,
    author: "buyer",
    layout: &MOBEE_DVM_RECEIPT_LAYOUT,
    identity: &[&MOBEE_0_NAMESPACE_RULE, &MAXPLAYER_1_VERSION_RULE],
    marks: &[],
    without: &[],
    chosen_by: None,
    checks: &[
        &AUTHOR_BUYER_CHECK,
        &PRESENT_DELIVERY_HASH_CHECK,
        &SIGNATURE_SELLER_SIG_2_CHECK,
        &SIGNATURE_BUYER_SIG_2_CHECK,
    ],
    carries: None,
};

static MOBEE_DVM_PROFILE: ProfileTable = ProfileTable {
    namespace: "mobee",
    version: "1",
    writable: false,
    superseded: false,
    kinds: &[
        (MessageName::Offer, 5109),
        (MessageName::Claim, 7000),
        (MessageName::Result, 6109),
        (MessageName::Accept, 7000),
        (MessageName::Feedback, 7000),
        (MessageName::Receipt, 3400),
    ],
    borrowed_kinds: &[
        ("profile", 0),
        ("seal", 13),
        ("rumor", 14),
        ("gift-wrap", 1059),
        ("dm-relays", 10050),
        ("relay-auth", 22242),
        ("http-auth", 27235),
        ("repository", 30617),
        ("handler", 31990),
    ],
    forms: &[
        &MOBEE_DVM_OFFER_FORM,
        &MOBEE_DVM_CLAIM_FORM,
        &MOBEE_DVM_RESULT_FORM,
        &MOBEE_DVM_ACCEPT_FORM,
        &MOBEE_DVM_FEEDBACK_FORM,
        &MOBEE_DVM_RECEIPT_FORM,
    ],
    filters: &[
        (
            Subscription::Tagged,
            FilterLayout { kinds: &[3400, 5109, 6109, 7000], tag: Some("t"), addressed: false },
        ),
        (Subscription::Untagged, FilterLayout { kinds: &[31990], tag: None, addressed: false }),
        (
            Subscription::SellerOffers,
            FilterLayout { kinds: &[5109], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerDecisions,
            FilterLayout { kinds: &[7000], tag: Some("t"), addressed: false },
        ),
        (
            Subscription::SellerPayments,
            FilterLayout { kinds: &[1059], tag: Some("p"), addressed: true },
        ),
        (
            Subscription::BuyerUpdates,
            FilterLayout { kinds: &[6109, 7000], tag: Some("t"), addressed: false },
        ),
    ],
    preimages: &[
        (
            "job",
            Preimage {
                encoding: Encoding::Text,
                parts: &[
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "task", optional: false },
                    Piece::Text("|"),
                    Piece::Term { name: "amount", optional: false },
                ],
                hex_terms: &[],
            },
        ),
        (
            "receipt",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/receipt-preimage"),
                    Piece::Term { name: "job_hash", optional: false },
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "amount", optional: false },
                    Piece::Text("sat"),
                    Piece::Term { name: "mint", optional: false },
                    Piece::Term { name: "buyer", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "delivery_hash", optional: false },
                    Piece::Term { name: "delivery_kind", optional: false },
                    Piece::Text("none"),
                ],
                hex_terms: &[],
            },
        ),
        (
            "contribution",
            Preimage {
                encoding: Encoding::Array,
                parts: &[
                    Piece::Text("mobee/v1/contribution-tuple"),
                    Piece::Term { name: "offer_id", optional: false },
                    Piece::Term { name: "seller", optional: false },
                    Piece::Term { name: "owner", optional: false },
                    Piece::Term { name: "clone_url", optional: false },
                    Piece::Term { name: "base_oid", optional: false },
                    Piece::Term { name: "repo", optional: false },
                    Piece::Term { name: "branch", optional: false },
                    Piece::Term { name: "commit", optional: false },
                ],
                hex_terms: &[],
            },
        ),
    ],
    files: &[],
    payloads: &[("payment", &PAYMENT_OBJECT)],
};

static KIND_3401: List<&Form> = &[
    &MOBEE_0_OFFER_FORM,
    &MAXPLAYER_1_OFFER_FORM,
    &MAXPLAYER_2_PRIVATE_OFFER_FORM,
    &MAXPLAYER_2_OFFER_FORM,
    &MOBEE_0_LEGACY_OFFER_FORM,
];

static KIND_3402: List<&Form> = &[
    &MOBEE_0_CLAIM_FORM,
    &MAXPLAYER_1_CLAIM_FORM,
    &MAXPLAYER_2_PRIVATE_CLAIM_FORM,
    &MAXPLAYER_2_CLAIM_FORM,
    &MOBEE_0_LEGACY_CLAIM_FORM,
];

static KIND_3405: List<&Form> = &[
    &MOBEE_0_AWARD_FORM,
    &MAXPLAYER_1_AWARD_FORM,
    &MAXPLAYER_2_PRIVATE_AWARD_FORM,
    &MAXPLAYER_2_AWARD_FORM,
    &MOBEE_0_LEGACY_AWARD_OR_ACCEPT_FORM,
];

static KIND_3403: List<&Form> = &[
    &MOBEE_0_RESULT_FORM,
    &MAXPLAYER_1_RESULT_FORM,
    &MAXPLAYER_2_PRIVATE_RESULT_FORM,
    &MAXPLAYER_2_RESULT_FORM,
    &MOBEE_0_LEGACY_RESULT_FORM,
];

static KIND_3406: List<&Form> = &[
    &MOBEE_0_ACCEPT_FORM,
    &MAXPLAYER_1_TURN_ACCEPT_FORM,
    &MAXPLAYER_1_ACCEPT_FORM,
    &MAXPLAYER_2_PRIVATE_ACCEPT_FORM,
    &MAXPLAYER_2_ACCEPT_FORM,
];

static KIND_3404: List<&Form> = &[
    &MOBEE_0_FEEDBACK_FORM,
    &MAXPLAYER_1_TURN_FEEDBACK_FORM,
    &MAXPLAYER_1_FEEDBACK_FORM,
    &MAXPLAYER_2_PRIVATE_FEEDBACK_FORM,
    &MAXPLAYER_2_FEEDBACK_FORM,
    &MOBEE_0_LEGACY_FEEDBACK_FORM,
];

static KIND_3400: List<&Form> = &[
    &MOBEE_0_RECEIPT_FORM,
    &MAXPLAYER_1_RECEIPT_FORM,
    &MAXPLAYER_2_PRIVATE_RECEIPT_FORM,
    &MAXPLAYER_2_RECEIPT_FORM,
    &MOBEE_0_LEGACY_RECEIPT_FORM,
    &MOBEE_DVM_RECEIPT_FORM,
];

static KIND_30340: List<&Form> = &[
    &MOBEE_0_HEARTBEAT_FORM,
    &MAXPLAYER_1_HEARTBEAT_FORM,
    &MOBEE_0_LEGACY_HEARTBEAT_FORM,
];

static KIND_3407: List<&Form> = &[
    &MAXPLAYER_1_REJECT_FORM,
    &MAXPLAYER_2_PRIVATE_REJECT_FORM,
    &MAXPLAYER_2_REJECT_FORM,
];

static KIND_3412: List<&Form> = &[&MAXPLAYER_1_FOLLOW_UP_FORM, &MAXPLAYER_2_PRIVATE_FOLLOW_UP_FORM];

static KIND_3409: List<&Form> = &[&MAXPLAYER_1_REVIEW_REQUEST_FORM];

static KIND_3408: List<&Form> = &[&MAXPLAYER_1_REVIEW_FORM];

static KIND_3410: List<&Form> = &[&MAXPLAYER_1_LOT_FORM];

static KIND_3411: List<&Form> = &[&MAXPLAYER_1_LOT_STATUS_FORM];

static KIND_30344: List<&Form> = &[&MAXPLAYER_1_SWARM_FORM];

static KIND_30341: List<&Form> = &[&MAXPLAYER_1_SWARM_JOB_FORM];

static KIND_30342: List<&Form> = &[&MAXPLAYER_1_MEMBERSHIP_FORM];

static KIND_30343: List<&Form> = &[&MAXPLAYER_1_DECISION_FORM];

static KIND_5109: List<&Form> = &[&MOBEE_DVM_OFFER_FORM];

static KIND_7000: List<&Form> = &[
    &MOBEE_DVM_CLAIM_FORM,
    &MOBEE_DVM_ACCEPT_FORM,
    &MOBEE_DVM_FEEDBACK_FORM,
];

static KIND_6109: List<&Form> = &[&MOBEE_DVM_RESULT_FORM];
