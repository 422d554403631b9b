"""From an answer being sent to the next question being stored, over the example's interview, on `local`."""

import time

from config.commands.scratch import finish_jobs, scratch_site
from tests.benchmarks import Figure, percentile

INTERVIEWS = 3


def run(arguments):
    with scratch_site():
        from django.contrib.auth.models import User

        from core.jobs import LIVE, drain
        from offboarding.example.services import example_create, example_step

        user, seconds = User.objects.create_user("leaver"), []
        for _ in range(INTERVIEWS):
            member = example_create(user=user)
            finish_jobs(member)
            started = time.perf_counter()
            while example_step(member=member, handover=member.workspace.handover):
                drain(queues=(LIVE,), strict=True)
                seconds.append(time.perf_counter() - started)
                started = time.perf_counter()
    return [
        Figure(
            f"Interview: from an answer to the next question, p95 of {len(seconds)}", percentile(seconds, 0.95), "s", 1
        )
    ]
