"""Files that are still in the workspace although a newer one has taken their place."""

import re

import numpy as np

from core.access import Member, visible_documents, visible_passages
from core.language.editions import Edition, replaced_files
from core.language.quantities import mentions, periods
from core.language.sentences import sentences
from core.language.terms import stem
from core.models import FileRole
from core.search.fulltext import holders

MOST_NOTICES = 200

_ABOUT_THE_PAST = re.compile(
    r"\b(?:used to|previous(?:ly)?|formerly|originally|old (?:version|policy|procedure)|(?:version |v)\d+)\b", re.I
)


def superseded_files(member: Member, question: str) -> dict[str, str]:
    """Each outdated path with the one that replaces it, if known. A question about its own time may use it."""
    if _ABOUT_THE_PAST.search(question):
        return {}
    roles = dict(visible_documents(member).values_list("path", "role"))
    editions = map(Edition.of, roles)
    asked = [period for period in periods(question) if period.when and period.when.year]
    # The analysis, or a person, may know of an older version that its name does not give away.
    replaced = {path: "" for path, role in roles.items() if role == FileRole.OLDER}
    replaced |= replaced_files(editions, _possible_notices(member))
    return {old: new for old, new in replaced.items() if not any(mentions(old.replace("_", " "), p) for p in asked)}


def _possible_notices(member: Member) -> list[tuple[str, str]]:
    verbs = ("supersedes", "supercedes", "replaces")
    ids = np.concatenate([holders(member.workspace.pk, stem(verb))[:MOST_NOTICES] for verb in verbs])
    passages = visible_passages(member).filter(pk__in=ids.tolist(), bulk=False).values_list("file", "text")
    return [(file, sentence) for file, text in passages for sentence in sentences(text)]
