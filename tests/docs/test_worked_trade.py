"""The worked trade is read back from its page, and checked by this package, git and Nutshell."""

import json
import re
import subprocess

import pytest

from mobee_proto import audit, decode_payment, validate
from mobee_proto._localnet.environment import mint_python
from tests.money.world import git
from tests.support import ROOT
from tools.drafts import BUYER, SELLER, Draft

PAGE = (ROOT / "spec/trade.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r'```\w+ title="([^"]+)"\n(.*?)```', PAGE, re.DOTALL))
EVENTS = [json.loads(text) for text in re.findall(r'```json\n(\{\n  "id".*?)```', PAGE, re.DOTALL)]
NUTSHELL = """
import json, sys
from cashu.core.crypto import b_dhke, keys
from cashu.core.crypto.secp import PrivateKey, PublicKey
from cashu.core.p2pk import verify_schnorr_signature

swap, reply, earned = json.load(sys.stdin)
secret_keys = {n: PrivateKey((1000 + n).to_bytes(32)) for n in (1, 2, 4)}
public_keys = {n: key.public_key for n, key in secret_keys.items()}
point = lambda text: PublicKey(bytes.fromhex(text))
for proof in [*swap["inputs"], earned]:
    assert proof["id"] == keys.derive_keyset_id_v2(public_keys, "sat", input_fee_ppk=100)
    assert b_dhke.verify(secret_keys[proof["amount"]], point(proof["C"]), proof["secret"])
for proof in swap["inputs"]:
    [signature] = json.loads(proof["witness"])["signatures"]
    owner = point(json.loads(proof["secret"])[1]["data"])
    assert verify_schnorr_signature(proof["secret"].encode(), owner, bytes.fromhex(signature))
[output], [signed] = swap["outputs"], reply["signatures"]
e, s = (PrivateKey(bytes.fromhex(signed["dleq"][name])) for name in "es")
key = public_keys[output["amount"]]
assert b_dhke.alice_verify_dleq(point(output["B_"]), point(signed["C_"]), e, s, key)
"""


def test_its_events_are_one_settled_job_in_the_writers_form():
    assert len(EVENTS) == 8
    assert all(not validate(event, strict=True).findings for event in EVENTS)
    [job] = audit(EVENTS[:6]).jobs
    assert (job.profile, job.state, list(job.findings)) == ("maxplayer-2", "settled", [])
    payment = decode_payment(BLOCKS["the payment"])
    assert (payment.offer_id, sum(each.amount for each in payment.proofs)) == (job.id, job.amount)


def test_git_makes_the_commit_that_its_result_names(tmp_path):
    (tmp_path / "hello.txt").write_text("hello\n")
    (tmp_path / "MAXPLAYER_EXECUTION_SENTINEL").write_text(BLOCKS["the trade's sentinel"])
    git("init", "-q", tmp_path)
    git("add", "-A", cwd=tmp_path)
    text = BLOCKS["the trade's commit"]
    assert text.startswith(f"tree {git('write-tree', cwd=tmp_path)}\n")
    commit = git("hash-object", "-t", "commit", "--stdin", input=text)
    assert ["commit", commit] in EVENTS[3]["tags"]


@pytest.mark.slow
def test_nutshell_takes_its_ecash():
    given = [
        json.loads(BLOCKS[name]) for name in ("the swap", "the mint's reply", "the seller's proof")
    ]
    command = [mint_python(print), "-I", "-c", NUTSHELL]
    done = subprocess.run(command, input=json.dumps(given), text=True, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.spec("SIG-3", "JOB-7")
def test_a_wrong_cosignature_is_answered_with_the_text_to_sign():
    offer, claim, award, result, _, receipt = EVENTS[:6]
    preimage = BLOCKS["the trade's receipt preimage"].strip()

    def spoiled(event, key):
        draft = Draft(key, event["created_at"], event["kind"], event["tags"], event["content"])
        return draft.put(["sig", "seller", event["sig"]], "sig", "seller").signed()

    [of_receipt] = validate(spoiled(receipt, BUYER)).findings
    [of_result] = audit([offer, claim, award, spoiled(result, SELLER)]).jobs[0].findings
    assert preimage in of_receipt.message
    assert preimage in of_result.message
