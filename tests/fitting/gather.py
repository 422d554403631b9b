"""Features from real folders: python -m tests.fitting.gather background|worth FOLDER...

`background` rewrites `background.npz`. `worth` prints rows for `worth.csv`, with a question for each label.
"""

import csv
import os
import sys
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from core.readers.types import Limits  # noqa: E402
from core.readers.walking import read_files  # noqa: E402
from offboarding.findings.across import compare_files  # noqa: E402
from offboarding.findings.audit import audit_file  # noqa: E402
from offboarding.findings.prose.gaps import GAP_KINDS  # noqa: E402
from offboarding.findings.worth import features_of_each  # noqa: E402
from tests.fitting import background  # noqa: E402
from tests.fitting.fit import vocabulary_of  # noqa: E402


def audits_of(folder):
    files = [(str(path.relative_to(folder)), path) for path in sorted(folder.rglob("*")) if path.is_file()]
    return list(map(audit_file, read_files(files, Limits())))


def rows_of(folder):
    comparison = compare_files(audits := audits_of(folder))
    for finding, features in features_of_each(
        [each for each in audits if comparison.is_current(each.name)], comparison
    ):
        if finding.fingerprint not in comparison.explained:
            yield [folder.name, finding.question, *features.values()]


if sys.argv[1:2] == ["background"] and sys.argv[2:]:
    background.store(map(audits_of, map(Path, sys.argv[2:])), vocabulary_of(GAP_KINDS))
elif sys.argv[1:2] == ["worth"]:
    csv.writer(sys.stdout).writerows(row for folder in sys.argv[2:] for row in rows_of(Path(folder)))
else:
    sys.exit(__doc__)
