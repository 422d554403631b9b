"""Source code, settings files and notebooks."""

import json
import re
from pathlib import PurePosixPath
from typing import Any

from core.readers.decoding import clean, decode
from core.readers.json_text import load_json, unescaped
from core.readers.prose.markdown import add_markdown
from core.readers.prose.outline import Outline
from core.readers.types import Code, Limits, Reading

_EXTENSIONS = {
    "python": "py pyw pyi", "sql": "sql ddl psql hql pls", "r": "r rmd", "shell": "sh bash zsh ksh cron",
    "powershell": "ps1 psm1", "batch": "bat cmd", "vba": "bas vba vbs cls vb", "javascript": "js mjs cjs jsx gs",
    "typescript": "ts tsx", "java": "java", "kotlin": "kt", "scala": "scala", "c": "c h", "c++": "cpp cc hpp",
    "c#": "cs", "go": "go", "rust": "rs", "ruby": "rb", "php": "php", "perl": "pl pm", "swift": "swift", "lua": "lua",
    "julia": "jl", "matlab": "m", "sas": "sas", "stata": "do", "dax": "dax", "power query": "pq", "css": "css scss",
    "terraform": "tf tfvars hcl", "json": "json jsonl ndjson geojson", "yaml": "yaml yml", "toml": "toml",
    "ini": "ini cfg conf env properties", "xml": "xml xsd xsl xslt config", "make": "mk", "groovy": "groovy gradle",
}  # fmt: skip
_LANGUAGES = {extension: language for language, listed in _EXTENSIONS.items() for extension in listed.split()}
_NAMES = {"makefile": "make", "dockerfile": "docker", "crontab": "shell", "jenkinsfile": "groovy", ".env": "ini"}
_OPENINGS = {
    "python": r"#!.*python|(?:#.*\n|\s)*+(?:import [\w.]+(?: as \w+)?\n|from [\w.]+ import |def \w+\(.*\):)",
    "shell": r"#!/",
    "sql": r"(?is:(?:--[^\n]*\n|\s)*+(?:select\s[^;]*?\bfrom\s+[\w.]+[^;]*;\s*$"
    r"|create (?:table|view) [\w.]+\s*(?:\(|as\b)))",
    "xml": r"<\?xml",
    "json": r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:',
}


def language_of(name: str, text: str) -> str:
    """The language that a file's name or its first lines give away, or ""."""
    path = PurePosixPath(name.lower())
    named = _LANGUAGES.get(path.suffix[1:]) or _NAMES.get(path.name) or _NAMES.get(path.stem)
    return named or next((language for language, start in _OPENINGS.items() if re.match(start, text[:4000])), "")


def read_code(reading: Reading, data: bytes, limits: Limits) -> None:
    declared = re.search(rb"""coding[:=] *["']?([\w-]+)""", data[:200])
    text = decode(data, declared[1].decode() if declared else None)
    language = language_of(reading.name, text)
    if language == "json" and len(text) > 1000 and "\n" not in text.strip():
        try:
            text = clean(json.dumps(load_json(text), indent=2, ensure_ascii=False))
            reading.notes.append("It is stored as one long line. Line numbers count it laid out with a value a line.")
        except ValueError:
            pass
    if language == "json":
        text = unescaped(text)
    if text.strip():
        reading.code.append(Code(language=language, text=text))


def read_notebook(reading: Reading, data: bytes, limits: Limits) -> None:
    notebook, outline = load_json(decode(data)), Outline(reading.blocks)
    metadata = notebook.get("metadata", {})
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
    reading.title = _joined(metadata.get("title"))
    cells = notebook.get("cells") or [cell for sheet in notebook.get("worksheets", []) for cell in sheet["cells"]]
    for number, cell in enumerate(cells, 1):
        place, text = f"cell {number}", _joined(cell.get("source") or cell.get("input"))
        if cell.get("cell_type") != "code":
            add_markdown(outline, text, place)
        elif text.strip():
            reading.code.append(Code(language=(language or "python").lower(), text=text, place=place))
        for output in cell.get("outputs", []):
            outline.add("output", _printed(output), f"{place}, output")


def _printed(output: dict[str, Any]) -> str:
    if "ename" in output:
        return f"{output['ename']}: {output.get('evalue', '')}"
    text = _joined(output.get("text") or output.get("data", {}).get("text/plain")).strip("\n")
    return "" if re.fullmatch(r"<.*>", text) else text


def _joined(lines: list[str] | str | None) -> str:
    return clean("".join(lines or ""))
