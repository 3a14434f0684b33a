"""Subtitles and recognisers' transcripts."""
