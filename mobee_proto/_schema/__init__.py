"""Reads the schemas into a model. It needs no generated code, so the generator can use it."""
