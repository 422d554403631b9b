from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_job_map"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="role",
            field=models.CharField(
                choices=[
                    ("current", "Current work"),
                    ("reference", "Reference"),
                    ("template", "Template"),
                    ("output", "Generated output"),
                    ("older", "Older version"),
                    ("third_party", "Third-party"),
                    ("personal", "Personal"),
                ],
                default="current",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="role_by",
            field=models.CharField(
                blank=True, help_text="Who chose its role. Analysis leaves that alone.", max_length=300
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="role_reason",
            field=models.TextField(blank=True),
        ),
    ]
