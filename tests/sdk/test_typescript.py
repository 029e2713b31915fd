"""The TypeScript package as a stranger gets it: installed in an empty folder, by its README."""

import json
import re
import shutil

import pytest

from mobee_proto import audit, validate
from tests.browser import browser_page
from tests.support import ROOT, run
from tools.sdks import TYPESCRIPT

from .adapters import copy_sources, require, shell

pytestmark = pytest.mark.slow

README = (TYPESCRIPT.folder / "README.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```js\n(.*?)^```", README, re.M | re.S)
INSTALL = "npm install --no-audit --no-fund"
BESIDE = "typescript@7.1.2 @types/node@20.19.43 nostr-tools@2.26.1 esbuild@0.28.2"
STRICT = "--strict --exactOptionalPropertyTypes --module nodenext --types node --noEmit"


@pytest.fixture
def clone(tmp_path):
    """The package's sources, as in a new clone."""
    require(TYPESCRIPT)
    root = tmp_path / "mobee-proto"
    copy_sources(root, "sdk/typescript")
    for name in ("package.json", ".npmrc", ".gitignore"):
        shutil.copy(ROOT / name, root)
    return root


def new_project(parent, commands):
    folder = parent / "project"
    folder.mkdir()
    (folder / "package.json").write_text('{"type": "module"}')
    shell(commands, folder)
    return folder


def assert_the_first_example_signs_a_valid_offer(project):
    assert len(EXAMPLES[0].splitlines()) <= 10
    (project / "offer.mjs").write_text(EXAMPLES[0])
    done = run("validate", "--strict", "--format", "jsonl", stdin=shell("node offer.mjs", project))
    assert (done.returncode, json.loads(done.stdout)["message"]) == (0, "offer")


def test_it_installs_from_a_path(clone):
    project = new_project(clone.parent, f"{INSTALL} ../mobee-proto/sdk/typescript")
    assert_the_first_example_signs_a_valid_offer(project)


def test_it_installs_from_a_git_url(clone):
    who = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false"
    shell(f"git init -q && git add -A && git {who} commit -qm sources", clone)
    project = new_project(clone.parent, f"{INSTALL} git+file://{clone}")
    shutil.rmtree(clone)
    assert_the_first_example_signs_a_valid_offer(project)
    assert list(project.glob("node_modules/mobee-wire/**/index.d.ts"))


def test_the_repositorys_root_describes_the_same_package():
    root, own = (json.loads((f / "package.json").read_bytes()) for f in (ROOT, TYPESCRIPT.folder))
    for key in ("name", "version", "type", "engines", "dependencies"):
        assert root[key] == own[key]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A project with the tarball, packed with install scripts off, and with a user's own tools."""
    require(TYPESCRIPT)
    parent = tmp_path_factory.mktemp("packed")
    copy_sources(parent, "sdk/typescript")
    pack = "npm run prepare --prefix ../sdk/typescript && npm pack ../sdk/typescript"
    scripts_off = "export npm_config_ignore_scripts=true"
    folder = new_project(parent, f"{scripts_off} && {pack} && {INSTALL} ./*.tgz {BESIDE}")
    shutil.rmtree(parent / "sdk")
    shutil.copytree(ROOT / "tests/sdk/typescript", folder, dirs_exist_ok=True)
    return folder


def test_it_installs_from_a_tarball(project):
    assert_the_first_example_signs_a_valid_offer(project)


def test_the_readmes_examples_compile_and_run(project):
    for number, example in enumerate(EXAMPLES):
        (project / f"example-{number}.mjs").write_text(example)
    shell(f"npx tsc {STRICT} --allowJs --checkJs example-*.mjs", project)
    printed = shell('for example in example-*.mjs; do node "$example"; done', project)
    report = audit(printed.splitlines())
    assert list(report.all_findings()) == []
    assert sorted(job.state for job in report.jobs) == ["open", "settled"]


def test_the_readme_names_each_export(project):
    code = 'console.log(...Object.keys(await import("mobee-wire")))'
    names = shell("node --input-type=module", project, input=code).split()
    assert "sign" in names
    assert [name for name in names if not re.search(rf"\b{name}\b", README)] == []


def test_an_award_for_an_accept_does_not_compile_and_nostr_tools_types_fit(project):
    shell(f"npx tsc {STRICT} types.ts", project)


def test_its_functions_take_objects_and_refuse_wrong_ones(project):
    report = shell("node --test --test-reporter=tap *.test.mjs", project)
    assert re.search(r"^# pass [1-9]", report, re.M)


def test_it_runs_in_a_browser(project):
    (project / "page.mjs").write_text(EXAMPLES[0])
    bundled = shell("npx esbuild page.mjs --bundle --platform=browser", project)
    with browser_page() as page:
        with page.expect_console_message() as printed:
            page.add_script_tag(content=bundled)
        verdict = validate(printed.value.text, strict=True)
    assert (verdict.valid, verdict.message) == (True, "offer")
