"""Each kind of finding, and how the later steps treat it. The names are stored, and are part of every fingerprint."""

from dataclasses import dataclass
from typing import Literal

_DECLARED: dict[str, "Kind"] = {}


@dataclass(frozen=True)
class Kind:
    name: str
    is_inferred: bool = False  # It rests on reading between the lines, and is not there for anyone to see.
    is_fragile: bool = False  # It may go wrong, even where all that is asked for is a reason.
    is_partly_written: bool = False  # The files give a successor somewhere to start.
    is_known_by_value: bool = False  # A sentence elsewhere that accounts for its value explains it.
    covers: tuple[str, ...] = ()  # On one line, an answer to this also answers a question of these kinds.
    told_under: Literal["dependencies", "rhythm", ""] = ""  # Its section of the narrative, if not the risks.
    hazard: tuple[str, float] | None = None  # What stays dangerous even when the reason is known, and how much.
    # Where these three are empty, the question's need decides.
    filed_as: Literal["override", "slip", "agreement", ""] = ""
    why_kept: str = ""
    not_known: str = ""

    def declared(self) -> str:
        _DECLARED[self.name] = self
        return self.name


def of(name: str) -> Kind:
    """Models bring kinds of their own, which get no special treatment."""
    return _DECLARED.get(name) or Kind(name)


# In prose.
BLANK_SECTION = Kind("blank_section", is_partly_written=True).declared()
UNDESCRIBED_STEP = Kind("undescribed_step", is_inferred=True).declared()
WORKAROUND = Kind("workaround", is_inferred=True).declared()
COMING_CHANGE = Kind(
    "coming_change",
    is_inferred=True,
    told_under="rhythm",
    hazard=("Something changes on a set date, whether or not anybody is ready.", 0.6),
).declared()
KEPT_ELSEWHERE = Kind(
    "kept_elsewhere",
    is_inferred=True,
    told_under="dependencies",
    hazard=("It is not among the files, and may be lost when its owner leaves.", 0.75),
).declared()
SINGLE_PERSON = Kind(
    "single_person",
    is_inferred=True,
    told_under="dependencies",
    hazard=("The work stops when one person is away.", 0.8),
).declared()
VERBAL_AGREEMENT = Kind(
    "verbal_agreement",
    is_inferred=True,
    told_under="dependencies",
    filed_as="agreement",
    hazard=("Nothing on paper holds either side to it.", 0.75),
    why_kept="Its terms are written in none of the files.",
    not_known="The terms are not recorded.",
).declared()

# Nothing raises these now, but stored questions have them.
Kind("unexplained_rule", is_inferred=True).declared()
Kind("unwritten_criteria", is_inferred=True).declared()

# In workbooks.
CELL_COMMENT = Kind("cell_comment").declared()
COLOUR_CODE = Kind("colour_code").declared()
DATA_CONNECTION = Kind("data_connection").declared()
ERROR_VALUE = Kind("error_value").declared()
HIDDEN_COLUMNS = Kind("hidden_columns").declared()
HIDDEN_ROWS = Kind("hidden_rows").declared()
MACRO = Kind("macro").declared()
MISSING_LINK = Kind("missing_link").declared()
CIRCULAR_REFERENCE = Kind("circular_reference", is_fragile=True).declared()
FORMULA_CONSTANT = Kind("formula_constant", is_known_by_value=True).declared()
FORMULA_SPECIAL_CASE = Kind("formula_special_case", is_known_by_value=True, filed_as="override").declared()
UNSOURCED_INPUT = Kind("unsourced_input", is_known_by_value=True).declared()
HIDDEN_RECORDS = Kind(
    "hidden_records", not_known="It is not known what it tracks, or whether it still matters."
).declared()
HIDDEN_SHEET = Kind(
    "hidden_sheet",
    is_known_by_value=True,
    hazard=("Results depend on figures that nobody sees, so they can go out of date unnoticed.", 0.6),
    why_kept="Results depend on figures that nobody sees.",
    not_known="It is not known what it holds, or who keeps it up to date.",
).declared()
ODD_FORMULA = Kind(
    "odd_formula",
    is_partly_written=True,
    hazard=("A formula that differs from its neighbours is easily copied on, or lost, unnoticed.", 0.7),
).declared()
SHORT_RANGE = Kind(
    "short_range",
    is_fragile=True,
    is_partly_written=True,
    filed_as="slip",
    hazard=("Rows beyond the end of the range are left out of the result, with no warning.", 0.85),
    why_kept="A result may be wrong, and only its author can say.",
    not_known="It is not known whether that is meant.",
).declared()
SLIPPED_REFERENCES = Kind(
    "slipped_references",
    is_fragile=True,
    filed_as="slip",
    hazard=("Some rows or columns show their neighbour's figures, with no warning.", 0.85),
    why_kept="A result may be wrong, and only its author can say.",
    not_known="It is not known whether that is meant.",
).declared()
SERIES_END = Kind(
    "series_end",
    why_kept="Somebody has to add each year, and no file says who.",
    not_known="It is not known who adds to it.",
).declared()
TYPED_OVER_FORMULA = Kind(
    "typed_over_formula",
    hazard=("A typed figure does not follow its inputs, and is carried along if the row is copied.", 0.7),
).declared()

# In code.
PRIVATE_HOST = Kind("private_host").declared()
UNFINISHED_WORK = Kind("unfinished_work").declared()
CODE_CONSTANT = Kind("code_constant", is_known_by_value=True, covers=(WORKAROUND, UNFINISHED_WORK)).declared()
SPECIAL_CASE = Kind("special_case", is_known_by_value=True, covers=(WORKAROUND, UNFINISHED_WORK)).declared()
SWALLOWED_ERROR = Kind(
    "swallowed_error",
    covers=(WORKAROUND, UNFINISHED_WORK),
    hazard=("A failure here makes no noise, so check the result yourself.", 0.75),
).declared()
SCHEDULE = Kind(
    "schedule", told_under="rhythm", not_known="It is not known where it runs, or who would notice if it stopped."
).declared()
ODD_SETTING = Kind("odd_setting", filed_as="override").declared()
FIXED_DATE = Kind(
    "fixed_date", is_known_by_value=True, why_kept="It will go out of date without any warning."
).declared()

# In any file, or between files.
ACCOUNT = Kind("account", told_under="dependencies", covers=("secret",)).declared()
RUN_ORDER = Kind("run_order", why_kept="Nothing runs them in turn.").declared()
WHICH_IS_LIVE = Kind(
    "which_is_live", why_kept="Their names do not tell.", not_known="It is not known which is in use."
).declared()
ABSENT_FILE = Kind(
    "absent_file",
    covers=(KEPT_ELSEWHERE,),
    told_under="dependencies",
    hazard=("It was not handed over, and may be lost when its owner’s account is closed.", 0.85),
).declared()
PERSONAL_PATH = Kind(
    "personal_path",
    covers=(WORKAROUND, UNFINISHED_WORK, ABSENT_FILE),
    told_under="dependencies",
    hazard=("It depends on one person’s computer or account, and will fail without it.", 0.85),
    not_known="It is not known what it should use instead.",
).declared()
SECRET = Kind(
    "secret",
    covers=(PRIVATE_HOST,),
    told_under="dependencies",
    hazard=("A password or key is written in a file. Have it changed, and keep it elsewhere.", 0.85),
).declared()
CONFLICT = Kind(
    "conflict",
    covers=(CODE_CONSTANT, FORMULA_CONSTANT, UNSOURCED_INPUT),
    hazard=("The files disagree, so following the wrong one is easy until it is corrected.", 0.7),
).declared()
