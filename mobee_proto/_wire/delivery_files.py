"""The files that a seller puts at the root of a delivery."""

from collections.abc import Sequence

from mobee_wire._tables import File

from .envelope import compact
from .profiles import get_profile

ANSWER_FILE = "answer.txt"  # What an answer is called once it is a file.


def layout(profile: str | None, name: str) -> File:
    """The path and the lines of a profile's file. Raises `ValueError` if it has no such file."""
    manifest = get_profile(profile)
    if name not in manifest.files:
        raise ValueError(f"{manifest.name} has no {name} file")
    return manifest.files[name]


def sentinel(profile: str | None, job_hash: str, mode: str, files: int, size: int) -> bytes:
    """The file that ties a delivered commit to its job (DEL-1)."""
    file = layout(profile, "sentinel")
    terms = {"marker": file.marker, "job_hash": job_hash, "mode": mode, "files": files}
    return "".join(f"{line.format(**terms, bytes=size)}\n" for line in file.lines).encode()


def sentinel_fits(profile: str | None, blob: bytes, offer_id: str, job_hash: str) -> bool:
    """Whether a delivered sentinel has this job's line (DEL-2).

    The offer id is public, so nothing that is built from it may pass for the line.
    """
    file = layout(profile, "sentinel")
    try:
        text = blob.decode().replace(offer_id, "")
    except UnicodeDecodeError:
        return False
    line = file.lines[0]
    markers = (file.marker, *file.earlier_markers)
    return any(line.format(marker=marker, job_hash=job_hash) in text for marker in markers)


def attestation(profile: str | None, checks: Sequence[Sequence[str]], **terms: str) -> bytes:
    """The file in which a seller attests that these checks passed (DEL-3)."""
    file = layout(profile, "attestation")
    if not checks or not all(argv and not isinstance(argv, str) for argv in checks):
        raise ValueError("an attestation has one check or more, and each is a list of arguments")
    lines = []
    for line in file.lines:
        if line in file.repeated:
            for index, argv in enumerate(checks):
                argv_json = compact(list(argv)).decode()
                lines.append(line.format(**terms, marker=file.marker, index=index, argv=argv_json))
        else:
            lines.append(line.format(**terms, marker=file.marker))
    return "".join(f"{line}\n" for line in lines).encode()
