"""Apart from the changes of schema, since PostgreSQL will not do both in one transaction."""

from typing import Any

from django.db import migrations, models


def take_seats(apps: Any, schema_editor: Any) -> None:
    seat = apps.get_model("characters.Seat").objects.filter(character=models.OuterRef("pk"))

    apps.get_model("characters.Character").objects.update(seat=models.Subquery(seat.values("pk")))


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_presses_and_seats")]

    operations = [migrations.RunPython(take_seats)]
