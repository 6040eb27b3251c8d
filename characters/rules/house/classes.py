"""Character classes. A class is advice on where scores belong, and a player need not pick one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..words import listing
from .abilities import Abilities, Ability, Scores


@dataclass(frozen=True)
class CharacterClass:
    name: str

    # The keys of the abilities that matter most to it, in order, and why the first does.
    wants: tuple[str, ...]
    why: str

    # The lowest base score that it allows in an ability.
    needs: Mapping[str, int] = field(default_factory=dict, hash=False)

    # The levels that bring it a boost which other classes do not get. Stored logs depend on these.
    extra_levels: tuple[int, ...] = ()

    def fits(self, abilities: Abilities) -> bool:
        """Whether a campaign has every ability that it speaks of."""
        return {*self.wants, *self.needs} <= set(abilities.keys)

    def priorities(self, abilities: Abilities, then: tuple[str, ...] = ()) -> list[Ability]:
        """The abilities that it wants, any of `then`, and the rest in the campaign's order."""
        keys = dict.fromkeys((*self.wants, *then))
        wanted = [abilities.named(key) for key in keys if key in abilities.keys]

        return wanted + [ability for ability in abilities if ability not in wanted]

    def placed(self, scores: Scores, abilities: Abilities) -> Scores:
        keys = (ability.key for ability in self.priorities(abilities))

        return abilities.having(dict(zip(keys, sorted(scores, reverse=True), strict=True)))

    def advice(self, abilities: Abilities) -> str:
        first, *others = (abilities.label(key) for key in self.wants)
        reason = f"{self.with_article.capitalize()} needs {first} most, {self.why}."

        if not others:
            return reason

        return f"{reason} {listing(others)} {'come' if others[1:] else 'comes'} next."

    def refusal(self, scores: Scores, abilities: Abilities) -> str:
        """Why these base scores rule it out, if they do."""
        missed = abilities.missed(abilities.having(self.needs), scores)

        return f"{self.with_article.capitalize()} needs {missed}." if missed else ""

    @property
    def with_article(self) -> str:
        return f"{'an' if self.name[0] in 'AEIOU' else 'a'} {self.name.lower()}"


def _advised(name: str, wants: str, why: str) -> CharacterClass:
    return CharacterClass(name, tuple(wants.split()), why)


_WEAPONS, _SPELLS = "to hit hard with weapons", "to cast spells"

# The first ability of each is the book's primary one, and the rest are our advice.
D20_CLASSES = (
    _advised("Barbarian", "str con dex", _WEAPONS),
    _advised("Bard", "cha dex con", "to cast spells and win people over"),
    _advised("Cleric", "wis con str", _SPELLS),
    _advised("Druid", "wis con dex", _SPELLS),
    _advised("Fighter", "str con dex", _WEAPONS),
    _advised("Monk", "dex wis con", "to strike and to dodge"),
    _advised("Paladin", "str cha con", _WEAPONS),
    _advised("Ranger", "dex wis con", "to shoot straight and move unseen"),
    _advised("Rogue", "dex con int", "to sneak and to strike"),
    _advised("Sorcerer", "cha con dex", _SPELLS),
    _advised("Warlock", "cha con dex", _SPELLS),
    _advised("Wizard", "int con dex", _SPELLS),
)


def d20_classes(*, without: str) -> tuple[CharacterClass, ...]:
    return tuple(each for each in D20_CLASSES if each.name not in without.split())


_EXTRA_LEVELS_IN_5E = {"Fighter": (6, 14), "Rogue": (10,)}
CLASSES_5E = tuple(
    replace(each, extra_levels=_EXTRA_LEVELS_IN_5E.get(each.name, ())) for each in D20_CLASSES
)

_EXPERIENCE = "since a high score earns more experience"
OLD_SCHOOL_CLASSES = (
    CharacterClass("Cleric", ("wis",), _EXPERIENCE),
    CharacterClass("Fighter", ("str",), _EXPERIENCE),
    CharacterClass("Magic-user", ("int",), _EXPERIENCE),
    CharacterClass("Thief", ("dex",), _EXPERIENCE),
)
CLASSES_BX = (
    *OLD_SCHOOL_CLASSES,
    CharacterClass("Dwarf", ("str",), _EXPERIENCE, {"con": 9}),
    CharacterClass("Elf", ("int", "str"), _EXPERIENCE, {"int": 9}),
    CharacterClass("Halfling", ("dex", "str"), _EXPERIENCE, {"con": 9, "dex": 9}),
)
CLASSES_SHADOWDARK = (
    _advised("Fighter", "str con dex", _WEAPONS),
    _advised("Priest", "wis con str", _SPELLS),
    _advised("Thief", "dex con int", "to sneak and to strike"),
    _advised("Wizard", "int con dex", _SPELLS),
)
