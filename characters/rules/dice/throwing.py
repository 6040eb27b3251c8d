"""Throwing dice, and checking that a recorded throw could have happened."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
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

# The faces that one die showed, in order.
Faces = tuple[int, ...]


def throw(dice: Dice, rng: Random) -> Throw:
    return _settle(dice, tuple(_faces(pool, rng) for pool in _pool_of_each_die(dice)))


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
    shown = tuple((*die.rerolled, die.face) for die in recorded.dice)

    require(
        len(shown) == len(pools) and all(map(_can_show, pools, shown)),
        "These are not faces that the campaign's dice can show.",
    )
    require(_settle(dice, shown) == recorded, "The dice do not add up to the recorded result.")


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
    rerolls = MAX_REROLLS if pool.until_gone else 1

    while faces[-1] in pool.rerolled and len(faces) <= rerolls:
        faces.append(rng.randint(1, pool.sides))

    if pool.until_gone and faces[-1] in pool.rerolled:
        faces.append(rng.choice(pool.faces))

    return tuple(faces)


def _can_show(pool: Pool, faces: Faces) -> bool:
    *earlier, last = faces

    if not (1 <= last <= pool.sides and pool.rerolled.issuperset(earlier)):
        return False
    if earlier and not pool.until_gone:
        return len(earlier) == 1

    return last not in pool.rerolled


# Each throw is settled when it is made, when it is checked, and at every replay.
@lru_cache(maxsize=2048)
def _settle(dice: Dice, shown: tuple[Faces, ...]) -> Throw:
    landed: list[Die] = []

    for pool in dice.pools:
        landed += _settle_pool(pool, shown[len(landed) : len(landed) + pool.count])

    result = dice.constant + sum(die.value for die in landed if die.kept)

    return Throw(result, Source.APP, tuple(landed))


def _settle_pool(pool: Pool, shown: Sequence[Faces]) -> list[Die]:
    values = [max(faces[-1], pool.minimum) for faces in shown]
    lowest_first = sorted(range(pool.count), key=values.__getitem__)
    kept = lowest_first[pool.drop_lowest : pool.count - pool.drop_highest]

    return [
        Die(pool.sides, faces[-1], pool.sign * values[place], place in kept, faces[:-1])
        for place, faces in enumerate(shown)
    ]
