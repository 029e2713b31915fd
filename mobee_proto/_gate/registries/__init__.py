"""Checks the constants in other people's source files against a profile.

`sources/` reads a file's declarations and works out their values. `recognise.py` decides which of
them are the market's kinds, lists, namespace and version. `registry.py` compares those with the
profile.
"""
