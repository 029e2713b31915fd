"""A new profile, with a new kind and a new tag, reaches each language by generation alone."""

import json
import os
import shutil
import sys

import pytest

from tests.support import ROOT
from tools.drafts import BUYER, SELLER, Draft
from tools.trades import Trade

from .adapters import ask, copy_sources, shell

pytestmark = pytest.mark.slow

JOB = "11" * 32
FIELDS = {"offer_id": JOB, "stars": "5", "seller": SELLER.pubkey}
TAGS = [["e", JOB, "", "root"], ["stars", "5"], ["p", SELLER.pubkey], ["t", "bazaar"], ["v", "0"]]
RATING = Draft(BUYER, 1785000000, 4499, TAGS)


def copy_with(source, target, *replacements):
    text = source.read_text(encoding="utf-8")
    for old, new in replacements:
        text = text.replace(old, new)
    target.write_text(text, encoding="utf-8")


def make_up(schemas):
    """Adds the profile bazaar-0, which is mobee-0 with a rating as one more message."""
    bazaar = shutil.copytree(schemas / "profiles/mobee-0", schemas / "profiles/bazaar-0")
    for path in bazaar.iterdir():
        renamed = [("mobee-0", "bazaar-0"), ('"mobee"', '"bazaar"'), ("mobee/v1", "bazaar/v1")]
        copy_with(path, path, *renamed, ('"x-default": true,', ""))
    tags = schemas / "tags"
    copy_with(tags / "rate.json", tags / "stars.json", ("rate", "stars"))
    copy_with(
        bazaar / "award.json",
        bazaar / "rating.json",
        ("award", "rating"),
        ('{"$ref": "../../tags/status-accepted.json#/$defs/required"},', ""),
        ("tags/claim.json", "tags/stars.json"),
        ("tags/parties.json#/$defs/pair", "tags/seller.json#/$defs/required"),
    )
    manifest = json.loads((bazaar / "manifest.json").read_bytes())
    manifest["anyOf"].append({"$ref": "rating.json"})
    manifest["$defs"]["rating"] = {"const": RATING.kind, "x-author": "buyer"}
    manifest["x-subscriptions"]["tagged"].append("rating")
    (bazaar / "manifest.json").write_text(json.dumps(manifest))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the sources in which only the schemas were edited, and all was generated anew."""
    root = tmp_path_factory.mktemp("made-up")
    copy_sources(root, "schemas", "mobee_proto", "sdk", "conformance/adapters")
    make_up(root / "schemas")
    places = f"--schemas {root}/schemas --out {root}/generated --sdk {root}/sdk"
    shell(f"{sys.executable} -m tools.generator {places}", ROOT)
    return root


def assert_it_knows_the_rating(adapter):
    named = {"profile": "bazaar-0"}
    written = named | {"pubkey": BUYER.pubkey, "created_at": RATING.created_at}
    read, decoded, write, wrong, receipt, registry, subscribed = ask(
        adapter,
        [
            ("read-strict", {"event": RATING.json()}),
            ("decode", {"event": RATING.json()}),
            ("write", written | {"message": "rating", "fields": FIELDS}),
            ("read", {"event": RATING.put(["stars", "many"]).json()}),
            ("read", {"event": Trade().receipt.put(["t", "bazaar"]).json()}),
            ("registry", named),
            ("subscribe", named | {"list": "tagged", "pubkey": BUYER.pubkey}),
        ],
    )
    assert (read["valid"], read["profile"], read["message"]) == (True, "bazaar-0", "rating")
    assert decoded["fields"] == FIELDS
    assert (write["tags"], write["id"]) == (TAGS, RATING.id)
    assert wrong["rules"] == ["tag.value"]
    assert receipt["rules"] == ["receipt.cosignature"]  # It was signed under another domain.
    assert registry["kinds"]["rating"] == RATING.kind
    assert RATING.kind in subscribed["filters"][0]["kinds"]


def test_it_reaches_an_sdk(sdk, checkout):
    assert_it_knows_the_rating(sdk.adapter(checkout))


def test_it_reaches_python(checkout):
    path = os.pathsep.join([str(checkout), str(checkout / "generated" / "python")])
    adapter = checkout / "python-adapter"
    command = f"cd {checkout} && PYTHONPATH={path} exec {sys.executable} -m mobee_proto adapter"
    adapter.write_text(f"#!/bin/sh\n{command}\n")
    adapter.chmod(0o700)
    assert_it_knows_the_rating(adapter)
