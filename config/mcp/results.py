"""What a look-up showed, as data in which every passage is a citation."""

from typing import Any

from config.api.shapes import citations
from core.access import Member
from core.evidence import cite
from core.evidence.sight import Sight
from core.llm import Item, passage_id
from core.models import Passage
from qa.ask.answering.prompted.tools.shown import Shown


def result_of(member: Member, shown: Shown) -> dict[str, Any]:
    sight, passages = Sight(member), {passage_id(each): each for each in shown.passages}
    sections = [
        {"title": material.title, "items": [_item(sight, item, passages.get(item.id)) for item in material.items]}
        for material in shown.materials
    ]
    if not shown.calculation:
        return {"sections": sections}
    cited = citations(sight, shown.calculation.evidence)
    return {"sections": sections, "worked_out_from": [each.model_dump(mode="json") for each in cited]}


def _item(sight: Sight, item: Item, passage: Passage | None) -> dict[str, Any]:
    about = {name: each if isinstance(each, int) else str(each) for name, each in item.about.items() if each != ""}
    evidence = passage and cite(passage, item.text)
    if not (cited := citations(sight, [evidence] if evidence else [])):
        return about | {"text": item.text}
    rest = {name: value for name, value in about.items() if name not in ("source", "at")}
    # The quote keeps its line breaks, which code and lists need.
    return {"id": item.id, **cited[0].model_dump(mode="json"), "quote": item.text, **rest}
