"""One event on its own: its envelope, its profile, its message and its hashes."""
