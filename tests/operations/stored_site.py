"""Makes the stored site that every later migration is tried on: `python -m tests.operations.stored_site`.

It stands for the sites that are already out there, so it is never made again to get a test to pass.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.operations.deployment import Deployment

STORED_SITE = Path(__file__).with_name("stored_site.zip")

if __name__ == "__main__":
    if STORED_SITE.exists():
        sys.exit(f"{STORED_SITE} exists already.")
    with TemporaryDirectory() as home, Deployment(Path(home), HANDOVER_ENCODERS="on") as deployment:
        deployment.handover("manage", "migrate").check_returncode()
        deployment.call("story.finished_example")
        made = deployment.handover("backup", STORED_SITE)
        print(made.stdout or made.stderr, end="")
        sys.exit(made.returncode)
