"""The modules that declare jobs. A worker finds a stored job's name in one of them."""

MODULES = [
    "core.documents.intake",
    "core.documents.erasure",
    "core.documents.second_look",
    "core.notifications",
    "core.search.indexing",
    "core.workspaces.services",
    "qa.ask.services",
    "offboarding.analysis.jobs",
    "offboarding.analysis.mapping",
    "offboarding.interview.conductor",
    "offboarding.interview.summary",
    "offboarding.showing.recording",
    "offboarding.showing.releasing",
    "offboarding.package.revisions",
    "offboarding.review.upgrade",
    "offboarding.dry_run.running",
    "debate.running",
]
