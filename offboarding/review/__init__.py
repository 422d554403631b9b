"""From a draft to what a successor reads: edits, comments, verdicts, publication, and the package's pages."""
