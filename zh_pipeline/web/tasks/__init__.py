"""A module for each command that the API offers."""
