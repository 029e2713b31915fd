"""The code that talks to a relay, to git and to a mint."""
