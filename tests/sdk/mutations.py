"""Seeded inputs for the differential test: the vectors' valid ones, each damaged a little."""

import base64
import json
from contextlib import suppress
from functools import cache

import cbor2

from mobee_proto._conform.vectors import suite
from mobee_proto._wire import bech32
from tools.drafts import Draft, Key, compact

KEYS = {key.pubkey: key for key in map(Key, range(1, 10))}
PROFILES = ["mobee-0", "maxplayer-1", "maxplayer-2", "mobee-0-legacy", "mobee-dvm"]
# Where languages and their libraries part ways: white space, case, widths, and byte order.
CHARACTERS = [
    *'019afAFZ.,:/-+_= "\\<&{}[]\0\t\n\r\x7fé\uffff\U0001f600',
    *"\x1c\x85\xa0\u180e\u2028\u3000\ufeff",  # Each is white space to some language.
    *"\u0130\u017f\u03a3\u212a",  # Each changes case in an unusual way.
    *"\xb2\u0663\uff15",  # Each is a digit to some language.
]
NUMBERS = [0, 1, 2, 256, 3401, 3403, 2**32 - 1, 2**32, 2**53 - 1, 2**53 + 1, 2**64 - 1, 2**64]
TEXTS = [
    "",
    " ",
    "-1",
    "+5",
    "007",
    "5.0",
    "1e2",
    "3/2",
    "__proto__",
    "x" * 600,
    *map(str, NUMBERS),
]
VALUES = [None, True, False, -1, 0.0, 0.5, 1.0, 1e-7, 1e21, [], {}, [[]], *NUMBERS, *TEXTS]
JSON_PIECES = [
    ".0",
    "e0",
    "-",
    "1e999",
    "null",
    r"\ud800",
    r"\u0041",
    r"\/",
    '"kind":1,',
    '"x":[],',
]
CBOR_PIECES = [b"\xf7", b"\xf6", b"\xff", b"\xc2", b"\x7f", b"\x9f", b"\xf9", b"\x18", b"\x81" * 17]


def _valid_inputs(operations, key):
    cases = [case for case in suite() if case.operation in operations]
    texts = [case.input[key] for case in cases if case.expected.get("valid", True)]
    return [text for text in dict.fromkeys(texts) if len(text) < 8000]


@cache
def _drafts():
    """The valid events, by their kind and their tags' names, so that rare forms come up often."""
    by_form = {}
    for text in _valid_inputs({"read", "read-strict", "decode"}, "event"):
        event = json.loads(text)
        if event["pubkey"] in KEYS:
            parts = [event[key] for key in ("created_at", "kind", "tags", "content")]
            form = (event["kind"], *sorted({tag[0] for tag in event["tags"]}))
            by_form.setdefault(form, []).append(Draft(KEYS[event["pubkey"]], *parts))
    return list(by_form.values())


@cache
def _documents():
    return {
        ("creq-read", "creq"): _valid_inputs({"creq-read"}, "creq"),
        ("payment-read", "payload"): _valid_inputs({"payment-read"}, "payload"),
        ("content-unpack", "envelope"): _valid_inputs({"content-unpack"}, "envelope"),
        # In an event, two wrong ways to normalise a mint would give the same finding.
        ("normalise-mint", "mint"): _valid_inputs({"normalise-mint"}, "mint"),
    }


class Mutator:
    def __init__(self, rng):
        self.rng = rng
        self.pick = rng.choice

    def request(self):
        """An operation and its input."""
        if self.rng.random() < 0.15:
            (operation, key), texts = self.pick(list(_documents().items()))
            return operation, {key: self.text(self.pick(texts))}
        draft = self.draft()
        for _ in range(self.pick([0, 1, 1, 1, 1, 2, 2, 3])):
            draft = self.mutated(draft)
        given = {"event": self.serialised(draft)}
        if self.rng.random() < 0.1:
            given["profile"] = self.pick(PROFILES)
        return self.pick(["read", "read-strict"]), given

    def draft(self):
        return self.pick(self.pick(_drafts()))

    def serialised(self, draft):
        """The signed event's JSON, which at times is damaged after the signing."""
        chance = self.rng.random()
        if chance < 0.04:
            return self.splice(draft.json(), self.pick(CHARACTERS + JSON_PIECES))
        if chance < 0.08:
            return compact(self.tree(draft.signed()))
        return draft.json()

    def mutated(self, draft):
        chance = self.rng.random()
        if chance < 0.03:
            return draft.but(kind=self.pick([1, self.draft().kind]))
        if chance < 0.06:
            return draft.but(key=self.pick(list(KEYS.values())))
        if chance < 0.08:
            return draft.but(created_at=self.pick([0, draft.created_at + 10**6, 2**53 - 1]))
        if chance < (0.6 if draft.content.startswith("{") else 0.13):
            return draft.but(content=self.text(draft.content))
        return draft.but(tags=self.tags(draft.tags))

    def tags(self, tags):
        tags = list(tags)
        foreign = self.pick(self.draft().tags or [["x"]])
        if not tags:
            return [foreign]
        index = self.rng.randrange(len(tags))
        # A request or JSON in a tag has more to go wrong than all the other tags together.
        longest = max(range(len(tags)), key=lambda place: len("".join(tags[place])))
        place = self.rng.randrange(len(tags) + 1)
        match self.rng.randrange(9):
            case 0:
                del tags[index]
            case 1:
                tags.insert(place, tags[index])
            case 2:
                tags.insert(place, tags.pop(index))
            case 3:
                tags.insert(place, foreign)
            case 4:
                tags = [foreign if tag[0] == foreign[0] else tag for tag in tags]
            case 5:
                tags[longest] = self.tag(tags[longest], foreign)
            case _:
                tags[index] = self.tag(tags[index], foreign)
        return tags

    def tag(self, tag, foreign):
        position = self.rng.randrange(min(1, len(tag) - 1), len(tag))
        match self.rng.randrange(6):
            case 0:
                return tag[:position] or tag
            case 1:
                return [*tag, self.pick([*tag, *foreign, ""])]
            case 2:
                other = self.pick([*foreign, *KEYS])
            case _:
                other = self.text(tag[position])
        return [*tag[:position], other, *tag[position + 1 :]]

    def text(self, text):
        """The text, damaged within its own encoding if it has one."""
        if self.rng.random() < 0.8:
            # What an earlier mutation has made unreadable is damaged as plain text.
            with suppress(ValueError, TypeError, cbor2.CBORError):
                return self.encoded(text)
        match self.rng.randrange(6):
            case 0:
                return self.pick(TEXTS)
            case 1:
                return self.pick([text.upper(), text + self.pick(CHARACTERS), text[:-1], text * 2])
            case _:
                return self.splice(text, self.pick(CHARACTERS))

    def encoded(self, text):
        if text.startswith("creqA"):
            data = base64.urlsafe_b64decode(text[5:] + "==")
            data = self.pick([self.binary(data), cbor2.dumps(self.tree(cbor2.loads(data)))])
            return "creqA" + base64.urlsafe_b64encode(data).decode()
        if text.lower().startswith("creqb1"):
            data = self.binary(bech32.decode("creqb", text, modified=True))
            return bech32.encode("creqb", data, modified=True)
        if text.startswith("eyJ"):  # The base64 of a JSON object.
            return base64.b64encode(self.text(base64.b64decode(text).decode()).encode()).decode()
        if not text.startswith("{"):
            raise ValueError("plain text")
        if self.rng.random() < 0.2:
            return self.splice(text, self.pick(JSON_PIECES))
        # A round trip through UTF-8 refuses a lone surrogate, which no request may hold.
        return compact(self.tree(json.loads(text))).encode().decode()

    def splice(self, whole, piece):
        start = self.rng.randrange(len(whole) + 1)
        return whole[:start] + piece + whole[start + self.rng.randrange(2) :]

    def binary(self, data):
        return self.splice(data, self.pick([*CBOR_PIECES, *[self.rng.randbytes(1)] * 9]))

    def tree(self, value):
        """A JSON or CBOR value with one part of it changed."""
        if isinstance(value, str) and self.rng.random() < 0.8:
            return self.text(value)
        if not (isinstance(value, dict | list) and value) or self.rng.random() < 0.05:
            return self.pick(VALUES)
        value = value.copy()
        key = self.pick(list(value) if isinstance(value, dict) else range(len(value)))
        match self.rng.randrange(8), value:
            case 0, _:
                del value[key]
            case 1, dict():
                value[self.pick([key, "x", "__proto__", str(key).upper()])] = value.pop(key)
            case 1, list():
                value.append(value[key])
            case _:
                value[key] = self.tree(value[key])
        return value
