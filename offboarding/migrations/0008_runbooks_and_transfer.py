import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("offboarding", "0007_file_roles"),
        ("qa", "0003_job_map"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="amendment",
            name="command",
            field=models.TextField(blank=True, help_text="The part of an edit's words that is a step's command."),
        ),
        migrations.AddField(
            model_name="handover",
            name="successor_starts",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="probe",
            name="row",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="offboarding.row",
            ),
        ),
        migrations.AlterField(
            model_name="probe",
            name="aspect",
            field=models.CharField(
                choices=[
                    ("when", "When"),
                    ("input", "With what"),
                    ("steps", "How"),
                    ("contact", "Who to ask"),
                    ("recipient", "Who receives it"),
                    ("failure", "If it fails"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "row",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="transfer",
                        serialize=False,
                        to="offboarding.row",
                    ),
                ),
                ("due", models.DateField(blank=True, null=True)),
                ("done_on", models.DateField(blank=True, null=True)),
                ("reminded_on", models.DateField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("done_on", models.DateField()),
                (
                    "missing",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="qa.question",
                    ),
                ),
                (
                    "row",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="trials", to="offboarding.row"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
