"""The kinds of gap that a sentence can give away. Each is declared in `kinds.py` and has examples in `tests/fitting`.

A `sure` phrase is enough alone. `signs` are families of words that mean little singly: the first must be there, and
each of the others, like the sentence's meaning, adds to the confidence.
In the wordings, {file} names the file, {words} is the quoted sentence, and {value} is the date, name or phrase at
issue. Where there is no value, the subject is made of `noun` and a few of the words.
"""

import re
from dataclasses import dataclass

from core.language.names import SHORT_NAME
from offboarding.findings import kinds
from offboarding.findings.types import Need


@dataclass(frozen=True)
class Gap:
    kind: str
    need: Need
    stake: float
    sure: re.Pattern[str]
    signs: tuple[re.Pattern[str], ...]
    summary: str
    noun: str
    questions: tuple[str, ...]
    subject: str = ""
    unnamed: tuple[str, ...] = ()  # Questions for where there is no value, if the usual ones need it.


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b", re.IGNORECASE)


NAME = rf"(?-i:(?:(?:Mr|Mrs|Ms|Dr)\.? )?{SHORT_NAME})"
ABLE = r"(?:knows?|can|could|has|have|holds?|understands?|is able|am able|is allowed|is trained|does|ever)"
HABITUAL = r"(?:usual|customary|normal|standard|regular|same old)"
ITS = r"(?:the|its|their|my|our|his|her)"
PLAIN = r"(?:time|place|day|hours|terms|address|rate|price|room|formula|channels?|laws?)\b"
TALK = r"(?:phone|call|lunch|coffee|drinks?|dinner|pub|chat|conversation|in person|corridor)"

GAPS = [
    Gap(
        kinds.VERBAL_AGREEMENT,
        "reason",
        0.8,
        sure=_any(
            r"verbal(?:ly)?|orally|on a handshake|handshake (?:deal|agreement)|shook (?:hands )?on"
            r"|gentlem[ae]n'?s agreement|off the (?:record|books)",
            r"(?:not|nothing|never|n't)(?: \w+){0,3} (?:in writing|on paper|minuted|in (?:the|their|our|any) contract)",
            r"between (?:us|ourselves|you and me)|side (?:deal|agreement)|unofficial(?:ly)?|unwritten",
            rf"(?:agreed?|promised|settled|okayed)(?: \w+){{0,5}} (?:on|over|by|during|at|in) (?:\w+ )?{TALK}",
            r"informal(?:ly)? (?:agree|arrange|understand|accept)\w*|(?:have|had) an (?:understanding|arrangement)",
        ),
        signs=(
            _any(
                r"(?:I|we|he|she|and I)(?:'ve|'d)?(?: \w+){0,2} (?:agreed|promised|told|said|settled|arranged"
                r"|assured|offered)",
                r"(?:I|we)(?: \w+){0,2} (?:spoke|talked|discussed|negotiated|okayed|shook|struck|came to terms"
                r"|(?:sorted|worked) out)",
                r"(?:agreed|arranged|squared|cleared|settled|discussed) with|as (?:agreed|discussed|promised)",
                r"arrangement|understanding|(?:a|our|old|little) deal|deal (?:is|was)|bargain|favour"
                r"|and I \w+ed|the two of us|(?:my|his|her|our) (?:word|chat|conversation|call|promise)",
            ),
            _any(TALK, r"met|visit\w*|spoke|at the time|years? (?:ago|back)|last (?:year|spring|summer|autumn|winter)"),
            _any(
                r"waive\w*|free|discount\w*|extra|fees?|charg\w+|invoice|bill|rates?|prices?|credit|terms|late"
                r"|exempt\w*",
                r"let (?:them|us|him|her)|happy (?:for|to)|carry on|(?:so|as) long as|provided|in return",
            ),
            _any(r"(?:with|told|gave|promised) (?:their|his|her)|and I|with (?:him|her|them)"),
        ),
        summary="{file} points to an agreement that may be on no formal record: {words}.",
        noun="informal agreement",
        subject="The informal agreement about {value}",
        questions=(
            "{file} says {words}. What exactly was agreed{about}, and will it hold once you have gone?",
            "This sounds like an informal arrangement, in {file}: {words}. What are its terms?",
            "What should your successor honour from {words} in {file}?",
        ),
    ),
    Gap(
        kinds.SINGLE_PERSON,
        "person",
        0.78,
        sure=_any(
            rf"only (?:{NAME}|I|he|she)(?: \w+){{0,3}} {ABLE}",
            r"(?:no ?-?one|nobody) (?:else|but|except|other than)"
            r"|(?:the )?only (?:one|person|\w+er) (?:who|that|with|able)",
            r"sole (?:\w+ )?(?:signatory|approver|keyholder|contact|owner|administrator|user|person)|the only person",
            rf"in (?:my|his|her|{NAME}'s) head|single point of failure|(?:I|he|she) alone|only me",
            r"(?:my|his|her) (?:own|personal) (?:phone|mobile|account|login|card|name|email)",
            r"(?:codes?|alerts?|texts?|resets?|reminders?)(?: \w+){1,3} (?:to|on) my (?:phone|mobile|email|inbox)",
            r"(?:registered|tied|linked|set up) (?:to|in|under) my (?:phone|mobile|name|email|login|account)",
        ),
        signs=(
            _any(
                r"only|alone|sole\w*|no ?-?one|nobody|(?:any|every)(?:one|body) else|the rest of (?:us|the team)"
                r"|others have|the one \w+|the person who",
                r"(?:his|her|my) own|(?:him|her|my)self|personally|without (?:him|her|me)"
                r"|no (?:deputy|cover|backup|stand-in)",
                rf"(?:if|when\w*|while|until|unless|check|weeks?) (?:he|she|I|{NAME})(?: is|'s| am|'m)"
                r" (?:in\b|away|off|out|back|ill|on (?:leave|holiday))"
                rf"|it (?:takes|needs) {NAME}",
                rf"(?:his|her|{NAME}'s) (?:\w+ )?(?:laptop|machine|pc|computer|phone|mobile|login|dongle|fob|token)",
                rf"(?:wait\w*|sat|sits?|stops?|stalls?) (?:\w+ )?(?:for|until|till|on) (?:he|she|him|her|{NAME})",
            ),
            _any(
                r"he|she|him|his|her|me|my",
                rf"(?:to|by|from|through|ask|call|ring|takes|needs|for|if|when|only) {NAME}",
            ),
            _any(
                r"knows?|knew|understands?|able|can|cannot|managed?|tried|trained|shown?|hang|knack|way|method"
                r"|access|waits?"
            ),
        ),
        summary="{file} shows work that rests on one person: {words}.",
        noun="dependence on one person",
        subject="The work that rests on {value}",
        questions=(
            "{file} says {words}. What should your successor do when {person} is away?",
            "What is the fallback if {person} cannot be reached? {file} says {words}.",
            "{file} says {words}. Who could stand in for {person}, and what would they need?",
        ),
        unnamed=(
            "{file} says {words}. What does your successor need in order to take this over?",
            "This seems to rest on one person, in {file}: {words}. How would somebody else do it?",
            "{file} says {words}. Who else could do this, and what would they need?",
        ),
    ),
    Gap(
        kinds.UNDESCRIBED_STEP,
        "steps",
        0.77,
        sure=_any(
            r"(?:do|apply|make|run|perform|with|after|add|needs?) (?:the|my|our|its"
            rf"|their) {HABITUAL}(?: [\w-]+){{1,2}}",
            rf"in the (?!normal){HABITUAL} (?:way|manner|fashion)"
            rf"|(?:its|their|my|our) (?:usual|customary) (?!{PLAIN})[\w-]+"
            r"|you know (?:the (?:drill|one)|what|how)",
            r"(?:manual(?:ly)?|by hand) (?:\w+ )?(?:adjust|tweak|fix|correct|overrid|patch|clean)\w*",
            r"(?:adjust|tweak|fix|correct|overrid|patch)\w*(?: \w+){0,4} (?:manually|by hand"
            r"|as (?:needed|necessary|required|usual))",
            r"(?:I'?ll|I will|will) (?:show|explain|walk you|write (?:this|it|that) up)|too \w+ to (?:write|explain)",
            r"(?:is|are|works?|handled|treated|done) (?:a bit )?different(?:ly|$|(?=[.,;:]))(?! from| to| than)"
            r"|special (?:handling|treatment|case)",
            r"(?:not|never|n't) (?:been |yet )?(?:documented|written (?:down|up))|undocumented|ask me|see me",
        ),
        signs=(
            _any(
                r"tid(?:y|ied|ying)|clean(?:ed|ing)?[ -]?up|cleaned|massag\w+|tweak\w*|fiddl\w+|juggl\w+|shuffl\w+"
                r"|doctor(?:ed|ing)",
                r"adjust(?!ed (?:to|for|by)\b)\w+|correction|fix(?:es|-ups?)?|treatment|once-over|going-over|prep"
                r"|scrub\w*|smooth(?:ed|ing)|rework\w*",
                r"sort(?:ed|ing)? out|dealt with|straighten\w*"
                r"|(?:put|knocked|got) (?:\w+ ){0,2}(?:right(?! there| away)|in order|into shape)",
                r"trick|knack|magic|ritual|dance|rigmarole|business with|the (?:extra|additional|special) (?!bits)\w+"
                r"|differently"
                r"|own (?:way|fashion)",
                rf"{ITS} {HABITUAL} (?!{PLAIN})\w+",
                r"(?:do|needs?|gets?) the (?-i:[A-Z][a-z]+ [a-z]+)|(?:needs?|wants?) (?:de|re|un)-?\w+ing"
                r"|do the [a-z-]+ [a-z-]+(?=,? (?:then|and then|first|before))|(?:to be|been) re-?\w+ed first",
            ),
            _any(r"once|after|before\w*|first|then|when|prior to|until|as soon as"),
            _any(
                HABITUAL, r"as (?:before|always|ever|appropriate)|last time|manual\w*|by hand|special|a (?:little|bit)"
            ),
            _any(r"gets?|needs?|(?:has|have) (?:had|been|to be)|go(?:es)? through|apply|remember|forget"),
        ),
        summary="{file} mentions a step without describing it: {words}.",
        noun="step",
        subject="The {value}",
        questions=(
            "{file} says {words}, but not how. What do you actually do, step by step?",
            "How would a newcomer carry out {words}? {file} leaves the steps out.",
            "Could you spell out what lies behind {words} in {file}?",
        ),
    ),
    Gap(
        kinds.COMING_CHANGE,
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
        signs=(
            _any(
                r"until|till|through|up to|as far as|last time (?:we|they|I) can"
                r"|(?:runs?|valid|force|fixed|extended) to|ends?|ending|terminat\w+"
                r"|finish\w*|conclud\w+",
                r"reverts?|renew\w*|with effect from|as of|chang\w+|migrat\w+|mov(?:es|ing)|switch\w*|stops?"
                r"|retir\w+|before",
                r"will not|won't|(?:goes|go) up|rises?|break clause",
            ),
            _any(
                r"appl(?:y|ies)|valid|holds?|payable|available|force|confirmed|granted|present|current|temporary"
                r"|interim",
                r"transitional|introductory|pilot|contract|agreement|licen[cs]e|lease|permit|certificate|rates?"
                r"|support|accepted",
            ),
            _any(r"(?:until|till|to|through|including|on|before|from|after) (?:\w+ ){1,4}20\d\d"),
        ),
        summary="{file} gives a date after which something changes: {words}.",
        noun="coming change",
        subject="The {value} deadline",
        questions=(
            "{file} says {words}. What has to be done about that, and has anything been started?",
            "A date to watch, in {file}: {words}. What is the plan for it?",
            "What will your successor have to change because of {words} in {file}?",
        ),
    ),
    Gap(
        kinds.UNWRITTEN_CRITERIA,
        "steps",
        0.66,
        sure=_any(
            r"(?:looks?|seems?|feels?|smells?) (?:a bit |too )?(?:wrong|off|odd|funny|right|high|low|sensible"
            r"|reasonable|strange|weird)",
            r"(?:use|using) (?:your|my) (?:own )?(?:judge?ment|discretion|common sense)|gut feel\w*|a feel for"
            r"|eyeball\w*",
            r"deemed \w+|case[ -]by[ -]case|you'?ll know|rule of thumb",
        ),
        signs=(
            _any(r"significant|material|unusual\w*|sensible|reasonable|excessive|discretion|too \w+|enough|odd"),
            _any(r"if|where|when|any\w*|unless"),
            _any(r"escalate\w*|refer\w*|quer(?:y|ied)|reject\w*|flag\w*|hold|investigate\w*|check|waive\w*|remove\w*"),
        ),
        summary="{file} leaves a decision to judgement, with no rule: {words}.",
        noun="judgement",
        questions=(
            "{file} says {words}. Where do you draw that line in practice?",
            "How do you decide? {file} says only {words}.",
        ),
    ),
    Gap(
        kinds.KEPT_ELSEWHERE,
        "location",
        0.68,
        sure=_any(
            r"(?:in|on|from|see) my (?:\w+ )?(?:notebook|laptop|desktop|inbox|drawer|desk|diary|drive|spreadsheet"
            r"|tracker|binder)",
            r"(?:go(?:es)? by|use|see|check|follow|per|against) my (?:\w+ ){0,2}"
            r"(?:table|list|chart|sheet|template|calculator|log|matrix)",
            r"(?:held|kept|stored|maintained|documented) (?:separately|elsewhere|offline)|sticky note|post-it",
            r"(?:see|in|use) the (?:separate|other) (?:\w+ )?(?:document|doc|sheet|spreadsheet|file|checklist|list"
            r"|guide)",
        ),
        signs=(
            _any(r"notebook|binder|checklist|tracker|spreadsheet|list|template|matrix|crib|cheat sheet|folder|notes"),
            _any(r"(?:my|his|her) own|my|separate|elsewhere|old|private|personal"),
            _any(r"see|refer to|kept|keep|lives?|held"),
        ),
        summary="{file} relies on something that is kept elsewhere: {words}.",
        noun="missing source",
        questions=(
            "{file} says {words}. That is not among these files: where will your successor find it?",
            "Can you hand over what {file} means by {words}, or say what is in it?",
        ),
    ),
    Gap(
        kinds.WORKAROUND,
        "risk",
        0.64,
        sure=_any(r"work-?around|stopgap|bodge\w*|kludge|fudge\w*|temporary (?:fix|measure|patch)|for the time being"),
        signs=(
            _any(
                r"broken|wrong|crash\w*|bugs?|buggy|unreliable|flaky|dodgy|glitch\w*|falls over|hangs|double[ -]counts?"
            ),
            _any(r"for now|temporar\w+|sometimes|until|known|again|each time|by hand|manually|just"),
        ),
        summary="{file} describes a fault or a way round one: {words}.",
        noun="known fault",
        questions=(
            "{file} says {words}. What is the underlying problem, and how do you deal with it?",
            "Is this still so, and what does it take to keep it working? {file} says {words}.",
        ),
    ),
    Gap(
        kinds.UNEXPLAINED_RULE,
        "reason",
        0.62,
        sure=_any(
            r"^(?:\W|\d)*(?:\w+(?: \w+){0,2}(?::| [-–]) ){0,2}(?:never|always|do not|don'?t)",
            r"whatever you do|under no circumstances|(?-i:NEVER|NOT|ALWAYS)",
        ),
        signs=(
            _any(r"never|always|do not|don'?t|must not|avoid|ignore|skip|leave (?:\w+ ){0,4}(?:out|off|alone)|except"),
        ),
        summary="{file} lays down a rule without its reason: {words}.",
        noun="rule",
        questions=(
            "{file} says {words}. Why, and what goes wrong otherwise?",
            "What is the reason for the rule {words} in {file}?",
            "What happened to make you write {words} in {file}?",
        ),
    ),
]
