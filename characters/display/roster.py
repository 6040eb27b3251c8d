"""Everyone in a campaign, read without any log: who there is, and who is waiting for what."""

from collections import defaultdict
from functools import cached_property

from ..models import PARTY_ORDER, Campaign, Character
from ..rules.pasted import tidy_name
from ..rules.words import a_few, folded

# With no more than these, everyone is in view and there is nothing to search for.
_AT_A_GLANCE = 8

_OTHERS_NAMED = 3


class Roster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.everyone = list(campaign.characters.order_by(*PARTY_ORDER))

    def found(self, search: str, with_retired: bool) -> list[Character]:
        """Those in whose name or player's name every word of the search occurs."""
        found = self.everyone if with_retired else self.active

        for word in folded(tidy_name(search)).split()[:10]:
            found = [each for each in found if word in folded(f"{each.name} {each.player}")]

        return found

    @cached_property
    def active(self) -> list[Character]:
        return [each for each in self.everyone if each.is_active]

    @cached_property
    def names(self) -> dict[int, str]:
        return {each.pk: each.name for each in self.everyone}

    @property
    def is_long(self) -> bool:
        return len(self.everyone) > _AT_A_GLANCE

    @property
    def retired(self) -> int:
        return len(self.everyone) - len(self.active)

    @cached_property
    def imported(self) -> int:
        return len([each for each in self.everyone if each.is_imported])

    @cached_property
    def not_begun(self) -> str:
        taken = {each.seat_id for each in self.everyone}
        free = [seat.name for seat in self.campaign.seats.all() if seat.pk not in taken]

        return a_few(free, _AT_A_GLANCE) if free else ""

    @cached_property
    def with_level_ups(self) -> str:
        names = [each.name for each in self.active if each.has_level_up]

        return a_few(names, _AT_A_GLANCE) if names else ""

    def from_same_browser(self, character: Character) -> str:
        """The others that its browser began, but for those in its own seat."""
        begun = self._by_browser.get(character.browser, [])
        names = [
            other.name
            for other in begun
            if other != character and not (character.seat_id and other.seat_id == character.seat_id)
        ]

        return a_few(names, _OTHERS_NAMED) if names and character in begun else ""

    @cached_property
    def _by_browser(self) -> dict[str, list[Character]]:
        replaced = {each.replaces_id for each in self.everyone}
        grouped = defaultdict(list)

        for each in self.everyone:
            if each.browser and each.pk not in replaced:
                grouped[each.browser].append(each)

        return grouped
