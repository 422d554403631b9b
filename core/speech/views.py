from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from core.access import Member, member_view
from core.errors import Problem
from core.speech import model
from core.speech.dictation import dictation_read
from core.throttle import throttle

NOTHING_HEARD = "No speech was heard. Check that the right microphone is on, and try again."


@member_view()
def readiness(request: HttpRequest, member: Member) -> HttpResponse:
    """A POST also starts the download, so that it runs while the person speaks."""
    return JsonResponse(vars(model.fetch_in_background() if request.method == "POST" else model.bundle().status()))


@member_view()
@require_POST
def dictate(request: HttpRequest, member: Member) -> HttpResponse:
    if (sound := request.FILES.get("sound")) is None:
        raise Problem("No recording arrived. Try again.")
    throttle(member)
    text = dictation_read(member=member, sound=sound.read())
    return JsonResponse({"text": text} if text else {"cause": NOTHING_HEARD})
