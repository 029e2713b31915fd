"""The files that a seller puts at the root of a delivery."""

from collections.abc import Sequence

from mobee_wire._tables import File

from .envelope import compact
from .profiles import get_profile


def layout(profile: str | None, name: str) -> File:
    found = get_profile(profile)
    if name not in found.files:
        raise ValueError(f"{found.name} has no {name} file")
    return found.files[name]


def sentinel(profile: str | None, job_hash: str, mode: str, files: int, size: int) -> bytes:
    file = layout(profile, "sentinel")
    terms = {"marker": file.marker, "job_hash": job_hash, "mode": mode, "files": files}
    return "".join(f"{line.format(**terms, bytes=size)}\n" for line in file.lines).encode()


def sentinel_fits(profile: str | None, blob: bytes, offer_id: str, job_hash: str) -> bool:
    """A buyer's check. The offer id is public, so nothing built from it may pass for the line."""
    file = layout(profile, "sentinel")
    try:
        text = blob.decode().replace(offer_id, "")
    except UnicodeDecodeError:
        return False
    markers = (file.marker, *file.earlier_markers)
    return any(file.lines[0].format(marker=each, job_hash=job_hash) in text for each in markers)


def attestation(profile: str | None, checks: Sequence[Sequence[str]], **terms: str) -> bytes:
    """The line that has an index is written once for each check."""
    file, lines = layout(profile, "attestation"), []
    if not checks or not all(argv and not isinstance(argv, str) for argv in checks):
        raise ValueError("an attestation has one check or more, and each is a list of arguments")
    for line in file.lines:
        for index, argv in enumerate(checks if line in file.repeated else [()]):
            argv_json = compact(list(argv)).decode()
            lines.append(line.format(**terms, marker=file.marker, index=index, argv=argv_json))
    return "".join(f"{line}\n" for line in lines).encode()
