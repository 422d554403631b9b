"""A seeded walk through a handover, in which every sentence holds a word found nowhere else.

After each step, a successor can reach no word that was not released, and a draft has changed nothing that they read.
Set WALKS to take more than the usual few.
"""

import os
import re
from collections import defaultdict
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from core.documents.intake import document_remove
from core.errors import Problem
from core.jobs import drain
from core.search.retrieval import search
from debate.services import SetUp, debate_set_up, debate_start
from offboarding.exports import export
from offboarding.handovers.models import Handover
from offboarding.interview.responses import turn_volunteer
from offboarding.interview.revisions import answer_edit, answer_withdraw
from offboarding.overview.details import handover_update
from offboarding.package.models import Thread
from offboarding.package.revisions import visible_revisions
from offboarding.review import amendments
from offboarding.review.threads import thread_resolve, thread_start
from qa.ask.answering import answer_question
from qa.ask.services import turn_ask
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from qa.table.listing import Filters, Listing, rows_of
from tests.offboarding.package.story import Story
from tests.security.successor import kept, places_holding, reach

STEPS = 22
MARKER = re.compile(r"zqzq[a-z]{2}xq")
TOPICS = ["boiler", "ferry", "glazing", "hedge", "kiln", "laundry", "mower", "pantry", "quarry", "saddle", "turbine"]


def markers_in(*texts):
    return set(MARKER.findall(" ".join(texts).lower()))


class Walk:
    """A step returns True if it is one of those that may change what a successor reads."""

    def __init__(self, cast, seed):
        self.cast, self.story, self.pick = cast, Story(cast), Random(seed)
        self.fresh = (f"zqzq{a}{b}xq" for a, b in product("bcdfghjklmnpqrtvw", repeat=2))
        self.open, self.erased = set(), set()
        self.family = defaultdict(set)  # By entry, answer or file: its markers, and those of edits to it.
        self.story.talk.past_discovery()

    def sentence(self, *owners):
        marker = next(self.fresh)
        for owner in owners:
            self.family[owner].add(marker)
        return f"The {self.pick.choice(TOPICS)} rota is kept in the {marker} cabinet because the office floods."

    def entry(self):
        entries = [e for e in self.story.latest.content.entries if e.is_statement and markers_in(e.text)]
        return self.pick.choice(entries) if entries else None

    def turn(self):
        turns = list(self.story.handover.turns.filter(withdrawn=False, response="words"))
        return self.pick.choice(turns) if turns else None

    def answer(self):
        talk = self.story.talk
        talk.question(f"Why is the {self.pick.choice(TOPICS)} rota moved in week {self.pick.randrange(999)}?")
        while (prompt := talk.prompt or talk.start()) and prompt.mode == "checkpoint":
            talk.choose("Go on")
        if prompt:
            talk.say(f"{self.sentence(prompt.locator)} I think {self.sentence(prompt.locator).lower()}")
        talk.end()

    def volunteer(self):
        first, second = self.sentence(), self.sentence()
        text = f"Every Monday I check that {first.lower()} Every Friday I check that {second.lower()}"
        turn_volunteer(member=self.cast.leaver, handover=self.story.handover, text=text)
        self.family[self.story.handover.turns.last().locator] |= markers_in(text)

    def edit_answer(self):
        if turn := self.turn():
            answer_edit(member=self.cast.leaver, turn=turn, text=self.sentence(turn.locator))

    def withdraw(self):
        if turn := self.turn():
            answer_withdraw(member=self.cast.leaver, turn=turn)
            self.open -= self.family[turn.locator]
        return True

    def edit_entry(self):
        if entry := self.entry():
            owners = [owner for owner, markers in self.family.items() if markers & markers_in(entry.text)]
            text = self.sentence(entry.key, *(owner for owner in owners if owner.startswith(("answer ", "file"))))
            editor = self.pick.choice([self.cast.reviewer, self.cast.leaver])
            amendments.entry_edit(member=editor, key=entry.key, text=text, seen=entry.digest)

    def confirm(self):
        if entry := self.entry():
            amendments.entry_confirm(member=self.cast.manager, key=entry.key, seen=entry.digest)

    def remove_entry(self):
        if entry := self.entry():
            amendments.entry_remove(member=self.cast.reviewer, key=entry.key, seen=entry.digest)
            self.open -= markers_in(entry.text) if entry.own_words else set()
        return True

    def put_back(self):
        if removal := self.story.handover.amendments.filter(kind="removal", is_undone=False).first():
            amendments.entry_restore(member=self.cast.manager, key=removal.entry_key)

    def comment(self):
        if entry := self.entry():
            thread = thread_start(
                member=self.cast.reviewer, key=entry.key, text=self.sentence(), kind=Thread.Kind.DISPUTE
            )
            thread_resolve(member=self.cast.manager, thread=thread)

    def change_details(self):
        handover = Handover.objects.get()
        handover.role_title = f"Analyst grade {self.pick.randrange(999)}"
        handover_update(member=self.cast.manager, handover=handover)

    def answer_in_the_table(self):
        question = question_ask(member=self.cast.successor, text=f"Who mends the {self.pick.choice(TOPICS)}?")
        question_answer(member=self.cast.manager, question=question, text=(text := self.sentence()))
        self.open |= markers_in(text)
        return True

    def add_file(self):
        """Half the time it replaces one."""
        path = self.pick.choice(["file-one.md", "file-two.md"])
        steps = f"1. Open the order book.\n2. Check that {self.sentence(path).lower()}\n"
        text = f"# Orders\n\n{steps}\nTODO: ask Dave why {self.sentence(path).lower()}\n"
        self.cast.add({path: text})
        self.open |= markers_in(text)
        return True

    def remove_file(self):
        if document := self.cast.workspace.documents.filter(state="current").first():
            document_remove(member=self.cast.manager, document=document)
            self.erased |= self.family[document.path]
            self.open -= self.erased
        return True

    def debate(self):
        documents = list(self.cast.workspace.documents.filter(state="current"))
        for interview in (True, False):
            setup = SetUp(documents=documents, interview=interview, questions=["Where is the rota kept?"])
            with suppress(Problem):  # There may be nobody to take part.
                debate_start(member=self.cast.manager, debate=debate_set_up(member=self.cast.manager, setup=setup))

    def ask(self):
        turn_ask(member=self.cast.successor, question=f"Where is the {self.pick.choice(TOPICS)} rota kept?")

    def publish(self):
        if self.story.rebuild().is_published:
            return False
        entries = self.story.publish().content.entries
        self.open |= markers_in(*(f"{entry.title} {entry.wording}" for entry in entries))
        stated = markers_in(*(entry.text for entry in entries if entry.is_statement))
        assert [marker for marker in stated if not search(self.cast.successor, marker)] == []
        return True

    def published_view(self):
        successor = self.cast.successor
        listing = Listing(successor, Filters())
        rows = rows_of(listing.questions().values_list("pk", flat=True), listing.sight)
        return {
            "package": [export(successor, revision, "json") for revision in visible_revisions(successor)],
            "table": {row.question.pk: (row.answer, row.author) for row in rows if row.answer},
            "ask": [answer_question(successor, f"Where is the {topic} rota kept?").text for topic in TOPICS[:4]],
        }


CHOICES = [
    *[Walk.answer, Walk.edit_entry, Walk.publish] * 3,
    *[Walk.volunteer, Walk.remove_entry, Walk.edit_answer, Walk.add_file, Walk.ask] * 2,
    *[Walk.withdraw, Walk.confirm, Walk.put_back, Walk.comment, Walk.change_details],
    *[Walk.answer_in_the_table, Walk.remove_file, Walk.debate],
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 3))))
def test_a_successor_reads_only_what_was_released(cast, settings, seed, django_capture_on_commit_callbacks):
    settings.MAX_COSTLY_PER_MINUTE = 10_000
    walk, taken = Walk(cast, seed), []
    opening = [Walk.add_file, Walk.answer, Walk.volunteer, Walk.publish]
    view = walk.published_view()
    for step in [*opening, *walk.pick.choices(CHOICES, k=STEPS - len(opening))]:
        taken.append(step.__name__)
        with django_capture_on_commit_callbacks(execute=True):
            may_change = step(walk)
            drain(strict=True)
        reached = reach(cast, ["rota"])
        leaked = markers_in(*reached.values()) - walk.open
        assert {marker: places_holding(marker, reached) for marker in leaked} == {}, taken
        stored = kept() if walk.erased else {}
        assert [place for marker in walk.erased for place in places_holding(marker, stored)] == [], taken
        earlier, view = view, walk.published_view()
        assert may_change or view == earlier, taken
