"""The one exception that users are meant to read."""


class HardshotError(Exception):
    """A fault that the user can mend. The message names the cause and the mend."""
