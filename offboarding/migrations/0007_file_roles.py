from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("offboarding", "0006_no_duties_or_contacts"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedfinding",
            name="effects",
            field=models.JSONField(
                blank=True, default=list, help_text="What putting it right would do to the figures."
            ),
        ),
    ]
