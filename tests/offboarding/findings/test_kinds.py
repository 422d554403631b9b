import tomllib

from offboarding.findings import kinds
from offboarding.findings.prose.gaps import GAPS
from offboarding.findings.prose.meaning import EXAMPLES


def test_a_kind_that_a_model_made_up_gets_no_special_treatment():
    assert kinds.of("folklore") == kinds.Kind("folklore")


def test_every_gap_in_prose_is_inferred_and_has_examples():
    assert all(kinds.of(gap.kind).is_inferred for gap in GAPS)
    assert {gap.kind for gap in GAPS} == tomllib.loads(EXAMPLES.read_text()).keys() - {"ordinary"}
