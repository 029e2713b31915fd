# Written by `make generate` from schemas/. Do not edit.
"""Shortcuts past the decoders of each profile."""
