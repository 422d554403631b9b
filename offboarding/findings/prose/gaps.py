"""The kinds of gap that a sentence can give away. To add one, add it here and give it examples in `examples.toml`.

A `sure` pattern is enough alone. A `hint` needs the sentence's meaning to agree. Meaning alone must be confident.
In the wordings, {file} is the file's name and {words} is the quoted sentence.
"""

import re
from dataclasses import dataclass

from offboarding.findings.types import Need


@dataclass(frozen=True)
class Gap:
    kind: str
    need: Need
    stake: float
    sure: re.Pattern[str]
    hint: re.Pattern[str]
    summary: str
    questions: tuple[str, ...]


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


NAME = r"(?-i:(?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
ABLE = r"(?:knows?|can|could|has|have|holds?|understands?|is able|am able|is allowed|is trained|does|ever)"
HABITUAL = r"(?:usual|customary|normal|standard|regular|same old)"
TALK = r"(?:phone|call|lunch|coffee|drinks?|dinner|pub|chat|conversation|in person|corridor)"

GAPS = [
    Gap(
        "verbal_agreement",
        "reason",
        0.8,
        sure=_any(
            r"verbal(?:ly)?|orally|handshake|shook (?:hands )?on|gentlem[ae]n'?s agreement|off the (?:record|books)",
            r"(?:not|nothing|never|n't)(?: \w+){0,3} (?:in writing|on paper|minuted|in (?:the|their|our|any) contract)",
            r"between (?:us|ourselves|you and me)|side (?:deal|agreement)|unofficial(?:ly)?|unwritten",
            rf"(?:agreed?|promised|settled|okayed)(?: \w+){{0,5}} (?:on|over|by|during|at|in) (?:\w+ )?{TALK}",
            r"informal(?:ly)? (?:agree|arrange|understand|accept)\w*|(?:have|had) an (?:understanding|arrangement)",
        ),
        hint=_any(TALK, r"agreed|promised|arrangement|understanding|favour|as discussed|deal|waive\w*|paperwork|said"),
        summary="{file} points to an agreement that may be on no formal record: {words}.",
        questions=(
            "{file} says {words}. What exactly was agreed, and will it hold once you have gone?",
            "This sounds like an informal arrangement, in {file}: {words}. What are its terms?",
            "What should your successor honour from {words} in {file}?",
        ),
    ),
    Gap(
        "single_person",
        "person",
        0.78,
        sure=_any(
            rf"only (?:{NAME}|I|he|she)(?: \w+){{0,3}} {ABLE}",
            r"(?:no ?-?one|nobody) (?:else|but|except|other than)"
            r"|(?:the )?only (?:one|person|\w+er) (?:who|that|with|able)",
            r"sole (?:\w+ )?(?:signatory|approver|keyholder|contact|owner|administrator|user|person)|the only person",
            rf"in (?:my|his|her|{NAME}'s) head|single point of failure|(?:I|he|she) alone|only me",
            r"(?:my|his|her) (?:own|personal) (?:phone|mobile|account|login|card|name|email)",
        ),
        hint=_any(
            rf"(?:ask|call|ring|phone|text|through|with|without|to) {NAME}", r"only|myself|personally|sole\w*|alone"
        ),
        summary="{file} shows work that rests on one person: {words}.",
        questions=(
            "{file} says {words}. What should your successor do when that person is not there?",
            "This seems to rest on one person, in {file}: {words}. What is the fallback?",
            "Who else could step in for {words} in {file}, and what would they need?",
        ),
    ),
    Gap(
        "undescribed_step",
        "steps",
        0.77,
        sure=_any(
            r"(?:do|apply|make|run|perform|with|after|add|needs?) (?:the|my|our|its"
            rf"|their) {HABITUAL}(?: [\w-]+){{1,2}}",
            rf"in the {HABITUAL} (?:way|manner|fashion)|the usual(?: [\w-]+){{0,2}}"
            r"|you know (?:the (?:drill|one)|what|how)",
            r"(?:manual(?:ly)?|by hand) (?:\w+ )?(?:adjust|tweak|fix|correct|overrid|patch|clean)\w*",
            r"(?:adjust|tweak|fix|correct|overrid|patch)\w*(?: \w+){0,4} (?:manually|by hand"
            r"|as (?:needed|necessary|required|usual))",
            r"(?:I'?ll|I will|will) (?:show|explain|walk you|write (?:this|it|that) up)|too \w+ to (?:write|explain)",
            r"(?:is|are|works?|handled|treated|done) (?:a bit )?different(?:ly)?(?! from| to| than)"
            r"|special (?:handling|treatment|case)",
            r"(?:not|never|n't) (?:been |yet )?(?:documented|written (?:down|up))|undocumented|ask me|see me",
        ),
        hint=_any(
            HABITUAL,
            r"as (?:before|always|ever|appropriate)|last time|separately|special|manual\w*|by hand|trick|knack|thing",
            r"tweak\w*|adjustments?|corrections?|exceptions?|massage|fiddl\w+|routine|dance|remember|forget",
        ),
        summary="{file} mentions a step without describing it: {words}.",
        questions=(
            "{file} says {words}, but not how. What do you actually do, step by step?",
            "How would a newcomer carry out {words}? {file} leaves the steps out.",
            "Could you spell out what lies behind {words} in {file}?",
        ),
    ),
    Gap(
        "coming_change",
        "deadline",
        0.72,
        sure=_any(
            r"expir(?:es?|y|ing)|lapses?|runs? out|ceases?|sunset\w*|end of (?:life|support)|up for renewal|no longer",
            r"(?:be|being|is|are|gets?) (?:withdrawn|retired|decommissioned|discontinued|replaced"
            r"|(?:switched|turned) off|shut down|phased out)",
            r"(?:valid|covered|holds?|fixed|applies|frozen|good|runs?|only) (?:only )?(?:until|till|through)"
            r"|after which",
            r"will (?:stop|change|end|break|fail|move|switch|rise|increase|close)|stops? working"
            r"|ends (?:on|in|at|after)",
        ),
        hint=_any(r"until|till|after|from|ends?|renew\w*|chang\w+|migrat\w+|mov\w+|switch\w*|new|stops?|retir\w+"),
        summary="{file} gives a date after which something changes: {words}.",
        questions=(
            "{file} says {words}. What has to be done about that, and has anything been started?",
            "A date to watch, in {file}: {words}. What is the plan for it?",
            "What will your successor have to change because of {words} in {file}?",
        ),
    ),
    Gap(
        "unwritten_criteria",
        "steps",
        0.66,
        sure=_any(
            r"(?:looks?|seems?|feels?|smells?) (?:a bit |too )?(?:wrong|off|odd|funny|right|high|low|sensible"
            r"|reasonable|strange|weird)",
            r"(?:use|using) (?:your|my) (?:own )?(?:judge?ment|discretion|common sense)|gut feel\w*|a feel for"
            r"|eyeball\w*",
            r"deemed \w+|case[ -]by[ -]case|you'?ll know|rule of thumb",
        ),
        hint=_any(r"significant|material|unusual\w*|sensible|reasonable|excessive|discretion|too \w+|enough|obvious"),
        summary="{file} leaves a decision to judgement, with no rule: {words}.",
        questions=(
            "{file} says {words}. Where do you draw that line in practice?",
            "How do you decide? {file} says only {words}.",
        ),
    ),
    Gap(
        "kept_elsewhere",
        "location",
        0.68,
        sure=_any(
            r"(?:in|on|from|see) my (?:\w+ )?(?:notebook|laptop|desktop|inbox|drawer|desk|diary|drive|spreadsheet"
            r"|tracker|binder)",
            r"(?:held|kept|stored|maintained|documented) (?:separately|elsewhere|offline)|sticky note|post-it",
            r"(?:see|in|use) the (?:separate|other) (?:\w+ )?(?:document|doc|sheet|spreadsheet|file|checklist|list"
            r"|guide)",
        ),
        hint=_any(r"notebook|binder|folder|checklist|tracker|spreadsheet|list|template|refer to|see the"),
        summary="{file} relies on something that is kept elsewhere: {words}.",
        questions=(
            "{file} says {words}. That is not among these files: where will your successor find it?",
            "Can you hand over what {file} means by {words}, or say what is in it?",
        ),
    ),
    Gap(
        "workaround",
        "risk",
        0.64,
        sure=_any(r"work-?around|stopgap|bodge\w*|kludge|fudge\w*|temporary (?:fix|measure|patch)|for the time being"),
        hint=_any(r"for now|temporar\w+|broken|wrong|crash\w*|bug\w*|unreliable|flaky|fails?|sometimes|until"),
        summary="{file} describes a fault or a way round one: {words}.",
        questions=(
            "{file} says {words}. What is the underlying problem, and how do you deal with it?",
            "Is this still so, and what does it take to keep it working? {file} says {words}.",
        ),
    ),
    Gap(
        "unexplained_rule",
        "reason",
        0.62,
        sure=_any(
            r"^(?:\W|\d)*(?:\w+: )?(?:never|always|do not|don'?t)",
            r"whatever you do|under no circumstances|(?-i:NEVER|NOT|ALWAYS)",
        ),
        hint=_any(r"never|always|do not|don'?t|must not|avoid|ignore|skip|leave|make sure|knock|add|except"),
        summary="{file} lays down a rule without its reason: {words}.",
        questions=(
            "{file} says {words}. Why, and what goes wrong otherwise?",
            "What is the reason for the rule {words} in {file}?",
            "What happened to make you write {words} in {file}?",
        ),
    ),
]
