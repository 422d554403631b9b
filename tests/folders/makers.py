"""Small files in the formats that offices use, and the rows of a folder's truth."""

import io
import json
from email.message import EmailMessage
from textwrap import dedent

import docx
import xlsxwriter
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate


def text(body):
    return dedent(body).lstrip("\n").encode()


def word(*paragraphs):
    """A paragraph that starts with "# " is a heading, and a list of rows is a table."""
    document, out = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        if isinstance(paragraph, list):
            table = document.add_table(0, len(paragraph[0]))
            for row in paragraph:
                for cell, value in zip(table.add_row().cells, row, strict=True):
                    cell.text = value
        elif paragraph.startswith("# "):
            document.add_heading(paragraph[2:], 1)
        else:
            document.add_paragraph(paragraph)
    document.save(out)
    return out.getvalue()


def pdf(*paragraphs):
    styles, out = getSampleStyleSheet(), io.BytesIO()
    story = [Paragraph(p.removeprefix("# "), styles["Heading2" if p[0] == "#" else "BodyText"]) for p in paragraphs]
    SimpleDocTemplate(out).build(story)
    return out.getvalue()


def mail(sender, to, date, subject, body):
    message = EmailMessage()
    message["From"], message["To"], message["Date"], message["Subject"] = sender, to, date, subject
    message.set_content(dedent(body).lstrip("\n"))
    return bytes(message)


def workbook(sheets, hidden=(), comments=()):
    """A cell is a value, or a formula with its stored value as a pair."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    if isinstance(cell, tuple):
                        sheet.write_formula(r, c, cell[0], None, cell[1])
                    elif cell is not None:
                        sheet.write(r, c, cell)
            if name in hidden:
                sheet.hide()
        for name, cell, comment in comments:
            book.get_worksheet_by_name(name).write_comment(cell, comment)
    return out.getvalue()


def notebook(*cells):
    """A cell that starts with "## " is Markdown."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    markdown = {"cell_type": "markdown", "metadata": {}}
    made = [{**(markdown if cell.startswith("## ") else blank), "source": cell} for cell in cells]
    metadata = {"kernelspec": {"language": "python", "name": "python3"}}
    return json.dumps({"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}).encode()


def gap(what, match, leaver_says):
    return {**decoy(what, match), "leaver_says": leaver_says}


def decoy(what, match):
    return {"id": "-".join(what.lower().split()[:4]), "what": what, "match": [match]}


def asks(*pairs):
    return [{"question": question, "answer": answer} for question, answer in pairs]
