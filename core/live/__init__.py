"""Live pages. The database is the truth: an event only says that something of its kind has changed."""

from core.live.events import TextStream, announce

__all__ = ["TextStream", "announce"]
