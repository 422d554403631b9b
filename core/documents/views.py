"""Uploading files, and the plain list of them that a workspace with no leaver has."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from core.access import TEAM, Member, member_view, visible_documents
from core.documents import intake
from core.errors import Problem
from core.models import Role
from core.pages import is_fragment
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

    It replaces a file of the same path, unless `if_taken` is "ask" or "keep-both".
    """
    file = request.FILES.get("file")
    if file is None:
        raise Problem("No file arrived. Choose one and try again.")
    path = request.POST.get("path") or file.name or ""
    intake.check_size(path, file.size or 0)
    data, if_taken = file.read(), request.POST.get("if_taken")
    if if_taken == "ask" and intake.would_replace(member.workspace, path, data):
        return JsonResponse({"taken": True})
    if if_taken == "keep-both":
        path = intake.path_beside(member.workspace, path, data)
    document = intake.document_add(member=member, path=path, data=data)
    return JsonResponse({"id": document.pk, "path": document.path} if document else {})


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
