"""Readers of files that are runs of paragraphs."""
