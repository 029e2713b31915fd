"""An adapter for job hashes that misbehaves to order: `scripted.py FAULT [WHEN] [FILE]`.

It does so on the case hash/job/separator or, if WHEN says so, on the handshake or on every case.
"""

import json
import os
import signal
import subprocess
import sys
from hashlib import sha256

fault, when, file = [*sys.argv[1:], "one", ""][:3]
HELLO = {"protocol": 1, "name": "scripted", "profiles": [], "operations": ["job-hash"]}


def say(line, end="\n"):
    os.write(1, (line + end).encode(errors="surrogateescape"))


def leave_child():
    """It shares our pipes, and holds FILE, a named pipe, open for as long as it lives."""
    with open(file, "w") as held:
        waiting = [sys.executable, "-c", "import signal; signal.pause()"]
        subprocess.Popen(waiting, pass_fds=[held.fileno()])
        held.write("started\n")


def flood(descriptor, piece):
    while True:
        os.write(descriptor, piece * 4096)


def misbehave(answer):
    line = json.dumps(answer)
    actions = {
        "none": [lambda: say(line)],
        "crash": [lambda: sys.exit("the \x1b[31mstack trace")],
        "signal": [lambda: os.kill(os.getpid(), signal.SIGKILL)],
        "hang": [signal.pause],
        "no-line-feed": [lambda: say(line, ""), signal.pause],
        "close": [lambda: os.close(1), signal.pause],
        "noise-before": [lambda: say("debug \x1b[2J<x>"), lambda: say(line)],
        "noise-after": [lambda: say(line), lambda: say("debug")],
        "noise-instead": [lambda: say("debug")],
        "twice": [lambda: say(line), lambda: say(line)],
        "not-utf-8": [lambda: say("\udcff\udcfe")],
        "deep": [lambda: say("[" * 50000)],
        "wrong-id": [lambda: say(json.dumps(answer | {"id": 9999}))],
        "flood-lines": [lambda: flood(1, b"y\n")],
        "flood-blank": [lambda: flood(1, b"\n")],
        "flood-line": [lambda: flood(1, b"y")],
        "flood-log": [lambda: flood(2, b"y\n")],
        "error": [lambda: say(json.dumps({"id": answer["id"], "error": "no \x1b[2J"}))],
        "no-output": [lambda: say(json.dumps({"id": answer["id"]}))],
        "wrong": [lambda: say(json.dumps(answer | {"output": {"hash": "<\x1b>", "reason": "so"}}))],
        "blank-and-log": [lambda: os.write(2, b"y" * 200000), lambda: say(f"\n{line}\r\n")],
        "deaf": [lambda: say(line), signal.pause],
        "child": [leave_child, lambda: say(line)],
        "child-and-crash": [leave_child, lambda: sys.exit(1)],
        "child-and-hang": [leave_child, signal.pause],
    }
    for action in actions[fault]:
        action()


for request in map(json.loads, sys.stdin):
    given, greeting = request["input"], request["op"] == "hello"
    if greeting:
        output = HELLO | json.loads(os.environ.get("HELLO", "{}"))
    else:
        text = "|".join(given.get(key, "") for key in ("offer_id", "task", "amount"))
        output = {"hash": sha256(text.encode()).hexdigest()}
    due = {"hello": greeting, "all": not greeting, "one": given.get("task") == "a|1|b"}[when]
    if due:
        misbehave({"id": request["id"], "output": output})
    else:
        say(json.dumps({"id": request["id"], "output": output}))
