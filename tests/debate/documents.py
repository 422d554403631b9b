"""Invented workplace documents that agree in places and differ in others."""

from core.documents.intake import document_add
from core.jobs import drain
from core.models import Passage
from core.readers import passages_of, read
from debate.positions import Party
from debate.results import results_of, speakers_of, transcript_of

OLD = """# Travel expenses procedure

Version 1. Effective 1 March 2021.

## Claims

Claims must be submitted within 60 days of the journey. Every claim must include an itemised receipt.

Claims over £500 must be approved by the Finance Director.

## Rates

The mileage rate is 40p per mile. Hotel stays are capped at £95 per night.

## Payment

Approved claims are paid on the 25th of each month. Receipts are kept for six years.
"""

NEW = """# Travel expenses procedure

Version 2. Effective 1 April 2024. This version supersedes version 1.

## Claims

Claims must be submitted within 30 days of the journey. Every claim must include an itemised receipt.

Claims over £500 must be approved by the Head of Operations.

## Rates

The mileage rate is 45p per mile. Hotel stays are capped at £120 per night.

## Payment

Approved claims are paid on the 25th of each month. Receipts are kept for six years.

## Cards

The Treasury team issues company cards. Card statements are stored in the Ledgerly archive.
"""

DESK_NOTES = """# Desk notes for new starters

Get your claims in within 45 days or they bounce. The allowance for driving is 45p per mile.

Anything over £500 goes to your line manager for approval.

We hang on to receipts for six years, in the grey cabinet.

The kitchen is cleaned on Fridays. Fire drills happen twice a year.
"""

PROCEDURES = {"expenses-2021.md": OLD, "expenses-2024.md": NEW, "desk-notes.md": DESK_NOTES}


def parties_of(texts):
    parties = []
    for key, (name, text) in enumerate(texts.items()):
        passages = passages_of(read(name, text.encode()))
        sources = [Passage(pk=key * 10_000 + n, file=name, **p.model_dump()) for n, p in enumerate(passages)]
        parties.append(Party(key, name, sources))
    return parties


def add_files(member, texts):
    documents = [document_add(member=member, path=name, data=text.encode()) for name, text in texts.items()]
    drain(strict=True)
    return documents


def results(debate):
    return results_of(transcript_of(debate), speakers_of(debate.seats.all()))


def standings(verdict):
    return {answer.text: answer.standing for answer in verdict.answers}
