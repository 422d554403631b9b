"""Invented leavers' folders with planted gaps and decoys, all model-written and model-labelled.

`python -m tests.folders DIR` writes each to DIR/folders/NAME as files/ and truth.json.
"""

import json
from pathlib import Path

from tests.folders import lab, payroll

FOLDERS = {"lab": lab, "payroll": payroll}


def write_folder(name, root: Path) -> Path:
    """Write one folder and its truth under the root. Returns where its files are."""
    folder, home = FOLDERS[name], root / "folders" / name
    for path, data in folder.files().items():
        target = home / "files" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    truth = {"gaps": folder.GAPS, "decoys": folder.DECOYS, "ask": folder.ASK}
    (home / "truth.json").write_text(json.dumps(truth, indent=2, ensure_ascii=False))
    return home / "files"
