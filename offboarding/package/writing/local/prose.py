"""The sentences of the files, each of which may be used once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Label
from core.language.composing import file_name, listed
from core.language.quotes import squeeze
from core.language.sentences import sentences
from core.language.terms import words
from core.models import Passage
from core.readers.rows import RowField, split_row
from offboarding.findings.file_names import is_a_record
from offboarding.package.content import Entry, Part, key_of
from offboarding.package.sources import GRIDS, Sources
from offboarding.package.writing.entry_text import heading, sentence

LONGEST_SENTENCE = 600
NOTES_LINE = 100


@dataclass(frozen=True)
class Line:
    """A sentence, a line of rough notes, or a row of a table."""

    passage: Passage
    text: str
    block: int  # Lines of one paragraph or one list item share it.

    @property
    def evidence(self) -> list[Evidence]:
        return [found] if (found := proofs.cite(self.passage, self.text)) else []

    @property
    def identity(self) -> str:
        """The same for copies of it in other files."""
        return " ".join(words(self.text))

    @property
    def section(self) -> tuple[str, str]:
        return self.passage.file, heading(self.passage.heading)

    @property
    def file_kind(self) -> str:
        return self.passage.document.kind if self.passage.document else ""

    @property
    def is_in_a_document(self) -> bool:
        """Mail and the margins of a workbook speak of one day or one sheet, not of the job."""
        return self.file_kind not in ("mail", *GRIDS)

    @property
    def tells_of_the_job(self) -> bool:
        """Minutes, reviews and archives tell of one occasion."""
        return self.is_in_a_document and not is_a_record(self.passage.file)

    @property
    def fields(self) -> list[RowField]:
        return split_row(self.text) if self.passage.kind == "row" else []


class Prose:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.lines = list(_lines(sources.prose))
        self._used: set[str] = set()
        self._sections = Counter(file for file, _ in {line.section for line in self.lines})

    def heading_over(self, line: Line, most_words: int) -> str:
        """Away from its file a sentence needs its heading, unless that is only the file's title."""
        file, title = line.section
        return title if self._sections[file] > 1 and len(title.split()) <= most_words else ""

    def unused(self) -> Iterator[Line]:
        return (line for line in self.lines if not self.is_used(line))

    def is_used(self, line: Line) -> bool:
        return line.identity in self._used

    def left_out(self, lines: list[Line], part: Part, topic: str, what: str) -> list[Entry]:
        """Where a part is cut to a length that can be read, it says so, and where the rest is."""
        if not lines:
            return []
        files = listed(list(dict.fromkeys(file_name(line.passage.file) for line in lines)), 6)
        text = f"There are more {what} than fit here, in {files}. Ask searches them all."
        key, evidence = f"more-{part}", lines[0].evidence
        return [Entry(key=key, part=part, topic=topic, title="More", text=text, label=Label.ASSUMED, evidence=evidence)]

    def set_aside(self, answers: Iterable[Entry]) -> None:
        """An answer already quotes the sentence that it is about."""
        self._used.update(" ".join(words(item.quote)) for answer in answers for item in answer.all_evidence)

    def entry(self, lines: list[Line], part: Part, **fields: Any) -> Entry:
        """An entry in the words of these lines, which stand together."""
        self._used.update(line.identity for line in lines)
        first = lines[0]
        whole = proofs.cite(first.passage, " ".join(line.text for line in lines))
        usual = {
            "key": key_of(part, first.passage.file, first.identity),
            "text": " ".join(sentence(line.text) for line in lines),
            "evidence": [whole] if whole else [item for line in lines for item in line.evidence],
        }
        return Entry(part=part, label=Label.FILE_SAYS, **(usual | fields))


def _lines(passages: Iterable[Passage]) -> Iterator[Line]:
    block = 0
    for passage in passages:
        if passage.kind in ("heading", "envelope"):
            continue
        for piece in _blocks(passage):
            block += 1
            for text in [piece] if passage.kind == "row" else sentences(piece):
                if len(text) <= LONGEST_SENTENCE and any(map(str.isalpha, text)):
                    yield Line(passage, squeeze(text), block)


def _blocks(passage: Passage) -> list[str]:
    """Lists and rough notes have a thought on each line. Other line breaks are only wrapping."""
    lines = passage.text.splitlines()
    is_plain_text = passage.document and passage.document.kind == "text"
    is_rough = is_plain_text and all(len(line) < NOTES_LINE and not line.endswith(".") for line in lines)
    return lines if passage.kind == "list item" or is_rough else [passage.text]


def row_in_words(fields: Iterable[RowField]) -> str:
    return " ".join(sentence(f"{f.label.replace('_', ' ')}: {f.value}" if f.label else f.value) for f in fields)
