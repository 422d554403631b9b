"""The words of shapes, charts and diagrams, which workbooks, slides and Word files store alike."""

from collections.abc import Mapping
from itertools import groupby

from core.readers.equations import equation_text
from core.readers.inline import Look, in_font, labelled, linked, standing
from core.readers.list_numbers import spelt
from core.readers.package import Element, Relation, attribute, name_of, relation_id
from core.readers.rows import RowField, row_text
from core.readers.workbooks.number_formats import display

Relations = Mapping[str, Relation]

_FIRSTS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PUNCTUATIONS = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}


def paragraph_texts(shape: Element, relations: Relations | None = None) -> list[str]:
    """Each paragraph with its automatic number, and with any crossed-out words marked."""
    texts = []
    counts: dict[int, tuple[tuple[str, str], int]] = {}
    for paragraph in shape.iter("{*}p"):
        if not (text := _paragraph_text(paragraph, relations or {})):
            continue
        depth, automatic = int(attribute(paragraph.find("{*}pPr"), "lvl", "0")), paragraph.find("{*}pPr/{*}buAutoNum")
        scheme = attribute(automatic, "type"), attribute(automatic, "startAt", "1")
        earlier, number = counts.get(depth, (None, 0))
        counts = {level: count for level, count in counts.items() if level < depth}
        counts[depth] = scheme, number + 1 if earlier == scheme else int(scheme[1])
        texts.append(text if automatic is None else labelled(_label(scheme[0], counts[depth][1]), text))
    return texts


def shape_text(shape: Element, relations: Relations | None = None) -> str:
    return "\n".join(paragraph_texts(shape, relations))


def _label(scheme: str, number: int) -> str:
    punctuation = next((form for end, form in _PUNCTUATIONS.items() if scheme.endswith(end)), "{}.")
    return punctuation.format(spelt(number, _FIRSTS.get(scheme[:7], "1")))


def _paragraph_text(paragraph: Element, relations: Relations) -> str:
    def address(run: Element) -> str:
        link = run.find("{*}rPr/{*}hlinkClick")
        relation = None if link is None else relations.get(relation_id(link))
        return relation.target if relation and relation.external else ""

    return "".join(linked("".join(map(_run_text, runs)), to) for to, runs in groupby(paragraph, address)).strip()


def _run_text(run: Element) -> str:
    match name_of(run):
        case "br":
            return "\n"
        case "m" | "oMath" | "oMathPara":
            return "".join(map(equation_text, run))
        case "AlternateContent" if len(run):
            return "".join(map(_run_text, run[0]))
    text, look = run.findtext("{*}t") or "", run.find("{*}rPr")
    if look is None:
        return text
    # A run's font for symbols draws only its private characters.
    symbols = attribute(look.find("{*}sym"), "typeface")
    text = "".join(in_font(each, symbols) if "\uf000" <= each <= "\uf0ff" else each for each in text)
    height = float(look.get("baseline", "0").rstrip("%"))
    is_struck = look.get("strike", "noStrike") != "noStrike"
    return Look(is_struck, (height > 0) - (height < 0), attribute(look.find("{*}latin"), "typeface")).written(text)


def chart_titles(chart: Element) -> list[str]:
    """A chart's title, then those of its axes."""
    titles = (standing(shape_text(title)) or _stored_text(title) for title in chart.iter("{*}title"))
    return [title for title in titles if title]


def series_names(chart: Element) -> list[str]:
    names = (_stored_text(series.find("{*}tx")) for series in chart.iter("{*}ser", "{*}series"))
    return [name for name in names if name]


def chart_lines(chart: Element) -> list[str]:
    """A chart's titles, then a row for each series with the values that the chart stores."""
    lines = [" / ".join(chart_titles(chart))]
    for series in chart.iter("{*}ser"):
        labels = _points(series, "cat") or _points(series, "xVal")
        values = _points(series, "val") or _points(series, "yVal")
        fields = [RowField(labels.get(index, ""), value) for index, value in values.items()]
        lines.append(row_text([RowField("Series", _stored_text(series.find("{*}tx"))), *fields]))
    return [line for line in lines if line]


def _stored_text(element: Element | None) -> str:
    return "" if element is None else " ".join(value.text or "" for value in element.iter("{*}v")).strip()


def _points(series: Element, name: str) -> dict[str, str]:
    source = series.find(f"{{*}}{name}")
    if source is None:
        return {}
    code = source.findtext(".//{*}formatCode")
    points: dict[str, str] = {}
    for point in source.iter("{*}pt"):
        text, index = _stored_text(point), point.get("idx", "")
        try:
            text = display(float(text), code) if code else text
        except ValueError:
            text = text.strip()
        points[index] = f"{text} {points.get(index, '')}".strip()
    return points
