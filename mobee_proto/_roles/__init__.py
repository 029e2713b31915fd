"""The reference buyer and seller, and what they share: a home, an outbox and a wallet."""
