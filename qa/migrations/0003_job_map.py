from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("qa", "0002_release"),
    ]

    operations = [
        migrations.AlterField(
            model_name="question",
            name="origin",
            field=models.CharField(
                choices=[
                    ("PER_FILE", "One file"),
                    ("GLOBAL", "Across files"),
                    ("FOLLOW_UP", "Interview"),
                    ("PERSON", "A person"),
                    ("MAP", "The job map"),
                ],
                max_length=20,
            ),
        ),
    ]
