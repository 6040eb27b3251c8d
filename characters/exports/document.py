"""export.json. docs/json.md describes each key."""

from collections import defaultdict
from typing import Any

from ..models import Campaign, RollLog, Seat
from ..records import Record, load_all
from ..rules.character.storage import to_data
from ..rules.dice import notation
from ..rules.house import HouseRules
from ..rules.house.abilities import ABILITIES, Six

FORMAT = 1


def campaign_document(campaign: Campaign) -> dict[str, Any]:
    records = load_all(campaign.characters.all())
    logs: defaultdict[int | None, list[RollLog]] = defaultdict(list)

    for row in campaign.log.order_by("number"):
        logs[row.character_id].append(row)

    return {
        "format": FORMAT,
        "campaign": {
            "name": campaign.name,
            "created": campaign.created_at,
            "rules": _rules(campaign.rules),
            "open": campaign.is_open,
            "characters_per_browser": campaign.per_browser,
            "players_see_sheets": campaign.shares_sheets,
            "players_share_phones": campaign.shares_phones,
            "seats": [_seat(seat) for seat in campaign.seating],
            "log": [_entry(row) for row in logs[None]],
        },
        "characters": [_character(record, logs[record.character.pk]) for record in records],
    }


def _seat(seat: Seat) -> dict[str, Any]:
    ids = [character.pk for character in seat.holders]

    return {"name": seat.name, "character": ids[0] if ids else None, "characters": ids}


def _character(record: Record, log: list[RollLog]) -> dict[str, Any]:
    character, state, disagreement = record.character, record.state, record.disagreement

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
        "base_scores": _by_ability(state.base_scores),
        "scores": _by_ability(state.scores),
        "modifiers": _by_ability(tuple(line.modifier for line in record.lines)),
        "total": state.total,
        "disagreement": disagreement and str(disagreement),
        "rules": _rules(character.rules),
        "log": [_entry(row) for row in log if row.number <= character.log_length],
    }


def _rules(rules: HouseRules) -> dict[str, Any]:
    return to_data(rules) | {"dice": notation(rules.dice)}


def _by_ability(six: Six | None) -> dict[str, int] | None:
    return dict(zip(ABILITIES, six, strict=True)) if six else None


def _entry(row: RollLog) -> dict[str, Any]:
    heading = {"number": row.number, "kind": row.kind, "at": row.at}

    if entry := row.entry:
        return heading | {"text": entry.text} | to_data(entry)

    return heading | {"text": "This entry cannot be read.", "data": row.data}
