"""A small Cashu wallet."""
