"""Words for a job or a body of people, as against a person's name."""

JOB = (
    "(?:manager|officer|director|lead|head|chief|administrator|analyst|accountant|engineer|owner|holder|supervisor"
    "|coordinator|controller|clerk|assistant|rep|representative|contact|adviser|advisor|technician|secretary|partner)"
)
ROLE = f"(?:{JOB}|team|department|desk|finance|payroll|operations|committee|board)"
