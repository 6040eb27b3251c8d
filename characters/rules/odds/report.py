"""All the odds of one set of house rules."""

from dataclasses import dataclass
from functools import lru_cache

from ..house import HouseRules
from ..methods import Method, Setting, offered, settings_used
from ..methods.bonus_first import Spreading
from ..words import signed
from .chart import bonus_odds, expected_by_level

# Where the growth of a score is followed from, for methods that make scores directly.
_SAMPLE_SCORES = (8, 10, 13, 16)


@dataclass(frozen=True)
class Growth:
    """One ability's mean score at each level, if it is picked at every chance."""

    start: str
    means: list[float]

    # Its mean at the last level if the abilities are picked blindly instead.
    picked_blindly: float


@dataclass(frozen=True)
class Report:
    rules: HouseRules
    methods: list[tuple[Method, object]]
    growth: list[Growth]
    growth_with_modifiers: list[Growth]

    @property
    def by_level(self) -> list[tuple[float, ...]]:
        return list(zip(*(curve.means for curve in self.growth), strict=True))


@lru_cache(maxsize=64)
def report(rules: HouseRules) -> Report:
    methods = [(method, method.odds(rules)) for method in offered(rules)]

    if not rules.pace:
        return Report(rules, methods, [], [])

    if Setting.BONUSES not in settings_used(rules):
        return Report(rules, methods, [_growth(rules, str(s), {s: 1}) for s in _SAMPLE_SCORES], [])

    step = Spreading(rules)
    plain, modified = [], []

    for row in bonus_odds(rules.chart, step.bonuses, step.modifiers_in_play).rows:
        if row.modifier:
            start = f"{signed(row.bonus)}, d6 {signed(row.modifier)}"
            modified.append(_growth(rules, start, row.chances, row.modifier))
        else:
            plain.append(_growth(rules, signed(row.bonus), row.chances))

    return Report(rules, methods, plain, modified)


def _growth(rules: HouseRules, start: str, chances: dict[int, float], modifier: int = 0) -> Growth:
    chart, pace = rules.chart, rules.pace
    blindly = expected_by_level(chart, pace, chances, modifier, picked=pace.abilities / 6)

    return Growth(start, expected_by_level(chart, pace, chances, modifier), blindly[-1])
