"""The commands in the files that belong to no duty, such as those that set a computer up."""

from collections import Counter
from collections.abc import Iterator

from core.evidence import cite
from core.evidence.trust import Label
from core.language.commands import is_a_command
from core.language.composing import file_name
from core.language.quotes import squeeze
from core.models import FileRole, Passage, State
from offboarding.interview.models import Category
from offboarding.package.content import Entry, Part, key_of
from offboarding.package.sources import Sources

OTHER_COMMANDS = "Setting up, and other commands"
MOST, FROM_A_FILE, MOST_WEIGHED = 16, 5, 500


def other_commands(sources: Sources, entries: list[Entry]) -> Iterator[Entry]:
    """From the documents nearest the top of the folder."""
    current = Passage.objects.filter(workspace_id=sources.handover.pk, state=State.CURRENT, kind="code")
    blocks = current.filter(document__role=FileRole.CURRENT, document__kind__in=("text", "document"))
    printed, taken = {squeeze(entry.command) for entry in entries}, Counter[str]()
    for block in sorted(blocks.defer("embedding").order_by("pk")[:MOST_WEIGHED], key=_place):
        has_room = taken.total() < MOST and taken[block.file] < FROM_A_FILE
        if is_a_command(block.text) and has_room and squeeze(block.text) not in printed and (found := cite(block)):
            printed.add(squeeze(block.text))
            taken[block.file] += 1
            yield Entry(
                key=key_of("command", block.file, block.text),
                part=Part.HOW_TO,
                topic=OTHER_COMMANDS,
                title=block.heading or file_name(block.file),
                text="",
                command=block.text,
                label=Label.FILE_SAYS,
                evidence=[found],
                category=Category.STEP,
            )


def _place(block: Passage) -> tuple[int, str, int]:
    return block.file.count("/"), block.file, block.ordinal
