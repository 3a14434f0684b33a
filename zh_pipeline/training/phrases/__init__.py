"""Build and evaluate the phrase miner."""
