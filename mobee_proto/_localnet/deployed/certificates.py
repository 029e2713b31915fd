"""A certificate authority for one run, and the certificate that it gives the servers."""

from dataclasses import dataclass
from pathlib import Path

import trustme

from ..relay import HOST


@dataclass(frozen=True)
class Certificates:
    """Two PEM files: the one that clients trust, and the servers' certificate with its key."""

    authority: Path
    server: Path


def issue(folder: Path) -> Certificates:
    """The authority's own key is never written, so it can sign nothing else."""
    files = Certificates(folder / "ca.pem", folder / "server.pem")
    authority = trustme.CA(organization_name="mobee-proto localnet")
    authority.cert_pem.write_to_path(files.authority)
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(files.server)
    return files
