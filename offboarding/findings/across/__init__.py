"""What only shows when files are laid side by side."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from core.language.quotes import Quote
from offboarding.findings.across.conflicts import conflicts
from offboarding.findings.across.duties import rival_assignments
from offboarding.findings.across.explained import Explanations
from offboarding.findings.across.flows import absent_files, flows_between
from offboarding.findings.across.holes import accounts, run_order
from offboarding.findings.across.roles import CURRENT, OLDER, REFERENCE, Role, roles_of, which_is_live
from offboarding.findings.types import FileAudit, Finding, Flow


class Comparison(BaseModel):
    findings: list[Finding]
    flows: list[Flow]
    roles: dict[str, Role]
    explained: dict[str, Quote]  # By the finding's fingerprint.

    @property
    def superseded(self) -> dict[str, str]:
        """Each older version's path, and its successor's where that is known."""
        return {path: role.newer for path, role in self.roles.items() if role.name == OLDER}

    def is_current(self, path: str) -> bool:
        return self.roles[path].name == CURRENT


def compare_files(
    audits: list[FileAudit], present: Iterable[str] = (), chosen: Mapping[str, str] | None = None
) -> Comparison:
    """`present` names files that were handed over but not audited, and `chosen` the roles that people gave."""
    roles = roles_of(audits, sorted({*present, *(audit.name for audit in audits)}), chosen or {})
    current = [audit for audit in audits if roles[audit.name].name == CURRENT]
    # A reference can explain current work, or disagree with it. Any other file only counts as present.
    consulted = [audit for audit in audits if roles[audit.name].name in (CURRENT, REFERENCE)]
    silent = roles.keys() - {audit.name for audit in current}
    folder = [*(FileAudit(name=name, kind="") for name in sorted(silent)), *current]
    disputes = [each for each in conflicts(consulted) if any(side.file not in silent for side in each.evidence[:2])]
    holes = [*absent_files(folder), *accounts(current), *run_order(current), *which_is_live(audits, roles)]
    across = [*disputes, *rival_assignments(current), *holes]
    asked = [*across, *(finding for audit in current for finding in audit.findings if finding.question)]
    explanations = Explanations(consulted)
    return Comparison(
        findings=across,
        flows=flows_between(folder),
        roles=roles,
        explained={f.fingerprint: quote for f in asked if (quote := f.explained_by or explanations.of(f))},
    )
