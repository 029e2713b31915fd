"""The gate's work is in proportion to its source, and what would take more is refused."""

import sys

import pytest

from mobee_proto._gate.findings import CannotGate
from mobee_proto._gate.registries.sources import budget
from tests.support import run
from tools.shapes import REGISTRIES

from .support import commit, gate, replace, write

DECLARATIONS = {
    "js": "const {} = {};",
    "ts": "const {}: number = {};",
    "py": "{} = {}",
    "rs": "const {}: u64 = {};",
    "go": "const {} = {}",
}


def chain(language, first, step, last, count=60):
    """A file in which each constant is made from the one before, which `step` calls `@`."""
    values = [first, *(step.replace("@", f"A{number}") for number in range(count))]
    named = [(f"A{number}", value) for number, value in enumerate(values)]
    named.append((last[0], last[1].replace("@", f"A{count}")))
    lines = [DECLARATIONS[language].format(*pair) for pair in named]
    return write(f"kinds.{language}", "\n".join(["package a"] * (language == "go") + lines))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
@pytest.mark.parametrize(
    ("language", "first", "step"),
    [
        *((language, "3401", "@ * @") for language in DECLARATIONS),
        ("py", "2", "@ ** @"),
        ("rs", "2", "@ << @"),
        ("js", '"ab"', "@ + @"),
        ("py", '"ab"', "@ * 9 + @"),
    ],
)
def test_a_value_that_doubles_with_each_line_is_unresolved(language, first, step):
    import resource

    name = chain(language, first, step, ("MOBEE_OFFER_KIND", "@"))
    done = run(
        "gate", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)
    )
    assert done.returncode == 1
    assert "registry.unresolved" in done.stdout


def work_of(name, package="registries", **options):
    """How many lines of one of its packages the gate runs to check a file."""
    lines = [0]

    def count(frame, *_):
        lines[0] += 1
        return count if f"_gate/{package}" in frame.f_code.co_filename else None

    before = sys.gettrace()
    sys.settrace(count)
    try:
        gate(name, **options)
    finally:
        sys.settrace(before)
    return lines[0]


@pytest.mark.parametrize("name", [name for name in REGISTRIES if "objects" in name])
def test_each_further_object_costs_the_same(name):
    gate(write("kinds.js", REGISTRIES[name](1)))  # This fills the caches.
    none, small, large = (work_of(write("kinds.js", REGISTRIES[name](n))) for n in (1, 21, 201))
    assert large - none <= 11 * (small - none)


@pytest.mark.parametrize(
    ("language", "first", "step", "last", "count"),
    [
        ("js", "{offer: 3401}", "{...@, ...@}", "Object.values(@)", 60),
        ("js", "{}", "{a: {...@}, b: {...@}}", "Object.values(@)", 60),
        ("py", "[]", "[*@, *range(0, 130000)]", "@", 60),
    ],
)
def test_source_that_stands_for_too_much_is_refused(
    monkeypatch, language, first, step, last, count
):
    monkeypatch.setattr(budget, "_STEPS_FOR_ANY_FILE", 1000)
    name = chain(language, first, step, ("TAGGED_KINDS", last), count)
    with pytest.raises(CannotGate, match=r"take over [\d,]+ steps"):
        gate(name)


def test_each_registry_has_the_whole_limit(monkeypatch):
    monkeypatch.setattr(budget, "_STEPS_FOR_ANY_FILE", 20_000)
    names = [write(f"kinds{number}.py", "TAGGED_KINDS = range(1000, 5000)") for number in range(9)]
    assert len(gate(*names)) == len(names)  # Each lacks the heartbeat.


def test_a_chain_of_a_hundred_names_is_followed_and_one_of_thousands_is_refused():
    last = ("MOBEE_OFFER_KIND", "@")
    assert gate(chain("py", "3399", "@ + 1", last, 100))[0]["actual"] == "3499"
    with pytest.raises(CannotGate, match="too many names"):
        gate(chain("py", "1", "@ + 1", last, 5000))


def test_the_work_of_a_comparison_grows_no_faster_than_a_table_and_its_uses():
    def work(size):
        rows = ", ".join(f'row{number}: ["e", {number}]' for number in range(size))
        uses = "".join(f"export const use{number} = T.row{number};\n" for number in range(size))
        name = f"table{size}.js"
        commit({name: f"const T = {{ {rows} }};\n{uses}export const ALL = [T, 1];"})
        replace(name, "[T, 1]", "[T, 2]")
        return work_of(name, "code", against="HEAD")

    assert work(200) < 5 * work(50)
