"""Seeded trades under faults, on a real relay, mint and git. `make soak` runs many of them."""
