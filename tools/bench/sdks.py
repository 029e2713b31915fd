"""Each SDK against its own signature library, and against its language's stock validator."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mobee_proto import decode
from mobee_proto._wire.profiles import codec_of

from ..sdks import SDKS
from .measure import Figure
from .validate import form_schema, signatures_of

# The slowest signature library takes some seconds for this many.
_EVENTS = 4000


def _document(corpus: Path) -> dict[str, object]:
    """The events, each with its form's schema, and each signature that reading them checks."""
    with corpus.open("rb") as file:
        lines = list(islice(file, _EVENTS))
    codecs = [codec_of(message) for message in map(decode, lines) if message]
    names = [f"{codec.profile} {codec.key}" for codec in codecs]
    of_events, in_tags = signatures_of(lines)
    return {
        "schemas": {name: form_schema(*name.split()) for name in set(names)},
        "cases": [(name, line.decode()) for name, line in zip(names, lines, strict=True)],
        "signatures": [(key, digest.hex(), sig.hex()) for key, sig, digest in of_events + in_tags],
    }


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    document = _document(corpus)
    for sdk in SDKS:
        if sdk.missing_programs():
            print(f"The {sdk.name} SDK is not measured: its toolchain is missing.", file=sys.stderr)
            continue
        seconds = sdk.baselines("speed", document, str(rounds))
        yield Figure(f"{sdk.name}: all checks", _EVENTS / seconds["full"], "events/s")
        yield Figure(f"{sdk.name}: shape checks", _EVENTS / seconds["shape"], "events/s")
        yield Figure(
            f"{sdk.name}: all checks / its signature library",
            seconds["signatures"] / seconds["full"],
            at_least=0.85 if sdk.name == "rust" else 0.9,
        )
        ratio = seconds["stock"] / seconds["shape"]
        yield Figure(f"{sdk.name}: shape checks / the stock validator", ratio, at_least=3)
