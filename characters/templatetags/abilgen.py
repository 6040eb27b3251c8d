"""Tags and filters for every template. They present figures, and decide nothing about the game."""

import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.forms import BoundField
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from ..display import graphs
from ..display.explaining import explain, in_brief
from ..exports.text import as_text
from ..records import Record
from ..rules import dice, words
from ..rules.engine.entries import Entry, Roll, Thrown
from ..rules.growth.odds import Growth
from ..rules.house import HouseRules, chart
from ..rules.house.abilities import ABILITIES
from ..rules.house.costs import CostTable
from ..rules.methods import Method

register = template.Library()

_DICE_GO_HERE = "[dice]"

for function in (
    words.a_score,
    words.counted,
    words.figure,
    words.listing,
    words.percent,
    words.signed,
    words.spelled,
    chart.span,
    dice.in_words,
    dice.notation,
    explain,
):
    register.filter(function)


@register.filter
def ordinal(number: int) -> str:
    return words.ORDINALS[number - 1].capitalize()


@register.filter
def cost(score: int, table: CostTable) -> str:
    return words.figure(table.cost(score))


@register.filter
def sum_of_costs(scores: Sequence[int], table: CostTable) -> str:
    return " + ".join(cost(score, table) for score in scores).replace("+ −", "− ")


@register.filter("in_brief")
def brief(rules: HouseRules | str) -> list[str]:
    return in_brief(rules) if isinstance(rules, HouseRules) else []


@register.filter
def pasteable(records: Record | list[Record]) -> str:
    return as_text(records if isinstance(records, list) else [records])


@register.filter
def partial(method: Method, name: str) -> list[str]:
    """The method's own template of this name, and the plain one to use if it has none."""
    return [f"methods/{method.key}/{name}", f"methods/{name}"]


@register.filter
def ticked(field: BoundField, value: object) -> bool:
    chosen = field.value()

    return str(value) in map(str, chosen if isinstance(chosen, list) else [chosen])


@register.simple_tag
def abilities() -> Sequence[str]:
    return ABILITIES


@register.simple_tag(takes_context=True)
def page_link(context: template.RequestContext, what: str, number: int) -> str:
    """The address of another page of the party or the log, with every filter kept."""
    query = context.request.GET.copy()
    query.pop("seen", None)
    query["log" if what == "log" else "page"] = str(number)

    return f"?{query.urlencode()}#{what}"


@register.simple_tag
def nonce() -> str:
    return secrets.token_hex(8)


@register.simple_tag(takes_context=True)
def following(context: template.RequestContext, path: str, seconds: float = 4) -> SafeString:
    """The attributes of the part of a page that follows the server from its `revision`."""
    query = context.request.GET.copy()
    query["seen"] = context["revision"]

    return format_html(
        'id="live" data-poll hx-get="{}?{}" hx-trigger="every {}s" '
        'hx-select="#live" hx-swap="outerHTML" hx-disinherit="*"',
        path,
        query.urlencode(),
        seconds,
    )


@register.simple_tag(takes_context=True)
def live(context: template.Context, *id_parts: object) -> SafeString:
    """The id of an element whose content a preview replaces, leaving the inputs around it alone."""
    swap = ' hx-swap-oob="innerHTML"' if context.get("previewing") else ""

    return format_html('id="{}" data-figure{}', "".join(map(str, id_parts)), mark_safe(swap))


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


# Every roll step draws these, and there are few that differ, so each is rendered once.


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


@register.inclusion_tag("graphs/bars.html")
def rank_graph(ranks: Sequence[float]) -> dict[str, Any]:
    labels = ["Highest", "2nd", "3rd", "4th", "5th", "Lowest"]
    captions = [f"{rank:.1f}" for rank in ranks]

    return {
        "title": f"Mean scores from highest to lowest: {words.listing(captions)}",
        "bars": graphs.bars(labels, ranks, captions),
        "large": True,
    }


@register.inclusion_tag("graphs/bars.html")
def chance_graph(title: str, chances: Mapping[int, float]) -> dict[str, Any]:
    scores = sorted(chances)
    values = [chances[score] for score in scores]
    captions = [f"{value * 100:.0f}" if value >= 0.005 else "" for value in values]

    return {"title": title, "bars": graphs.bars(list(map(str, scores)), values, captions)}


@register.inclusion_tag("graphs/lines.html")
def growth_graph(growth: list[Growth]) -> dict[str, Any]:
    return {"graph": graphs.lines({curve.start: curve.means for curve in growth})}
