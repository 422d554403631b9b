from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("offboarding", "0005_duties_onto_the_map")]
    operations = [migrations.DeleteModel(name="Contact"), migrations.DeleteModel(name="Duty")]
