"""Searching, reading and listing."""

from django.db.models import Q
from pydantic import Field

from core.access import Member, visible_documents, visible_passages
from core.language.composing import shortened
from core.llm import Item, Material, passage_id
from core.models import Passage
from core.search.chunks import chunks_around
from core.search.retrieval import search
from qa.ask.answering.prompted.tools.shown import Arguments, Shown, file_named, passages_of, passages_shown
from qa.ask.answering.prompted.tools.tables import tables_described
from qa.ask.answering.versions import superseded_files

HITS = 16
WITH_NEIGHBOURS = 6
PASSAGES_READ = 80
CHARACTERS_READ = 16_000
FILES_LISTED = 80
OPENING = 100


class Search(Arguments):
    """Search the files and people's answers, by words and meaning."""

    query: str = Field(min_length=1, max_length=1000)
    file: str = Field("", max_length=600, description="A path, to search that file alone.")

    def doing(self, member: Member) -> str:
        return f"Searching for “{shortened(self.query, 80)}”"


def search_passages(member: Member, arguments: Search) -> Shown:
    scope = passages_of(member, file_named(member, arguments.file)) if arguments.file else None
    hits = search(member, arguments.query, limit=HITS, within=scope)
    # A reason or an exception often stands in the paragraph before or after.
    chunks = chunks_around(hits[:WITH_NEIGHBOURS], visible_passages(member))
    passages = [*(passage for chunk in chunks for passage in chunk.passages), *hits]
    found = passages_shown(member, "Search results, the likeliest first. There may be more", passages, numbered=True)
    return found + tables_described(member, hits)


class ReadFile(Arguments):
    """Read a file in order, from a section or from a passage's number. It also names the file's tables."""

    file: str = Field(max_length=600, description="Its path.")
    section: str = Field("", max_length=300, description="Words of a heading, a sheet's name or a place, to start at.")
    start: int = Field(0, ge=0, le=10**9, description="The n of the first passage wanted.")

    def doing(self, member: Member) -> str:
        return f"Reading {shortened(self.file, 80)}"


def read_file(member: Member, arguments: ReadFile) -> Shown:
    document = file_named(member, arguments.file)
    rest, title = passages_of(member, document).filter(ordinal__gte=arguments.start), document.path
    if words := arguments.section:
        named = Q(heading__icontains=words) | Q(locator__icontains=words) | Q(kind="heading", text__icontains=words)
        if first := rest.filter(named).first():
            rest = rest.filter(ordinal__gte=first.ordinal)
        else:
            title += ", which has no such section"
    passages: list[Passage] = []
    room = CHARACTERS_READ
    for passage in rest[: PASSAGES_READ + 1]:
        if room <= 0 or len(passages) == PASSAGES_READ:
            title += f" ({document.passage_count} passages in all; it goes on after the last n shown)"
            break
        passages.append(passage)
        room -= len(passage.text)
    return tables_described(member, passages) + passages_shown(member, title, passages, numbered=True)


class ListFiles(Arguments):
    """List the files, each with its opening words."""

    containing: str = Field("", max_length=600, description="Part of a path.")
    skip: int = Field(0, ge=0, le=10**9)

    def doing(self, member: Member) -> str:
        return "Listing the files"


def list_files(member: Member, arguments: ListFiles) -> Shown:
    matching = visible_documents(member).filter(path__icontains=arguments.containing)
    documents = list(matching[arguments.skip : arguments.skip + FILES_LISTED])
    firsts = visible_passages(member).filter(document__in=documents, ordinal=0).defer("embedding")
    openings, replaced = {each.document_id: each for each in firsts}, superseded_files(member, "")
    items = []
    for document in documents:
        about = {"source": document.path, "superseded_by": replaced.get(document.path, "")}
        if opening := openings.get(document.pk):
            items.append(
                Item(opening.text[:OPENING], passage_id(opening), about | {"passages": document.passage_count})
            )
        else:
            items.append(Item(document.get_stage_display(), about=about))
    title = f"{len(items)} of {matching.count()} files" + f", after the first {arguments.skip}" * bool(arguments.skip)
    return Shown([Material(title, items)], list(openings.values()))
