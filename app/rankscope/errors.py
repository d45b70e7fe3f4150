"""The failures that users are meant to read."""


class InputError(Exception):
    """Input that cannot be used. The message is one line that names the file, the place and the cause."""


class Cancelled(Exception):
    """Long work stopped because the user asked."""
