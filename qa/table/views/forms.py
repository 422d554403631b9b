"""Reading a question's form. The services check the values, so that every way in obeys the same rules."""

from django.contrib.auth.models import User
from django.http import QueryDict

from core.access import Member
from core.errors import Problem
from qa.ledger.stamps import FIELDS, Value
from qa.table.listing import is_id


def changes_in(member: Member, form: QueryDict) -> dict[str, Value]:
    changes: dict[str, Value] = {field: str(form[field]) for field in FIELDS if field in form}
    if "assignee" in form:
        changes["assignee"] = assignee_of(member, str(form["assignee"]))
    return changes


def assignee_of(member: Member, number: str) -> User | None:
    """Somebody who has left may still stand in a form as its present value. Nobody else's name is ever looked up."""
    if not number:
        return None
    workspace, pk = member.workspace, int(number) if is_id(number) else 0
    if workspace.memberships.filter(user=pk).exists() or workspace.questions.filter(assignee=pk).exists():
        return User.objects.get(pk=pk)
    raise Problem("That person is no longer here. Choose somebody else.")
