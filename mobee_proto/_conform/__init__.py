"""The conformance suite: its vectors, its runner, and this package as an adapter."""

# The version of the adapter protocol, which the runner and the adapter both speak.
PROTOCOL = 1
