"""Puts the vectors to an adapter, and reports on its answers."""
