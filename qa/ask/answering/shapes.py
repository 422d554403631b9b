"""Whether a text holds the kind of thing that was asked for: a figure for "how much", a cause for "why"."""

import re

from core.language.calendar_names import MONTHS, WEEKDAYS
from core.language.names import NAME_WORD
from core.language.quantities import Quantity, quantities
from core.language.reasons import HINT_OF_A_REASON
from core.language.terms import STOP_WORDS, stem, terms, words
from core.search.synonyms import synonyms
from qa.ask.answering.question import Asked, Sought

_NUMBER = (
    r"(?<![A-Za-z\d-])x?\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|billions?|dozens?|half|third|quarter|double"
    r"|twice|once|free|none)\b|\bnothing\b(?! (?:is |was |yet )?(?:decided|agreed|settled|confirmed|signed))"
)
_UNIT_OF_TIME = (
    r"\b(?:seconds?|min(?:ute)?s?|h(?:ou)?rs?|days?|nights?|weeks?|fortnights?|months?|quarters?|years?|decades?"
    r"|centur(?:y|ies)|terms?)\b|\b(?:hour|dai|night|week|fortnight|month|quarter|year|annual)ly\b|\d[hdm]\b"
)
_CALENDAR = "|".join(f"{name[:3]}(?:{name[3:]})?s?" for name in (*MONTHS, *WEEKDAYS))
_CLOCK = r"\d:\d\d|\d ?[ap]m\b"
_MOMENT = (
    rf"\b(?:{_CALENDAR}|thurs?|sept|noon|midday|midnight|morning|afternoon|evening|spring|summer|autumn|winter"
    rf"|when|whenever|once|after|before|until|during|if)\b|{_CLOCK}|\d(?:st|nd|rd|th)\b|\d/\d"
    r"|(?<![\d,.£$€])\d{3,4}s?\b(?![,.]\d)"
)
_SOURCE = r"\b(?:from|source|based on|per|according to|set by|agreed|approved|taken|supplied|published|provided)\b"
_SOMEONE = (
    rf"\b{NAME_WORD}|@|\b(?:\w{{3,}}(?:er|or|ant|ist|ian)s?|team|staff|desk|board|committee|department|office|I)\b"
)
_ARITHMETIC = (
    r"[=*×÷+%]|\b(?:times|multipl\w+|divid\w+|plus|minus|less|add\w*|subtract\w*|deduct\w*|sum|total|average|per"
    r"|greater|higher|lower|lesser|difference|ratio|share|percentage|calculat\w+|comput\w+|deriv\w+|by \w+ing)\b"
)
_SHAPES = {
    Sought.AMOUNT: _NUMBER,
    Sought.DURATION: rf"{_UNIT_OF_TIME}|\b(?:{_CALENDAR}|until|every|immediately|indefinitely|permanently)\b|{_CLOCK}",
    Sought.TIME: rf"{_MOMENT}|{_UNIT_OF_TIME}",
    Sought.REASON: HINT_OF_A_REASON,
    Sought.ORIGIN: rf"{_SOURCE}|{HINT_OF_A_REASON}",
    Sought.PERSON: _SOMEONE,
    Sought.FORMULA: _ARITHMETIC,
}
_PLACEHOLDER = re.compile(
    r"^\W*(?:to be (?:completed|confirmed|written|added|decided)|tb[acd]|todo|n/a"
    r"|(?:i )?(?:don['’]t|do not) (?:know|remember)|no idea|not sure)\b",
    re.IGNORECASE,
)
_WHAT_IF = re.compile(r"\bwhat (?:do|should) (?:I|we) do if\b", re.IGNORECASE)
_WHEN_DO_WE = re.compile(r"\bwhen (?:do|should) (?:I|we)\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:if|when|where|unless|case|event|otherwise|fail\w*|errors?|wrong|faults?|problems?|late|missing|not|no)\b",
    re.I,
)
_UNSPELT = re.compile(
    r"\b(?:usual|customary|(?:his|her|their|my) own (?:way|method)|(?:normal|same|standard|established) (?:way|manner)"
    r"|as (?:always|before|normal|discussed|agreed|needed|required|appropriate)|knows? (?:how|what))\b",
    re.IGNORECASE,
)


_PHONE = re.compile(r"\b(?:x|ext\.? ?)\d{3,5}\b|\d{3,5}\)?[ -]?\d{3,4}[ -]?\d{3,4}\b", re.IGNORECASE)
_WITH_A_UNIT = re.compile(r"\b\d{3,4} ?(?:k[a-zA-Z]{1,2}|m[lm]?|litres|tonnes)\b")
_ROLE = re.compile(
    r"\w{3,}(?:er|or|ant|ist|ian)s?|team|staff|desk|board|committee|department|office|head|lead|partners?|i"
)
_CLAUSE_BREAK = re.compile(r"[,;.]|\b(?:before|after|once|when|until|and|then)\b", re.IGNORECASE)
SAYS_NOTHING_OF_HOW = set(terms("need get apply give first well remember forget always course steps involve actual go"))


def gives_what_is_sought(asked: Asked, text: str, label: str = "") -> bool:
    """Whether the text adds something of just the kind asked for: a sum for "cost", a new name for "who"."""
    if asked.sought is Sought.AMOUNT:
        return _gives_amount(asked, text, label)
    known = set(terms(asked.text))
    new = [word for word in re.findall(r"[\w#'’-]+", text) if set(terms(word)) - known]
    if asked.sought is Sought.PERSON:
        return any(_is_a_name(word, text) or _ROLE.fullmatch(word.lower()) for word in new) or text.strip() == "I"
    if asked.sought is Sought.THING and asked.focus and re.search(r"\bwhich\b", asked.text, re.IGNORECASE):
        return any(_is_a_name(word, text) or re.search(r"[\d#_]", word) for word in new)
    if asked.sought is Sought.TIME and re.search(r"\bwhat time\b", asked.text, re.IGNORECASE):
        return bool(re.search(rf"{_CLOCK}|\d\.\d\d|noon|midday|midnight", text, re.IGNORECASE))
    if asked.sought not in (Sought.TIME, Sought.DURATION):
        return True
    return has_shape(asked.sought, f"{_WITH_A_UNIT.sub(' ', text)} {label}")


def _is_a_name(word: str, text: str) -> bool:
    """A long text's first word has its capital anyway, unless the next has one too."""
    opens = text.startswith(word) and text.count(" ") > 3 and not text[len(word) + 1 :][:1].isupper()
    return (
        word[0].isupper() and word.lower() not in STOP_WORDS and not opens and not re.fullmatch(_CALENDAR, word, re.I)
    )


def _gives_amount(asked: Asked, text: str, label: str) -> bool:
    if asked.measure == "phone":
        return bool(_PHONE.search(text))
    given = quantities(asked.text)
    plain = _PHONE.sub(" ", text)
    figures = [found for found in quantities(plain) if not found.when and not any(map(found.same_as, given))]
    if not figures:
        return asked.measure != "count" and bool(re.search(r"\b(?:free|none|nothing|half|double)\b", text, re.I))
    return any(
        _is_of_measure(asked, figure, f"{label} {' '.join(words(plain[figure.start :])[:4])}") for figure in figures
    )


def _is_of_measure(asked: Asked, figure: Quantity, beside: str) -> bool:
    is_bare = figure.kind == "number" and not figure.text.isalpha()
    if asked.measure == "money":
        return figure.kind in ("money", "percent") or is_bare
    if asked.measure == "percent":
        return figure.kind == "percent" or (is_bare and figure.value < 100)
    if asked.measure == "count" and asked.focus:
        counted = {*terms(beside), stem(figure.unit)}
        return bool(counted & {asked.focus, *synonyms(asked.focus)}) or asked.focus == "time"
    return figure.kind != "time"


def only_names_the_step(asked: Asked, text: str) -> bool:
    """ "Do the Leeds split before posting" does not say how the Leeds split is done."""
    if asked.sought is not Sought.METHOD:
        return False
    if re.match(r"\W*(?:\d+\W+)?(?:to|if)\b", text, re.IGNORECASE) or ":" in text:
        return False  # What follows the step's name is its method.
    step, *clauses = (set(terms(part)) - SAYS_NOTHING_OF_HOW for part in (asked.text, *_CLAUSE_BREAK.split(text)))
    named_alone = {term for clause in clauses if clause <= step for term in clause}
    return 2 * len(named_alone) >= len(step) > 0


def is_placeholder(sought: Sought, text: str) -> bool:
    """Whether the text only points at knowledge, as "do the usual" does."""
    return bool(_PLACEHOLDER.search(text) or (sought in (Sought.METHOD, Sought.THING) and _UNSPELT.search(text)))


def misses_the_point(question: str, text: str, answer: str) -> bool:
    """An ordinary step is no answer to "What do I do if…?", nor a year to "When do I…?"."""
    if _WHAT_IF.search(question):
        return not _CONDITION.search(text)
    return bool(_WHEN_DO_WE.search(question) and re.fullmatch(r"\W*(?:\w+ )?(?:19|20)\d\d\W*", answer))


def has_shape(sought: Sought, text: str) -> bool:
    return sought not in _SHAPES or bool(re.search(_SHAPES[sought], text, re.IGNORECASE))
