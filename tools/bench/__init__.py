"""Benchmarks. Each figure is a ratio within one run; `make bench` prints the tables."""
