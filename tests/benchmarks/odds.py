"""Time one piece of odds work from cold, in this fresh process, and print the seconds."""

import sys
import time
from contextlib import suppress
from dataclasses import replace

import icepool

from characters.display.odds import report
from characters.rules.dice import parse
from characters.rules.errors import RuleError
from characters.rules.house import HouseRules, Pace
from characters.rules.house.abilities import USUAL, Abilities, Scale
from characters.rules.house.costs import custom_table
from characters.rules.house.standard import Standard
from characters.rules.methods import METHODS, check_rules

EVERYTHING = HouseRules(
    methods=tuple(key for key in METHODS if key != "shared"),
    scale=Scale.OLD_SCHOOL,
    rolls=12,
    pace=Pace(6, 1),
    target=100,
)
STRICT = Standard(least_sum=80, greatest_sum=170, least_modifiers=3)


def table(steepness):
    return custom_table({score: score**2 // steepness for score in range(1, 31)})


# The slowest rules found for each part of the work, with every method on offer at once.
HEAVY = {
    "dice": replace(EVERYTHING, dice=parse("20d50kl2"), table=table(10)),
    "standard": replace(EVERYTHING, dice=parse("1d30"), table=table(40), standard=STRICT),
    "both": replace(EVERYTHING, dice=parse("20d30dl9dh10"), table=table(30), standard=STRICT),
    "wide": replace(EVERYTHING, dice=parse("1d30"), table=table(10), standard=STRICT),
}

TEN = Abilities((*USUAL.names, "Honor", "Sanity", "Luck", "Perception"))
STRICT_TEN = Standard(least_sum=130, greatest_sum=280, least_modifiers=3)

HEAVY |= {
    f"{name}-ten": replace(
        rules.with_abilities(TEN), target=160, standard=rules.standard and STRICT_TEN
    )
    for name, rules in HEAVY.items()
}
HEAVY["usual-ten"] = replace(
    EVERYTHING.with_abilities(TEN), target=50, standard=Standard(110, 150, 3, 2, 15), lift=10
)


def icepool_ranks():
    pool = icepool.d6.highest(4, 3).pool(6)

    return [pool[rank].mean() for rank in range(6)]


def balanced():
    return METHODS["balanced"].odds(HouseRules()).arrays.ranks


def heavy(name):
    """Refusing rules as too costly must be quick too."""
    with suppress(RuleError):
        check_rules(HEAVY[name])
        report(HEAVY[name])


if __name__ == "__main__":
    work = {"icepool": icepool_ranks, "balanced": balanced}.get(sys.argv[1])
    started = time.perf_counter()
    work() if work else heavy(sys.argv[1])

    print(time.perf_counter() - started)
