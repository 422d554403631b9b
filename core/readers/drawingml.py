"""The words of shapes, charts and diagrams, which workbooks, slides and Word files store alike."""

from core.readers.package import Element, name_of
from core.readers.rows import RowField, row_text
from core.readers.workbooks.number_formats import display


def paragraph_text(paragraph: Element) -> str:
    pieces = paragraph.iter("{*}t", "{*}br")
    return "".join("\n" if name_of(piece) == "br" else piece.text or "" for piece in pieces).strip()


def shape_text(shape: Element) -> str:
    return "\n".join(text for paragraph in shape.iter("{*}p") if (text := paragraph_text(paragraph)))


def chart_titles(chart: Element) -> list[str]:
    """A chart's title, then those of its axes."""
    titles = (shape_text(title) or _stored_text(title) for title in chart.iter("{*}title"))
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
