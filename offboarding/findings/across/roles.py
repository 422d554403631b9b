"""What each file is: current work, or something that raises no question. Plain values, with no ORM."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from core.language.composing import file_name, listed
from core.language.editions import Edition, family
from core.language.terms import terms, words
from core.search.fitted import Classifier, Grams, spelt_grams
from offboarding.findings import kinds
from offboarding.findings.across.versions import superseded_files
from offboarding.findings.types import FileAudit, Finding

CURRENT, REFERENCE, OLDER, OUTPUT, PERSONAL = "current", "reference", "older", "output", "personal"
SURE_ENOUGH, WORDS_IN_COMMON = 0.75, 0.5
LONG_AGO_YEARS = 3  # Before the latest year that any path names.
YEAR = re.compile(r"(?<!\d)(?:19[89]\d|20[0-4]\d)(?!\d)")
COPY_NUMBER = re.compile(r"\((\d)\)")
BY_ITS_PATH = "Its name and folder suggest it."


def _grams(path: str) -> Grams:
    """A word counts for one thing in a file's name, and for another as the whole name of a folder."""
    name = PurePosixPath(path)
    folders = [f"{' '.join(words(part))}/" for part in name.parts[:-1]]
    return spelt_grams(path) | dict.fromkeys([*folders, name.suffix.lower()], 0.6)


PATHS = Classifier(Path(__file__).with_name("paths.npz"), _grams)


class Role(NamedTuple):
    name: str
    reason: str = ""
    newer: str = ""  # Of an older version, the file that replaces it.


def roles_by_path(paths: Sequence[str], *, by_words: bool = False) -> list[Role]:
    best = (max(odds.items(), key=lambda each: each[1]) for odds in PATHS.likelihoods(paths, by_words=by_words))
    return [
        Role(name, BY_ITS_PATH) if name != CURRENT and sure >= SURE_ENOUGH else Role(CURRENT) for name, sure in best
    ]


def roles_of(audits: list[FileAudit], paths: Sequence[str], chosen: Mapping[str, str]) -> dict[str, Role]:
    """For every path, audited or not. `chosen` holds the roles that people gave."""
    roles = dict(zip(paths, roles_by_path(_within_their_folder(paths)), strict=True))
    by_name = {file_name(path).casefold(): path for path in paths}
    at_work = [audit for audit in audits if chosen.get(audit.name, roles[audit.name].name) == CURRENT]
    for mention in (each for audit in at_work for each in audit.mentions if each.role != "names"):
        path, user = by_name.get(file_name(mention.name).casefold()), file_name(mention.quote.file)
        if path and mention.role == "reads" and roles[path].name in (REFERENCE, OLDER):
            roles[path] = Role(CURRENT, f"{user} reads it.")
        elif path and mention.role == "writes" and roles[path].name == CURRENT and user != file_name(path):
            roles[path] = Role(OUTPUT, f"{user} writes it.")
    for audit in (audit for audit in audits if roles[audit.name].name == REFERENCE):
        if change := next(
            (each for each in audit.findings if each.kind == kinds.COMING_CHANGE and each.variant == "dated"), None
        ):
            roles[audit.name] = Role(CURRENT, f"It is in force, and something changes on {change.value}.")
    candidates = [audit for audit in audits if chosen.get(audit.name, CURRENT) == CURRENT]
    older = {
        **dict(_earlier_periods(paths)),
        **dict(_spare_copies(paths, roles, audits)),
        **superseded_files(candidates),
    }
    for path, newer in older.items():
        if roles[path].name in (CURRENT, OLDER):
            why = f"{file_name(newer)} replaces it." if newer else "It is marked or dated as out of date."
            roles[path] = Role(OLDER, why, newer)
    return roles | {path: Role(name) for path, name in chosen.items()}


def _within_their_folder(paths: Sequence[str]) -> list[str]:
    """The folder that holds them all, such as "Backup of my drive", says nothing of any one."""
    tops = {path.partition("/")[0] if "/" in path else "" for path in paths}
    return (
        [path.partition("/")[2] for path in paths]
        if len(tops) == 1 and "" not in tops and len(paths) > 3
        else list(paths)
    )


def _earlier_periods(paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """All but the latest of a dated series, and whatever is dated long before the rest."""
    series: dict[tuple[str, ...], list[tuple[object, str]]] = defaultdict(list)
    years = {path: max(map(int, YEAR.findall(path))) for path in paths if YEAR.search(path)}
    for path, year in years.items():
        edition, folders = Edition.of(path), PurePosixPath(path).parts[:-1]
        series[edition.family, edition.sort, *filter(None, map(family, folders))].append(
            ((year, edition.recency[1]), path)
        )
    this_year = min(max(years.values(), default=0), date.today().year)
    for members in series.values():
        latest, newest = max(members)
        yield from ((path, newest) for when, path in members if when != latest)
        yield from (
            (path, "") for when, path in members if when == latest and years[path] <= this_year - LONG_AGO_YEARS
        )


def _rivals(paths: Sequence[str], roles: Mapping[str, Role], audits: list[FileAudit]) -> list[list[str]]:
    """Editions in one folder that neither dates nor numbers put in order, the likeliest to be live first."""
    groups = defaultdict(list)
    for path in (path for path in paths if roles[path].name == CURRENT):
        edition, name = Edition.of(path), PurePosixPath(path)
        figures = re.findall(r"\d+", COPY_NUMBER.sub("", name.stem))  # "Site 1" and "Site 2" are two things.
        groups[name.parent, edition.family, name.suffix.lower(), edition.periods, *figures].append(path)
    by_likelihood = (
        sorted(group, key=lambda path: (COPY_NUMBER.findall(path), len(path)))[::-1] for group in groups.values()
    )
    by_name = {audit.name: audit for audit in audits}
    alike = (
        [first, *(path for path in rest if _may_be_alike(by_name.get(first), by_name.get(path)))]
        for first, *rest in by_likelihood
    )
    return [group for group in alike if len(group) > 1 and Edition.of(group[0]).family]


def _may_be_alike(*pair: FileAudit | None) -> bool:
    """Two files can share a name by chance. Where one has no sentences, the name is all there is to go on."""
    one, other = ({term for each in audit.sentences for term in terms(each.text)} if audit else set() for audit in pair)
    return len(one & other) >= WORDS_IN_COMMON * min(len(one), len(other))


def _spare_copies(
    paths: Sequence[str], roles: Mapping[str, Role], audits: list[FileAudit]
) -> Iterator[tuple[str, str]]:
    return ((path, live) for live, *others in _rivals(paths, roles, audits) for path in others)


def which_is_live(audits: list[FileAudit], roles: Mapping[str, Role]) -> Iterator[Finding]:
    """One question for each set of rivals, in place of a conflict for each figure that differs."""
    by_name = {audit.name: audit for audit in audits}
    in_doubt = {path: Role(CURRENT) for path, role in roles.items() if role.name == CURRENT or role.newer}
    for group in _rivals([path for path in in_doubt if path in by_name], in_doubt, audits):
        quotes = [quote for path in group if (quote := by_name[path].opening)]
        if (
            roles[group[0]].name == CURRENT
            and len(quotes) > 1
            and not any(Edition.of(path).is_retired or Edition.of(path).is_draft for path in group)
        ):
            names = [file_name(path) for path in group]
            yield Finding(
                kind=kinds.WHICH_IS_LIVE,
                key=min(group),
                summary=f"{listed(names)} look like versions of one file.",
                subject=f"The live version of {names[-1]}",
                evidence=quotes[:4],
                question=f"Which is the one in use: {listed(names, word='or')}?",
                need="location",
                stake=0.65,
            )
