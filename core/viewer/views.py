"""Opening a citation or a file."""

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from core.access import Member, may_download, member_view, visible_documents, visible_passages
from core.documents.storage import open_original
from core.pages import is_fragment


@member_view()
def passage(request: HttpRequest, member: Member, passage_id: int) -> HttpResponse:
    found = get_object_or_404(visible_passages(member, superseded=True), pk=passage_id)
    return render(request, "viewer/page.html" + ("#source" if is_fragment(request) else ""), {"passages": [found]})


@member_view()
def document(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    found = get_object_or_404(visible_documents(member, superseded=True), pk=document_id)
    passages = visible_passages(member, superseded=True).filter(document=found).order_by("ordinal")
    return render(request, "viewer/page.html" + ("#source" if is_fragment(request) else ""), {"passages": passages})


@member_view()
def download(request: HttpRequest, member: Member, document_id: int) -> FileResponse:
    found = get_object_or_404(visible_documents(member, superseded=True), pk=document_id)
    if not may_download(member, found):
        raise PermissionDenied("This file may hold a password, so only the manager and the leaver can download it.")
    return FileResponse(
        open_original(found), as_attachment=True, filename=found.name, content_type="application/octet-stream"
    )
