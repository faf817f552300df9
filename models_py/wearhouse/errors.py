"""The one exception that is the user's to fix."""


class WearhouseError(Exception):
    """A fault in settings or data. Its message says where, and what to do."""
