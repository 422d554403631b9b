"""What the example's leaver would say. Fernhill Bakery and its people are invented."""

import re

from core.evidence.trust import Label
from offboarding.interview.models import Area, Turn
from offboarding.job.cards import Card
from offboarding.job.rows import Verdict

ABOUT_THE_JOB: dict[str, str] = {
    Area.DUTIES: "Every Monday I send the waste figures to Priya Raman. On the last working day of each month I "
    "value the dry store for the accountants. Every October I book the extra flour for Christmas.",
    Area.FAILURES: "Crumb drops standing orders that fall on a bank holiday. Compare the loaf count with the same day "
    "last week, and key in any missing orders before 3pm.",
    Area.IN_PROGRESS: "I am halfway through costing a gluten-free range, and the partners expect prices by February. "
    "We may need an external testing lab later, not sure which one.",
    Area.PEOPLE: "Tomasz Wren relies on the plan to call in his night shift. Ask Dennis Achebe at the mill if a "
    "delivery is short, because he can get a van out the same day.",
    Area.ACCESS: "You need a planner login for Crumb, which Priya Raman can give you. Orders to the mill go from the "
    "shared buying mailbox.",
    Area.CONSTRAINTS: "Never put sesame on the plan for a Tuesday. That is the night when we bake for the schools, and "
    "their contract forbids it.",
    Area.GOALS: "The partners want premium bread, little waste, maybe subscriptions or market stalls, and fast growth "
    "without overtime.",
}
# The first pattern found in a question picks its answer.
ABOUT_THE_FILES = {
    r"Gwen": "Gwen Maddox owns the Larkspur Cafe. Ring her before any price rise, as she hates hearing it by letter.",
    r"(?i)overbake": "The script is right at 5%. We raised it in March when the new oven began scorching the back row, "
    "and I never updated the procedure.",
    r"1\.06": "That is for dough left in the mixer and on the bench. Tomasz Wren and I weighed it over two "
    "weeks in 2024. Weigh it again if the mixer is replaced.",
    r"Brioche": "I held the brioche bun at 52p to win the burger stall at the market. That promise runs out at Easter, "
    "so put the formula back then.",
    r"W0417": "W0417 is our own shop. Its bread is already on the retail plan, so counting it here would bake "
    "everything twice.",
    r"Larkspur": "I told Gwen Maddox that delivery is free as long as they take 40 loaves a week. It is not "
    "in their contract, so check their volume each quarter.",
    r"G4:G13|rows 14": "That is a mistake. I added chocolate and cheddar at the bottom and forgot to stretch the "
    "total, so it is about £320 short.",
    r"Saltmarsh": "The hotel orders in guests, not loaves. Divide their number by eight for sourdough, round up, and "
    "add two loaves on Fridays.",
    r"Latchford|label printer": "The templates are on the packing room laptop. If Owen is away, the printer company "
    "will change one remotely for £60.",
    r"(?i)butter price|30 June": "Ask Freya Colls for a new fixed price in April. Without one we fall onto the weekly "
    "market price, which I think is about a fifth higher.",
    r"Mill_Contract": "It is on my laptop under Suppliers. Dennis Achebe sends a fresh copy every September after "
    "the harvest.",
    r"hidden|“wk”": "Those are safety factors for a busy, normal and quiet week. I left it on the busy one after "
    "we ran out of flour in May. Use 1.0 in January and February.",
    r"orders\.csv": "It is the export from Crumb, saved beside the script each afternoon.",
}
DOES_NOT_KNOW = "I don't know."


def sample_answer(turn: Turn) -> str:
    """Words for the prompt, or nothing where it is best answered with an option."""
    if turn.mode == "checkpoint" or turn.item_id:
        return ""
    if turn.question is None:
        return ABOUT_THE_JOB.get(turn.area, DOES_NOT_KNOW)
    given = {earlier.answer for earlier in turn.handover.turns.select_related("passage")}
    fitting = (answer for pattern, answer in ABOUT_THE_FILES.items() if re.search(pattern, turn.question.text))
    return next((answer for answer in fitting if answer not in given), DOES_NOT_KNOW)


def sample_option(turn: Turn) -> int:
    """She settles a choice between named things, and leaves a guess as a guess."""
    if turn.item is None or turn.item.alternatives:
        return 0
    wanted = "assume" if turn.item.label == Label.ASSUMED else "defer"
    return [option["effect"] for option in turn.options].index(wanted)


def sample_verdicts(cards: list[Card], area: str) -> list[Verdict]:
    return [Verdict(card.row.pk, card.row.title) for card in cards]
