"""A relay and a git host with the deployed market's rules. docs/localnet.md lists them."""
