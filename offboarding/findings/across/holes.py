"""What the files rely on and never say: whose accounts these are, and in what order things run."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.language.composing import counted, file_name, listed
from core.language.quotes import Quote
from offboarding.findings import kinds
from offboarding.findings.types import FileAudit, Finding

SCRIPTS_IN_A_SERIES = 4


def accounts(audits: list[FileAudit]) -> Iterator[Finding]:
    """One question for each bucket, and one for all the keys."""
    used: dict[str, list[Quote]] = defaultdict(list)
    for name, quote in (each for audit in audits for each in audit.accounts.items()):
        used[name].append(quote)
    keys = [name for name in used if "://" not in name]
    for names in filter(None, [*([name] for name in used if name not in keys), keys]):
        quotes = [quote for name in names for quote in used[name]]
        files = list(dict.fromkeys(file_name(quote.file) for quote in quotes))
        users = f"{files[0]} needs" if len(files) == 1 else f"{counted(len(files), 'file')} need"
        if names is keys:
            needed, asked = listed(names), "Whose account is behind that, and how does your successor get their own?"
        else:
            needed, asked = f"the bucket {names[0]}", "Who owns it, and how does your successor get access?"
        yield Finding(
            kind=kinds.ACCOUNT,
            key="keys" if names is keys else names[0],
            summary=f"{users} {needed}.",
            subject=f"Access to {needed}",
            value=names[0],
            evidence=quotes[:5],
            question=f"{users} {needed}. {asked}",
            need="access",
            stake=0.7 + 0.05 * min(len(files) - 1, 3),
        )


def run_order(audits: list[FileAudit]) -> Iterator[Finding]:
    """Of the folder with most scripts, unless some program runs most of them in turn."""
    called = {each.name for audit in audits if audit.kind == "code" for each in audit.mentions if each.role == "reads"}
    folders: dict[str, list[FileAudit]] = defaultdict(list)
    for audit in (audit for audit in audits if audit.is_run and audit.mentions and file_name(audit.name) not in called):
        folders[str(PurePosixPath(audit.name).parent)].append(audit)
    folder, scripts = max(folders.items(), key=lambda each: len(each[1]), default=("", []))
    if len(scripts) >= SCRIPTS_IN_A_SERIES:
        names, where = listed([file_name(script.name) for script in scripts], 3), f" in {folder}/" * (folder != ".")
        yield Finding(
            kind=kinds.RUN_ORDER,
            key=folder,
            summary=f"Nothing runs the scripts{where} in turn: {names}.",
            subject=f"The order of the scripts{where}",
            evidence=[script.mentions[0].quote for script in scripts[:5]],
            question=f"What is the right order for the scripts{where} ({names}), and which are run only once?",
            need="steps",
            stake=0.65,
        )
