"""Find passwords, tokens and keys in text, and put a mark in their place.

A secret is known by its shape, or by the label before it. Masking keeps the number of lines.
"""

import re

MARK = re.compile(r"\[masked (password|token|key|connection string)\]")

_WORDS = (
    r"pass(?:word|wd|phrase|code|wort)|mot\sde\spasse|(?<![a-z])(?:pwd?|p/w|pass|pin(?:\scode|\snumber)?)"
    r"|secret(?:[\s_-]?(?:access[\s_-]?)?key)?|token|credentials?|(?<=_)key"
    r"|(?:api|access|private|account|licen[cs]e|encryption|signing|subscription|auth|recovery|app)[\s_.-]?key"
)
# Most text has none of these, and is passed over at once.
_HINT = re.compile(
    r"pass|pw|p/w|pin|secret|token|credential|key|://|bearer|auth|identified|log[io]n|sig=| -[up]|protect|securestring"
    r"|akia|asia|aiza|eyj|gh[pousr]_|_pat_|glpat|xox|[sr]k[-_]|sg\.|hf_|npm_|private-|hooks\."
)
_PRIVATE_KEY = re.compile(
    r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)(.*?)(?=-----END |\Z)|(Private-Lines: \d+)(.*?)(?=Private-MAC|\Z)",
    re.S,
)
_IN_QUOTES = r"[^'\"\n\[]+"
_ARGUMENT = r"(?![$%<\[-])[^\s'\"]+"
# Each is a kind, what stands before the secret, and the secret.
_KNOWN_SHAPES = [
    ("key", r"\b", r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|[sr]k_(?:live|test)_\w{10,}|SG\.[\w-]{16,}\.[\w-]{16,}"),
    ("key", r"\b", r"sk-(?=[\w-]{0,60}\d)[\w-]{20,}"),
    ("token", r"\b", r"gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}"),
    ("token", r"(?<![\w-])", r"(?:hf|npm)_[A-Za-z0-9]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    ("token", r"\b(?:Bearer|Authorization\W{1,4}(?:Basic|Token)) +", r"(?=[\w.~+/-]{0,60}[\d=])[\w.~+/=-]{12,}"),
    ("token", r"hooks\.slack\.com/services/|[?&](?:sig|key)=", r"[\w/%+=-]{16,}"),
    ("connection string", r"\w://[^\s:/@]{0,100}:", r"(?![$<{%*\[])[^\s/]{1,200}(?=@[\w\[])"),
    ("password", r"(?i:\b(?:identified by|(?:with|login|encrypted) password)) +['\"]", _IN_QUOTES),
    ("password", r"(?:\.login\(|\bauth *= *\(|BasicAuth\()[^,()\n]{1,100}, *['\"]", _IN_QUOTES),
    ("password", r"(?:\.(?:Unp|P)rotect[ (]|ConvertTo-SecureString )['\"]", _IN_QUOTES),
    ("password", r"\b(?:mysql(?:dump)?\b.{0,200}? -p|sshpass -p ?|(?:sqlcmd|bcp)\b.{0,200}? -P ?)['\"]?", _ARGUMENT),
    ("password", r"\bcurl\b.{0,200}? (?:-u|--user) ['\"]?[^\s:]+:|--password ['\"]?", _ARGUMENT),
]
_SHAPES = [(kind, re.compile(f"({before})(?:{secret})")) for kind, before, secret in _KNOWN_SHAPES]
_LABELLED = re.compile(
    rf"""(?P<label>{_WORDS})(?![a-z])
    (?P<link>
        ["'\]*]{{0,2}}(?:\ *:\ *str)?[ \t]*(?::=|=>|<-|[:=](?!=))\**[ \t]*      # password = x
      | ["']\ *,\ *(?=["'])                                                   # getenv("PASSWORD", "x")
      | >(?=[^<\s]+</)                                                        # <password>x</password>
      | (?:\ (?:for|to|on|of)(?:\ [\w.@'-]+){{1,5}}?|\ \([^()\n]{{1,40}}\))?  # the password for the portal is x
        (?::|\ (?:is\ now|is\ still|is|was|(?:re)?set\ to|changed\ to|[-–]):?)\s+
      | \ +
    )
    (?: (?P<quote>["'`])(?P<quoted>(?:(?!(?P=quote)).){{1,500}})(?P=quote)
      | [“‘](?P<curled>[^”’\n]{{1,500}})[”’]
      | (?P<bare>[^\s"'`<;]{{1,500}})
    )""",
    re.I | re.X,
)
_LOGIN_PAIR = re.compile(r"(?i)(\b(?:log[io]n|credentials)\b[^\n/]{0,60} +/ +)(\S+)")
_LABEL = re.compile(
    rf"(?i)(?:[\w.'/-]+[ _]){{0,3}}?(?P<label>{_WORDS})s?(?: ?\(.{{0,40}}\)| (?:for|to) .{{1,40}})? ?[:=]?"
)
_ABOUT_SECRETS = re.compile(r"(?i)(has|needs?|requires?|reset|forgot|change|bad|failed|number|who|how|no|max)[ _]")
_GOODS = re.compile(
    r"(?i)\b(?:(?:split|dowel|cotter|hinge|clevis|shear|roll(?:ing)?|linch|safety|drawing|push|panel|hair|lapel) pin"
    r"|(?:gift|book|bus|laundry|parking|trolley) token)"
)
_PLACEHOLDER = re.compile(
    r"(?i)\[masked.*|[<{\[].*[>}\]]|\$[{(].*|\$[A-Z_]+\d?|%\(?\w+[%)]s?|[\W_]*|x{3,}|your[ _-].*|.*[ _-]here"
    r"|none|null|nil|true|false|yes|no|n/?a|tb[acd]|required|optional|unknown|same|unchanged|expired|hidden|redacted"
    r"|str|string|text|password|secret|token|(?:\w+://|[~.]?/|[A-Z]:\\).*|[\w.-]+\.(?:txt|json|pem|key|kdbx|xlsx?|env)"
    r"|(?:key ?)?vault|sso|sharepoint|(?:last|kee|nord)pass|1password|bitwarden|dashlane|okta"
)
_EXPRESSION = re.compile(r"[A-Za-z_][\w.]*[(\[].*|[A-Za-z_]+(?:[._][A-Za-z_]+\d?)+[,)]*|[:@]\w+[,)]*|\w+\):")
_MEASURE = re.compile(r"(?i)\d{1,3}[-+]?[a-z-]*|\d{1,4}[-/.:]\d\d?(?:[-/.]\d{1,4})?|[\d.]+%|[\w.]+@\w+\.[a-z.]+")
# These labels have everyday meanings too, so what follows them has to look the part.
_DOUBTFUL = {"pass", "token", "secret", "credential", "credentials", "key", "pin"}


def mark(kind: str) -> str:
    return f"[masked {kind}]"


def mask(text: str, program: bool = False) -> str:
    """The text with each secret replaced by a mark such as "[masked password]".

    In a `program`, a value that is not in quotes or in a comment is a variable's name, and is left alone.
    """
    if len(text) < 6 or not _HINT.search(text.lower()):
        return text
    text = _PRIVATE_KEY.sub(_without_key, text)
    for kind, shape in _SHAPES:
        text = shape.sub(rf"\1{mark(kind)}", text)
    text = _LOGIN_PAIR.sub(lambda pair: pair[1] + mark("password") if _looks_random(pair[2]) else pair[0], text)
    pieces, done, position = [], 0, 0
    while match := _LABELLED.search(text, position):
        position = match.end("label")
        if span := _bare_secret(match, program) if match["bare"] else _quoted_secret(match):
            pieces += [text[done : span[0]], mark(_kind(match["label"]))]
            done = position = span[1]
    return "".join(pieces) + text[done:]


def label_kind(label: str) -> str:
    """The kind of secret that a cell's label announces ("Portal password"), or "" for any other label."""
    match = _LABEL.fullmatch(label) if len(label) <= 70 and _HINT.search(label.lower()) else None
    if not match or _ABOUT_SECRETS.match(label) or _GOODS.search(label) or match["label"].lower() in ("pass", "key"):
        return ""
    return _kind(match["label"])


def could_be_secret(value: str, kind: str) -> bool:
    """Whether a value under such a label is the secret itself, and not a remark such as "ask Jo"."""
    if _PLACEHOLDER.fullmatch(value) or len(value) < 4:
        return False
    return any(map(_looks_random, value.split())) or (kind == "password" and " " not in value)


def _without_key(match: re.Match[str]) -> str:
    body = match[2] if match[1] else match[4]
    if not re.search(r"[A-Za-z0-9+/]{20}", body):
        return match[0]
    return f"{match[1] or match[3]} {mark('key')}" + ("\n" * body.count("\n") or " ")


def _kind(label: str) -> str:
    label = label.lower()
    return "token" if "token" in label else "key" if re.search("key|secret|credential", label) else "password"


def _looks_random(value: str) -> bool:
    """Whether letters are mixed with digits or signs, as they are in no ordinary word."""
    value = value.strip(".,()")
    if len(value) < 6 or _MEASURE.fullmatch(value) or _PLACEHOLDER.fullmatch(value):
        return False
    return bool(re.search(r"[^\W\d]", value) and re.search(r"\d|[!#$%^&*@+?~]\w", value))


def _before(match: re.Match[str]) -> str:
    """The start of the label's line."""
    return match.string[max(0, match.start() - 200) : match.start()].rpartition("\n")[2]


def _means_otherwise(match: re.Match[str], value: str) -> bool:
    """A boarding pass and a sort key are no secrets."""
    label, before = match["label"].lower(), _before(match)
    if label == "key":
        return not re.fullmatch(r"(?=.*\d)(?=.*[a-zA-Z])[A-Za-z0-9+/=]{16,}", value)
    return label == "pass" and bool(re.search(r"[a-z] $", before, re.I)) and not re.search(r"(?i)user|log[io]n", before)


def _quoted_secret(match: re.Match[str]) -> tuple[int, int] | None:
    group = "quoted" if match["quoted"] else "curled"
    value, label, link = match[group], match["label"].lower(), match["link"]
    # In a prompt such as "Password: ", the quote after the label closes a string.
    closes = match["quote"] and (_before(match) + link).count(match["quote"]) % 2 and value[0] in " ),+"
    named = re.fullmatch(r"[A-Z]+(_[A-Z]+)+", value) or value.rstrip().endswith(":")
    if closes or named or len(value) < 3 or _PLACEHOLDER.fullmatch(value) or _means_otherwise(match, value):
        return None
    doubtful = label in _DOUBTFUL and not (label in ("pass", "secret") and _before(match).endswith("_"))
    if doubtful or "," in link or link.isspace():
        long_token = label == "token" and len(value) >= 20
        convincing = _looks_random(value) or long_token or (label == "pin" and value.isdigit())
        return match.span(group) if convincing and " " not in value else None
    return match.span(group)


def _bare_secret(match: re.Match[str], program: bool) -> tuple[int, int] | None:
    label, link, before = match["label"].lower(), match["link"], _before(match)
    value = match["bare"].rstrip(".,)")
    if re.search(r"[?&]\w*$", before):
        value = value.partition("&")[0]
    variable = program and "=" in link and not re.search(r"[#'\"]|//|--", before)
    if variable or _PLACEHOLDER.fullmatch(value) or _EXPRESSION.fullmatch(value) or _means_otherwise(match, value):
        return None
    if label.startswith(("pin", "passcode")) and re.fullmatch(r"\d{4,8}", value):
        found = True
    elif _looks_random(value):
        found = not link.isspace() or label.startswith(("pass", "pw"))
    else:
        found = label not in _DOUBTFUL and _stands_alone(match, value)
    return (match.start("bare"), match.start("bare") + len(value)) if found else None


def _stands_alone(match: re.Match[str], value: str) -> bool:
    """Whether a plain word is all that follows the label, as in `PWD=orchard;` or a line `Password: orchard`."""
    if len(value) < 4 or value != match["bare"] or value.lower().endswith(("password", "passwd", "pwd", "key")):
        return False
    rest = match.string[match.end() : match.end() + 3].lstrip(" ")
    return (not rest or rest[0] in ";\n|<\"'") and (match["link"].strip(" *") in (":", ">") or match["link"] == "=")
