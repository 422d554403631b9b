"""Answering from tables: how a question may be read as a query, which reading is likeliest, and its working."""
