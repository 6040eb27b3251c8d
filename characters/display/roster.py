"""Everyone in a campaign, read without any log: who there is, and who is waiting for what."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from ..models import Campaign, Seat
from ..rules.character.state import Standing
from ..rules.pasted import tidy_name
from ..rules.words import a_few, folded
from ..store.log_table import CHARACTERS, fetch

# With no more than these, everyone is in view and there is nothing to search for.
_AT_A_GLANCE = 8
_TWINS_NAMED = 3


class Listed(NamedTuple):
    id: int
    name: str
    player: str
    standing: str
    level: int
    has_level_up: bool
    is_imported: bool
    browser: str
    seat_id: int | None
    replaces_id: int | None
    log_length: int

    @property
    def is_active(self) -> bool:
        return self.standing == Standing.ACTIVE


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        rows = fetch(
            f"SELECT {', '.join(Listed._fields)} FROM {CHARACTERS} "
            "WHERE campaign_id = %s ORDER BY standing, id",
            [campaign.pk],
        )

        self.campaign = campaign
        self.everyone = list(map(Listed._make, rows))

    def found(self, search: str, with_retired: bool) -> list[Listed]:
        """Those in whose name or player's name every word of the search occurs."""
        found = self.everyone if with_retired else self.active

        for word in folded(tidy_name(search)).split()[:10]:
            found = [each for each in found if word in folded(f"{each.name} {each.player}")]

        return found

    @cached_property
    def active(self) -> list[Listed]:
        return [each for each in self.everyone if each.is_active]

    @cached_property
    def names(self) -> dict[int, str]:
        return {each.id: each.name for each in self.everyone}

    @property
    def is_long(self) -> bool:
        return len(self.everyone) > _AT_A_GLANCE

    @property
    def retired(self) -> int:
        return len(self.everyone) - len(self.active)

    @cached_property
    def imported(self) -> int:
        return sum(each.is_imported for each in self.everyone)

    @cached_property
    def not_begun(self) -> str:
        taken = {each.seat_id for each in self.everyone}
        seats = fetch(
            f"SELECT id, name FROM {Seat._meta.db_table} WHERE campaign_id = %s ORDER BY place, id",
            [self.campaign.pk],
        )
        free = [name for pk, name in seats if pk not in taken]

        return a_few(free, _AT_A_GLANCE) if free else ""

    @cached_property
    def with_level_ups(self) -> str:
        names = [each.name for each in self.active if each.has_level_up]

        return a_few(names, _AT_A_GLANCE) if names else ""

    def twins(self, one: Listed) -> str:
        """The others that its browser began, but for those in its own seat."""
        same = self._by_browser.get(one.browser, {})

        if len(same) < 2 or one.id not in same:
            return ""

        names = [
            other.name
            for other in same.values()
            if other is not one and (not one.seat_id or other.seat_id != one.seat_id)
        ]

        return a_few(names, _TWINS_NAMED) if names else ""

    @cached_property
    def _by_browser(self) -> dict[str, dict[int, Listed]]:
        replaced = {each.replaces_id for each in self.everyone}
        grouped: defaultdict[str, dict[int, Listed]] = defaultdict(dict)

        for each in self.everyone:
            if each.browser and each.id not in replaced:
                grouped[each.browser][each.id] = each

        return grouped
