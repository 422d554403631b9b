"""Tags that every template has."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from core import models
from core.credentials.connection import site_connection
from core.engines import ENGINES, calls_a_model
from core.evidence.citations import Citation, Citations
from core.evidence.sight import Sight
from core.evidence.trust import Label
from core.jobs.sweeper import workers_alive
from core.pages import address
from core.search import encoders
from core.speech import dictation
from core.speech import model as speech

register = template.Library()
register.filter("name_of", models.name_of)
register.filter("calls_a_model", calls_a_model)


@register.filter
def engine_label(name: str) -> str:
    return ENGINES[name].label if name in ENGINES else ""


@register.filter
def breakable(name: object) -> SafeString:
    """A file name that may wrap after its underscores and slashes and before its extension, not in mid-word."""
    return format_html_join(mark_safe("<wbr>"), "{}", ([part] for part in re.split(r"(?<=[_/])|(?=\.\w)", str(name))))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag(takes_context=True)
def here(context: Any, route: str, *arguments: Any) -> str:
    """`{% url %}` within the current workspace."""
    return address(route, context["member"].workspace.pk, *arguments)


@register.simple_tag(takes_context=True)
def live(context: Any, kinds: str, url: str = "") -> SafeString:
    """Attributes for an element that fetches its content again after events of these kinds."""
    return format_html(
        'data-live="{}" hx-get="{}" hx-trigger="refresh consume" hx-target="this" hx-swap="innerHTML" '
        'hx-disinherit="*"',
        kinds,
        url or context["request"].get_full_path(),
    )


@register.simple_tag
def trust(label: str) -> SafeString:
    return format_html('<span class="badge trust-{}">{}</span>', label.lower(), Label(label).label)


def _citations(context: Any) -> Citations:
    request = context["request"]
    if not hasattr(request, "citations"):
        request.citations = Citations(Sight(context["member"]))
    citations: Citations = request.citations
    return citations


@register.simple_tag(takes_context=True)
def cite(context: Any, evidence: Any, most: int = 4) -> SafeString:
    citations = _citations(context)
    return marks(citations.number(citations.sight.evidence(evidence)[:most]))


@register.simple_tag
def marks(citations: Iterable[Citation], on_paper: object = False) -> SafeString:
    """Numbered marks that open their source beside the page. A page has hundreds, too many for a template each."""
    opening = '<a class="cite" href="#source-{0}"' if on_paper else '<a class="cite" href="{1}" data-source'
    rows = ((citation.number, "" if on_paper else citation.url, citation.place) for citation in citations)
    return format_html_join("", opening + ' title="{2}" aria-label="Source {0}: {2}">{0}</a>', rows)


@register.inclusion_tag("components/citations.html#quotes", takes_context=True)
def quotes(context: Any, evidence: Any, most: int = 3, *, with_questions: bool = False) -> dict[str, Any]:
    """The quotes themselves, each opening its source."""
    citations = _citations(context)
    visible = citations.sight.evidence(evidence)
    spoken = [item.passage for item in visible[:most] if item.spoken and with_questions]
    replies = models.Passage.objects.filter(pk__in=spoken).exclude(origin=models.Passage.Origin.REVIEW)
    asked = dict(replies.values_list("pk", "heading"))
    shown = [(each, asked.get(each.evidence.passage, "")) for each in citations.number(visible[:most])]
    return {"citations": shown, "more": max(0, len(visible) - most)}


@register.inclusion_tag("components/engine.html", takes_context=True)
def engine_notice(context: Any) -> dict[str, Any]:
    """Says which engine will see the files."""
    member = context.get("member")
    connection = member.workspace.connection if member else site_connection()
    return {"engine": connection.engine, "model": connection.analysis_model} if connection else {"engine": "local"}


@register.inclusion_tag("components/upload.html", takes_context=True)
def upload(context: Any, compact: bool = False) -> dict[str, Any]:
    """A drop zone. It sends an `uploaded` event, with the document's id and path, for each file."""
    return {
        "member": context["member"],
        "compact": compact,
        "max_mb": settings.MAX_FILE_MB,
        "recording_mb": settings.MAX_RECORDING_MB,
    }


@register.inclusion_tag("components/dictate.html", takes_context=True)
def dictate(context: Any, field: str) -> dict[str, Any]:
    """A microphone button. What is said goes into its form's field of that name."""
    return {"member": context["member"], "field": field, "minutes": dictation.MOST_MINUTES}


@register.inclusion_tag("components/site_status.html")
def site_status() -> dict[str, Any]:
    return {"workers_alive": workers_alive(), "encoders": encoders.status(), "speech": speech.bundle().status()}
