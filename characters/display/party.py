"""The party as the GM's screen lists it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.loader import render_to_string

from ..models import Campaign, Character
from ..rules.character.state import Standing
from ..rules.house import HouseRules, Pace
from ..rules.house.boosts import NO_LEVEL_BOOSTS
from ..store.records import Record, load_each
from .redrawing import drawn_once
from .roster import Roster

PARTY_PAGE = 50


@dataclass(frozen=True)
class Remarks:
    """What the GM is told about a character that its own log does not say."""

    earlier_rules: bool
    # Where the campaign has only ever had the one method, a row need not name it.
    names_method: bool

    # The other characters that were begun from the same browser, in words.
    same_browser: str


@dataclass(frozen=True)
class Row:
    name: str
    html: str
    disagrees: bool


def sheets(campaign: Campaign, number: str | None) -> dict[str, object]:
    """One page of the active characters, as sheet/sheets.html takes it."""
    active = campaign.characters.filter(standing=Standing.ACTIVE)
    page = Paginator(active, PARTY_PAGE).get_page(number)

    return {"page": page, "records": list(load_each(page))}


def remarks(roster: Roster, character: Character) -> Remarks:
    own, present = character.rules, roster.campaign.rules
    earlier_rules = own != present and _at_creation(own) != _at_creation(present)

    names_method = len({*own.methods, *present.methods}) > 1

    return Remarks(earlier_rules, names_method, roster.from_same_browser(character))


def rows(request: HttpRequest, roster: Roster, page: Iterable[Character]) -> list[Row]:
    def draw(characters: list[Character]) -> Iterator[Row]:
        return (_row(roster, record) for record in load_each(characters))

    sources = {("party", c.pk, c.log_length, remarks(roster, c)): c for c in page}

    return drawn_once(request, sources, draw)


def _row(roster: Roster, record: Record) -> Row:
    context = {
        "campaign": roster.campaign,
        "remarks": remarks(roster, record.character),
        "record": record,
        "character": record.character,
        "state": record.state,
    }
    html = render_to_string("gm/row.html", context)

    return Row(record.character.name, html, disagrees=record.disagreement is not None)


def _at_creation(rules: HouseRules) -> HouseRules:
    """Some changes reach everyone, so they leave nobody under earlier rules."""
    return replace(
        rules,
        pace=Pace(),
        level_boosts=NO_LEVEL_BOOSTS,
        ceiling=None,
        start_level=1,
        players_change_choices=False,
    )
