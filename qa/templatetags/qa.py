"""The suggestion card and the form that raises a question, for any page: {% load qa %}."""

from hashlib import sha256
from typing import Any

from django import template

from core import evidence as proofs
from core.evidence.sight import Sight
from core.models import Passage
from qa.ledger.suggestions import added_question
from qa.ledger.visibility import answer_to, may_see
from qa.models import Question, Suggestion

register = template.Library()


def _sight(context: Any) -> Sight:
    request = context["request"]
    if not hasattr(request, "sight"):
        request.sight = Sight(context["member"])
    sight: Sight = request.sight
    return sight


@register.inclusion_tag("qa/suggestion.html#card", takes_context=True)
def suggestion_card(context: Any, suggestion: Suggestion | None) -> dict[str, Any]:
    """The card redraws itself after a click. Fetch many with `suggestion_list`, which spares a query for each."""
    member = context["member"]
    if not suggestion or suggestion.audience not in member.audiences:
        return {}
    if suggestion.only_for_id not in (None, member.user.pk):
        return {}

    def shown(question: Question | None) -> Question | None:
        question = question and (question.merged_into or question)
        return question if question and may_see(member, question) else None

    sight = _sight(context)
    like = shown(suggestion.like)
    return {
        "request": context["request"],
        "member": member,
        "suggestion": suggestion,
        "known": suggestion.known if sight.sees(suggestion.evidence) else "",
        "added": shown(added_question(suggestion)),
        "followed": shown(suggestion.question) if suggestion.state == Suggestion.State.FOLLOWED else None,
        "like": like,
        "like_answer": answer_to(like, sight).text if like else "",
    }


@register.inclusion_tag("qa/suggestion.html#raise", takes_context=True)
def raise_question(
    context: Any,
    passage: Passage | None = None,
    *,
    locator: str = "",
    evidence: Any = (),
    source: str = "",
    about: str = "",
    team_only: bool = False,
    label: str = "Raise a question here",
) -> dict[str, Any]:
    """A folded form that adds a person's question about a passage, or about some evidence. `about` is its context."""
    cited = [f"{item.passage}:{item.start}:{item.end}:{item.locator}" for item in proofs.load(evidence)]
    if passage:
        cited.insert(0, f"{passage.pk}:::{locator}")
    name = sha256(repr((cited, source, about)).encode()).hexdigest()[:12]
    fields = {"cited": cited[:8], "source": source, "about": about, "team_only": team_only}
    return {"member": context["member"], "name": name, "label": label, **fields}
