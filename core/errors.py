class Problem(Exception):  # noqa: N818
    """Something that a person can understand and act on. Its message is shown to them as it is."""


class StartAgain(Problem):
    """What a job loaded as it began no longer holds. It is queued again, and nobody need be told."""
