"""A whole market on loopback."""
