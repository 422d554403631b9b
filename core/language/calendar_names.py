"""The months and the days of the week, as words and as patterns."""

import calendar

MONTHS = tuple(name.lower() for name in calendar.month_name[1:])
WEEKDAYS = tuple(name.lower() for name in calendar.day_name)
MONTH_NUMBERS = {word: n for n, name in enumerate(MONTHS, 1) for word in (name, name[:3])} | {"sept": 9}

WEEKDAY = "|".join(WEEKDAYS)
# "May" is in neither, since each reader has its own way to tell it from the verb.
FULL_MONTH = "|".join(name for name in MONTHS if name != "may")
SHORT_MONTH = "|".join(word for word in MONTH_NUMBERS if word not in MONTHS)
