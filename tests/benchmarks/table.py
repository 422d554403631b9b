"""The Q&A table's pages, with 5,000 questions in one of 200 workspaces."""

import random
import time

from config.commands.scratch import scratch_site
from tests.benchmarks import Figure, percentile

QUESTIONS, WORKSPACES, REPEATS = 5000, 200, 60
WORDS = "rebate invoice ledger supplier freight audit payroll margin forecast stock credit licence renewal".split()  # noqa: SIM905
VIEWS = {
    "first page": "",
    "last page, sorted by wording": "?sort=question&page=999",
    "search for common words": "?q=rebate+audit",
}


def run(arguments):
    with scratch_site():
        from django.conf import settings

        from tests.fixtures import client_for

        settings.ALLOWED_HOSTS = ["testserver"]
        cast = _fill()
        pages = {f"Q&A table, {name}": cast.url("qa:table") + query for name, query in VIEWS.items()}
        pages["A question's page"] = cast.workspace.questions.last().get_absolute_url()
        return [
            Figure(f"{name}, as {role}: p95", _p95(client_for(getattr(cast, role)), url), "ms", 150)
            for name, url in pages.items()
            for role in ("manager", "successor")
        ]


def _p95(client, url):
    times = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        assert client.get(url).status_code == 200
        times.append(1000 * (time.perf_counter() - start))
    return percentile(times[1:], 0.95)


def _fill():
    from core.evidence import cite, dump
    from core.models import Passage, Workspace
    from core.workspaces.services import workspace_create
    from qa.models import Question, Status
    from tests.fixtures import make_cast

    chance, cast = random.Random(0), make_cast()
    for number in range(WORKSPACES - 1):
        workspace_create(user=cast.manager.user, name=f"Desk {number}", kind=Workspace.Kind.COLLECTION)

    def words(count):
        return " ".join(chance.choices(WORDS, k=count))

    def passages(**fields):
        rows = (Passage(workspace=cast.workspace, locator="line 1", text=words(30), **fields) for _ in range(QUESTIONS))
        return Passage.objects.bulk_create(rows)

    def question(number, source, said):
        answer = {"answer": said.text, "answer_passage": said, "answer_evidence": dump([cite(said)])}
        return Question(
            workspace=cast.workspace,
            key=f"q{number}",
            text=f"Why {words(16)}?",
            context=words(25),
            source=source.file,
            evidence=dump([cite(source)]),
            priority=f"P{number % 3}",
            assignee=cast.leaver.user if number % 4 else None,
            **({"status": Status.ANSWERED_BY_INTERVIEW, **answer} if number % 2 else {}),
        )

    pairs = zip(
        passages(file="notes.txt"), passages(file="Interview", origin="interview", audience="team"), strict=True
    )
    Question.objects.bulk_create(question(number, *pair) for number, pair in enumerate(pairs))
    return cast
