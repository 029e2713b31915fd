"""Maps each MUST of the specification to the vectors, scenarios and tests that check it."""

import ast
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from mobee_proto._conform.vectors import suite
from mobee_proto._role_runner.scenarios import SCENARIOS
from mobee_proto._schema.requirements import requirements

from .markdown import code, page, requirement_link, table
from .site import ROOT


@dataclass
class Trace:
    """What checks one requirement, or the reason why nothing can."""

    vectors: list[str] = field(default_factory=list)
    scenarios: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    reason: str = ""


def _marked() -> Iterator[tuple[str, str]]:
    """Each requirement that a test names with `pytest.mark.spec`, and that test."""
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        for node in ast.parse(path.read_bytes()).body:
            if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                continue
            test = f"{path.relative_to(ROOT).as_posix()}::{node.name}"
            for mark in node.decorator_list:
                if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "pytest.mark.spec":
                    for argument in mark.args:
                        yield ast.literal_eval(argument), test


@cache
def traces() -> dict[str, Trace]:
    """What checks each requirement that anything cites, by its id."""
    found: dict[str, Trace] = defaultdict(Trace)
    for case in suite():
        for name in case.requirements:
            found[name].vectors.append(case.id)
    for scenarios in SCENARIOS.values():
        for scenario in scenarios.values():
            for name in scenario.case.requirements:
                found[name].scenarios.append(scenario.case.id)
    for name, test in _marked():
        found[name].tests.append(test)
    for name, reason in tomllib.loads((ROOT / "tests/untraced.toml").read_text("utf-8")).items():
        found[name].reason = reason
    return dict(found)


def musts() -> list[str]:
    """The ids of the requirements that have a MUST."""
    return [
        name
        for name, requirement in requirements().items()
        if re.search(r"\bMUST\b", requirement.text)
    ]


def problems() -> list[str]:
    cited = traces()
    found = [
        f"{name} has no vector, scenario, test or reason" for name in musts() if name not in cited
    ]
    for name in cited:
        if name not in requirements():
            found.append(f"{name} is cited, but is not in spec/")
    for name, trace in cited.items():
        if trace.reason and (trace.tests or trace.vectors or trace.scenarios):
            found.append(f"{name} is checked, so it needs no reason")
    return found


def _first_and_count(names: list[str]) -> str:
    if not names:
        return ""
    if len(names) == 1:
        return code(names[0])
    return f"{code(names[0])} and {len(names) - 1} more"


def _by_number(name: str) -> tuple[str, int]:
    """A sort key that puts JOB-2 before JOB-10."""
    prefix, number = name.split("-")
    return prefix, int(number)


def traceability_page() -> str:
    blocks = [
        "Each requirement with a MUST, and what checks it. A vector checks any implementation: "
        "`mobee-proto conform --show ID` prints one. A scenario checks "
        "[any buyer or seller](../test-roles.md). A test checks this implementation. CI fails on a "
        "MUST that has none of them, unless `tests/untraced.toml` gives a reason."
    ]
    chapters: dict[str, list[list[str]]] = defaultdict(list)
    for name in sorted(musts(), key=_by_number):
        trace = traces().get(name, Trace())
        tests = _first_and_count(trace.tests)
        if not tests and trace.reason:
            tests = f"None: {trace.reason}"
        checks = [_first_and_count(trace.vectors), _first_and_count(trace.scenarios), tests]
        row = [requirement_link(name, "../../spec"), *checks]
        chapters[requirements()[name].file].append(row)
    for file, rows in chapters.items():
        # The chapter's own heading, one level down.
        title = (ROOT / "spec" / file).read_text("utf-8").partition("\n")[0]
        blocks += [f"#{title}", table(["MUST", "Vectors", "Scenarios", "Tests"], rows)]
    return page("Traceability", blocks)
