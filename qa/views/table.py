from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.access import Member, member_view


@member_view()
def table(request: HttpRequest, member: Member, question_id: int = 0) -> HttpResponse:
    return render(request, "base.html")
