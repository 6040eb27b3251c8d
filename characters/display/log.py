"""The log as pages show it: newest first, with one row for each press."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice

from django.template.loader import render_to_string

from ..models import Campaign
from ..rules.character.choosing import Chose
from ..rules.engine.entries import KINDS, Entry, Thrown, Topic
from ..rules.house.abilities import Abilities
from ..store.log_table import Row, Selection

PAGE = 20

# A page is found by reading those before it. Anything older is in the downloads.
_LAST_PAGE = 250

# The log's filter, by the word in its address. Those words are public.
TOPICS = {
    "rolls": Topic.ROLLS,
    "rerolls": Topic.REROLLS,
    "advancement": Topic.LEVEL_UPS,
    "choices": Topic.CHOICES,
    "gm-actions": Topic.GM_ACTIONS,
}


@dataclass(frozen=True)
class LogPage:
    rows: list[str]
    number: int
    has_next: bool

    @property
    def has_previous(self) -> bool:
        return self.number > 1


def page(
    campaign: Campaign,
    number: str,
    character: int | None = None,
    topic: str | None = None,
    names: Mapping[int, str] | None = None,
) -> LogPage:
    """`topic` is a word from `TOPICS`, or one kind of entry. With `names`, each row says whose."""
    kinds = [
        name
        for name, kind in KINDS.items()
        if topic == name or kind.topic == TOPICS.get(topic or "")
    ]

    # The campaign's own entry speaks for a party action, unless its parts are asked for.
    is_folded = not character and (topic not in KINDS or topic in TOPICS)
    selection = Selection(campaign.pk, character, kinds, without_party_actions=is_folded)

    wanted = min(int(number), _LAST_PAGE) if number.isdecimal() and len(number) < 10 else 1
    presses = groupby(selection.newest_first(), lambda row: (row.character, row.stored_at))
    found = [tuple(rows)[::-1] for _, rows in islice(presses, max(wanted, 1) * PAGE + 1)]
    last = max(min(wanted, -(-len(found) // PAGE)), 1)

    def whose(row: Row) -> str:
        return names.get(row.character or 0, "Campaign") if names is not None else ""

    return LogPage(
        [
            _draw(rows, whose(rows[0]), campaign.rules.abilities)
            for rows in found[(last - 1) * PAGE : last * PAGE]
        ],
        last,
        has_next=len(found) > last * PAGE and last < _LAST_PAGE,
    )


@lru_cache(maxsize=1024)
def _draw(rows: tuple[Row, ...], whose: str, abilities: Abilities) -> str:
    entries = [row.entry for row in rows]
    throws = [entry for entry in entries if _is_score(entry)] if len(rows) > 1 else []
    rest = [entry for entry in entries if not (throws and _is_score(entry))]
    rest = [entry for entry in rest if not isinstance(entry, Chose)] or rest
    shown = throws[-len(abilities) - 1 :]

    # After a long reroll, what ended it stands just before the outcome.
    told = 1 if shown == throws else 2

    context = {
        "rows": rows,
        "first": rows[0],
        "whose": whose,
        "abilities": abilities,
        "throws": shown,
        "earlier_throws": len(throws) - len(shown),
        "outcomes": [entry for entry in rest[:-told] if isinstance(entry, Thrown)] + rest[-told:],
    }

    return render_to_string("log/press.html", context)


def _is_score(entry: Entry | None) -> bool:
    """Whether its number and its dice say all that a glance needs."""
    return isinstance(entry, Thrown) and entry.topic is not Topic.LEVEL_UPS
