"""One request to an engine that works in a process of its own, with none of our environment."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def reply_from_child(module: str, request: dict[str, Any], seconds: float) -> Any:
    """The module's `serve()` reads JSON and writes JSON. Raises `SubprocessError` if it fails or takes too long."""
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import serve; serve()"
    done = subprocess.run(
        [sys.executable, "-I", "-c", start, str(Path(__file__).resolve().parents[1]), *sys.path],
        input=json.dumps(request).encode(),
        capture_output=True,
        timeout=seconds,
        env={"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"},
        check=True,
    )
    return json.loads(done.stdout)
