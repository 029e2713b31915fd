"""Git remotes over HTTP: git's own server, and the ways in which one is set up wrong."""

import os
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mobee_proto._localnet.relay import free_port
from tests.money.world import git

# Each fault, and what a seller says of it. A fault that may pass has None.
FAULTS = {
    "302": "redirects",
    "401": "does not allow",
    "403": "does not allow",
    "404": "no such repository",
    "dumb": "dumb HTTP",
    "sha256": "SHA-256",
    "no push": "does not allow",
    "429": None,
    "502": None,
    "closed": None,
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        server.authorisations.append(self.headers.get("Authorization"))
        path, _, query = self.path.partition("?")
        if server.status:
            self._answer(server.status, [("Location", f"/moved{self.path}")], b"")
            return
        env = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": "" if server.is_dumb else query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        done = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True)
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self._answer(int(headers.pop("Status", "200")[:3]), headers.items(), body)

    do_POST = do_GET

    def _answer(self, status, headers, body):
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def http_remote(folder, status=None, is_dumb=False, hashes="sha1", takes_pushes=True):
    """A repository with the branch `b`. While `status` is set, each request gets that instead."""
    served = folder / "served.git"
    git("init", "-q", "--bare", f"--object-format={hashes}", served)
    git("config", "http.receivepack", takes_pushes, cwd=served)
    commit = git("commit-tree", git("mktree", input="", cwd=served), "-m", "x", cwd=served)
    git("update-ref", "refs/heads/b", commit, cwd=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.folder, server.status, server.is_dumb, server.asked = folder, status, is_dumb, []
        server.authorisations = []
        server.url = f"http://127.0.0.1:{server.server_port}/served.git"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def faulty_remote(folder, fault):
    """The URL of a remote that has one of the `FAULTS`."""
    if fault == "closed":
        yield f"http://127.0.0.1:{free_port()}/served.git"
        return
    with http_remote(
        folder,
        status=int(fault) if fault.isdigit() else None,
        is_dumb=fault == "dumb",
        hashes="sha256" if fault == "sha256" else "sha1",
        takes_pushes=fault != "no push",
    ) as server:
        yield server.url
