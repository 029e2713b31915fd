"""Lists the requirements of each class, with the vectors, scenarios and tests that check them."""

import ast
import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from mobee_proto._conform.vectors import suite
from mobee_proto._role_runner.scenarios import SCENARIOS
from mobee_proto._schema.requirements import requirements

from .markdown import code, page, requirement_link
from .site import ROOT

_DUTY = re.compile(r"\b(?:MUST|SHOULD|MAY)\b")
# Whom a requirement may be for. The first five are the conformance classes.
LABELS = {
    "reader": "A reader decodes and validates single events.",
    "writer": "A writer builds and signs events.",
    "buyer": "A buyer also meets the lists of the [reader](#reader) and the [writer](#writer).",
    "seller": "A seller also meets the lists of the [reader](#reader) and the [writer](#writer).",
    "observer": "An observer also meets the list of the [reader](#reader).",
    "relay": "These are for whoever runs a relay.",
    "editor": "These are for whoever changes a profile, or lists its kinds in a program.",
    "advice": "These are good practice that no other party depends on.",
}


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


@cache
def _vector_files() -> dict[str, str]:
    """The path of the file that has each vector, by the vector's id."""
    return {
        case["id"]: path.relative_to(ROOT).as_posix()
        for path in sorted((ROOT / "conformance" / "vectors").rglob("*.json"))
        for case in json.loads(path.read_bytes())["cases"]
    }


def _and_more(first: str, names: list[str]) -> str:
    return first if len(names) == 1 else f"{first} and {len(names) - 1} more"


def _checks(name: str, label: str) -> str:
    """What tests the requirement in any program of this class, or else in this package."""
    trace = traces().get(name, Trace())
    found = []
    if trace.vectors:
        first = f"[{trace.vectors[0]}](../../{_vector_files()[trace.vectors[0]]})"
        found.append(f"Vectors: {_and_more(first, trace.vectors)}")
    if own := [each for each in trace.scenarios if each.startswith(f"{label}/")]:
        links = [f"[{each}](scenarios.md#{each})" for each in own]
        found.append(f"Scenarios: {', '.join(links)}")
    if not found and trace.tests:
        files = list(dict.fromkeys(test.partition("::")[0] for test in trace.tests))
        found.append(f"Tested only in this package:  {_and_more(code(files[0]), files)}")
    return "<br>".join(found) or trace.reason or "Not tested."


def gist(name: str, label: str) -> str:
    """One sentence of the requirement that says what a program of this class has to do."""
    requirement = requirements()[name]
    paragraphs = [block for block in requirement.blocks if not block.startswith(("|", "`" * 3))]
    duties = []
    for paragraph in paragraphs:
        sentences = re.split(r"(?<=\.) (?=[A-Z`])", " ".join(paragraph.split()))
        duties += [sentence for sentence in sentences if _DUTY.search(sentence)]
    if not duties:
        return " ".join(paragraphs[0].split()).partition(". ")[0] + "."
    others = [each for each in requirement.classes if each != label]
    if any(_is_duty_of(duties[0], other) for other in others):
        return next((duty for duty in duties if _is_duty_of(duty, label)), duties[0])
    return duties[0]


def _is_duty_of(sentence: str, label: str) -> bool:
    """Whether the sentence has words such as "a seller MUST" or "a seller that"."""
    return bool(
        re.search(rf"\b(?:an?|the) {label} (?:MUST|SHOULD|MAY|that)\b", sentence, re.IGNORECASE)
    )


def _chapters() -> dict[str, str]:
    """The title of each chapter of the specification, by its file, in the order of reading."""
    files = re.findall(r"spec/([\w-]+\.md)", (ROOT / "mkdocs.yml").read_text("utf-8"))
    texts = {file: (ROOT / "spec" / file).read_text("utf-8") for file in files}
    return {file: text.partition("\n")[0].removeprefix("# ") for file, text in texts.items()}


def _checklist(label: str) -> Iterator[str]:
    """A list for each chapter that has requirements of this class."""
    for file, title in _chapters().items():
        items = [
            f"- {requirement_link(name, '../../spec')}: {gist(name, label)}"
            f"<br><small>{_checks(name, label)}</small>"
            for name, requirement in requirements().items()
            if requirement.file == file and label in requirement.classes
        ]
        if items:
            yield f"**{title}**"
            yield "\n".join(items)


def traceability_page() -> str:
    blocks = [
        "Each [conformance class](../../spec/index.md#conformance-classes) has a checklist here, "
        "in the order of the chapters. An item quotes one sentence of its requirement, so follow "
        "the link for the rest.",
        "A **vector** tests any library. `mobee-proto conform --show ID` prints one, and "
        "`mobee-proto conform --list --format json` gives the requirements of them all. A "
        "**scenario** tests [any buyer or seller](../test-roles.md). Where there is neither, an "
        "item names this package's own tests. CI fails on a MUST that has none of the three.",
    ]
    for label, introduction in LABELS.items():
        blocks += [f"## {label.capitalize()}", introduction, *_checklist(label)]
    return page("Checklists", blocks)
