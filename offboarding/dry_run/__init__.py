"""The dry run: a successor's questions about each duty, put to Ask before the successor has to."""
