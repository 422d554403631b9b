"""Whether the files already answer a finding's question, so that nobody need be asked."""

import re
from collections import defaultdict
from typing import NamedTuple

from core.language.quantities import Quantity, quantities
from core.language.quantities.amounts import amounts
from core.language.quotes import Quote
from core.language.reasons import accounts_for, gives_reason, in_doubt
from core.language.terms import terms, words
from core.search import meaning
from offboarding.findings import kinds
from offboarding.findings.across.conflicts import GENERAL, agree
from offboarding.findings.types import FileAudit, Finding, Sentence, StatedValue

CANDIDATES = 12
READER_MARGIN = 4.0
RESTATES = re.compile(r"\b(?:multipl\w+|divid\w+|times|hard-?coded|factor of)\b", re.IGNORECASE)
CONVERTS = re.compile(r"\bconver\w+|\bto (?:give|get) \w+/\w+", re.IGNORECASE)
FORMAL = ("document", "pdf")
FILLER = GENERAL | set(terms("usual customary normal standard regular way manner run hand manual special leaving case"))


class Source(NamedTuple):
    audit: FileAudit
    position: int

    @property
    def sentence(self) -> Sentence:
        return self.audit.sentences[self.position]

    @property
    def onward(self) -> list[Sentence]:
        """The sentence and the next in its paragraph, which often carries the reason."""
        pair = self.audit.sentences[self.position : self.position + 2]
        return [sentence for sentence in pair if sentence.paragraph == self.sentence.paragraph]


class Explanations:
    """Everything written in the files, indexed by its words, its numbers and its headings."""

    def __init__(self, audits: list[FileAudit]) -> None:
        self._by_word: dict[str, list[Source]] = defaultdict(list)
        self._by_digits: dict[str, list[Source]] = defaultdict(list)
        self._inputs: dict[str, list[StatedValue]] = defaultdict(list)
        self._sections: dict[str, list[Source]] = defaultdict(list)
        # A sentence that raises a question of its own settles nothing.
        self._doubtful = {f.evidence[0] for audit in audits for f in audit.findings if f.evidence and f.stake > 0.6}
        questioned = {quote for audit in audits for f in audit.findings if f.question for quote in f.evidence[:3]}
        for audit in audits:
            positions = {sentence.quote: n for n, sentence in enumerate(audit.sentences)}
            for value in audit.values:
                if value.quote in positions:
                    self._by_digits[_digits(value.quantity.value)].append(Source(audit, positions[value.quote]))
                elif audit.kind == "workbook" and value.context and value.quote not in questioned:
                    self._inputs[_digits(value.quantity.value)].append(value)
            for position, sentence in enumerate(audit.sentences):
                for word in set(words(sentence.text)):
                    self._by_word[word].append(Source(audit, position))
                if sentence.source != "comment" and (
                    not position or sentence.heading != audit.sentences[position - 1].heading
                ):
                    for term in set(terms(sentence.heading or audit.title)):
                        self._sections[term].append(Source(audit, position))

    def of(self, finding: Finding) -> Quote | None:
        if finding.kind == kinds.UNDESCRIBED_STEP:
            return self._section_on(finding)
        if kinds.of(finding.kind).is_known_by_value and finding.value:
            answers = [self._account_of(value, finding) for value in finding.value.split(", ")]
            return answers[0] if all(answers) else None
        return None

    def _account_of(self, value: str, finding: Finding) -> Quote | None:
        about = " ".join([finding.subject, *finding.reaches, *(quote.quote for quote in finding.evidence[:3])])
        topic = {term for term in terms(about) if term.isalpha()} - FILLER - set(terms(value))
        distinctive = len(re.sub(r"\W", "", value).strip("0")) >= 3
        for source in self._naming(value):
            sentence = source.sentence
            text = " ".join(s.text for s in source.onward)
            shared = topic & set(terms(f"{text} {sentence.heading}"))
            own = any((q.file, q.locator) == (sentence.quote.file, sentence.quote.locator) for q in finding.evidence)
            beside = sentence.source == "comment" and sentence.quote.file == finding.evidence[0].file
            if own or sentence.quote in self._doubtful or in_doubt(text) or not (shared or distinctive or beside):
                continue
            if (
                accounts_for(sentence.text)
                or _defines(sentence, value)
                or _lays_down(source, value, finding, bool(shared))
            ):
                return sentence.quote
            if gives_reason(text) or _reader_finds_why(value, text):
                return _with_reason(source)
        return self._labelled_input(value, topic) if finding.kind == kinds.CODE_CONSTANT else None

    def _labelled_input(self, value: str, topic: set[str]) -> Quote | None:
        """A script's figure that is a copy of a labelled input in a workbook."""
        number = _number(value)
        for stated in self._inputs.get(_digits(number.value), [])[:CANDIDATES] if number else []:
            if number and agree(number, stated.quantity) and topic & set(terms(stated.label)):
                return stated.quote
        return None

    def _naming(self, value: str) -> list[Source]:
        if (number := _number(value)) is not None:
            keys = dict.fromkeys(_digits(spelling) for spelling in (number.value, number.value - 1, 1 - number.value))
            near = [source for key in keys for source in self._by_digits.get(key, [])[: 4 * CANDIDATES]]
            return [s for s in near if any(agree(number, q) for q in quantities(s.sentence.text))][:CANDIDATES]
        rarest = min((self._by_word.get(word, []) for word in words(value)), key=len, default=[])
        return [source for source in rarest[: 4 * CANDIDATES] if value.lower() in source.sentence.text.lower()]

    def _section_on(self, finding: Finding) -> Quote | None:
        """A section elsewhere whose heading names the step."""
        step = set(terms(finding.evidence[0].quote))
        for source in (source for term in sorted(step) for source in self._sections.get(term, [])[:CANDIDATES]):
            heading = source.sentence.heading or source.audit.title
            named = set(terms(heading)) - FILLER
            section = [
                s for s in source.audit.sentences[source.position :][:40] if s.heading == source.sentence.heading
            ]
            open_too = any(s.quote in self._doubtful or s.quote == finding.evidence[0] for s in section)
            if len(named) > 1 and named <= step and len(section) > 1 and not open_too:
                return source.sentence.quote
        return None


def _lays_down(source: Source, value: str, finding: Finding, on_topic: bool) -> bool:
    """Whether a document sets the figure or says what the id is. Merely telling someone to use it does neither."""
    sentence = source.sentence
    if finding.need == "override":
        defined = rf"{re.escape(value)}\W{{0,2}} (?:is|are|belongs to) (?:an?|the|our|used|for)\b"
        return bool(re.search(defined, sentence.text, re.IGNORECASE))
    formal = source.audit.kind in FORMAL or (source.audit.kind == "text" and bool(sentence.heading))
    restates = RESTATES.search(sentence.text) and not CONVERTS.search(sentence.text)
    return formal and on_topic and _number(value) is not None and not restates


def _defines(sentence: Sentence, value: str) -> bool:
    """As in "divided by 4.546, the litres in a gallon"."""
    return bool(
        re.search(rf"(?<![\d.]){re.escape(value)}(?:,| \(|,? which is| being) ?the \w+ (?:of|in)\b", sentence.text)
    )


def _with_reason(source: Source) -> Quote:
    return next((s.quote for s in source.onward if gives_reason(s.text)), source.sentence.quote)


def _reader_finds_why(value: str, text: str) -> bool:
    spans = meaning.answers_in(f"Why is {value} used?", [text]) if text.count(" ") >= 10 else []
    return any(span.margin >= READER_MARGIN and span.text.count(" ") >= 3 and value not in span.text for span in spans)


def _number(value: str) -> Quantity | None:
    found = amounts(value)
    return found[0] if len(found) == 1 and found[0].text == value else None


def _digits(value: float) -> str:
    """What 8%, 0.08 and 8 have in common."""
    return f"{abs(value):.8f}".replace(".", "").strip("0")
