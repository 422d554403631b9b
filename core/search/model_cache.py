"""Gets local models into MODEL_CACHE, once, however many processes ask."""

import io
import json
import logging
import pkgutil
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from django.conf import settings
from filelock import FileLock, Timeout

logger = logging.getLogger(__name__)

Progress = Callable[[int], None]


class EncodersUnavailableError(Exception):
    """The local models could not be fetched, installed or loaded. The message is fit for a person."""


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    other_files: tuple[str, ...]
    megabytes: int

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def files(self) -> tuple[str, ...]:
        return ("config.json", *self.other_files, "model.safetensors")

    @property
    def folder(self) -> Path:
        return cache_folder() / f"{self.name}-{self.revision[:8]}"


EMBEDDER = Checkpoint(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", ("tokenizer.json",), 91
)
RERANKER = Checkpoint(
    "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", ("tokenizer.json",), 92
)
READER = Checkpoint(
    "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4", ("vocab.json", "merges.txt"), 498
)
CHECKPOINTS = (EMBEDDER, RERANKER, READER)


@dataclass(frozen=True)
class Status:
    state: Literal["off", "absent", "downloading", "ready", "failed"]
    percent: int = 0
    cause: str = ""


def cache_folder() -> Path:
    return Path(settings.MODEL_CACHE)


@dataclass(frozen=True)
class Bundle:
    """Models that are fetched together. `converter` names a function from a repository's folder to a usable one."""

    key: str
    title: str
    checkpoints: tuple[Checkpoint, ...]
    converter: str

    @property
    def missing(self) -> list[Checkpoint]:
        return [checkpoint for checkpoint in self.checkpoints if not checkpoint.folder.is_dir()]

    def status(self) -> Status:
        """What a page should say about them. Any process may ask."""
        if not self.missing:
            return Status("ready", 100)
        try:
            recorded = Status(**json.loads(self._path("status.json").read_text()))
        except (OSError, ValueError, TypeError):
            return Status("absent")
        if recorded.state == "failed" or (recorded.state == "downloading" and self._is_locked()):
            return recorded
        return Status("absent")

    def download(self, progress: Progress | None = None) -> None:
        """Fetch what is missing from the Hugging Face hub, reporting percentages. Waits for another's download."""
        meter = _Meter(self, progress)
        self._provide(lambda checkpoint: _fetch(checkpoint, self._path("downloads"), meter), "downloaded")
        meter.finish()

    def install(self, folder: Path) -> None:
        """With no network, from a copy of another machine's cache, or of each repository under its model's name."""
        self._provide(lambda checkpoint: _find(checkpoint, folder), "installed")

    def record(self, current: Status) -> None:
        draft = self._path("status.draft")
        try:
            draft.write_text(json.dumps(vars(current)))
            draft.replace(draft.with_suffix(".json"))
        except OSError:
            logger.warning("The model cache cannot be written to.")

    def _provide(self, source_of: Callable[[Checkpoint], Path], verb: str) -> None:
        if not self.missing:
            return
        try:
            cache_folder().mkdir(parents=True, exist_ok=True)
            with self._lock():
                self.record(Status("downloading"))
                for checkpoint in self.missing:
                    self._convert(checkpoint, source_of(checkpoint))
                shutil.rmtree(self._path("downloads"), ignore_errors=True)
                self.record(Status("ready", 100))
        except Exception as error:  # The hub, the disk and the converter each have errors of their own.
            cause = f"{self.title} could not be {verb}: {_first_line(error.__cause__ or error)}"
            self.record(Status("failed", cause=cause))
            raise EncodersUnavailableError(cause) from error

    def _convert(self, checkpoint: Checkpoint, source: Path) -> None:
        # The folder appears in one step, so nobody ever loads half a model.
        unfinished = self._path("converting")
        shutil.rmtree(unfinished, ignore_errors=True)
        if source.name == checkpoint.folder.name:
            shutil.copytree(source, unfinished)
        else:
            pkgutil.resolve_name(self.converter)(source, unfinished)
        unfinished.rename(checkpoint.folder)

    def _path(self, name: str) -> Path:
        return cache_folder() / f"{self.key}{name}"

    def _lock(self) -> FileLock:
        return FileLock(self._path("download.lock"))

    def _is_locked(self) -> bool:
        try:
            with self._lock().acquire(timeout=0):
                return False
        except Timeout:
            return True


ENCODERS = Bundle("", "The local models", CHECKPOINTS, "core.search.conversion:convert")
download, install = ENCODERS.download, ENCODERS.install


def available() -> bool:
    return bool(settings.ENCODERS) and not ENCODERS.missing


def status() -> Status:
    return ENCODERS.status() if settings.ENCODERS else Status("off")


def _find(checkpoint: Checkpoint, folder: Path) -> Path:
    if (folder / checkpoint.folder.name / "model.bin").is_file():
        return folder / checkpoint.folder.name
    source = folder / checkpoint.name
    if lacking := [name for name in checkpoint.files if not (source / name).is_file()]:
        raise FileNotFoundError(f"{source} lacks {', '.join(lacking)} from {checkpoint.repository}.")
    return source


def _fetch(checkpoint: Checkpoint, downloads: Path, meter: "_Meter") -> Path:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class SilentBar(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)
            meter.add(initial)

        def update(self, n: float | None = 1) -> None:
            meter.add(int(n or 0))

    target = downloads / checkpoint.name
    for name in checkpoint.files:
        hf_hub_download(
            checkpoint.repository, name, revision=checkpoint.revision, local_dir=target, tqdm_class=SilentBar
        )
    return target


class _Meter:
    """Turns bytes received into percentages for the status file and the caller."""

    def __init__(self, bundle: Bundle, progress: Progress | None) -> None:
        self.bundle, self.progress = bundle, progress or (lambda percent: None)
        self.expected = sum(checkpoint.megabytes for checkpoint in bundle.missing) * 1_000_000
        self.received = self.percent = 0

    def add(self, count: int) -> None:
        self.received += count
        percent = min(99, 100 * self.received // self.expected)
        if percent > self.percent:
            self.percent = percent
            self.bundle.record(Status("downloading", percent))
            self.progress(percent)

    def finish(self) -> None:
        if self.expected:
            self.progress(100)


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:300] or type(error).__name__
