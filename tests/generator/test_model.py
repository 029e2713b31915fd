"""generated/model.json, from which every language's code is made."""

import dataclasses
import json
import typing

import msgspec
import pytest
from jsonschema_rs import Draft202012Validator

import mobee_proto
from mobee_proto._schema.checks import CheckType
from mobee_proto._wire.message_checks import _TESTS
from tests.support import ROOT
from tools.generator.__main__ import emit, emit_sdks

GENERATED = ROOT / "generated"
TEXT = (GENERATED / "model.json").read_text(encoding="utf-8")
MODEL = json.loads(TEXT)


def test_the_model_fits_its_own_schema():
    validator = Draft202012Validator(json.loads((GENERATED / "model.schema.json").read_bytes()))
    validator.validate(MODEL)
    assert not validator.is_valid(MODEL | {"layouts": {"offer": {}}})


def test_the_code_follows_the_model_and_not_the_schemas():
    for name, text in emit(TEXT).items():
        assert text == (GENERATED / name).read_text(encoding="utf-8"), name
    renumbered = emit(TEXT.replace("3406", "4406"))
    assert [name for name, text in renumbered.items() if "3406" in text] == []


def test_each_sdk_follows_the_model_too():
    for folder, files in emit_sdks(TEXT).items():
        for name, text in files.items():
            assert text == (ROOT / "sdk" / folder / name).read_text(encoding="utf-8"), name
    for files in emit_sdks(TEXT.replace("3406", "4406")).values():
        assert [name for name, text in files.items() if "3406" in text] == []


@pytest.mark.parametrize("table", ["layouts", "tags", "groups", "rules", "checks"])
def test_each_distinct_part_stands_once(table):
    parts = [json.dumps(part, sort_keys=True) for part in MODEL[table].values()]
    assert len(set(parts)) == len(parts) > 0


def test_every_type_of_check_is_made_and_used():
    made = {*_TESTS, "envelope", "request", "exact-request"}
    assert made == set(typing.get_args(CheckType))
    assert made == {check["type"] for check in MODEL["checks"].values()}


def test_the_payment_requests_class_has_the_models_keys():
    shape = MODEL["objects"][MODEL["payment_request"]["object"]]
    keys = [field.encode_name for field in msgspec.structs.fields(mobee_proto.PaymentRequest)]
    assert sorted(keys) == sorted(member["key"] for member in shape["properties"])


@pytest.mark.parametrize(
    ("name", "required"),
    [
        ("Offer", "task amount deadline"),
        ("Claim", "offer_id buyer seller"),
        ("Award", "offer_id claim_id buyer seller"),
        ("Accept", "offer_id claim_id buyer seller"),
        ("Result", "offer_id buyer amount job_hash seller_sig"),
        ("Reject", "offer_id result_id seller commit reason_code"),
        ("Feedback", "offer_id buyer seller"),
        ("Receipt", "job_hash amount offer_id result_id buyer seller mint seller_sig buyer_sig"),
        ("Heartbeat", "accepting queue_depth rate"),
    ],
)
def test_a_new_profile_neither_adds_a_required_field_nor_makes_one_optional(name, required):
    cls = getattr(mobee_proto, name)
    fields = dataclasses.fields(cls)
    without_default = {field.name for field in fields if field.default is dataclasses.MISSING}
    assert without_default == set(required.split())
    hints = typing.get_type_hints(cls)
    assert [
        field for field in required.split() if type(None) in typing.get_args(hints[field])
    ] == []
