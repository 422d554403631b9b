"""Show me: the leaver records a duty, and its steps join the runbook with their screenshots."""
