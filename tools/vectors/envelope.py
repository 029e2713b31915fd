"""The event itself: its JSON, its shape, its id and its signature."""

import json
from hashlib import sha256

from ..drafts import BUYER, SELLER, Draft, compact, digest
from .cases import (
    MOBEE_0,
    ODD_KEY,
    CaseDraft,
    Cases,
    Data,
    Event,
    ReadCases,
    sample_trade,
    signature,
    without_key,
)

_TIME = 1785000000
_MAX_BYTES = 1_048_576
# The two constants of secp256k1 that bound a signature (BIP-340).
_FIELD_SIZE = 2**256 - 2**32 - 977
_GROUP_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
_NOTE = Draft(BUYER, _TIME, 1, [["subject", "greeting"]], "hello")

# Each text, and how it stands between the quotes of a serialisation.
_ESCAPES = {
    "quote": ('say "hi"', r"say \"hi\""),
    "backslash": ("a\\b", r"a\\b"),
    "backspace": ("a\bb", r"a\bb"),
    "tab": ("a\tb", r"a\tb"),
    "line-feed": ("a\nb", r"a\nb"),
    "form-feed": ("a\fb", r"a\fb"),
    "carriage-return": ("a\r\nb", r"a\r\nb"),
    "nul": ("a\x00b", r"a\u0000b"),
    "vertical-tab": ("a\x0bb", r"a\u000bb"),
    "escape": ("a\x1bb", r"a\u001bb"),
    "unit-separator": ("a\x1fb", r"a\u001fb"),
    "spelled-escape": (r"a\u00e9\n", r"a\\u00e9\\n"),
}
# The texts that a serialisation leaves as they are.
_UNESCAPED = {
    "slash": "a/b",
    "html": "<a href='x'>&</a>",
    "delete": "a\x7fb",
    "next-line": "a\x85b",
    "no-break-space": "a\xa0b",
    "composed": "caf\xe9",
    "decomposed": "cafe\u0301",
    "ligature": "\ufb01n",
    "han": "\u4ed5\u4e8b",
    "line-separator": "a\u2028b",
    "paragraph-separator": "a\u2029b",
    "byte-order-mark": "\ufeffa",
    "replacement-character": "a\ufffdb",
    "noncharacter": "a\uffffb",
    "astral": "a\U0001f41db",
    "last-code-point": "a\U0010ffffb",
    "outer-spaces": "  a  ",
}


def _valid(name: str, title: str, cites: str, event: Event) -> CaseDraft:
    return CaseDraft(f"envelope/{name}", title, cites, "verify", {"event": event}, {"valid": True})


def _invalid(name: str, title: str, cites: str, event: Event, rule: str) -> CaseDraft:
    given = {"event": event}
    return CaseDraft(f"envelope/{name}", title, cites, "verify", given, {"valid": False}, rule=rule)


def _signed_as_is(fields: Data, serialisation: str | None = None) -> Data:
    """The event signed however malformed it is, so that its signature is not a second fault."""
    parts = [fields.get(key) for key in ("pubkey", "created_at", "kind", "tags", "content")]
    stated = digest(serialisation or compact([0, *parts]))
    return fields | {"id": stated, "sig": BUYER.sign(stated)}


def _id_case(name: str, title: str, cites: str, draft: Draft, serialisation: str) -> CaseDraft:
    """A case that computes an id. `serialisation` is what is hashed after the pubkey."""
    given = {key: value for key, value in draft.signed().items() if key not in ("id", "sig")}
    expected = {"id": digest(f'[0,"{draft.key.pubkey}",{serialisation}]')}
    return CaseDraft(f"envelope/id/{name}", title, cites, "event-id", given, expected)


def _ids() -> Cases:
    unchanged = {name: (text, text) for name, text in _UNESCAPED.items()}
    for name, (text, written) in (_ESCAPES | unchanged).items():
        draft = Draft(BUYER, _TIME, 1, [["x", text]], text)
        how = "stays as it is" if text == written else f"is written {written}"
        serialisation = f'{_TIME},1,[["x","{written}"]],"{written}"'
        yield _id_case(
            name, f"The text {json.dumps(text)} {how}.", "ENV-3 ENV-4", draft, serialisation
        )
        yield _valid(
            f"escaping/{name}", f"An event that holds {json.dumps(text)}.", "ENV-3 ENV-4", draft
        )
    yield _id_case("empty", "No tags and no content.", "ENV-4", Draft(BUYER, 0, 0, []), '0,0,[],""')

    title = "The largest time and kind."
    draft = Draft(BUYER, 2**53 - 1, 65535, [])
    yield _id_case("largest", title, "ENV-3 ENV-4", draft, '9007199254740991,65535,[],""')

    title = "Tags are not sorted or merged."
    draft = Draft(BUYER, 1, 1, [["b"], ["a", ""], ["b"]])
    yield _id_case("tag-order", title, "ENV-4", draft, '1,1,[["b"],["a",""],["b"]],""')


def _signing() -> Cases:
    for name, key in (("even-key", SELLER), ("odd-key", ODD_KEY)):
        draft = _NOTE.but(key=key, content="h\xe9llo\n")
        given = {
            "secret_key": key.secret,
            "created_at": _TIME,
            "kind": 1,
            "tags": draft.tags,
            "content": draft.content,
        }
        expected = {"pubkey": key.pubkey, "id": draft.id, "sig": signature(draft.id, key)}
        title = f"Signing with a key whose point has an {name.removesuffix('-key')} Y."
        yield CaseDraft(f"envelope/sign/{name}", title, "ENV-5 ENV-4", "sign", given, expected)
        yield _valid(f"signature/{name}", f"An event that is signed by an {name}.", "ENV-5", draft)


def _json() -> Cases:
    text = _NOTE.json()
    signed = _NOTE.signed()
    for name, title, broken in (
        ("empty", "No text at all.", ""),
        ("cut-short", "An event that is cut short.", text[:-1]),
        ("trailing-text", "Text after the event.", f"{text} ok"),
        ("two-events", "Two events in one text.", text + text),
        ("trailing-comma", "A comma before the last brace.", f"{text[:-1]},}}"),
        ("single-quotes", "Single quotes.", text.replace('"', "'")),
        ("comment", "A comment.", f"/* note */{text}"),
        ("not-a-number", "NaN, under an unknown key.", f'{text[:-1]},"x":NaN}}'),
        ("leading-zero", "A kind with a leading zero.", text.replace('"kind":1', '"kind":01')),
        ("raw-tab", "A raw tab in a string.", _NOTE.but(content="\t").json().replace("\\t", "\t")),
    ):
        yield _invalid(f"json/{name}", title, "ENV-1", broken, "event.json")

    # One reader hashes the escape as it came, and another the replacement character.
    for name, hashed in (("kept", r"\ud83d"), ("replaced", "\ufffd")):
        serialisation = f'[0,"{BUYER.pubkey}",{_TIME},1,{compact(_NOTE.tags)},"{hashed}"]'
        lone = json.dumps(_signed_as_is(signed | {"content": "\ud83d"}, serialisation))
        title = f"A lone surrogate, signed as if it were {name}."
        yield _invalid(f"json/lone-surrogate-{name}", title, "ENV-1", lone, "event.json")

    non_ascii = _NOTE.but(content="\xe9/\U0001f41d").signed()
    for name, title, cites, variant in (
        ("spaced", "White space is free.", "ENV-1", f" {json.dumps(signed, indent=2)}\n"),
        ("key-order", "Key order is free.", "ENV-2", compact(dict(reversed(signed.items())))),
        ("escaped", "Any escapes in transit.", "ENV-3", json.dumps(non_ascii).replace("/", "\\/")),
        ("escaped-key", "An escape in a key.", "ENV-1", text.replace('"kind"', '"\\u006bind"')),
        ("unknown-key", "An unknown key is ignored.", "ENV-2", f'{text[:-1]},"seen":[1.5,null]}}'),
        ("key-case", "Kind is another key than kind.", "ENV-2", f'{text[:-1]},"Kind":2}}'),
        ("repeated-key", "A key's last value counts.", "ENV-2", f'{{"content":"x",{text[1:]}'),
    ):
        yield _valid(f"json/{name}", title, cites, variant)

    title = "Only the first value of a key was signed."
    last = f'{text[:-1]},"content":"x"}}'
    yield _invalid("json/repeated-key-last-unsigned", title, "ENV-2 ENV-4", last, "event.id")


def _shapes() -> Cases:
    signed = _NOTE.signed()

    def malformed(name: str, title: str, event: Event) -> CaseDraft:
        return _invalid(f"shape/{name}", title, "ENV-2", event, "event.shape")

    blank = Draft(BUYER, 0, 0, []).signed()
    for key in signed:
        # A reader that filled in a zero value would find this event authentic.
        yield malformed(f"missing-{key}", f"No {key}.", without_key(blank, key))
        yield malformed(f"null-{key}", f"The {key} is null.", blank | {key: None})

    for key in ("id", "sig"):
        for name, value in (("upper-case", signed[key].upper()), ("short", signed[key][:-2])):
            yield malformed(f"{name}-{key}", f"The {key} is {name}.", signed | {key: value})
        yield malformed(
            f"line-feed-{key}", f"A line feed ends the {key}.", signed | {key: f"{signed[key]}\n"}
        )

    wrong: Data = {
        "upper-case-pubkey": {"pubkey": BUYER.pubkey.upper()},
        "compressed-pubkey": {"pubkey": f"02{BUYER.pubkey}"},
        "negative-time": {"created_at": -1},
        "time-past-53-bits": {"created_at": 2**53},
        "time-as-text": {"created_at": str(_TIME)},
        "fractional-time": {"created_at": _TIME + 0.5},
        "negative-kind": {"kind": -1},
        "kind-past-16-bits": {"kind": 65536},
        "kind-as-text": {"kind": "1"},
        "kind-as-boolean": {"kind": True},
        "tags-as-object": {"tags": {}},
        "tag-as-text": {"tags": ["subject"]},
        "empty-tag": {"tags": [[]]},
        "number-in-tag": {"tags": [["amount", 21]]},
        "null-in-tag": {"tags": [["subject", None]]},
        "array-in-tag": {"tags": [["subject", ["x"]]]},
        "content-as-number": {"content": 0},
    }
    for name, change in wrong.items():
        [(key, value)] = change.items()
        title = f'An event with "{key}":{compact(value)}.'
        yield malformed(name, title, compact(_signed_as_is(signed | change)))

    for name, plain, spelled in (
        ("kind-with-fraction", '"kind":1', '"kind":1.0'),
        ("kind-with-exponent", '"kind":1', '"kind":1e0'),
        ("time-with-fraction", f":{_TIME}", f":{_TIME}.0"),
        ("time-with-exponent", f":{_TIME}", ":1785e6"),
    ):
        title = f"{spelled.partition(':')[2]} is not an integer, though it equals one."
        yield malformed(name, title, _NOTE.json().replace(plain, spelled))

    for name, text in (("array", f"[{_NOTE.json()}]"), ("null", "null"), ("number", "1")):
        yield malformed(name, f"JSON that is no object: {name}.", text)

    for name, title, draft in (
        ("least", "Time 0, kind 0, no tags and no content.", Draft(BUYER, 0, 0, [])),
        ("largest", "The largest time and kind.", Draft(BUYER, 2**53 - 1, 65535, [])),
        ("one-element-tag", "A tag of one empty string.", _NOTE.plus([""])),
    ):
        yield _valid(f"shape/{name}", title, "ENV-2", draft)


def _forgeries() -> Cases:
    signed = _NOTE.signed()
    edits: Data = {
        "pubkey": SELLER.pubkey,
        "created_at": _TIME + 1,
        "kind": 7,
        "content": "bye",
        "tags": [],
    }
    for key, value in edits.items():
        edited = signed | {key: value}
        if key == "pubkey":
            edited["sig"] = SELLER.sign(_NOTE.id)
        title = f"The signature fits the stated id, but the {key} was changed."
        yield _invalid(f"stated-id/edited-{key}", title, "ENV-4", edited, "event.id")

    title = "The signature fits the true id, and another is stated."
    other = {"id": "ab" * 32}
    yield _invalid("stated-id/only-the-id", title, "ENV-4", signed | other, "event.id")

    unusual = _NOTE.but(content="\xe9\x1b</\u2028e\u0301 ").signed()
    serialisation = compact([0, BUYER.pubkey, _TIME, 1, _NOTE.tags, unusual["content"]])
    for name, old, new in (
        ("escaped-non-ascii", "\xe9", "\\u00e9"),
        ("escaped-slash", "/", "\\/"),
        ("escaped-html", "<", "\\u003c"),
        ("escaped-line-separator", "\u2028", "\\u2028"),
        ("upper-case-escape", "\\u001b", "\\u001B"),
        ("raw-control", "\\u001b", "\x1b"),
        ("normalised", "e\u0301", "\xe9"),
        ("trimmed", ' "]', '"]'),
        ("spaced", ",", ", "),
    ):
        title = f"The id was computed with {json.dumps(new)} in place of {json.dumps(old)}."
        event = _signed_as_is(unusual, serialisation.replace(old, new))
        yield _invalid(f"stated-id/{name}", title, "ENV-3 ENV-4", event, "event.id")


def _signatures() -> Cases:
    signed = _NOTE.signed()
    r = signed["sig"][:64]
    s = signed["sig"][64:]
    for name, title, sig in (
        ("another-key", "A signature by another key.", SELLER.sign(_NOTE.id)),
        (
            "another-event",
            "The author's signature of another event.",
            BUYER.sign(_NOTE.later(1).id),
        ),
        ("hex-text", "A signature of the id's hex text.", BUYER.sign(digest(_NOTE.id))),
        (
            "hashed-twice",
            "A signature of the id's hash.",
            BUYER.sign(sha256(bytes.fromhex(_NOTE.id)).hexdigest()),
        ),
        ("zero", "A signature of zeros.", "0" * 128),
        ("negated-s", "A signature whose s is negated.", f"{r}{_GROUP_ORDER - int(s, 16):064x}"),
        ("r-out-of-range", "A signature whose r is the field's size.", f"{_FIELD_SIZE:064x}{s}"),
        ("s-out-of-range", "A signature whose s is the group's order.", f"{r}{_GROUP_ORDER:064x}"),
    ):
        yield _invalid(
            f"signature/{name}", title, "ENV-5", signed | {"sig": sig}, "event.signature"
        )

    for name, x in (("off-curve", 5), ("out-of-range", _FIELD_SIZE + 1)):
        title = f"A public key that is {name}."
        event = _signed_as_is(signed | {"pubkey": f"{x:064x}"})
        yield _invalid(f"signature/key-{name}", title, "ENV-5", event, "event.signature")


def _sized(size: int, letter: str) -> list[Data]:
    """An event of `size` bytes whose content repeats `letter`, as pieces that keep a file small."""
    room = size - len(_NOTE.but(content="").json())
    times, remainder = divmod(room, len(letter.encode()))
    text = _NOTE.but(content=letter * times + "." * remainder).json()
    head, _, tail = text.partition(letter * times)
    return [{"text": head}, {"text": letter, "times": times}, {"text": tail}]


def _limits() -> Cases:
    rule = "event.too-large"
    yield _valid("limits/largest", "An event of exactly 1 MiB.", "ENV-6", _sized(_MAX_BYTES, "z"))
    yield _invalid("limits/too-large", "One byte more.", "ENV-6", _sized(_MAX_BYTES + 1, "z"), rule)

    title = "The limit counts bytes, and not characters."
    yield _invalid(
        "limits/too-large-in-bytes", title, "ENV-6", _sized(_MAX_BYTES + 1, "\u4ed5"), rule
    )

    def nested(levels: int) -> str:
        # The event's own object is the first level.
        arrays = "[" * (levels - 1) + "]" * (levels - 1)
        return f'{_NOTE.json()[:-1]},"x":{arrays}}}'

    yield _valid("limits/deepest", "JSON that nests 64 levels deep.", "ENV-6", nested(64))
    yield _invalid("limits/too-deep", "JSON that nests 65 levels deep.", "ENV-6", nested(65), rule)

    title = "Brackets in a string do not nest."
    yield _valid("limits/brackets-in-text", title, "ENV-6", _NOTE.but(content="[" * 70))


def _through_the_reader() -> Cases:
    """The `read` operation must check the envelope too, and not leave it to `verify`."""
    offer = sample_trade().offer
    read = ReadCases(MOBEE_0, "offer")
    edited = offer.signed() | {"tags": offer.put(["amount", "2100", "sat"]).tags}
    yield read.invalid(
        "edited", "An offer that was edited after signing.", "ENV-4", edited, "event.id"
    )

    title = "An offer that is forged."
    forged = offer.signed() | {"sig": SELLER.sign(offer.id)}
    yield read.invalid("forged", title, "ENV-5", forged, "event.signature")

    title = "A task outside ASCII."
    non_ascii = sample_trade(task="Say \u201ch\xe9llo\u201d \U0001f41d").offer
    yield read.valid("non-ascii", title, "ENV-3", non_ascii)

    extra = f'{{"kind":1,"seen_on":"x",{offer.json()[1:]}'
    yield read.valid("other-keys", "An unknown and a repeated JSON key.", "ENV-2", extra)


def cases() -> Cases:
    for part in (
        _ids,
        _signing,
        _json,
        _shapes,
        _forgeries,
        _signatures,
        _limits,
        _through_the_reader,
    ):
        yield from part()
