"""Content envelopes: their commitment, packing and unpacking them, and tying one to its carrier."""

import base64
from collections.abc import Iterator
from hashlib import sha256
from typing import Literal

from ...drafts import BUYER, RIVAL, SELLER, Draft, compact
from ...sessions import Content
from ...trades import BASE, UPSTREAM
from ..cases import MAX_U64, MAXPLAYER_2, CaseDraft, Cases, Data, without_key
from ..forms import ANSWER
from ..writing import present_fields
from .jobs import OTHER_HASH, PRIVATE, PUBLIC
from .private import CONTRIBUTION
from .public import carrying
from .trade_forms import DISPATCH

_NONCE = "44" * 32
_MAX_BODY = 16384
_MAX_ENVELOPE = 23552
_MAX_FILE = 100 * 2**20
_JOB = PRIVATE.but(answer=ANSWER, session=True)
_SECOND_TURN = _JOB.but(number=2, first=_JOB, last_result=_JOB.result.id)
_TASK = _JOB.task_content.body
_ANSWER = _JOB.answer_content.body
_CLAIM = _JOB.claim_content.body
_FILE: Data = {
    "repo_id": _JOB.job,
    "commit_oid": BASE,
    "path": "docs/brief.md",
    "size_bytes": 120,
    "sha256": OTHER_HASH,
}
# For each type of body, the event that carries it and the content itself.
_CARRIERS = {
    "task": (_JOB.offer, _JOB.task_content),
    "claim-details": (_JOB.claim, _JOB.claim_content),
    "answer": (_JOB.result, _JOB.answer_content),
    "feedback": (_JOB.feedback, _JOB.feedback_content),
    "rejection": (PRIVATE.reject, PRIVATE.reject_content),
    "follow-up": (_SECOND_TURN.follow_up, _SECOND_TURN.follow_up_content),
}


def _commitment(data: bytes, nonce: str = _NONCE) -> str:
    framed = bytes.fromhex(nonce) + len(data).to_bytes(8, "big") + data
    return sha256(b"maxplayer/content/v2\0" + framed).hexdigest()


def _envelope(data: bytes, **changes: object) -> str:
    head = {"schema": "maxplayer.content-envelope.v2", "nonce": _NONCE}
    return compact(head | {"body_b64": base64.b64encode(data).decode()} | changes)


def _bytes(body: Data) -> bytes:
    return compact(body).encode()


def _case(
    step: Literal["commitment", "pack", "unpack", "check"],
    name: str,
    title: str,
    cites: str,
    given: Data,
    expected: Data,
    rule: str | None = None,
) -> CaseDraft:
    path = f"content/{step}/{name}"
    return CaseDraft(path, title, cites, f"content-{step}", given, expected, [MAXPLAYER_2], rule)


def _commitments() -> Cases:
    for name, title, nonce, body in (
        ("example", "The specification's example.", _NONCE, "{}"),
        ("empty", "No body has the length 0.", _NONCE, ""),
        ("non-ascii", "The length counts bytes.", _NONCE, '{"text":"h\xe9 \U0001f41d"}'),
        ("spaced", "The body is not serialised again.", _NONCE, '{ "b": 1, "a": "\\u00e9" }\n'),
        ("long", "The length is big-endian.", _NONCE, "x" * 258),
        ("zero-nonce", "The nonce is hashed as its 32 bytes.", "00" * 32, "{}"),
    ):
        expected = {"commitment": _commitment(body.encode(), nonce)}
        yield _case("commitment", name, title, "CON-3", {"nonce": nonce, "body": body}, expected)


def _file_fields(file: Data) -> Data:
    return file | {"size_bytes": str(file["size_bytes"])}


def _fields(body: Data) -> Data:
    """The fields that a reader gets from the body."""
    fields = {key: value for key, value in body.items() if key not in ("schema", "job_id")}
    fields["job"] = body["job_id"]
    fields["revision"] = str(body["revision"])
    fields["attachments"] = [_file_fields(file) for file in body["attachments"]] or None
    if "contribution" in body:
        input_file = body["contribution"].get("input")
        fields["contribution"] = {
            "owner": BUYER.pubkey,
            "clone_url": UPSTREAM,
            "base_branch": "main",
            "base_oid": BASE,
            "input": _file_fields(input_file) if input_file else None,
        }
    return fields


def _of_size(size: int) -> Data:
    """An answer of so many bytes, and of far fewer characters."""
    spare = size - len(_bytes(_ANSWER | {"text": ""}))
    return _ANSWER | {"text": "\U0001f41d" * (spare // 4) + "x" * (spare % 4)}


def _bodies() -> Iterator[tuple[str, str, Data]]:
    for name, (_, content) in _CARRIERS.items():
        yield name, f"A body of the type {content.body['type']}.", content.body

    feedback = _JOB.feedback_content.body
    yield "progress", "A body of the type progress.", feedback | {"type": "progress"}
    yield "unawarded", "A feedback before any award.", feedback | {"award_id": None}
    yield "public", "A public answer.", PUBLIC.but(answer=ANSWER).answer_content.body
    yield (
        "escapes",
        "A text that needs escapes.",
        _ANSWER | {"text": 'a"\\\n\x1b</\u2028\U0001f41d'},
    )

    dispatch: Data = {
        "agent": "my-agent",
        "harness_family": "goose",
        "harness_model": "small",
        "capabilities": DISPATCH["capabilities"],
    }
    files = [_FILE, _FILE | {"path": "data.bin", "size_bytes": _MAX_FILE}]
    full = _TASK | {"dispatch": dispatch, "attachments": files}
    yield "full", "A task with every key.", full | {"contribution": CONTRIBUTION | {"input": _FILE}}

    revised = _ANSWER | {"revision": MAX_U64, "supersedes": OTHER_HASH}
    yield "revised", "A body that replaces another.", revised
    yield "largest", "A body of 16,384 bytes.", _of_size(_MAX_BODY)


def _unpacked(name: str, title: str, cites: str, body: Data, data: bytes, text: str) -> CaseDraft:
    expected = {"valid": True, "fields": _fields(body), "commitment": _commitment(data)}
    return _case("unpack", name, title, cites, {"envelope": text}, expected)


def _valid() -> Cases:
    for name, title, body in _bodies():
        data = _bytes(body)
        yield _unpacked(name, title, "CON-1 CON-3", body, data, _envelope(data))
        # A writer sends revision 0 alone.
        if body["revision"] == 0:
            given = {"fields": present_fields(_fields(body)), "nonce": _NONCE}
            expected = {"envelope": _envelope(data), "commitment": _commitment(data)}
            yield _case("pack", name, title, "CON-1 CON-3", given, expected)

    plain = _bytes(_ANSWER)
    for name, title, data in (
        ("key-order", "A body with its keys reversed.", _bytes(dict(reversed(_ANSWER.items())))),
        ("spaced", "A body with white space in it.", plain.replace(b'":', b'": ')),
        ("escaped", "A body with an escape.", plain.replace("\xf6".encode(), b"\\u00f6")),
    ):
        title = f"{title} Its own bytes are hashed."
        yield _unpacked(name, title, "CON-3 CON-1", _ANSWER, data, _envelope(data))

    title = "An envelope of 23,552 bytes."
    text = _envelope(plain).ljust(_MAX_ENVELOPE)
    yield _unpacked("largest-envelope", title, "CON-1", _ANSWER, plain, text)


def _wrong_envelopes() -> Iterator[tuple[str, str, str]]:
    """Malformed envelopes, each after its name and the words for its title."""
    # One byte past a multiple of three gives two padding signs, and four spare bits.
    data = _bytes(_ANSWER | {"text": "~~~???"})
    data += b" " * ((1 - len(data)) % 3)
    whole = _envelope(data)
    encoded = base64.b64encode(data).decode()
    # The next letter of the alphabet sets the lowest of those bits.
    next_letter = chr(ord(encoded[-3]) + 1)
    spare = f"{encoded[:-3]}{next_letter}=="
    yield "not-json", "is not JSON", ANSWER
    yield "schema", "has another schema", _envelope(data, schema="maxplayer.content.v2")
    yield "short-nonce", "has a short nonce", _envelope(data, nonce="44" * 31)
    yield "unknown-key", "has an unknown key", _envelope(data, note="x")
    yield "repeated-key", "repeats a key", f'{whole[:-1]},"nonce":"{_NONCE}"}}'
    yield "unpadded", "has no padding", _envelope(data, body_b64=encoded.rstrip("="))
    yield "spare-bits", "has spare bits", _envelope(data, body_b64=spare)

    url_safe = base64.urlsafe_b64encode(data).decode()
    yield "url-safe", "is in the URL-safe alphabet", _envelope(data, body_b64=url_safe)
    yield "line-feed", "has a line feed in its base64", _envelope(data, body_b64=f"{encoded}\n")
    yield "too-large", "has 23,553 bytes", whole.ljust(_MAX_ENVELOPE + 1)
    yield "not-utf-8", "holds no UTF-8", _envelope(data.replace(b"~~~", b"\xff~~"))
    yield "body-repeated-key", "holds a repeated key", _envelope(b'{"text":"a",' + data[1:])

    nested = _bytes(_CLAIM).replace(b'"agent":', b'"agent":"codex","agent":')
    yield "nested-repeated-key", "holds a repeated key in a dispatch", _envelope(nested)


def _wrong_bodies() -> Iterator[tuple[str, str, Data]]:
    """Malformed bodies, each after its name and the requirement that it breaks."""
    keys = _ANSWER["recipients"]
    for name, body in {
        "too-large": _of_size(_MAX_BODY + 1),
        "schema": _ANSWER | {"schema": "maxplayer.content.v1"},
        "unknown-key": _ANSWER | {"note": "x"},
        "no-attachments-key": without_key(_ANSWER, "attachments"),
        "no-award-key": without_key(_TASK, "award_id"),
        "unsorted-recipients": _ANSWER | {"recipients": keys[::-1]},
        "repeated-recipient": _ANSWER | {"recipients": [SELLER.pubkey] * 2},
        "four-recipients": _ANSWER | {"recipients": sorted([*keys, RIVAL.pubkey])},
        "supersedes-at-0": _ANSWER | {"supersedes": OTHER_HASH},
        "revision-of-nothing": _ANSWER | {"revision": 1},
        "task-with-offer": _TASK | {"offer_id": OTHER_HASH},
        "task-blank": _TASK | {"text": " \n"},
        "task-revised": _TASK | {"revision": 1, "supersedes": OTHER_HASH},
        "task-no-dispatch": without_key(_TASK, "dispatch"),
        "task-null-contribution": _TASK | {"contribution": None},
        "task-unknown-family": _TASK | {"dispatch": {"harness_family": "my-family"}},
        "claim-with-text": _CLAIM | {"text": "Pick me."},
        "claim-with-award": _CLAIM | {"award_id": OTHER_HASH},
        "answer-no-award": _ANSWER | {"award_id": None},
        "answer-no-offer": _ANSWER | {"offer_id": None},
        "answer-with-contribution": _ANSWER | {"contribution": CONTRIBUTION},
        "file-too-large": _TASK | {"attachments": [_FILE | {"size_bytes": _MAX_FILE + 1}]},
        "file-outside": _TASK | {"attachments": [_FILE | {"path": "../brief.md"}]},
        "file-in-git": _TASK | {"attachments": [_FILE | {"path": "a/.GIT/config"}]},
    }.items():
        yield name, "CON-1", body

    for name, body in {
        "author-no-recipient": _ANSWER | {"author": RIVAL.pubkey},
        "supersedes-itself": _ANSWER | {"revision": 1, "supersedes": _ANSWER["message_id"]},
        "file-twice": _TASK | {"attachments": [_FILE, _FILE | {"size_bytes": 7}]},
        "file-of-another-job": _TASK | {"attachments": [_FILE | {"repo_id": OTHER_HASH}]},
    }.items():
        yield name, "CON-2", body


def _invalid() -> Cases:
    for name, words, text in _wrong_envelopes():
        title = f"An envelope that {words}."
        given = {"envelope": text}
        yield _case(
            "unpack", f"envelope-{name}", title, "CON-1", given, {"valid": False}, "content.shape"
        )

    for name, cites, body in _wrong_bodies():
        title = f"A malformed body: {name}."
        given = {"envelope": _envelope(_bytes(body))}
        yield _case(
            "unpack", f"body-{name}", title, cites, given, {"valid": False}, "content.shape"
        )


def _checked(
    name: str, title: str, event: Draft, content: Content, rule: str | None = None
) -> CaseDraft:
    """A case that checks the content against its carrier. They fit unless `rule` is given."""
    given = {"event": event, "envelope": content.envelope}
    return _case("check", name, title, "CON-4", given, {"valid": rule is None}, rule)


def _carriers() -> Cases:
    for name, (event, content) in _CARRIERS.items():
        yield _checked(name, f"A carrier and its own body: {name}.", event, content)

        title = f"Another body than the one that is committed to: {name}."
        forged = Content(content.body | {"message_id": OTHER_HASH})
        unbound = event.put(["content-id", OTHER_HASH])
        yield _checked(f"{name}-uncommitted", title, unbound, forged, "content.commitment")

    rows: list[tuple[str, str, Data]] = [
        ("answer", "message-id", {"message_id": OTHER_HASH}),
        ("answer", "job", {"job_id": OTHER_HASH}),
        ("answer", "author", {"author": BUYER.pubkey}),
        ("answer", "offer", {"offer_id": OTHER_HASH}),
        ("answer", "award", {"award_id": OTHER_HASH}),
        ("answer", "type", {"type": "feedback"}),
        ("answer", "blank", {"text": " "}),
        ("answer", "attachment", {"attachments": [_FILE]}),
        ("task", "job", {"job_id": OTHER_HASH}),
        ("task", "author", {"author": SELLER.pubkey}),
        ("feedback", "award", {"award_id": None}),
        ("follow-up", "type", {"type": "rejection"}),
    ]
    for name, fault, changes in rows:
        event, content = _CARRIERS[name]
        title = f"A committed body does not fit: {name}, {fault}."
        misfit = content.body | changes
        committed = carrying(event, Content(misfit))
        yield _checked(f"{name}-{fault}", title, committed, Content(misfit), "content.binding")

    event, content = _CARRIERS["follow-up"]
    title = "A follow-up takes a type that is unknown."
    respelled = content.body | {"type": "turn"}
    committed = carrying(event, Content(respelled))
    yield _checked("follow-up-unknown-type", title, committed, Content(respelled))


def cases() -> Cases:
    for part in (_commitments, _valid, _invalid, _carriers):
        yield from part()
