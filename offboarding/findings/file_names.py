"""File names in text."""

import re
from pathlib import PureWindowsPath

from core.language.editions import RETIRED
from core.language.terms import words

EXTENSIONS = """
    xlsx xlsm xlsb xls ods csv tsv docx doc pdf pptx ppt txt md eml msg json yaml yml toml ini cfg xml ipynb py sql sh
    ps1 bat vbs r sqlite db accdb mdb parquet pkl rds dat zip
""".split()  # noqa: SIM905
FILE_NAME = re.compile(
    r"(?<![\w{}*%<>$@.-])(?:[\w*%<$]|\{(?=[^\s.]{0,40}\}))"  # A brace opens a name only as a placeholder.
    rf"[\w{{}}*%<>$.-]{{0,120}}\.(?:{'|'.join(EXTENSIONS)})\b(?![.(]\w)",
    re.I,
)
SCRIPTS = {".py", ".sql", ".r", ".sh", ".ps1", ".bat", ".ipynb", ".vbs"}
OCCASION = re.compile(r"\b(?:minutes|meeting|mtg|agenda|review|outcome|update|letter)\b", re.IGNORECASE)


def extension(name: str) -> str:
    return PureWindowsPath(name).suffix.lower()


def is_a_record(path: str) -> bool:
    """Whether its name says that it tells of one occasion or one year, and not of how the work is done."""
    name = PureWindowsPath(path)
    is_a_guide = re.search(r"procedure|process|guide|manual|how |checklist|sop\b|runbook|policy", name.stem, re.I)
    return bool(OCCASION.search(name.stem.replace("_", " ")) and not is_a_guide) or not RETIRED.isdisjoint(
        words(str(name.parent))
    )
