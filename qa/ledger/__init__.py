"""The one ledger of questions: its rules, and what people may do to it."""
