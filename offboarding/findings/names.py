"""The names in a sentence, and whose they are. The examples that this is fitted to are in `tests/fitting`."""

import re
from collections.abc import Iterable
from pathlib import Path

from core.language.names import NAME
from core.language.terms import STOP_WORDS
from core.search.fitted import Classifier

# person, team, system or other.
NAMES = Classifier(Path(__file__).with_name("names.npz"), meaning_weight=2)
_NAME = re.compile(rf"(?<![\w/\\.@-]){NAME}(?![\w/\\@(]|\.\w|-[a-z])")
SURE_OF_A_NAME = 0.75


def names_in(sentence: str) -> list[str]:
    """Its capitalised runs. The first word of a sentence has a capital anyway, so that one may be no part of it."""
    found = []
    for match in _NAME.finditer(sentence):
        parts, opens = match[0].split(), not re.search(r"[^\W\d]", sentence[: match.start()])
        while parts and parts[0].lower() in STOP_WORDS:
            parts, opens = parts[1:], False
        found += [" ".join(parts), " ".join(parts[1:]) * opens] if len(parts) <= 4 else []
    return list(filter(None, found))


def kinds_of(names: Iterable[str]) -> dict[str, tuple[str, float]]:
    """Those that are plainly a person's, a team's or a system's, with how plainly."""
    names = list(dict.fromkeys(names))
    likely = dict(zip(names, NAMES.likelihoods(names), strict=True))
    best = {name: max(odds.items(), key=lambda each: each[1]) for name, odds in likely.items()}
    sure = {name: found for name, found in best.items() if found[0] != "other" and found[1] >= SURE_OF_A_NAME}
    # Of "Ask Noor Haddad" and "Noor Haddad", the one that is the surer. "Haddad" alone adds nothing.
    for name in [name for name in sure if name.partition(" ")[2] in sure]:
        rest = name.partition(" ")[2]
        if name in sure and rest in sure:
            del sure[name if sure[rest][1] > sure[name][1] + 0.1 * (" " not in rest) else rest]
    return sure
