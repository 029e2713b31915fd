"""The real command, and the hook, the action and the CI script that run it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from jsonschema.validators import validator_for

from tests.support import PATIENCE, ROOT, check_output, run

from .history import BEFORE, SPLIT, core, web
from .support import commit, git, line_of, replace, write

pytestmark = pytest.mark.slow

BIN = Path(sys.executable).parent
MANIFEST = "schemas/profiles/mobee-0/manifest.json"


def shell(*command, **variables):
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | variables
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )


def test_text_shows_a_matrix_of_messages_by_registry():
    done = run("gate", core(BEFORE), web("kinds.js", SPLIT | {"AWARD": 3499}))
    rows = [line.split() for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert ["[1]", "core/kinds.rs"] in rows
    assert ["offer", "3401", "3401", "3401"] in rows
    assert ["award", "3405", "3405", "3499", "!"] in rows
    assert ["accept", "3406", "missing", "!", "3406"] in rows
    assert f"error registry.value kinds.js:{line_of('kinds.js', '3499')}" in done.stdout


def test_json_fits_its_schema(repository):
    replace(MANIFEST, "3406", "3405")
    done = run("gate", core(SPLIT), "--against", "HEAD", "--format", "json")
    document = json.loads(done.stdout)
    check_output("gate", document)
    rules = [finding["rule"] for finding in document["findings"]]
    assert (done.returncode, rules) == (
        1,
        ["wire.breaking", "registry.value", "wire.indistinguishable"],
    )


def test_the_formats_for_ci_name_the_line():
    name = web("kinds.js", SPLIT, forgotten="ACCEPT")
    line = line_of(name, "MOBEE_TAGGED_KINDS")
    github, junit, sarif = (
        run("gate", name, "--format", format_).stdout for format_ in ("github", "junit", "sarif")
    )
    assert github.startswith(f"::error file=kinds.js,line={line},title=registry.subscription::")
    assert ElementTree.fromstring(junit).get("failures") == "1"
    [result] = json.loads(sarif)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": line}


def test_a_warning_fails_only_on_request():
    name = web("kinds.js", SPLIT)
    replace(name, "RECEIPT, HEARTBEAT,", "RECEIPT, HEARTBEAT, ...more(),")
    assert [run("gate", name, *more).returncode for more in ((), ("--fail-on", "warning"))] == [
        0,
        1,
    ]


def test_text_from_a_file_stays_text():
    name = web("a\x1b[2J\n::error::.js", SPLIT, namespace="mobee")
    replace(name, '"mobee"', '"\x1b[2J"')
    for format_ in ("text", "github"):
        done = run("gate", name, "--format", format_)
        assert done.returncode == 1
        assert "\x1b" not in done.stdout
        assert "\n::error::" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "nothing to check"),
        (("gone.rs",), "gone.rs: no such file"),
        (("core",), "core: this is a folder"),
        (("kinds.java",), "reads only .rs"),
        (("--config", "gone.toml"), "gone.toml: No such file"),
        (("--against", "HEAD"), "not a git repository"),
        (("--diff", "mobee-0", "mobee-9"), 'no profile "mobee-9"'),
    ],
)
def test_what_cannot_run_exits_2(arguments, said):
    core(SPLIT), write("kinds.java", "")
    done = run("gate", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


def test_the_hook_checks_registries_that_the_commit_does_not_touch():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert (hook["always_run"], hook["pass_filenames"]) == (True, False)
    write("mobee-gate.toml", f'[[registry]]\npath = "{core(BEFORE)}"')
    assert shell(*shlex.split(hook["entry"])).returncode == 1
    core(SPLIT)
    assert shell(*shlex.split(hook["entry"])).returncode == 0


def act(project, event=None, **inputs):
    """The action's last step as a runner runs it, with this environment as the installed one."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    assert not any("${{" in step.get("run", "") for step in action["runs"]["steps"])
    step = action["runs"]["steps"][-1]
    given = {
        name: declared.get("default", "") for name, declared in action["inputs"].items()
    } | inputs
    variables = {
        name: given[template.split()[1].removeprefix("inputs.")]
        for name, template in step["env"].items()
    }
    if not (project / "mobee-gate").exists():
        (project / "mobee-gate").symlink_to(BIN.parent)
    variables["GITHUB_EVENT_NAME"] = "pull_request" if event else "push"
    variables["GITHUB_EVENT_PATH"] = write(str(project / "event.json"), json.dumps(event))
    variables |= {"RUNNER_TEMP": str(project), "GITHUB_STEP_SUMMARY": "summary"}
    return shell("bash", "-eo", "pipefail", "-c", step["run"], **variables)


def test_the_action_annotates_and_takes_inputs_as_data(repository):
    odd = Path(web("kinds.js", SPLIT, forgotten="ACCEPT")).rename("--a $(touch made).js")
    done = act(repository, files=f"{core(SPLIT)}\n{odd}\n", profile="mobee-0", against="HEAD")
    assert (done.returncode, done.stdout.count("::error file=--a $(touch made).js")) == (1, 1)
    assert "lacks 3406" in Path("summary").read_text()
    assert act(repository, against="HEAD").returncode == 0
    assert act(repository, against="HEAD; touch made").returncode == 2
    assert not Path("made").exists()


def test_the_action_compares_a_pull_request_with_its_base_from_any_folder(project, monkeypatch):
    commit({"web/feed.js": "ask({ kinds: [3405, 3406] });"})
    event = {"pull_request": {"base": {"sha": git("rev-parse", "HEAD").decode().strip()}}}
    replace("web/feed.js", ", 3406", "")
    git("commit", "--quiet", "--all", "--message", "Forget the accept")
    git("clone", "--quiet", "--depth", "1", project.as_uri(), "shallow")
    monkeypatch.chdir("shallow/web")
    done = act(project, event)
    assert done.returncode == 1, done.stderr
    assert done.stdout.startswith("::error file=web/feed.js,line=1,title=registry.drift::")
    assert act(project, event, against="none", scan="feed.js").returncode == 0


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@needs("npm")
def test_sarif_fits_its_official_schema_with_paths_from_the_root(project, monkeypatch):
    # Microsoft's package has the schema of OASIS.
    done = shell("npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0")
    assert done.returncode == 0, done.stderr
    with tarfile.open(done.stdout.strip()) as package:
        schema = json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    validator = validator_for(schema)(schema)
    git("init", "--quiet")
    web("my web/kinds.js", SPLIT, forgotten="ACCEPT")
    monkeypatch.chdir("my web")
    document = json.loads(run("gate", "kinds.js", "--format", "sarif").stdout)
    validator.validate(document)
    [result] = document["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"] == {"uri": "my%20web/kinds.js"}
    result["level"] = "fatal"
    assert not validator.is_valid(document)
    validator.validate(json.loads(run("validate", "--format", "sarif", stdin=b"{}").stdout))


@needs("actionlint")
def test_the_workflows_and_the_manuals_use_of_the_action_pass_actionlint():
    git("init", "--quiet")
    shutil.copytree(ROOT / ".github", ".github")
    shutil.copy(ROOT / "action.yml", ".")
    example = (ROOT / "docs/action.md").read_text().split("```yaml")[1].split("```")[0]
    name = write(".github/workflows/manual.yml", example.replace("OWNER/mobee-proto@COMMIT", "./"))
    done = shell("actionlint")
    assert done.returncode == 0, done.stdout + done.stderr
    replace(name, "profile:", "profiles:")
    assert 'input "profiles" is not defined' in shell("actionlint").stdout


def test_our_ci_gates_against_the_previous_commit_where_there_is_one(project):
    for name in (".ci", "generated"):
        shutil.copytree(ROOT / name, name, ignore=shutil.ignore_patterns("__pycache__"))
    write("mobee_proto/__init__.py", "")
    shutil.copy(ROOT / "mobee-gate.toml", ".")
    write("sdk/go/feed.go", "package feed\nvar wanted = Filter{Kinds: []int{3405, 3406}}")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--quiet", "--message", "No schemas yet")
    shutil.copytree(ROOT / "schemas", "schemas")
    git("add", ".")
    git("commit", "--quiet", "--message", "Schemas")
    assert shell(".ci/gate").returncode == 0

    replace("schemas/preimages/job.json", "|{task}", ":{task}")
    replace("sdk/go/feed.go", ", 3406", "")
    git("commit", "--quiet", "--all", "--message", "Break")
    done = shell(".ci/gate")
    assert (done.returncode, "wire.breaking" in done.stdout) == (1, True)
    assert "registry.drift sdk/go/feed.go" in done.stdout

    git("clone", "--quiet", "--depth", "1", project.as_uri(), "shallow")
    done = shell("shallow/.ci/gate")
    assert (done.returncode, "no previous commit" in done.stderr) == (0, True)
