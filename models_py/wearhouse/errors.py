"""The one exception that is the user's to fix."""

FILES_REJECTED = 3
"""The exit code of a run that published, but without some new files."""


class WearhouseError(Exception):
    """A fault in settings or data. Its message says where, and what to do."""

    exit_code = 1


class BusyError(WearhouseError):
    """Another run holds the workspace."""

    exit_code = 4
