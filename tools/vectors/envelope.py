"""The event itself: its JSON, its shape, its id and its signature."""

import json
from hashlib import sha256

from ..drafts import BUYER, SELLER, Draft, compact, digest
from .cases import DEFAULT, ODD, Case, Cases, Data, Event, Reading, signature, trade

_TIME = 1785000000
_LIMIT = 1_048_576
_FIELD = 2**256 - 2**32 - 977
_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
_NOTE = Draft(BUYER, _TIME, 1, [["subject", "greeting"]], "hello")

# Each text, and how it stands between the quotes of a serialisation.
ESCAPES = {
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
} | {
    name: (text, text)
    for name, text in {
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
    }.items()
}


def _good(name: str, title: str, cites: str, event: Event) -> Case:
    return Case(f"envelope/{name}", title, cites, "verify", {"event": event}, {"valid": True})


def _bad(name: str, title: str, cites: str, event: Event, rule: str) -> Case:
    given = {"event": event}
    return Case(f"envelope/{name}", title, cites, "verify", given, {"valid": False}, rule=rule)


def _sealed(fields: Data, serialisation: str | None = None) -> Data:
    """Signed as it is, however malformed, so that the shape is its only fault."""
    parts = [fields.get(key) for key in ("pubkey", "created_at", "kind", "tags", "content")]
    stated = digest(serialisation or compact([0, *parts]))
    return fields | {"id": stated, "sig": BUYER.sign(stated)}


def _id(name: str, title: str, cites: str, draft: Draft, serialisation: str) -> Case:
    given = {key: each for key, each in draft.signed().items() if key not in ("id", "sig")}
    expected = {"id": digest(f'[0,"{draft.key.pubkey}",{serialisation}]')}
    return Case(f"envelope/id/{name}", title, cites, "event-id", given, expected)


def _ids() -> Cases:
    for name, (text, written) in ESCAPES.items():
        draft = Draft(BUYER, _TIME, 1, [["x", text]], text)
        how = "stays as it is" if text == written else f"is written {written}"
        serialisation = f'{_TIME},1,[["x","{written}"]],"{written}"'
        yield _id(name, f"The text {json.dumps(text)} {how}.", "ENV-3 ENV-4", draft, serialisation)
        yield _good(
            f"escaping/{name}", f"An event that holds {json.dumps(text)}.", "ENV-3 ENV-4", draft
        )
    yield _id("empty", "No tags and no content.", "ENV-4", Draft(BUYER, 0, 0, []), '0,0,[],""')
    title, draft = "The largest time and kind.", Draft(BUYER, 2**53 - 1, 65535, [])
    yield _id("largest", title, "ENV-3 ENV-4", draft, '9007199254740991,65535,[],""')
    title, draft = "Tags are not sorted or merged.", Draft(BUYER, 1, 1, [["b"], ["a", ""], ["b"]])
    yield _id("tag-order", title, "ENV-4", draft, '1,1,[["b"],["a",""],["b"]],""')


def _signing() -> Cases:
    for name, key in (("even-key", SELLER), ("odd-key", ODD)):
        draft = _NOTE.but(key=key, content="h\xe9llo\n")
        given = {"secret_key": key.secret, "created_at": _TIME, "kind": 1}
        given |= {"tags": draft.tags, "content": draft.content}
        expected = {"pubkey": key.pubkey, "id": draft.id, "sig": signature(draft.id, key)}
        title = f"Signing with a key whose point has an {name.removesuffix('-key')} Y."
        yield Case(f"envelope/sign/{name}", title, "ENV-5 ENV-4", "sign", given, expected)
        yield _good(f"signature/{name}", f"An event that is signed by an {name}.", "ENV-5", draft)


def _json() -> Cases:
    text, signed = _NOTE.json(), _NOTE.signed()
    for name, words, broken in (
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
        yield _bad(f"json/{name}", words, "ENV-1", broken, "event.json")
    # One reader hashes the escape as it came, and another the replacement character.
    for name, hashed in (("kept", r"\ud83d"), ("replaced", "\ufffd")):
        serialisation = f'[0,"{BUYER.pubkey}",{_TIME},1,{compact(_NOTE.tags)},"{hashed}"]'
        lone = json.dumps(_sealed(signed | {"content": "\ud83d"}, serialisation))
        title = f"A lone surrogate, signed as if it were {name}."
        yield _bad(f"json/lone-surrogate-{name}", title, "ENV-1", lone, "event.json")
    fancy = _NOTE.but(content="\xe9/\U0001f41d").signed()
    for name, words, cites, free in (
        ("spaced", "White space is free.", "ENV-1", f" {json.dumps(signed, indent=2)}\n"),
        ("key-order", "Key order is free.", "ENV-2", compact(dict(reversed(signed.items())))),
        ("escaped", "Any escapes in transit.", "ENV-3", json.dumps(fancy).replace("/", "\\/")),
        ("escaped-key", "An escape in a key.", "ENV-1", text.replace('"kind"', '"\\u006bind"')),
        ("unknown-key", "An unknown key is ignored.", "ENV-2", f'{text[:-1]},"seen":[1.5,null]}}'),
        ("key-case", "Kind is another key than kind.", "ENV-2", f'{text[:-1]},"Kind":2}}'),
        ("repeated-key", "A key's last value counts.", "ENV-2", f'{{"content":"x",{text[1:]}'),
    ):
        yield _good(f"json/{name}", words, cites, free)
    last, title = f'{text[:-1]},"content":"x"}}', "Only the first value of a key was signed."
    yield _bad("json/repeated-key-last-unsigned", title, "ENV-2 ENV-4", last, "event.id")


def _shapes() -> Cases:
    signed = _NOTE.signed()

    def bad(name: str, title: str, event: Event) -> Case:
        return _bad(f"shape/{name}", title, "ENV-2", event, "event.shape")

    blank = Draft(BUYER, 0, 0, []).signed()
    for key in signed:
        # A reader that filled in a zero value would find this event authentic.
        yield bad(f"missing-{key}", f"No {key}.", {k: v for k, v in blank.items() if k != key})
        yield bad(f"null-{key}", f"The {key} is null.", blank | {key: None})
    for key in ("id", "sig"):
        for name, value in (("upper-case", signed[key].upper()), ("short", signed[key][:-2])):
            yield bad(f"{name}-{key}", f"The {key} is {name}.", signed | {key: value})
        yield bad(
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
        yield bad(
            name, f"An event with {compact(change)[1:-1]}.", compact(_sealed(signed | change))
        )
    for name, plain, spelled in (
        ("kind-with-fraction", '"kind":1', '"kind":1.0'),
        ("kind-with-exponent", '"kind":1', '"kind":1e0'),
        ("time-with-fraction", f":{_TIME}", f":{_TIME}.0"),
        ("time-with-exponent", f":{_TIME}", ":1785e6"),
    ):
        title = f"{spelled.partition(':')[2]} is not an integer, though it equals one."
        yield bad(name, title, _NOTE.json().replace(plain, spelled))
    for name, text in (("array", f"[{_NOTE.json()}]"), ("null", "null"), ("number", "1")):
        yield bad(name, f"JSON that is no object: {name}.", text)
    for name, words, draft in (
        ("least", "Time 0, kind 0, no tags and no content.", Draft(BUYER, 0, 0, [])),
        ("largest", "The largest time and kind.", Draft(BUYER, 2**53 - 1, 65535, [])),
        ("one-element-tag", "A tag of one empty string.", _NOTE.plus([""])),
    ):
        yield _good(f"shape/{name}", words, "ENV-2", draft)


def _forgeries() -> Cases:
    signed = _NOTE.signed()
    edits: Data = {"pubkey": SELLER.pubkey, "created_at": _TIME + 1, "kind": 7, "content": "bye"}
    edits["tags"] = []
    for key, value in edits.items():
        edited = signed | {key: value} | ({"sig": SELLER.sign(_NOTE.id)} if key == "pubkey" else {})
        title = f"The signature fits the stated id, but the {key} was changed."
        yield _bad(f"stated-id/edited-{key}", title, "ENV-4", edited, "event.id")
    title, other = "The signature fits the true id, and another is stated.", {"id": "ab" * 32}
    yield _bad("stated-id/only-the-id", title, "ENV-4", signed | other, "event.id")
    odd = _NOTE.but(content="\xe9\x1b</\u2028e\u0301 ").signed()
    right = compact([0, BUYER.pubkey, _TIME, 1, _NOTE.tags, odd["content"]])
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
        event = _sealed(odd, right.replace(old, new))
        yield _bad(f"stated-id/{name}", title, "ENV-3 ENV-4", event, "event.id")


def _signatures() -> Cases:
    signed = _NOTE.signed()
    r, s = signed["sig"][:64], signed["sig"][64:]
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
        ("negated-s", "A signature whose s is negated.", f"{r}{_ORDER - int(s, 16):064x}"),
        ("r-out-of-range", "A signature whose r is the field's size.", f"{_FIELD:064x}{s}"),
        ("s-out-of-range", "A signature whose s is the group's order.", f"{r}{_ORDER:064x}"),
    ):
        yield _bad(f"signature/{name}", title, "ENV-5", signed | {"sig": sig}, "event.signature")
    for name, x in (("off-curve", 5), ("out-of-range", _FIELD + 1)):
        event, title = _sealed(signed | {"pubkey": f"{x:064x}"}), f"A public key that is {name}."
        yield _bad(f"signature/key-{name}", title, "ENV-5", event, "event.signature")


def _sized(size: int, letter: str) -> list[Data]:
    times, odd = divmod(size - len(_NOTE.but(content="").json()), len(letter.encode()))
    text = _NOTE.but(content=letter * times + "." * odd).json()
    head, _, tail = text.partition(letter * times)
    return [{"text": head}, {"text": letter, "times": times}, {"text": tail}]


def _limits() -> Cases:
    big = "event.too-large"
    yield _good("limits/largest", "An event of exactly 1 MiB.", "ENV-6", _sized(_LIMIT, "z"))
    yield _bad("limits/too-large", "One byte more.", "ENV-6", _sized(_LIMIT + 1, "z"), big)
    title = "The limit counts bytes, and not characters."
    yield _bad("limits/too-large-in-bytes", title, "ENV-6", _sized(_LIMIT + 1, "\u4ed5"), big)

    def nested(levels: int) -> str:
        return f'{_NOTE.json()[:-1]},"x":{"[" * (levels - 1)}{"]" * (levels - 1)}}}'

    yield _good("limits/deepest", "JSON that nests 64 levels deep.", "ENV-6", nested(64))
    yield _bad("limits/too-deep", "JSON that nests 65 levels deep.", "ENV-6", nested(65), big)
    title = "Brackets in a string do not nest."
    yield _good("limits/brackets-in-text", title, "ENV-6", _NOTE.but(content="[" * 70))


def _under_reading() -> Cases:
    """A reader must not leave the envelope to some other function."""
    offer, read = trade().offer, Reading(DEFAULT, "offer")
    dearer = offer.signed() | {"tags": offer.put(["amount", "2100", "sat"]).tags}
    yield read.bad("edited", "An offer that was edited after signing.", "ENV-4", dearer, "event.id")
    forged, title = offer.signed() | {"sig": SELLER.sign(offer.id)}, "An offer that is forged."
    yield read.bad("forged", title, "ENV-5", forged, "event.signature")
    wide, title = trade(task="Say \u201ch\xe9llo\u201d \U0001f41d").offer, "A task outside ASCII."
    yield read.good("non-ascii", title, "ENV-3", wide)
    extra = f'{{"kind":1,"seen_on":"x",{offer.json()[1:]}'
    yield read.good("other-keys", "An unknown and a repeated JSON key.", "ENV-2", extra)


def cases() -> Cases:
    for part in (_ids, _signing, _json, _shapes, _forgeries, _signatures, _limits, _under_reading):
        yield from part()
