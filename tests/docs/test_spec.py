import json
import re
from collections import Counter
from typing import get_args

from mobee_proto._catalogue import rules
from mobee_proto._role_runner.scenarios import SCENARIOS
from mobee_proto._roles.seller.steps import State
from mobee_proto._schema.published import shipped_wire
from mobee_proto._schema.requirements import REQUIREMENT, requirements
from tests.support import ROOT, run
from tools import traceability

TEXTS = {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob("spec/*.md")}


def test_every_must_is_traced():
    assert len(traceability.musts()) > 50
    assert traceability.problems() == []


def test_a_must_with_no_check_is_named(monkeypatch):
    traces = {k: v for k, v in traceability.traces().items() if k != "AWD-1"}
    monkeypatch.setattr(traceability, "traces", lambda: traces | {"NO-1": traceability.Trace()})
    assert [each.split()[0] for each in traceability.problems()] == ["AWD-1", "NO-1"]


def test_every_must_has_an_id_of_its_own():
    ids = [match[1] for text in TEXTS.values() for match in REQUIREMENT.finditer(text)]
    assert len(ids) == len(set(ids))
    loose = [name for name, text in TEXTS.items() if "MUST" in REQUIREMENT.sub("", text)]
    assert loose == ["index.md"]  # It defines the word.


def test_every_requirement_says_whose_it_is():
    anchored = re.findall(r'<a id="([^"]+)">', "".join(TEXTS.values()))
    assert sorted(anchored) == sorted(requirements())
    for requirement in requirements().values():
        assert set(requirement.classes) <= set(traceability.LABELS), requirement.id
        is_advice = "advice" in requirement.classes
        assert not (is_advice and "MUST" in requirement.text), requirement.id


def test_a_scenario_cites_something_of_its_own_role():
    for role, scenarios in SCENARIOS.items():
        for scenario in scenarios.values():
            cited = {
                each for name in scenario.case.requirements for each in requirements()[name].classes
            }
            assert cited & {role, "reader", "writer"}, scenario.case.id


def test_words_that_are_easily_misread_keep_to_one_meaning():
    # "A hold" is money that is set aside, and "to bind" is to choose the result to pay for.
    for name, text in TEXTS.items():
        assert not re.findall(r"\b(?:holds|held|holding|bounds?|bounded)\b", text), name


def test_the_table_of_messages_has_the_kinds_of_the_schemas():
    stated = re.findall(r"^\| ([a-z-]+) \| (\d+) \| (\w+) \|", TEXTS["messages.md"], re.MULTILINE)
    messages = shipped_wire().profiles["maxplayer-1"].messages
    assert len(stated) == 10
    assert stated == [
        (name, str(messages[name].kind), messages[name].author) for name, *_ in stated
    ]


def test_the_table_of_subscriptions_has_the_lists_of_the_schemas():
    rows = re.findall(r"^\| `([a-z-]+)` \|.*\| ([\d, ]+) \|$", TEXTS["profiles.md"], re.MULTILINE)
    stated = {name: tuple(map(int, kinds.split(", "))) for name, kinds in rows}
    profile = shipped_wire().profiles["maxplayer-2"]
    assert stated == {name: profile.subscribed(name) for name in profile.subscriptions}


def test_the_buyers_chapter_has_every_reason_code_of_a_reject():
    codes = json.loads((ROOT / "schemas/values/reject-code.json").read_bytes())["enum"]
    assert [code for code in codes if f"`{code}`" not in TEXTS["buyer.md"]] == []


def test_a_checklist_quotes_the_duty_of_its_own_class():
    assert traceability.gist("PAY-5", "buyer").startswith("A buyer MUST send proofs")
    assert traceability.gist("PAY-5", "seller").startswith("A seller MUST NOT sign a secret")


def test_every_requirement_is_in_the_checklist_of_each_of_its_classes():
    page = (ROOT / "docs/reference/traceability.md").read_text("utf-8")
    listed = re.findall(r"^- \[([A-Z]+-\d+)\]", page, re.MULTILINE)
    assert Counter(listed) == {name: len(each.classes) for name, each in requirements().items()}


def test_the_sellers_table_explains_every_state():
    page = (ROOT / "docs/reference/states.md").read_text("utf-8")
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == set(get_args(State))


def test_every_id_that_is_cited_exists():
    families = "|".join({name.split("-")[0] for name in requirements()})
    pages = [*TEXTS.values(), *(path.read_text("utf-8") for path in ROOT.glob("docs/*.md"))]
    cited = {name for text in pages for name in re.findall(rf"\b(?:{families})-\d+", text)}
    assert cited | {rule.requirement for rule in rules().values()} <= set(requirements())


def test_a_finding_leads_to_its_requirement():
    words = "MUST NOT sign more than one award"
    for topic in ("award.duplicate", "awd-1"):
        output = run("explain", topic).stdout
        assert "spec/award-and-accept.md#AWD-1" in output
        assert words in " ".join(output.split())
    page = run("audit", "--format=html", ROOT / "examples/duplicate-award.jsonl").stdout
    assert words in page


def test_every_annotation_is_explained():
    schemas = "".join(path.read_text("utf-8") for path in ROOT.glob("schemas/**/*.json"))
    used = set(re.findall(r'"(x-[a-z-]+)":', schemas))
    assert used == set(re.findall(r"`(x-[a-z-]+)`", TEXTS["schemas.md"]))
