"""Numbers, percentages, money, dates and periods in text, normalised so that they can be compared."""

from core.language.quantities.amounts import amounts, parse_number
from core.language.quantities.dates import dates
from core.language.quantities.types import CalendarPart, Kind, Quantity

__all__ = [
    "CalendarPart",
    "Kind",
    "Quantity",
    "dates",
    "mentions",
    "parse_number",
    "periods",
    "periods_differ",
    "quantities",
    "quantities_differ",
]


def quantities(text: str) -> list[Quantity]:
    """Every quantity in the text, in order. The digits of a date or an identifier are never also a number."""
    calendar = dates(text)
    taken = {position for found in calendar for position in range(found.start, found.end)}
    numbers = [found for found in amounts(text) if taken.isdisjoint((found.start, found.end - 1))]
    return sorted([*calendar, *numbers], key=lambda found: found.start)


def periods(text: str) -> list[Quantity]:
    """The days, months, quarters and years that the text speaks of."""
    return [found for found in dates(text) if found.kind != "time"]


def periods_differ(one: str, other: str) -> bool:
    """Whether both texts name a period, and no period of one can be a period of the other."""
    ours, theirs = periods(one), periods(other)
    return bool(ours and theirs) and not any(a.same_as(b) for a in ours for b in theirs)


def quantities_differ(one: str, other: str) -> bool:
    """Whether each text has a quantity that the other lacks, of a sort that can be compared: Q2 against Q3."""
    ours, theirs = quantities(one), quantities(other)
    only_ours = [a for a in ours if not any(a.same_as(b) for b in theirs)]
    only_theirs = [b for b in theirs if not any(b.same_as(a) for a in ours)]
    return any(a.comparable_with(b) for a in only_ours for b in only_theirs)


def mentions(text: str, quantity: Quantity) -> bool:
    """Whether the text holds the quantity in any spelling."""
    return any(quantity.same_as(found) for found in quantities(text))
