"""The layouts that events come in, and a reader that is fed a chosen chunk at a time."""

import json
from dataclasses import dataclass
from typing import Any

from mobee_proto._input.inputs import split
from mobee_proto._input.records import check_records
from mobee_proto._wire.checker import checker
from tools.drafts import BUYER, Draft, compact

# Each text looks like structure to a careless splitter.
TEXTS = ['{"id":"' + "0" * 64 + '"}', '],["EVENT",', "\\", "é🏎\u2028\x85\n"]
EVENTS = [Draft(BUYER, 1, 1, [["x", text], ["y"]], text).signed() for text in TEXTS]
IDS = [event["id"] for event in EVENTS]


def pretty(value, margin=""):
    return margin + json.dumps(value, indent=2).replace("\n", f"\n{margin}")


@dataclass
class Layout:
    one: Any
    between: str = "\n"
    head: str = ""
    tail: str = "\n"

    def join(self, texts):
        return (self.head + self.between.join(texts) + self.tail).encode()

    def of(self, events=EVENTS):
        return self.join(map(self.one, events))

    def lines(self):
        """On which each event starts."""
        steps = [(self.one(event) + self.between).count("\n") for event in EVENTS]
        return [1 + self.head.count("\n") + sum(steps[:index]) for index in range(len(EVENTS))]


LAYOUTS = {
    "lines": Layout(compact),
    "crlf": Layout(json.dumps, "\r\n\r\n", "\ufeff \r\n", ""),
    "sorted-with-a-key-first": Layout(lambda e: json.dumps(e | {"a": {"b": []}}, sort_keys=True)),
    "concatenated": Layout(compact, "", tail=""),
    "json-seq": Layout(lambda event: f"\x1e{compact(event)}"),
    "joined-files": Layout(lambda event: f"\ufeff{compact(event)}"),
    "pretty": Layout(pretty),
    "array": Layout(compact, ",", "[", "]"),
    "array-of-lines": Layout(compact, ",\n", "[\n", "\n]\n"),
    "pretty-array": Layout(lambda event: pretty(event, "  "), ",\n", "[\n", "\n]"),
    "pages": Layout(lambda event: compact([event])),
    "relay-frames": Layout(
        lambda event: compact(["EVENT", "sub", event]),
        '\n["OK","x",true,""]\n',
        '["AUTH","c"]\n["REQ","sub",{"kinds":[1]}]\n',
        '\n["EOSE","sub"]\n["NOTICE","]"]\n',
    ),
    "client-frames": Layout(lambda event: json.dumps(["EVENT", event])),
    "pretty-frames": Layout(lambda event: pretty(["EVENT", "sub", event])),
    "array-of-frames": Layout(lambda e: compact(["EVENT", "sub", e]), ",\n", "[", ',["EOSE","s"]]'),
}


def pieces(data, size):
    return [data[start : start + size] for start in range(0, len(data), size)]


def read(*chunks):
    """Each record's line, and its id if it is valid, or else its first rule."""
    records = [record for batch in split(iter(chunks)) for record in batch]
    checked = check_records(records, checker())
    return [
        (record.line, verdict.id if verdict.valid else verdict.findings[0].rule)
        for record, verdict in zip(records, checked, strict=True)
    ]


def verdicts(*chunks):
    return [verdict for _, verdict in read(*chunks)]
