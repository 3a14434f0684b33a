"""Mine phrase pairs from comparable documents."""

THRESHOLD = 0.85
"""The least score of a reported pair, by default. Most candidates are false, so it is high."""
