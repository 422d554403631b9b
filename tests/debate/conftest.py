import pytest

from core.jobs import drain
from core.models import Workspace
from core.workspaces.services import workspace_create
from debate.services import SetUp, debate_set_up, debate_start
from tests.debate.documents import add_files
from tests.fixtures import make_user


@pytest.fixture
def owner(db):
    """The manager of a workspace that is only for debates."""
    return workspace_create(user=make_user("Dana Holt"), name="Expenses", kind=Workspace.Kind.DEBATE)


@pytest.fixture
def hold(owner):
    """Starts a debate between these files and, unless told not to, runs it to its end."""

    def start(files, *questions, run=True, **options):
        setup = SetUp(documents=add_files(owner, files), questions=questions, **options)
        debate = debate_start(member=owner, debate=debate_set_up(member=owner, setup=setup))
        if run:
            drain(strict=True)
        debate.refresh_from_db()
        return debate

    return start
