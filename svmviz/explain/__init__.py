"""Mathematics and words that more than one lesson or export needs."""
