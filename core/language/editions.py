"""Which files have been replaced by a later edition, going by their names and by what they say of themselves."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import PurePosixPath, PureWindowsPath

from core.language.quantities import CalendarPart, periods
from core.language.terms import terms, words

Version = tuple[int, ...]  # Empty where there is none.

RETIRED = frozenset("old archive archived superseded obsolete deprecated rescinded bak backup previous retired".split())  # noqa: SIM905
EDITION_WORD = re.compile(rf"{'|'.join(RETIRED)}|v\d+|rev\d*|version|final|draft|new|copy|latest|current|of|\d[\d.]*")
VERSION = re.compile(
    r"(?<![a-z])(?:(?:v|ver|version|rev|revision|issue|edition)[ ._-]?(?P<number>\d{1,4}(?:\.\d{1,4})*)"
    r"|(?:rev|revision|issue)[ ._-](?P<letter>[a-z])(?![a-z]))",
    re.IGNORECASE,
)
PLACEHOLDER = re.compile(r"\{[^}]*\}|<[^>]*>|%\w|\$\w+|\*|(?<![a-z])(?:yyyy|yy|mm|dd)+(?![a-z])", re.IGNORECASE)
REPLACES = re.compile(r"\b(?:this|these|it)\b.{0,60}?\b(?:super[sc]edes?|replaces?)\b(.+)", re.IGNORECASE | re.DOTALL)
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A document may be saved in another format from one edition to the next, but it does not become a script.
SORTS = {
    **dict.fromkeys([".docx", ".doc", ".odt", ".rtf", ".pdf", ".md", ".txt"], "document"),
    **dict.fromkeys(WORKBOOKS, "workbook"),
}


@lru_cache(maxsize=10_000)
def family(name: str) -> str:
    """A name without its folder, extension, dates and version marks: what the editions of one file share."""
    stem = VERSION.sub(" ", PLACEHOLDER.sub(" ", PureWindowsPath(name).stem)).replace("_", " ")
    for period in reversed(periods(stem)):
        stem = f"{stem[: period.start]} {stem[period.end :]}"
    return " ".join(word for word in words(stem) if not EDITION_WORD.fullmatch(word))


@dataclass(frozen=True)
class Edition:
    path: str
    family: str
    sort: str
    number: Version
    periods: tuple[CalendarPart, ...]
    is_retired: bool
    is_draft: bool

    @staticmethod
    @lru_cache(maxsize=10_000)
    def of(path: str, title: str = "", *, says_it_is_retired: bool = False) -> "Edition":
        name = PurePosixPath(path)
        stem = name.stem.replace("_", " ")
        return Edition(
            path,
            family(path),
            SORTS.get(name.suffix.lower(), name.suffix.lower()),
            version_of(stem) or version_of(title),
            tuple(found.when for found in periods(stem) if found.when),
            says_it_is_retired or not RETIRED.isdisjoint(words(path)),
            "draft" in words(stem),
        )

    @property
    def dated(self) -> date | None:
        return max(filter(None, (period.last_day() for period in self.periods)), default=None)

    @property
    def recency(self) -> tuple[object, ...]:
        return (not self.is_retired, self.dated or date.min, not self.is_draft, self.number)

    def follows(self, other: "Edition") -> bool:
        """Another year's file is no earlier edition, unless it is marked as one."""
        if self.is_retired or other.is_retired:
            return not self.is_retired
        if self.periods != other.periods:
            return False
        if self.is_draft != other.is_draft:
            return other.is_draft and self.number >= other.number
        beside = PurePosixPath(self.path).parent == PurePosixPath(other.path).parent
        return beside and self.number > other.number

    def is_named_in(self, notice: str, newer: "Edition") -> bool:
        """`notice` is what follows "this supersedes" in the newer file."""
        title, held = set(terms(self.family)), set(terms(notice))
        if (number := version_of(notice)) and self.number:
            return number == self.number and (self.family == newer.family or title <= held)
        if PurePosixPath(self.path).name.lower() in notice.lower():
            return True
        if self.family != newer.family:
            return len(title) > 1 and title <= held
        is_earlier = bool(self.dated and newer.dated and self.dated < newer.dated)
        names_its_time = any(period.when in self.periods for period in periods(notice))
        return is_earlier and bool(title & held or names_its_time)


def replaced_files(editions: Iterable[Edition], said: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each outdated path with the path that replaces it. `said` has sentences, each after its file's path."""
    by_path = {edition.path: edition for edition in editions}
    replaced = _by_name(by_path)
    for path, sentence in said:
        if path in by_path and (notice := REPLACES.search(sentence)):
            named = (older for older in by_path.values() if older.is_named_in(notice[1], by_path[path]))
            replaced |= {older.path: path for older in named if older.path != path}
    return replaced


def _by_name(editions: Mapping[str, Edition]) -> dict[str, str]:
    families: dict[tuple[str, str], list[Edition]] = defaultdict(list)
    for edition in editions.values():
        families[edition.family, edition.sort].append(edition)
    replaced = {}
    for members in families.values():
        latest_first = sorted(members, key=lambda edition: edition.recency, reverse=True)
        for older in members:
            if newer := next((each for each in latest_first if each.follows(older)), None):
                replaced[older.path] = newer.path
    return replaced


def version_numbers(text: str) -> list[Version]:
    """Every version that the text names, in a form that sorts: 1.9 is before 1.10, and 2.0 is 2."""
    return [
        tuple(map(int, re.sub(r"(\.0+)+$", "", number).split("."))) if number else (ord(letter.lower()),)
        for number, letter in VERSION.findall(text)
    ]


def version_of(text: str) -> Version:
    return next(iter(version_numbers(text)), ())
