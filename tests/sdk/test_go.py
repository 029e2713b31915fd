"""The Go module as a stranger gets it: installed in an empty folder, by its README."""

import json
import os
import re
import shutil

import pytest

from mobee_proto import audit
from tests.support import ROOT, run
from tools.sdks import GO

from .adapters import copy_sources, require, shell

pytestmark = pytest.mark.slow

README = (GO.folder / "README.md").read_text(encoding="utf-8")
PROGRAM, MUST, *EXAMPLES = re.findall(r"^```go\n(.*?)^```", README, re.M | re.S)
FROM_PATH, FROM_GIT = re.findall(r"^go mod edit -replace \S+", README, re.M)
PACKAGE = "mobee-proto.example/mobeewire"
GO_NOSTR = "github.com/nbd-wtf/go-nostr"
# go-nostr needs net/http, whose part in C is slow to compile.
ENVIRONMENT = os.environ | {"CGO_ENABLED": "0", "GOFLAGS": "-buildvcs=false -modcacherw"}
# Each signs an event with every sort of escape, and the other must verify it.
SIGNED_BY_BOTH = r"""
ours := mobeewire.Event{Kind: 1, Tags: [][]string{{"x"}}, Content: "\"\\\b\f\n\r\t\x01<&é\u2028"}
theirs, key := must(mobeewire.Convert[nostr.Event](ours)), mobeewire.GenerateSecretKey()
fmt.Println(ours.Sign(key), theirs.Sign(key.Hex()), ours.ID == theirs.ID) // <nil> <nil> true
fmt.Println(must(mobeewire.Convert[nostr.Event](ours)).CheckSignature()) // true <nil>
back := must(mobeewire.Convert[mobeewire.Event](theirs))
fmt.Println(mobeewire.ReadOptions{}.ValidateEvent(back).Valid) // true
"""


def new_project(parent, replace, environment=ENVIRONMENT):
    """A module that holds the README's first example."""
    require(GO)
    folder = parent / "project"
    folder.mkdir()
    (folder / "main.go").write_text(PROGRAM)
    shell(f"go mod init project.example && {replace} && go mod tidy", folder, env=environment)
    return folder


@pytest.fixture
def project(tmp_path):
    # With the checkout itself, Go does not compile the SDK again.
    return new_project(tmp_path, FROM_PATH.replace("../mobee-proto", str(ROOT)))


def assert_it_signs_a_valid_offer(project, environment=ENVIRONMENT):
    printed = shell("go run .", project, env=environment)
    done = run("validate", "--strict", "--format", "jsonl", stdin=printed)
    assert (done.returncode, json.loads(done.stdout)["message"]) == (0, "offer")


def test_it_installs_from_a_path(project):
    assert len(PROGRAM[PROGRAM.index("func main") :].splitlines()) <= 10
    assert_it_signs_a_valid_offer(project)
    assert "nostr" not in shell("go list -deps .", project, env=ENVIRONMENT)


def test_it_installs_from_a_git_url(tmp_path):
    clone = tmp_path / "host" / "mobee-proto"
    copy_sources(clone, "sdk/go")
    who = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false"
    shell(f"git init -q -b main && git add -A && git {who} commit -qm sources", clone)
    clone.rename(clone.with_suffix(".git"))
    # Git finds the host's repositories in a folder, and may reach nothing else.
    (tmp_path / "gitconfig").write_text(
        f'[url "file://{clone.parent}/"]\ninsteadOf = https://git.example/team/\n'
        '[protocol]\nallow = never\n[protocol "file"]\nallow = always\n'
    )
    environment = ENVIRONMENT | {
        "GIT_CONFIG_GLOBAL": str(tmp_path / "gitconfig"),
        "GOPRIVATE": "git.example",
        "GOMODCACHE": str(tmp_path / "modules"),
    }
    project = new_project(tmp_path, FROM_GIT.replace("HOST/PATH", "git.example/team"), environment)
    shutil.rmtree(clone.parent)
    assert_it_signs_a_valid_offer(project, environment)


def test_the_readmes_examples_print_what_they_say_with_the_real_go_nostr(project):
    bodies = [*EXAMPLES, SIGNED_BY_BOTH]
    standard = ["encoding/json", "errors", "fmt", "log", "strings"]
    imports = "".join(f'import "{path}"\n' for path in [*standard, GO_NOSTR, PACKAGE])
    blocks = "".join(f"{{\n{body}}}\n" for body in bodies)
    (project / "main.go").write_text(f"package main\n{imports}{MUST}func main() {{\n{blocks}}}\n")
    printed = shell(f"go get {GO_NOSTR}@v0.38.2 && go run .", project, env=ENVIRONMENT).splitlines()
    events = [line for line in printed if line.startswith("{")]
    promised = re.findall(r"fmt\.Println\(.*\) // (.*)", blocks)
    assert [line for line in printed if line not in events] == promised
    report = audit(events)
    assert list(report.all_findings()) == []
    assert [job.state for job in report.jobs] == ["settled"]


def test_the_readme_names_each_function_and_message(project):
    listed = shell(f"go doc -short {PACKAGE}", project, env=ENVIRONMENT)
    source = (GO.folder / "zz_messages.go").read_text(encoding="utf-8")
    names = re.findall(r"\bfunc (\w+)", listed) + re.findall(r"\(\*(\w+)\) isMessage", source)
    assert {"Sign", "Offer"} <= set(names)
    assert [name for name in names if not re.search(rf"\b{name}\b", README)] == []


def test_an_award_for_an_accept_does_not_compile_and_the_union_is_sealed(project):
    mistakes = {
        "pay(&mobeewire.Award{})": "cannot use &mobeewire.Award{}",
        "pay((*mobeewire.Accept)(&mobeewire.Award{}))": "cannot convert &mobeewire.Award{}",
        "mobeewire.Encode(&own{})": "missing method isMessage",
        "mobeewire.Encode(&mobeewire.Payment{})": "does not implement mobeewire.Message",
        "switch message.(type) { case mobeewire.Offer: }": "impossible type switch case",
    }
    start = [
        f'package main; import "{PACKAGE}"',
        "type own struct{ mobeewire.Origin }; var message mobeewire.Message",
        "func pay(*mobeewire.Accept) {}; func main() { pay(&mobeewire.Accept{})",
    ]
    (project / "main.go").write_text("\n".join([*start, *mistakes, "}"]))
    printed = shell("! go build . 2>&1", project, env=ENVIRONMENT)
    errors = re.findall(r"^\./main\.go:(\d+):(.*)", printed, re.M)
    assert [int(line) for line, _ in errors] == [len(start) + 1 + n for n in range(len(mistakes))]
    for (_, error), words in zip(errors, mistakes.values(), strict=True):
        assert words in error


def test_its_own_tests_pass():
    report = shell("go test -vet=off -v .", require(GO).folder)
    assert "--- PASS: FuzzEvent/seed#0" in report


def test_an_old_go_is_a_skip_that_names_the_version(tmp_path, monkeypatch):
    for program in GO.programs:
        (tmp_path / program).write_text("#!/bin/sh\necho go1.19.8\n")
        (tmp_path / program).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(
        pytest.skip.Exception, match=r"needs go [\d.]+ or later, and this is go1.19"
    ):
        require(GO)
