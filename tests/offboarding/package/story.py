"""A small job with files, an interview and a package."""

from datetime import timedelta

from django.utils import timezone

from core.jobs import drain
from offboarding.exports import export
from offboarding.package.revisions import revision_build, visible_revisions
from offboarding.review import verdicts
from tests.offboarding.interview.talk import Talk

EXPIRY = timezone.localdate() + timedelta(days=30)
MANUAL = f"""\
# Seed desk manual

This manual covers the weekly stock report and seed orders.

## Weekly stock report

Every Monday, export the stock list from the warehouse system.

1. Open the stock list and remove the discontinued lines.
2. Check the totals against last week's report.
3. Send the report to Priya Raman in Purchasing.

## Seed orders

1. Enter each order in the order book.
2. Orders over £2,000 must be signed by two people.
3. Log in with care, since the supplier portal locks after three wrong passwords.
4. Forward large orders to the store manager, Colin Birch.

## Terms

The glasshouse lease ends on {EXPIRY.day} {EXPIRY:%B %Y}.
"""
FILES = {
    "manual.md": MANUAL,
    "prices.py": "def price(cost):\n    return cost * SHRINKAGE_FACTOR\n\n\nSHRINKAGE_FACTOR = 1.175\n",
    "contacts.csv": "name,role,email\nTess Moor,Driver,tess@example.com\nUdo Lang,Grower,udo@example.com\n",
}
REASON = "It covers seed that spoils in the store, because about a sixth of every batch is lost to damp."


class Story:
    def __init__(self, cast):
        self.cast, self.talk, self.handover = cast, Talk(cast), cast.workspace.handover

    def interviewed(self, files=FILES):
        """The leaver explains the factor in the script, and nothing else."""
        self.cast.add(files)
        self.talk.past_discovery()
        prompt = self.talk.start()
        while prompt and "1.175" not in prompt.text:
            prompt = self.talk.choose("Go on") if prompt.mode == "checkpoint" else self.talk.skip()
        self.turn = prompt
        self.talk.say(REASON)
        self.talk.end()
        self.turn.refresh_from_db()
        return self

    @property
    def latest(self):
        drain(strict=True)
        return visible_revisions(self.cast.manager).first()

    def rebuild(self):
        drain(strict=True)
        return revision_build(member=self.cast.manager)

    def entry(self, words):
        """The knowledge entry whose own text has these words."""
        return next(entry for entry in self.latest.content.entries if entry.category and words in entry.text)

    def text(self, member=None, revision=None):
        """The Markdown, without its list of sources."""
        written = export(member or self.cast.manager, revision or self.latest, "md").decode()
        return written.partition("\n## Sources")[0]

    def approve(self, member=None):
        number = self.latest.number
        verdicts.review_request(member=self.cast.manager, number=number)
        verdicts.verdict_give(member=member or self.cast.reviewer, number=number, approves=True)

    def publish(self):
        self.approve()
        return verdicts.revision_publish(member=self.cast.manager, number=self.latest.number)
