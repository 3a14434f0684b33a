"""Parses as plain data, and a writer for each format that shows them."""
