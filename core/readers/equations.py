"""Equations on one line, as somebody would type them, from Office's notation (OMML) or from MathML.

The libraries for these write LaTeX, which a successor could neither read nor search.
"""

from core.readers.inline import bracketed, shifted
from core.readers.package import Element, attribute, name_of

# MathML knows the parts of a construction by their order, and OMML by these names.
_AS_OMML = {
    "mfrac": ("f", "num den"), "msup": ("sSup", "e sup"), "msub": ("sSub", "e sub"), "mroot": ("rad", "e deg"),
    "msubsup": ("sSubSup", "e sub sup"), "munder": ("sSub", "e sub"), "munderover": ("sSubSup", "e sub sup"),
}  # fmt: skip
_BETWEEN = {"m": "; ", "eqArr": "; ", "mr": ", ", "mtable": "; ", "mtr": ", ", "func": " ", "oMathPara": "; "}
_WORDS = {"t", "mi", "mn", "mo", "mtext", "ms"}
_SILENT = {"annotation", "annotation-xml", "del", "mphantom"}


def equation_text(element: Element) -> str:
    name = name_of(element)
    if name in _WORDS:
        return element.text or ""
    if name in _SILENT or name.endswith("Pr"):
        return ""
    children = [(name_of(child), equation_text(child)) for child in element]
    texts = [text for _, text in children if text]
    parts = dict(children)
    if name in _AS_OMML:
        name, order = _AS_OMML[name]
        parts = dict(zip(order.split(), (text for _, text in children), strict=False))
    base, below, above = (parts.get(part, "") for part in ("e", "sub", "sup"))
    scripts = shifted(below or parts.get("lim", ""), -1) + shifted(above, 1)
    match name:
        case "f":
            fraction = f"{bracketed(parts.get('num', ''))}/{bracketed(parts.get('den', ''))}"
            return fraction if _stands_apart(element) else f" ({fraction})"
        case "sSup" | "sSub" | "sSubSup" | "limLow":
            return (bracketed(base) if len(base) > 1 else base) + scripts
        case "sPre":
            return scripts + base
        case "rad" | "msqrt":
            return f"{shifted(parts.get('deg', ''), 1)}√{bracketed(base if name == 'rad' else ''.join(texts))}"
        case "nary":
            return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
        case "d" | "mfenced":
            inside = _sign(element, "sepChr", "|" if name == "d" else ",").join(texts)
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    return _BETWEEN.get(name, "").join(texts)


def _sign(element: Element, name: str, usual: str) -> str:
    return attribute(element.find(f"*/{{*}}{name}"), "val", usual)


def _stands_apart(fraction: Element) -> bool:
    """Whether no figure touches it. Otherwise one and a half would read 11/2."""
    before, after = (
        "" if beside is None else "".join(map(str, beside.itertext())).strip()
        for beside in (fraction.getprevious(), fraction.getnext())
    )
    return not (before[-1:].isalnum() or before.endswith(("/", "÷")) or after[:1].isalnum())
