import re
from dataclasses import dataclass
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pydantic import BaseModel, create_model

from core.llm import Cause, Cited, Item, Material, ModelError, Prompt, checked, fits, in_parts
from core.llm.plain_text import plain_text
from core.llm.shapes import parse, text_so_far


class Note(BaseModel):
    text: str
    priority: Literal["P0", "P1"] | None = None
    evidence: list[Cited] = []


@dataclass
class Line:
    pk: int
    text: str
    locator: str = "line 1"
    file: str = "notes.txt"
    heading: str = ""


def prompt(reply=Note, **more):
    return Prompt(step="note", instructions="Take a note.", task="Do it.", reply=reply, **more)


def built_from(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


@given(built_from("<", ">", "/", " ", "\n", '"', "material", "ITEM", "task", "</item>"))
def test_no_text_title_or_label_can_close_or_open_a_delimiter(text):
    rendered = Material(text, [Item(text, text, {"source": text})]).render()
    tags = re.findall(r"<\s*/?\s*(?:material|item|task)\b", rendered, re.IGNORECASE)
    assert tags == ["<material", "<item", "</item", "</material"]


def test_a_quote_of_escaped_text_still_holds():
    line = Line(1, "Send <item>7</item> if A1<B1")
    shown = Item.of_passage(line).render().split("\n")[1]
    reply = parse(Note(text="", evidence=[Cited(passage="p1", quote=shown)]).model_dump_json(), Note)
    assert "A1<B1" in shown
    assert checked(reply.evidence, [line]) == [(line, line.text)]


def test_only_true_citations_hold_and_they_keep_the_passages_own_spelling():
    line = Line(7, "The buyer’s limit is\n£500.")
    citations = [("p7", "the buyer's limit is £500"), ("p7", "limit is £600"), ("p8", "limit"), ("p7", ".")]
    found = checked([Cited(passage=name, quote=quote) for name, quote in citations], [line])
    assert found == [(line, "The buyer’s limit is £500")]


@given(st.lists(st.text("ab 1.\n", max_size=900), max_size=8), st.integers(150, 600))
def test_splitting_loses_nothing_and_keeps_to_the_size(texts, size):
    parts = Material("File", [Item(text, f"p{n}") for n, text in enumerate(texts)]).split(size)
    pieces = [item for part in parts for item in part.items]
    assert ["".join(item.text for item in pieces if item.id == f"p{n}") for n in range(len(texts))] == texts
    assert all(part.tokens <= size for part in parts)


def test_a_long_prompt_goes_in_parts_that_each_carry_the_short_material(settings):
    settings.CONTEXT_TOKENS = 2000
    rows = Material.of_passages("Rows", [Line(n, f"Row {n} costs {n * 7} pounds") for n in range(300)])
    parts = in_parts(prompt(shared=[rows], own=[Material.of_text("Report", "It prices things.")]))
    assert len(parts) > 1
    assert all(fits(part) and "It prices things." in part.own_text for part in parts)
    assert [item for part in parts for item in part.shared[0].items] == rows.items
    assert f"part 2 of {len(parts)}" in parts[1].shared_text


def test_every_part_of_one_long_material_meets_every_part_of_another(settings):
    settings.CONTEXT_TOKENS = 2400
    left, right = (Material.of_texts(side, {f"{side}{n}": "word " * 100 for n in range(20)}) for side in "ab")
    parts = in_parts(prompt(shared=[left], own=[right]))
    assert all(map(fits, parts))
    assert len({(a.id, b.id) for part in parts for a in part.shared[0].items for b in part.own[0].items}) == 400


def test_a_context_too_small_for_the_instructions_is_an_error(settings):
    settings.CONTEXT_TOKENS = 300
    with pytest.raises(ModelError) as raised:
        in_parts(prompt(own=[Material.of_text("File", "word " * 500)]))
    assert raised.value.cause is Cause.TOO_LONG


class Tree(BaseModel):
    children: list["Tree"]


@pytest.mark.parametrize(
    ("shape", "complaint"),
    [
        (Tree, "recursive"),
        (create_model("Scores", scores=dict[str, int]), "dict field"),
        (create_model("Vague", **{f"field{n}": str | None for n in range(17)}), "unions"),
    ],
)
def test_a_shape_that_a_service_would_mangle_is_refused_when_the_prompt_is_made(shape, complaint):
    with pytest.raises(TypeError, match=complaint):
        prompt(shape)


def test_a_fenced_reply_with_a_choice_in_the_wrong_case_is_read():
    reply = '<think>Hm.</think>\n```json\n{"text": "Hi\\u0000\\ud800", "priority": "p0"}\n```'
    assert parse(reply, Note) == Note(text="Hi", priority="P0")


@given(built_from("!", "[", "]", "(", ")", "a", "https://example.com", "<", ">", "<img src=x>", ": ", "\n\n", "]("))
def test_nothing_that_a_model_writes_renders_as_a_link_or_an_image(text):
    assert not re.search(r"<a href|<img src", MarkdownIt("commonmark").render(plain_text(text)))


def test_the_words_of_a_link_and_ordinary_signs_are_kept():
    assert plain_text("See [the rates](https://example.com/a_(b)) if x<a and y>2.") == "See the rates if x<a and y>2."


@pytest.mark.parametrize(
    ("partial", "text"), [('{"te', ""), ('{"text": "Why \\"1.0', 'Why "1.0'), ('{"text": "a\\u00', "a"), ("Sure!", "")]
)
def test_a_field_is_read_from_a_reply_that_is_still_arriving(partial, text):
    assert text_so_far(partial, "text") == text
