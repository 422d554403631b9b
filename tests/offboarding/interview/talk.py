"""Drives an interview as its leaver."""

from core.jobs import LIVE, drain
from offboarding.interview import responses, sittings
from offboarding.interview.conductor import sitting_end
from offboarding.interview.models import Area, Mode, Response, Turn
from offboarding.interview.standing import Standing
from offboarding.job.cards import JobMap
from offboarding.job.rows import Verdict
from qa.ledger.transitions import question_add
from qa.models import Origin


class Talk:
    def __init__(self, cast):
        self.cast, self.member, self.handover = cast, cast.leaver, cast.workspace.handover

    def question(self, text, **fields):
        about = {"priority": "P0", "subject": f"The matter of {text.split()[-1].strip('?')}", "origin": Origin.PER_FILE}
        return question_add(member=self.cast.manager, text=text, **{**about, **fields})

    def past_discovery(self):
        for area in Area:
            Turn.objects.create(handover=self.handover, mode=Mode.DISCOVERY, area=area, state="done", response="skip")
        return self

    @property
    def prompt(self):
        drain(strict=True, queues=(LIVE,))
        return Standing(self.handover).prompt

    @property
    def items(self):
        drain(strict=True, queues=(LIVE,))
        return list(self.handover.items.standing())

    def start(self):
        sittings.sitting_start(member=self.member, handover=self.handover)
        return self.prompt

    def say(self, text, **how):
        responses.turn_answer(member=self.member, handover=self.handover, turn_id=self.prompt.pk, text=text, **how)
        return self.prompt

    def skip(self, response=Response.SKIP):
        responses.turn_pass(member=self.member, turn=self.prompt, response=response)
        return self.prompt

    def choose(self, words):
        position = next(n for n, option in enumerate(self.prompt.options) if words.lower() in option["text"].lower())
        responses.turn_choose(member=self.member, turn=self.prompt, position=position)
        return self.prompt

    def end(self):
        sitting_end(handover=self.handover, ending="Ended.")
        drain(strict=True)

    @property
    def job(self):
        drain(strict=True, queues=(LIVE,))
        return JobMap(self.handover)

    def keep(self, *added):
        """Keep the list that is on the screen as it is, and add these to it."""
        turn = self.prompt
        verdicts = [Verdict(card.row.pk, card.row.title) for card in Standing(self.handover).to_review]
        responses.turn_review(member=self.member, turn=turn, verdicts=[*verdicts, *(Verdict(None, t) for t in added)])
        return self.prompt

    def with_duties(self, *titles):
        """Begin with these duties, and no other open question of discovery."""
        for area in set(Area) - {Area.DUTIES}:
            Turn.objects.create(handover=self.handover, mode=Mode.DISCOVERY, area=area, state="done", response="words")
        self.start()
        return self.keep(*titles)

    @property
    def receipt(self):
        drain(strict=True, queues=(LIVE,))
        return Standing(self.handover).receipt
