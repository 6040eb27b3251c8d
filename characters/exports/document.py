"""export.json. docs/json.md describes each key."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from ..models import Campaign, Character, Seat
from ..rules.character.sheet import score_lines
from ..rules.character.state import CharacterState
from ..rules.character.storage import exported, to_data
from ..rules.dice import notation
from ..rules.engine.entries import describe_entry
from ..rules.house.abilities import USUAL, Abilities
from ..store.log_table import Selection, entry_of
from ..store.records import Record, replayed

LATEST_FORMAT = 2

_encode = DjangoJSONEncoder(ensure_ascii=False).encode
_rules = lru_cache(maxsize=64)(exported)


def campaign_document(campaign: Campaign) -> Iterator[str]:
    """The JSON in pieces. Each log ends where it stood when the export began."""
    characters, abilities = list(campaign.characters.all()), campaign.rules.abilities
    own_log = Selection(campaign.pk, campaigns_own=True)

    heading = {
        "format": 1 if abilities.keys == USUAL.keys else LATEST_FORMAT,
        "campaign": {
            "name": campaign.name,
            "created": campaign.created_at,
            "rules": _rules(campaign.rules),
            "open": campaign.is_open,
            "characters_per_browser": campaign.per_browser,
            "characters_per_seat": campaign.per_seat,
            "players_see_sheets": campaign.shares_sheets,
            "players_share_phones": campaign.shares_phones,
            "pool": campaign.pool and campaign.pool["sets"],
            "seats": [_seat(seat, characters) for seat in campaign.seats.all()],
            "log": _log(own_log, campaign.log_length, abilities),
        },
    }

    yield _encode(heading).removesuffix("}") + ', "characters": ['

    for place, record in enumerate(replayed(characters)):
        yield ", " * bool(place) + _encode(_character(record))

    yield "]}"


def _seat(seat: Seat, characters: list[Character]) -> dict[str, Any]:
    ids = [character.pk for character in characters if character.seat_id == seat.pk]

    return {"name": seat.name, "character": ids[0] if ids else None, "characters": ids}


def _character(record: Record) -> dict[str, Any]:
    character, state, disagreement = record.character, record.state, record.disagreement
    log = Selection(character.campaign_id, character.pk)

    return {
        "id": character.pk,
        "name": state.name or character.name,
        "player": character.player,
        "created": character.created_at,
        "imported": character.is_imported,
        "replaces": None if record.succeeds else character.replaces_id,
        "succeeds": character.replaces_id if record.succeeds else None,
        **outcome(state),
        "disagreement": disagreement and str(disagreement),
        "rules": _rules(character.rules),
        "log": _log(log, record.position, state.rules.abilities),
    }


def outcome(state: CharacterState) -> dict[str, Any]:
    """The keys that follow from the log."""

    def by_ability(numbers: Sequence[int | None] | None) -> dict[str, int | None] | None:
        return state.rules.abilities.by_key(numbers) if numbers else None

    return {
        "status": "finished" if state.made else "unfinished",
        "standing": state.standing,
        "method": state.method and state.method.key,
        "real_dice": state.real_dice,
        "ancestry": state.ancestry or None,
        "level": state.career.level,
        "attempts_waiting": state.career.attempts_waiting,
        "boosts_waiting": state.career.boosts_waiting,
        "dice": state.dice and notation(state.dice),
        "base_scores": by_ability(state.base_scores),
        "scores": by_ability(state.scores),
        "modifiers": by_ability([line.modifier for line in score_lines(state)]),
        "total": state.total,
    }


def _log(selection: Selection, length: int, abilities: Abilities) -> list[dict[str, Any]]:
    return [
        {"number": row.number, "kind": row.kind, "at": row.at}
        | _entry(row.kind, row.data, abilities)
        for row in selection.oldest_first()
        if row.number <= length
    ]


@lru_cache(maxsize=4096)
def _entry(kind: str, data: str, abilities: Abilities) -> dict[str, Any]:
    entry = entry_of(kind, data)
    values = to_data(entry) if entry else {"data": json.loads(data)}

    return {"text": describe_entry(entry, abilities)} | values
