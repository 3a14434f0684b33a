"""Align Chinese with its translation: beads, word links and glossaries."""
