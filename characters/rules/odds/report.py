"""All the odds of one set of house rules."""

from dataclasses import dataclass
from functools import lru_cache, partial

from ..house import HouseRules
from ..methods import Method, offered
from .chart import Start, expected_by_level

# Where the growth of a score is followed from, for methods that make scores directly.
_SAMPLE_STARTS = [Start(str(score), {score: 1}) for score in (8, 10, 13, 16)]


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
    own_starts = [start for method in offered(rules) for start in method.starts(rules)]
    starts = (own_starts or _SAMPLE_STARTS) if rules.pace else []

    return Report(
        rules,
        methods,
        growth=[_growth(rules, start) for start in starts if not start.modifier],
        growth_with_modifiers=[_growth(rules, start) for start in starts if start.modifier],
    )


def _growth(rules: HouseRules, start: Start) -> Growth:
    means = partial(expected_by_level, rules.chart, rules.pace, start.chances, start.modifier)

    return Growth(start.label, means(), means(picked=rules.pace.abilities / 6)[-1])
