"""A row's title is printed over each of its entries, so they follow when it is changed or taken out."""

from offboarding.package.content import ELSEWHERE, OTHER_WORK, Entry, Part


def with_titles_carried(entries: list[Entry]) -> list[Entry]:
    titles = {entry.row: entry for entry in entries if entry.is_title}
    return [under(entry, titles[entry.row]) if entry.row in titles else entry for entry in entries]


def under(entry: Entry, title: Entry) -> Entry:
    """A duty's title is its entries' topic, and any other row's is their title."""
    is_a_duty = title.part == Part.HOW_TO
    if entry.part != title.part and not (is_a_duty and entry.part == Part.UNKNOWNS):
        return entry
    rests_on = sorted({*entry.rests_on, *(item.passage for item in title.evidence[:1])})
    named = {"topic" if is_a_duty else "title": title.text.rstrip(".")}
    return entry.model_copy(update=named | {"row": title.row, "rests_on": rests_on})


def without_title(entries: list[Entry], title: Entry, *, takes_its_row: bool) -> list[Entry]:
    """An unknown is never lost, unless all that it asks about is a name which somebody wants private."""
    kept = []
    for entry in entries:
        is_about_the_name = any(item.overlaps(words) for item in entry.evidence for words in title.own_words)
        if entry.row != title.row or (entry.is_unknown and not title.own_words):
            kept.append(entry)
        elif not is_about_the_name if entry.is_unknown else entry.is_statement and not takes_its_row:
            topic = {Part.HOW_TO: OTHER_WORK, Part.UNKNOWNS: ELSEWHERE}.get(entry.part, "")
            own = entry.title if title.part == Part.HOW_TO else ""
            kept.append(entry.model_copy(update={"topic": topic, "title": own, "row": 0, "field": ""}))
    return kept
