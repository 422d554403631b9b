import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ask", "0002_initial"),
        ("qa", "0003_job_map"),
    ]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="form",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Quoted"),
                    ("steps", "Steps"),
                    ("computed", "Worked out"),
                    ("recalculated", "Recalculated"),
                    ("nearest", "Closest passages"),
                    ("not_worked_out", "Could not work it out"),
                    ("remark", "Remark"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="reopened",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="qa.question"
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="working",
            field=models.JSONField(blank=True, help_text="How it was read against a table.", null=True),
        ),
    ]
