"""Rewrite `sureness.npz` from folders of your own: python -m tests.fitting.gather_answers FOLDER...

Beside each FOLDER stands FOLDER.json: {"ask": [{"question": …, "answer": a pattern, or null}]}.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from config.commands.scratch import add_paths, finish_jobs, progress, scratch_site

if not sys.argv[1:]:
    sys.exit(__doc__)
with scratch_site():
    from django.conf import settings

    from core.models import Workspace
    from core.workspaces.services import workspace_create
    from tests.fitting import sureness

    observed = defaultdict(list)
    for folder in map(Path, sys.argv[1:]):
        progress(folder.name)
        settings.ENCODERS = True
        member = workspace_create(user=None, name=folder.name, kind=Workspace.Kind.COLLECTION)
        add_paths(member, [folder])
        finish_jobs(member)
        cases = json.loads(Path(f"{folder}.json").read_text())["ask"]
        for model in sureness.MODELS:
            settings.ENCODERS = not model.endswith("by words")
            observed[model] += [(folder.name, sureness.observe(member, case, model.split()[0])) for case in cases]
    sureness.store(observed)
