"""Uploading files, and the plain list of them that a workspace with no leaver has."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from core.access import TEAM, Member, member_view, visible_documents
from core.documents import intake, pieces
from core.documents.storage import Content
from core.errors import Problem
from core.models import Role
from core.pages import is_fragment, number_in
from core.throttle import throttle


@member_view()
def document_list(request: HttpRequest, member: Member) -> HttpResponse:
    documents = visible_documents(member).select_related("copy_of")
    return render(
        request, "documents/list.html#rows" if is_fragment(request) else "documents/list.html", {"documents": documents}
    )


@member_view(*TEAM)
@require_POST
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    """One file a request. Its path travels in a field, since browsers send only the last part as its name.

    It replaces a file of the same path, unless `if_taken` is "ask" or "keep-both". With `size`, `offset` and
    `modified` it is one piece, and the reply says how much has been `received` until all has.
    """
    file = request.FILES.get("file")
    if file is None:
        raise Problem("No file arrived. Choose one and try again.")
    path, if_taken = request.POST.get("path") or file.name or "", request.POST.get("if_taken")
    if "offset" not in request.POST:
        intake.check_size(path, file.size or 0)
        return JsonResponse(_add(member, path, Content.of(file.read()), if_taken))
    size, offset = number_in(request, "size"), number_in(request, "offset")
    intake.check_size(path, max(size, offset + (file.size or 0)))
    gathered = pieces.unfinished_upload(member, path, size, request.POST.get("modified"))
    if (received := pieces.piece_add(gathered, offset, file.read())) < size:
        return JsonResponse({"received": received})
    reply = _add(member, path, Content.of(gathered), if_taken)
    if "taken" not in reply:
        gathered.unlink(missing_ok=True)
    return JsonResponse(reply)


def _add(member: Member, path: str, content: Content, if_taken: str | None) -> dict[str, object]:
    if if_taken == "ask" and intake.would_replace(member.workspace, path, content):
        return {"taken": True}
    if if_taken == "keep-both":
        path = intake.path_beside(member.workspace, path, content)
    document = intake.document_add(member=member, path=path, data=content)
    return {"id": document.pk, "path": document.path} if document else {}


@member_view(*TEAM)
@require_POST
def retry(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    throttle(member)
    intake.document_retry(get_object_or_404(visible_documents(member), pk=document_id))
    return HttpResponse(status=204)


@member_view(Role.MANAGER, Role.LEAVER)
@require_POST
def remove(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    intake.document_remove(member=member, document=get_object_or_404(visible_documents(member), pk=document_id))
    return HttpResponse(status=204)
