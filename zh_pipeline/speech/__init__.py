"""Timed transcripts, recordings, the recogniser and prosody."""
