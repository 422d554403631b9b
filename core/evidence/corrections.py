"""A correction, by a reviewer or by the leaver, overrules the words that it corrects, wherever those are found."""

import re

from core import evidence as proofs
from core.access import Member, visible_passages
from core.evidence import Evidence
from core.language.quotes import is_quoted, squeeze, unsqueezed
from core.models import Passage

_STEP_NUMBER = re.compile(r"^\d+[.)] ")


class Corrections:
    """Those that one member may see: for a successor, the published ones."""

    def __init__(self, member: Member) -> None:
        edits = visible_passages(member).filter(
            origin__in=[Passage.Origin.REVIEW, Passage.Origin.INTERVIEW], corrects__isnull=False
        )
        self._edits = [(words, proofs.load(words.corrects or [])) for words in edits.order_by("-dated")]

    def to(self, passage: Passage) -> list[tuple[Evidence, Passage]]:
        """Each corrected quote that the passage holds, with its correction. A file's next version may hold it too."""
        return [
            (old, words)
            for words, corrected in self._edits
            for old in corrected
            if (old.passage in (passage.pk, passage.excerpt_of_id) if old.spoken else old.file == passage.file)
            and is_quoted(old.quote, passage.text)
        ]

    def overruling(self, passage: Passage, statement: str) -> Passage | None:
        """The correction that takes the place of this part of the passage."""
        for old, words in self.to(passage):
            overlaps = is_quoted(old.quote, statement) or is_quoted(statement, old.quote)
            if overlaps and not is_quoted(statement, words.text):
                return words
        return None

    def as_corrected(self, passage: Passage) -> str:
        text = passage.text
        for old, words in self.to(passage):
            quote = _STEP_NUMBER.sub("", old.quote)
            if (start := squeeze(text).find(quote)) >= 0:
                start, end = unsqueezed(text, (start, start + len(quote)))
                text = text[:start] + words.text + text[end:]
        return text

    def ahead_of(self, passages: list[Passage]) -> list[Passage]:
        """The passages, each behind its corrections."""
        return list(dict.fromkeys(each for old in passages for each in [*(new for _, new in self.to(old)), old]))
