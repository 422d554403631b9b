"""Answering by a language model with read-only tools. Its quotes are checked and it never sets a trust label."""

from qa.ask.answering.prompted.agent import answer

__all__ = ["answer"]
