# Written by `make generate` from schemas/. Do not edit.
"""One module of codecs for each profile."""
