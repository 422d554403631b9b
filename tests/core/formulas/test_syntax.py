import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.formulas import Range, Reference, parse, relative_form, shift
from core.formulas.references import parse_reference, rectangles
from core.formulas.syntax import Call, ErrorValue, Literal, Name, Number, Operation, walk
from core.readers.locators import column_letters

quick = settings(derandomize=True, max_examples=150, deadline=None)
marks = st.sampled_from(["", "$"])
addresses = st.builds("{}{}{}{}".format, marks, st.integers(30, 900).map(column_letters), marks, st.integers(30, 9000))
leaves = addresses | st.sampled_from(["1.08", "5%", '"A1"', "'Q1 B2'!AZ70", "BB:BD", "70:72", "LOG10(3)", "Rate_A1"])
formulas = st.recursive(
    leaves,
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/&="), inner)
        | st.builds("SUM({},{})".format, inner, inner)
    ),
).map("={}".format)


def test_multiplication_binds_tighter_than_addition():
    product = Operation(("*",), (Number(2, "2"), Number(-0.03, "-3%")))
    assert parse("=1+2*-3%") == Operation(("+",), (Number(1, "1"), product))


def test_a_call_keeps_its_empty_arguments_and_loses_its_version_prefix():
    assert parse('=_xlfn.ifs(,"say ""no""",#N/A)') == Call(
        "IFS", (Literal(None), Literal('say "no"'), ErrorValue("#N/A"))
    )


@pytest.mark.parametrize(
    ("text", "book", "locator"),
    [
        ("'Bob''s plan'!$B$2:C9", "", "'Bob''s plan'!B2:C9"),
        ("Data!C:C", "", "Data!C:C"),
        ("Data!3:5", "", "Data!3:5"),
        ("'[Old rates.xlsx]Tier 1'!D9", "Old rates.xlsx", "'Tier 1'!D9"),
    ],
)
def test_references_are_read_in_every_spelling(text, book, locator):
    reference = parse_reference(text)
    assert (reference.book, reference.at(reference.sheet).locator) == (book, locator)


@pytest.mark.parametrize("text", ["Rate", "VAT", "ZZZ1", "Sales[Price]", "Sales[[#This Row],[Net price]]"])
def test_names_are_not_mistaken_for_cells(text):
    assert parse(f"={text}") == Name(text)


@pytest.mark.parametrize("formula", ["=", "=SUM(A1", "=A1+", "=A1)", '="open', "=" + "(" * 500 + "1" + ")" * 500])
def test_a_broken_formula_parses_to_nothing(formula):
    assert parse(formula) is None


def test_a_very_long_sum_is_parsed():
    tree = parse("=" + "+".join(f"A{row}" for row in range(1, 1500)))
    assert sum(isinstance(node, Reference) for node, _ in walk(tree)) == 1499


def test_shifting_moves_only_what_is_not_fixed_or_quoted():
    assert shift("=A1*$B$1+'A1'!$C2&\"D4\"+LOG10(E:E)", 2, 1) == "=B3*$B$1+'A1'!$C4&\"D4\"+LOG10(F:F)"
    assert shift("=A1", -1, 0) == "=#REF!"


@quick
@given(formulas, st.integers(-20, 20), st.integers(-20, 20))
def test_a_copy_has_the_same_relative_form_and_still_parses(formula, down, across):
    copy = shift(formula, down, across)
    assert relative_form(copy, 50 + down, 50 + across) == relative_form(formula, 50, 50)
    assert shift(copy, -down, -across) == formula
    assert parse(copy) is not None


@quick
@given(st.text("=A1:$!'\"[]#(){},;+-%@. eSUM", max_size=25))
def test_any_text_is_parsed_or_declined_without_an_exception(text):
    tree = parse(text)
    assert tree is None or next(walk(tree))[0] is tree


@quick
@given(st.sets(st.tuples(st.integers(1, 6), st.integers(1, 6))))
def test_rectangles_cover_exactly_their_cells_once(positions):
    areas = rectangles("S", positions)
    assert sorted(position for area in areas for position in area.positions()) == sorted(positions)


def test_a_block_is_one_rectangle():
    block = Range("S", 2, 3, 9, 5)
    assert rectangles("S", block.positions()) == [block]
