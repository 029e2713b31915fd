import json
import subprocess
import textwrap
from contextlib import contextmanager
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from mobee_proto._gate.report import json_report
from mobee_proto._gate.run import Gate, GateRequest
from tests.support import ROOT


def git(*arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *who, *arguments], check=True, capture_output=True).stdout


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return name


def commit(files):
    """Make a repository here, whose one commit holds these files."""
    for name, text in files.items():
        write(name, text)
    git("init", "--quiet", "--template=")
    git("add", ".")
    git("commit", "--quiet", "--message", "Start")


def line_of(name, text):
    lines = Path(name).read_text(encoding="utf-8").splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def report(*files, **options):
    return json.loads(json.dumps(json_report(Gate(GateRequest(files, **options)).run())))


def gate(*files, **options):
    return report(*files, **options)["findings"]


def brief(findings):
    return [
        (finding["rule"], finding.get("expected"), finding.get("actual")) for finding in findings
    ]


def replace(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


@contextmanager
def editing(name):
    path = Path("schemas", name)
    schema = json.loads(path.read_bytes())
    yield schema
    path.write_text(json.dumps(schema, indent=2))


@contextmanager
def tags_of(message, profile="mobee-0"):
    with editing(f"profiles/{profile}/{message}.json") as schema:
        yield schema["properties"]["tags"]["allOf"]


def slot(*constants, min_count=1):
    """A single tag of constants, found by its name."""
    selector = {"prefixItems": [{"const": constants[0]}], "minItems": 1}
    shape = {"prefixItems": [{"const": text} for text in constants], "minItems": len(constants)}
    if min_count == 0:
        shape["x-field"] = "flag"
    counts = {"contains": selector, "minContains": min_count, "maxContains": 1}
    return {"items": {"if": selector, "then": shape}, **counts}


def accepts(event, name, folder="schemas"):
    """A stock validator's verdict on the files themselves, with none of the gate's code."""
    schemas = [json.loads(path.read_bytes()) for path in Path(folder).rglob("*.json")]
    registry = Registry().with_resources(
        (schema["$id"], Resource.from_contents(schema)) for schema in schemas
    )
    schema = json.loads(Path(folder, "profiles", f"{name}.json").read_bytes())
    return Draft202012Validator(schema, registry=registry).is_valid(event)


def accepted_before(event, name):
    return accepts(event, name, ROOT / "schemas")
