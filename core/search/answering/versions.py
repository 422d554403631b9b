"""Files that are still in the workspace although a newer one has taken their place."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from core.access import Member, visible_documents, visible_passages
from core.search.fulltext import holders
from core.search.words import sentences, stem, terms

MOST_NOTICES = 200

_VERSION = re.compile(r"(?<![a-z])(?:v|ver|version|rev|revision|issue|edition)[ ._-]?(\d{1,4}(?:\.\d{1,4})*)")
_RETIRED = re.compile(r"(?<![a-z])(?:old|archived?|superseded|obsolete|previous|backup|bak|draft)(?![a-z])")
_REPLACES = re.compile(r"\b(?:this|these|it)\b.{0,60}?\b(?:super[sc]edes?|replaces?)\b(.+)", re.IGNORECASE | re.DOTALL)
_ABOUT_THE_PAST = re.compile(
    r"\b(?:used to|previous(?:ly)?|formerly|originally|old (?:version|policy|procedure)|(?:version |v)\d+)\b", re.I
)


@dataclass(frozen=True)
class _Edition:
    path: str
    title: frozenset[str]
    number: tuple[int, ...]
    retired: bool

    @classmethod
    def of(cls, path: str) -> "_Edition":
        name = PurePosixPath(path).stem.lower()
        title = frozenset(terms(_RETIRED.sub(" ", _VERSION.sub(" ", name))))
        return cls(path, title, _number(name), bool(_RETIRED.search(path.lower())))

    def follows(self, other: "_Edition") -> bool:
        if self.retired != other.retired:
            return other.retired
        beside = PurePosixPath(self.path).parent == PurePosixPath(other.path).parent
        return beside and bool(other.number) and self.number > other.number


def asks_about_the_past(question: str) -> bool:
    return bool(_ABOUT_THE_PAST.search(question))


def superseded_files(member: Member) -> dict[str, str]:
    """Each outdated path with the path that replaces it, going by their names and by what the newer one says."""
    editions = {path: _Edition.of(path) for path in visible_documents(member).values_list("path", flat=True)}
    families: dict[tuple[frozenset[str], str], list[_Edition]] = defaultdict(list)
    for edition in editions.values():
        families[edition.title, PurePosixPath(edition.path).suffix].append(edition)
    replaced = {
        older.path: newer.path
        for family in families.values()
        for newer in sorted(family, key=lambda edition: edition.number)
        for older in family
        if newer.follows(older)
    }
    for path, named in _notices(member):
        for older in editions.values():
            if path in editions and older.path != path and _is_named(older, named, editions[path]):
                replaced[older.path] = path
    return replaced


def _notices(member: Member) -> list[tuple[str, str]]:
    """Each file that says "this supersedes…", with the words that follow."""
    verbs = ("supersedes", "supercedes", "replaces")
    ids = np.concatenate([holders(member.workspace.pk, stem(verb))[:MOST_NOTICES] for verb in verbs])
    passages = visible_passages(member).filter(pk__in=ids.tolist(), bulk=False).values_list("file", "text")
    found = ((file, _REPLACES.search(sentence)) for file, text in passages for sentence in sentences(text))
    return [(file, match[1].lower()) for file, match in found if match]


def _is_named(older: _Edition, named: str, newer: _Edition) -> bool:
    number, held = _number(named), set(terms(named))
    if number and older.number:
        return number == older.number and (older.title == newer.title or older.title <= held)
    if PurePosixPath(older.path).name.lower() in named:
        return True
    return len(older.title) > 1 and older.title != newer.title and older.title <= held


def _number(text: str) -> tuple[int, ...]:
    match = _VERSION.search(text)
    return tuple(map(int, match[1].split("."))) if match else ()
