import json
import sys
from hashlib import sha256


def digest(text):
    return sha256(text.encode()).hexdigest()


def event_id(pubkey, created_at, kind, tags, content, **_):
    parts = [0, pubkey, created_at, kind, tags, content]
    return {"id": digest(json.dumps(parts, separators=(",", ":"), ensure_ascii=False))}


def job_hash(offer_id, task, amount, **_):
    return {"hash": digest(f"{offer_id}|{task}|{amount}")}


def hello(**_):
    return {"protocol": 1, "name": "example", "profiles": [], "operations": list(OPERATIONS)}


OPERATIONS = {"event-id": event_id, "job-hash": job_hash}

for line in sys.stdin:
    request = json.loads(line)
    operation = hello if request["op"] == "hello" else OPERATIONS[request["op"]]
    print(json.dumps({"id": request["id"], "output": operation(**request["input"])}), flush=True)
