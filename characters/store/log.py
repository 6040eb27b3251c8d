"""Adding to a character's log, which nearly every action ends in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone

from ..hosting import randomness
from ..models import Character, RollLog
from ..rules.character.state import CharacterState
from ..rules.character.storage import to_data
from ..rules.engine.entries import Entry
from ..rules.engine.moves import Move, Turn, play
from .conflicts import Overtaken
from .presses import UNPRESSED, Press
from .records import Record, stored_copy


@dataclass(frozen=True)
class Addition:
    """Entries that follow a position in one character's log."""

    character_id: int
    position: int
    entries: Sequence[Entry]

    # The fields of the `Character` that they change, with the new values.
    fields: dict[str, Any]


def addition(record: Record, turn: Turn[CharacterState]) -> Addition:
    before = stored_copy(record.state)
    fields = {name: new for name, new in stored_copy(turn.state).items() if new != before[name]}
    fields["log_length"] = record.position + len(turn.entries)

    return Addition(record.character.pk, record.position, turn.entries, fields)


def append(record: Record, move: Move, press: Press = UNPRESSED) -> Record:
    """Make the move and log it, unless anything at all was logged since the record was read."""
    character, turn = record.character, play(record.state, move, randomness.source)
    added = addition(record, turn)
    write(character.campaign_id, [added], press.id)

    for name, value in added.fields.items():
        setattr(character, name, value)

    return Record(character, (*record.entries, *turn.entries), turn.state, record.damage)


def write(campaign_id: int, additions: Sequence[Addition], press_id: str) -> None:
    """Store all of them, or raise `Overtaken` if any log is no longer at its position."""
    # The pages know the entries of one press by their equal times.
    shared = {"campaign_id": campaign_id, "press": press_id, "at": timezone.now()}
    rows = [
        RollLog(
            character_id=each.character_id,
            number=number,
            kind=entry.kind,
            data=to_data(entry),
            **shared,
        )
        for each in additions
        for number, entry in enumerate(each.entries, start=each.position + 1)
    ]

    with transaction.atomic():
        # A party's characters often change alike, and one statement then updates them all.
        for (position, fields), alike in groupby(additions, lambda a: (a.position, a.fields)):
            ids = [each.character_id for each in alike]
            unmoved = Character.objects.filter(pk__in=ids, log_length=position)

            if unmoved.update(**fields) != len(ids):
                raise Overtaken

        RollLog.objects.bulk_create(rows)
