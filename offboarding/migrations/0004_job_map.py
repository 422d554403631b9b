import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("offboarding", "0003_close_what_was_opened"),
        ("qa", "0003_job_map"),
    ]

    operations = [
        migrations.CreateModel(
            name="Detail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("field", models.CharField(max_length=20)),
                ("position", models.PositiveIntegerField(default=0)),
                ("text", models.TextField(blank=True)),
                ("command", models.TextField(blank=True, help_text="Word for word.")),
                ("rule", models.JSONField(blank=True, help_text="A schedule's recurrence.", null=True)),
                ("due", models.DateField(blank=True, null=True)),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("UNKNOWN", "Unknown"),
                            ("ASSUMED", "Assumed"),
                            ("FILE_SAYS", "In the files"),
                            ("USER_SAID", "Said by a person"),
                        ],
                        max_length=10,
                    ),
                ),
                ("evidence", models.JSONField(blank=True, default=list)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("files", "Files"),
                            ("interview", "Interview"),
                            ("table", "The Q&A table"),
                            ("map", "Map"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "is_struck",
                    models.BooleanField(
                        default=False, help_text="A person removed it. It stays, as a dropped row does."
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.AddField(
            model_name="decisionitem",
            name="field",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="decisionitem",
            name="first_words",
            field=models.TextField(blank=True, help_text="What it quoted from the answer, before a correction."),
        ),
        migrations.AddField(
            model_name="fileanalysis",
            name="sketches",
            field=models.JSONField(editable=False, help_text="The rows of the job map that it suggests.", null=True),
        ),
        migrations.AddField(
            model_name="turn",
            name="also_settled",
            field=models.ManyToManyField(blank=True, related_name="+", to="qa.question"),
        ),
        migrations.AddField(
            model_name="turn",
            name="field",
            field=models.CharField(
                blank=True, help_text="Where on that row of the map its answer goes.", max_length=20
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="is_meant",
            field=models.BooleanField(default=False, help_text="The leaver says that its words are an answer."),
        ),
        migrations.AddField(
            model_name="turn",
            name="typed",
            field=models.TextField(
                blank=True, help_text="Words that were taken for no answer, or were undone. Never cited."
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="response",
            field=models.CharField(
                blank=True,
                choices=[
                    ("words", "Answered"),
                    ("option", "Chosen"),
                    ("dont_know", "Does not know"),
                    ("skip", "Skipped"),
                    ("later", "Left for later"),
                    ("referral", "Someone else knows"),
                    ("no_issue", "Not an issue"),
                    ("same", "Same as the last one"),
                    ("reviewed", "Went through the list"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="decisionitem",
            name="detail",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="item",
                to="offboarding.detail",
            ),
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "after",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="qa.question",
                    ),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moves", to="offboarding.handover"
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="qa.question"),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("duty", "Duty"),
                            ("person", "Person"),
                            ("access", "Access"),
                            ("open_item", "Open Item"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.TextField()),
                ("rank", models.PositiveIntegerField(default=0, help_text="The most important has the lowest.")),
                (
                    "state",
                    models.CharField(
                        choices=[("drafted", "Drafted"), ("kept", "Kept"), ("dropped", "Dropped")],
                        default="drafted",
                        max_length=10,
                    ),
                ),
                ("kept_by", models.CharField(blank=True, max_length=300)),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("UNKNOWN", "Unknown"),
                            ("ASSUMED", "Assumed"),
                            ("FILE_SAYS", "In the files"),
                            ("USER_SAID", "Said by a person"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "evidence",
                    models.JSONField(blank=True, default=list, help_text="The first is where the title came from."),
                ),
                (
                    "fingerprint",
                    models.CharField(blank=True, help_text="Matches it when files are analysed again.", max_length=64),
                ),
                (
                    "section",
                    models.JSONField(blank=True, default=list, help_text="Ids of the first and last passages on it."),
                ),
                (
                    "handover",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="offboarding.handover"
                    ),
                ),
            ],
            options={
                "verbose_name": "row of a job map",
                "verbose_name_plural": "rows of job maps",
                "ordering": ["rank", "id"],
            },
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="placement",
                        serialize=False,
                        to="qa.question",
                    ),
                ),
                ("field", models.CharField(max_length=20)),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="placements", to="offboarding.row"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="detail",
            name="row",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="details", to="offboarding.row"
            ),
        ),
        migrations.AddField(
            model_name="decisionitem",
            name="row",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="items",
                to="offboarding.row",
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="row",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="offboarding.row",
            ),
        ),
    ]
