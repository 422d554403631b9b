"""File names in text."""

import re
from pathlib import PureWindowsPath

EXTENSIONS = """
    xlsx xlsm xlsb xls ods csv tsv docx doc pdf pptx ppt txt md eml msg json yaml yml toml ini cfg xml ipynb py sql sh
    ps1 bat vbs r sqlite db accdb mdb parquet pkl rds dat zip
""".split()  # noqa: SIM905
FILE_NAME = re.compile(
    rf"(?<![\w{{}}*%<>$@.-])[\w{{*%<$][\w{{}}*%<>$.-]{{0,120}}\.(?:{'|'.join(EXTENSIONS)})\b(?![.(]\w)", re.I
)


def extension(name: str) -> str:
    return PureWindowsPath(name).suffix.lower()
