"""File names in text, and when two names mean one file."""

import re
from pathlib import PureWindowsPath

from core.quantities import periods
from core.search.words import words

EXTENSIONS = (
    *(
        "xlsx",
        "xlsm",
        "xlsb",
        "xls",
        "ods",
        "csv",
        "tsv",
        "docx",
        "doc",
        "pdf",
        "pptx",
        "ppt",
        "txt",
        "md",
        "eml",
        "msg",
    ),
    *("json", "yaml", "yml", "toml", "ini", "cfg", "xml", "ipynb", "py", "sql", "sh", "ps1", "bat", "vbs", "r"),
    *("sqlite", "db", "accdb", "mdb", "parquet", "pkl", "rds", "dat", "zip"),
)
FILE_NAME = re.compile(
    rf"(?<![\w{{}}*%<>$@.-])[\w{{*%<$][\w{{}}*%<>$.-]{{0,120}}\.(?:{'|'.join(EXTENSIONS)})\b(?![.(]\w)", re.I
)
PLACEHOLDER = re.compile(r"\{[^}]*\}|<[^>]*>|%\w|\$\w+|\*|(?<![a-z])(?:yyyy|yy|mm|dd)+(?![a-z])", re.IGNORECASE)
VERSION_WORD = re.compile(
    r"v\d+|rev\d*|version|final|draft|old|new|copy|latest|backup|bak|superseded|current|of|\d[\d.]*"
)


def family(name: str) -> str:
    """A name without its folder, extension, dates and version marks: what the editions of one file share."""
    stem = PLACEHOLDER.sub(" ", PureWindowsPath(name).stem).replace("_", " ")
    for period in reversed(periods(stem)):
        stem = f"{stem[: period.start]} {stem[period.end :]}"
    return " ".join(word for word in words(stem) if not VERSION_WORD.fullmatch(word))


def extension(name: str) -> str:
    return PureWindowsPath(name).suffix.lower()
