"""Readers: plain functions from the bytes of a file to its structure, and the passages that derive from it."""
