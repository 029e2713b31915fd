"""Puts the vectors to an adapter, and reports on its answers.

Each module uses the one before it: `process` moves lines to and from the adapter, `session` makes
requests and answers of them, `run` asks each case, and `report` and `text` give the results.
"""
