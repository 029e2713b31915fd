"""The Rust crate as a stranger gets it: added to a new project, by its README."""

import json
import re

import pytest

from mobee_proto import audit
from tests.support import run
from tools.sdks import RUST

from .adapters import copy_sources, require, shell

pytestmark = pytest.mark.slow

README = (RUST.folder / "README.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```rust.*?\n(.*?)^```", README, re.M | re.S)
# With the repository's settings, a project reuses the dependencies that are compiled already.
CARGO = f"cargo --quiet --config {RUST.folder}/.cargo/config.toml"
ADAPTER = "../../conformance/adapters/rust/Cargo.toml"
SETTLE = """\
use mobee_wire::{Accept, Award};

fn settle(_: Accept) {}

fn main() {
    let (_award, _accept) = (Award::default(), Accept::default());
    settle(ARGUMENT);
}
"""


def new_project(parent, source):
    """A new project that depends on the crate."""
    require(RUST)
    shell(f"{CARGO} new --vcs none project", parent)
    shell(f"{CARGO} add mobee-wire {source}", parent / "project")
    return parent / "project"


def cargo(command, project, program):
    (project / "src" / "main.rs").write_text(program, encoding="utf-8")
    return shell(f"{CARGO} {command}", project)


def assert_the_first_example_signs_a_valid_offer(project):
    assert len(EXAMPLES[0].splitlines()) <= 10
    printed = cargo("run", project, EXAMPLES[0])
    done = run("validate", "--strict", "--format", "jsonl", stdin=printed)
    assert (done.returncode, json.loads(done.stdout)["message"]) == (0, "offer")


def test_it_installs_from_a_git_url(tmp_path):
    clone = tmp_path / "mobee-proto"
    # Cargo has to find the crate among the repository's other manifests.
    copy_sources(clone, "sdk/rust", "conformance/adapters/rust", "tools/bench/sdk/rust")
    who = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false"
    shell(f"git init -q && git add -A && git {who} commit -qm sources", clone)
    assert_the_first_example_signs_a_valid_offer(new_project(tmp_path, f"--git file://{clone}"))


@pytest.fixture
def project(tmp_path):
    return new_project(tmp_path, f"--path {RUST.folder}")


def test_it_installs_from_a_path_and_the_readmes_trade_is_settled(project):
    assert_the_first_example_signs_a_valid_offer(project)
    [trade] = [example for example in EXAMPLES if "Receipt" in example]
    report = audit(cargo("run", project, trade).splitlines())
    assert list(report.all_findings()) == []
    assert [job.state for job in report.jobs] == ["settled"]


def test_an_award_for_an_accept_does_not_compile(project):
    cargo("build", project, SETTLE.replace("ARGUMENT", "_accept"))
    with pytest.raises(AssertionError, match="expected `Accept`, found `Award`"):
        cargo("build", project, SETTLE.replace("ARGUMENT", "_award"))


def test_a_match_must_handle_every_message(project):
    source = (RUST.folder / "src/generated/types.rs").read_text(encoding="utf-8")
    variants = re.findall(r"^    (\w+)\(\w+\),$", source, re.M)

    def program(handled):
        arms = "".join(f"Message::{name}(_) => {{}}" for name in handled)
        return f"use mobee_wire::*; fn main() {{ match Offer::default().into() {{ {arms} }} }}"

    cargo("build", project, program(variants))
    with pytest.raises(AssertionError, match=r"Message::Accept\(_\)` not covered"):
        cargo("build", project, program(set(variants) - {"Accept"}))


def test_events_and_filters_cross_to_the_nostr_crate_and_back(project):
    assert "nostr v" not in shell(f"{CARGO} tree", project)
    shell(f"{CARGO} add nostr@=0.45.12 --features os-rng", project)
    [example] = [example for example in EXAMPLES if "use nostr::" in example]
    cargo("run", project, example)


def test_its_own_tests_and_the_readmes_examples_pass():
    require(RUST)
    # As the adapter's dependency, the crate is compiled already.
    report = shell("cargo test --package mobee-wire --manifest-path " + ADAPTER, RUST.folder)
    # The unit tests, those of the API, and the README's examples.
    assert len(re.findall(r"^test result: ok\. [1-9]", report, re.M)) >= 3


def test_the_readme_names_each_exported_function():
    source = (RUST.folder / "src/lib.rs").read_text(encoding="utf-8")
    exports = re.findall(r"\b[a-z_]+(?=[,};])", "".join(re.findall(r"pub use [^;]*;", source)))
    assert "sign" in exports
    assert [name for name in exports if not re.search(rf"\b{name}\b", README)] == []
