# Written by `make generate` from schemas/. Do not edit.
"""The message classes of the mobee wire. `mobee_proto` decodes and signs them."""

from ._messages import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Contribution,
    Dleq,
    Execution,
    Feedback,
    GitTarget,
    HarnessModel,
    Heartbeat,
    Offer,
    Payment,
    Proof,
    Receipt,
    Reject,
    Result,
)
from ._runtime import Event, Message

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
    "GitTarget",
    "HarnessModel",
    "Heartbeat",
    "Message",
    "Offer",
    "Payment",
    "Proof",
    "Receipt",
    "Reject",
    "Result",
]
