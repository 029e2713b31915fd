"""Defines the conformance vectors.

Each expected value is spelled out here, or follows from how its case is built. Nothing in this
package reads the schemas or uses mobee_proto, so the vectors are a witness against both.
"""
