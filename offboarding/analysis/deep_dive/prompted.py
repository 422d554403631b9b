"""A pass made by a language model, on top of the analysers' findings."""

from dataclasses import replace

from django.conf import settings
from pydantic import BaseModel, Field

from core.llm import Material, Prompt, complete_quoting, in_parts
from offboarding.analysis.deep_dive.interface import File, Focus, Pass
from offboarding.analysis.deep_dive.local import local_pass, local_passes
from offboarding.analysis.deep_dive.material import shown
from offboarding.analysis.replies import (
    GOOD_QUESTIONS,
    Asked,
    Said,
    drafts_from,
    findings_material,
    numbered,
    statements_from,
)
from offboarding.analysis.roles import paths_at_work
from offboarding.analysis.types import Draft, Report
from offboarding.handovers.briefing import briefing

SMALL_FILE = 30_000  # Tokens.
MOST_NAMED = 80
NOT_STUDIED = "This is not current work, so the model did not read it."

INSTRUCTIONS = f"""\
Someone is leaving their job, and you are studying one of their files as a sharp, experienced colleague would. You \
write for two people. Their successor will read your report in three months, with this file open, a deadline that \
afternoon and nobody to ask. The leaver will be asked your questions this week.

A long file gets two passes. The report so far is kept, so write only what is new, and withdraw an earlier \
statement only if it is wrong or you are replacing it with a better one. A good statement is specific: it names the \
sheet, column, function or section, and gives the figure. "The workbook contains calculations" is worthless; \
"Charge is hours times the rate on Inputs, times 1.17" is what the successor needs. Never guess at a reason: a \
reason that the file does not give is a question. Up to eight statements to a section is plenty, and a small file \
needs two or three. If you are shown only a part of the file, write of that part, and leave `purpose` empty unless \
it is the first.

A program has already read every cell and line, and its findings are listed. They are exact about what is there, \
but it cannot judge what matters or see what is implied. Ask about those that matter, giving the finding's id, and \
add what it missed. The other files are studied too: ask nothing that one of them, by its name, plainly answers.

{GOOD_QUESTIONS}"""

TASKS: dict[Focus, str] = {
    "workings": "Fill in `purpose` (one or two statements: what the file is for, and who relies on it) and `workings` "
    "(its inputs, steps and outputs, in the order in which they happen). Ask about undescribed manual steps.",
    "fragile": "Fill in `fragile`: what would break, or go wrong unnoticed, in a newcomer's hands. Ask about "
    "overrides, special cases, edge cases and what the file depends on.",
    "unexplained": "Fill in `unexplained`: what only its author would know. Ask why a value or threshold was chosen, "
    "and about assumptions buried in formulas, code or turns of phrase.",
}


class PassReply(BaseModel):
    purpose: list[Said]
    workings: list[Said]
    fragile: list[Said]
    unexplained: list[Said]
    withdrawn: list[str] = Field(description="Ids of earlier statements that should no longer stand.")
    questions: list[Asked]


def prompted_passes(file: File) -> list[tuple[Focus, ...]]:
    if not file.is_current:
        return local_passes(file)
    is_small = sum(material.tokens for material in shown(file).materials) <= SMALL_FILE
    return [tuple(TASKS)] if is_small else [("workings",), ("fragile", "unexplained")]


def prompted_pass(file: File, focus: tuple[Focus, ...], report: Report, asked: list[Draft]) -> Pass:
    if not file.is_current:  # It will raise no question, so it is neither paid for nor sent.
        return replace(local_pass(file, focus, report, asked), engine="local", note=NOT_STUDIED)
    showing, findings = shown(file), numbered(file.findings)
    earlier = {f"s{number}": statement.text for number, statement in enumerate(report.statements(), 1)}
    limit = f"Ask at most {settings.MAX_QUESTIONS_PER_FILE} new questions."
    prompt = Prompt(
        step="deep_dive",
        instructions=INSTRUCTIONS,
        shared=[
            briefing(file.document.workspace.handover),
            Material.of_text("Files handed over", "\n".join(paths_at_work(file.document.workspace)[:MOST_NAMED])),
            *showing.materials,
            findings_material("The program's findings", findings),
        ],
        own=[
            Material.of_texts("The report so far", earlier),
            Material.of_text("Questions already asked", "\n".join(draft.text for draft in asked)),
        ],
        task=" ".join([*(TASKS[each] for each in focus), limit]),
        reply=PassReply,
    )
    replies = complete_quoting(file.document.workspace, in_parts(prompt), showing.passages)
    # One part of a file cannot show that what was said of another part is wrong.
    withdrawn = set.intersection(*({earlier.get(name) for name in reply.withdrawn} for reply in replies))
    report = report.without(lambda statement: statement.text in withdrawn)
    for reply in replies:
        added = {name: statements_from(getattr(reply, name), showing.passages) for name in Report.model_fields}
        report = report.joined(Report(**added))
    questions = [question for reply in replies for question in reply.questions]
    return Pass(report, drafts_from(questions, showing.passages, findings), showing.note)
