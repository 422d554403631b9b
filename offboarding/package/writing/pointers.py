"""Short entries that lead to an answer from the other places where a successor would look for it."""

from collections.abc import Iterator

from core import evidence as proofs
from core.evidence.trust import Label
from offboarding.findings import kinds
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import about_the_leaver, asking_part
from offboarding.package.writing.overview import pointer
from qa.models import Origin


def pointer_entries(sources: Sources, entries: list[Entry]) -> Iterator[Entry]:
    by_key = {entry.key: entry for entry in entries}
    for question in (each for each in sources.questions.values() if each.origin != Origin.MAP):
        answer, title = by_key.get(f"answer-{question.pk}"), placing.title_of(question)
        if answer and answer.part != Part.FAQ:
            asked = about_the_leaver(asking_part(question.text), sources.leaver)
            yield pointer(answer, "faq", Part.FAQ, key=f"faq-{answer.key}", title=title, text=asked, is_echo=True)
            for rest in (e for e in entries if e.key.startswith(f"{answer.key}-") or e.key == f"assumed-{question.pk}"):
                yield pointer(rest, "faq", Part.FAQ, key=f"faq-{rest.key}", title=title, is_echo=True)
        kind, home = placing.kind_of(sources, question), answer or by_key.get(f"unknown-{question.pk}")
        can_be_fetched = kind.name == kinds.ABSENT_FILE and question.is_answered
        if home and kind.hazard and home.part != Part.RISKS and not can_be_fetched:
            (text, stake), evidence = kind.hazard, proofs.load(question.evidence[:1])
            warning = {"title": title, "text": text, "stake": stake, "label": Label.ASSUMED, "evidence": evidence}
            yield pointer(home, "risk", Part.RISKS, key=f"risk-{home.key}", **warning)
