"""Ancestries, and what each one touches."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..errors import require, require_within
from ..words import NAME_LENGTH, signed
from .abilities import ABILITIES, ZEROS, Ability, Six

MAX_ANCESTRIES = 50
D6_MODIFIERS = range(-5, 6)
ADJUSTMENTS = range(-10, 11)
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

    def __post_init__(self) -> None:
        require(
            self.high_cap is None or self.high_cap != self.low_cap,
            "One ability cannot have both caps.",
            "low_cap",
        )
        require(
            len(self.d6_modifiers) == len(self.adjustments) == len(ABILITIES),
            "An ancestry has one d6 modifier and one adjustment for each ability.",
        )

        for modifier, adjustment in zip(self.d6_modifiers, self.adjustments, strict=True):
            require_within(modifier, D6_MODIFIERS, "A d6 modifier", "d6_modifiers")
            require_within(adjustment, ADJUSTMENTS, "An adjustment", "adjustments")


# Stands in wherever ancestry changes nothing, and so is never asked for.
NO_ANCESTRY = Ancestry("")


def check_ancestries(ancestries: Sequence[Ancestry]) -> None:
    too_many = f"A campaign can have up to {MAX_ANCESTRIES} ancestries."
    unnamed = f"An ancestry needs a name of up to {NAME_LENGTH} characters."
    seen = set()

    require(len(ancestries) <= MAX_ANCESTRIES, too_many, "ancestries")

    for name in (ancestry.name for ancestry in ancestries):
        require(0 < len(name) <= NAME_LENGTH, unnamed, "ancestries")
        require(name.casefold() not in seen, f"{name} is in the list twice.", "ancestries")
        seen.add(name.casefold())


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
