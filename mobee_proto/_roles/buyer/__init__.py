"""The reference buyer.

To follow an award or a payment, read `steps.py`, which decides each step and does no I/O. `run.py`
has the loop that carries the steps out, and `store.py` has the buyer's SQL.
"""
