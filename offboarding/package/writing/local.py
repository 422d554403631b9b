"""The package with no language model: the map as it stands, and the files' own words on what the job is for."""

from collections import Counter

from core.evidence import cite
from core.evidence.trust import Label
from core.language.composing import file_name
from core.language.sentences import sentences
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources

A_PARAGRAPH, NEAR_THE_TOP = range(10, 70), 6


class LocalWriter:
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        return answers  # They come filed by the question that they answer.

    def runbooks(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return []

    def warnings(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return []

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """How the folder's README opens, or else the document that most duties come from."""
        readmes = {each.file for each in sources.prose if file_name(each.file).lower().startswith("readme.")}
        manuals = Counter(each.evidence[0].file for each in entries if each.is_step and each.label == Label.FILE_SAYS)
        tops = sorted((path for path in readmes if path.count("/") < 2), key=len)
        path = next(iter([*tops, *(path for path, _ in manuals.most_common(1))]), "")
        printed = {item.passage for entry in entries for item in entry.evidence}
        for passage in [each for each in sources.prose if each.file == path][:NEAR_THE_TOP]:
            text = " ".join(sentences(passage.text)[:2])
            is_fit = passage.kind == "paragraph" and len(text.split()) in A_PARAGRAPH and text.endswith(".")
            if is_fit and passage.pk not in printed and (found := cite(passage, text)):
                return [Entry(key="purpose", part=Part.JOB, text=text, label=Label.FILE_SAYS, evidence=[found])]
        return []
