from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_release"),
    ]

    operations = [
        migrations.AlterField(
            model_name="passage",
            name="origin",
            field=models.CharField(
                choices=[
                    ("file", "File"),
                    ("interview", "Interview"),
                    ("answer", "Q&A answer"),
                    ("review", "Review"),
                    ("map", "Job map"),
                ],
                default="file",
                max_length=20,
            ),
        ),
    ]
