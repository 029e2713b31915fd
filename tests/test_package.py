"""What is public, what the source may not say, and what an install holds."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import mobee_proto
from mobee_proto._schema.published import shipped_wire
from tests.support import PATIENCE, ROOT
from tools.trades import Trade

PUBLIC = """
    Accept Award AwardOrAccept Claim Contribution Dleq Event Execution Feedback Finding GitTarget
    HarnessModel Heartbeat InvalidEvent Message Offer Payment PaymentRequest Proof Receipt Reject
    Result SpendingCondition Transport Verdict contribution_preimage cosign creq_hash decode
    decode_creq decode_payment encode encode_creq encode_payment job_hash receipt_preimage sign
    validate verify_cosignature audit JobReport Report Totals
    Attachment ContentBody ContentEnvelope Decision Dispatch FollowUp Lot LotRevision LotSide
    LotStatus LotTerms Membership PrivateOffer PublicTask Review ReviewReport ReviewRequest
    ReviewResult ReviewSubject SignedLot Swarm SwarmJob TaskContribution TurnReport Usage
    pack_content unpack_content unwrap_content wrap_content
"""
PUBLIC_MODULES = {"buyer", "conformance", "trading"}


def call(*command, **more):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=5 * PATIENCE, **more
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_no_public_name_is_lost_and_each_is_documented():
    assert set(PUBLIC.split()) == set(mobee_proto.__all__)
    guides = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md"))
    assert [name for name in mobee_proto.__all__ if f"`{name}`" not in guides] == []
    for name in mobee_proto.__all__:
        assert getattr(mobee_proto, name).__doc__, name
    assert not hasattr(mobee_proto, "PROFILES")


def test_an_unknown_name_is_blamed_on_this_package():
    with pytest.raises(AttributeError, match=r"mobee_proto.*Typo"):
        mobee_proto.Typo  # noqa: B018


def test_importing_the_package_loads_none_of_its_modules():
    loaded = call(sys.executable, "-c", "import sys, mobee_proto; print(*sys.modules)").split()
    assert [name for name in loaded if name.startswith(("mobee_", "msgspec"))] == ["mobee_proto"]


def test_a_type_checker_knows_each_public_name_and_no_other(tmp_path):
    program = tmp_path / "user.py"
    program.write_text(
        "import mobee_proto\n"
        "from mobee_proto import *\n"
        f"print({', '.join(mobee_proto.__all__)})\n"
        "offer: Offer = mobee_proto.validate('')\n"
        "mobee_proto.Typo\n"
    )
    done = subprocess.run([sys.executable, "-m", "mypy", program], capture_output=True, cwd=ROOT)
    errors = re.findall(rb"user\.py:(\d+): error: .*\[(.+)\]", done.stdout)
    assert errors == [(b"4", b"assignment"), (b"5", b"attr-defined")], done.stdout


def test_modules_are_private_unless_the_contract_names_them():
    paths = (ROOT / "mobee_proto").iterdir()
    assert {path.stem for path in paths if path.name[0] not in "_."} <= {"py", *PUBLIC_MODULES}


def test_checking_an_event_imports_nothing_heavy():
    code = f"""
import sys
from mobee_proto._cli import main
try:
    main(["validate", "--format", "github", {str(ROOT / "examples/trade.jsonl")!r}])
finally:
    print(*sys.modules)"""
    heavy = {"pynostr", "rich", "jsonschema", "nostr_sdk", "asyncio", "mobee_proto._schema"}
    assert heavy.isdisjoint(call(sys.executable, "-c", code).split())


# These operations of the adapter protocol have the names of the tags that hold their answers.
OPERATIONS_NAMED_LIKE_TAGS = {"job-hash", "creq-hash", "content-commitment"}


def market_literals():
    """The market's constants: those that are a whole literal, and those that may be part of one.

    Plain words are left out, as `amount` and `p` also name fields and keys.
    """
    whole = set()
    parts = set()
    for profile in shipped_wire().profiles.values():
        kinds = [*profile.kinds.values(), *(k for k in profile.borrowed.values() if k > 99)]
        tags = [slot.tag for message in profile.messages.values() for slot, _ in message.slots()]
        names = {tag.elements[0].constant for tag in tags}
        names -= {name for tag in tags for name in tag.fields}
        whole |= {profile.namespace, *kinds, *map(str, kinds)}
        whole |= {name for name in names if not name.isalpha()}
        parts |= {preimage.domain for preimage in profile.preimages.values() if preimage.domain}
        parts |= {text for file in profile.files.values() for text in (file.path, file.marker)}
    return whole, parts


def test_no_literal_of_the_market_is_written_by_hand():
    whole, parts = market_literals()
    assert {3405, "maxplayer", "target-repo"} <= whole
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}: {node.value!r}"
        for path in sorted((ROOT / "mobee_proto").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant)
        and not (path.name == "operations.py" and node.value in OPERATIONS_NAMED_LIKE_TAGS)
        and (node.value in whole or any(part in str(node.value) for part in parts))
    ]
    assert found == []


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the working tree as it is now, without what git ignores."""
    folder = tmp_path_factory.mktemp("checkout")
    listed = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    alone = {"GIT_CONFIG_GLOBAL": os.devnull, "PATH": os.environ["PATH"]}
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "--all"], [*author, "commit", "--message", "Copy"]):
        call("git", *command, cwd=folder, env=alone)
    return folder


def base_requirements(name):
    for requirement in map(Requirement, distribution(name).requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield canonicalize_name(requirement.name)
            yield from base_requirements(requirement.name)


def base_environment(folder):
    """A new environment that sees the base install's requirements alone, with no index."""
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    [site] = folder.glob("lib/python*/site-packages")
    for installed in map(distribution, set(base_requirements("mobee-proto"))):
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            (site / top).symlink_to(installed.locate_file(top))
    return folder / "bin"


@pytest.mark.parametrize("source", ["sdist", "git"])
@pytest.mark.slow
def test_the_base_install_works_outside_the_checkout(checkout, tmp_path, source):
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-index", "--no-build-isolation"]
    if source == "git":
        call(*pip, "wheel", *offline, "--no-deps", "-w", tmp_path, f"git+{checkout.as_uri()}")
    else:  # This builds the source archive, and the wheel from that.
        call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, checkout)
    [wheel] = tmp_path.glob("*.whl")
    bin_ = base_environment(tmp_path / "env")
    clean = {"env": {"PATH": os.environ["PATH"]}, "cwd": tmp_path}
    call(*pip, "--python", bin_ / "python", "install", *offline, wheel, **clean)

    command = bin_ / "mobee-proto"
    trade = Trade()
    late = f"{trade.claim.json()}\n{trade.offer.later(3600).json()}"
    assert "2 valid, 0 invalid, 1 warning" in call(command, "validate", input=late, **clean)
    assert json.loads(call(command, "validate", "--format=sarif", input=late, **clean))["runs"]
    assert json.loads(call(command, "schema", "mobee-0", "award", **clean))["$defs"]
    assert "VAL-1" in call(command, "explain", "tag.value", **clean)
    assert "validate" in call(command, "--help", **clean)
    events = "".join(f"{draft.json()}\n" for draft in trade.healthy())
    assert "Market audit" in call(command, "audit", "--format=html", input=events, **clean)
    assert " 0 failed" in call(command, "conform", "--", command, "adapter", **clean)
    assert "mobee-proto schema" in call(command, "explain", "payment", **clean)
    for name, extra in (("gate", "gate"), ("serve", "serve"), ("demo", "trade")):
        done = subprocess.run([command, name], capture_output=True, text=True, **clean)
        assert (done.returncode, f"'.[{extra}]'" in done.stderr) == (2, True), done.stderr
    code = "from mobee_proto import *; import mobee_wire; print(mobee_wire.__file__)"
    assert call(bin_ / "python", "-c", code, **clean).startswith(str(tmp_path))
    assert len(list(tmp_path.glob("env/lib/*/site-packages/mobee_*/py.typed"))) == 2
    assert len(list(tmp_path.glob("env/lib/*/site-packages/mobee_proto/__init__.pyi"))) == 1
