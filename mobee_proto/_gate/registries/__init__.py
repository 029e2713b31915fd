"""Holds the constants in other people's source files to a profile."""
