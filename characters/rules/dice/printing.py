"""Dice as notation with one meaning, and as plain words."""

from ..words import listing, spelled
from .chances import mean
from .model import Dice, Pool


def notation(dice: Dice) -> str:
    pools = "".join(("-" if pool.sign < 0 else "+") + _pool_notation(pool) for pool in dice.pools)
    constant = f"{dice.constant:+}" if dice.constant else ""

    floor = f" floor {dice.floor}" if dice.floor else ""
    redo = f" redo<{dice.redo_below}" if dice.redo_below else ""

    return pools.removeprefix("+") + constant + floor + redo


def describe(dice: Dice) -> str:
    """For example, "Roll four d6, keep the best three: 3 to 18, average 12.2"."""
    average = round(float(mean(dice)), 1)

    return f"{in_words(dice)}: {dice.lowest} to {dice.highest}, average {average:g}"


def in_words(dice: Dice) -> str:
    steps = [_pool_words(pool, first=place == 0) for place, pool in enumerate(dice.pools)]

    if dice.constant:
        steps.append(f"{'add' if dice.constant > 0 else 'subtract'} {abs(dice.constant)}")

    if dice.floor:
        steps.append(f"count a lower total as {dice.floor}")
    if dice.redo_below:
        steps.append(f"start again if the total is below {dice.redo_below}")

    return ("; " if len(dice.pools) > 1 else ", ").join(steps)


def _pool_notation(pool: Pool) -> str:
    minimum = f"min{pool.minimum}" if pool.minimum > 1 else ""
    rerolls = "".join(_reroll_notation(pool, *reroll) for reroll in pool.rerolls)

    return f"{pool.count}d{pool.sides}{rerolls}{minimum}{_keep_notation(pool)}"


def _reroll_notation(pool: Pool, rerolled: frozenset[int], until_gone: bool) -> str:
    faces = sorted(rerolled)
    operator = "rr" if until_gone else "ro"

    if len(faces) > 1 and faces[-1] == len(faces):
        return f"{operator}<={faces[-1]}"
    if len(faces) > 1 and faces[0] == pool.sides - len(faces) + 1:
        return f"{operator}>={faces[0]}"

    return operator + ",".join(map(str, faces))


def _keep_notation(pool: Pool) -> str:
    if pool.drop_lowest and pool.drop_highest:
        return f"dl{pool.drop_lowest}dh{pool.drop_highest}"
    if pool.drop_lowest:
        return f"b{pool.kept}"

    return f"w{pool.kept}" if pool.drop_highest else ""


def _pool_words(pool: Pool, first: bool) -> str:
    verb = ("Roll", "Roll and subtract") if first else ("add", "subtract")
    parts = [f"{verb[pool.sign < 0]} {spelled(pool.count)} d{pool.sides}"]

    for lead, (faces, until_gone) in zip(("reroll", "then reroll"), pool.rerolls, strict=False):
        how_often = "until none is left" if until_gone else "once"
        parts.append(f"{lead} {_faces_words(sorted(faces))} {how_often}")

    if pool.minimum > 1:
        parts.append(f"count {_faces_words(list(range(1, pool.minimum)))} as {pool.minimum}")

    if pool.drop_lowest and pool.drop_highest:
        parts.append(f"drop the lowest {spelled(pool.drop_lowest)}")
        parts.append(f"drop the highest {spelled(pool.drop_highest)}")
    elif pool.kept < pool.count:
        parts.append(f"keep the {'best' if pool.drop_lowest else 'worst'} {spelled(pool.kept)}")

    return ", ".join(parts)


def _faces_words(faces: list[int]) -> str:
    if len(faces) > 3 and faces[-1] - faces[0] == len(faces) - 1:
        return f"{faces[0]}s to {faces[-1]}s"

    return listing(f"{face}s" for face in faces)
