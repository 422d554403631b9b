"""Judgement from the encoders and from rules, with no language model."""
