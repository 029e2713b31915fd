import bz2
import gzip
import json
import os
import select
import signal
import socket
import subprocess
import urllib.request

import pytest

from tests.support import COMMAND, PATIENCE, check_output, lines, rows, run
from tools import openapi
from tools.outputs import stale
from tools.trades import Trade

T = Trade()


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    check_output("problem", response.json())
    assert response.json()["status"] == response.status_code
    return response.status_code


def connect(url, head):
    host, port = url.removeprefix("http://").split(":")
    connection = socket.create_connection((host, int(port)), PATIENCE)
    connection.sendall(f"{head}\r\nHost: test\r\n\r\n".encode())
    return connection


def test_it_listens_on_loopback_and_names_a_port_in_use(url):
    assert url.startswith("http://127.0.0.1:")
    done = run("serve", "--port", url.rpartition(":")[2])
    assert (done.returncode, "in use" in done.stderr) == (2, True)


@pytest.mark.parametrize("size", [0, 20_000, 500_000])
@pytest.mark.parametrize("options", [{}, {"strict": "true"}, {"profile": "mobee-0-legacy"}])
def test_validate_gives_the_commands_row(client, options, size):
    body = T.award.but(content="x" * size).plus(["x"]).json()
    flags = ["--strict" if k == "strict" else f"--profile={v}" for k, v in options.items()]
    [expected] = rows(run("validate", "--format", "jsonl", *flags, stdin=body).stdout)
    response = client.post("/v1/validate", content=body, params=options)
    assert (response.status_code, response.json()) == (200, expected)


@pytest.mark.parametrize(
    ("body", "rule"),
    [(b'"\\ud800"', "event.json"), (b"[]", "event.shape"), (b"[" * 99999, "event.too-large")],
    ids=["surrogate", "array", "deep"],
)
def test_what_is_no_event_is_still_a_verdict(client, body, rule):
    row = client.post("/v1/validate", content=body).raise_for_status().json()
    assert (row["valid"], row["findings"][0]["rule"]) == (False, rule)


@pytest.mark.parametrize("copies", [1, 100])
def test_audit_gives_the_commands_report(client, copies):
    drafts = [*T.healthy()[:3], T.award.later(1)] * copies
    options = {"now": T.start, "profile": "mobee-0"}
    flags = [f"--{key}={value}" for key, value in options.items()]
    expected = json.loads(run("audit", "--format", "json", *flags, stdin=lines(drafts)).stdout)
    assert expected["jobs"][0]["state"] == "awarded"
    for body in (lines(drafts), json.dumps([each.signed() for each in drafts])):
        assert client.post("/v1/audit", content=body, params=options).json() == expected


@pytest.mark.parametrize(
    ("request_", "body", "status"),
    [
        ("POST /v1/validate", b"", 400),
        ("POST /v1/validate", b"\xff{", 400),
        ("POST /v1/audit", b"junk\njunk", 400),
        ("POST /v1/validate?profile=nope", b"{}", 400),
        ("POST /v1/validate?strict=maybe", b"{}", 400),
        ("POST /v1/validate?strcit=true", b"{}", 400),
        ("POST /v1/validate?strict=true&strict=false", b"{}", 400),
        ("POST /v1/validate", b" " * (2**20 + 1), 413),
        ("POST /v1/audit?now=-1", b"[]", 400),
        ("POST /v1/audit?now=" + "9" * 19, b"[]", 400),
        ("POST /v1/audit", gzip.compress(b"[]"), 415),
        ("POST /v1/audit", bz2.compress(b"[]"), 415),
        ("POST /v1/audit", b"PK\x03\x04", 415),
        ("POST /v1/audit", b"{}\n" * 100_001, 413),
        ("GET /v1/validate", b"", 405),
        ("GET /v1/rules/nope", b"", 404),
        ("GET /v1/profiles/nope", b"", 404),
        ("GET /v1/schemas/mobee-0/reject", b"", 404),
        ("GET /v1/schemas/..%2F..%2Fpyproject.toml/x", b"", 404),
        ("GET /nope", b"", 404),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_are_problems(client, request_, body, status):
    assert problem(client.request(*request_.split(), content=body)) == status


def test_a_wrong_route_or_method_is_told_the_right_one(client):
    assert "/v1/audit" in client.post("/v1/validate", content=lines(T.healthy())).json()["detail"]
    assert "/v1/audit" not in client.post("/v1/validate", content="junk").json()["detail"]
    assert "takes POST" in client.get("/v1/validate").json()["detail"]


@pytest.mark.parametrize("path", ["/v1/validate", "/v1/audit", "/"])
def test_a_long_body_is_refused_before_it_is_sent(url, path):
    with connect(url, f"POST {path} HTTP/1.1\r\nContent-Length: {10**10}") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_endless_body_is_refused_at_the_limit(url):
    with connect(url, "POST /v1/validate HTTP/1.1\r\nTransfer-Encoding: chunked") as connection:
        connection.sendall((b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 17)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_client_that_leaves_does_no_harm(url, client):
    connect(url, "POST /v1/audit HTTP/1.1\r\nContent-Length: 9").close()
    assert client.get("/v1/rules").status_code == 200


def test_other_requests_are_answered_during_a_long_audit(url, client):
    body = lines(T.healthy()).encode() * 5000
    with connect(url, f"POST /v1/audit HTTP/1.1\r\nContent-Length: {len(body)}") as audit:
        audit.sendall(body)
        answered = 0
        while not select.select([audit], [], [], 0)[0]:
            answered += client.post("/v1/validate", content=T.offer.json()).json()["valid"]
        assert audit.recv(100).startswith(b"HTTP/1.1 200")
    # A blocked service would get to a few while the body is still being read.
    assert answered > 50


def test_lookups(client):
    for path, key, name in (("profiles", "name", "profile"), ("rules", "id", "rule")):
        for each in client.get(f"/v1/{path}").json():
            check_output(name, each)
            assert client.get(f"/v1/{path}/{each[key]}").json() == each
    assert client.get("/v1/profiles/mobee-0").json()["kinds"]["accept"] == 3406
    assert client.get("/v1/rules/award.duplicate").json()["severity"] == "error"
    links = {(e["profile"], e["message"]): e["href"] for e in client.get("/v1/schemas").json()}
    assert all(client.get(href).json()["title"] == " ".join(key) for key, href in links.items())
    printed = json.loads(run("schema", "mobee-0", "award").stdout)
    assert client.get(links["mobee-0", "award"]).json() == printed


def test_the_served_document_is_the_committed_one(client):
    assert stale(openapi.FOLDER, openapi.files()) == []
    assert client.get("/openapi.json").json() == json.loads(openapi.files()["openapi.json"])


def test_a_client_that_asks_to_close_still_hears_the_413(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="413"):
        opener.open(f"{url}/v1/validate", b" " * (12 << 20))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_stopping_during_an_audit_leaves_nothing_behind(number):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    body = lines(T.healthy()).encode() * 6000
    head = f"POST /v1/audit HTTP/1.1\r\nContent-Length: {len(body)}"
    with subprocess.Popen(
        [*COMMAND, "serve", "--port=0"], start_new_session=True, **pipes
    ) as server:
        with connect(server.stdout.readline().split()[-1], head) as audit:
            audit.sendall(body)
            children = ["pgrep", "-P", str(server.pid)]
            while subprocess.run(children, capture_output=True).returncode and not server.poll():
                pass
            (os.killpg if number == signal.SIGINT else os.kill)(server.pid, number)
            assert audit.recv(100)[:12] in (b"HTTP/1.1 503", b"HTTP/1.1 200")
        assert "Traceback" not in server.communicate(timeout=PATIENCE)[1]
    with pytest.raises(ProcessLookupError):
        os.killpg(server.pid, 0)
