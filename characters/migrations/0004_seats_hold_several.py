from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_characters_take_their_seats")]

    operations = [migrations.RemoveField("seat", "character")]
