"""Putting a package together, whichever engine writes it."""

from collections.abc import Callable

from offboarding.analysis.picture import flow_picture
from offboarding.package.content import Content, Entry, Part, Particulars, within
from offboarding.package.sources import Sources
from offboarding.package.writing.answers import answer_entries
from offboarding.package.writing.commands import other_commands
from offboarding.package.writing.guide import guide_entries
from offboarding.package.writing.interface import Writer
from offboarding.package.writing.ordering import arranged
from offboarding.package.writing.overview import abstract
from offboarding.package.writing.pointers import pointer_entries
from offboarding.package.writing.rows import row_entries
from offboarding.package.writing.unknowns import contradiction_entries, unknown_entries
from offboarding.package.writing.weaving import woven


def content_of(sources: Sources, writer: Writer, as_reviewed: Callable[[Content], Content]) -> Content:
    """What a model adds is drawn from the rest `as_reviewed`, so that it says nothing which a reviewer took out."""
    told = writer.file_answers(sources, answer_entries(sources))
    told += unknown_entries(sources, {entry.gap for entry in told})
    entries = woven(sources, _with_steps_in_order(sources, [*row_entries(sources, told), *told]))
    entries += [*pointer_entries(sources, entries), *contradiction_entries(sources)]
    entries = arranged([*entries, *other_commands(sources, entries), *guide_entries(sources, entries)])
    reviewed = as_reviewed(Content(entries=entries)).entries
    entries = arranged([*_filled_out(entries, writer.runbooks(sources, reviewed)), *writer.warnings(sources, reviewed)])
    reviewed = as_reviewed(Content(entries=entries)).entries
    if not within(opening := writer.opening(sources, reviewed), Part.ABSTRACT):
        opening.append(abstract(reviewed, Particulars.model_validate(sources.handover)))
    flows = sources.analysis.file_flows if sources.analysis else []
    picture = flow_picture(sources.handover.workspace, linked=False)
    return Content(entries=arranged([*opening, *entries]), flows=flows, picture=picture, is_from_the_map=True)


def _filled_out(entries: list[Entry], written: list[Entry]) -> list[Entry]:
    """An entry that was there already keeps its own form, and only takes its new place."""
    own = {entry.key: entry for entry in entries}
    placed = {entry.key: own.get(entry.key, entry) for entry in written if entry.key in own or entry.paraphrased}
    return list({**placed, **{key: entry for key, entry in own.items() if key not in placed}}.values())


def _with_steps_in_order(sources: Sources, entries: list[Entry]) -> list[Entry]:
    """Whoever gave them: the files, the interview or the map's editor."""
    places = {detail.pk: detail.position for card in sources.job.duties for detail in card.row.details.all()}
    return sorted(entries, key=lambda entry: places.get(entry.details[0], 0) if entry.is_step and entry.details else -1)
