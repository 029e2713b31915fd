# Written by `make generate` from schemas/. Do not edit.
"""The grammar of values."""

import re

from ._runtime import ValueRule


def is_hex(text: str) -> bool:
    return text.isascii() and not text.encode().translate(None, b"0123456789abcdef")


def is_event_id(text: str) -> bool:
    return (
        len(text) == 64
        and text.isascii()
        and not text.encode().translate(None, b"0123456789abcdef")
    )


EVENT_ID = ValueRule("an event id of 64 lower-case hex digits", is_event_id)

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

_KEYSET_ID = re.compile("^(?:[0-9a-f]{2})+\\Z").search

_NOT_KEYSET_ID = re.compile("[^0-9a-f]").search


def is_keyset_id(text: str) -> bool:
    return _KEYSET_ID(text) is not None and _NOT_KEYSET_ID(text) is None


KEYSET_ID = ValueRule("a keyset id in lower-case hex", is_keyset_id)


def is_name(text: str) -> bool:
    return len(text) >= 1


NAME = ValueRule("text that is not empty", is_name)

_CURVE_POINT = re.compile("^0[23][0-9a-f]{64}\\Z").search


def is_curve_point(text: str) -> bool:
    return len(text) == 66 and _CURVE_POINT(text) is not None


CURVE_POINT = ValueRule("a compressed point of 66 lower-case hex digits", is_curve_point)

HEX32 = ValueRule("64 lower-case hex digits", is_event_id)

PUBKEY = ValueRule("a public key of 64 lower-case hex digits", is_event_id)


def is_signature(text: str) -> bool:
    return (
        len(text) == 128
        and text.isascii()
        and not text.encode().translate(None, b"0123456789abcdef")
    )


SIGNATURE = ValueRule("a signature of 128 lower-case hex digits", is_signature)


def is_any_text(text: str) -> bool:
    return True


_WRITTEN_TEXT = re.compile(
    "[^\\t-\\r \\u0085\\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]"
).search


def is_written_text(text: str) -> bool:
    return _WRITTEN_TEXT(text) is not None


TEXT = ValueRule("text", is_any_text, ValueRule("text that is not blank", is_written_text))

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
    if len(text) <= 19 and text.isdigit() and text.isascii() and text[0] != "0":
        return True
    return _U64(text) is not None and _NOT_U64(text) is None


U64 = ValueRule(
    "a decimal from 0 to 18446744073709551615, with no sign, padding or fraction", is_u64
)

_NOT_WRITTEN_AGENT = re.compile(
    "[A-Z]|^[\\t-\\r \\u0085\\u00a0\\u1680\\u2000-\\u200a\\u2028"
    "\\u2029\\u202f\\u205f\\u3000]|[\\t-\\r \\u0085\\u00a0\\u1680\\u2000-"
    "\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000]\\Z|^any\\Z"
).search


def is_written_agent(text: str) -> bool:
    return len(text) >= 1 and _NOT_WRITTEN_AGENT(text) is None


AGENT = ValueRule(
    "text",
    is_any_text,
    ValueRule('a trimmed, lower-case agent name other than "any"', is_written_agent),
)

REPO_URL = ValueRule("a repository URL that is not empty", is_name)

_NOT_BRANCH = re.compile("^-|[\\u0000-\\u001f\\u007f]").search


def is_branch(text: str) -> bool:
    return len(text) >= 1 and _NOT_BRANCH(text) is None


BRANCH = ValueRule(
    'a branch name that is not empty, has no leading "-" and no control character', is_branch
)


def is_git_sha1(text: str) -> bool:
    return (
        len(text) == 40
        and text.isascii()
        and not text.encode().translate(None, b"0123456789abcdef")
    )


GIT_SHA1 = ValueRule("a git object id of 40 lower-case hex digits", is_git_sha1)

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


COMMIT = ValueRule(
    "40 or 64 lower-case hex digits",
    is_commit,
    ValueRule("a git object id of 40 lower-case hex digits", is_git_sha1),
)

SHA256 = ValueRule("a SHA-256 digest of 64 lower-case hex digits", is_event_id)

_DECIMAL = re.compile("^(?:0|[1-9][0-9]*)(?:[.][0-9]+)?\\Z").search

_NOT_DECIMAL = re.compile("[^0-9.]").search


def is_decimal(text: str) -> bool:
    return _DECIMAL(text) is not None and _NOT_DECIMAL(text) is None


DECIMAL = ValueRule("a decimal such as 0.25, with no sign or exponent", is_decimal)


def is_feedback_status(text: str) -> bool:
    return text in ("error", "refusal", "claim_released", "progress")


def is_written_feedback_status(text: str) -> bool:
    return text in ("error",)


FEEDBACK_STATUS = ValueRule(
    '"error" or "refusal" or "claim_released" or "progress"',
    is_feedback_status,
    ValueRule('"error"', is_written_feedback_status),
)

FEEDBACK_CODE = ValueRule("a reason code that is not empty", is_name)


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
    if len(text) <= 9 and text.isdigit() and text.isascii() and text[0] != "0":
        return True
    return _U32(text) is not None and _NOT_U32(text) is None


U32 = ValueRule("a decimal from 0 to 4294967295, with no sign, padding or fraction", is_u32)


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

_NOT_WRITTEN_REJECT_TEXT = re.compile(
    "[\\u0000-\\u001f\\u007f-\\u009f\\u00ad\\u061c\\u180e\\u200b-"
    "\\u200f\\u2028-\\u202e\\u2060-\\u2064\\u2066-\\u206f\\ufeff\\ufff9-"
    "\\ufffb\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f]"
).search


def is_written_reject_text(text: str) -> bool:
    return len(text) <= 64 and _NOT_WRITTEN_REJECT_TEXT(text) is None


REJECT_TEXT = ValueRule(
    "text",
    is_any_text,
    ValueRule(
        "at most 64 characters, none of them a control or invisible character",
        is_written_reject_text,
    ),
)

OBJECT_ID = ValueRule("40 or 64 lower-case hex digits", is_commit)

MINT_URL = ValueRule("a mint URL, such as https://mint.example", is_normal_mint_url)
