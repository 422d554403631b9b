"""How people put things. Plain functions on text."""
