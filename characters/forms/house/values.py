"""The sections of the house-rules form, and what their fields hold for a set of rules."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict

from ...rules.dice import notation
from ...rules.house import HouseRules
from ...rules.house.costs import CUSTOM
from ...rules.house.games import DEFAULT_GAME, game_of
from . import ancestries
from .array import ArraySection
from .bonus_first import BonusesSection
from .classic import ClassicSection
from .grids import ChartSection, TableSection
from .modifiers import ScaleSection
from .section import Section
from .sections import (
    AbilitiesSection,
    AncestriesSection,
    ChangesSection,
    DemihumansSection,
    DiceSection,
    GameSection,
    LevelUpsSection,
    MethodsSection,
    OwnDiceSection,
    RealDiceSection,
    StartSection,
    TargetSection,
)

SECTIONS: tuple[type[Section], ...] = (
    GameSection,
    MethodsSection,
    TargetSection,
    DiceSection,
    DemihumansSection,
    BonusesSection,
    ClassicSection,
    ArraySection,
    AncestriesSection,
    StartSection,
    LevelUpsSection,
    ChartSection,
    TableSection,
    AbilitiesSection,
    ScaleSection,
    OwnDiceSection,
    RealDiceSection,
    ChangesSection,
)

Values = dict[str, list[str]]


def section_values(kind: type[Section], rules: HouseRules) -> Values:
    """What a browser would send for one section of these rules."""
    rows = ancestries.BaseAncestries.values(rules) if kind is AncestriesSection else {}

    return as_sent(kind.values(rules) | rows)


def field_values(rules: HouseRules) -> Mapping[str, list[str]]:
    return {name: sent for kind in SECTIONS for name, sent in section_values(kind, rules).items()}


def as_sent(values: Mapping[str, Any]) -> Values:
    def each(value: Any) -> list[str]:
        if isinstance(value, bool):
            return ["on"] if value else []

        if isinstance(value, list | tuple):
            return [str(item) for item in value]

        return ["" if value is None else str(value)]

    return {name: each(value) for name, value in values.items()}


def query_for(rules: HouseRules, prefix: str = "", origin: HouseRules | None = None) -> str:
    """The shortest query from which any page with the form gets these rules."""
    origin, query = origin or game_of(rules).rules, QueryDict(mutable=True)
    implied = {**field_values(origin), "game": [DEFAULT_GAME]}

    if rules.count != origin.count:
        del implied["rolls"]

    for name, values in field_values(rules).items():
        unused_cost = name.startswith("cost_") and rules.table.key != CUSTOM

        if values != implied.get(name, [""]) and not unused_cost:
            query.setlist(prefix + name, values or [""])

    if prefix + "dice" in query:
        query[prefix + "dice"] = notation(rules.dice)

    return query.urlencode()
