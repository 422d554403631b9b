"""The full-text index over IndexEntry.tokens.

SQLite drops a table's triggers when Django rebuilds it, so a migration that alters IndexEntry must create them again.
"""

from typing import Any

from django.db import migrations

CREATE = {
    "sqlite": [
        """CREATE VIRTUAL TABLE search_fulltext USING fts5(
            tokens, content='search_indexentry', content_rowid='passage_id', detail=none, columnsize=0, tokenize=ascii
        )""",
        """CREATE TRIGGER search_fulltext_add AFTER INSERT ON search_indexentry BEGIN
            INSERT INTO search_fulltext(rowid, tokens) VALUES (new.passage_id, new.tokens);
        END""",
        """CREATE TRIGGER search_fulltext_remove AFTER DELETE ON search_indexentry BEGIN
            INSERT INTO search_fulltext(search_fulltext, rowid, tokens) VALUES ('delete', old.passage_id, old.tokens);
        END""",
    ],
    "postgresql": [
        "CREATE INDEX search_fulltext ON search_indexentry USING gin (array_to_tsvector(string_to_array(tokens, ' ')))"
    ],
}
DROP = {
    "sqlite": ["DROP TRIGGER search_fulltext_add", "DROP TRIGGER search_fulltext_remove", "DROP TABLE search_fulltext"],
    "postgresql": ["DROP INDEX search_fulltext"],
}


def create(apps: Any, editor: Any) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Any, editor: Any) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
