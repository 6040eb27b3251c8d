"""The steps of bonus-first: locking in a spread, and a d6 for each ability."""

from dataclasses import dataclass, replace

from ...dice import D6, Dice, Throw
from ...engine.entries import Entry, Reading, Roll
from ...engine.steps import AncestryStep, Made, RollingStep, Step
from ...errors import RuleError, require
from ...house import Trade
from ...house.abilities import Abilities, Ability, Scores
from ...house.ancestry import Ancestry, Demihumans
from .spread import HIGH_CAP, ORDINARY_CAP, PENALTY, Spread


@dataclass(frozen=True)
class SpreadLocked(Entry):
    kind = "spread"
    leads_to_dice = True

    bonuses: Scores
    ancestry: str

    def describe(self, abilities: Abilities) -> str:
        ancestry = f" ({self.ancestry})" if self.ancestry else ""

        return f"Locked in {abilities.changes(self.bonuses) or 'no bonuses'}{ancestry}."


@dataclass(frozen=True)
class Spreading(AncestryStep):
    label = "Choosing bonuses"

    @property
    def bonuses(self) -> range:
        """Every bonus that some spread could hold under these rules."""
        rules = self.rules
        high_cap = rules.demihumans is Demihumans.CAPS and any(a.high_cap for a in rules.ancestries)
        highest = HIGH_CAP if high_cap or rules.trade.buys_cap else ORDINARY_CAP

        return range(0 if rules.trade is Trade.OFF else PENALTY, highest + 1)

    def changes_by(self, ancestry: Ancestry) -> str:
        if self.rules.demihumans is Demihumans.CAPS:
            caps = (ancestry.high_cap, "up to +3"), (ancestry.low_cap, "at most +1")
            named = self.rules.abilities.named
            return ", ".join(f"{named(key).short} {cap}" for key, cap in caps if key)

        modifiers = self.rules.abilities.changes(self.d6_modifiers(ancestry))

        return modifiers and f"{modifiers} on the d6"

    def d6_modifiers(self, ancestry: Ancestry) -> Scores:
        apply = self.rules.demihumans is Demihumans.D6_MODIFIERS

        return (ancestry if apply else self.no_ancestry).d6_modifiers

    @property
    def modifiers_in_play(self) -> list[int]:
        return sorted({0}.union(*map(self.d6_modifiers, self.rules.ancestries)))

    def choice_made_by(self, entry: Entry) -> str:
        return "bonuses" if isinstance(entry, SpreadLocked) else ""

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, SpreadLocked):
            return super().after(entry)

        require(len(entry.bonuses) == self.rules.count, "Give each ability a bonus.")
        spread = Spread(self.rules, self.ancestry(entry.ancestry), entry.bonuses)

        if fault := spread.fault:
            raise RuleError(fault)

        return RollingD6s(self.rules, spread, self.d6_modifiers(spread.ancestry))


@dataclass(frozen=True)
class ChartLine:
    """One ability's row of the chart, and its roll once there is one."""

    ability: Ability
    bonus: int
    modifier: int
    row: tuple[int, ...]
    roll: Roll | None


@dataclass(frozen=True)
class RollingD6s(RollingStep):
    spread: Spread
    d6_modifiers: Scores
    rolls: tuple[Roll, ...] = ()

    @property
    def dice(self) -> Dice:
        return D6

    @property
    def in_hand(self) -> tuple[int, ...]:
        return tuple(roll.score for roll in self.rolls)

    @property
    def awaited(self) -> tuple[str, ...]:
        return self.rules.abilities.names[len(self.rolls) :]

    @property
    def lines(self) -> list[ChartLine]:
        rolls = dict(zip(self.rules.abilities, self.rolls, strict=False))
        abilities = zip(self.rules.abilities, self.spread.bonuses, self.d6_modifiers, strict=True)

        return [
            ChartLine(ability, bonus, modifier, self.rules.chart.row(bonus), rolls.get(ability))
            for ability, bonus, modifier in abilities
        ]

    def record(self, thrown: Throw) -> Roll:
        ability = list(self.rules.abilities)[len(self.rolls)]
        bonus, modifier = ability.of(self.spread.bonuses), ability.of(self.d6_modifiers)

        return Roll(
            thrown.source,
            thrown.dice,
            score=self.rules.chart.score(bonus, thrown.result, modifier),
            reading=Reading(ability.key, bonus, thrown.result, modifier),
        )

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, Roll):
            return super().after(entry)

        step = replace(self, rolls=(*self.rolls, entry))

        if step.awaited:
            return step

        scores = tuple(roll.score for roll in step.rolls)

        return Made(
            self.rules,
            step,
            scores,
            self.spread.ancestry,
            self.rules.abilities.zeros,
            self.d6_modifiers,
        )
