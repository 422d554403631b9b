"""Handing each duty, account and open item to a new owner."""
