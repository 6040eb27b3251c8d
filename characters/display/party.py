"""The party and the log as the GM's screen lists them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from django.core.paginator import Page, Paginator
from django.db.models import OuterRef, QuerySet, Subquery

from ..models import PARTY_ORDER, Campaign, Character, RollLog
from ..records import Record, load_all
from ..rules.character.state import Standing
from ..rules.engine.entries import KINDS, Topic
from ..rules.house import HouseRules, Pace
from ..rules.house.boosts import NO_LEVEL_BOOSTS
from ..rules.words import listing

PARTY_PAGE = 50
LOG_PAGE = 30
OWN_LOG_PAGE = 200

# The log's filter, by the word in its address. Those words are public.
TOPICS = {
    "rolls": Topic.ROLLS,
    "rerolls": Topic.REROLLS,
    "advancement": Topic.LEVEL_UPS,
    "choices": Topic.CHOICES,
    "gm-actions": Topic.GM_ACTIONS,
}

_TWINS_NAMED = 3


@dataclass(frozen=True)
class Member:
    record: Record
    earlier_rules: bool

    # The other characters that were begun from the same browser, in words.
    twins: str


def page_of(characters: QuerySet[Character], number: str | None) -> Page[Character]:
    return Paginator(characters.order_by(*PARTY_ORDER), PARTY_PAGE).get_page(number)


def sheets(campaign: Campaign, number: str | None) -> dict[str, object]:
    """One page of the active characters, as sheet/sheets.html takes it."""
    page = page_of(campaign.characters.filter(standing=Standing.ACTIVE), number)

    return {"page": page, "records": load_all(page)}


def members(campaign: Campaign, characters: list[Character]) -> list[Member]:
    browsers = {character.browser for character in characters} - {""}
    others = campaign.characters.filter(browser__in=browsers).exclude(standing=Standing.SET_ASIDE)
    names: defaultdict[str, dict[int, str]] = defaultdict(dict)

    for browser, pk, name in others.values_list("browser", "pk", "name"):
        names[browser][pk] = name

    return [
        Member(
            record,
            earlier_rules=under_earlier_rules(record.character, campaign),
            twins=_twins(record.character, names[record.character.browser]),
        )
        for record in load_all(characters)
    ]


def under_earlier_rules(character: Character, campaign: Campaign) -> bool:
    """New level-ups reach everyone, so they leave nobody under earlier rules."""
    present: HouseRules = campaign.rules
    own: HouseRules = character.rules

    return own is not present and _at_creation(own) != _at_creation(present)


@lru_cache(maxsize=256)
def _at_creation(rules: HouseRules) -> HouseRules:
    return replace(rules, pace=Pace(), level_boosts=NO_LEVEL_BOOSTS, ceiling=None, start_level=1)


def log_page(
    campaign: Campaign, character: Character | None, topic: str | None, number: str | None
) -> Page[RollLog]:
    """Newest first. `topic` is a word from `TOPICS`, or one kind of entry."""
    rows = character.log.all() if character else campaign.log.all()

    if topic:
        kinds = [name for name, kind in KINDS.items() if kind.topic == TOPICS.get(topic)]
        rows = rows.filter(kind__in=kinds or [topic])

    # A subquery, since a join would be made for every row when the log is counted.
    names = Character.objects.filter(pk=OuterRef("character_id")).values("name")
    named: QuerySet[RollLog] = rows.annotate(who=Subquery(names))

    return Paginator(named.order_by("-pk"), LOG_PAGE).get_page(number)


def own_log_page(character: Character, number: str | None) -> Page[RollLog]:
    """One character's log, oldest first, in pages that hold any ordinary log whole."""
    return Paginator(character.log.order_by("number"), OWN_LOG_PAGE).get_page(number)


def _twins(character: Character, names: dict[int, str]) -> str:
    if character.pk not in names or len(names) == 1:
        return ""

    named = list(islice((name for pk, name in names.items() if pk != character.pk), _TWINS_NAMED))
    more = len(names) - 1 - len(named)

    return listing([*named, f"{more} more"] if more else named)
