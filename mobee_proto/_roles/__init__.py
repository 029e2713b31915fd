"""What the buyer and the seller share."""
