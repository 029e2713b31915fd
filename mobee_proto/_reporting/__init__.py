"""Findings as text, JSON Lines, JUnit, SARIF and GitHub annotations."""
