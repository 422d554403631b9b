"""Find passwords, tokens and keys in text, and put a mark in their place.

Masking keeps the number of lines, and masking twice changes nothing.
"""

import re

MARK = re.compile(r"\[masked (password|token|key|connection string)\]")

_WORDS = (
    r"pass(?:word|wd|phrase|code|wort)|mot de passe|(?<![a-z])(?:pwd?|p/w|pass|pin(?: code| number)?)"
    r"|secret(?:[ _-]?(?:access[ _-]?)?key)?|token|credentials?"
    r"|(?:api|access|private|account|licen[cs]e|encryption|signing|subscription|auth|recovery|app)[ _.-]?key"
)
_HINT = re.compile(
    r"pass|pw|p/w|pin|secret|token|credential|key|://|bearer|basic |identified|log[io]n|sig=| -[up]"
    r"|akia|asia|aiza|eyj|gh[pousr]_|_pat_|glpat|xox|[sr]k[-_]|sg\.|hf_|npm_"
)
_PRIVATE_KEY = re.compile(
    r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)(.*?)(?=-----END |\Z)|(Private-Lines: \d+)(.*?)(?=Private-MAC|\Z)",
    re.S,
)
_KNOWN_SHAPES = [
    ("key", r"\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{10,}|SG\.[\w-]{16,}\.[\w-]{16,})"),
    ("key", r"\bsk-(?=[\w-]{0,60}\d)[\w-]{20,}"),
    ("token", r"\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,})"),
    ("token", r"\b(?:hf|npm)_[A-Za-z0-9]{30,}|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    ("token", r"(?P<before>\b(?:Bearer|Authorization\W{1,4}(?:Basic|Token)) +)(?=[\w.~+/-]{0,60}[\d=])[\w.~+/=-]{12,}"),
    ("token", r"(?P<before>hooks\.slack\.com/services/|[?&](?:sig|key)=)[\w/%+=-]{16,}"),
    ("connection string", r"(?P<before>\w://[^\s:/@]{0,100}:)(?![$<{%*\[])[^\s/]{1,200}(?=@[\w\[])"),
    ("password", r"(?P<before>(?i:\b(?:identified by|(?:with|login|encrypted) password)) +['\"])[^'\"\n\[]+"),
    ("password", r"(?P<before>\b(?:mysql(?:dump)?\b.{0,200}? -p|sshpass -p ?|(?:sqlcmd|bcp)\b.{0,200}? -P ?)['\"]?)(?![$%\[])[^\s'\"]+"),
    ("password", r"(?P<before>\bcurl\b.{0,200}? (?:-u|--user) ['\"]?[^\s:]+:|--password ['\"]?)(?![$%<\[-])[^\s'\"]+"),
    ("password", r"(?P<before>\.login\([^,()\n]+, *['\"])[^'\"\n\[]+"),
]  # fmt: skip
_SHAPES = [(kind, re.compile(pattern)) for kind, pattern in _KNOWN_SHAPES]
_LABELLED = re.compile(
    rf"""(?P<label>{_WORDS})(?![a-z])
    (?P<link>
        ["'\]*]{{0,2}}(?:\ *:\ *str)?[ \t]*(?::=|=>|<-|[:=](?!=))\**[ \t]*
      | ["']\ *,\ *(?=["'])
      | >(?=[^<\s]+</)
      | (?:\ (?:for|to|on|of)(?:\ [\w.@'-]+){{1,5}}?|\ \([^()\n]{{1,40}}\))?
        (?::|\ (?:is\ now|is\ still|is|was|(?:re)?set\ to|changed\ to|[-–]):?)\s+
      | \ +
    )
    (?:(?P<quote>["'`“‘])(?P<quoted>[^"'`”’\n]{{1,500}})["'`”’] | (?P<bare>[^\s"'`<;]{{1,500}}))""".replace(
        _WORDS, _WORDS.replace(" ", r"\ ")
    ),
    re.I | re.X,
)
_LOGIN_PAIR = re.compile(r"(?i)(\b(?:log[io]n|credentials)\b[^:\n]{0,40}(?::| is| are) +[\w.@\\-]+ +/ +)(\S+)")
_LABEL = re.compile(
    rf"(?i)(?:[\w.'/-]+[ _]){{0,3}}?(?P<label>{_WORDS})s?(?: ?\(.{{0,40}}\)| (?:for|to) .{{1,40}})? ?[:=]?"
)
_PLACEHOLDER = re.compile(
    r"(?i)\[masked.*|[<{\[].*[>}\]]|\$[{(].*|\$[A-Z_]+\d?|%\(?\w+[%)]s?|[\W_]*|x{3,}|your[ _-].*|.*[ _-]here"
    r"|none|null|nil|true|false|yes|no|n/?a|tb[acd]|required|optional|unknown|same|unchanged|expired|hidden|redacted"
    r"|str|string|text|password|secret|token|(?:\w+://|[~.]?/|[A-Z]:\\).*|[\w.-]+\.(?:txt|json|pem|key|kdbx|xlsx?|docx?|env)"
)
_EXPRESSION = re.compile(r"[A-Za-z_][\w.]*[(\[].*|[A-Za-z_]+(?:[._][A-Za-z_]+\d?)+[,)]*|[:@]\w+[,)]*")
_MEASURE = re.compile(
    r"(?i)\d{1,3}[-+]?(?:st|nd|rd|th|[a-z-]+)?|\d{1,4}[-/.:]\d\d?(?:[-/.]\d{1,4})?|[\d.]+%|[\w.]+@\w+\.[a-z.]+"
)


def mark(kind: str) -> str:
    return f"[masked {kind}]"


def mask(text: str) -> str:
    """The text with each secret replaced by a mark such as "[masked password]"."""
    if len(text) < 6 or not _HINT.search(text.lower()):
        return text
    text = _PRIVATE_KEY.sub(_without_key, text)
    for kind, shape in _SHAPES:
        text = shape.sub((r"\g<before>" if shape.groupindex else "") + mark(kind), text)
    text = _LOGIN_PAIR.sub(lambda pair: pair[1] + mark("password") if _looks_random(pair[2]) else pair[0], text)
    pieces, done, position = [], 0, 0
    while match := _LABELLED.search(text, position):
        position = match.end("label")
        if span := _secret_span(match):
            pieces += [text[done : span[0]], mark(_kind(match["label"]))]
            done = position = span[1]
    return "".join(pieces) + text[done:]


def label_kind(label: str) -> str:
    """The kind of secret that a cell's label announces ("Portal password"), or "" for any other label."""
    match = _LABEL.fullmatch(label) if len(label) <= 70 and _HINT.search(label.lower()) else None
    if not match or re.match(r"(?i)(has|needs?|requires?|reset|forgot|change|bad|failed|number|who|how|no)\b", label):
        return ""
    return _kind(match["label"]) if match["label"].lower() != "pass" or "user" in label.lower() else ""


def could_be_secret(value: str, kind: str) -> bool:
    """Whether a value under such a label is the secret itself, and not a remark such as "ask the service desk"."""
    if _PLACEHOLDER.fullmatch(value) or len(value) < 4:
        return False
    if " " in value:
        return any(_looks_random(word) for word in value.split())
    return _looks_random(value) or (kind == "password" and not re.fullmatch(r"(?i)vault|sso|.*(pass|warden)", value))


def _without_key(match: re.Match[str]) -> str:
    body = match[2] if match[1] else match[4]
    if not re.search(r"[A-Za-z0-9+/]{20}", body):
        return match[0]
    return f"{match[1] or match[3]} {mark('key')}" + ("\n" * body.count("\n") or " ")


def _kind(label: str) -> str:
    label = label.lower()
    return "token" if "token" in label else "key" if "key" in label or "secret" in label else "password"


def _looks_random(value: str) -> bool:
    """Whether letters are mixed with digits or signs, as they are in no ordinary word."""
    value = value.strip(".,()")
    if len(value) < 6 or _MEASURE.fullmatch(value) or _PLACEHOLDER.fullmatch(value):
        return False
    return bool(re.search(r"[^\W\d]", value) and re.search(r"\d|[!#$%^&*@+?~]\w", value))


def _secret_span(match: re.Match[str]) -> tuple[int, int] | None:
    label, link = match["label"].lower(), match["link"]
    # These words have everyday meanings, so what follows them has to look the part.
    doubtful = label in ("pass", "token", "secret", "credential", "credentials") or "," in link or link.isspace()
    if value := match["quoted"]:
        named = re.fullmatch(r"[A-Z]+(_[A-Z]+)+", value) or value != value.strip() or value.endswith(":")
        convincing = _looks_random(value) and " " not in value if doubtful else len(value) >= 3
        return match.span("quoted") if convincing and not named and not _PLACEHOLDER.fullmatch(value) else None
    value = match["bare"].rstrip(".,)")
    if (
        match.string[max(0, match.start() - 30) : match.start()]
        .rstrip("abcdefghijklmnopqrstuvwxyz_")
        .endswith(("?", "&"))
    ):
        value = value.partition("&")[0]
    span = match.start("bare"), match.start("bare") + len(value)
    if _PLACEHOLDER.fullmatch(value) or _EXPRESSION.fullmatch(value):
        return None
    if label.startswith(("pin", "passcode")) and re.fullmatch(r"\d{4,8}", value):
        return span
    if _looks_random(value):
        return span if not link.isspace() or label.startswith(("passw", "pw")) else None
    return span if not doubtful and _stands_alone(match, value) else None


def _stands_alone(match: re.Match[str], value: str) -> bool:
    """Whether a plain word is all that follows the label, as in `PWD=orchard;` or a line `Password: orchard`."""
    rest = match.string[match.end() : match.end() + 3]
    if (
        len(value) < 4
        or value != match["bare"]
        or value.lower().endswith(("password", "passwd", "pwd", "key", "token"))
    ):
        return False
    ends = not rest.strip(" ") or rest.lstrip(" ")[0] in ";\n|<\"'"
    return (
        ends
        and (match["link"].strip(" *") in (":", ">") or match["link"] == "=")
        and could_be_secret(value, "password")
    )
