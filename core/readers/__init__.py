"""Readers: plain functions from the bytes of a file to its structure, and the passages that derive from it."""

from core.readers.archives import is_litter
from core.readers.isolation import read_isolated
from core.readers.locators import covers
from core.readers.passages import passages_of
from core.readers.reading import bytes_to_read, read
from core.readers.storage import dump, load
from core.readers.walking import read_files

__all__ = ["bytes_to_read", "covers", "dump", "is_litter", "load", "passages_of", "read", "read_files", "read_isolated"]
