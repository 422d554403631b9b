from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ask", "0003_working")]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="calculation",
            field=models.TextField(blank=True, help_text="How a model's figure was reached."),
        ),
        migrations.AddField(
            model_name="turn",
            name="rests_on",
            field=models.JSONField(blank=True, default=list, help_text="The ids of all that a model was shown."),
        ),
    ]
