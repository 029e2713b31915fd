"""Benchmarks. `make bench` prints a table for each part.

A part is a module with `figures(corpus, large, rounds)`, which yields the rows of its table.
`corpus` and `large` are files of signed events, and the second has ten times as many.
"""
