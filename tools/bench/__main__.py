"""Prints a Markdown table for each part, and exits 1 if a target is missed."""

import argparse
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from .corpus import write_corpus

_PARTS = (
    "validate",
    "audit",
    "report",
    "gate",
    "growth",
    "conform",
    "roles",
    "serve",
    "seller",
    "ledger",
    "demo",
    "sdks",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(_PARTS))
    parser.add_argument(
        "--events", type=int, default=100_000, help="the large corpus has 10 times this"
    )
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    unknown = set(arguments.parts) - set(_PARTS)
    if unknown:
        parser.error(f"no such part: {min(unknown)}")
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        print(f"Signing {arguments.events * 11:,} events...", file=sys.stderr)
        corpus = write_corpus(Path(folder, "corpus.jsonl"), arguments.events)
        large = write_corpus(Path(folder, "large.jsonl"), arguments.events * 10)
        print(f"Python {platform.python_version()} on {platform.machine()}")
        for part in arguments.parts or _PARTS:
            print(f"\n## {part}\n\n| Measure | Result | Target |\n|---|---:|---|")
            module = import_module(f".{part}", __package__)
            for figure in module.figures(corpus, large, arguments.rounds):
                print(figure.row(), flush=True)
                if not figure.met:
                    status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
