"""Typed codecs and checks for the wire of the mobee market.

The names in `__all__` are public, and stable. Everything else in this package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mobee_wire import (
        Accept,
        Attachment,
        Award,
        AwardOrAccept,
        Claim,
        ContentBody,
        Contribution,
        Decision,
        Dispatch,
        Dleq,
        Event,
        Execution,
        Feedback,
        FollowUp,
        GitTarget,
        HarnessModel,
        Heartbeat,
        Lot,
        LotRevision,
        LotSide,
        LotStatus,
        LotTerms,
        Membership,
        Message,
        Offer,
        Payment,
        PrivateOffer,
        Proof,
        PublicTask,
        Receipt,
        Reject,
        Result,
        Review,
        ReviewReport,
        ReviewRequest,
        ReviewResult,
        ReviewSubject,
        SignedLot,
        Swarm,
        SwarmJob,
        TaskContribution,
        Usage,
    )

    from ._audit.auditor import audit
    from ._audit.report import JobReport, Report, Totals, TurnReport
    from ._findings import Finding, InvalidEvent
    from ._wire.content import (
        ContentEnvelope,
        pack_content,
        unpack_content,
        unwrap_content,
        wrap_content,
    )
    from ._wire.creq import PaymentRequest, SpendingCondition, Transport, decode_creq, encode_creq
    from ._wire.decoding import Verdict, decode, validate
    from ._wire.encoding import encode, sign
    from ._wire.payment import decode_payment, encode_payment
    from ._wire.preimages import (
        contribution_preimage,
        cosign,
        creq_hash,
        job_hash,
        receipt_preimage,
        verify_cosignature,
    )

__all__ = [
    "Accept",
    "Attachment",
    "Award",
    "AwardOrAccept",
    "Claim",
    "ContentBody",
    "ContentEnvelope",
    "Contribution",
    "Decision",
    "Dispatch",
    "Dleq",
    "Event",
    "Execution",
    "Feedback",
    "Finding",
    "FollowUp",
    "GitTarget",
    "HarnessModel",
    "Heartbeat",
    "InvalidEvent",
    "JobReport",
    "Lot",
    "LotRevision",
    "LotSide",
    "LotStatus",
    "LotTerms",
    "Membership",
    "Message",
    "Offer",
    "Payment",
    "PaymentRequest",
    "PrivateOffer",
    "Proof",
    "PublicTask",
    "Receipt",
    "Reject",
    "Report",
    "Result",
    "Review",
    "ReviewReport",
    "ReviewRequest",
    "ReviewResult",
    "ReviewSubject",
    "SignedLot",
    "SpendingCondition",
    "Swarm",
    "SwarmJob",
    "TaskContribution",
    "Totals",
    "Transport",
    "TurnReport",
    "Usage",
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
    "pack_content",
    "receipt_preimage",
    "sign",
    "unpack_content",
    "unwrap_content",
    "validate",
    "verify_cosignature",
    "wrap_content",
]

_HOMES = {
    "._audit.auditor": "audit",
    "._audit.report": "JobReport Report Totals TurnReport",
    "._wire.content": "ContentEnvelope pack_content unpack_content unwrap_content wrap_content",
    "._wire.creq": "PaymentRequest SpendingCondition Transport decode_creq encode_creq",
    "._findings": "Finding InvalidEvent",
    "._wire.payment": "decode_payment encode_payment",
    "._wire.preimages": (
        "contribution_preimage cosign creq_hash job_hash receipt_preimage verify_cosignature"
    ),
    "._wire.decoding": "Verdict decode validate",
    "._wire.encoding": "encode sign",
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
