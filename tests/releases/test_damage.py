"""Whatever is done to a stored entry, the log can still be shown and replayed."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from characters.rules.character.luck import luck_of
from characters.rules.character.replay import replay
from characters.rules.character.storage import entry_from, rules_from

SAMPLE = Path(__file__).with_name("format-1.sqlite3")
JUNK = [None, 0, -1, 10**30, 0.5, "", "x", [], [0], {}]


def damaged(data):
    """The data with each one of its values in turn replaced by junk."""
    yield from JUNK

    if isinstance(data, dict):
        for key, value in data.items():
            yield from (data | {key: spoiled} for spoiled in damaged(value))
    elif isinstance(data, list) and data:
        yield from ([spoiled, *data[1:]] for spoiled in damaged(data[0]))


def stored_logs():
    query = "SELECT kind, data FROM characters_rolllog WHERE character_id = ? ORDER BY number"

    with closing(sqlite3.connect(f"{SAMPLE.as_uri()}?immutable=1", uri=True)) as database:
        for pk, rules in database.execute("SELECT id, rules FROM characters_character").fetchall():
            rows = [(kind, json.loads(data)) for kind, data in database.execute(query, [pk])]
            yield rules_from(json.loads(rules)), rows


def test_a_damaged_entry_disagrees_or_stands_but_never_raises():
    seen, verdicts = set(), set()

    for rules, rows in stored_logs():
        log = [entry_from(*row) for row in rows]

        for place, (kind, data) in enumerate(rows):
            if (kind, bool(data.get("reading"))) in seen:
                continue

            seen.add((kind, bool(data.get("reading"))))

            for spoiled in damaged(data):
                entry = entry_from(kind, spoiled)
                verdicts.add(replay(rules, [*log[:place], entry]).disagreement is None)

                assert entry is None or entry.text
                assert all(map(str, luck_of(rules.dice, [entry])))

    assert verdicts == {True, False}
