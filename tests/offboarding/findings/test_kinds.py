from offboarding.findings import kinds
from offboarding.findings.prose.gaps import GAP_KINDS, GAPS
from tests.fitting.classifiers import examples_of


def test_a_kind_that_a_model_made_up_gets_no_special_treatment():
    assert kinds.of("folklore") == kinds.Kind("folklore")


def test_every_gap_in_prose_is_inferred_and_has_examples():
    assert all(kinds.of(gap.kind).is_inferred for gap in GAPS)
    assert {gap.kind for gap in GAPS} == {kind for _, kind in examples_of(GAP_KINDS)} - {"ordinary"}
