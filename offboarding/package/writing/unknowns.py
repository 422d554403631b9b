"""What is not known. Each unknown is written twice: under its topic, and among the risks."""

import re
from collections.abc import Iterator

from core import evidence as proofs
from core.evidence.trust import Label
from core.language.composing import file_name, quoted
from offboarding.interview.models import DecisionItem, Theme
from offboarding.job.fields import label_of
from offboarding.package.content import ELSEWHERE, Entry, Part
from offboarding.package.sources import Sources, open_items, open_questions
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import about_the_leaver, asking_part, heading, sentence
from offboarding.package.writing.rows import on_row
from qa.models import Origin, Question, Status

NOT_KNOWN = {
    "reason": "The reason is not recorded.",
    "override": "It is not known why, or whether it should stay.",
    "steps": "What this involves is not recorded.",
    "person": "It is not known who could stand in.",
    "access": "It is not known how to get access.",
    "deadline": "It is not known what must be done about it.",
    "location": "It is not known where to find it, or who looks after it.",
    "conflict": "It is not settled which holds.",
    "risk": "It is not known whether this is safe to leave.",
}
ONLY_MENTIONED = {
    "person": "Their role is not recorded.",
    "access": "How to get at it is not recorded.",
    "steps": "What it involves is not recorded.",
    "reason": "Nothing more is recorded.",
}
NOT_KNOWN_FIELD = "unknown"  # Where a runbook gathers what its files leave open.


def unknown_entries(sources: Sources, answered: set[str]) -> list[Entry]:
    """`answered` holds the gaps that have an entry already, which need their context only once."""
    wanted = set(open_items(sources.handover).values_list("pk", flat=True))
    items = [item for item in sources.items if item.pk in wanted]
    wanted = set(open_questions(sources.handover).values_list("pk", flat=True))
    questions = [q for q in sources.questions.values() if q.pk in wanted and sources.stands(q.evidence)]
    pairs = [_of_question(sources, q, [i for i in items if i.question_id == q.pk], answered) for q in questions]
    listed = {question.pk for question in questions}
    pairs += [_of_item(sources, item, answered) for item in items if item.question_id not in listed]
    return [entry for pair in pairs for entry in pair]


def _of_question(sources: Sources, question: Question, items: list[DecisionItem], answered: set[str]) -> list[Entry]:
    root = sources.root_of(question)
    is_new = f"question-{root.pk}" not in answered
    context = placing.context_of(sources, root, answered=False) if is_new else None
    whole = about_the_leaver(question.text, sources.leaver)
    asked = about_the_leaver(asking_part(question.text), sources.leaver)
    if question.origin == Origin.MAP:
        card, field = placing.home_of(sources, question)
        text = asked = "Nothing more exact is recorded." if card and field in card.details else "Not recorded."
    elif context and root == question:
        text = placing.kind_of(sources, question).not_known or NOT_KNOWN.get(question.need, NOT_KNOWN["reason"])
    elif placing.is_discovered(question):
        text = f"{sources.leaver} mentioned this, but no file does. {ONLY_MENTIONED.get(question.need, '')}".strip()
    elif placing.title_of(root) == question.text:
        text = asked = "Nobody has answered this yet."
    else:
        text = f"Not yet answered: {whole}"
    said = [each for item in items for each in proofs.load(item.evidence) if each.spoken]
    if said or (question.status == Status.DEFERRED and not placing.is_discovered(question)):
        most_telling = max(items, key=lambda item: bool(item.evidence), default=None)
        text = f"{text} {_why_not(sources, most_telling, question.reason)}".strip()
    part, category = placing.place_of(sources, root)
    home = Entry(
        key=f"unknown-{question.pk}",
        part=_beside_the_risks(part),
        topic=placing.topic_of(root, _beside_the_risks(part)),
        title=placing.title_of(root),
        text=text,
        label=Label.UNKNOWN,
        evidence=proofs.distinct([*said, *proofs.load(question.evidence[:1])]),
        context=context,
        category=category,
        stake=question.stake,
        gap=f"question-{question.pk}",
        due=placing.deadline_of(sources, question),
    )
    return _with_its_listing(sources, home, root, asked)


def _of_item(sources: Sources, item: DecisionItem, answered: set[str]) -> list[Entry]:
    question = sources.questions.get(item.question_id or 0)
    root = sources.root_of(question) if question else None
    follows_question = root and item.theme != Theme.DEPENDENCIES
    part = placing.place_of(sources, root)[0] if root and follows_question else placing.part_of_item(item)
    is_new = root and f"question-{root.pk}" not in answered
    is_an_aside = item.key == item.topic and item.area and item.evidence  # The area says nothing about it.
    words = quoted(item.value, most=600)
    home = Entry(
        key=f"unsure-{item.pk}",
        part=_beside_the_risks(part),
        topic=placing.topic_of(root, _beside_the_risks(part)),
        title=placing.title_of(root) if root and follows_question else "" if is_an_aside else heading(item.key),
        text=f"{sources.leaver} could not say for certain: {words}." if item.evidence else sentence(item.value),
        label=Label.UNKNOWN,
        evidence=proofs.load(item.evidence),
        context=placing.context_of(sources, root, answered=False) if root and is_new else None,
        category=item.category,
        stake=root.stake if root else 0.6 if item.evidence else 0.5,
        gap=f"item-{item.pk}",
    )
    in_brief = (
        f"Not settled: {quoted(item.value, most=160)}."
        if item.evidence
        else "The interview brought out nothing on this."
    )
    home, listed = _with_its_listing(sources, home, root if follows_question else None, in_brief)
    if home.title == home.part.heading:
        home.title = ""
    return [home, listed]


def _why_not(sources: Sources, item: DecisionItem | None, reason: str) -> str:
    if item and item.evidence:
        return f"{sources.leaver} said {quoted(item.value, most=600)}."
    reason = re.sub(r"^The leaver\b", lambda _: sources.leaver, item.reason or reason if item else reason)
    return sentence(reason.replace(" does not know", " was asked, and does not know"))


def _beside_the_risks(part: Part) -> Part:
    """An unknown's own topic is never the risks, where it is listed in any case. Nor is it an override yet."""
    return Part.DECISIONS if part in (Part.RISKS, Part.OVERRIDES) else part


def _with_its_listing(sources: Sources, home: Entry, question: Question | None, text: str) -> list[Entry]:
    """The list of unknowns is grouped by duty."""
    card, field = placing.home_of(sources, question) if question else (None, "")
    title, topic = home.title, ELSEWHERE
    if card and question:
        is_a_hole = question.origin == Origin.MAP
        place = on_row(sources, card, field if is_a_hole else NOT_KNOWN_FIELD)
        own = {"title": "" if is_a_hole else title, "topic": ""}
        home = home.model_copy(update=own | place | {"is_step": False, "stake": home.stake})
        topic, label = home.topic or ELSEWHERE, label_of(field, card.row.kind)
        title = title if not is_a_hole else label if home.topic else f"{home.title}: {label.lower()}"
    listing = {"key": f"open-{home.key}", "part": Part.UNKNOWNS, "topic": topic, "title": title, "text": text}
    bare = {"category": "", "context": None, "field": "", "due": None}
    return [home, home.model_copy(update=listing | bare | {"see": [home.key], "rests_on": sorted(home.passage_ids)})]


def contradiction_entries(sources: Sources) -> Iterator[Entry]:
    """Those that carry forward, and any that a manager reclassified, with the reason."""
    for row in sources.contradictions:
        if not row.is_unresolved and not row.reclassified_because:
            continue
        sides = proofs.load(row.sides)
        between = " and ".join(dict.fromkeys(side.file if side.spoken else file_name(side.file) for side in sides))
        state = "It is not settled" if row.is_unresolved else "It has since been settled"
        text = f"A contradiction of {row.kind}, in {between}. {state}."
        if row.reclassified_because:
            text += f" {row.reclassified_by} reclassified it from {row.first_kind}: “{row.reclassified_because}”"
        yield Entry(
            key=f"contradiction-{row.pk}",
            part=Part.CONTRADICTIONS,
            title=heading(row.subject),
            text=text,
            label=Label.UNKNOWN if row.is_unresolved else Label.ASSUMED,
            evidence=sides,
            see=[f"unknown-{row.question_id}", f"answer-{row.question_id}"],
            gap=f"contradiction-{row.pk}",
        )
