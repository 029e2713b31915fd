# Written by `make generate` from schemas/. Do not edit.
"""The grammar of values."""

import re
from binascii import a2b_hex

from ._formats import fraction, mint
from ._runtime import ValueRule


def is_event_id(text: str) -> bool:
    try:
        return len(text) == 64 and a2b_hex(text).hex() == text
    except ValueError:
        return False


EVENT_ID = ValueRule("an event id of 64 lower-case hex digits", is_event_id)


def is_pubkey(text: str) -> bool:
    try:
        return len(text) == 64 and a2b_hex(text).hex() == text
    except ValueError:
        return False


PUBKEY = ValueRule("a public key of 64 lower-case hex digits", is_pubkey)


def is_signature(text: str) -> bool:
    try:
        return len(text) == 128 and a2b_hex(text).hex() == text
    except ValueError:
        return False


SIGNATURE = ValueRule("a signature of 128 lower-case hex digits", is_signature)


def is_text(text: str) -> bool:
    return True


_WRITTEN_TEXT = re.compile(
    "[^\\t-\\r \\x85\\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
).search


def is_written_text(text: str) -> bool:
    return _WRITTEN_TEXT(text) is not None


TEXT = ValueRule("text", is_text, ValueRule("text that is not blank", is_written_text))

_U64 = re.compile(
    "^(?:0|[1-9][0-9]{0,18}|1[0-7][0-9]{18}|18[0-3][0-9]{17}|184[0-3][0-"
    "9]{16}|1844[0-5][0-9]{15}|18446[0-6][0-9]{14}|184467[0-3][0-"
    "9]{13}|1844674[0-3][0-9]{12}|184467440[0-6][0-9]{10}|1844674407[0-"
    "2][0-9]{9}|18446744073[0-6][0-9]{8}|1844674407370[0-8][0-9]{6}|184467"
    "44073709[0-4][0-9]{5}|184467440737095[0-4][0-9]{4}|18446744073709550["
    "0-9]{3}|18446744073709551[0-5][0-9]{2}|1844674407370955160[0-"
    "9]|1844674407370955161[0-5])\\Z"
).search

_NOT_U64 = re.compile("[^0-9]").search


def is_u64(text: str) -> bool:
    return _U64(text) is not None and _NOT_U64(text) is None


U64 = ValueRule(
    "a decimal from 0 to 18446744073709551615, with no sign, padding or fraction", is_u64
)


def is_agent(text: str) -> bool:
    return True


_NOT_WRITTEN_AGENT = re.compile(
    "[A-Z]|^[\\t-\\r \\x85\\xa0\u1680\u2000-"
    "\u200a\u2028\u2029\u202f\u205f\u3000]|[\\t-\\r \\x85\\xa0\u1680\u2000-"
    "\u200a\u2028\u2029\u202f\u205f\u3000]\\Z|^any\\Z"
).search


def is_written_agent(text: str) -> bool:
    return len(text) >= 1 and _NOT_WRITTEN_AGENT(text) is None


AGENT = ValueRule(
    "text",
    is_agent,
    ValueRule('a trimmed, lower-case agent name other than "any"', is_written_agent),
)


def is_repo_url(text: str) -> bool:
    return len(text) >= 1


REPO_URL = ValueRule("a repository URL that is not empty", is_repo_url)

_NOT_BRANCH = re.compile("^-|[\\x00-\\x1f\\x7f]").search


def is_branch(text: str) -> bool:
    return len(text) >= 1 and _NOT_BRANCH(text) is None


BRANCH = ValueRule(
    'a branch name that is not empty, has no leading "-" and no control character', is_branch
)


def is_git_sha1(text: str) -> bool:
    try:
        return len(text) == 40 and a2b_hex(text).hex() == text
    except ValueError:
        return False


GIT_SHA1 = ValueRule("a git object id of 40 lower-case hex digits", is_git_sha1)


def is_name(text: str) -> bool:
    return len(text) >= 1


NAME = ValueRule("text that is not empty", is_name)


def is_any_text(text: str) -> bool:
    return True


ANY_TEXT = ValueRule("text", is_any_text)

_PAYMENT_REQUEST = re.compile("^(?:creqA|creqb1|CREQB1)").search


def is_payment_request(text: str) -> bool:
    return _PAYMENT_REQUEST(text) is not None


PAYMENT_REQUEST = ValueRule(
    "a payment request that starts with creqA or CREQB1", is_payment_request
)

_COMMIT = re.compile("^(?:[0-9a-f]{40}|[0-9a-f]{64})\\Z").search

_NOT_COMMIT = re.compile("[^0-9a-f]").search


def is_commit(text: str) -> bool:
    return _COMMIT(text) is not None and _NOT_COMMIT(text) is None


def is_written_commit(text: str) -> bool:
    try:
        return len(text) == 40 and a2b_hex(text).hex() == text
    except ValueError:
        return False


COMMIT = ValueRule(
    "40 or 64 lower-case hex digits",
    is_commit,
    ValueRule("a git object id of 40 lower-case hex digits", is_written_commit),
)


def is_sha256(text: str) -> bool:
    try:
        return len(text) == 64 and a2b_hex(text).hex() == text
    except ValueError:
        return False


SHA256 = ValueRule("a SHA-256 digest of 64 lower-case hex digits", is_sha256)

_DECIMAL = re.compile("^(?:0|[1-9][0-9]*)(?:[.][0-9]+)?\\Z").search

_NOT_DECIMAL = re.compile("[^0-9.]").search


def is_decimal(text: str) -> bool:
    return _DECIMAL(text) is not None and _NOT_DECIMAL(text) is None


DECIMAL = ValueRule("a decimal such as 0.25, with no sign or exponent", is_decimal)


def is_cost_basis(text: str) -> bool:
    return text in ("harness-reported-usd", "harness-reported-notional")


COST_BASIS = ValueRule('"harness-reported-usd" or "harness-reported-notional"', is_cost_basis)


def is_feedback_status(text: str) -> bool:
    return text in ("error", "refusal", "claim_released", "progress")


def is_written_feedback_status(text: str) -> bool:
    return text in ("error",)


FEEDBACK_STATUS = ValueRule(
    '"error" or "refusal" or "claim_released" or "progress"',
    is_feedback_status,
    ValueRule('"error"', is_written_feedback_status),
)


def is_feedback_code(text: str) -> bool:
    return len(text) >= 1


FEEDBACK_CODE = ValueRule("a reason code that is not empty", is_feedback_code)

_NORMAL_MINT_URL = re.compile("://").search


def is_normal_mint_url(text: str) -> bool:
    return _NORMAL_MINT_URL(text) is not None


_WRITTEN_NORMAL_MINT_URL = re.compile("^[^A-Z/]+://[^A-Z/]+(?:/|\\Z)").search

_NOT_WRITTEN_NORMAL_MINT_URL = re.compile("/\\Z").search


def is_written_normal_mint_url(text: str) -> bool:
    return _WRITTEN_NORMAL_MINT_URL(text) is not None and _NOT_WRITTEN_NORMAL_MINT_URL(text) is None


NORMAL_MINT_URL = ValueRule(
    "a mint URL, such as https://mint.example",
    is_normal_mint_url,
    ValueRule(
        'a mint URL with its scheme and host in lower case and no trailing "/"',
        is_written_normal_mint_url,
    ),
)


def is_delivery_kind(text: str) -> bool:
    return text in ("fork",)


DELIVERY_KIND = ValueRule('"fork"', is_delivery_kind)


def is_yes_no(text: str) -> bool:
    return text in ("y", "n")


YES_NO = ValueRule('"y" or "n"', is_yes_no)

_U32 = re.compile(
    "^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-"
    "9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496"
    "[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729"
    "[0-5])\\Z"
).search

_NOT_U32 = re.compile("[^0-9]").search


def is_u32(text: str) -> bool:
    return _U32(text) is not None and _NOT_U32(text) is None


U32 = ValueRule("a decimal from 0 to 4294967295, with no sign, padding or fraction", is_u32)

_KEYSET_ID = re.compile("^(?:[0-9a-f]{2})+\\Z").search

_NOT_KEYSET_ID = re.compile("[^0-9a-f]").search


def is_keyset_id(text: str) -> bool:
    return _KEYSET_ID(text) is not None and _NOT_KEYSET_ID(text) is None


KEYSET_ID = ValueRule("a keyset id in lower-case hex", is_keyset_id)

_CURVE_POINT = re.compile("^0[23][0-9a-f]{64}\\Z").search


def is_curve_point(text: str) -> bool:
    return len(text) == 66 and _CURVE_POINT(text) is not None


CURVE_POINT = ValueRule("a compressed point of 66 lower-case hex digits", is_curve_point)


def is_hex32(text: str) -> bool:
    try:
        return len(text) == 64 and a2b_hex(text).hex() == text
    except ValueError:
        return False


HEX32 = ValueRule("64 lower-case hex digits", is_hex32)


def is_later_feedback_status(text: str) -> bool:
    return text in ("error", "refusal", "claim_released", "progress")


def is_written_later_feedback_status(text: str) -> bool:
    return text in ("error", "refusal")


LATER_FEEDBACK_STATUS = ValueRule(
    '"error" or "refusal" or "claim_released" or "progress"',
    is_later_feedback_status,
    ValueRule('"error" or "refusal"', is_written_later_feedback_status),
)


def is_delivery(text: str) -> bool:
    return text in ("git", "inline")


DELIVERY = ValueRule('"git" or "inline"', is_delivery)


def is_turn_status(text: str) -> bool:
    return text in ("done", "needs_input", "out_of_time")


def is_written_turn_status(text: str) -> bool:
    return text in ("needs_input", "out_of_time")


TURN_STATUS = ValueRule(
    '"done" or "needs_input" or "out_of_time"',
    is_turn_status,
    ValueRule('"needs_input" or "out_of_time"', is_written_turn_status),
)


def is_reject_code(text: str) -> bool:
    return text in (
        "verify_not_descendant",
        "verify_tip_mismatch",
        "verify_content_refused",
        "verify_no_sentinel",
        "verify_reserved_path",
        "verify_attestation_missing",
        "verify_attestation_mismatch",
        "checks_failed",
    )


REJECT_CODE = ValueRule(
    '"verify_not_descendant" or "verify_tip_mismatch" or "verify_'
    'content_refused" or "verify_no_sentinel" or "verify_reserved'
    '_path" or "verify_attestation_missing" or "verify_attestatio'
    'n_mismatch" or "checks_failed"',
    is_reject_code,
)


def is_reject_text(text: str) -> bool:
    return True


_NOT_WRITTEN_REJECT_TEXT = re.compile(
    "[\\x00-\\x1f\\x7f-\\x9f\\xad\u061c\u180e\u200b-"
    "\u200f\u2028-\u202e\u2060-\u2064\u2066-"
    "\u206f\ufeff\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0001\U000e0020-"
    "\U000e007f]"
).search


def is_written_reject_text(text: str) -> bool:
    return len(text) <= 64 and _NOT_WRITTEN_REJECT_TEXT(text) is None


REJECT_TEXT = ValueRule(
    "text",
    is_reject_text,
    ValueRule(
        "at most 64 characters, none of them a control or invisible character",
        is_written_reject_text,
    ),
)

_OBJECT_ID = re.compile("^(?:[0-9a-f]{40}|[0-9a-f]{64})\\Z").search

_NOT_OBJECT_ID = re.compile("[^0-9a-f]").search


def is_object_id(text: str) -> bool:
    return _OBJECT_ID(text) is not None and _NOT_OBJECT_ID(text) is None


OBJECT_ID = ValueRule("40 or 64 lower-case hex digits", is_object_id)


def is_delivery_kind_2(text: str) -> bool:
    return text in ("fork", "inline")


DELIVERY_KIND_2 = ValueRule('"fork" or "inline"', is_delivery_kind_2)

_MINT_URL = re.compile("://").search


def is_mint_url(text: str) -> bool:
    return _MINT_URL(text) is not None


MINT_URL = ValueRule("a mint URL, such as https://mint.example", is_mint_url)


def is_admits_pool(text: str) -> bool:
    return text in ("open", "closed")


ADMITS_POOL = ValueRule('"open" or "closed"', is_admits_pool)


def is_admits_targeted(text: str) -> bool:
    return text in ("open", "named", "closed")


ADMITS_TARGETED = ValueRule('"open" or "named" or "closed"', is_admits_targeted)

_POSITIVE = re.compile(
    "^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-"
    "9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496"
    "[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729"
    "[0-5])\\Z"
).search

_NOT_POSITIVE = re.compile("^0\\Z").search

_NOT_POSITIVE_AND_2 = re.compile("[^0-9]").search


def is_positive(text: str) -> bool:
    return (
        _POSITIVE(text) is not None
        and _NOT_POSITIVE(text) is None
        and _NOT_POSITIVE_AND_2(text) is None
    )


POSITIVE = ValueRule(
    "a decimal from 1 to 4294967295, with no sign, padding or fraction", is_positive
)

_FRACTION = re.compile("^(?:0|[1-9][0-9]{0,9})/[1-9][0-9]{0,9}\\Z").search

_NOT_FRACTION = re.compile("[^0-9/]").search


def is_fraction(text: str) -> bool:
    return _FRACTION(text) is not None and _NOT_FRACTION(text) is None and fraction(text)


FRACTION = ValueRule("a/n, where n is at least 1 and a is at most n", is_fraction)


def is_status(text: str) -> bool:
    return text in ("turn", "close")


STATUS = ValueRule('"turn" or "close"', is_status)

_TURN = re.compile(
    "^(?:0|[1-9][0-9]{0,8}|[1-3][0-9]{9}|4[0-1][0-9]{8}|42[0-8][0-"
    "9]{7}|429[0-3][0-9]{6}|4294[0-8][0-9]{5}|42949[0-5][0-9]{4}|429496"
    "[0-6][0-9]{3}|4294967[0-1][0-9]{2}|42949672[0-8][0-9]|429496729"
    "[0-5])\\Z"
).search

_NOT_TURN = re.compile("^[01]\\Z").search

_NOT_TURN_AND_2 = re.compile("[^0-9]").search


def is_turn(text: str) -> bool:
    return _TURN(text) is not None and _NOT_TURN(text) is None and _NOT_TURN_AND_2(text) is None


TURN = ValueRule("a decimal from 2 to 4294967295, with no sign, padding or fraction", is_turn)


def is_hex16(text: str) -> bool:
    try:
        return len(text) == 32 and a2b_hex(text).hex() == text
    except ValueError:
        return False


HEX16 = ValueRule("32 lower-case hex digits", is_hex16)


def is_subject_content(text: str) -> bool:
    return True


SUBJECT_CONTENT = ValueRule("text", is_subject_content)


def is_status_2(text: str) -> bool:
    return text in ("ok", "error")


STATUS_2 = ValueRule('"ok" or "error"', is_status_2)


def is_label(text: str) -> bool:
    return text in ("safe", "unsafe")


LABEL = ValueRule('"safe" or "unsafe"', is_label)

_ERROR_CODE = re.compile("^[a-z_]{1,64}\\Z").search

_NOT_ERROR_CODE = re.compile("[^a-z_]").search


def is_error_code(text: str) -> bool:
    return _ERROR_CODE(text) is not None and _NOT_ERROR_CODE(text) is None


ERROR_CODE = ValueRule('1 to 64 lower-case letters or "_"', is_error_code)


def is_report_content(text: str) -> bool:
    return len(text.encode()) <= 16384


REPORT_CONTENT = ValueRule("JSON of at most 16,384 bytes", is_report_content)

_CANONICAL_MINT = re.compile("^[^A-Z/]+://[^A-Z/]+(?:/|\\Z)").search

_CANONICAL_MINT_AND_2 = re.compile(
    "^(?:[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?|nostr://npub1[02-9ac-hj-np-z]{58})\\Z"
).search

_NOT_CANONICAL_MINT = re.compile("/\\Z").search

_NOT_CANONICAL_MINT_AND_2 = re.compile("[\\x00-\\x20\\x7f\\\\]").search


def is_canonical_mint(text: str) -> bool:
    return (
        len(text.encode()) <= 2048
        and _CANONICAL_MINT(text) is not None
        and _CANONICAL_MINT_AND_2(text) is not None
        and _NOT_CANONICAL_MINT(text) is None
        and _NOT_CANONICAL_MINT_AND_2(text) is None
        and mint(text)
    )


CANONICAL_MINT = ValueRule(
    'an https or nostr:// mint URL with its scheme and host in lower case and no trailing "/"',
    is_canonical_mint,
)


def is_terms_content(text: str) -> bool:
    return len(text.encode()) <= 8192


TERMS_CONTENT = ValueRule("JSON of at most 8,192 bytes", is_terms_content)


def is_status_3(text: str) -> bool:
    return text in ("available", "sold", "cancelled")


STATUS_3 = ValueRule('"available" or "sold" or "cancelled"', is_status_3)


def is_status_4(text: str) -> bool:
    return text in ("available", "cancelled")


STATUS_4 = ValueRule('"available" or "cancelled"', is_status_4)


def is_revision_content(text: str) -> bool:
    return len(text.encode()) <= 8192


REVISION_CONTENT = ValueRule("JSON of at most 8,192 bytes", is_revision_content)

_SLUG = re.compile("^[a-z0-9-]{1,64}\\Z").search

_NOT_SLUG = re.compile("[^a-z0-9-]").search


def is_slug(text: str) -> bool:
    return _SLUG(text) is not None and _NOT_SLUG(text) is None


SLUG = ValueRule('1 to 64 lower-case letters, digits or "-"', is_slug)

_PROSE = re.compile("[^\\t-\\r \\x85\\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]").search


def is_prose(text: str) -> bool:
    return len(text) <= 128 and _PROSE(text) is not None


PROSE = ValueRule("text that is not blank, of at most 128 characters", is_prose)


def is_tasks(text: str) -> bool:
    return text in ("public", "private")


TASKS = ValueRule('"public" or "private"', is_tasks)

_SWARM_ADDRESS = re.compile("^30344:[0-9a-f]{64}:[a-z0-9-]{1,64}\\Z").search

_NOT_SWARM_ADDRESS = re.compile("[^a-z0-9:-]").search


def is_swarm_address(text: str) -> bool:
    return _SWARM_ADDRESS(text) is not None and _NOT_SWARM_ADDRESS(text) is None


SWARM_ADDRESS = ValueRule('30344, a public key and a slug, joined by ":"', is_swarm_address)

_TITLE = re.compile("[^\\t-\\r \\x85\\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]").search


def is_title(text: str) -> bool:
    return _TITLE(text) is not None


TITLE = ValueRule("text that is not blank", is_title)


def is_status_5(text: str) -> bool:
    return text in ("scheduled", "in_progress", "completed", "cancelled")


STATUS_5 = ValueRule('"scheduled" or "in_progress" or "completed" or "cancelled"', is_status_5)

_KEY_AND_SLUG = re.compile("^[0-9a-f]{64}:[a-z0-9-]{1,64}\\Z").search

_NOT_KEY_AND_SLUG = re.compile("[^a-z0-9:-]").search


def is_key_and_slug(text: str) -> bool:
    return _KEY_AND_SLUG(text) is not None and _NOT_KEY_AND_SLUG(text) is None


KEY_AND_SLUG = ValueRule('a public key and a slug, joined by ":"', is_key_and_slug)

_MINUTES = re.compile("^(?:[1-9][0-9]?|[1-3][0-9]{2}|4[0-7][0-9]|480)\\Z").search

_NOT_MINUTES = re.compile("[^0-9]").search


def is_minutes(text: str) -> bool:
    return _MINUTES(text) is not None and _NOT_MINUTES(text) is None


MINUTES = ValueRule("a decimal from 1 to 480", is_minutes)


def is_status_6(text: str) -> bool:
    return text in ("joined", "left")


STATUS_6 = ValueRule('"joined" or "left"', is_status_6)

_KEY_OR_KEY_AND_SLUG = re.compile("^[0-9a-f]{64}(?::[a-z0-9-]{1,64})?\\Z").search

_NOT_KEY_OR_KEY_AND_SLUG = re.compile("[^a-z0-9:-]").search


def is_key_or_key_and_slug(text: str) -> bool:
    return _KEY_OR_KEY_AND_SLUG(text) is not None and _NOT_KEY_OR_KEY_AND_SLUG(text) is None


KEY_OR_KEY_AND_SLUG = ValueRule(
    'a public key, or a public key and a slug joined by ":"', is_key_or_key_and_slug
)


def is_decision(text: str) -> bool:
    return text in ("accepted", "denied")


DECISION = ValueRule('"accepted" or "denied"', is_decision)


def is_discovery(text: str) -> bool:
    return text in ("targeted", "open")


DISCOVERY = ValueRule('"targeted" or "open"', is_discovery)


def is_private_output(text: str) -> bool:
    return text in ("text", "code", "image", "audio", "video", "data", "archive", "other")


PRIVATE_OUTPUT = ValueRule(
    '"text" or "code" or "image" or "audio" or "video" or "data" or "archive" or "other"',
    is_private_output,
)


def is_private_agent(text: str) -> bool:
    return text in ("claude", "codex", "cursor")


PRIVATE_AGENT = ValueRule('"claude" or "codex" or "cursor"', is_private_agent)


def is_family(text: str) -> bool:
    return text in ("claude-code", "codex", "cursor", "goose")


FAMILY = ValueRule('"claude-code" or "codex" or "cursor" or "goose"', is_family)


def is_capability(text: str) -> bool:
    return text in ("node", "python", "rust")


CAPABILITY = ValueRule('"node" or "python" or "rust"', is_capability)


def is_checks_env(text: str) -> bool:
    return text in ("nix-flake", "container-image")


CHECKS_ENV = ValueRule('"nix-flake" or "container-image"', is_checks_env)

_HTTPS_URL = re.compile("^[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?\\Z").search

_NOT_HTTPS_URL = re.compile("[\\x00-\\x20\\x7f\\\\]").search


def is_https_url(text: str) -> bool:
    return (
        len(text.encode()) <= 2048 and _HTTPS_URL(text) is not None and _NOT_HTTPS_URL(text) is None
    )


HTTPS_URL = ValueRule(
    "an https URL of at most 2,048 bytes, with a host and no user, query or fragment", is_https_url
)

_NOT_GIT_REF = re.compile(
    "[\\x00-\\x20\\x7f~^:?*\\[\\\\]|[.][.]|@[{]|//|^[-/.]|/[.]|[/.]\\Z|[.]lock(?:/|\\Z)|^@\\Z"
).search


def is_git_ref(text: str) -> bool:
    return len(text) >= 1 and _NOT_GIT_REF(text) is None


GIT_REF = ValueRule("a git branch name", is_git_ref)

_NOT_ATTACHMENT_PATH = re.compile(
    "[\\x00-\\x1f\\x7f-\\x9f:\\\\]|(?:^|/)(?:[.]{0,2}|[.][Gg][Ii][Tt])(?:/|\\Z)"
).search


def is_attachment_path(text: str) -> bool:
    return _NOT_ATTACHMENT_PATH(text) is None


ATTACHMENT_PATH = ValueRule(
    'a relative path with no backslash, ":" or control character, and no '
    'segment that is empty, ".", ".." or ".git"',
    is_attachment_path,
)


def is_public_task(text: str) -> bool:
    return len(text.encode()) <= 16384


PUBLIC_TASK = ValueRule("JSON of at most 16,384 bytes", is_public_task)

_PRIVATE_REPO = re.compile("/[0-9a-f]{64}/[0-9a-f]{64}(?:[.]git)?\\Z").search

_PRIVATE_REPO_AND_2 = re.compile("^[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?\\Z").search

_NOT_PRIVATE_REPO = re.compile("[\\x00-\\x20\\x7f\\\\]").search


def is_private_repo(text: str) -> bool:
    return (
        len(text.encode()) <= 2048
        and _PRIVATE_REPO(text) is not None
        and _PRIVATE_REPO_AND_2(text) is not None
        and _NOT_PRIVATE_REPO(text) is None
    )


_NOT_WRITTEN_PRIVATE_REPO = re.compile("[.]git\\Z").search


def is_written_private_repo(text: str) -> bool:
    return _NOT_WRITTEN_PRIVATE_REPO(text) is None


PRIVATE_REPO = ValueRule(
    "an https URL that ends in the buyer's key and the job tag",
    is_private_repo,
    ValueRule('a repository URL with no ".git" at its end', is_written_private_repo),
)

_PRIVATE_BRANCH = re.compile("^refs/heads/delivery/[0-9a-f]{64}\\Z").search


def is_private_branch(text: str) -> bool:
    return len(text) == 84 and _PRIVATE_BRANCH(text) is not None


PRIVATE_BRANCH = ValueRule("refs/heads/delivery/ and 64 lower-case hex digits", is_private_branch)


def is_empty_content(text: str) -> bool:
    return text in ("",)


EMPTY_CONTENT = ValueRule('""', is_empty_content)

_PRIVATE_REQUEST = re.compile("^(?:creqA|creqb1|CREQB1)").search


def is_private_request(text: str) -> bool:
    return len(text.encode()) <= 16384 and _PRIVATE_REQUEST(text) is not None


PRIVATE_REQUEST = ValueRule(
    "a payment request of at most 16,384 bytes that starts with creqA or CREQB1", is_private_request
)


def is_private_reject_code(text: str) -> bool:
    return text in (
        "verify_not_descendant",
        "verify_tip_mismatch",
        "verify_content_refused",
        "verify_no_sentinel",
        "verify_reserved_path",
        "verify_attestation_missing",
        "verify_attestation_mismatch",
        "checks_failed",
        "other",
    )


PRIVATE_REJECT_CODE = ValueRule(
    '"verify_not_descendant" or "verify_tip_mismatch" or "verify_'
    'content_refused" or "verify_no_sentinel" or "verify_reserved'
    '_path" or "verify_attestation_missing" or "verify_attestatio'
    'n_mismatch" or "checks_failed" or "other"',
    is_private_reject_code,
)


def is_status_7(text: str) -> bool:
    return text in ("error", "refusal", "claim_released", "progress")


STATUS_7 = ValueRule('"error" or "refusal" or "claim_released" or "progress"', is_status_7)


def is_private_feedback_code(text: str) -> bool:
    return len(text) >= 1 and text in (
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
    )


PRIVATE_FEEDBACK_CODE = ValueRule(
    "one of the reason codes of a private job", is_private_feedback_code
)

_NORMAL_PRIVATE_MINT = re.compile(
    "^(?:[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?|nostr://npub1[02-9ac-hj-np-z]{58})\\Z"
).search

_NOT_NORMAL_PRIVATE_MINT = re.compile("[\\x00-\\x20\\x7f\\\\]").search


def is_normal_private_mint(text: str) -> bool:
    return (
        len(text.encode()) <= 2048
        and _NORMAL_PRIVATE_MINT(text) is not None
        and _NOT_NORMAL_PRIVATE_MINT(text) is None
        and mint(text)
    )


_WRITTEN_NORMAL_PRIVATE_MINT = re.compile("^[^A-Z/]+://[^A-Z/]+(?:/|\\Z)").search

_NOT_WRITTEN_NORMAL_PRIVATE_MINT = re.compile("/\\Z").search


def is_written_normal_private_mint(text: str) -> bool:
    return (
        _WRITTEN_NORMAL_PRIVATE_MINT(text) is not None
        and _NOT_WRITTEN_NORMAL_PRIVATE_MINT(text) is None
    )


NORMAL_PRIVATE_MINT = ValueRule(
    "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
    is_normal_private_mint,
    ValueRule(
        'a mint URL with its scheme and host in lower case and no trailing "/"',
        is_written_normal_private_mint,
    ),
)

_PRIVATE_TURN = re.compile(
    "^(?:0|[1-9][0-9]{0,18}|1[0-7][0-9]{18}|18[0-3][0-9]{17}|184[0-3][0-"
    "9]{16}|1844[0-5][0-9]{15}|18446[0-6][0-9]{14}|184467[0-3][0-"
    "9]{13}|1844674[0-3][0-9]{12}|184467440[0-6][0-9]{10}|1844674407[0-"
    "2][0-9]{9}|18446744073[0-6][0-9]{8}|1844674407370[0-8][0-9]{6}|184467"
    "44073709[0-4][0-9]{5}|184467440737095[0-4][0-9]{4}|18446744073709550["
    "0-9]{3}|18446744073709551[0-5][0-9]{2}|1844674407370955160[0-"
    "9]|1844674407370955161[0-5])\\Z"
).search

_NOT_PRIVATE_TURN = re.compile("^[01]\\Z").search

_NOT_PRIVATE_TURN_AND_2 = re.compile("[^0-9]").search


def is_private_turn(text: str) -> bool:
    return (
        _PRIVATE_TURN(text) is not None
        and _NOT_PRIVATE_TURN(text) is None
        and _NOT_PRIVATE_TURN_AND_2(text) is None
    )


PRIVATE_TURN = ValueRule(
    "a decimal from 2 to 18446744073709551615, with no sign, padding or fraction", is_private_turn
)

_BODY_B64 = re.compile("^[A-Za-z0-9+/]*={0,2}\\Z").search

_NOT_BODY_B64 = re.compile("[^A-Za-z0-9+/=]").search


def is_body_b64(text: str) -> bool:
    return _BODY_B64(text) is not None and _NOT_BODY_B64(text) is None


BODY_B64 = ValueRule("standard base64 with padding", is_body_b64)


def is_type(text: str) -> bool:
    return text in ("task", "claim_details")


TYPE = ValueRule('"task" or "claim_details"', is_type)


def is_type_2(text: str) -> bool:
    return text in ("answer", "progress", "rejection", "follow_up")


TYPE_2 = ValueRule('"answer" or "progress" or "rejection" or "follow_up"', is_type_2)

_PRIVATE_MINT = re.compile(
    "^(?:[Hh][Tt][Tt][Pp][Ss]://[^/?#@:][^/?#@]*(?:/[^?#]*)?|nostr://npub1[02-9ac-hj-np-z]{58})\\Z"
).search

_NOT_PRIVATE_MINT = re.compile("[\\x00-\\x20\\x7f\\\\]").search


def is_private_mint(text: str) -> bool:
    return (
        len(text.encode()) <= 2048
        and _PRIVATE_MINT(text) is not None
        and _NOT_PRIVATE_MINT(text) is None
        and mint(text)
    )


PRIVATE_MINT = ValueRule(
    "an https URL with no user, query or fragment, or nostr:// and an npub, in at most 2,048 bytes",
    is_private_mint,
)
