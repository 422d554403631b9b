"""Opening a citation or a file."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from core.access import Member, may_download, member_view, visible_documents, visible_passages
from core.documents.storage import open_original, original_path
from core.errors import Problem
from core.evidence.scenes import clip_path, screenshot_path
from core.language.quotes import unsqueezed
from core.models import Document, State
from core.pages import is_fragment
from core.readers.locators import parse_cells
from core.readers.types import GRIDS
from core.viewer.cells import cell_context
from core.viewer.grid import grid_context, window_for
from core.viewer.marking import pieces
from core.viewer.pages import PAGED, pages_context, picture_of
from core.viewer.place import Place
from core.viewer.playing import played, recording_context, step_after, type_of
from core.viewer.readings import opened
from core.viewer.text import STEP, text_context

_BEYOND_SHEETS = ("name", "connection", "code")


@require_safe
@member_view()
def passage(request: HttpRequest, member: Member, passage_id: int) -> HttpResponse:
    found = get_object_or_404(visible_passages(member, superseded=True).select_related("document"), pk=passage_id)
    return _show(Place(request, member, found.document, found))


@require_safe
@member_view()
def document(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    return _show(Place(request, member, _document(member, document_id)))


@require_safe
@member_view()
def page_picture(request: HttpRequest, member: Member, document_id: int, number: int) -> HttpResponse:
    found = _document(member, document_id)
    source = found.copy_of or found
    if source.kind not in PAGED or source.stage != Document.Stage.READ or number < 1:
        raise Http404
    try:
        return HttpResponse(picture_of(member, found, number).png, content_type="image/png")
    except Problem:
        raise Http404 from None


@require_safe
@member_view()
def download(request: HttpRequest, member: Member, document_id: int) -> FileResponse:
    found = _document(member, document_id)
    if not may_download(member, found):
        raise PermissionDenied("This file may hold a password, so only the manager and the leaver can download it.")
    return FileResponse(
        open_original(found), as_attachment=True, filename=found.name, content_type="application/octet-stream"
    )


@require_safe
@member_view()
def recording(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    found = _document(member, document_id)
    if (found.copy_of or found).kind != "recording" or not may_download(member, found):
        raise Http404
    return played(request, original_path(found), type_of(found))


@require_safe
@member_view()
def screenshot(request: HttpRequest, member: Member, passage_id: int) -> HttpResponse:
    found = get_object_or_404(visible_passages(member, superseded=True), pk=passage_id)
    if not found.screenshot:
        raise Http404
    return played(request, screenshot_path(found.workspace_id, found.screenshot), "image/jpeg")


@require_safe
@member_view()
def clip(request: HttpRequest, member: Member, passage_id: int) -> HttpResponse:
    found = get_object_or_404(visible_passages(member, superseded=True), pk=passage_id)
    if not found.clip:
        raise Http404
    return played(request, clip_path(found.workspace_id, found.clip), "video/webm")


def _document(member: Member, document_id: int) -> Document:
    return get_object_or_404(visible_documents(member, superseded=True), pk=document_id)


def _show(place: Place) -> HttpResponse:
    request = place.request
    context = {"place": place, **(_file_context(place, place.document) if place.document else _spoken_context(place))}
    if context["body"] == "grid" and request.GET.get("only") == "cell":
        template = "viewer/grid.html#details"
    else:
        template = "viewer/page.html" + ("#source" if is_fragment(request) else "")
    response = render(request, template, context)
    patch_vary_headers(response, ["HX-Request"])
    return response


def _spoken_context(place: Place) -> dict[str, Any]:
    text = place.passage.text if place.passage else ""
    following = step_after(place, place.passage) if place.passage and place.passage.clip else None
    return {
        "body": "spoken",
        "about": place.passage,
        "pieces": pieces(text, unsqueezed(text, place.span)),
        "following": following,
    }


def _file_context(place: Place, file: Document) -> dict[str, Any]:
    source = file.copy_of or file
    context = {"may_download": may_download(place.member, file), "source": source, "body": "unread"}
    if file.state == State.SUPERSEDED:
        context["current"] = visible_documents(place.member).filter(path=file.path).first()
    if source.stage != Document.Stage.READ:
        return context
    if source.kind in PAGED:
        return {**context, "body": "pages", **pages_context(place, file)}
    if source.kind == "recording" and context["may_download"]:
        context |= recording_context(place, file)
    if source.kind in GRIDS and opened(file).reading.sheets:
        return {**context, **_workbook_context(place, file)}
    contents = visible_documents(place.member, superseded=True).filter(container=source)
    return {**context, "body": "text", "contents": contents, **text_context(place, place.passages)}


def _workbook_context(place: Place, file: Document) -> dict[str, Any]:
    book = opened(file)
    reading, window = book.reading, window_for(place, book)
    cell = cell_context(place, reading, window.sheet, window.selected)
    if place.request.GET.get("only") == "cell":
        return {"body": "grid", **cell}
    cites_beyond = place.locator.startswith(("name ", "connection ", "macro ", "query ")) and not parse_cells(
        place.locator
    )
    is_beyond = place.moved_to.startswith(STEP) or (cites_beyond and not place.moved_to)
    cited_sheet = (parse_cells(place.locator) or ("",))[0]
    tabs = [
        {
            "name": sheet.name,
            "hidden": sheet.hidden,
            "url": place.url("" if sheet.name == cited_sheet else sheet.locator(1, 1)),
            "current": sheet is window.sheet and not is_beyond,
        }
        for sheet in reading.sheets
    ]
    if reading.code or reading.defined_names or reading.connections:
        name = "Macros and queries" if reading.code else "Connections" if reading.connections else "Names"
        tabs.append({"name": name, "url": place.url("" if cites_beyond else f"{STEP}0"), "current": is_beyond})
    if is_beyond:
        beyond = text_context(place, place.passages.filter(kind__in=_BEYOND_SHEETS))
        return {"body": "text", "sheet_tabs": tabs, **beyond}
    return {"body": "grid", "sheet_tabs": tabs, **cell, **grid_context(place, book, window)}
