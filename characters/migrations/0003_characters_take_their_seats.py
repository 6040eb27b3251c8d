"""Apart from the changes of schema, since PostgreSQL will not do both in one transaction."""

from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any

from django.db import migrations, models


def take_seats(apps: Any, schema_editor: Any) -> None:
    seat = apps.get_model("characters.Seat").objects.filter(character=models.OuterRef("pk"))

    apps.get_model("characters.Character").objects.update(seat=models.Subquery(seat.values("pk")))


def note_level_ups(apps: Any, schema_editor: Any) -> None:
    """Levels and grants bring attempts, and each `advance` spends one."""
    log = apps.get_model("characters.RollLog").objects.order_by("pk")
    rows = log.filter(kind__in=["level", "level-withdrawn", "grant", "advance"])
    waiting: Counter[int] = Counter()
    brought: defaultdict[int, list[int]] = defaultdict(list)

    for character, kind, data in rows.values_list("character", "kind", "data").iterator():
        # A damaged entry must not stop the upgrade. The GM's screen will name it.
        with suppress(LookupError, TypeError):
            if kind == "level":
                waiting[character] += data["attempts"]
                brought[character].append(data["attempts"])
            elif kind == "level-withdrawn":
                waiting[character] -= brought[character].pop()
            else:
                waiting[character] += 1 if kind == "grant" else -1

    for character in +waiting:
        apps.get_model("characters.Character").objects.filter(pk=character).update(
            has_level_up=True
        )


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_presses_and_seats")]

    operations = [migrations.RunPython(take_seats), migrations.RunPython(note_level_ups)]
