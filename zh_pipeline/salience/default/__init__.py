"""The learned default ranker, which works from characters alone."""
