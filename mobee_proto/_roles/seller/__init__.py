"""The reference seller.

`steps.py` decides, and does no I/O. `run.py` has the loop, and `store.py` has the seller's SQL.

| Each turn of the loop | In |
|---|---|
| checks the mints and the remote | `services.py` |
| follows the open jobs | `jobs.py`, `reading.py` |
| runs one and delivers it | `fulfilment.py`, `work.py`, `results.py` |
| claims or declines offers | `claiming.py`, `feed.py`, `tasks.py` |
| sends its events, and sends again those that the relay has lost | `sending.py` |
| redeems payments | `income.py`, `feed.py` |
| says how busy it is | `heartbeats.py` |
"""
