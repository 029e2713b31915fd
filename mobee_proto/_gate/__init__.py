"""The gate: registries against a profile, schemas against a git ref, and messages told apart."""
