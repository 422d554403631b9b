"""The files that a command's PATH arguments stand for."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from core.errors import Problem


def files_under(paths: Iterable[str | Path]) -> list[tuple[str, Path]]:
    """Each file with its name: its path inside the folder given, or its full path where two would share a name."""
    found: dict[Path, str] = {}
    for path in map(Path, paths):
        if path.is_dir():
            inside = (file for file in sorted(path.rglob("*")) if file.is_file() and not file.is_symlink())
            found |= {file: file.relative_to(path).as_posix() for file in inside}
        elif path.exists():
            found[path] = path.name
        else:
            raise Problem(f"There is no file or folder at {path}.")
    uses = Counter(found.values())
    return [(name if uses[name] == 1 else file.as_posix(), file) for file, name in found.items()]
