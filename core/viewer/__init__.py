"""The source viewer. It opens a citation in place: a cell in its grid, words on their page, a person's answer."""
