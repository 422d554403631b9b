"""What the look of words says, in each format of prose."""

import io
import struct

import docx
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.readers import read
from core.readers.inline import parted, struck
from tests.core.readers.files import mail, ole, open_document, parted_texts, run, saved, texts, unzipped, word, zipped

MATH = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
LINK = "https://vans.example.org/book"
HTML = f'Fee <s>4</s>7% of 10<sup>3</sup>, <font face="Symbol">³</font> 2, <a href="{LINK}">here</a>'
OPEN_STYLES = (
    '<style name="gone"><text-properties text-line-through-type="single"/></style>'
    '<style name="up"><text-properties text-position="super 58%"/></style>'
    '<style name="sign"><text-properties font-name="Symbol"/></style>'
    '<style name="skipped"><drawing-page-properties visibility="hidden"/></style>'
)
OPEN_TEXT = (
    '<p>Fee <span style-name="gone">4</span>7% of 10<span style-name="up">3</span>, '
    f'<span style-name="sign">³</span> 2, <a href="{LINK}">here</a></p>'
)
RICH_TEXT = (
    r"{\rtf1{\fonttbl{\f0 Arial;}{\f1 Symbol;}}Fee {\strike 4}7% of 10{\super 3}, {\f1 \'b3} 2, "
    r'{\field{\*\fldinst HYPERLINK "' + LINK + r'"}{\fldrslt here}}\par}'
)


def docx_with_looks():
    raised, sign = '<w:vertAlign w:val="superscript"/>', '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>'
    link = f'<w:fldSimple w:instr="HYPERLINK &quot;{LINK}&quot;">{run("here")}</w:fldSimple>'
    runs = [run("Fee "), run("4", "<w:strike/>"), run("7% of 10"), run("3", raised), run(", "), sign, run(" 2, "), link]
    return word(f"<w:p>{''.join(runs)}</w:p>")


def pptx_with_looks(shown="1"):
    deck, out = pptx.Presentation(), io.BytesIO()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.element.set("show", shown)
    paragraph = slide.shapes.add_textbox(0, 0, 1, 1).text_frame.paragraphs[0]
    runs = {text: paragraph.add_run() for text in ["Fee ", "4", "7% of 10", "3", ", ", "³", " 2, ", "here"]}
    for text, each in runs.items():
        each.text = text
    runs["4"].font._element.set("strike", "sngStrike")
    runs["3"].font._element.set("baseline", "30000")
    runs["³"].font.name, runs["here"].hyperlink.address = "Symbol", LINK
    deck.save(out)
    return out.getvalue()


def mail_with_looks():
    message = mail("Fee 47% of 103, ³ 2, here")
    message.add_alternative(f"<p>{HTML}</p>", subtype="html")
    return message.as_bytes()


FILES = {
    "a.docx": docx_with_looks(),
    "a.pptx": pptx_with_looks(),
    "a.odt": open_document("text", OPEN_TEXT, OPEN_STYLES),
    "a.odp": open_document("presentation", f"<page>{OPEN_TEXT}</page>", OPEN_STYLES),
    "a.rtf": RICH_TEXT,
    "a.html": HTML,
    "a.md": f"Fee ~~4~~7% of 10<sup>3</sup>, ≥ 2, [here]({LINK})",
    "a.eml": mail_with_looks(),
}


@pytest.mark.parametrize("name", FILES)
def test_crossings_powers_symbols_and_links_read_alike(name):
    standing, deleted = parted_texts(name, FILES[name])
    assert (standing.split("\n")[-1], deleted) == (f"Fee 7% of 10³, ≥ 2, here ({LINK})", "4")


def test_a_hidden_slide_is_set_apart():
    hidden = open_document("presentation", '<page style-name="skipped"><p>Fee</p></page>', OPEN_STYLES)
    for name, data in {"a.pptx": pptx_with_looks(shown="0"), "a.odp": hidden}.items():
        standing, deleted = parted_texts(name, data)
        assert (standing, deleted[:3]) == ("", "Fee")


def form_field(data):
    start = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
    return start + '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


FORMS = {
    "a.docx": word(
        "<w:p>"
        + form_field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>') + run("Keys ")
        + form_field("<w:checkBox><w:checked/></w:checkBox>") + run("Van ")
        + form_field('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Red"/><w:listEntry w:val="Blue"/></w:ddList>')
        + "</w:p>"
    ),
    "a.html": '<input type="checkbox">Keys <input type="checkbox" checked>Van '
    "<select><option>Red<option selected>Blue</select>",
    "a.rtf": r"{\rtf1 {\field{\*\fldinst FORMCHECKBOX}{\fldrslt}}Keys "
    r"{\field{\*\fldinst FORMCHECKBOX{\*\formfield\fftype1\ffres1}}{\fldrslt}}Van "
    r"{\field{\*\fldinst FORMDROPDOWN{\*\formfield\fftype2\ffres1{\*\ffl Red}{\*\ffl Blue}}}{\fldrslt}}\par}",
}  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_a_form_gives_its_ticks_and_choices(name):
    assert texts(name, FORMS[name]) == ["☐ Keys ☒ Van Blue"]


def test_a_fraction_keeps_its_parts_apart():
    parts = "<m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>8</m:t></m:r></m:den>"
    assert texts("a.docx", word(f"<w:p><m:oMath {MATH}><m:f>{parts}</m:f></m:oMath></w:p>")) == ["(a+1)/8"]
    assert texts("a.html", "<math><mn>2</mn><mfrac><mn>1</mn><mn>3</mn></mfrac></math>") == ["2 (1/3)"]


def docx_with_lists():
    item = '<w:p><w:pPr><w:numPr><w:numId w:val="{}"/></w:numPr></w:pPr>{}</w:p>'.format
    numbering = (
        '<n><abstractNum abstractNumId="0"><lvl><lvlText val="%1."/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num>'
        '<num numId="2"><abstractNumId val="0"/><lvlOverride><startOverride val="5"/></lvlOverride></num></n>'
    )
    body = item(1, run("Lock")) + item(1, run("Sign")) + item(2, run("Post"))
    return zipped(unzipped(word(body)) | {"word/numbering.xml": numbering})


def doc_with_lists():
    """Its third paragraph also starts with a crossed-out word."""
    text, header = b"Lock\rSign\rFaxPost\r", bytearray(1024)
    pieces = struct.pack("<BIII2xI2x", 2, 16, 0, len(text), 0x40000000 | 2 * 2048)
    characters = struct.pack("<3IBB", 2048, 2058, 2061, 0, 50).ljust(100, b"\0") + b"\x03\x37\x08\x01"
    paragraphs = struct.pack("<4IB12xB12xB12x", 2048, 2053, 2058, 2066, 50, 50, 54).ljust(100, b"\0")
    paragraphs += b"".join(struct.pack("<BB2xHH", 0, 3, 0x460B, number) for number in (1, 2))
    tables = {
        0x01A2: pieces,
        0x00FA: struct.pack("<3I", 0, 0, 2),
        0x0102: struct.pack("<3I", 0, 0, 3),
        0x02E2: struct.pack("<HI22xBxi24xH", 1, 9, 1, 1, 2) + "\0.".encode("utf-16-le"),
        0x02EA: struct.pack("<II8xB3xI8xB3x8xiB3x", 2, 9, 0, 9, 1, 5, 0x10),
    }
    struct.pack_into("<H", header, 2, 0xC1)
    table = b""
    for place, stored in tables.items():
        struct.pack_into("<II", header, place, len(table), len(stored))
        table += stored
    pages = characters.ljust(511, b"\0") + b"\x02" + paragraphs.ljust(511, b"\0") + b"\x03"
    return ole({"WordDocument": bytes(header) + pages + text, "0Table": table})


LISTS = {
    "a.docx": docx_with_lists(),
    "a.doc": doc_with_lists(),
    "a.html": '<ol><li>Lock<li>Sign</ol><ol start="5"><li>Post</ol>',
    "a.md": "1. Lock\n1. Sign\n\n<!-- -->\n\n5. Post",
    "a.odt": open_document(
        "text",
        '<list style-name="L"><list-item><p>Lock</p></list-item><list-item><p>Sign</p></list-item>'
        '<list-item start-value="5"><p>Post</p></list-item></list>',
        '<list-style name="L"><level num-format="1" num-suffix="."/></list-style>',
    ),
}


@pytest.mark.parametrize("name", LISTS)
def test_a_restarted_list_has_the_numbers_that_are_shown(name):
    assert parted_texts(name, LISTS[name])[0] == "1. Lock\n2. Sign\n5. Post"


def two_tables(second):
    document = docx.Document()
    for rows in ([["Van", "Driver", "Seats"], ["Van 1", "Kim", "3"], ["Van 2", "Lee", "2"]], second):
        table = document.add_table(0, 3)
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
        document.add_page_break()
    return texts("a.docx", saved(document))[-1]


def test_a_table_keeps_its_headings_after_a_break_unless_it_has_new_ones():
    assert two_tables([["Van 3", "Mo", "9"]]) == "Van: Van 3 | Driver: Mo | Seats: 9"
    assert two_tables([["Depot", "Head", "Bays"], ["York", "Mo", "9"]]) == "Depot: York | Head: Mo | Bays: 9"


def test_a_crossed_out_password_is_masked_too():
    reading = read("a.html", b"<p>Password: <s>Xk29!old77</s> Zq81!new42</p>")
    assert [block.text for block in reading.blocks] == ["Password: [masked password]", "[masked password]"]


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.text("ab1 ", max_size=5), st.booleans())))
def test_every_character_either_stands_or_is_set_apart(runs):
    found = parted("".join(struck(text) if is_struck else text for text, is_struck in runs))
    wanted = ("".join(text for text, is_struck in runs if is_struck == gone) for gone in (False, True))
    assert [text.replace(" ", "") for text in found] == [text.replace(" ", "") for text in wanted]
