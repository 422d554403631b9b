"""Recognises "Add a question about the spring audit to the Q&A list", and words that question."""

import re

_TABLE = r"(?:the |our |my )?(?:q ?(?:&|and) ?a|qa|questions?)(?: (?:list|table|log|queue))?"
_OPENING = r"(?:please |(?:can|could|would|will) you (?:please )?)?(?:add|put|raise|log|create)"
_FORMS = [
    re.compile(rf"{_OPENING} {form}(?:,? please)?[.!]?", re.IGNORECASE)
    for form in (
        rf"(?:an? (?:new )?question |(?:this|that) )?(?:to|in|on|into) {_TABLE}(?:\s?:| (?=about ))\s*(?P<what>.+?)",
        rf"(?:(?:an?|the) (?:new )?question:? )?(?P<what>.+?) (?:to|in|on|into) {_TABLE}\??",
        r"an? (?:new )?question(?::| (?=about |on |asking ))\s*(?P<what>.+?)",
    )
]
_QUESTION = re.compile(r"(?:who|what|when|where|why|how|which|is|are|do|does|did|can|should)\b", re.IGNORECASE)
_THE_LAST_ONE = re.compile(r"(?:it|this|that|my)(?: last)?(?: question| one)?", re.IGNORECASE)


def requested_question(message: str, previous: str = "") -> str | None:
    """The question to add, or None where the message asks for no such thing. "Add that" means the previous one."""
    match = next((match for form in _FORMS if (match := form.fullmatch(message))), None)
    if match is None:
        return None
    what = re.sub(r"^(?:about|on|regarding|asking) ", "", match["what"], flags=re.IGNORECASE).strip(" \"“”'‘’?.")
    if _THE_LAST_ONE.fullmatch(what) or not what:
        return previous or None
    if _QUESTION.match(what) or "?" in match["what"]:
        return f"{what[0].upper()}{what[1:]}?"
    return f"What do we need to know about {what}?"
