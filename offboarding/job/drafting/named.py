"""People and systems, from the names in sentences, mail's envelopes and short lists of contacts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from email.utils import getaddresses

from core.language.composing import LIST_MARK
from core.language.quotes import Quote
from core.readers.quoting import quote_block
from core.readers.rows import split_row
from core.readers.types import Reading
from core.readers.workbooks.passages import sheet_passages
from offboarding.findings.names import kinds_of, names_in
from offboarding.findings.types import FileAudit
from offboarding.job.drafting.sections import LESS_TELLING
from offboarding.job.drafting.sketches import Note, Sketch
from offboarding.job.fields import STEPS
from offboarding.job.models import Kind

REACH = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?<![\w.])(?:\+\d|\(?0)[\d ()-]{8,16}\d")
MOST_SENTENCES, MOST_NAMES, ROWS_IN_A_LIST = 1500, 120, 25
# What one mention is worth. A first name or a team may be anybody's, until it comes up again.
FULL_NAME, FIRST_NAME, TEAM, SYSTEM = 0.33, 0.17, 0.12, 0.2


def named_rows(reading: Reading, audit: FileAudit, duties: list[Sketch]) -> list[Sketch]:
    """It also adds to each duty the people and systems that its steps name."""
    mentions: dict[str, list[Quote]] = defaultdict(list)
    for sentence in audit.sentences[:MOST_SENTENCES]:
        if sentence.source != "row" and sentence.text.count(" ") >= 3:
            for name in names_in(sentence.text):
                mentions[name].append(sentence.quote)
    # A word that the file also spells in lower case, or that only ever opens a sentence, has its capital by chance.
    plain = set(
        re.findall(
            r"(?<![\w./@-])[a-z]+\b(?![./@]\w)", " ".join(each.text for each in audit.sentences[:MOST_SENTENCES])
        )
    )
    for name in [name for name in mentions if " " not in name]:
        if name.lower() in plain or all(LIST_MARK.sub("", quote.quote).startswith(name) for quote in mentions[name]):
            del mentions[name]
    kinds = kinds_of(sorted(mentions, key=lambda name: -len(mentions[name]))[:MOST_NAMES])
    rows = [*_correspondents(reading), *_contacts(reading)]
    for name, (kind, sure) in kinds.items():
        each = {"system": SYSTEM, "team": TEAM}.get(kind) or (FULL_NAME if " " in name else FIRST_NAME)
        worth = sure * each * min(len(mentions[name]), 3) ** 0.6 * LESS_TELLING.get(reading.kind, 1)
        for duty in duties:
            steps = {note.quote.locator for note in duty.notes if note.field == STEPS}
            if quote := next((quote for quote in mentions[name] if quote.locator in steps), None):
                duty.notes.append(Note(field="systems" if kind == "system" else "people", text=name, quote=quote))
                worth += 0.1 * duty.worth
        sort = Kind.ACCESS if kind == "system" else Kind.PERSON
        rows.append(Sketch(kind=sort, title=name, worth=worth, evidence=mentions[name][:2]))
    return rows


def _correspondents(reading: Reading) -> Iterator[Sketch]:
    for block in (block for block in reading.blocks if block.kind == "envelope"):
        for line in re.findall(r"(?m)^(?:From|To|Cc): .*", block.text):
            quote = quote_block(reading, block, line)
            for name, address in getaddresses([line.partition(": ")[2]])[:8]:
                if name:
                    notes = [Note(field="reach", text=address, quote=quote)] if "@" in address else []
                    worth = 0.2 if line.startswith("Cc") else 0.4
                    yield Sketch(kind=Kind.PERSON, title=name, worth=worth, evidence=[quote], notes=notes)


def _contacts(reading: Reading) -> Iterator[Sketch]:
    """A long list is a register of customers or staff, not the people of this job."""
    rows = [quote_block(reading, block) for block in reading.blocks if block.kind == "row"]
    for sheet in (sheet for sheet in reading.sheets if len(sheet.cells) <= 20 * ROWS_IN_A_LIST):
        rows += [Quote(file=reading.name, locator=each.locator, quote=each.text) for each in sheet_passages(sheet)]
    rows = [quote for quote in rows if REACH.search(quote.quote)]
    for quote in rows if len(rows) <= ROWS_IN_A_LIST else []:
        cells = [cell.value for cell in split_row(quote.quote)]
        kinds = kinds_of(cell for cell in cells if cell in names_in(cell))
        people = {name: sure for name, (kind, sure) in kinds.items() if kind == "person"}
        if name := max(people, key=people.__getitem__, default=""):
            reach = [cell for cell in cells if REACH.search(cell)]
            role = [cell for cell in cells if cell not in (name, *reach) and any(map(str.isalpha, cell))][:2]
            texts = {"reach": ", ".join(reach), "role": ", ".join(role)}
            notes = [Note(field=field, text=text, quote=quote) for field, text in texts.items() if text]
            yield Sketch(kind=Kind.PERSON, title=name, worth=0.32, evidence=[quote], notes=notes)
