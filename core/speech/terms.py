"""The names that Whisper is primed with, so that it spells them as the handover does."""

from pathlib import PurePosixPath

from core import hooks
from core.access import Member, people_in, visible_documents
from core.models import FileRole, name_of

MOST_CHARACTERS = 450  # Whisper's window is shared between these and what it writes.
LONGEST_TERM = 40
MOST_FILES = 12


def terms_for(member: Member) -> str:
    people = [name_of(user) for user in people_in(member.workspace) if user.get_full_name()]
    from_apps = [term for _, terms in hooks.terms_wanted.send(Member, member=member) for term in terms or ()]
    at_work = visible_documents(member).filter(role=FileRole.CURRENT).exclude(kind__in=["picture", "recording"])
    paths = at_work.order_by("-passage_count").values_list("path", flat=True)[:MOST_FILES]
    files = [PurePosixPath(path).stem.replace("_", " ") for path in paths]
    terms = ", ".join(term for term in dict.fromkeys([*people, *from_apps, *files]) if len(term) <= LONGEST_TERM)
    # Whisper copies the style of what it is primed with, full stop and all.
    return terms and f"{terms if len(terms) <= MOST_CHARACTERS else terms[:MOST_CHARACTERS].rpartition(', ')[0]}."
