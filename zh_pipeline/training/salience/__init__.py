"""Workflows that build, train and compare the summarization methods."""
