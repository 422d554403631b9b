class Problem(Exception):  # noqa: N818
    """Something that a person can understand and act on. Its message is shown to them as it is."""
