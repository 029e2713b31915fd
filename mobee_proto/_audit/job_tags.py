"""Finds a buyer's offers that share a `job` tag, which no single job can show (JOB-16)."""

from mobee_wire import PrivateOffer

from .._findings import Finding, finding
from .._trade.job import AnyOffer


def _key(buyer: str, job_tag: str) -> bytes:
    # One is kept for every offer, and bytes take half the memory of hex.
    return bytes.fromhex(buyer + job_tag)


class JobTags:
    """The offers that each buyer has made under each job tag."""

    def __init__(self) -> None:
        self._offers: dict[bytes, list[str]] = {}
        self._private: set[bytes] = set()

    def add(self, offer: AnyOffer) -> None:
        if offer.job is None:
            return
        key = _key(offer.author, offer.job)
        self._offers.setdefault(key, []).append(offer.id)
        if isinstance(offer, PrivateOffer):
            self._private.add(key)

    def offers(self, buyer: str, job_tag: str) -> list[str]:
        """The ids of the buyer's offers that have this job tag."""
        return self._offers.get(_key(buyer, job_tag), [])

    def findings(self, offer: AnyOffer) -> list[Finding]:
        """The finding that this offer's job tag is reused, if it is."""
        if offer.job is None:
            return []
        key = _key(offer.author, offer.job)
        count = len(self._offers.get(key, ()))
        if count < 2:
            return []
        # Only a private job's tag names a repository, so among public jobs this is a warning.
        private = key in self._private
        reused = finding(
            "job.reused",
            f"The buyer gave several offers the job tag {offer.job}",
            expected="1 offer",
            actual=f"{count:,}",
            severity="error" if private else "warning",
        )
        return [reused]
