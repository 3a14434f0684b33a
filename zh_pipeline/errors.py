"""Errors that a user can put right."""


class InputError(ValueError):
    """A file, option or text cannot be used. The CLI prints the message as one line."""
