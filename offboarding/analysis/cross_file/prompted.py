"""Cross-file analysis by a language model, from each file's report and the words that it quotes."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, Field

from core.evidence import Evidence
from core.llm import Item, Material, Prompt, complete_quoting, in_parts
from core.models import Passage
from offboarding.analysis.cross_file.interface import Corpus, Overview
from offboarding.analysis.replies import (
    GOOD_QUESTIONS,
    Asked,
    Said,
    drafts_from,
    findings_material,
    numbered,
    statements_from,
)
from offboarding.analysis.types import Narrative
from offboarding.handovers.briefing import briefing

MOST_QUESTIONS = 10

INSTRUCTIONS = f"""\
Someone is leaving their job. Each of their files has been studied alone; you are the first to see them together. \
You have each file's report, the questions already raised about it, and the words that the report quotes.

Write the narrative that their successor reads first, on day one, knowing nothing: what the job is, what feeds what, \
when things fall due, who and what it leans on, and where it could go wrong. Write about the work, not about the \
files: "Each month, hours from the timesheets become the pay file" is good, and a list of file summaries is poor. Each \
section's statements should read in order as a paragraph. Reports are not evidence: cite only the quoted passages. \
If you are shown only a part of the reports, write of that part.

Then ask what no single file raises: assumptions that do not match, an output that nothing explains the use of, a step \
between two files that nobody wrote down, missing context, unwritten criteria. Two values conflict only if they are \
for the same thing: other years, regions and customers are no conflict, and 2.5% is 0.025. A program has compared the \
files too; reword those of its findings that matter, giving the finding's id. Do not repeat a question already raised.

{GOOD_QUESTIONS}"""


class OverviewReply(BaseModel):
    outline: list[Said] = Field(description="What the job is for and who it serves, in three to five statements.")
    flow: list[Said] = Field(description="From first input to last output.")
    rhythm: list[Said] = Field(description="What recurs, and dates after which something changes.")
    dependencies: list[Said] = Field(description="People, systems, agreements and absent files.")
    risks: list[Said]
    questions: list[Asked]


def prompted_overview(corpus: Corpus) -> Overview:
    findings = numbered(corpus.findings)
    items = list(_items(corpus))
    flows = "\n".join(f"{flow.source} feeds {flow.target}" for flow in corpus.comparison.flows)
    prompt = Prompt(
        step="cross_file",
        instructions=INSTRUCTIONS,
        shared=[briefing(corpus.workspace.handover)],
        own=[
            Material("The reports, each followed by the passages that it quotes", items),
            Material.of_text("Which file feeds which", flows),
            findings_material("The program's findings across files", findings),
        ],
        task=f"Write the narrative, and ask at most {MOST_QUESTIONS} questions that span files.",
        reply=OverviewReply,
    )
    offered = [item.id[1:] for item in items if item.id[:1] == "p" and item.id[1:].isdigit()]
    passages = list(Passage.objects.filter(workspace=corpus.workspace, pk__in=offered).defer("embedding"))
    replies = complete_quoting(corpus.workspace, in_parts(prompt), passages)
    narrative, drafts = Narrative(), []
    for reply in replies:
        sections = {name: statements_from(getattr(reply, name), passages) for name in Narrative.model_fields}
        narrative = narrative.joined(Narrative(**sections))
        drafts += drafts_from(reply.questions, passages, findings)[:MOST_QUESTIONS]
    return Overview(narrative, drafts)


def _items(corpus: Corpus) -> Iterator[Item]:
    compared: dict[str, list[Evidence]] = defaultdict(list)
    for item in (item for finding in corpus.findings for item in finding.evidence):
        compared[item.file].append(item)
    for file in (*corpus.files, *(each._replace(drafts=[]) for each in corpus.references)):
        raised = "".join(f"\nAlready asked: {draft.text}" for draft in file.drafts)
        yield Item(file.report.as_text() + raised, about={"report_on": file.audit.name})
        by_passage: dict[int, list[Evidence]] = defaultdict(list)
        for item in [*(e for s in file.report.statements() for e in s.evidence), *compared[file.audit.name]]:
            by_passage[item.passage].append(item)
        for passage, quotes in by_passage.items():
            text = "\n".join(dict.fromkeys(item.quote for item in quotes))
            yield Item(text, f"p{passage}", {"source": quotes[0].file, "at": quotes[0].locator})
