"""Whatever is done to a stored entry, the log can still be shown and replayed."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from characters.rules.character.luck import luck_of
from characters.rules.character.replay import replay
from characters.rules.character.storage import entry_from, rules_from

from ..processes import MANAGE, run
from .samples import each_sample

JUNK = [None, 0, -1, 10**30, 0.5, "", "x", [], [0], {}]


def damaged(data):
    """The data with each one of its values in turn replaced by junk."""
    yield from JUNK

    if isinstance(data, dict):
        for key, value in data.items():
            yield from (data | {key: spoiled} for spoiled in damaged(value))
    elif isinstance(data, list) and data:
        yield from ([spoiled, *data[1:]] for spoiled in damaged(data[0]))


def stored_logs(sample, folder):
    """Each character's rules and log, once the sample has been migrated to this release."""
    query = "SELECT kind, data FROM characters_rolllog WHERE character_id = ? ORDER BY number"
    copy = shutil.copy(sample, folder / "abilgen.sqlite3")
    variables = {"ABILGEN_DATA_DIR": str(folder), "DATABASE_URL": ""}
    run("migrate", variables=variables, command=MANAGE).check_returncode()

    with closing(sqlite3.connect(copy)) as database:
        for pk, rules in database.execute("SELECT id, rules FROM characters_character").fetchall():
            rows = [(kind, json.loads(data)) for kind, data in database.execute(query, [pk])]
            yield rules_from(json.loads(rules)), rows


@each_sample
@pytest.mark.long
def test_a_damaged_entry_disagrees_or_stands_but_never_raises(sample, tmp_path):
    seen, verdicts = set(), set()

    for rules, rows in stored_logs(sample, tmp_path):
        log = [entry_from(*row) for row in rows]

        for place, (kind, data) in enumerate(rows):
            if (kind, bool(data.get("reading"))) in seen:
                continue

            seen.add((kind, bool(data.get("reading"))))

            for spoiled in damaged(data):
                entry = entry_from(kind, spoiled)
                result = replay(rules, [*log[:place], entry])
                verdicts.add(result.disagreement is None)

                assert entry is None or entry.describe(rules.abilities)
                assert all(map(str, luck_of(result.state)))

    assert verdicts == {True, False}
