"""Readers of files that are grids of cells."""
