"""From files that have been read to a backlog of questions: deep dives, cross-file analysis and reconciling."""
