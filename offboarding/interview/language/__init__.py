"""Rules about how people put things. Plain functions on text, used by every engine."""
