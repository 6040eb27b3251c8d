from typing import Any

from django.db import migrations, models


def mark_the_dead(apps: Any, schema_editor: Any) -> None:
    """A retired character is dead if a death is what retired it last."""
    for character in apps.get_model("characters", "Character").objects.filter(standing="retired"):
        last = character.log.filter(kind__in=["retire", "death"]).order_by("number").last()

        if last and last.kind == "death":
            character.is_dead = True
            character.save(update_fields=["is_dead"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_changing_choices")]

    operations = [
        migrations.AddField(
            model_name="character", name="is_dead", field=models.BooleanField(db_default=False)
        ),
        migrations.RunPython(mark_the_dead, migrations.RunPython.noop),
    ]
