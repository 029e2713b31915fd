"""Finds a buyer's offers that share a `job` tag, which no single job can show (JOB-16)."""

from mobee_wire import PrivateOffer

from .._findings import Finding, finding
from .._trade.job import AnyOffer


def _key(buyer: str, job_tag: str) -> bytes:
    return bytes.fromhex(buyer + job_tag)


class JobTags:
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
        return self._offers.get(_key(buyer, job_tag), [])

    def findings(self, offer: AnyOffer) -> list[Finding]:
        """Only a private job's tag names a repository, so among public jobs it is a warning."""
        if offer.job is None or (count := len(self.offers(offer.author, offer.job))) < 2:
            return []
        private = _key(offer.author, offer.job) in self._private
        reused = finding(
            "job.reused",
            f"The buyer gave several offers the job tag {offer.job}",
            expected="1 offer",
            actual=f"{count:,}",
            severity="error" if private else "warning",
        )
        return [reused]
