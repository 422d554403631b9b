"""Reading a schedule from the ways that people write one, and from cron."""

import re

from core.language.calendar_names import FULL_MONTH, MONTH_NUMBERS, SHORT_MONTH, WEEKDAY, WEEKDAYS
from core.language.recurrence import LAST, PERIODS, PLACES, Cadence, Recurrence
from core.language.sentences import sentences

DAY, MONTH = f"(?:{WEEKDAY})", f"(?:may|{FULL_MONTH}|{SHORT_MONTH})"
NTH = rf"(?:{'|'.join(PLACES)}|last|\d\d?(?:st|nd|rd|th))"
PLACE = rf"(?P<place>{NTH})"
SHORT_DAY = r"(?:mon|tues?|weds?|thur?s?|fri)"
CLOCK = r"(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?|noon|midday)"
HOUR = rf"(?: (?:morning|afternoon|evening|night)s?)?(?:,? (?:at|by|before) {CLOCK})?"
NTH_DAY = rf"{NTH}(?: (?:working |business )?(?:day|week|{DAY}))?"
POINT = rf"(?:(?:on|by|before|in|at|around) )?(?:the )?(?:{NTH_DAY}|start|end|middle)"
NOTED_DAY = re.compile(rf"^(?P<day>{SHORT_DAY}|(?!s){DAY})\s*[-:–—]\s+", re.IGNORECASE)
AND = r"(?:\s?[,/&+]\s?(?:and )?| and (?:on )?)"
ANY_DAY = rf"(?:{DAY}|{SHORT_DAY})s?"
WEEKDAY_RUN = re.compile(
    rf"\b(?:{PLACE} )?(?P<run>{ANY_DAY}(?:(?P<range> ?[-–] ?| to ){ANY_DAY}|(?:(?:{AND}| ){ANY_DAY})*))\b(?!['’]s)"
    r"(?P<relative> (?:before|after|following) (?!\d|lunch|noon))?",
    re.IGNORECASE,
)
DATE = r"(?:[12]?\d|3[01])(?:st|nd|rd|th)"
DATE_RUN = re.compile(
    rf"\b{DATE}(?:{AND}(?:the )?(?:{DATE}|last day))*\b(?! (?:working|business|week|{DAY}|floor|line|row|page|column))",
    re.IGNORECASE,
)
# "May" alone is the month where it has its capital, or where the words beside it leave no doubt.
ONE_MONTH = (
    rf"(?:(?!may){MONTH}|(?-i:May)|(?:(?<=\bin )|(?<=\bof )|(?<=every )|(?<=\d )|^)may|may(?=(?:{AND}| ){MONTH}\b))"
)
MONTH_RUN = re.compile(
    rf"\b(?:(?P<before>[12]?\d|3[01]) )?(?P<run>{ONE_MONTH}(?:{AND}{MONTH}| {ONE_MONTH})*)\b"
    r"(?: (?P<after>[12]?\d|3[01])\b)?",
    re.IGNORECASE,
)
SEVERAL_TIMES = re.compile(
    r"\b(?P<times>twice|(?:[234]|three|four) times) (?:an? |per |each )?(?P<period>week|month|quarter|year)(?:ly)?\b",
    re.IGNORECASE,
)
# No rule can hold these, so they stay as words.
NO_RULE = re.compile(
    r"\bevery (?:(?:other|two|2|[4-9]|four|five|six) (?:month|year|day)s?|(?:[3-9]|three|four|six) (?:week|day)s)\b"
    r"|\b(?:days?|weeks?) (?:before|after)\b"
    rf"|\b{MONTH}(?: ?[-–] ?| to ){MONTH}\b",
    re.IGNORECASE,
)
# A list of two has its "and". In "April, March is too early", the comma begins a clause.
SECOND_CLAUSE = re.compile(
    rf"^((?:(?!\b(?:{MONTH}|{ANY_DAY})\b).)*\b(?:{MONTH}|{ANY_DAY})), (?:{MONTH}|{ANY_DAY})"
    rf"(?: (?!(?:{MONTH}|{ANY_DAY}|and|or|on|by|at|each|every)\b)[a-z']+){{3}}.*",
    re.IGNORECASE,
)
IN_BRACKETS = re.compile(r" ?\([^()]*\)")
CRON = re.compile(
    r"(?<![\w*/,-])((?:\d\d?|\*)[\d/,-]*) ((?:\d\d?|\*)[\d/,-]*) ([\d*/,-]+) ([\d*/,-]+) ([\d*/,-]+|[A-Z]{3}\S*)"
)
WORKING_DAY = re.compile(
    r"\b(?:(?:on|by) (?:the )?)?"
    rf"(?:(?:WD|BD|(?:working|business) day:?) ?(?P<number>\d\d?)|{PLACE} (?:working|business) day)\b",
    re.IGNORECASE,
)
DAY_OF_MONTH = re.compile(
    r"\b(?:by|on|before) the (?P<day>[12]?\d|3[01])(?:st|nd|rd|th)\b"
    rf"(?! (?:(?:of )?{MONTH}|floor|line|row|page|column|attempt|time)\b)",
    re.IGNORECASE,
)
MONTH_END = re.compile(
    rf"\b(?:month|quarter)[- ]?end\b"
    rf"|\b(?:end|last day) of (?:(?:the |each |every )?(?:month|quarter)|{MONTH})\b",
    re.IGNORECASE,
)
TIMING = re.compile(
    rf"\b(?:on|by|before) (?:{DAY}s?|the {NTH}(?: working day| day| {DAY})?(?: of (?:the|every|each) \w+)?)\b",
    re.IGNORECASE,
)


def _grammar(*, is_own_work: bool) -> list[tuple[Cadence, re.Pattern[str]]]:
    """The rarer cadence first: "the first Monday of each quarter" is quarterly.

    What follows `own` counts only where people speak of their own work. In a file, "the monthly report" is just a name.
    """
    own = "" if is_own_work else "(?!)"
    alone = rf"(?:{own}|(?=$|[,.;:)]| (?:on|at|by|and)\b))"
    each, every = "(?:every|each)", "(?:every|each|once an?)"
    patterns: dict[Cadence, str] = {
        "yearly": rf"{each} (?:(?:{own}|(?-i:(?=[A-Z]))){MONTH}(?: and {MONTH})?|spring|summer|autumn|winter)"
        rf"|(?:{every} year|annually|yearly{alone})(?:,? (?:in|by) {MONTH})?",
        "quarterly": rf"{POINT} of (?:{each}|{own}the) quarter|{every} quarter|{each} (?:three|3) months"
        rf"|(?:quarterly|qtrly){alone}|{own}(?:at |by )?quarter[ -]end",
        "fortnightly": rf"(?:every other|alternate|{own}every second) (?:week|{DAY})s?|{each} (?:two|2) weeks"
        rf"|{every} fortnight|fortnightly",
        "monthly": rf"{POINT} of (?:{each}|{own}the) month|(?:{NTH} )?(?:{DAY}|day) of the month"
        rf"|(?:at |{each} |{own}(?:by )?)month[ -]end|(?:{every} month|monthly{alone})(?:,? {POINT})?",
        "weekly": rf"(?:{each} {DAY}|(?:on )?{DAY}s)(?: and {DAY}s?)?{HOUR}"
        rf"|(?:{every} week|weekly{alone})(?: (?:on|by) {DAY}s?)?{HOUR}",
        "daily": rf"(?:{every} (?:working day|weekday|day|morning|afternoon|evening|night)"
        rf"|(?:daily|nightly){alone}){HOUR}",
    }
    return [(cadence, re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)) for cadence, pattern in patterns.items()]


CUES = _grammar(is_own_work=False)
CUES_IN_OWN_WORK = [
    *_grammar(is_own_work=True),
    ("yearly", re.compile(r"\b(?:at |by )?year[ -]end\b", re.IGNORECASE)),
]


def recurrence_in(text: str, cadence: Cadence | None = None) -> Recurrence | None:
    """None where the text does not say that something recurs. Give the cadence where it is known from elsewhere."""
    if noted := NOTED_DAY.match(text):
        return Recurrence(cadence="weekly", weekdays=(_weekday(noted["day"]),))
    if several := SEVERAL_TIMES.search(text):
        cadence = next(name for name, period in PERIODS.items() if period == several["period"].lower())
        times = {"tw": 2, "th": 3, "fo": 4}.get(several["times"][:2].lower()) or int(several["times"][0])
        return _filled(text, cadence).model_copy(update={"times": times})
    cadence = cadence or next((name for name, cue in CUES if cue.search(text.rstrip(". "))), None)
    if cadence is None and (WORKING_DAY.search(text) or DAY_OF_MONTH.search(text)):
        cadence = "monthly"
    return _filled(text, cadence) if cadence else None


def schedule_in(reply: str, cadence: Cadence | None = None) -> Recurrence | None:
    """For a reply to "when?", in which naming the days is enough. `cadence` is what an earlier reply gave.

    Of two sentences that cannot both hold, the later counts. So do words outside brackets before those inside.
    """
    rules = [rule for part in sentences(reply) if (rule := _schedule_in(part, cadence))]
    if any(rules[-1].differs_from(rule) for rule in rules[:-1]):
        return rules[-1]
    return _schedule_in(reply, cadence) or _schedule_in(IN_BRACKETS.sub("", reply), cadence)


def _schedule_in(reply: str, cadence: Cadence | None) -> Recurrence | None:
    reply = SECOND_CLAUSE.sub(r"\1", reply)
    weekdays = WEEKDAY_RUN.search(reply)
    if NO_RULE.search(reply) or (weekdays and weekdays["relative"]) or re.search(r"\b20\d\d\b", reply):
        return None
    cadence = next((name for name, cue in CUES_IN_OWN_WORK if cue.search(reply)), cadence)
    if cadence is None and MONTH_RUN.search(reply):
        cadence = "yearly"
    elif cadence is None and (DATE_RUN.search(reply) or MONTH_END.search(reply) or (weekdays and weekdays["place"])):
        cadence = "monthly"
    return recurrence_in(reply, cadence or ("weekly" if weekdays else None))


def schedule_in_title(title: str) -> Recurrence | None:
    """For a duty as its owner lists it: "Payroll by the 25th", "stock count fri". A month alone may be its subject."""
    return recurrence_in(title) or (None if MONTH_RUN.search(title) else schedule_in(title))


def recurrence_of_cron(line: re.Match[str]) -> Recurrence | None:
    """From a match of `CRON`. It gives the days, and leaves the hours to the line's own words."""
    days, months, weekdays = (_cron_field(*part) for part in zip(line.groups()[2:], (31, 12, 7), strict=True))
    if days is None or months is None or weekdays is None or 0 in (*days, *months) or (weekdays and (days or months)):
        return None
    if days:
        return Recurrence(cadence="yearly" if months else "monthly", days=days, months=months)
    weekdays = tuple(sorted({(day - 1) % 7 for day in weekdays}))  # To cron, both 0 and 7 are Sunday.
    return None if months else Recurrence(cadence="weekly" if weekdays else "daily", weekdays=weekdays)


def _cron_field(field: str, most: int) -> tuple[int, ...] | None:
    if not re.fullmatch(r"\*|\d\d?(?:-\d\d?)?(?:,\d\d?(?:-\d\d?)?)*", field):
        return None
    spans = re.findall(r"(\d+)-?(\d*)", field)
    numbers = tuple(sorted({n for first, last in spans for n in range(int(first), int(last or first) + 1)}))
    return numbers if field == "*" or 0 <= max(numbers, default=-1) <= most else None


def without_timing(text: str) -> str:
    for pattern in (TIMING, *(cue for _, cue in CUES)):
        text = pattern.sub("", text)
    return re.sub(r"\s+(?:on|at|by|in)?\s*(?=[,.;]|$)", "", " ".join(text.split())).strip(" ,")


def _filled(text: str, cadence: Cadence) -> Recurrence:
    named = WEEKDAY_RUN.search(text)
    weekdays = _weekdays(named) if named else ()
    if cadence in ("daily", "weekly", "fortnightly"):
        return Recurrence(cadence=cadence, weekdays=() if cadence == "daily" else weekdays)
    run = MONTH_RUN.search(text) if cadence != "monthly" else None
    months = (
        tuple(sorted({MONTH_NUMBERS[name] for name in re.findall(rf"\b{MONTH}\b", run["run"].lower())})) if run else ()
    )
    if cadence == "quarterly" and len(months) != 4:
        months = ()  # One month of the quarter is only an example.
    if (working := WORKING_DAY.search(text)) and LAST <= (place := _place(working["number"] or working["place"])) <= 20:
        return Recurrence(cadence=cadence, months=months, position=place or None)
    if named and named["place"] and (place := _place(named["place"])) in (LAST, 1, 2, 3, 4):
        return Recurrence(cadence=cadence, months=months, weekdays=weekdays[:1], position=place)
    dated = DATE_RUN.search(text)
    days = re.findall(r"\d+|last", dated[0].lower()) if dated else [run["before"] or run["after"]] if run else []
    numbers = {_place(day) for day in days if day} - {0} or ({LAST} if MONTH_END.search(text) else set())
    return Recurrence(cadence=cadence, months=months, days=tuple(sorted(numbers, key=lambda day: day % 40)))


def _weekdays(run: re.Match[str]) -> tuple[int, ...]:
    days = [_weekday(name) for name in re.findall(rf"\b{ANY_DAY}\b", run["run"], re.IGNORECASE)]
    if run["range"]:
        days = [day % 7 for day in range(days[0], days[0] + (days[1] - days[0]) % 7 + 1)]
    return tuple(sorted(set(days)))


def _weekday(name: str) -> int:
    return [day[:3] for day in WEEKDAYS].index(name.casefold()[:3])


def _place(word: str) -> int:
    word = word.casefold()
    if word == "last":
        return LAST
    return PLACES.index(word) + 1 if word in PLACES else int(re.sub(r"\D", "", word))
