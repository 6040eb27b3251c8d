"""The statements that read the log for replay, add to it, and tell whether it has grown.

They are plain SQL because every roll and poll makes them. docs/performance.md gives the ORM's cost.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.utils import timezone

from .models import Character, RollLog
from .rules.character.storage import to_data
from .rules.engine.entries import Entry

# An entry's number, kind and data.
Row = tuple[int, str, Any]

_TABLE = RollLog._meta.db_table


def read(characters: Sequence[Character]) -> dict[int, list[Row]]:
    """Each character's log in order, by its id."""
    logs: defaultdict[int, list[Row]] = defaultdict(list)

    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT character_id, number, kind, data FROM {_TABLE} "
            f"WHERE character_id IN ({_slots(len(characters))}) ORDER BY character_id, number",
            [character.pk for character in characters],
        )

        for owner, number, kind, data in cursor.fetchall():
            logs[owner].append((number, kind, json.loads(data)))

    return logs


def insert(
    campaign: int, character: int | None, entries: Sequence[Entry], after: int, press: str
) -> None:
    """Add to a character's log or, with no character, to the campaign's own."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [
        (campaign, character, now, number, entry.kind, json.dumps(to_data(entry)), press)
        for number, entry in enumerate(entries, start=after + 1)
    ]
    values = ", ".join(f"({_slots(len(row))})" for row in rows)

    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {_TABLE} (campaign_id, character_id, at, number, kind, data, press) "
            f"VALUES {values}",
            [value for row in rows for value in row],
        )


def _slots(count: int) -> str:
    return ", ".join(["%s"] * count)


def revision(campaign: int) -> str:
    """Changes with every entry in a campaign, and costs the same at any size.

    It is a sum, and not the highest id, because PostgreSQL may commit a lower id later.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT sum(id) FROM (SELECT id FROM {_TABLE} WHERE campaign_id = %s "
            "ORDER BY id DESC LIMIT 100) AS latest",
            [campaign],
        )

        return str(cursor.fetchone()[0] or 0)
