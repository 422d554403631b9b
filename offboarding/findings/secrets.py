"""A secret written into a file becomes a question about handing over the access."""

from core.language.composing import file_name, place
from core.language.quotes import Quote
from core.readers.types import Reading
from offboarding.findings import kinds
from offboarding.findings.types import Finding


def audit_secrets(reading: Reading) -> list[Finding]:
    secrets = [secret for secret in reading.secrets if secret.quote]
    if not secrets:
        return []
    evidence = [Quote(file=reading.name, locator=secret.locator, quote=secret.quote) for secret in secrets]
    where = place(evidence[0])
    what = "password in a connection string" if secrets[0].kind == "connection string" else secrets[0].kind
    return [
        Finding(
            kind=kinds.SECRET,
            key=reading.name,
            summary=f"{where} holds a {what}, which is masked here and should be changed.",
            subject=f"The {secrets[0].kind} in {file_name(reading.name)}",
            evidence=evidence[:5],
            question=f"{where} holds a {what}. How does your successor get credentials of their own?",
            other_wordings=[
                f"There is a {what} written into {where}. Who can issue new credentials? Please don't type it here.",
                f"Whose account does the {what} in {where} belong to? Leave the credentials themselves out.",
            ],
            need="access",
            stake=0.76,
        )
    ]
