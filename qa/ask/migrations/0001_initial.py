import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.TextField()),
                ("roles", models.JSONField(help_text="The roles it was asked in, which decide what may be searched.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("answered", "Answered"),
                            ("drafted", "A question was drafted for the Q&A table"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("understood_as", models.TextField(blank=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("answered", "Answered"),
                            ("partial", "Partly recorded"),
                            ("conflicting", "Sources disagree"),
                            ("not_recorded", "Not recorded"),
                        ],
                        max_length=20,
                    ),
                ),
                ("answer", models.TextField(blank=True)),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("UNKNOWN", "Unknown"),
                            ("ASSUMED", "Assumed"),
                            ("FILE_SAYS", "In the files"),
                            ("USER_SAID", "Said by a person"),
                        ],
                        default="UNKNOWN",
                        max_length=20,
                    ),
                ),
                ("evidence", models.JSONField(default=list)),
                ("unsupported", models.BooleanField(default=False)),
                ("engine", models.CharField(blank=True, max_length=20)),
                (
                    "verdict",
                    models.CharField(blank=True, choices=[("helpful", "Helpful"), ("wrong", "Wrong")], max_length=20),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-updated_at"],
            },
        ),
    ]
