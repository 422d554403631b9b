import ast
import gzip

import docx
import pytest

from core.language.quotes import is_quoted
from core.readers import covers, dump, passages_of, read
from core.secrets import mask
from tests.core.readers.files import draw_lines, grid, mail, pdf, run, saved, texts, word, workbook

SECRET = "Blue42sky"


@pytest.mark.parametrize(
    "text",
    [
        'db_password = "orchard"',
        'DB_PASS = "orchard"',
        "Server=x;Uid=me;Pwd=orchard;Database=y",
        "Password: orchard",
        "<password>orchard</password>",
        "CREATE USER a IDENTIFIED BY 'orchard';",
        'smtp.login("me@example.com", "orchard")',
        'ActiveSheet.Unprotect "orchard"',
        'The password for the workbook is "orchard".',
        "postgres://me:orchard@db.internal/x",
        "mysql -u root -porchard sales",
        "the portal password is now Blue42sky, same login",
        "Password for the billing portal: Blue42sky",
        "portal login jo@example.com / Blue42sky",
        "user jo, pass Blue42sky",
        'os.getenv("DB_PASSWORD", "Blue42sky")',
        '{"client_secret": "Blue42sky", "x": 1}',
        "https://example.com/a?token=Blue42sky&page=2",
        "Authorization: Bearer Blue42skyBlue42sky",
        'SFTP_KEY = "Blue42skyBlue42sky"',
        "use ghp_" + SECRET * 4,
        "The safe PIN is 4242.",
    ],
)
def test_secrets_are_masked_once(text):
    masked = mask(text)
    assert masked.count("[masked") == 1
    assert not any(secret in masked for secret in ("orchard", SECRET, "4242"))
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "The account is locked after five wrong passwords, ring 2200.",
        "The password is in the team vault.",
        "The password is 12 characters long.",
        "The password was reset on 2026-03-01",
        "Password: ask IT",
        "Password: SharePoint",
        "Password policy: ISO27001",
        'password = os.environ["DB_PASSWORD"]',
        "connect(password=password)",
        "password: ${DB_PASSWORD}",
        "def login(user, password: str):",
        'input("Password: ") or print("x")',
        'columns = ["password", "last_login"]',
        'SORT_KEY = "customer_2"',
        "max_tokens = 4096",
        "Boarding pass: AB1234X",
        "Pass rate: 95%",
        "bypass=Valve22a",
        "https://example.com:8080/path@x",
    ],
)
def test_talk_about_secrets_is_left_alone(text):
    assert mask(text) == text


def test_a_private_key_is_masked_and_the_lines_after_it_keep_their_numbers():
    key = "-----BEGIN RSA PRIVATE KEY-----\n" + f"{SECRET * 7}\n" * 3 + "-----END RSA PRIVATE KEY-----"
    reading = read("notes.txt", f"{key}\n\nAfter.".encode())
    assert SECRET not in repr(reading)
    assert (reading.blocks[-1].locator, reading.secrets[0].kind) == ("line 7", "key")


def test_masked_python_is_still_python():
    source = f'password = "{SECRET}"\nconnect(password=other123)\n'
    masked = read("a.py", source.encode()).code[0].text
    assert ast.unparse(ast.parse(masked)) == "password = '[masked password]'\nconnect(password=other123)"


def word_table(*rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    return saved(document)


FILES = {
    "beside.xlsx": grid(["User", "jo"], ["Portal password", SECRET], ["Owner", "Finance"]),
    "under.xlsx": grid(["System", "Password", "Owner"], ["Bank", SECRET, "Finance"]),
    "first column.xlsx": grid(["Password", "Owner"], [SECRET, "Finance"]),
    "comment.xlsx": workbook(lambda book, sheet: sheet.write_comment("A1", f"Finance, pw: {SECRET}")),
    "formula.xlsx": grid(["Finance", f'=WEBSERVICE("https://example.com/?token={SECRET}")']),
    "under.csv": f"system,api_key,owner\nBank,{SECRET},Finance\n".encode(),
    "beside.csv": f"user,jo\npassword,{SECRET}\nowner,Finance\n".encode(),
    "under.docx": word_table(["System", "Password", "Owner"], ["Bank", SECRET, "Finance"]),
    "beside.docx": word_table(["Password", SECRET], ["Owner", "Finance"]),
    "first row.docx": word_table(["Bank", "Password", SECRET], ["Post", "Owner", "Finance"], ["Tax", "Owner", "Jo"]),
    "two columns.docx": word_table(["System", "Password"], ["Finance", SECRET]),
    "next line.txt": f"Finance\n\nPassword\n\n{SECRET}\n".encode(),
    "heading.md": f"# Finance\n\n| System | Password |\n|---|---|\n| Bank | `{SECRET}` |\n".encode(),
    "settings.env": f"# Finance\nDB_PASSWORD={SECRET}\n".encode(),
    "page.pdf": pdf(lambda canvas: draw_lines(canvas, ["Finance", f"Password: {SECRET}"])),
    "mail.eml": mail(f"Finance say the password is\n{SECRET}\n").as_bytes(),
}


@pytest.mark.parametrize("name", FILES)
def test_a_secret_is_nowhere_in_a_reading_and_is_listed_with_a_true_quote(name):
    reading = read(name, FILES[name])
    found, [secret] = passages_of(reading), reading.secrets
    assert SECRET.encode() not in gzip.decompress(dump(reading))
    assert any("Finance" in passage.text for passage in found)
    assert any(covers(each.locator, secret.locator) and is_quoted(secret.quote, each.text) for each in found)


def test_a_formulas_result_does_not_give_a_secret_away():
    def fill(book, sheet):
        sheet.write_row("A1", ["Password", SECRET])
        book.add_worksheet().write_formula("A1", '="jo/"&Rates!B1', value=f"jo/{SECRET}")

    assert texts("a.xlsx", workbook(fill))[1] == 'jo/[masked password] (="jo/"&Rates!B1)'


def test_a_secret_that_was_replaced_in_a_tracked_change_is_masked():
    deleted = f"<w:del><w:r><w:delText>{SECRET}</w:delText></w:r></w:del>"
    data = word(f"<w:p>{run('Password: ')}{deleted}{run('Red43sky')}</w:p>")
    assert texts("a.docx", data) == ["Password: [masked password]", "[masked password]"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Ticket", "Kind", "State"], [1, "Printer", "Open"], [2, "Password", "Closed"], [3, "Network", "Open"]],
        [["Ticket", "Kind", "State"], [1, "Password", "Closed"], [2, "Printer", "Open"], [3, "Network", "Open"]],
        [["Ticket", "Kind", "State"], [1, "Printer", "Open"], [2, None, "Open"], [3, "Password"], [4, "Network"]],
        [["Zone", "Town"], [1, "Achicourt"], [2, "Le Pin"], [3, "Varilhes"], [4, "Montmain"]],
        [["Bay", "Code"], [1, "BLT100A"], [2, "TOKEN"], [3, "NUT200B"]],
        [["Part", "Number"], ["Washer", "WA-1001"], ["Split pin", "SP-1042"], ["Gift token", "GT-2000"]],
    ],
)
def test_a_value_that_reads_like_a_label_hides_nothing(rows):
    assert not read("a.xlsx", grid(*rows)).secrets


@pytest.mark.parametrize(
    "rows",
    [
        [["User"], ["jo"], ["Password"], ["orchard"]],
        [["Logins"], ["System", "Password"], ["Bank", "orchard"], ["Post", "orchard"]],
        [["Logins", "Kept by Jo"], ["System", "Password"], ["Bank", "orchard"], ["Post", "orchard"]],
        [["Room", "Desk"], ["Yard", "Left"], [], ["System", "Password"], ["Bank", "orchard"]],
        [["Room", "Desk"], ["Yard", "Left"], ["System", "Password"], ["Bank", SECRET], ["Post", "orchard"]],
        [["Room", "Desk"], ["Yard", "Left"], ["System", "Password"], ["Bank", "orchard"], ["Post", SECRET]],
        [["Bank", "Password", "Owner"], ["Bank", "orchard", "Jo"]],
        [["Bank", "User"], ["Bank", "jo"], ["Bank", "Password"], ["Bank", SECRET]],
        [["Item", "Value"], ["Phone", "Nokia"], ["Barclays pin", 4242]],
    ],
)
def test_a_label_below_other_cells_still_hides_its_secrets(rows):
    said = " ".join(texts("a.xlsx", grid(*rows)))
    assert "[masked password]" in said
    assert not any(secret in said for secret in ("orchard", SECRET, "4242"))


def test_remarks_in_a_password_column_stay():
    data = grid(["System", "Password", "Owner"], ["Bank", "ask the office", "Finance"], ["Post", "n/a", "Stores"])
    assert not read("a.xlsx", data).secrets
    assert texts("a.xlsx", data)[1] == "System: Bank | Password: ask the office | Owner: Finance"
