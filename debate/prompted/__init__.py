"""Judgement from a language model, checked by code."""
