"""What any member does: search, read the published package, and add a question."""

from uuid import UUID

from django.http import Http404, HttpResponse
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from config.api.access import Request, reader, writer
from config.api.questions import NewQuestion, RaisedQuestion, question_raise
from config.api.shapes import Citation, citations
from core.audit import audit
from core.evidence import cite
from core.evidence.corrections import Corrections
from core.evidence.sight import Sight
from core.llm.plain_text import without_unstorable
from core.search.retrieval import search as search_passages
from core.throttle import throttle
from offboarding.exports import export
from offboarding.package.revisions import visible_revisions
from qa.ask.answering.versions import superseded_files

router = Router(tags=["Using a handover"])


class Sought(BaseModel):
    q: str = Field(min_length=1, max_length=1000)
    limit: int = Field(10, ge=1, le=50)


class Hit(Citation):
    superseded: bool = Field(description="A later file has taken the place of this one.")
    corrections: list[Citation] = Field(description="What people have said that overrules it.")


class Hits(BaseModel):
    items: list[Hit]


@router.get("/handovers/{uuid:handover_id}/search", response=Hits)
def search(request: Request, handover_id: UUID, sought: Query[Sought]) -> Hits:
    """Passages from the files and from people's answers, the likeliest first."""
    member = reader(request.auth, handover_id)
    throttle(member)
    sight, corrections, replaced = Sight(member), Corrections(member), superseded_files(member, "")
    hits = []
    for passage in search_passages(member, without_unstorable(sought.q), limit=sought.limit):
        later = citations(sight, filter(None, (cite(words) for _, words in corrections.to(passage))))
        for found in citations(sight, filter(None, [cite(passage)])):
            hits.append(Hit(**dict(found), superseded=passage.file in replaced, corrections=later))
    return Hits(items=hits)


@router.get("/handovers/{uuid:handover_id}/package", response=dict)
def read_package(request: Request, handover_id: UUID) -> HttpResponse:
    """The latest published revision, as the package's JSON export. A draft is never given, even to the team."""
    member = reader(request.auth, handover_id)
    if (revision := visible_revisions(member.as_successor).first()) is None:
        raise Http404("No package has been published yet.")
    content = export(member, revision, "json")
    audit(member, "exported", f"revision {revision.number} of the package through the API")
    return HttpResponse(content, content_type="application/json")


@router.post("/handovers/{uuid:handover_id}/questions", response={200: RaisedQuestion, 201: RaisedQuestion})
def add_question(request: Request, handover_id: UUID, body: NewQuestion) -> Status[RaisedQuestion]:
    """201 where it was added to the Q&A table, and 200 where a like question is there already."""
    raised = question_raise(member=writer(request.auth, handover_id), new=body, source="The API")
    return Status(201 if raised.added else 200, raised)
