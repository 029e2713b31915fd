"""Typed codecs and checks for the wire of the mobee market.

The names in `__all__` are public, and stable. Everything else in this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mobee_wire import (
        Accept,
        Award,
        AwardOrAccept,
        Claim,
        Contribution,
        Dleq,
        Event,
        Execution,
        Feedback,
        GitTarget,
        HarnessModel,
        Heartbeat,
        Message,
        Offer,
        Payment,
        Proof,
        Receipt,
        Reject,
        Result,
    )

    from ._audit.auditor import audit
    from ._audit.report import JobReport, Report, Totals
    from ._wire.creq import PaymentRequest, SpendingCondition, Transport, decode_creq, encode_creq
    from ._wire.findings import Finding, InvalidEvent
    from ._wire.payment import decode_payment, encode_payment
    from ._wire.preimages import (
        contribution_preimage,
        cosign,
        creq_hash,
        job_hash,
        receipt_preimage,
        verify_cosignature,
    )
    from ._wire.reading import Verdict, decode, validate
    from ._wire.writing import encode, sign

__all__ = [
    "Accept",
    "Award",
    "AwardOrAccept",
    "Claim",
    "Contribution",
    "Dleq",
    "Event",
    "Execution",
    "Feedback",
    "Finding",
    "GitTarget",
    "HarnessModel",
    "Heartbeat",
    "InvalidEvent",
    "JobReport",
    "Message",
    "Offer",
    "Payment",
    "PaymentRequest",
    "Proof",
    "Receipt",
    "Reject",
    "Report",
    "Result",
    "SpendingCondition",
    "Totals",
    "Transport",
    "Verdict",
    "audit",
    "contribution_preimage",
    "cosign",
    "creq_hash",
    "decode",
    "decode_creq",
    "decode_payment",
    "encode",
    "encode_creq",
    "encode_payment",
    "job_hash",
    "receipt_preimage",
    "sign",
    "validate",
    "verify_cosignature",
]

_HOMES = {
    "._audit.auditor": "audit",
    "._audit.report": "JobReport Report Totals",
    "._wire.creq": "PaymentRequest SpendingCondition Transport decode_creq encode_creq",
    "._wire.findings": "Finding InvalidEvent",
    "._wire.payment": "decode_payment encode_payment",
    "._wire.preimages": (
        "contribution_preimage cosign creq_hash job_hash receipt_preimage verify_cosignature"
    ),
    "._wire.reading": "Verdict decode validate",
    "._wire.writing": "encode sign",
}

if not TYPE_CHECKING:
    # Names load on first use: the command starts faster, and the generator can import this
    # package while the generated one is missing or broken.
    def __getattr__(name: str) -> Any:
        homes = [module for module, names in _HOMES.items() if name in names.split()]
        if not homes and (name.startswith("_") or not name[0].isupper()):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module((*homes, "mobee_wire")[0], __name__), name)
        return value

    def __dir__() -> list[str]:
        return __all__
