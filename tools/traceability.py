"""Maps each MUST of the specification to the vectors and the tests that check it."""

import ast
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from mobee_proto._conform.vectors import suite
from mobee_proto._schema.requirements import requirements

from .markdown import code, page, requirement_link, table
from .site import ROOT


@dataclass
class Trace:
    vectors: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    reason: str = ""


def _marked() -> Iterator[tuple[str, str]]:
    """Each requirement that a test names with `pytest.mark.spec`, and that test."""
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        for node in ast.parse(path.read_bytes()).body:
            for mark in getattr(node, "decorator_list", ()):
                if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "pytest.mark.spec":
                    test = f"{path.relative_to(ROOT).as_posix()}::{getattr(node, 'name', '')}"
                    yield from ((ast.literal_eval(each), test) for each in mark.args)


@cache
def traces() -> dict[str, Trace]:
    found: dict[str, Trace] = defaultdict(Trace)
    for case in suite():
        for name in case.requirements:
            found[name].vectors.append(case.id)
    for name, test in _marked():
        found[name].tests.append(test)
    for name, reason in tomllib.loads((ROOT / "tests/untraced.toml").read_text("utf-8")).items():
        found[name].reason = reason
    return dict(found)


def musts() -> list[str]:
    return [name for name, each in requirements().items() if re.search(r"\bMUST\b", each.text)]


def problems() -> list[str]:
    known = traces()
    return [
        *(f"{name} has no vector, test or reason" for name in musts() if name not in known),
        *(f"{name} is cited, but is not in spec/" for name in known if name not in requirements()),
        *(
            f"{name} is checked, so it needs no reason"
            for name, each in known.items()
            if each.reason and (each.tests or each.vectors)
        ),
    ]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - 1} more" if names[1:] else ""
    return code(names[0]) + more if names else ""


def traceability_page() -> str:
    blocks = [
        "Each requirement with a MUST, and what checks it. A vector checks any implementation: "
        "`mobee-proto conform --show ID` prints one. A test checks this one. CI fails on a MUST "
        "that has neither, unless `tests/untraced.toml` gives a reason."
    ]
    chapters: dict[str, list[list[str]]] = defaultdict(list)
    for name in sorted(musts(), key=lambda name: (name.split("-")[0], int(name.split("-")[1]))):
        trace = traces().get(name, Trace())
        tests = _some(trace.tests) or (trace.reason and f"None: {trace.reason}")
        row = [requirement_link(name, "../../spec"), _some(trace.vectors), tests]
        chapters[requirements()[name].file].append(row)
    for file, rows in chapters.items():
        title = (ROOT / "spec" / file).read_text("utf-8").partition("\n")[0]
        blocks += [f"#{title}", table(["MUST", "Vectors", "Tests"], rows)]
    return page("Traceability", blocks)
