"""Failures that are the user's to read. Any other exception is a bug."""


class CatchUpError(Exception):
    """Something could not be done. The message names the cause and, where there is one, the fix."""


class BadInput(CatchUpError):
    """An argument, a form field or a file that the user wrote cannot be used."""
