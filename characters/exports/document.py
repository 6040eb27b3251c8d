"""export.json. docs/json.md describes each key."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..models import Campaign, RollLog, Seat
from ..records import Record, load_all
from ..rules.character.storage import exported, to_data
from ..rules.dice import notation
from ..rules.house.abilities import USUAL, Abilities


def campaign_document(campaign: Campaign) -> dict[str, Any]:
    records = load_all(campaign.characters.all())
    logs: defaultdict[int | None, list[RollLog]] = defaultdict(list)

    for row in campaign.log.order_by("number"):
        logs[row.character_id].append(row)

    return {
        "format": 1 if campaign.rules.abilities.keys == USUAL.keys else 2,
        "campaign": {
            "name": campaign.name,
            "created": campaign.created_at,
            "rules": exported(campaign.rules),
            "open": campaign.is_open,
            "characters_per_browser": campaign.per_browser,
            "players_see_sheets": campaign.shares_sheets,
            "players_share_phones": campaign.shares_phones,
            "pool": campaign.pool and campaign.pool["sets"],
            "seats": [_seat(seat) for seat in campaign.seating],
            "log": [_entry(row, campaign.rules.abilities) for row in logs[None]],
        },
        "characters": [_character(record, logs[record.character.pk]) for record in records],
    }


def _seat(seat: Seat) -> dict[str, Any]:
    ids = [character.pk for character in seat.holders]

    return {"name": seat.name, "character": ids[0] if ids else None, "characters": ids}


def _character(record: Record, log: list[RollLog]) -> dict[str, Any]:
    character, state, disagreement = record.character, record.state, record.disagreement
    abilities = state.rules.abilities

    def by_ability(numbers: Sequence[int | None] | None) -> dict[str, int | None] | None:
        return abilities.by_key(numbers) if numbers else None

    return {
        "id": character.pk,
        "name": state.name or character.name,
        "player": character.player,
        "created": character.created_at,
        "status": "finished" if state.made else "unfinished",
        "standing": state.standing,
        "replaces": character.replaces_id,
        "method": state.method and state.method.key,
        "real_dice": state.real_dice,
        "ancestry": state.ancestry or None,
        "level": state.career.level,
        "attempts_waiting": state.career.attempts_waiting,
        "boosts_waiting": state.career.boosts_waiting,
        "dice": state.dice and notation(state.dice),
        "base_scores": by_ability(state.base_scores),
        "scores": by_ability(state.scores),
        "modifiers": by_ability(tuple(line.modifier for line in record.lines)),
        "total": state.total,
        "disagreement": disagreement and str(disagreement),
        "rules": exported(character.rules),
        "log": [_entry(row, abilities) for row in log if row.number <= character.log_length],
    }


def _entry(row: RollLog, abilities: Abilities) -> dict[str, Any]:
    heading = {"number": row.number, "kind": row.kind, "at": row.at}

    if entry := row.entry:
        return heading | {"text": entry.told(abilities)} | to_data(entry)

    return heading | {"text": "This entry cannot be read.", "data": row.data}
