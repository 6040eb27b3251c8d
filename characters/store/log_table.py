"""The statements that read the log and add to it.

They are plain SQL because every roll and poll makes them. docs/performance.md gives the ORM's cost.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from ..models import PARTY_PRESS, Character, RollLog
from ..rules.character.storage import entry_from, to_data
from ..rules.engine.entries import Entry

LOG, CHARACTERS = RollLog._meta.db_table, Character._meta.db_table

_ROWS_AT_ONCE = 200

# An entry as it is stored: its kind, and its data in JSON.
Stored = tuple[str, str]


def stored(entry: Entry) -> Stored:
    return entry.kind, json.dumps(to_data(entry))


@lru_cache(maxsize=4096)
def entry_of(kind: str, data: str) -> Entry | None:
    """Logs repeat themselves, so equal entries are parsed once and share their memory."""
    return entry_from(kind, json.loads(data))


def fetch(query: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)

        return list(cursor.fetchall())


def read(spans: Sequence[tuple[int, int, int]]) -> dict[int, dict[int, Stored]]:
    """For each character's id and a first and a last number, the entries by number."""
    logs: defaultdict[int, dict[int, Stored]] = defaultdict(dict)
    rows = fetch(
        f"WITH span (owner, low, high) AS (VALUES {_tuples(spans)}) "
        f"SELECT owner, number, kind, data FROM span CROSS JOIN {LOG} "
        "WHERE character_id = owner AND number BETWEEN low AND high",
        [value for span in spans for value in span],
    )

    for owner, number, kind, data in rows:
        logs[owner][number] = kind, data

    return logs


class Row(NamedTuple):
    id: int
    character: int | None
    number: int
    kind: str
    data: str
    stored_at: datetime

    @property
    def at(self) -> datetime:
        return self.stored_at.replace(tzinfo=UTC)

    @property
    def entry(self) -> Entry | None:
        return entry_of(self.kind, self.data)


@dataclass(frozen=True)
class Selection:
    """Rows of a campaign's log. They are fetched a few at a time, as they are asked for."""

    campaign: int
    character: int | None = None
    kinds: Sequence[str] = ()

    # Only the entries about the campaign as a whole.
    campaigns_own: bool = False
    without_party_actions: bool = False

    def oldest_first(self) -> Iterator[Row]:
        return self._rows(">", "ASC", 0, _ROWS_AT_ONCE)

    def newest_first(self) -> Iterator[Row]:
        return self._rows("<", "DESC", 2**63 - 1, _ROWS_AT_ONCE // 2)

    def _rows(self, beyond: str, direction: str, edge: int, limit: int) -> Iterator[Row]:
        # Each key has an index that gives its rows in order.
        key = "number" if self.character or self.campaigns_own else "id"
        owner = "character_id" if self.character else "campaign_id"
        conditions = [
            f"{owner} = %s AND {key} {beyond} %s",
            self.campaigns_own and "character_id IS NULL",
            self.without_party_actions and f"press <> '{PARTY_PRESS}'",
            self.kinds and f"kind IN {_tuples([self.kinds])}",
        ]
        query = (
            f"SELECT id, character_id, number, kind, data, at FROM {LOG} "
            f"WHERE {' AND '.join(c for c in conditions if isinstance(c, str) and c)} "
            f"ORDER BY {key} {direction} LIMIT {limit}"
        )

        while True:
            found = fetch(query, [self.character or self.campaign, edge, *self.kinds])
            yield from map(Row._make, found)

            if len(found) < limit:
                return

            edge = getattr(Row._make(found[-1]), key)


@dataclass(frozen=True)
class Addition:
    """Entries that follow a position in a character's log or, with none, in the campaign's own."""

    character: int | None
    position: int
    entries: Sequence[Stored]

    # What they change in the character's stored copy.
    changes: Mapping[str, Any]


def lengthen(additions: Sequence[Addition]) -> bool:
    """Update the characters, and say whether every log was still at its position."""
    alike: defaultdict[tuple[tuple[str, ...], tuple[Any, ...]], list[Any]] = defaultdict(list)

    for each in additions:
        values = [json.dumps(v) if isinstance(v, list) else v for v in each.changes.values()]
        lengths = each.position + len(each.entries), each.position
        alike[(*each.changes, "log_length"), (*values, *lengths)].append(each.character)

    with connection.cursor() as cursor:
        for (fields, same), ids in alike.items():
            cursor.execute(
                f"UPDATE {CHARACTERS} SET {', '.join(f'{field} = %s' for field in fields)} "
                f"WHERE log_length = %s AND id IN {_tuples([ids])}",
                [*same, *ids],
            )

            if cursor.rowcount != len(ids):
                return False

    return True


def insert(campaign: int, additions: Sequence[Addition], press: str) -> None:
    """All get the same time, by which the pages know them for one press."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())

    insert_rows(
        [
            (campaign, each.character, now, number, *entry, press)
            for each in additions
            for number, entry in enumerate(each.entries, start=each.position + 1)
        ]
    )


def insert_rows(rows: Sequence[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[start : start + _ROWS_AT_ONCE]
            cursor.execute(
                f"INSERT INTO {LOG} (campaign_id, character_id, at, number, kind, data, press) "
                f"VALUES {_tuples(batch)}",
                [value for row in batch for value in row],
            )


def _tuples(rows: Sequence[Sequence[object]]) -> str:
    return ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))
