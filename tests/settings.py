"""The real settings, in a temporary home and on the local engine, whatever the developer's shell says."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="handover-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "HANDOVER_URL", "HANDOVER_MAIL_URL", "HANDOVER_FILES"):
    os.environ.pop(_name, None)
os.environ.update(HANDOVER_HOME=_home, HANDOVER_ENGINE="local", HANDOVER_SPEECH_MODEL="base")
if _database := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = _database

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, MIDDLEWARE  # noqa: E402

if not _database:
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/tests.sqlite3"}  # A file, so that threads can share it.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# It would start an event loop for each of the test client's requests. The tests of a real server fetch static files.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.startswith("servestatic")]
