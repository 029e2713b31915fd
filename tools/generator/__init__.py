"""Writes `generated/` from `schemas/`. Run it with `make generate`."""
