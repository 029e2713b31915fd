"""This package as an adapter. It only calls the product."""
