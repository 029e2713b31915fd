"""What many test modules share."""

import json
import subprocess
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

from mobee_proto import validate
from mobee_proto._schema.bundle import bundle
from mobee_proto._schema.published import shipped_source
from tools.drafts import Draft
from tools.trades import KINDS

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "mobee_proto"]
MESSAGES = [(profile, name) for profile, kinds in KINDS.items() for name in kinds]
WRITABLE = [each for each in MESSAGES if each[0] in ("mobee-0", "maxplayer-1")]
# Only a hang reaches this: no test measures time.
PATIENCE = 120


def run(*arguments, stdin=b"", **more):
    """The real command. Its output comes back as text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE, **more)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def rows(output):
    return [json.loads(line) for line in output.split("\n") if line]


def lines(drafts):
    return "".join(f"{draft.json()}\n" for draft in drafts)


def found(event, **options):
    """The rule and pointer of each finding."""
    verdict = validate(event.signed() if isinstance(event, Draft) else event, **options)
    return [(finding.rule, finding.pointer) for finding in verdict.findings]


def rules(event, **options):
    return [rule for rule, _ in found(event, **options)]


def check_output(name, document):
    """Holds a JSON output to its published schema."""
    Draft202012Validator(bundle(shipped_source().root(f"outputs/{name}.json"))).validate(document)
