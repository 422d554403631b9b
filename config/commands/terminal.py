"""The interview as lines of text. Import it only once Django is set up."""

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

from config.commands.scratch import progress
from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.jobs import LIVE, drain, retry
from offboarding.handovers.models import Handover
from offboarding.interview import responses, sittings
from offboarding.interview.conductor import sitting_end
from offboarding.interview.models import Mode, Response, Turn
from offboarding.interview.standing import Standing
from offboarding.job.rows import Verdict, row_change

HELP = "Answer in your own words, or with an option's number. /skip passes, and /end finishes."
END = "/end"


class Terminal:
    def __init__(self, member: Member, transcript: Path, *, as_json: bool) -> None:
        self.member, self.transcript, self.as_json = member, transcript, as_json
        self.handover = Handover.objects.select_related("workspace").get(pk=member.workspace.pk)

    def interview(self) -> None:
        progress(HELP)
        self._save()
        sittings.sitting_start(member=self.member, handover=self.handover)
        while self._step():
            self._save()
        sitting_end(handover=self.handover, ending=responses.STOPPED)

    def wants_retry(self, error: str) -> bool:
        return self._pause(Standing(self.handover), error, going_on="Retry")

    def _step(self) -> bool:
        drain(queues=(LIVE,))
        standing = Standing(self.handover)
        if standing.failures:
            if not self.wants_retry(standing.failures[0].error):
                raise Problem(f"{standing.failures[0].error} Your answers are in {self.transcript}.")
            retry(standing.failures[0])
        elif standing.prompt:
            return self._ask(standing, standing.prompt)
        elif standing.has_more and self._pause(standing, "That is the end of this sitting. Start another?"):
            sittings.sitting_start(member=self.member, handover=self.handover)
        else:
            return False
        return True

    def _pause(self, standing: Standing, text: str, going_on: str = "Go on") -> bool:
        self._show(standing, Turn(mode=Mode.CHECKPOINT, text=text), [going_on, "Stop for now"])
        return _read().lower() not in (END, "2", "n", "no")

    def _ask(self, standing: Standing, turn: Turn) -> bool:
        if standing.to_review:
            return self._review(standing, turn)
        options = standing.options
        self._show(standing, turn, [option.text for option in options])
        line = _read()
        is_number = line.isdecimal() and len(line) < 3 and 1 <= int(line) <= len(options)
        if line == END:
            return False
        if is_number or turn.mode == Mode.CHECKPOINT:
            position = int(line) - 1 if is_number else int(line.lower() in ("n", "no"))
            responses.turn_choose(member=self.member, turn=turn, position=position)
            return options[position].effect not in ("stop", "defer_rest")
        self._take(turn, line)
        return True

    def _review(self, standing: Standing, turn: Turn) -> bool:
        """A list from the map. Dropping a row shows it again, and words add to it."""
        rows = [card.row for card in standing.to_review]
        self._show(standing, turn, ["That is right", *(f"Drop “{row.title}”" for row in rows)])
        if (line := _read()) == END:
            return False
        number = int(line) if line.isdecimal() and len(line) < 3 else 0
        if number == 1:
            responses.turn_review(member=self.member, turn=turn, verdicts=[Verdict(row.pk, row.title) for row in rows])
        elif 1 < number <= len(rows) + 1:
            row_change(member=self.member, row=rows[number - 2], is_kept=False)
        else:
            self._take(turn, line)
        return True

    def _take(self, turn: Turn, line: str) -> None:
        if line in ("", "/skip"):
            responses.turn_pass(member=self.member, turn=turn, response=Response.SKIP)
        else:
            try:
                responses.turn_answer(member=self.member, handover=self.handover, turn_id=turn.pk, text=line)
            except Problem as problem:
                progress(str(problem))

    def _show(self, standing: Standing, turn: Turn, options: list[str]) -> None:
        prompt: dict[str, Any] = {
            "question_id": turn.question.key if turn.question else f"{turn.mode}-{turn.area or turn.number}",
            "question_text": turn.text,
            "lead": turn.lead,
            "recorded": standing.receipt.as_text() if standing.receipt else [],
            "minutes_left": standing.minutes_left,
            "mode": turn.mode,
            "round": standing.round,
            "remaining": standing.remaining,
            "options": options,
            "evidence": proofs.public(proofs.load(turn.evidence)),
        }
        print(json.dumps(prompt, ensure_ascii=False) if self.as_json else _for_people(prompt), flush=True)

    def _save(self) -> None:
        lines = [f"# Interview with {self.handover.leaver_name}"]
        for turn in reversed(Standing(self.handover).transcript):
            lines += [
                f"**{turn.number}.** {turn.text}",
                textwrap.indent(turn.answer or f"({turn.get_response_display()})", "> "),
            ]
        draft = self.transcript.with_suffix(".part")
        draft.write_text("\n\n".join(lines) + "\n", encoding="utf-8")
        draft.replace(self.transcript)


def _read() -> str:
    try:
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, errors="replace")
    except KeyboardInterrupt:
        return END
    return line.strip() if line else END


def _for_people(prompt: dict[str, Any]) -> str:
    lines = [
        *(f"  ✓ {line}" for line in prompt["recorded"]),
        f"\nRound {prompt['round']}, about {prompt['minutes_left']} minutes left. {prompt['lead']}".rstrip(),
        prompt["question_text"],
    ]
    lines += [
        f"  | {found['file']}, {found['locator']}: {textwrap.shorten(found['quote'], 160)}"
        for found in prompt["evidence"][:2]
    ]
    lines += [f"  {number}. {option}" for number, option in enumerate(prompt["options"], 1)]
    return "\n".join(
        textwrap.fill(line, 110, subsequent_indent="    " * line.startswith(" "), replace_whitespace=False)
        for line in lines
    )
