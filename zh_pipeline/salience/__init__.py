"""Sentence salience, extractive summaries and keywords."""
