"""Whether a block of code is something to type at a prompt, as against a piece of a program or its output."""

import re

LINE = re.compile(
    r"(?:[$>] )?(?:[A-Z_]+=\S+ )*"
    r"(?:[a-z][\w.-]*|Rscript|[A-Z][a-z]+-[A-Z]\w+|(?:[.~]{0,2}/|\.{1,2}\\)\S+)(?: (?![=<+:(])\S.*)?"
)
OPENS_A_PROGRAM = re.compile(r"(?:import|from|def|class|with|return|print|function|library)\b")
MOST_LINES = 12


def is_a_command(block: str) -> bool:
    lines = [line.strip() for line in block.replace("\\\n", " ").splitlines()]
    lines = [line for line in lines if line and not line.startswith("#")]
    is_one_word = len(lines) == 1 and " " not in lines[0] and "/" not in lines[0] and "-" not in lines[0]
    fits = all(LINE.fullmatch(line) and not OPENS_A_PROGRAM.match(line) for line in lines)
    return 0 < len(lines) <= MOST_LINES and fits and not is_one_word
