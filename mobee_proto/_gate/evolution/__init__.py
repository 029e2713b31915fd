"""Compares two states of the schemas, and shows what tells messages apart."""
