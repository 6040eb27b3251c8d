"""The two statements on the log that every roll makes, in plain SQL.

Building them through the ORM took a fifth of a roll step, and a third of a long reroll.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.utils import timezone

from .models import Character, RollLog
from .rules.entries import Entry
from .rules.storage import to_data

# An entry's number, kind and data.
Row = tuple[int, str, Any]

_TABLE = RollLog._meta.db_table
_READ = f"SELECT number, kind, data FROM {_TABLE} WHERE character_id = %s ORDER BY number"
_INSERT = f"INSERT INTO {_TABLE} (campaign_id, character_id, at, number, kind, data) VALUES "


def read(character: Character) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(_READ, [character.pk])

        return [(number, kind, json.loads(data)) for number, kind, data in cursor.fetchall()]


def insert(character: Character, entries: Sequence[Entry], after: int) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    values: list[Any] = []

    for number, entry in enumerate(entries, start=after + 1):
        values += character.campaign_id, character.pk, now
        values += number, entry.kind, json.dumps(to_data(entry))

    with connection.cursor() as cursor:
        cursor.execute(_INSERT + ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(entries)), values)
