import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="As commands and exports give it: 12-q3, global-1a2b3c4d.", max_length=60
                    ),
                ),
                ("text", models.TextField(verbose_name="question")),
                ("context", models.TextField(blank=True, help_text="What is known, and what is not.")),
                ("subject", models.TextField(blank=True, help_text="A short noun phrase, fit for a heading.")),
                ("value", models.TextField(blank=True, help_text="The number, id, name or date at issue.")),
                (
                    "need",
                    models.CharField(
                        default="reason", help_text="What is asked for: a reason, steps, a person.", max_length=20
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("PER_FILE", "One file"),
                            ("GLOBAL", "Across files"),
                            ("FOLLOW_UP", "Interview"),
                            ("PERSON", "A person"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "source",
                    models.CharField(blank=True, help_text="Where it came up: a file, Ask, a debate.", max_length=600),
                ),
                ("evidence", models.JSONField(blank=True, default=list)),
                (
                    "audience",
                    models.CharField(
                        choices=[("everyone", "Everyone"), ("team", "Everyone but successors")],
                        default="everyone",
                        max_length=20,
                    ),
                ),
                (
                    "priority",
                    models.CharField(
                        choices=[
                            ("P0", "P0: only in someone's head"),
                            ("P1", "P1: partly written down"),
                            ("P2", "P2: nice to have"),
                        ],
                        default="P1",
                        max_length=2,
                    ),
                ),
                ("stake", models.FloatField(default=0.5, help_text="What the successor stands to lose, from 0 to 1.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("OPEN", "Open"),
                            ("DEFERRED", "Still unknown"),
                            ("DEPRIORITIZED", "Set aside"),
                            ("MERGED", "Merged"),
                            ("ANSWERED_BY_FILES", "Answered by the files"),
                            ("ANSWERED_BY_INTERVIEW", "Answered in the interview"),
                            ("ANSWERED_BY_PERSON", "Answered by a person"),
                        ],
                        default="OPEN",
                        max_length=30,
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Why it has this status and priority.")),
                ("answer", models.TextField(blank=True)),
                ("answer_evidence", models.JSONField(blank=True, default=list)),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "fingerprint",
                    models.CharField(blank=True, help_text="Matches it when files are analysed again.", max_length=64),
                ),
                ("engine", models.CharField(blank=True, max_length=20)),
                (
                    "edited",
                    models.BooleanField(default=False, help_text="A person changed it, so analysis leaves it alone."),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=1, help_text="Rises with each change, to catch two people's edits."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "answer_passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.passage",
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "assignee",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="assigned_questions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("documents", models.ManyToManyField(blank=True, related_name="questions", to="core.document")),
                (
                    "followers",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Others who want the answer.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duplicates",
                        to="qa.question",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="follow_ups",
                        to="qa.question",
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="core.workspace"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QuestionChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("field", models.CharField(max_length=30)),
                ("before", models.TextField(blank=True)),
                ("after", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        help_text="An answer, which may be withdrawn.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.passage",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="history", to="qa.question"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SheetImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=300)),
                ("rows", models.JSONField()),
                ("notes", models.JSONField(blank=True, default=list, help_text="What could not be read, and why.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sheet_imports", to="core.workspace"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.CharField(blank=True, help_text="What shows it, such as dry-run:4.", max_length=100)),
                ("text", models.TextField(verbose_name="question")),
                ("known", models.TextField(blank=True)),
                ("unknown", models.TextField(blank=True)),
                (
                    "source",
                    models.CharField(blank=True, help_text="Where it came up: a file, Ask, a debate.", max_length=600),
                ),
                ("evidence", models.JSONField(blank=True, default=list)),
                ("need", models.CharField(default="reason", max_length=20)),
                (
                    "priority",
                    models.CharField(
                        choices=[
                            ("P0", "P0: only in someone's head"),
                            ("P1", "P1: partly written down"),
                            ("P2", "P2: nice to have"),
                        ],
                        default="P1",
                        max_length=2,
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[("everyone", "Everyone"), ("team", "Everyone but successors")],
                        default="everyone",
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("offered", "Offered"),
                            ("added", "Added"),
                            ("followed", "Joined a like question"),
                            ("skipped", "Skipped"),
                        ],
                        default="offered",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "like",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="qa.question",
                    ),
                ),
                (
                    "only_for",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="suggestions",
                        to="qa.question",
                    ),
                ),
                (
                    "workspace",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="suggestions", to="core.workspace"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=["workspace", "status", "priority", "stake", "audience", "deleted_at", "edited"],
                name="qa_question_workspa_ef3f76_idx",
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(fields=("workspace", "key"), name="one_question_for_each_key"),
        ),
        migrations.AddIndex(
            model_name="suggestion",
            index=models.Index(fields=["workspace", "place"], name="qa_suggesti_workspa_b7098a_idx"),
        ),
    ]
