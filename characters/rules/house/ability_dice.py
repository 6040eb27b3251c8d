"""Dice that some abilities have of their own, in place of the campaign's."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..dice import Dice
from .abilities import Abilities


@dataclass(frozen=True)
class AbilityDice:
    # Each ability's key with its dice. They are sorted by key, so that equal rules compare equal.
    pairs: tuple[tuple[str, Dice], ...] = ()

    @classmethod
    def of(cls, by_key: Mapping[str, Dice]) -> "AbilityDice":
        return cls(tuple((key, by_key[key]) for key in sorted(by_key)))

    def __bool__(self) -> bool:
        return bool(self.pairs)

    @property
    def by_key(self) -> dict[str, Dice]:
        return dict(self.pairs)

    def only_for(self, abilities: Abilities) -> "AbilityDice":
        return AbilityDice(tuple(pair for pair in self.pairs if pair[0] in abilities.keys))

    def names_by_dice(
        self, abilities: Abilities, usual: Dice | None = None
    ) -> dict[Dice, list[str]]:
        """An ability with no dice of its own is listed under `usual`, if that is given."""
        names: dict[Dice, list[str]] = {}

        for ability in abilities:
            if dice := self.by_key.get(ability.key, usual):
                names.setdefault(dice, []).append(ability.label)

        return names


NO_ABILITY_DICE = AbilityDice()
