"""The sentinel and the checks attestation."""

from .cases import MAXPLAYER_1, MOBEE_0, CaseDraft, Cases, sample_trade

_MARKER = "maxplayer-execution-sentinel/v1"
_EARLIER_MARKER = "mobee-execution-sentinel/v1"
_PATHS = {MOBEE_0: "MOBEE_EXECUTION_SENTINEL", MAXPLAYER_1: "MAXPLAYER_EXECUTION_SENTINEL"}


def _sentinels_written(profile: str) -> Cases:
    job_hash = sample_trade(profile).job_hash
    for name, mode, files, size in (
        ("from-scratch", "from-scratch", "1", "3"),
        ("contribution", "contribution", "1200", "5000000000"),
        ("empty-tree", "from-scratch", "0", "0"),
    ):
        given = {"profile": profile, "job_hash": job_hash, "mode": mode}
        text = f"{_MARKER} job-hash={job_hash}\nmode: {mode}\nfiles: {files}\nbytes: {size}\n"
        yield CaseDraft(
            f"delivery/sentinel-write/{profile}/{name}",
            f"The sentinel of {files} files and {size} bytes, in the mode {mode}.",
            "DEL-1",
            "sentinel-write",
            given | {"files": files, "bytes": size},
            {"path": _PATHS[profile], "text": text},
            [profile],
        )


def _sentinels_checked(profile: str) -> Cases:
    trade = sample_trade(profile)
    offer_id = trade.offer.id
    job_hash = trade.job_hash
    line = f"{_MARKER} job-hash={job_hash}"
    rest = "\nmode: from-scratch\nfiles: 1\nbytes: 3\n"
    for name, title, text, fits in (
        ("whole", "A whole sentinel.", line + rest, True),
        ("first-line", "The other lines are not checked.", line, True),
        ("embedded", "The line may stand anywhere.", f"h\xe9llo\r\n# {line} and more", True),
        (
            "split-by-id",
            "The offer's id is deleted first.",
            line.replace(" ", f"{offer_id} {offer_id}"),
            True,
        ),
        (
            "earlier-marker",
            "Only mobee-0 lists the earlier marker.",
            f"{_EARLIER_MARKER} job-hash={job_hash}{rest}",
            profile == MOBEE_0,
        ),
        (
            "other-job",
            "Another job's sentinel.",
            line.replace(job_hash, trade.but(amount=22).job_hash) + rest,
            False,
        ),
        (
            "offer-id",
            "The offer's id in place of the job hash.",
            line.replace(job_hash, offer_id) + rest,
            False,
        ),
        ("no-marker", "The job hash with no marker.", f"job-hash={job_hash}{rest}", False),
        ("other-version", "An unknown marker.", line.replace("/v1", "/v2") + rest, False),
        (
            "upper-case",
            "A job hash in upper case.",
            line.replace(job_hash, job_hash.upper()) + rest,
            False,
        ),
        ("two-lines", "Marker and job hash on two lines.", line.replace(" ", "\n") + rest, False),
        ("empty", "An empty file.", "", False),
    ):
        given = {"profile": profile, "offer_id": offer_id, "job_hash": job_hash, "text": text}
        path = f"delivery/sentinel-check/{profile}/{name}"
        yield CaseDraft(path, title, "DEL-2", "sentinel-check", given, {"fits": fits}, [profile])


def _attestations() -> Cases:
    job_hash = sample_trade(MAXPLAYER_1).job_hash
    tree = "22" * 20
    declared = "11" * 32
    for name, kind, ref, net, checks, lines in (
        (
            "one-check",
            "nix-flake",
            f"sha256:{'ab' * 32}",
            "denied",
            [["make", "test"]],
            ['["make","test"]'],
        ),
        (
            "several-checks",
            "container-image",
            f"rust@sha256:{'cd' * 32}",
            "open",
            [["cargo", "fmt"], ["sh", "-c", 'echo "h\xe9" > a/b\n']],
            ['["cargo","fmt"]', '["sh","-c","echo \\"h\xe9\\" > a/b\\n"]'],
        ),
    ):
        given = {
            "profile": MAXPLAYER_1,
            "job_hash": job_hash,
            "raw_tree": tree,
            "declaration": declared,
        }
        text = f"maxplayer-checks-attestation/v1 job-hash={job_hash}\nraw-tree: {tree}\n"
        text += f"declaration: {declared}\nenv-kind: {kind}\nenv-ref: {ref}\nnet: {net}\n"
        text += "".join(f"check[{index}]: {argv} exit=0\n" for index, argv in enumerate(lines))
        yield CaseDraft(
            f"delivery/attestation/{name}",
            f"An attestation in a {kind}, with the network {net}.",
            "DEL-3",
            "attestation-write",
            given | {"env_kind": kind, "env_ref": ref, "net": net, "checks": checks},
            {"path": "MAXPLAYER_CHECKS_ATTESTATION", "text": f"{text}verdict: pass\n"},
            [MAXPLAYER_1],
        )


def cases() -> Cases:
    for profile in _PATHS:
        yield from _sentinels_written(profile)
        yield from _sentinels_checked(profile)
    yield from _attestations()
