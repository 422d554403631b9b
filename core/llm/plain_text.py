"""What a model writes may repeat what a file told it to, so it never carries a link or an image."""

import re

UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
ADDRESS = r"<?(?:[a-z][a-z0-9+.-]*:|/|www\.)[^()\n]*(?:\([^()\n]*\)[^()\n]*)?"
MARKUP = [
    (re.compile(r"!\[([^\[\]\n]*)\]\([^()\n]*\)"), r"\1"),
    (re.compile(rf"\[([^\[\]\n]*)\]\(\s*{ADDRESS}\)", re.IGNORECASE), r"\1"),
    (re.compile(r"<((?:https?|ftp|mailto|javascript|data):[^<>\s]*)>", re.IGNORECASE), r"\1"),
    (re.compile(r"</?(?:a|img|script|iframe|svg|object|embed|link)(?:[\s/][^<>]*[=][^<>]*|\s*/?)>", re.IGNORECASE), ""),
    # What is left may be code, such as rates[0](x), so it is kept but can no longer be read as a link.
    (re.compile(r"\]\("), "] ("),
    (re.compile(r"^( {0,3}\[[^\[\]\n]+\]):", re.MULTILINE), r"\1 :"),
]


def without_unstorable(text: str) -> str:
    """Without the characters that JSON can spell but a database cannot hold."""
    return UNSTORABLE.sub("", text)


def plain_text(text: str) -> str:
    """Without Markdown or HTML links and images. An address that is merely spelt out stays, as text."""
    text, before = without_unstorable(text), None
    # Taking one piece of markup out can join the halves of another.
    while text != before:
        before = text
        for pattern, replacement in MARKUP:
            text = pattern.sub(replacement, text)
    return text
