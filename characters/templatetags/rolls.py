"""Dice and rolls. Every roll step draws these, and few differ, so each is rendered once."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from ..rules import dice, words
from ..rules.engine.entries import Entry, Roll, Thrown
from ..rules.house.costs import CostTable

register = template.Library()

_DICE_GO_HERE = "[dice]"


@register.simple_tag(takes_context=True)
def thrown_dice(context: template.Context, entry: Entry | None) -> SafeString | str:
    """An entry's dice, which tumble if this very request threw them."""
    if not isinstance(entry, Thrown):
        return ""

    return _thrown_dice(entry, _is_fresh(context, entry))


@register.simple_tag(takes_context=True)
def priced_rolls(
    context: template.Context,
    rolls: Sequence[Roll],
    table: CostTable,
    after: int = 0,
    struck: bool = False,
) -> SafeString:
    """A row for each roll, numbered on from `after`, with its dice and its cost."""
    rows = (
        _priced_roll(number, roll.score, table.cost(roll.score), struck).replace(
            _DICE_GO_HERE, _thrown_dice(roll, _is_fresh(context, roll))
        )
        for number, roll in enumerate(rolls, start=after + 1)
    )

    return mark_safe("".join(rows))


def _is_fresh(context: template.Context, entry: Entry) -> bool:
    return any(entry is fresh for fresh in context.get("fresh") or ())


@lru_cache(maxsize=1024)
def _priced_roll(number: int, score: int, cost: int, struck: bool) -> str:
    context = {"number": number, "score": score, "cost": cost, "struck": struck}

    return render_to_string("dice/priced_roll.html", context | {"dice": _DICE_GO_HERE})


@lru_cache(maxsize=4096)
def _die(die: dice.Die) -> str:
    return render_to_string("dice/die.html", {"die": die}).strip()


def _thrown_dice(entry: Thrown, tumbling: bool) -> SafeString:
    if not entry.dice:
        label = "real dice" if entry.source is dice.Source.TYPED else "drawn"
        return format_html('<span class="tag">{}</span>', label)

    faces = mark_safe("".join(map(_die, entry.dice)))

    return format_html('<span class="dice{}">{}</span>', " tumbling" * tumbling, faces)


@register.simple_tag
@lru_cache(maxsize=1024)
def meter(spent: int, target: int) -> str:
    share = min(max(spent / target, 0), 1) if target > 0 else float(spent >= target)

    context = {
        "spent": words.figure(spent),
        "target": words.figure(target),
        "width": f"{share:.0%}",
        "over": spent > target,
    }

    return render_to_string("parts/meter.html", context)
