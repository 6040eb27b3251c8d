"""Bonus-first: the player chooses the modifiers, and a d6 picks each score within its range."""

from dataclasses import dataclass, replace

from ..abilities import ABILITIES, ZEROS, Ability, Scale, Six
from ..ancestry import NO_ANCESTRY, Ancestry, Demihumans, describe_changes
from ..dice import D6, Dice, Throw
from ..entries import Entry, Reading, Roll
from ..errors import RuleError, require
from ..house import HouseRules, Trade
from ..odds.chart import BonusOdds, Start, bonus_odds
from ..steps import AncestryStep, Made, RollingStep, Step
from ..words import counted, signed
from .base import Method, Setting

LOW_CAP, ORDINARY_CAP, HIGH_CAP = 1, 2, 3
PENALTY = -1


@dataclass(frozen=True)
class Spread:
    """Bonuses that a player is considering, legal or not."""

    rules: HouseRules
    ancestry: Ancestry
    bonuses: Six

    def cap(self, ability: Ability) -> int:
        """The highest starting bonus, before any trade."""
        if self.rules.demihumans is Demihumans.CAPS:
            if ability is self.ancestry.high_cap:
                return HIGH_CAP
            if ability is self.ancestry.low_cap:
                return LOW_CAP

        return ORDINARY_CAP

    @property
    def lifted(self) -> list[Ability]:
        """The abilities that are above their cap."""
        return [ability for ability in ABILITIES if ability.of(self.bonuses) > self.cap(ability)]

    @property
    def has_penalty(self) -> bool:
        return PENALTY in self.bonuses

    @property
    def points(self) -> int:
        """What there is to spend. A −1 that has not bought the cap buys a point, if it may."""
        trade = self.rules.trade
        bought_cap = trade.buys_cap and self.lifted

        return self.rules.bonus_points + (self.has_penalty and trade.buys_point and not bought_cap)

    @property
    def spent(self) -> int:
        return sum(bonus for bonus in self.bonuses if bonus > 0)

    @property
    def points_left(self) -> int:
        return self.points - self.spent

    @property
    def fault(self) -> str | None:
        """Why the spread is not legal yet."""
        return self._penalty_fault() or self._cap_fault() or self._points_fault()

    def _penalty_fault(self) -> str | None:
        if min(self.bonuses) < PENALTY:
            return "Give each ability a bonus of −1 or more."
        if self.has_penalty and self.rules.trade is Trade.OFF:
            return "This campaign does not allow a −1."
        if self.bonuses.count(PENALTY) > 1:
            return "Only one ability can take the −1."

        return None

    def _cap_fault(self) -> str | None:
        for ability in self.lifted:
            cap = self.cap(ability)
            can_lift = self.rules.trade.buys_cap and cap == ORDINARY_CAP

            if not can_lift or ability.of(self.bonuses) > HIGH_CAP:
                return f"{ability.label} is capped at {signed(cap)}."
            if not self.has_penalty:
                return f"A +3 in {ability.label} needs a −1 in another ability."

        return "The −1 lifts the cap of only one ability." if len(self.lifted) > 1 else None

    def _points_fault(self) -> str | None:
        left = self.points_left

        if left < 0:
            both = self.lifted and self.rules.trade is Trade.EITHER
            why = " The −1 buys the +3 or an extra point, not both." if both else ""
            return f"That is {counted(-left, 'point')} too many.{why}"

        if self.has_penalty and self.rules.trade is Trade.CAP and not self.lifted:
            return "The −1 buys nothing yet. Raise a +2 to +3, or give the −1 back."
        if left and self.has_penalty and self.spent == self.rules.bonus_points:
            return "The −1 buys nothing yet. Spend the extra point, or give the −1 back."

        return f"Spend {counted(left, 'more point')}." if left else None


@dataclass(frozen=True)
class SpreadLocked(Entry):
    kind = "spread"

    bonuses: Six
    ancestry: str

    def __post_init__(self) -> None:
        require(len(self.bonuses) == len(ABILITIES), "Give each of the six abilities a bonus.")

    @property
    def text(self) -> str:
        ancestry = f" ({self.ancestry})" if self.ancestry else ""

        return f"Locked in {describe_changes(self.bonuses) or 'no bonuses'}{ancestry}."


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

    def effect(self, ancestry: Ancestry) -> str:
        if self.rules.demihumans is Demihumans.CAPS:
            caps = (ancestry.high_cap, "up to +3"), (ancestry.low_cap, "at most +1")
            return ", ".join(f"{ability.short} {cap}" for ability, cap in caps if ability)

        modifiers = describe_changes(self.d6_modifiers(ancestry))

        return modifiers and f"{modifiers} on the d6"

    def d6_modifiers(self, ancestry: Ancestry) -> Six:
        return ancestry.d6_modifiers if self.rules.demihumans is Demihumans.D6_MODIFIERS else ZEROS

    @property
    def modifiers_in_play(self) -> list[int]:
        return sorted({0}.union(*map(self.d6_modifiers, self.rules.ancestries)))

    def first_spread(self) -> Spread:
        """A legal spread to start from, with the points dealt out from the top."""
        ancestry = self.ancestries[0] if self.ancestries else NO_ANCESTRY
        points = self.rules.bonus_points

        return Spread(self.rules, ancestry, tuple(int(n < points) for n in range(len(ABILITIES))))

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, SpreadLocked):
            return super().after(entry)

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
    d6_modifiers: Six
    rolls: tuple[Roll, ...] = ()

    @property
    def dice(self) -> Dice:
        return D6

    @property
    def in_hand(self) -> tuple[int, ...]:
        return tuple(roll.score for roll in self.rolls)

    @property
    def awaited(self) -> tuple[str, ...]:
        return tuple(ability.label for ability in ABILITIES[len(self.rolls) :])

    @property
    def lines(self) -> list[ChartLine]:
        rolls = dict(zip(ABILITIES, self.rolls, strict=False))
        abilities = zip(ABILITIES, self.spread.bonuses, self.d6_modifiers, strict=True)

        return [
            ChartLine(ability, bonus, modifier, self.rules.chart.row(bonus), rolls.get(ability))
            for ability, bonus, modifier in abilities
        ]

    def record(self, thrown: Throw) -> Roll:
        ability = ABILITIES[len(self.rolls)]
        bonus, modifier = ability.of(self.spread.bonuses), ability.of(self.d6_modifiers)

        return Roll(
            thrown.source,
            thrown.dice,
            score=self.rules.chart.score(bonus, thrown.result, modifier),
            reading=Reading(ability, bonus, thrown.result, modifier),
        )

    def after(self, entry: Entry) -> Step:
        if not isinstance(entry, Roll):
            return super().after(entry)

        step = replace(self, rolls=(*self.rolls, entry))

        if step.awaited:
            return step

        scores = tuple(roll.score for roll in step.rolls)

        return Made(self.rules, step, scores, self.spread.ancestry, d6_modifiers=self.d6_modifiers)


_TRADES = {
    Trade.POINT: "one more point",
    Trade.CAP: "a cap of +3 on another",
    Trade.EITHER: "either one more point or a cap of +3 on another",
}
_DEMIHUMANS = {
    Demihumans.CAPS: "Your ancestry may change your caps",
    Demihumans.D6_MODIFIERS: "Your ancestry may modify those d6s, now and whenever you advance",
}


class BonusFirst(Method):
    key = "bonus-first"
    name = "Bonus-first"
    blurb = "Choose your modifiers, and a d6 picks each exact score."
    settings = (Setting.BONUSES,)
    scale = Scale.OLD_SCHOOL

    def begin(self, rules: HouseRules) -> Step:
        return Spreading(rules)

    def explain(self, rules: HouseRules) -> list[str]:
        trade, effects = _TRADES.get(rules.trade), Spreading(rules).ancestry_effects
        sentences = [
            f"You spend exactly {counted(rules.bonus_points, 'point')} on bonuses, none above +2.",
            trade and f"You may take −1 in one ability, for {trade}.",
            "Then a d6 for each ability picks its exact score: a +1 becomes 13, 14 or 15.",
            effects and f"{_DEMIHUMANS[rules.demihumans]}: {effects}.",
        ]

        return [sentence for sentence in sentences if sentence]

    def odds(self, rules: HouseRules) -> BonusOdds:
        step = Spreading(rules)

        return bonus_odds(rules.chart, step.bonuses, step.modifiers_in_play)

    def starts(self, rules: HouseRules) -> list[Start]:
        return [Start(row.label, row.chances, row.modifier) for row in self.odds(rules).rows]

    def in_brief(self, rules: HouseRules) -> list[str]:
        return [counted(rules.bonus_points, "bonus point")]
