"""The reference seller.

`steps.py` decides, and does no I/O. `run.py` has the loop, `store.py` has the seller's SQL,
`work.py` runs the operator's command, and `income.py` redeems payments.
"""
