"""The conformance suite: its vectors, its runner, and this package as an adapter."""
