"""Demihumans: what each ancestry touches."""

from dataclasses import dataclass
from enum import StrEnum

from .abilities import ABILITIES, ZEROS, Ability, Six
from .words import signed

MAX_D6_MODIFIER = 5
MAX_ADJUSTMENT = 10
LOWEST_ADJUSTED = 3


class Demihumans(StrEnum):
    NONE = "none"
    CAPS = "caps"
    D6_MODIFIERS = "d6-modifiers"


@dataclass(frozen=True)
class Ancestry:
    name: str
    high_cap: Ability | None = None
    low_cap: Ability | None = None
    d6_modifiers: Six = ZEROS
    adjustments: Six = ZEROS


# Stands in wherever ancestry changes nothing, and so is never asked for.
NO_ANCESTRY = Ancestry("")


def adjusted(score: int, adjustment: int) -> int:
    """A penalty stops at 3, and does not lift a score that was already lower."""
    return max(score + adjustment, min(score, LOWEST_ADJUSTED))


def changes(**by_ability: int) -> Six:
    return tuple(by_ability.get(ability, 0) for ability in ABILITIES)


def describe_changes(six: Six) -> str:
    """For example "Con +2, Cha −2", with the gains first."""
    touched = sorted((a for a in ABILITIES if a.of(six)), key=lambda ability: ability.of(six) < 0)

    return ", ".join(f"{ability.short} {signed(ability.of(six))}" for ability in touched)


def _demihuman(name: str, gifted: Ability, hindered: Ability) -> Ancestry:
    two_each_way = changes(**{gifted: 2, hindered: -2})

    return Ancestry(name, gifted, hindered, two_each_way, two_each_way)


STARTING_ANCESTRIES = (
    Ancestry("Human"),
    _demihuman("Dwarf", Ability.CONSTITUTION, Ability.CHARISMA),
    _demihuman("Elf", Ability.DEXTERITY, Ability.CONSTITUTION),
    _demihuman("Gnome", Ability.CONSTITUTION, Ability.STRENGTH),
    _demihuman("Halfling", Ability.DEXTERITY, Ability.STRENGTH),
    Ancestry(
        "Half-orc",
        high_cap=Ability.STRENGTH,
        low_cap=Ability.CHARISMA,
        d6_modifiers=changes(str=2, int=-1, cha=-1),
        adjustments=changes(str=2, int=-2, cha=-2),
    ),
)
