"""The party as the GM's screen lists it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache
from django.core.paginator import Paginator
from django.template.loader import render_to_string

from ..models import Campaign, Character
from ..rules.character.replay import Disagreement
from ..rules.character.state import CharacterState, Standing
from ..rules.house import HouseRules, Pace
from ..rules.house.boosts import NO_LEVEL_BOOSTS
from ..store.records import Record, load_all
from .roster import Listed, Roster

PARTY_PAGE = 50


@dataclass(frozen=True)
class Member:
    record: Record
    earlier_rules: bool

    # The other characters that were begun from the same browser, in words.
    twins: str


@dataclass(frozen=True)
class Row:
    name: str
    html: str

    # All that it was drawn from.
    facts: Hashable
    state: CharacterState
    disagreement: Disagreement | None


_drawn: LRUCache[int, Row] = LRUCache(1000)
_lock = Lock()


def sheets(campaign: Campaign, number: str | None) -> dict[str, object]:
    """One page of the active characters, as sheet/sheets.html takes it."""
    active = campaign.characters.filter(standing=Standing.ACTIVE)
    page = Paginator(active, PARTY_PAGE).get_page(number)

    return {"page": page, "records": load_all(page)}


def member(roster: Roster, record: Record) -> Member:
    listed = next(each for each in roster.everyone if each.id == record.character.pk)

    return Member(record, _under_earlier_rules(record.character, roster), roster.twins(listed))


def rows(roster: Roster, page: Sequence[Listed], *, verify: bool) -> list[Row]:
    """Without `verify`, a character is read only if the roster shows that it has changed."""
    campaign = roster.campaign
    facts = {
        each.id: (each, roster.twins(each), campaign.slug, campaign.log_length) for each in page
    }

    with _lock:
        known = {pk: row for pk in facts if (row := _drawn.get(pk)) and row.facts == facts[pk]}

    if wanted := [pk for pk in facts if verify or pk not in known]:
        for record in load_all(Character.objects.filter(pk__in=wanted).order_by()):
            row = known.get(pk := record.character.pk)

            if not (row and row.state is record.state and row.disagreement == record.disagreement):
                known[pk] = _draw(roster, record, facts[pk])

    return [known[pk] for pk in facts if pk in known]


def _draw(roster: Roster, record: Record, facts: Hashable) -> Row:
    context = {
        "campaign": roster.campaign,
        "member": member(roster, record),
        "record": record,
        "character": record.character,
        "state": record.state,
    }
    html = render_to_string("gm/row.html", context)
    row = Row(record.character.name, html, facts, record.state, record.disagreement)

    with _lock:
        _drawn[record.character.pk] = row

    return row


def _under_earlier_rules(character: Character, roster: Roster) -> bool:
    """New level-ups reach everyone, so they leave nobody under earlier rules."""
    present: HouseRules = roster.campaign.rules
    own: HouseRules = character.rules

    return own is not present and _at_creation(own) != _at_creation(present)


@lru_cache(maxsize=256)
def _at_creation(rules: HouseRules) -> HouseRules:
    return replace(rules, pace=Pace(), level_boosts=NO_LEVEL_BOOSTS, ceiling=None, start_level=1)
