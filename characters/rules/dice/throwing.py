"""Throwing dice, and checking that a recorded throw could have happened."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from random import Random

from ..errors import RuleError, require
from ..words import a_score
from .chances import weights
from .model import Dice, Die, Pool, Source, Throw
from .printing import notation

# Past this many rerolls, a die is thrown among its remaining faces alone. The odds are the same.
MAX_REROLLS = 10

# One whole throw in ten stands at worst, so so many failures running will never be seen.
_MOST_REDONE = 1000

# The faces that one die showed, in order.
Faces = tuple[int, ...]


def throw(dice: Dice, rng: Random) -> Throw:
    shown: list[tuple[Faces, ...]] = []

    for _ in range(_MOST_REDONE):
        shown = [*shown[-MAX_REROLLS:], tuple(_faces(p, rng) for p in _pool_of_each_die(dice))]

        if _settle(dice, shown[-1]).result >= dice.redo_below:
            return _with_redone(dice, shown)

    raise RuleError(f"{notation(dice)} all but never reaches {dice.redo_below}.")


def typed_throw(dice: Dice, result: int) -> Throw:
    _check_result(dice, result)

    return Throw(result, Source.TYPED)


def draw_weighted(options: Mapping[int, int], rng: Random) -> int:
    """One of the keys, each as likely as its weight. Whole numbers keep the odds exact."""
    bounds = list(accumulate(options.values()))

    return list(options)[bisect_right(bounds, rng.randrange(bounds[-1]))]


def check_throw(dice: Dice, recorded: Throw) -> None:
    if recorded.source is not Source.APP:
        require(not recorded.dice, "Only the app's own throws have faces.")
        _check_result(dice, recorded.result)
        return

    pools = _pool_of_each_die(dice)
    faces = [(*die.rerolled, die.face) for die in recorded.dice]
    shown = [tuple(faces[n : n + len(pools)]) for n in range(0, len(faces), len(pools))]

    require(
        shown
        and all(len(each) == len(pools) and all(map(_can_show, pools, each)) for each in shown),
        "These are not faces that the campaign's dice can show.",
    )

    stands = [_settle(dice, each).result >= dice.redo_below for each in shown]

    require(
        stands[-1] and not any(stands[:-1]) and _with_redone(dice, shown) == recorded,
        "The dice do not add up to the recorded result.",
    )


def _with_redone(dice: Dice, shown: list[tuple[Faces, ...]]) -> Throw:
    """The last throw, after the dice of any that fell short, which all count as dropped."""
    last = _settle(dice, shown[-1])
    redone = [replace(die, kept=False) for each in shown[:-1] for die in _settle(dice, each).dice]

    return replace(last, dice=(*redone, *last.dice)) if redone else last


def _check_result(dice: Dice, result: int) -> None:
    if result in weights(dice):
        return

    if dice.lowest < result < dice.highest:
        raise RuleError(f"No throw of {notation(dice)} makes {a_score(result)}.")

    raise RuleError(
        f"{notation(dice)} cannot give {result}: it runs from {dice.lowest} to {dice.highest}."
    )


def _pool_of_each_die(dice: Dice) -> list[Pool]:
    return [pool for pool in dice.pools for _ in range(pool.count)]


def _faces(pool: Pool, rng: Random) -> Faces:
    faces = [rng.randint(1, pool.sides)]

    for rerolled, until_gone in pool.rerolls:
        for _ in range(MAX_REROLLS if until_gone else 1):
            if faces[-1] in rerolled:
                faces.append(rng.randint(1, pool.sides))

        if until_gone and faces[-1] in rerolled:
            faces.append(rng.choice([f for f in range(1, pool.sides + 1) if f not in rerolled]))

    return tuple(faces)


def _can_show(pool: Pool, faces: Faces) -> bool:
    place = 0

    for rerolled, until_gone in pool.rerolls:
        while place < len(faces) and faces[place] in rerolled:
            place += 1

            if not until_gone:
                break

    return place == len(faces) - 1 and 1 <= faces[-1] <= pool.sides


# Each throw is settled when it is made, when it is checked, and at every replay.
@lru_cache(maxsize=2048)
def _settle(dice: Dice, shown: tuple[Faces, ...]) -> Throw:
    landed: list[Die] = []

    for pool in dice.pools:
        landed += _settle_pool(pool, shown[len(landed) : len(landed) + pool.count])

    result = dice.constant + sum(die.value for die in landed if die.kept)

    return Throw(max(result, dice.floor), Source.APP, tuple(landed))


def _settle_pool(pool: Pool, shown: Sequence[Faces]) -> list[Die]:
    values = [max(faces[-1], pool.minimum) for faces in shown]
    lowest_first = sorted(range(pool.count), key=values.__getitem__)
    kept = lowest_first[pool.drop_lowest : pool.count - pool.drop_highest]

    return [
        Die(pool.sides, faces[-1], pool.sign * values[place], place in kept, faces[:-1])
        for place, faces in enumerate(shown)
    ]
