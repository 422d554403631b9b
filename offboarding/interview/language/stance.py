"""How sure a speaker is. No engine may treat words as surer than these rules find them."""

import re
from enum import IntEnum

from core.language.composing import punctuated
from core.language.terms import terms


class Stance(IntEnum):
    UNSURE = 0  # "Maybe A or B", "not sure which".
    BELIEVED = 1  # "I think", "probably", or something only implied.
    STATED = 2


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE | re.VERBOSE)


_CLAUSE_START = r"^|(?<=[,;:(–—-])\s*|\b(?:but|and|though|so|still|honestly|sorry)\s+"
_SPEAKER = rf"(?:{_CLAUSE_START}|\b(?:i|we)(?:'(?:m|re|ve|d))?\s+)"
_FILLER = r"(?:(?:am|are|have|really|honestly|still|just|simply|genuinely|actually)\s+)*"
IGNORANCE = _pattern(
    rf"""{_SPEAKER}{_FILLER}(?:(?:do\ not|don't|did\ not|didn't|never|can't|cannot|couldn't|wouldn't)
        \ (?:\w+ly\ |quite\ )?(?:know|knew|remember|recall|say|tell\ (?:you|ya|u)|found\ out|find\ out)
      |not\ (?:\w+ly\ |quite\ |too\ |100%\ )?(?:sure|certain)|unsure|no\ (?:idea|clue|recollection)|not\ a\ clue
      |forg[eo]t(?:ten)?(?!\ to)
      |(?:haven't|not)\ (?:yet\ )?decided|haven't\ (?:a\ clue|the\ \w+est))\b
    |\b(?:dunno|idk|tb[cd]|undecided|beats\ me|(?:who|god|goodness|heaven)\ knows|before\ my\ time
      |(?:nobody|no\ ?one)\ (?:knows|remembers)|your\ guess\ is\ as\ good\ as\ mine
      |(?:hasn't|has\ not|not)\ been\ decided|up\ in\ the\ air|to\ be\ (?:decided|confirmed))\b"""
)
DOUBT = _pattern(
    r"""\b(?:maybe|perhaps|possibly|(?:i|we)\ (?-i:may|might)
    |(?:(?-i:may)|might|(?<=it\ )could|(?<=that\ )could|^could)\ (?:well\ )?be
    |might\ have)\b"""
)
BELIEF = _pattern(
    r"""\b(?:(?:i|we)(?:'d)?\ (?:would\ )?(?:think|believe|guess|suppose|assume|reckon|suspect|imagine|expect)
    (?:\ that)?
    |(?:i'm\ |i\ am\ )?(?:pretty|fairly|almost|quite)\ (?:sure|certain)(?:\ that)?|my\ (?:best\ )?guess\ is(?:\ that)?
    |if\ i\ (?:remember|recall)(?:\ \w+ly)?|as\ far\ as\ i\ (?:know|can\ tell|remember)|from\ memory|afaik|iirc
    |^(?:think|reckon|guess|suspect|believe)(?!\ (?:about|of|twice|ahead|carefully|before)\b)(?:\ that(?!'))?
    |prob(?:s|ly)|(?<!no\ )(?<!a\ )(?<!the\ )prob|prolly
    |probably|presumably|apparently|supposedly|(?:most\ )?likely(?!\ to)|seems?\ to|might|(?-i:may))\b
    |\bnot\ 100%(?:,?\ but|,|(?=\W*$))"""
)
_EMPTY = set(
    terms(
        "sorry afraid honestly really exactly sure know idea one thing either anything anymore off top head hmm um "
        "well no not pass n a nothing none nope comment came come inherited already joined started myself set up "
        "tbh lol haha mate m8 soz sry erm er"
    )
)


def stance_of(text: str) -> Stance:
    if IGNORANCE.search(text) or DOUBT.search(text) or text.rstrip().endswith("?"):
        return Stance.UNSURE
    return Stance.BELIEVED if BELIEF.search(text) else Stance.STATED


def says_nothing(text: str) -> bool:
    """Whether the whole answer is some way of saying "I don't know"."""
    left = set(terms(IGNORANCE.sub(" ", text))) - _EMPTY
    return not left and (bool(IGNORANCE.search(text)) or text.strip(" .!?").lower() in ("", "pass", "n/a"))


def is_bare_hedge(text: str) -> bool:
    """Whether the words only cast doubt, on whatever came before them: "I think.", "Not sure though." """
    rest = BELIEF.sub(" ", DOUBT.sub(" ", IGNORANCE.sub(" ", text)))
    return (
        rest != text
        and not set(terms(rest)) - _EMPTY - {"though", "anyway", "least"}
        and not re.search(r"\b(?:wh\w+|how)\b", rest)
    )


def only_ignorance(text: str) -> bool:
    """Whether the words say what is not known, and offer no guess that could be checked."""
    match = IGNORANCE.search(text)
    return bool(match and len(terms(text[: match.start()])) < 2 and not DOUBT.search(text) and " or " not in text)


def without_hedges(text: str) -> tuple[str, str]:
    """The words as they would stand if the speaker were sure, and the closing "not sure which", if there is one."""
    doubt = IGNORANCE.search(text)
    claim, rest = (text[: doubt.start()], text[doubt.start() :]) if doubt and doubt.start() else (text, "")
    claim = re.sub(r"\b(?:may|might|could)(?: well)? be\b", "is", re.sub(r"^(?:Might|Could) be\b", "It is", claim))
    claim = re.sub(r"\b(?:may|might) have (?=\w+(?:ed|en)\b)", "has ", claim)
    claim = re.sub(r"\b(?:may|might)\b", "will", claim)
    claim = BELIEF.sub("", DOUBT.sub("", claim))
    claim = re.sub(r"\s+,", ",", " ".join(claim.split()))
    return as_sentence(re.sub(r"[,\s]+(?:but|and|though)\W*$", "", claim)), as_sentence(rest)


def as_sentence(text: str) -> str:
    text = re.sub(r"^(?:and|but|though)\b\s*", "", text.strip(" ,;:–—-")).strip(" ,")
    return punctuated(re.sub(r"[\s,]+([.?!])$", r"\1", text), is_speech=True)
