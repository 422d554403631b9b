"""The narrative as the analysers compose it, from the reports, the flows and the findings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from core.evidence.trust import Claim
from core.language.composing import counted, file_name, listed, quoted
from core.language.quotes import Quote
from core.language.timing import recurrence_in
from offboarding.analysis.cross_file.interface import Corpus, Overview, Studied
from offboarding.analysis.deep_dive.describe import plainly
from offboarding.analysis.layout import grid_places
from offboarding.analysis.types import Narrative, Statement, is_fragile, kind_in_words
from offboarding.findings import kinds
from offboarding.findings.file_names import is_a_record
from offboarding.findings.types import Finding, Flow

IN_A_SECTION = 8
MOST_IN_ORDER = 60
WEIGHTY = 0.6


def local_overview(corpus: Corpus) -> Overview:
    everything = [*corpus.comparison.findings, *(finding for file in corpus.files for finding in file.audit.findings)]
    standing = [finding for finding in everything if finding.fingerprint not in corpus.comparison.explained]
    standing.sort(key=lambda finding: -finding.stake)

    def reported(findings: Iterator[Finding]) -> list[Statement]:
        by_place: dict[Quote, Finding] = {}
        for finding in (finding for finding in findings if finding.evidence):
            by_place.setdefault(finding.evidence[0], finding)
        return [Statement.of_finding(finding, corpus.anchors) for finding in islice(by_place.values(), IN_A_SECTION)]

    weighty = [finding for finding in standing if finding.stake >= WEIGHTY]
    narrative = Narrative(
        outline=_outline(corpus),
        flow=list(islice(_flow(corpus), 2 * IN_A_SECTION)),
        rhythm=[
            *islice(_recurring(corpus), IN_A_SECTION),
            *reported(f for f in standing if kinds.of(f.kind).told_under == "rhythm" and f.stake > 0.5),
        ],
        dependencies=reported(f for f in weighty if kinds.of(f.kind).told_under == "dependencies"),
        risks=reported(f for f in weighty if not kinds.of(f.kind).told_under and is_fragile(f)),
    )
    return Overview(narrative, [])


def _outline(corpus: Corpus) -> list[Statement]:
    nouns = Counter(kind_in_words(file.audit.kind) for file in corpus.files)
    handed_over = {file.audit.name for file in corpus.files}
    between = [flow for flow in corpus.comparison.flows if {flow.source, flow.target} <= handed_over]
    links = Counter(end for flow in between for end in (flow.source, flow.target))

    def weight(file: Studied) -> float:
        named = links[file.audit.name] + len(_named_files(file))
        sections = min(len({sentence.heading for sentence in file.audit.sentences if sentence.source != "row"}), 10)
        is_minor = file.audit.kind in ("mail", "table", "slides") or is_a_record(file.audit.name)
        return (named + sections / 4 + sum(f.stake for f in file.audit.findings[:4])) * (0.3 if is_minor else 1)

    central = sorted(corpus.files, key=lambda file: -weight(file))[:5]
    opening = f"The work is held in {listed([counted(n, noun) for noun, n in nouns.most_common()], 6)}."
    if len(corpus.files) > 3:
        opening += f" Most of it turns on {listed([file_name(file.audit.name) for file in central[:3]])}."
    purposes = [statement for file in central for statement in file.report.purpose[:1]]
    replaced = [
        f"{file_name(old)} is superseded" + f" by {file_name(new)}" * bool(new) + ", so nothing is asked about it."
        for old, new in islice(corpus.comparison.superseded.items(), 3)
    ]
    evidence = [item for statement in purposes[:3] for item in statement.evidence[:1]]
    return [
        Statement.of(Claim.inferred(opening, evidence)),
        *purposes,
        *(Statement.of(Claim.inferred(t)) for t in replaced),
    ]


def _named_files(file: Studied) -> set[str]:
    return {mention.name for mention in file.audit.mentions if mention.role == "names"}


def _flow(corpus: Corpus) -> Iterator[Statement]:
    """A sentence for each file that takes something in, in the order of the picture."""
    into: dict[str, list[Flow]] = defaultdict(list)
    written: dict[str, list[Flow]] = defaultdict(list)
    for flow in corpus.comparison.flows:
        (written[flow.source] if flow.evidence.file == flow.source else into[flow.target]).append(flow)
    places = grid_places([(flow.source, flow.target) for flow in corpus.comparison.flows], MOST_IN_ORDER)
    order = {name: position for position, name in enumerate(places)}
    for name in sorted({*into, *written}, key=lambda name: (order.get(name, len(order)), name)):
        sources = [file_name(f.source) + " (not handed over)" * (f.source in f.missing) for f in into[name]]
        products = [file_name(flow.target) for flow in written[name]]
        does = [f"{verb} {listed(names)}" for verb, names in (("draws on", sources), ("produces", products)) if names]
        evidence = corpus.anchors.evidence(flow.evidence for flow in [*into[name][:3], *written[name][:2]])
        make = Claim.inferred if any(flow.inferred for flow in [*into[name], *written[name]]) else Claim.stated
        yield Statement.of(make(f"{file_name(name)} {', and '.join(does)}.", evidence))


def _recurring(corpus: Corpus) -> Iterator[Statement]:
    seen = set()
    written_down = sorted(corpus.files, key=lambda file: kind_in_words(file.audit.kind) != "document")
    for sentence in (sentence for file in written_down for sentence in file.audit.sentences):
        if recurrence_in(sentence.text) and sentence.text not in seen and sentence.text.count(" ") > 3:
            seen.add(sentence.text)
            aside = sentence.source == "comment" or "!" in sentence.quote.locator
            text = f"{file_name(sentence.quote.file)} says {quoted(sentence.text)}." if aside else plainly(sentence)
            yield Statement.of(Claim.stated(text, corpus.anchors.evidence([sentence.quote])))
