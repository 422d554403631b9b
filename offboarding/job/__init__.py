"""The job map: duties, people, access and open items. Files draft it, and people correct it."""
