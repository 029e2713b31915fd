# Written by `make generate` from schemas/. Do not edit.
"""The states of a job."""

from typing import Literal

State = Literal[
    "orphan",
    "open",
    "expired",
    "awarded",
    "overdue",
    "failed",
    "delivered",
    "rejected",
    "accepted",
    "settled",
]

Fact = Literal["offer", "choice", "delivery", "reject", "accept", "receipt", "failure", "deadline"]

START: State = "orphan"

# Each row is a state, a fact, and the state to which that fact leads.
TRANSITIONS: tuple[tuple[State, Fact, State], ...] = (
    ("orphan", "offer", "open"),
    ("open", "choice", "awarded"),
    ("open", "delivery", "delivered"),
    ("open", "receipt", "settled"),
    ("open", "deadline", "expired"),
    ("awarded", "delivery", "delivered"),
    ("awarded", "reject", "rejected"),
    ("awarded", "accept", "accepted"),
    ("awarded", "receipt", "settled"),
    ("awarded", "failure", "failed"),
    ("awarded", "deadline", "overdue"),
    ("delivered", "reject", "rejected"),
    ("delivered", "accept", "accepted"),
    ("delivered", "receipt", "settled"),
    ("rejected", "receipt", "settled"),
    ("accepted", "receipt", "settled"),
)
