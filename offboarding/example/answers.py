"""What the example's leaver would say. Fernhill Bakery and its people are invented."""

import re

from core.evidence.trust import Label
from offboarding.interview.models import Area, Turn
from offboarding.job.cards import Card
from offboarding.job.rows import Verdict
from qa.models import Origin

ABOUT_THE_JOB: dict[str, str] = {
    Area.IN_PROGRESS: "I am halfway through costing a gluten-free range. "
    "We may need an external testing lab later, not sure which one.",
    Area.PEOPLE: "Tomasz Wren relies on the plan to call in his night shift. Ask Dennis Achebe at the mill if a "
    "delivery is short, because he can get a van out the same day.",
    Area.ACCESS: "You need a planner login for Crumb, which Priya Raman can give you. Orders to the mill go from the "
    "shared buying mailbox.",
    Area.CONSTRAINTS: "Never put sesame on the bake plan for a Tuesday. That is the night when we bake for the "
    "schools, and their contract forbids it.",
    Area.GOALS: "The partners want premium bread, little waste, either online orders or market stalls, and fast growth "
    "without overtime.",
}
# What she adds to each list, and for each duty that her words fit, what she says of its holes.
ADDED: dict[str, list[str]] = {
    Area.DUTIES: ["Value the dry store"],
    Area.PEOPLE: ["Dennis Achebe"],
    Area.ACCESS: ["Crumb"],
}
RENAMED = {"Buying": "Order the flour", "Update “Wholesale Prices”": "Review the wholesale prices"}
DROPPED = {"Harlow Mill"}
ABOUT_THE_ROWS = {
    "bake plan": {
        "schedule": "Every weekday by 4pm.",
        "story": "Crumb dropped the standing orders that fell on the May bank holiday. I keyed them in before 3pm.",
        "traps": "Compare the loaf count with the same day last week before you print.",
        "contact": "Tomasz Wren, because he calls in the night shift from the plan.",
        "check": "The loaf count is within twenty of the same day last week.",
        "delivers": "Tomasz Wren gets the printed plan.",
    },
    "flour": {
        "story": "We ran out of strong white in May. Dennis Achebe at the mill got a van out the same day.",
        "traps": "The mill counts in 16 kg sacks and our sheet counts in kilos.",
        "contact": "Dennis Achebe at the mill, for a short delivery.",
        "check": "The mill emails a confirmation within the hour, and its total matches ours.",
        "delivers": "The mill gets the order by noon, from the buying mailbox.",
    },
    "gluten": {"next_step": "Cost the last four recipes, and give the partners prices by 26 February."},
    "prices": {
        "schedule": "The first Monday of March and September.",
        "story": "Last April I sent the new list without the 30 days' notice, and we had to refund two cafes.",
        "traps": "Paste the new costs as values, or the links to last year's list come with them.",
        "steps": "Enter the latest costs on the Inputs sheet.\nGet Priya Raman to approve the list.\n"
        "Email it to every account, 30 days before it starts.",
        "contact": "Priya Raman, for any rise above 5%.",
        "check": "Every line has a gross margin of 35% or more.",
        "delivers": "Every wholesale account gets the new price list.",
    },
    "dry store": {
        "schedule": "The last working day of each month.",
        "story": "In January I valued the butter at the old price, and the accountants sent it back.",
        "steps": "Count every sack.\nPrice each at its latest invoice.\nSend the total to Priya Raman.",
        "traps": "An opened sack counts as half a sack, whatever is left in it.",
        "contact": "Priya Raman, if an invoice is missing.",
        "check": "The total is within a tenth of the month before.",
        "delivers": "Priya Raman gets one total, for the accounts.",
    },
    "crumb": {"grantor": "Priya Raman can give you a planner login."},
    "priya": {"purpose": "She approves large orders, and she grants the logins."},
    "tomasz": {"purpose": "He is the head baker, and he knows what the ovens can take."},
    "dennis": {"purpose": "He takes our flour order, and he can get a van out the same day."},
    "owen": {"purpose": "He runs the packing room and the label printer."},
    "freya": {"purpose": "She sets our butter price at the dairy."},
    "marcus": {"purpose": "He supplies our sugar, yeast and seeds."},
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
    if turn.mode == "checkpoint" or turn.item_id or (turn.contradiction and turn.contradiction.turns.count() > 1):
        return ""
    if turn.question is None:
        return ABOUT_THE_JOB.get(turn.area, DOES_NOT_KNOW)
    if turn.row and turn.question.origin == Origin.MAP:
        known = next((said for words, said in ABOUT_THE_ROWS.items() if words in turn.row.title.lower()), {})
        return known.get(turn.field, DOES_NOT_KNOW)
    given = {earlier.answer for earlier in turn.handover.turns.select_related("passage")}
    fitting = (answer for pattern, answer in ABOUT_THE_FILES.items() if re.search(pattern, turn.question.text))
    return next((answer for answer in fitting if answer not in given), DOES_NOT_KNOW)


def sample_option(turn: Turn) -> int:
    """She settles a choice between named things, goes by her script, and leaves a guess as a guess."""
    if turn.contradiction:
        return int(turn.contradiction.sides[1]["file"].endswith(".py"))
    if turn.item is None or turn.item.alternatives:
        return 0
    wanted = "assume" if turn.item.label == Label.ASSUMED else "defer"
    return [option["effect"] for option in turn.options].index(wanted)


def sample_verdicts(cards: list[Card], area: str) -> list[Verdict]:
    kept = [
        Verdict(card.row.pk, RENAMED.get(card.row.title, card.row.title), card.row.title not in DROPPED)
        for card in cards
    ]
    return [*kept, *(Verdict(None, title) for title in ADDED.get(area, []))]
